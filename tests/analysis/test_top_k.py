import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import top_k_accuracy_score
from statsmodels.stats.proportion import proportion_confint

import reportgen
from tests.outputs_of_models import as_probabilities, logits_and_labels

LOGITS, LABELS = logits_and_labels(rows=400, classes=8)


def top_keys(report):
    return [key for key in report.to_dict()["overall"] if key.startswith("top")]


@pytest.mark.parametrize("k", [2, 3, 5])
@pytest.mark.parametrize("weights", [None, np.arange(400) % 7])
def test_top_k_equals_scikit_learns(k, weights):
    report = reportgen.evaluate(LABELS, LOGITS, sample_weight=weights)
    expected = top_k_accuracy_score(LABELS, LOGITS, k=k, sample_weight=weights)
    assert report[f"top{k}"].value == pytest.approx(expected)


def test_its_interval_is_wilsons():
    estimate = reportgen.evaluate(LABELS, LOGITS)["top2"]
    expected = proportion_confint(round(estimate.value * 400), 400, method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(expected, abs=1e-5)


def test_copies_of_the_rows_do_not_narrow_it():
    copies = reportgen.evaluate(np.tile(LABELS, 3), np.tile(LOGITS, (3, 1)), id=np.arange(1200) % 400)
    assert copies["top2"] == pytest.approx(reportgen.evaluate(LABELS, LOGITS)["top2"])


@pytest.mark.parametrize("classes, keys", [(2, []), (3, ["top2"]), (5, ["top2", "top3"])])
def test_k_stays_below_the_number_of_classes(classes, keys):
    logits, labels = logits_and_labels(classes=classes)
    assert top_keys(reportgen.evaluate(labels, logits)) == keys


@given(st.integers(0, 1000))
def test_a_tie_counts_against_the_true_class(seed):
    votes = np.random.default_rng(seed).integers(0, 3, LOGITS.shape) + 0.5
    report = reportgen.evaluate(LABELS, votes, scores_are="ranks")
    losing_ties = votes - 0.1 * np.eye(8)[LABELS]
    assert report["top3"].value == pytest.approx(top_k_accuracy_score(LABELS, losing_ties, k=3))


def test_far_apart_logits_still_rank_though_their_probabilities_round_to_0():
    report = reportgen.evaluate(LABELS, LOGITS * 1000)
    assert report["top5"].value == pytest.approx(top_k_accuracy_score(LABELS, LOGITS, k=5))


def test_a_list_of_the_best_few_gives_top_k_up_to_its_length():
    best_three = [
        [{"label": label, "score": row[label]} for label in np.argsort(row)[-3:].tolist()]
        for row in as_probabilities(LOGITS)
    ]
    report, whole = reportgen.evaluate(LABELS, best_three), reportgen.evaluate(LABELS, LOGITS)
    assert top_keys(report) == ["top2", "top3"]
    assert (report["top3"], report["accuracy"]) == (whole["top3"], whole["accuracy"])


def test_each_slice_has_its_own():
    is_odd = np.arange(400) % 2 == 1
    slices = reportgen.evaluate(LABELS, LOGITS, by=np.where(is_odd, "odd", "even")).to_dict()["slices"]
    [odd] = [one["overall"]["top2"]["value"] for one in slices if one["value"] == "odd"]
    assert odd == pytest.approx(top_k_accuracy_score(LABELS[is_odd], LOGITS[is_odd], k=2))


def test_rules_hold_it_to_a_number_or_a_baseline():
    worse = LOGITS + 3 * np.random.default_rng(1).normal(size=LOGITS.shape)
    change = top_k_accuracy_score(LABELS, LOGITS, k=2) - top_k_accuracy_score(LABELS, worse, k=2)
    rules = ["top5>=0.5", "top2>=1", "top2>=baseline"]
    paired, stored = (
        reportgen.evaluate(LABELS, LOGITS, baseline=baseline, require=rules).to_dict()
        for baseline in (worse, reportgen.evaluate(LABELS, worse))
    )
    for document in (paired, stored):
        assert [gate["passed"] for gate in document["gates"]] == [True, False, True]
        assert document["comparison"]["overall"]["top2"]["value"] == pytest.approx(change)
    assert stored["comparison"]["overall"]["top2"]["low"] < paired["comparison"]["overall"]["top2"]["low"]


def test_a_rule_on_it_says_that_it_needs_scores():
    with pytest.raises(reportgen.InputError, match="scores"):
        reportgen.evaluate(LABELS, LOGITS.argmax(axis=1), require="top2>=0.5")
