"""--metric, --cost, --prevalence and --background, and the verdicts that follow from them."""

import numpy as np
import pytest
from sklearn import metrics as sk

import reportgen
from tests.helpers import SAMPLES, codes, estimates, of_counts, synthetic
from tests.outputs_of_models import as_probabilities, logits_and_labels

# By the true label, the new model's prediction and the old one's.
FRAUD = {
    ("fraud", "fraud", "fraud"): 40,
    ("fraud", "fraud", "ok"): 70,
    ("fraud", "ok", "ok"): 50,
    ("ok", "fraud", "ok"): 600,
    ("ok", "fraud", "fraud"): 5,
    ("ok", "ok", "ok"): 7235,
}
TRUE, NEW, OLD = (np.repeat(labels, list(FRAUD.values())) for labels in zip(*FRAUD, strict=True))
LOGITS, LABELS = logits_and_labels(rows=600, classes=4)
PREDICTED, WEIGHTS = LOGITS.argmax(axis=1), 1 + np.arange(600) % 5


def verdict(**options):
    return reportgen.evaluate(TRUE, NEW, baseline=OLD, **options).to_dict()["comparison"]["verdict"]


def test_a_rare_class_leads_in_every_medium():
    report = reportgen.evaluate(TRUE, NEW)
    assert "caught 110 of 160 “fraud”, with 605 false alarms" in repr(report).splitlines()[0]
    assert "Recall of “fraud”" in repr(report).splitlines()[2]
    assert "caught 110 of 160 `fraud`, with 605 false alarms" in report.to_markdown()
    assert report.to_html().index("Caught 110 of 160") < report.to_html().index("The share that is right")


def test_positive_leads_and_changes_nothing_in_the_json():
    plain, other = (reportgen.evaluate_table(SAMPLES / "fraud_new.csv", positive=one) for one in (None, "ok"))
    assert "of 7,840 “ok”" in repr(other)
    assert other.to_dict() == plain.to_dict()


def test_classes_of_like_size_have_no_leader():
    assert "caught" not in repr(reportgen.evaluate(*synthetic(1000, 2)))


def test_the_summary_gives_the_rare_classs_average_precision_and_not_the_macro_one():
    report = reportgen.evaluate_table(SAMPLES / "fraud_new.csv")
    summary = report.to_markdown()
    assert f"| Average precision of `fraud` | {report['average_precision[fraud]'].value:.3f}" in summary
    assert f"{report['macro.average_precision'].value:.3f}" not in summary


@pytest.mark.parametrize("stored", [False, True])
def test_a_trade_gives_both_counts_and_the_cost_at_which_it_breaks_even(stored):
    baseline = reportgen.evaluate(np.tile(TRUE, 2), np.tile(OLD, 2)) if stored else OLD
    summary = repr(reportgen.evaluate(TRUE, NEW, baseline=baseline))
    assert "fall by 70 (120 → 50), and false alarms rise by 600 (5 → 605)" in summary
    assert "more than 8.57 times" in summary
    assert "McNemar" not in summary
    assert ("scaled to these rows" in summary) == stored
    assert "only if a miss costs less than 8.57" in repr(reportgen.evaluate(TRUE, OLD, baseline=NEW))


def test_the_models_cost_the_same_where_they_break_even():
    report = reportgen.evaluate(TRUE, NEW, baseline=OLD, cost={"fraud": 600 / 70})
    assert report.to_dict()["comparison"]["overall"]["cost"]["value"] == pytest.approx(0, abs=1e-12)
    assert [verdict(cost=f"fraud={cost}") for cost in (2, 8.6, 50)] == ["worse", "unclear", "better"]


@pytest.mark.parametrize(
    "metric, expected",
    [("accuracy", "worse"), ("fnr[fraud]", "better"), ("fpr[fraud]", "worse"), ("mcc", "worse")],
)
def test_the_metric_alone_decides_in_its_own_direction(metric, expected):
    assert verdict(metric=metric, cost="fraud=50") == expected


def test_a_class_that_clearly_fell_is_named_beside_a_better_verdict():
    true, old = synthetic(20_000, 10, 0.7)
    new = np.where((true == 3) & (np.arange(20_000) % 40 < 30), 4, true)
    summary = repr(reportgen.evaluate(true, new, baseline=old))
    assert "Better than the baseline." in summary
    assert "F1 clearly fell for “3” (" in summary


def test_cost_is_the_mean_over_rows_and_is_worked_with_their_counts():
    report = reportgen.evaluate(LABELS, PREDICTED, sample_weight=WEIGHTS, cost={0: 7, 2: 0})
    by_row = np.array([7, 1, 0, 1])[LABELS] * (LABELS != PREDICTED)
    assert report["cost"].value == pytest.approx(np.average(by_row, weights=WEIGHTS))
    assert "50 × 50 + 605 × 1" in reportgen.evaluate(TRUE, NEW, cost="fraud=50").to_html()


def test_a_label_may_hold_an_equals_sign():
    assert of_counts({("<=50K", ">50K"): 1, (">50K", ">50K"): 1}, cost="<=50K=3")["cost"].value == 1.5


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_prevalence_equals_the_weights_that_give_those_shares(weights):
    own = np.ones(600) if weights is None else weights
    shares = np.bincount(LABELS, own) / own.sum()
    factor = np.where(LABELS == 1, 0.02 / shares[1], 0.98 / (1 - shares[1]))
    options = {"by": np.arange(600) % 2, "baseline": LOGITS[::-1]}
    found = reportgen.evaluate(LABELS, LOGITS, sample_weight=weights, prevalence="1=2%", **options).to_dict()
    expected = reportgen.evaluate(LABELS, LOGITS, sample_weight=own * factor, **options).to_dict()
    for one, other in [(found, expected), (found["slices"][0], expected["slices"][0])]:
        for (key, estimate), (_, reference) in zip(estimates(one), estimates(other), strict=True):
            ends = ["value"] if key in ("precision", "npv", "fdr", "for") else ["value", "low", "high"]
            assert [estimate[end] for end in ends] == pytest.approx(
                [reference[end] for end in ends], rel=1e-4
            ), key


def test_no_false_alarm_in_a_small_test_does_not_promise_precision_at_a_low_prevalence():
    counts = {("ill", "ill"): 90, ("ill", "well"): 10, ("well", "well"): 100}
    precision = of_counts(counts, prevalence={"ill": 0.01})["precision[ill]"]
    at_a_rate_of_3_in_100 = 0.009 / (0.009 + 0.99 * 0.03)
    assert precision.low < at_a_rate_of_3_in_100 < precision.value == 1


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
def test_background_averages_equal_scikit_learns_labels(average):
    report = reportgen.evaluate(LABELS, LOGITS, sample_weight=WEIGHTS, background=0)
    arguments = {"labels": [1, 2, 3], "average": average, "sample_weight": WEIGHTS}
    for key, reference in [
        ("precision", sk.precision_score),
        ("recall", sk.recall_score),
        ("f1", sk.f1_score),
    ]:
        assert report[f"{average}.{key}"].value == pytest.approx(reference(LABELS, PREDICTED, **arguments))
    if average != "micro":
        one_hot, scores = np.eye(4)[LABELS][:, 1:], as_probabilities(LOGITS)[:, 1:]
        expected = sk.roc_auc_score(one_hot, scores, average=average, sample_weight=WEIGHTS)
        assert report[f"{average}.roc_auc"].value == pytest.approx(expected)


def test_intervals_of_cost_and_of_background_averages_cover_the_truth():
    addresses = ["cost", "micro.f1", "weighted.f1", "weighted.recall", "macro.f1"]
    true, predicted = np.divmod(np.arange(9), 3)
    shares = np.array([0.7, 0.04, 0.02, 0.03, 0.12, 0.01, 0.02, 0.01, 0.05])

    def figures(counts):
        report = reportgen.evaluate(true, predicted, count=counts, background=0, cost={2: 20})
        return [report[address] for address in addresses]

    truth = [estimate.value for estimate in figures(np.round(1000 * shares))]
    trials = map(figures, np.random.default_rng(0).multinomial(500, shares, 150))
    ends = np.array([[(one.value, one.low, one.high) for one in trial] for trial in trials])
    assert (((ends[..., 1] <= truth) & (truth <= ends[..., 2])).mean(axis=0) >= 0.92).all()
    assert ((ends[..., 2] - ends[..., 1]).mean(axis=0) < 1.5 * 3.92 * ends[..., 0].std(axis=0)).all()


def test_a_slice_of_nothing_but_background_has_no_averages():
    report = reportgen.evaluate(list("OOPP"), list("OOPO"), background="O", by=list("xxyy"))
    [empty] = [one for one in report.to_dict()["slices"] if one["value"] == "x"]
    assert {average["f1"]["value"] for average in empty["averages"].values()} == {None}
    assert "Micro average" in report.to_html()
    assert "ignored_label_is_predicted" not in codes(report.to_dict())


@pytest.mark.parametrize("option", [{"background": "ok"}, {"prevalence": "fraud=0.1"}])
def test_a_stored_baseline_must_have_the_same_mix_and_background(option):
    with pytest.raises(reportgen.InputError, match=next(iter(option))):
        reportgen.evaluate(TRUE, NEW, baseline=reportgen.evaluate(TRUE, OLD), **option)
    same = reportgen.evaluate(TRUE, NEW, baseline=reportgen.evaluate(TRUE, NEW, **option), **option)
    assert same.to_dict()["comparison"]["averages"]["macro"]["f1"]["value"] == pytest.approx(0)


def test_a_stored_baseline_needs_no_costs_of_its_own():
    report = reportgen.evaluate(TRUE, NEW, baseline=reportgen.evaluate(TRUE, OLD), cost="fraud=50")
    assert report.to_dict()["comparison"]["baseline"]["overall"]["cost"]["value"] == pytest.approx(
        6005 / 8000
    )


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("--metric recal[fraud]", "'recall'"),
        ("--metric recall[froud]", "'fraud'"),
        ("--metric f1", "macro.f1"),
        ("--metric every.recall", "one figure"),
        ("--metric support[fraud]", "says nothing"),
        ("--metric cost", "--cost"),
        ("--metric micro.f1", "--background"),
        ("--metric roc_auc[fraud] --baseline-pred y_pred", "cannot decide"),
        ("--cost fraud", "'='"),
        ("--cost fraud=lots", "a number"),
        ("--cost fraud=-1", "from 0"),
        ("--cost fraud=nan", "from 0"),
        ("--cost froud=5", "'fraud'"),
        ("--cost fraud=5 --cost fraud=6", "once"),
        ("--prevalence fraud=2", "below 1"),
        ("--prevalence fraud=0", "above 0"),
        ("--prevalence fraud=0.1 --prevalence ok=0.5", "add up to 1"),
        ("--background fraud --background ok", "every class"),
    ],
)
def test_a_bad_address_share_or_cost_gets_a_clear_error(read, arguments, words):
    read(SAMPLES / "fraud_new.csv", *arguments.split()).assert_refused(words)


def test_an_undefined_metric_gives_no_verdict_and_meets_no_rule():
    silent = np.full(len(TRUE), "ok")
    report = reportgen.evaluate(
        TRUE, silent, baseline=OLD, metric="precision[fraud]", require="verdict!=worse"
    )
    assert not report.passed
    assert "No verdict, because Precision of “fraud” is undefined." in repr(report)


@pytest.mark.parametrize("share", [0.001, 0.5])
def test_precision_at_a_given_prevalence_is_as_sure_as_recall_and_false_alarms_are(share):
    random = np.random.default_rng(0)
    recall, false_alarms = (
        random.binomial(160, 110 / 160, 5000) / 160,
        random.binomial(7840, 605 / 7840, 5000) / 7840,
    )
    resampled = share * recall / (share * recall + (1 - share) * false_alarms)
    low, high = np.quantile(resampled, [0.025, 0.975])
    found = reportgen.evaluate(TRUE, NEW, prevalence={"fraud": share})["precision[fraud]"]
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.1 * (high - low))


def test_the_page_says_when_the_best_threshold_is_an_extreme():
    pages = [
        reportgen.evaluate_table(SAMPLES / "fraud_new.csv", metric=metric).to_html()
        for metric in ("recall[fraud]", "f1[fraud]")
    ]
    assert ["only one kind of error" in page for page in pages] == [True, False]


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_a_model_that_costs_more_than_a_fixed_answer_gets_a_warning(lang):
    cheap, dear = (
        reportgen.evaluate(TRUE, NEW, cost={"fraud": cost}, lang=lang).to_dict() for cost in (2, 50)
    )
    [message] = [one["message"] for one in cheap["findings"] if one["code"] == "costlier_than_guessing"]
    assert "040" in message
    assert "costlier_than_guessing" not in codes(dear, "findings")
