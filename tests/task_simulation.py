"""Made-up multi-label and ordinal models, for checking their intervals. Run it to print the results."""

import numpy as np
from sklearn import metrics

from reportgen.analysis.changes import Changes, Side
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_grades import Scale, grade_figures
from reportgen.analysis.figures.of_sets import SET_FIGURES
from reportgen.analysis.figures.of_tables import table_figures
from reportgen.analysis.performance import measure
from reportgen.label_sets import LabelSets, Members
from reportgen.tally import Cells, Model

OF_SETS = Catalogue(of_tables=table_figures([]), of_matrix=SET_FIGURES).only("f1", "hamming_loss")
SET_ADDRESSES = [("micro", "f1"), ("macro", "f1"), ("samples", "f1"), ("overall", "hamming_loss")]
SET_SETTINGS = [(6, 200), (20, 500), (60, 1500)]  # labels and rows
GRADE_SETTINGS = [(0.5, 100), (1.2, 300)]  # noise and rows


def model_of(true, predicted, **more):
    ones = np.ones(len(true))
    cells = Cells(true=true, predicted=predicted, count=ones, weight=ones, weight_squared=ones)
    return Model(file=None, cells=cells, **more)


def draw_sets(labels, rows, random):
    """Some rows have many labels, and some are hard in all of them, so cells are far from independent."""
    share = 0.4 / np.arange(1, labels + 1) ** 0.5
    true = random.random((rows, labels)) < share * random.choice([0.3, 1.7], (rows, 1))
    is_hard = random.random((rows, 1)) < 0.15
    return true, true ^ (random.random((rows, labels)) < np.where(is_hard, 0.4, 0.01))


def measure_sets(true, predicted):
    sets, numbers = LabelSets.of_rows(Members(*np.vstack([true, predicted]).nonzero()), 2 * len(true))
    model = model_of(*np.split(numbers, 2), sets=sets, known_labels=tuple(range(true.shape[1])))
    return measure(model, OF_SETS, true.shape[1], False)


def covered(results, truths):
    return {
        address: np.mean([one.summary[address].low <= truth <= one.summary[address].high for one in results])
        for address, truth in truths.items()
    }


def set_coverage(labels, rows, trials):
    random = np.random.default_rng(labels)
    whole = measure_sets(*draw_sets(labels, 100_000, random))
    results = [measure_sets(*draw_sets(labels, rows, random)) for _ in range(trials)]
    return covered(results, {address: whole.summary[address].value for address in SET_ADDRESSES})


def draw_grades(noise, rows, random):
    true = random.choice(5, rows, p=[0.1, 0.2, 0.35, 0.25, 0.1])
    return true, *(
        np.clip(true + noise * random.standard_t(5, rows), 0, 4).round().astype(int) for _ in range(2)
    )


def grade_coverage(noise, rows, trials):
    """Of each figure, and of the difference in quadratic kappa between two equal models."""
    random = np.random.default_rng(rows)
    figures = Catalogue(of_tables=(), of_matrix=grade_figures(Scale(np.append(np.arange(5.0), np.nan))))
    true, predicted, _ = draw_grades(noise, 400_000, random)
    truths = {
        ("overall", "quadratic_kappa"): metrics.cohen_kappa_score(true, predicted, weights="quadratic"),
        ("overall", "linear_kappa"): metrics.cohen_kappa_score(true, predicted, weights="linear"),
        ("overall", "mae"): np.abs(true - predicted).mean(),
        ("overall", "within_one"): (np.abs(true - predicted) <= 1).mean(),
    }
    results, changes = [], []
    for _ in range(trials):
        true, *both = draw_grades(noise, rows, random)
        new, old = (measure(model_of(true, one), figures, 5, False) for one in both)
        results.append(new)
        changes.append(Changes(Side.of(new, figures), Side.of(old, figures), figures).of_every_figure())
    [of_change] = covered(changes, {("overall", "quadratic_kappa"): 0}).values()
    return covered(results, truths) | {("change", "quadratic_kappa"): of_change}


if __name__ == "__main__":
    for coverage, settings in [(set_coverage, SET_SETTINGS), (grade_coverage, GRADE_SETTINGS)]:
        for setting in settings:
            print(setting, {".".join(key): f"{share:.3f}" for key, share in coverage(*setting, 2000).items()})
