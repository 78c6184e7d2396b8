import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import reportgen
from reportgen.analysis.figures.of_tables import table_figures
from tests.helpers import SAMPLES, estimates, labels, of_counts, value

METRICS = table_figures([0.5, 2])
COMPLEMENTS = [("precision", "fdr"), ("recall", "fnr"), ("specificity", "fpr"), ("npv", "for")]


def rows(alphabet="abcde"):
    weight = st.sampled_from([0.1, 0.5, 1.0, 2.5, 40.0])
    return st.lists(
        st.tuples(st.sampled_from(alphabet), st.sampled_from(alphabet), weight), min_size=1, max_size=50
    )


def evaluate(data, weighted=False, **options):
    true, predicted, weights = map(list, zip(*data, strict=True))
    weights = weights if weighted else None
    report = reportgen.evaluate(true, predicted, sample_weight=weights, exact_labels=True, **options)
    return report.to_dict(), true, predicted, weights


def same(expected):
    return None if expected is None or math.isnan(expected) else pytest.approx(expected, abs=1e-9)


def likelihood_ratios(yes, said, weights):
    if not yes.std():
        return None, None
    return sk.class_likelihood_ratios(yes, said, labels=[False, True], sample_weight=weights)


@pytest.fixture(autouse=True)
def _quiet_reference():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        warnings.simplefilter("error", RuntimeWarning)
        warnings.filterwarnings("ignore", module="sklearn")
        yield


@given(rows(), st.booleans(), st.booleans())
def test_precision_recall_and_f_scores_equal_scikit_learn(data, weighted, only_true):
    document, true, predicted, weights = evaluate(data, weighted, only_true_classes=only_true)
    assert labels(document) == sorted(set(true) if only_true else {*true, *predicted})
    for key, beta in [("f1", 1), ("f0_5", 0.5), ("f2", 2)]:
        for average in (None, "macro", "weighted"):
            expected = sk.precision_recall_fscore_support(
                true,
                predicted,
                beta=beta,
                labels=labels(document),
                average=average,
                sample_weight=weights,
                zero_division=0,
            )
            for name, reference in zip(["precision", "recall", key], expected, strict=False):
                addresses = (
                    [f"{average}.{name}"] if average else [f"{name}[{label}]" for label in labels(document)]
                )
                assert [value(document, address) or 0 for address in addresses] == pytest.approx(
                    np.ravel(reference)
                )


@given(rows(), st.booleans())
def test_overall_figures_equal_scikit_learn(data, weighted):
    document, true, predicted, weights = evaluate(data, weighted)
    references = {"accuracy": sk.accuracy_score, "balanced_accuracy": sk.balanced_accuracy_score}
    if len({*true, *predicted}) > 1:
        references["kappa"] = sk.cohen_kappa_score
    if len(set(true)) > 1 and len(set(predicted)) > 1:
        references["mcc"] = sk.matthews_corrcoef
    else:
        assert value(document, "mcc") is None
    for key, reference in references.items():
        assert value(document, key) == same(reference(true, predicted, sample_weight=weights))


@given(rows(), st.booleans())
def test_every_metric_equals_a_reference_on_the_yes_no_columns(data, weighted):
    document, true, predicted, weights = evaluate(data, weighted)
    for entry in document["classes"]:
        yes, said = np.array(true) == entry["label"], np.array(predicted) == entry["label"]
        more = {"sample_weight": weights, "zero_division": np.nan}
        expected = {
            "recall": sk.recall_score(yes, said, **more),
            "precision": sk.precision_score(yes, said, **more),
            "specificity": sk.recall_score(~yes, ~said, **more),
            "npv": sk.precision_score(~yes, ~said, **more),
            "accuracy": sk.accuracy_score(yes, said, sample_weight=weights),
            "mcc": sk.matthews_corrcoef(yes, said, sample_weight=weights)
            if yes.std() and said.std()
            else None,
            **{
                metric.key: sk.fbeta_score(yes, said, beta=metric.beta, **more)
                for metric in METRICS
                if metric.beta
            },
        }
        expected["jaccard"] = sk.jaccard_score(yes, said, sample_weight=weights)
        expected["lr_plus"], expected["lr_minus"] = likelihood_ratios(yes, said, weights)
        expected |= {error: 1 - expected[success] for success, error in COMPLEMENTS}
        # Comparing whole mappings makes a metric with no reference fail.
        assert {key: found["value"] for key, found in entry["metrics"].items()} == {
            k: same(v) for k, v in expected.items()
        }
        table = sk.confusion_matrix(yes, said, labels=[False, True], sample_weight=weights).ravel()
        assert [entry[name] for name in ("tn", "fp", "fn", "tp")] == pytest.approx(table)


@given(rows(), st.booleans())
def test_complements_sum_to_one_in_cells_and_averages(data, weighted):
    document, *_ = evaluate(data, weighted)
    for group in [*document["averages"].values(), *(entry["metrics"] for entry in document["classes"])]:
        for success, error in COMPLEMENTS:
            first, second = group[success]["value"], group[error]["value"]
            assert first is second is None or first + second == pytest.approx(1)
    assert value(document, "weighted.recall") == pytest.approx(value(document, "accuracy"))


@given(rows("ab"))
def test_swapping_the_positive_class_swaps_twins(data):
    document, *_ = evaluate([*data, ("a", "b", 1)])
    for metric in METRICS:
        if metric.twin:
            assert value(document, f"{metric.key}[a]") == same(value(document, f"{metric.twin}[b]"))


@given(rows(), st.randoms())
def test_row_order_changes_nothing(data, random):
    assert evaluate(data)[0] == evaluate(random.sample(data, len(data)))[0]


@given(rows(), st.sampled_from([1e-30, 0.01, 1e30]))
def test_scaling_all_weights_changes_no_estimate(data, scale):
    scaled = [(true, predicted, weight * scale) for true, predicted, weight in data]
    pairs = zip(estimates(evaluate(data, True)[0]), estimates(evaluate(scaled, True)[0]), strict=True)
    for (_, first), (_, second) in pairs:
        assert first == pytest.approx(second, abs=1e-6)


@given(rows(), st.booleans(), st.booleans())
def test_intervals_hold_the_value_stay_in_range_and_have_width(data, weighted, only_true):
    for key, found in estimates(evaluate(data, weighted, only_true_classes=only_true)[0]):
        if found["low"] is not None:
            lowest = -1 if key in ("mcc", "kappa") else 0
            highest = math.inf if key.startswith("lr_") else 1
            assert lowest <= found["low"] <= found["value"] <= found["high"] <= highest
            assert found["low"] < found["high"], key


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        (
            "languages",
            {
                "precision[English]": 1,
                "recall[English]": 0.92,
                "f1[English]": 0.96,
                "precision[Polish]": 0.82,
            },
        ),
        ("languages", {"macro.precision": 0.94, "weighted.precision": 0.95}),
        ("fruit", {"recall[apple]": 0.91, "recall[tomato]": 0.33}),
        ("spam", {"accuracy": 0.95, "recall[wanted]": 0, "mcc": None}),
    ],
)
def test_worked_examples(sample, expected):
    document = reportgen.evaluate_table(SAMPLES / f"{sample}.csv").to_dict()
    assert {address: value(document, address) for address in expected} == pytest.approx(expected, abs=0.005)


PUBLISHED = {
    "Wikipedia, Template:DiagnosticTesting Example": (
        (20, 180, 10, 1820),
        "accuracy .9064 precision .10 fdr .900 for .0055 npv .9945 recall .667 fpr .090 fnr "
        ".333 specificity .91 f1 .174 lr_plus 7.41 lr_minus .366",
    ),
    "Altman and Bland 1994, BMJ 308:1552": ((231, 32, 27, 54), "recall .90 specificity .63"),
    "caret::confusionMatrix on the liver table": (
        (231, 32, 27, 54),
        "accuracy .8285 kappa .5336 recall .8953 specificity .6279 precision .8783 npv "
        ".6667 balanced_accuracy .7616",
    ),
    "ProPublica's COMPAS analysis": (
        (2035, 1282, 1216, 2681),
        "fpr .3235 fnr .3740 specificity .68 recall .63 precision .61 npv .69",
    ),
}


@pytest.mark.parametrize("source", PUBLISHED)
def test_published_tables(source):
    counts, printed = PUBLISHED[source]
    pairs = [("yes", "yes"), ("no", "yes"), ("yes", "no"), ("no", "no")]
    document = of_counts(dict(zip(pairs, counts, strict=True))).to_dict()
    for key, text in zip(printed.split()[::2], printed.split()[1::2], strict=True):
        address = key if key in document["overall"] else f"{key}[yes]"
        assert value(document, address) == pytest.approx(
            float(text), abs=0.5 * 10 ** -len(text.partition(".")[2])
        )


def test_a_class_whose_rows_all_weigh_nothing_has_undefined_recall():
    document = reportgen.evaluate(list("aabbc"), list("abbbc"), sample_weight=[1, 2, 3, 4, 0]).to_dict()
    assert value(document, "recall[c]") is None
    assert (document["rows"], document["total_weight"]) == (5, 10)


@given(rows(), st.booleans())
def test_jaccards_averages_equal_scikit_learn_and_ratios_have_none(data, weighted):
    document, true, predicted, weights = evaluate(data, weighted)
    for average, figures in document["averages"].items():
        expected = sk.jaccard_score(true, predicted, average=average, sample_weight=weights)
        assert figures["jaccard"]["value"] == pytest.approx(expected)
        assert not {"lr_plus", "lr_minus"} & figures.keys()
