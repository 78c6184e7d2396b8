"""Made-up models whose true scores are known, for checking intervals. Run it to print the results."""

from typing import NamedTuple

import numpy as np

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_tables import table_figures
from reportgen.analysis.performance import measure
from reportgen.tally import Cells, Model

FIGURES = Catalogue(of_tables=tuple(figure for figure in table_figures([]) if figure.key == "f1"))


def population(classes, recall, skew):
    """Cell probabilities: class i has a share of 1/i^skew, and errs towards the next six classes."""
    shares = 1 / np.arange(1, classes + 1) ** skew
    spill = 0.6 ** np.arange(min(6, classes - 1))
    matrix = np.eye(classes) * recall
    for step, part in enumerate(spill / spill.sum(), 1):
        matrix += np.roll(np.eye(classes), step, axis=1) * (1 - recall) * part
    return matrix * (shares / shares.sum())[:, None]


def rare_class(share, recall, other_recall):
    return np.array([[other_recall, 1 - other_recall], [1 - recall, recall]]) * [[1 - share], [share]]


SETTINGS = {
    "3 classes, 54 rows, recall 0.94": (population(3, 0.94, 0.5), 54),
    "10 classes, 200 rows, recall 0.99": (population(10, 0.99, 0), 200),
    "77 classes, 3,000 rows, recall 0.90": (population(77, 0.9, 0.7), 3000),
    "200 classes, 1,000 rows, recall 0.80": (population(200, 0.8, 0), 1000),
    "200 classes in a long tail, 2,000 rows": (population(200, 0.8, 1.1), 2000),
    "100 rows; a 5% class with recall 0.2": (rare_class(0.05, 0.2, 0.99), 100),
}


class Quality(NamedTuple):
    given: float  # the share of trials with an interval
    coverage: float
    relative_width: float  # over 3.92 times the root mean square error


def true_scores(matrix):
    """Macro F1 and MCC by their textbook formulas."""
    true, predicted = matrix.sum(axis=1), matrix.sum(axis=0)
    mcc = (matrix.trace() - true @ predicted) / np.sqrt((1 - true @ true) * (1 - predicted @ predicted))
    return {("macro", "f1"): np.mean(2 * matrix.diagonal() / (true + predicted)), ("overall", "mcc"): mcc}


def samples(matrix, rows, trials, seed=0):
    random = np.random.default_rng(seed)
    true, predicted = matrix.nonzero()
    for count in random.multinomial(rows, matrix[true, predicted], size=trials):
        cells = Cells(true=true, predicted=predicted, count=count, weight=count, weight_squared=count)
        yield measure(Model(file=None, cells=cells.subset(count > 0)), FIGURES, len(matrix), False)


def interval_quality(matrix, rows, trials):
    results = list(samples(matrix, rows, trials))
    quality = {}
    for address, truth in true_scores(matrix).items():
        estimates = [result.summary[address] for result in results]
        value, low, high = np.array([(e.value, e.low, e.high) for e in estimates]).T
        given = ~np.isnan(low)
        if not given.any():
            quality[address] = Quality(0.0, np.nan, np.nan)
            continue
        error = np.sqrt(np.nanmean((value - truth) ** 2))
        covered = (low[given] <= truth) & (truth <= high[given])
        quality[address] = Quality(given.mean(), covered.mean(), (high - low)[given].mean() / (3.92 * error))
    return quality


if __name__ == "__main__":
    for name, setting in SETTINGS.items():
        results = interval_quality(*setting, trials=2000).values()
        print(f"| {name} |", *(f"{number:.2f} |" for found in results for number in found))
