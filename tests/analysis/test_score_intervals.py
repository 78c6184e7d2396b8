import numpy as np
import pytest
from sklearn import metrics as sk

import reportgen
from reportgen.analysis.intervals import Z
from tests import score_simulation
from tests.outputs_of_models import as_probabilities, logits_and_labels


def delong_variance(true, *columns):
    """DeLong, DeLong and Clarke-Pearson (1988), pair by pair: of one area, or of the difference of two."""
    wins = [(1 + np.sign(np.subtract.outer(one[true == 1], one[true == 0]))) / 2 for one in columns]
    pairs = wins[0] - sum(wins[1:])
    return sum(pairs.mean(axis=axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (0, 1))


def test_roc_auc_has_delongs_interval_and_paired_difference():
    random = np.random.default_rng(0)
    true = (random.random(4000) < 0.3).astype(int)
    old = (true + random.normal(size=4000)).round(1)  # with many ties
    new = (old + true / 2 + random.normal(size=4000)).round(1)
    options = {"threshold": 0.5, "scores_are": "ranks"}
    report = reportgen.evaluate(true, new, baseline=old, **options)
    area = report["roc_auc[1]"]
    assert area.high - area.value == pytest.approx(Z * delong_variance(true, new) ** 0.5, rel=1e-3)
    assert area.value - area.low == pytest.approx(area.high - area.value, rel=0.03)
    change = report.to_dict()["comparison"]["classes"][1]["metrics"]["roc_auc"]
    assert change["high"] - change["value"] == pytest.approx(
        Z * delong_variance(true, new, old) ** 0.5, rel=2e-3
    )


@pytest.mark.parametrize(
    "address", ["macro.roc_auc", "weighted.roc_auc", "macro.average_precision", "weighted.average_precision"]
)
def test_an_averages_interval_is_as_wide_as_the_bootstraps(address):
    logits, labels = logits_and_labels(rows=1500)
    logits[:, 0] += 3 * np.random.default_rng(1).normal(size=1500)
    scores, one_hot = as_probabilities(logits), np.eye(3)[labels]
    average, key = address.split(".")
    resamples = np.random.default_rng(2).integers(1500, size=(200, 1500))
    spread = np.std(
        [getattr(sk, f"{key}_score")(one_hot[rows], scores[rows], average=average) for rows in resamples]
    )
    estimate = reportgen.evaluate(labels, scores)[address]
    assert estimate.high - estimate.low == pytest.approx(2 * Z * spread, rel=0.15)


@pytest.mark.parametrize("address", ["roc_auc[1]", "macro.average_precision", "log_loss", "brier", "ece"])
def test_counts_are_rows_and_copies_are_not(address):
    logits, labels = logits_and_labels()
    once, counted = reportgen.evaluate(labels, logits), reportgen.evaluate(labels, logits, count=[3] * 120)
    copies = np.tile(labels, 3), np.tile(logits, (3, 1))
    assert counted[address] == pytest.approx(reportgen.evaluate(*copies)[address], rel=1e-2)
    assert reportgen.evaluate(*copies, id=np.arange(360) % 120)[address] == pytest.approx(
        once[address], rel=1e-2
    )


def test_a_perfect_ranking_of_few_rows_is_no_certainty():
    report = reportgen.evaluate([0] * 100 + [1] * 5, np.linspace(0.01, 0.99, 105))
    assert report["roc_auc[1]"].value == 1
    assert report["roc_auc[1]"].low < 0.9


@pytest.mark.parametrize("setting", score_simulation.SETTINGS)
def test_intervals_cover_the_truth_with_40_positives_and_equal_models_get_no_verdict(setting):
    coverage, verdicts = score_simulation.coverage_and_false_verdicts(score_simulation.SETTINGS[setting], 400)
    assert coverage.min() >= 0.92
    assert verdicts.max() <= 0.07


@pytest.mark.parametrize("stored", [False, True])
def test_a_score_metric_can_decide_where_the_predictions_are_the_same(stored):
    true, (score, _) = score_simulation.draw(np.random.default_rng(0), (2.0, 0), 20_000)
    scrambled = np.where(score < 0.5, np.random.default_rng(1).random(20_000) / 2.01, score)
    baseline = reportgen.evaluate(true, scrambled) if stored else scrambled
    for metric, expected in [(None, "unclear"), ("roc_auc[1]", "better"), ("log_loss", "better")]:
        report = reportgen.evaluate(true, score, baseline=baseline, metric=metric)
        assert report.to_dict()["comparison"]["verdict"] == expected
