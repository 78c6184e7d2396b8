import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import reportgen
from tests.helpers import codes, estimates, figure, of_counts, synthetic
from tests.simulation import SETTINGS, interval_quality


def recall_of(found, size):
    return figure(
        of_counts({("a", "a"): found, ("a", "b"): size - found, ("b", "b"): 1}).to_dict(), "recall[a]"
    )


@given(st.integers(0, 500), st.integers(1, 500))
def test_proportions_have_wilsons_interval(found, more):
    estimate = recall_of(found, found + more)
    assert (estimate["low"], estimate["high"]) == pytest.approx(
        proportion_confint(found, found + more, method="wilson")
    )


@pytest.mark.parametrize(
    ("found", "size", "printed"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals_printed_by_newcombe_1998_stat_med_17_857(found, size, printed):
    estimate = recall_of(found, size)
    assert (estimate["low"], estimate["high"]) == pytest.approx(printed, abs=0.00005)


def test_weighted_rows_use_the_effective_size():
    true, predicted = synthetic(200, 3)
    weights = np.random.default_rng(1).exponential(size=200)
    size = weights.sum() ** 2 / (weights**2).sum()
    found = figure(reportgen.evaluate(true, predicted, sample_weight=weights).to_dict(), "accuracy")
    assert (found["low"], found["high"]) == pytest.approx(
        proportion_confint(found["value"] * size, size, method="wilson")
    )


@pytest.mark.parametrize("setting", SETTINGS)
def test_intervals_for_macro_f1_and_mcc_cover_without_being_wide(setting):
    quality = interval_quality(*SETTINGS[setting], trials=600)
    assert quality["overall", "mcc"].given > 0.8
    for found in quality.values():
        if found.given > 0.1:
            assert found.coverage >= 0.92
            assert found.relative_width <= 1.5


def test_every_figure_has_an_interval_when_every_class_has_ten_rows():
    true, predicted = synthetic(500, 50)
    predicted[0] = 99
    for _, found in estimates(reportgen.evaluate(true, predicted).to_dict()):
        assert (found["low"] is None) == (found["value"] is None)


def test_averages_over_tiny_classes_have_no_interval_and_the_report_says_why():
    document = reportgen.evaluate(*synthetic(100, 50)).to_dict()
    assert figure(document, "macro.f1")["low"] is None
    assert figure(document, "accuracy")["low"] is not None
    assert "intervals_withheld" in codes(document)


def test_intervals_keep_shrinking_with_billions_of_rows():
    def width(scale):
        counts = {("a", "a"): 9 * scale, ("a", "b"): scale, ("b", "a"): 2 * scale, ("b", "b"): 5 * scale}
        found = figure(of_counts(counts).to_dict(), "macro.f1")
        return found["high"] - found["low"]

    assert width(10**6) / width(10**10) == pytest.approx(100, rel=0.01)


@pytest.mark.parametrize("predicted", [[1] * 8 + [None] * 2, [2] * 10])
def test_a_degenerate_table_is_no_certainty(predicted):
    document = reportgen.evaluate([1] * 10, predicted, exact_labels=True).to_dict()
    assert all(found["low"] < found["high"] for _, found in estimates(document) if found["value"] is not None)


@pytest.mark.parametrize(("hits", "false_alarms"), [(90, 5), (40, 30), (100, 60), (12, 150)])
def test_a_likelihood_ratios_interval_is_near_the_score_interval(hits, false_alarms):
    counts = {
        ("a", "a"): hits,
        ("a", "b"): 100 - hits,
        ("b", "a"): false_alarms,
        ("b", "b"): 200 - false_alarms,
    }
    found = figure(of_counts(counts).to_dict(), "lr_plus[a]")
    expected = confint_proportions_2indep(hits, 100, false_alarms, 200, compare="ratio", method="score")
    assert (found["low"], found["high"]) == pytest.approx(expected, rel=0.02)
