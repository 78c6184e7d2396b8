import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import reportgen
from tests.helpers import SAMPLES, codes, value


def tied_probabilities(seed, classes, rows=60):
    random = np.random.default_rng(seed)
    true = np.append(np.arange(classes), random.integers(classes, size=rows - classes))
    votes = random.integers(0, 3, (rows, classes)) + 1.0 * np.eye(classes)[true]
    weights = np.append(np.ones(classes), random.choice([0, 0.5, 1, 7], rows - classes))
    return true, votes / votes.sum(axis=1, keepdims=True), weights


@given(st.integers(0, 10_000), st.integers(2, 5), st.booleans())
def test_score_metrics_equal_scikit_learn_with_ties(seed, classes, weighted):
    true, scores, weights = tied_probabilities(seed, classes)
    more = {"sample_weight": weights if weighted else None}
    document = reportgen.evaluate(true, scores=scores, classes=range(classes), **more).to_dict()
    indicators = np.eye(classes)[true]
    for key, reference in [("roc_auc", sk.roc_auc_score), ("average_precision", sk.average_precision_score)]:
        found = [value(document, f"{key}[{label}]") for label in range(classes)]
        assert found == pytest.approx(reference(indicators, scores, average=None, **more))
        for average in ("macro", "weighted"):
            assert value(document, f"{average}.{key}") == pytest.approx(
                reference(indicators, scores, average=average, **more)
            )
    assert value(document, "log_loss") == pytest.approx(sk.log_loss(true, scores, **more))
    assert value(document, "brier") == pytest.approx(sk.brier_score_loss(true, scores, **more))
    assert value(document, "accuracy") == pytest.approx(
        sk.accuracy_score(true, scores.argmax(axis=1), **more)
    )


@given(st.integers(0, 10_000))
def test_one_score_stands_for_both_classes(seed):
    true, scores, _ = tied_probabilities(seed, 2)
    score = scores[:, 1]
    document = reportgen.evaluate(true, scores=score).to_dict()
    assert value(document, "roc_auc[0]") == pytest.approx(sk.roc_auc_score(true, score))
    assert value(document, "average_precision[0]") == pytest.approx(
        sk.average_precision_score(1 - true, -score)
    )
    assert value(document, "brier") == pytest.approx(sk.brier_score_loss(true, score))
    assert value(document, "accuracy") == pytest.approx(sk.accuracy_score(true, score >= 0.5))
    best = document["thresholds"]["best"]
    for key, reference in [("f1", sk.f1_score), ("mcc", sk.matthews_corrcoef)]:
        highest = max(reference(true, score >= threshold) for threshold in np.unique(score)[1:])
        assert reference(true, score >= best[key]) >= highest - 1e-12


def test_calibration_error_by_hand():
    # Bin (0.6, 0.7]: confidence 0.7 and accuracy 0.5. Bin (0.9, 1]: confidence 0.95 and accuracy 1.
    report = reportgen.evaluate(list("aabb"), list("abbb"), confidence=[0.7, 0.7, 0.95, 0.95])
    assert value(report.to_dict(), "ece") == pytest.approx((0.2 + 0.05) / 2)


def test_scores_that_are_no_probabilities_get_ranking_metrics_only():
    report = reportgen.evaluate([0, 0, 1, 1], scores=[-3, 0.5, 0.1, 4], threshold=0)
    assert value(report.to_dict(), "roc_auc[1]") == 0.75
    assert "log_loss" not in report.to_dict()["overall"]
    assert "not probabilities" in report.to_html()
    with pytest.raises(reportgen.InputError, match="threshold="):
        reportgen.evaluate([0, 0, 1, 1], scores=[-3, 0.5, 0.1, 4])


def test_the_order_of_score_columns_is_never_inferred():
    true, scores = ["1", "10", "2"], np.eye(3)
    with pytest.raises(reportgen.InputError, match="classes="):
        reportgen.evaluate(true, scores=scores)
    for given_as in ({"scores": scores, "classes": true}, {"scores": pd.DataFrame(scores, columns=true)}):
        assert value(reportgen.evaluate(true, **given_as).to_dict(), "macro.roc_auc") == 1


def test_a_class_with_no_true_rows_is_left_out_of_ranking_averages(read):
    files = {"p.csv": "label,p_a,p_b,p_c\na,.8,.1,.1\nb,.2,.7,.1\nb,.1,.3,.6\n"}
    document = read("p.csv", files=files).document
    assert (value(document, "roc_auc[c]"), value(document, "macro.roc_auc")) == (None, 1)
    assert value(document, "accuracy") == pytest.approx(2 / 3)


def test_probability_columns_named_by_the_label_alone_are_found_beside_other_numbers(read):
    files = {"p.csv": "obs,pred,cat,dog,share\ncat,cat,.9,.1,.3\ndog,cat,.6,.4,.2\n"}
    assert value(read("p.csv", files=files).document, "log_loss") == pytest.approx(-np.log([0.9, 0.4]).mean())
    assert "log_loss" not in read("p.csv", "--no-scores").document["overall"]


def test_columns_that_only_look_like_scores_are_passed_over(read):
    document = read("p.csv", files={"p.csv": "y_true,y_pred,x0,x1\n0,0,5,1\n1,1,2,9\n"}).document
    assert "scores_not_probabilities" in codes(document)
    assert "roc_auc" not in document["averages"]["macro"]


@pytest.mark.parametrize("cell", ["", "high", "NaN", "inf"])
def test_a_bad_score_names_its_line(read, cell):
    files = {"p.csv": f"Title\n\ny_true,y_pred,p_a,p_b\na,a,.9,.1\nb,b,.2,.8\nb,b,{cell},.7\n"}
    read("p.csv", files=files).assert_refused("line 6", "p_a")


def test_a_single_score_column_must_say_whose_it_is(read):
    files = {"p.csv": "truth;s\nham;0,2\nspam;0,6\nspam;0,4\n"}
    read("p.csv", "--score", "s", files=files).assert_refused("--score-of")
    arguments = ["p.csv", "--score", "s", "--score-of", "spam"]
    assert value(read(*arguments).document, "recall[spam]") == 0.5
    assert value(read(*arguments, "--threshold", "0.4").document, "recall[spam]") == 1
    assert read(*arguments, "--positive", "ham").document == read(*arguments).document


def test_fractions_predicted_for_0_and_1_are_the_score_of_1(read):
    document = read("p.csv", files={"p.csv": "target,prediction\n0,0.1\n1,0.5\n1,0.3\n"}).document
    assert (value(document, "recall[1]"), value(document, "roc_auc[1]")) == (0.5, 1)
    assert "predictions_are_scores" in codes(document)


def test_a_threshold_replaces_predicted_labels():
    path = SAMPLES / "breast_cancer.csv"
    table = pd.read_csv(path)
    document = reportgen.evaluate_table(path, score_of="malignant", threshold=0.1).to_dict()
    expected = sk.recall_score(table.y_true == "malignant", table.p_malignant >= 0.1)
    assert value(document, "recall[malignant]") == pytest.approx(expected)
    assert document["thresholds"]["in_use"] == 0.1
    assert "threshold_replaces_labels" in codes(document)


def test_scores_past_the_limit_are_passed_over_or_refused(monkeypatch):
    monkeypatch.setattr("reportgen.ingest.limits.MAX_SCORES", 100)
    path = SAMPLES / "breast_cancer.csv"
    assert "too_many_scores" in codes(reportgen.evaluate_table(path).to_dict())
    with pytest.raises(reportgen.InputError, match="memory"):
        reportgen.evaluate_table(path, score="p_benign", score_of="benign")


def test_a_sorted_file_loses_no_score_column_to_its_first_rows(read):
    files = {
        "p.csv": "y_true,a,b,c,x\n" + "a,.9,.1,0,.5\n" * 6000 + "b,0,1,0,.5\n" * 30 + "c,0,0,1,.5\n" * 30
    }
    assert value(read("p.csv", files=files).document, "accuracy") == 1


def test_rows_that_are_filtered_or_ignored_need_no_score(read):
    files = {"p.csv": "split,y_true,y_pred\n" + "train,0,\n" * 6000 + "test,0,.2\ntest,-100,\ntest,1,.7\n"}
    document = read("p.csv", "--where", "split=test", "--ignore", "-100", files=files).document
    assert (value(document, "macro.roc_auc"), document["skipped_rows"]) == (1, 1)


def test_a_slice_that_happens_to_have_two_classes_gets_no_complement():
    true, by = list("abcab"), list("xxxyy")
    document = reportgen.evaluate(true, true, scores=[0.9, 0.1, 0.1, 0.8, 0.3], score_of="a", by=by).to_dict()
    assert all("log_loss" not in part["overall"] for part in [document, *document["slices"]])


@pytest.mark.parametrize("title", ["{}", "{} ", "p_{}", "P({})", "{}_prob"])
@pytest.mark.parametrize("spell", [str.lower, str.title])
def test_named_score_columns_outrank_the_order_of_classes(title, spell):
    scores = pd.DataFrame({"cow": [0.1, 0.9], "cat": [0.9, 0.1]})
    scores.columns = [title.format(spell(label)) for label in scores]
    assert reportgen.evaluate(["cat", "cow"], scores=scores, classes=["cat", "cow"])["accuracy"].value == 1


def test_score_columns_that_are_only_numbered_follow_the_order_of_classes():
    scores = pd.DataFrame({"p0": [0.9, 0.1], "p1": [0.1, 0.9]})
    assert reportgen.evaluate([1, 0], scores=scores, classes=[1, 0])["accuracy"].value == 1


def test_classes_that_share_a_name_lose_their_scores_with_a_notice():
    table = {"y_true": [0, 0], "p_0": [0.8] * 2, "p_1": [0.1] * 2, "p_2": [0.1] * 2}
    assert "scores_lack_classes" in codes(
        reportgen.evaluate_table(table, names={0: "a", 1: "b", 2: "a"}).to_dict()
    )


def test_a_threshold_cuts_a_baseline_file_too_and_says_so_unless_its_labels_are_named():
    table = {"y_true": [0, 1], "y_pred": [0, 0], "s": [0.1, 0.4]}
    options = {"score": "s", "threshold": 0.3, "baseline": table}
    report = reportgen.evaluate_table(table, **options)
    assert report.to_dict()["comparison"]["fixed"] == 0
    assert any("In the baseline: Predictions come from the threshold" in line for line in report.notices())
    named = reportgen.evaluate_table(table, baseline_pred="y_pred", **options)
    assert named.to_dict()["comparison"]["fixed"] == 1


def sharp_probabilities(seed, true):
    scores = np.random.default_rng(seed).dirichlet(np.ones(4), len(true)) + 0.45 * np.eye(4)[true]
    return scores / 1.45


@pytest.mark.parametrize(
    "decide", ["a threshold for one class", "weights for the classes", "a few overrides"]
)
def test_a_tuned_decision_is_no_contradiction(decide):
    true = np.arange(2000) % 4
    scores = sharp_probabilities(0, true)
    predicted = {
        "a threshold for one class": np.where(scores[:, 3] > 0.15, 3, scores.argmax(axis=1)),
        "weights for the classes": (scores * [1, 1, 2, 3]).argmax(axis=1),
        "a few overrides": np.where(np.arange(2000) % 31, scores.argmax(axis=1), 0),
    }[decide]
    table = {"y_true": true, "y_pred": predicted} | {f"p_{n}": scores[:, n] for n in range(4)}
    expected = sk.roc_auc_score(true, scores, multi_class="ovr")
    assert value(reportgen.evaluate_table(table).to_dict(), "macro.roc_auc") == pytest.approx(expected)


def test_another_models_scores_are_set_aside_or_refused():
    true = np.arange(2000) % 4
    predicted, scores = sharp_probabilities(0, true).argmax(axis=1), sharp_probabilities(1, true)
    table = {"y_true": true, "y_pred": predicted} | {f"p_{n}": scores[:, n] for n in range(4)}
    assert "roc_auc" not in reportgen.evaluate_table(table).to_dict()["averages"]["macro"]
    with pytest.raises(reportgen.InputError, match="confidence"):
        reportgen.evaluate(true, predicted, scores=scores, classes=[1, 2, 3, 0])


def test_the_scores_of_a_nearly_equal_baseline_in_the_same_file_are_not_the_models():
    true = np.arange(2000) % 4
    scores = sharp_probabilities(0, true)
    old = scores.argmax(axis=1)
    table = {"y_true": true, "y_pred": np.where(np.arange(2000) % 9, old, true), "old": old}
    table |= {f"p_{n}": scores[:, n] for n in range(4)}
    assert "scores_contradict_predictions" in codes(
        reportgen.evaluate_table(table, baseline_pred="old").to_dict()
    )


def test_the_winning_classs_confidence_is_no_score_even_for_a_rare_class():
    random = np.random.default_rng(0)
    true = random.random(3000) < 0.03
    score = 1 / (1 + np.exp(-random.normal(5 * true - 3.5)))
    with pytest.raises(reportgen.InputError, match="confidence"):
        reportgen.evaluate(true, score > 0.5, scores=np.maximum(score, 1 - score))


def test_probabilities_are_found_beside_one_hot_true_labels(read):
    files = {"p.csv": "label,is_a,is_b,p_a,p_b\na,1,0,.4,.6\nb,0,1,.2,.8\n"}
    assert value(read("p.csv", files=files).document, "accuracy") == 0.5


def test_one_classs_score_among_three_gives_its_own_figures_and_no_average():
    report = reportgen.evaluate(list("abc"), list("abb"), scores=[0.9, 0.1, 0.2], score_of="a")
    assert value(report.to_dict(), "roc_auc[a]") == 1
    assert "roc_auc" not in report.to_dict()["averages"]["weighted"]
    assert "ROC AUC of " in report.to_html()
