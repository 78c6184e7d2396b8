import numpy as np
import pytest
from scipy.stats import binomtest

import reportgen
from tests.helpers import SAMPLES, codes, of_counts, synthetic

PLANTED = {
    "no_better_than_guessing": {("a", "a"): 900, ("a", "b"): 50, ("b", "a"): 40, ("b", "b"): 10},
    "not_clearly_better_than_guessing": {("a", "a"): 52, ("a", "b"): 48, ("b", "a"): 47, ("b", "b"): 53},
    "inverted": {("a", "a"): 10, ("a", "b"): 90, ("b", "a"): 85, ("b", "b"): 15},
    "shuffled": {("a", "b"): 90, ("b", "c"): 90, ("c", "a"): 90, ("a", "a"): 5},
    "one_class": {("a", "a"): 100},
    "never_predicted": {("a", "a"): 100, ("b", "b"): 100, ("c", "a"): 30},
    "missing_predictions": {("a", "a"): 100, ("b", "b"): 100, ("b", None): 3},
    "stray_classes": {("a", "a"): 100, ("b", "b"): 100, ("b", "dunno"): 3},
    "small_classes_worse": {("a", "a"): 1000, ("b", "b"): 20, ("b", "a"): 30},
    "large_classes_worse": {
        ("a", "a"): 200,
        ("a", "b"): 200,
        ("b", "b"): 200,
        ("b", "a"): 200,
        ("c", "c"): 50,
    },
    "too_few_rows": {("a", "a"): 4, ("b", "b"): 4, ("b", "a"): 1},
    "small_classes": {("a", "a"): 200, ("b", "b"): 200, ("c", "c"): 3},
    "predicted_too_rarely": {("a", "a"): 200, ("b", "b"): 120, ("b", "a"): 80},
    "predicted_too_often": {("a", "a"): 200, ("b", "b"): 120, ("b", "a"): 80},
    "no_errors": {("a", "a"): 200, ("b", "b"): 120},
}


def message(document, code):
    return next(finding["message"] for finding in document["findings"] if finding["code"] == code)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("code", PLANTED)
def test_a_planted_fault_is_found(code, language):
    assert code in codes(of_counts(PLANTED[code], lang=language).to_dict(), "findings")


@pytest.mark.parametrize(("rows", "classes"), [(300, 2), (1000, 10), (20_000, 500)])
def test_a_healthy_model_raises_no_alarm(rows, classes):
    for seed in range(10):
        assert reportgen.evaluate(*synthetic(rows, classes, seed=seed)).to_dict()["notices"] == []


def test_findings_name_the_right_classes_and_sizes():
    document = of_counts(PLANTED["predicted_too_rarely"]).to_dict()
    assert message(document, "errors").startswith("80 rows of 400 are wrong.")
    assert "weakest class is “b”" in message(document, "weakest")
    assert "“b” taken for “a”. That is 80 rows, or 40%" in message(document, "confusions")
    assert "“b” is predicted for 120 rows, and true for 200." in message(document, "predicted_too_rarely")
    assert message(document, "predicted_too_often").startswith("The model predicts “a” too often.")


def test_the_totals_lean_even_where_that_could_be_chance():
    found = message(reportgen.evaluate_table(SAMPLES / "languages.csv").to_dict(), "totals_lean")
    assert found.startswith("The model predicts “English” too rarely, and “Polish” too often.")
    assert found.endswith("It loses most to “Polish”. A gap this small could be chance.")


@pytest.mark.parametrize(("one_way", "other_way"), [(5, 0), (6, 0), (9, 2), (12, 3), (60, 40), (62, 38)])
def test_a_lean_is_more_than_chance_when_the_exact_test_says_so(one_way, other_way):
    counts = {("a", "a"): 900, ("b", "b"): 900, ("a", "b"): one_way, ("b", "a"): other_way}
    is_clear = "more than chance" in message(of_counts(counts).to_dict(), "totals_lean")
    assert is_clear == (binomtest(one_way, one_way + other_way).pvalue < 0.05)


def test_ties_are_not_single_winners():
    counts = {(one, one): 40 for one in "abc"} | {("a", "b"): 3, ("b", "a"): 3, ("c", "c"): 43}
    report = of_counts(counts)
    assert message(report.to_dict(), "weakest").startswith("The weakest classes are “a” and “b”.")
    assert message(report.to_dict(), "confusions").startswith("2 confusions tie")
    assert message(report.to_dict(), "totals_even").startswith("The totals lean neither way.")
    assert "one of the largest classes" in repr(report)


@pytest.mark.parametrize("classes", [3, 200])
def test_a_perfect_model_has_no_weakest_class(classes):
    report = reportgen.evaluate(*synthetic(20 * classes, classes, accuracy=1))
    assert "weakest" not in (report.to_html() + report.to_markdown()).lower()


def test_stray_labels_come_with_macro_f1_over_the_true_classes():
    document = of_counts({("a", "a"): 2, ("b", "b"): 1, ("b", "x"): 1}).to_dict()
    assert "macro F1 is 0.833" in message(document, "stray_classes")


def test_only_the_commonest_raw_answers_are_shown_and_shortened():
    counts = {("a", "a"): 50, ("b", "b"): 50} | {("a", f"answer {n} " + "blah " * 200): 1 for n in range(300)}
    report = of_counts(counts, only_true_classes=True)
    assert "stray_answers" in codes(report.to_dict())
    for text in (report.to_html(), report.to_markdown()):
        assert "They count as errors, but not as classes." in text
        assert "297 more" in text
        assert "answer 150 " not in text
        assert "blah " * 40 not in text


def test_a_weak_slice_is_a_finding():
    true, predicted = synthetic(3000, 3)
    region = np.repeat(["north", "south", "west"], 1000)
    predicted[:200] = (true[:200] + 1) % 3
    document = reportgen.evaluate(true, predicted, by={"region": region}).to_dict()
    assert document["slices"][0]["value"] == "north"
    assert "“north”" in message(document, "weak_slice")


def test_slices_that_differ_by_chance_are_rarely_findings():
    by = {"group": np.random.default_rng(0).geometric(0.3, 600)}
    documents = (reportgen.evaluate(*synthetic(600, 2, 0.95, seed), by=by).to_dict() for seed in range(40))
    assert sum("weak_slice" in codes(document, "findings") for document in documents) <= 2


def test_the_spam_sample_is_called_out():
    found = codes(reportgen.evaluate_table(SAMPLES / "spam.csv").to_dict())
    assert found[:2] == ["no_better_than_guessing", "never_predicted"]


def test_renaming_cannot_give_one_answer_to_two_classes():
    document = reportgen.evaluate(list("abcdefghij") * 20, list("bcdefghijj") * 20).to_dict()
    assert "accuracy of 0.900" in message(document, "shuffled")
