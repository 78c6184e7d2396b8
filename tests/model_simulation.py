"""Made-up models and seeds that are equally good, for checking rankings and verdicts. Run it for figures."""

from dataclasses import replace

import numpy as np

import reportgen
from reportgen.analysis.comparison import compare
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.leaderboard import rank_models
from reportgen.analysis.performance import measure
from reportgen.tally import Cells, Model

CLASSES = 4
BLANK = reportgen.evaluate(range(CLASSES), range(CLASSES))._tally
FIGURES = Catalogue.of(BLANK).only("f1", "accuracy", "balanced_accuracy")


def answers(true, hardness, skill, random):
    """Models err on the same hard rows, in part, as real ones do."""
    is_wrong = 0.7 * hardness + 0.7 * random.normal(size=len(true)) > skill
    return np.where(is_wrong, (true + random.integers(1, CLASSES, len(true))) % CLASSES, true)


def cells_of(true, predicted, run=None):
    amount = np.full(len(true), 1 if run is None else 1 / (run.max() + 1))
    return Cells(true=true, predicted=predicted, count=amount, weight=amount, weight_squared=amount, run=run)


def rows_of(rows, random):
    return random.choice(CLASSES, rows, p=[0.4, 0.3, 0.2, 0.1]), random.normal(size=rows)


def leading_shares(equals, trials, rows=1000):
    """How often one of the equal models leads, and how often one more, about ten points weaker, does."""
    random = np.random.default_rng(equals)
    leads = []
    for _ in range(trials):
        true, hardness = rows_of(rows, random)
        models = [
            Model(name=f"m{number}", file=None, cells=cells_of(true, answers(true, hardness, skill, random)))
            for number, skill in enumerate([1.2] * equals + [0.75])
        ]
        entries = rank_models(replace(BLANK, models=tuple(models)), FIGURES).entries
        leads.append([entry.is_leading for entry in sorted(entries, key=lambda entry: entry.position)])
    return np.mean(leads, axis=0)[:-1].mean(), np.mean(leads, axis=0)[-1]


def verdict_share(runs, spread, trials, rows=1000, gain=0.0):
    """`spread` is how far a seed moves a method's skill. With None, every seed is an exact copy."""
    random = np.random.default_rng(runs)
    verdicts = 0
    for _ in range(trials):
        true, hardness = rows_of(rows, random)
        methods = []
        for skill in (1.2 + gain, 1.2):
            seeds = [
                answers(true, hardness, skill + random.normal() * (spread or 0), random) for _ in range(runs)
            ]
            predicted = np.concatenate(seeds[:1] * runs if spread is None else seeds)
            cells = cells_of(np.tile(true, runs), predicted, np.repeat(np.arange(runs), rows))
            methods.append(measure(Model(file=None, cells=cells, run_count=runs), FIGURES, CLASSES, False))
        verdicts += compare(*methods, FIGURES, None).verdict != "unclear"
    return verdicts / trials


if __name__ == "__main__":
    for equals in (3, 12, 30):
        print(
            f"{equals} equal models: one leads in {{:.3f}}, the weaker in {{:.3f}}".format(
                *leading_shares(equals, 1000)
            )
        )
    for runs in (2, 5):
        for spread in (None, 0.0, 0.3):
            print(f"{runs} runs, spread {spread}: a verdict in {verdict_share(runs, spread, 2000):.3f}")
