"""Made-up scores whose true figures are known, for checking their intervals. Run it to print the results."""

from functools import cache

import numpy as np
from scipy.special import expit
from sklearn import metrics

from reportgen.analysis.comparison import compare
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_tables import table_figures
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import measure
from reportgen.tally import Cells, Model, Scores

FIGURES = Catalogue(of_tables=tuple(figure for figure in table_figures([]) if figure.key == "f1"))
POSITIVES, ROWS = 40, 1000
# How far the positive rows stand out, and the share of them that look like any other row.
SETTINGS = {"Weak": (0.8, 0), "Good": (2.0, 0), "Excellent": (3.5, 0), "Blind to a twentieth": (4.0, 0.05)}
METRICS = [
    Metric("class", "roc_auc", 1),
    Metric("class", "average_precision", 1),
    *(Metric("overall", key) for key in ("log_loss", "brier", "ece")),
]


def draw(random, setting, rows):
    """The true labels, and two equally good models' probabilities of 1, with half their noise in common."""
    signal, blind = setting
    true = (random.random(rows) < POSITIVES / ROWS).astype(int)
    shared = signal * true * (random.random(rows) >= blind) + random.normal(0, 0.5**0.5, rows)
    evidence = shared + random.normal(0, 0.5**0.5, (2, rows))
    return true, expit(signal * (evidence - signal / 2) + np.log(POSITIVES / ROWS))


def measured(true, score, is_baseline=False):
    predicted, ones = (score >= 0.5).astype(int), np.ones(len(true))
    absent = dict.fromkeys(["weight", "count", "confidence", "best_few"])
    two_classes = {"only_rank": False, "threshold": 0.5, "scored_class": 1, "other_class": 0}
    model = Model(
        file=None,
        cells=Cells(true=true, predicted=predicted, count=ones.astype(int), weight=ones, weight_squared=ones),
        scores=Scores(true=true, predicted=predicted, columns={1: score}, **absent, **two_classes),
        is_baseline=is_baseline,
    )
    return measure(model, FIGURES, 2, False)


@cache
def true_figures(setting):
    true, (score, _) = draw(np.random.default_rng(1), setting, 1_500_000)
    confidence, is_right = np.maximum(score, 1 - score), (score >= 0.5) == true
    gaps = np.bincount(np.ceil(10 * confidence).astype(int), is_right - confidence)
    references = (
        metrics.roc_auc_score,
        metrics.average_precision_score,
        metrics.log_loss,
        metrics.brier_score_loss,
    )
    return np.array([*(reference(true, score) for reference in references), np.abs(gaps).sum() / len(true)])


def coverage_and_false_verdicts(setting, trials):
    """For each of METRICS, the share of intervals that hold the truth, and of clear differences."""
    random, covered, clear = np.random.default_rng(0), [], []
    for _ in range(trials):
        true, scores = draw(random, setting, ROWS)
        model, baseline = measured(true, scores[0]), measured(true, scores[1], is_baseline=True)
        comparison = compare(model, baseline, FIGURES, None)
        pairs = zip(METRICS, true_figures(setting), strict=True)
        covered.append([metric.of(model).low <= truth <= metric.of(model).high for metric, truth in pairs])
        clear.append([metric.among(comparison, model.tables).direction != 0 for metric in METRICS])
    return np.mean(covered, axis=0), np.mean(clear, axis=0)


if __name__ == "__main__":
    for name, setting in SETTINGS.items():
        shares = zip(*coverage_and_false_verdicts(setting, trials=2000), strict=True)
        print(
            f"| {name}, ROC AUC {true_figures(setting)[0]:.2f} |",
            *(f"{a:.2f} / {b:.2f} |" for a, b in shares),
        )
