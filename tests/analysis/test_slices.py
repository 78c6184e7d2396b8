"""Which slices are weak, and rules on slices, intervals and the verdict."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

import reportgen
from tests.helpers import SAMPLES, codes, predict, synthetic

FRAUD, OLD = SAMPLES / "fraud_new.csv", SAMPLES / "fraud_old.csv"


def gate(rule, **options):
    return reportgen.evaluate_table(FRAUD, require=rule, **options).to_dict()["gates"][0]


@pytest.mark.parametrize(
    "classes, rows, slices, accuracy",
    [(2, 400, 2, 0.9), (2, 300, 40, 0.99), (10, 2000, 12, 0.95), (200, 1500, 5, 0.8)],
)
@pytest.mark.parametrize("metric", [None, "accuracy"])
def test_equal_slices_are_seldom_called_weak(classes, rows, slices, accuracy, metric):
    random, alarms = np.random.default_rng(0), 0
    trials = 600 // max(slices, 10)
    for _ in range(trials):
        true = random.integers(classes, size=rows)
        by = random.integers(slices, size=rows)
        report = reportgen.evaluate(true, predict(true, classes, accuracy, random), by=by, metric=metric)
        alarms += any(part.is_weak for part in report._evaluation.slices)
    assert alarms <= 0.07 * trials


def test_the_weak_slice_is_where_the_rare_class_is_missed_though_accuracy_is_alike():
    report = reportgen.evaluate_table(FRAUD, by=["channel", "month"])
    assert [one["value"] for one in report.to_dict()["slices"] if one["weak"]] == ["app"]
    summary = report.to_markdown()
    assert "above all of `fraud`: recall 0.371, against 0.944" in summary
    assert "The slices by `month` differ by no more than noise." in summary
    assert "by `channel` differ" not in summary


@pytest.mark.parametrize("metric, sign", [("precision[fraud]", 1), ("fpr[fraud]", -1), ("roc_auc[fraud]", 1)])
def test_the_metric_ranks_the_slices(metric, sign):
    slices = reportgen.evaluate_table(FRAUD, by="month", metric=metric).to_dict()["slices"]
    values = [sign * one["classes"][0]["metrics"][metric.partition("[")[0]]["value"] for one in slices]
    assert values == sorted(values)


def test_slices_with_no_class_in_common_are_not_compared():
    true, predicted = synthetic(600, 3)
    report = reportgen.evaluate(true, np.where(true == 0, 1, predicted), by=true)
    assert "weak_slice" not in codes(report.to_dict(), "findings")
    assert "too few classes in common" in report.to_markdown()


def test_with_many_classes_a_slice_names_its_weakest_class_and_commonest_confusion():
    true = np.arange(600) % 3
    site = np.where(np.arange(600) < 300, "east", "west")
    predicted = np.where((true == 2) & (np.arange(600) < 120), 0, true)
    assert "| `2` (F1 0.750) | `2` → `0` (40) |" in reportgen.evaluate(true, predicted, by=site).to_markdown()


def test_a_rule_slices_by_its_own_column_and_names_every_slice_that_breaks_it():
    found = gate("recall[fraud]>=0.8 by Month")
    assert [one["slice"] for one in found["failing"]] == ["2026-12", "2026-07", "2026-11"]
    assert (found["slice"], found["value"]) == ("2026-12", pytest.approx(25 / 33))
    [_, line, _] = reportgen.evaluate_table(FRAUD, require="recall[fraud]>=0.8 by month").failures()
    assert "fails for “2026-12”, “2026-07” and “2026-11”; at worst “2026-12”: 0.758" in line


def test_a_rule_on_every_class_in_every_slice_names_both():
    [_, line, _] = reportgen.evaluate_table(FRAUD, require="every.recall>=0.5 by channel").failures()
    assert "fails for “fraud” in “app”: 0.371" in line


def test_a_long_list_of_failures_is_whole_in_the_page_and_the_json():
    report = reportgen.evaluate(*synthetic(3000, 60, 0.5), require="every.recall>=0.9")
    assert len(report.to_dict()["gates"][0]["failing"]) == 60
    assert "and 40 more" in report.to_markdown()
    assert report.to_html().split("All that fail it")[1].split("</details>")[0].count("<bdi") == 60


def test_a_slice_without_the_class_is_passed_over_unless_the_rule_names_it():
    rules = ["recall[a]>=1 by site", "recall[a]>=1 where site=y"]
    report = reportgen.evaluate(list("abb"), list("abb"), by={"site": list("xxy")}, require=rules)
    assert [one["passed"] for one in report.to_dict()["gates"]] == [True, False]


def test_an_end_of_an_interval_is_the_figures_own_or_that_of_its_change():
    report = reportgen.evaluate_table(FRAUD, baseline=OLD)
    change = report.to_dict()["comparison"]["classes"][0]["metrics"]["recall"]
    assert gate("low(recall[fraud])>=0.8")["value"] == report["recall[fraud]"].low < 0.8
    assert gate("high( log_loss )<=1")["value"] == report["log_loss"].high
    found = gate("low(recall[fraud])>=baseline+0.5", baseline=OLD)
    assert (found["passed"], found["value"], found["bound"]) == (False, change["low"], 0.5)


@pytest.mark.parametrize(
    "rule, passed",
    [
        ("verdict=better", True),
        ("verdict != worse by channel", True),
        ("verdict=better by channel", False),
        ("verdict=unclear where channel=app", True),
        ("low(recall[fraud])>=baseline where channel = web", True),
        ("low(recall[fraud])>=baseline where channel=app", False),
    ],
)
def test_rules_on_the_verdict_and_against_a_baseline_work_in_slices(rule, passed):
    assert gate(rule, baseline=OLD, metric="recall[fraud]")["passed"] == passed


@pytest.mark.parametrize(
    "rule, words",
    [
        ("accuracy>=0.9 where channel=ap", "'app'"),
        ("accuracy>=0.9 by chanel", "'channel'"),
        ("accuracy>=0.9 where channel", "is not a rule"),
        ("low(accuracy>=0.9", "is not a rule"),
        ("low(support[fraud])>=9", "no interval"),
        ("verdict=great", "is not a rule"),
        ("verdict=better", "--baseline"),
    ],
)
def test_a_bad_rule_gets_a_clear_error(read, rule, words):
    read(FRAUD, "--require", rule).assert_refused(words)


def test_a_stored_baseline_cannot_be_sliced():
    with pytest.raises(reportgen.InputError, match="no rows to slice"):
        gate("accuracy>=baseline by channel", baseline=reportgen.evaluate_table(OLD))


def test_a_slice_without_the_rare_class_is_judged_only_on_its_false_alarms():
    frame = pd.read_csv(FRAUD)
    frame["part"] = np.where((frame.y_true == "ok") & (frame.index % 3 == 0), "clean", "rest")
    rules = ["f1[fraud]>=0.2 by part", "fpr[fraud]<=0 by part", "support[fraud]>=1 by part"]
    document = reportgen.evaluate_table(frame, metric="macro.f1", require=rules).to_dict()
    assert [len(one["failing"]) for one in document["gates"]] == [0, 2, 1]
    assert "weak_slice" not in codes(document, "findings")


def test_a_slice_that_clearly_got_worse_is_named_beside_a_better_verdict():
    summary = repr(reportgen.evaluate_table(FRAUD, baseline=OLD, metric="log_loss", by="channel"))
    assert "Better than the baseline." in summary
    assert "Log loss clearly got worse where “channel” is “app”." in summary


def spam_by_site(**tables):
    """Rows with the given TP, FN, FP and TN at each site."""
    cells = [("spam", "spam"), ("spam", "ham"), ("ham", "spam"), ("ham", "ham")]
    rows = []
    for site, counts in tables.items():
        for cell, count in zip(cells, counts, strict=True):
            rows += [(*cell, site)] * count
    return pd.DataFrame(rows, columns=["y_true", "y_pred", "site"])


@pytest.mark.parametrize(
    ("metric", "elsewhere"),
    [("fpr[spam]", 100 / 1100), ("specificity[spam]", 1000 / 1100), ("accuracy[spam]", 1100 / 1200)],
)
def test_the_other_slices_count_by_the_rows_that_the_figure_rests_on(metric, elsewhere):
    frame = spam_by_site(a=(50, 0, 100, 900), b=(0, 0, 100, 900), c=(100, 0, 0, 100))
    slices = reportgen.evaluate_table(frame, by="site", metric=metric)._evaluation.slices
    [first] = [part for part in slices if part.value == "a"]
    assert first.gap.rest == pytest.approx(elsewhere)
    assert not first.is_weak


def test_a_class_that_a_slice_lacks_has_a_support_of_zero_there():
    frame = spam_by_site(a=(5, 0, 1, 9), b=(0, 0, 0, 9))
    assert reportgen.evaluate_table(frame, require="support[spam]<=10 by site").passed
    assert not reportgen.evaluate_table(frame, require="support[spam]>=1 by site").passed


@pytest.mark.parametrize("only_true_classes", [False, True])
@pytest.mark.parametrize("alarms", [0, 10])
def test_a_slice_without_a_class_still_has_its_false_alarm_rate(alarms, only_true_classes):
    frame = spam_by_site(a=(50, 0, 20, 80), b=(0, 0, alarms, 100 - alarms))
    rules = ["fpr[spam]<=0.1", "specificity[spam]>=0.9", "accuracy[spam]>=0.9", "high(fpr[spam])<=0.2"]
    report = reportgen.evaluate_table(
        frame, require=[f"{rule} where site=b" for rule in rules], only_true_classes=only_true_classes
    )
    _, high = proportion_confint(alarms, 100, method="wilson")
    values = [one["value"] for one in report.to_dict()["gates"]]
    assert values == pytest.approx([alarms / 100, 1 - alarms / 100, 1 - alarms / 100, high])
    assert report.passed


def test_ending_the_false_alarms_in_a_slice_is_better_and_starting_them_is_worse():
    quiet, noisy = (spam_by_site(a=(50, 0, 0, 100), b=(0, 0, alarms, 100 - alarms)) for alarms in (0, 30))
    for rule in ("fpr[spam]<=baseline", "high(fpr[spam])<=baseline", "verdict=better"):
        options = {"require": f"{rule} where site=b", "metric": "fpr[spam]"}
        assert reportgen.evaluate_table(quiet, baseline=noisy, **options).passed
        assert not reportgen.evaluate_table(noisy, baseline=quiet, **options).passed


def test_slices_without_a_false_alarm_count_among_the_others():
    frame = spam_by_site(a=(50, 0, 100, 900), b=(0, 0, 0, 3000))
    slices = reportgen.evaluate_table(frame, by="site", metric="fpr[spam]").to_dict()["slices"]
    assert [one["value"] for one in slices if one["weak"]] == ["a"]
