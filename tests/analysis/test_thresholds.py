import numpy as np
import pytest
from sklearn import metrics as sk

import reportgen
from tests.score_simulation import draw

TRUE, (SCORE, _) = draw(np.random.default_rng(0), (2.0, 0), 5000)
SCORE = SCORE / 5  # all under 0.2


def thresholds(score=SCORE, **options):
    return reportgen.evaluate(TRUE, scores=score, threshold=0.02, **options).to_dict()["thresholds"]


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_every_step_raises_alarms_and_has_the_counts_that_its_threshold_gives(kind):
    score = SCORE.astype(kind)
    for step in thresholds(score)["steps"]:
        counts = sk.confusion_matrix(TRUE, score >= kind(step["threshold"])).ravel().tolist()
        assert [step[name] for name in ("tn", "fp", "fn", "tp")] == counts
        assert step["tp"]


def test_any_percent_of_recall_or_precision_has_its_best_step():
    steps = thresholds()["steps"]
    precision, recall, _ = sk.precision_recall_curve(TRUE, SCORE)
    for needed in np.arange(1, 101) / 100 - 1e-9:
        with_recall = max((one for one in steps if one["recall"] >= needed), key=lambda one: one["threshold"])
        assert with_recall["recall"] == pytest.approx(recall[recall >= needed].min())
        with_precision = max((one["recall"] for one in steps if one["precision"] >= needed), default=0)
        assert with_precision == pytest.approx(recall[precision >= needed].max())


@pytest.mark.parametrize(
    "metric, merit",
    [
        ("cost", lambda alarms: -np.where(TRUE, 20 * ~alarms, alarms).mean()),
        ("f2[1]", lambda alarms: sk.fbeta_score(TRUE, alarms, beta=2)),
        ("macro.f1", lambda alarms: sk.f1_score(TRUE, alarms, average="macro")),
        ("weighted.f1", lambda alarms: sk.f1_score(TRUE, alarms, average="weighted")),
        ("accuracy", lambda alarms: sk.accuracy_score(TRUE, alarms)),
        ("balanced_accuracy", lambda alarms: sk.balanced_accuracy_score(TRUE, alarms)),
        ("kappa", lambda alarms: sk.cohen_kappa_score(TRUE, alarms)),
        ("mcc", lambda alarms: sk.matthews_corrcoef(TRUE, alarms)),
    ],
)
def test_the_best_threshold_by_the_metric_beats_every_other(metric, merit):
    score = SCORE.round(3)
    best = thresholds(score, metric=metric, cost={1: 20})["best"][metric]
    assert merit(score >= best) == pytest.approx(max(merit(score >= one) for one in np.unique(score)))


def test_raising_no_alarm_may_be_cheapest():
    noise = np.random.default_rng(1).random(len(TRUE))
    assert thresholds(noise, cost={0: 1000})["best"]["cost"] > noise.max()


def test_a_metric_that_no_threshold_changes_has_no_best():
    assert list(thresholds(metric="roc_auc[1]")["best"]) == ["f1", "mcc"]
