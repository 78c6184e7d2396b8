"""The page of a rare class: its first screen, curves, thresholds and slices."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import reportgen
from reportgen.render.charts.palette import BLUE
from tests.browser.drawn import Drawn
from tests.helpers import SAMPLES, synthetic

NEW, OLD = (pd.read_csv(SAMPLES / f"fraud_{age}.csv") for age in ("new", "old"))
IS_FRAUD = NEW.y_true == "fraud"


@cache
def html(**options):
    return reportgen.evaluate_table(NEW, baseline=OLD, by=["channel", "month"], **options).to_html()


def shown_step(page):
    threshold, *counts = page.locator(".rg-picker b[data-cell]").all_inner_texts()[:5]
    return float(threshold.split()[0]), [int(count.replace(",", "")) for count in counts]


def counts_at(threshold):
    return sk.confusion_matrix(IS_FRAUD, NEW.p_fraud >= threshold).ravel()[::-1].tolist()


def test_the_rare_class_and_the_trade_are_on_the_first_screen(visit):
    page = visit(html())
    for words in ("Caught 131 of 160", "131 of 630", "Average precision of", "It is a trade"):
        box = page.get_by_text(words).first.bounding_box()
        assert box["y"] + box["height"] < 400


def test_the_slider_starts_at_the_threshold_in_use_and_updates_the_table(visit):
    page = visit(html())
    assert shown_step(page) == (0.04, [131, 29, 499, 7341])
    page.locator("[type=range]").press("PageUp")
    threshold, counts = shown_step(page)
    assert threshold > 0.04
    assert counts == counts_at(threshold)


def test_a_reader_picks_the_recall_or_the_precision_that_they_need(visit):
    page = visit(html())
    page.get_by_label("Recall needed").fill("90")
    threshold, counts = shown_step(page)
    assert (counts[0], counts) == (144, counts_at(threshold))
    page.get_by_label("Precision needed").fill("80")
    assert page.get_by_text("No threshold reaches that.").is_visible()
    page.get_by_label("Recall needed").fill("")
    precision, recall, _ = sk.precision_recall_curve(IS_FRAUD, NEW.p_fraud)
    assert shown_step(page)[1][0] == round(160 * recall[precision >= 0.8].max())


def test_without_scripts_the_steps_are_tables(visit):
    page = visit(html(cost="fraud=50"), java_script_enabled=False)
    assert not page.locator("[type=range]").is_visible()
    threshold = page.locator(".rg-steps th:visible", has_text="best by Cost").inner_text().split()[0]
    costs = [
        50 * missed + alarms for _, missed, alarms, _ in map(counts_at, [float(threshold), 0.02, 0.04, 0.5])
    ]
    assert costs[0] == min(costs)


def test_the_thresholds_follow_positive(visit):
    assert shown_step(visit(html(positive="ok")))[1] == [7341, 499, 29, 131]


@pytest.mark.parametrize("name, frame", [("fraud", NEW), ("fraud, baseline", OLD)])
def test_each_models_curve_has_the_area_that_its_legend_gives(visit, name, frame):
    chart, area = Drawn(visit(html()), "ROC curve"), sk.roc_auc_score(IS_FRAUD, frame.p_fraud)
    x, y = chart.line(chart.colour_of(f"{name} ({area:.3f})"))
    assert np.diff(x) @ y[1:] == pytest.approx(area, abs=0.01)


def test_reliability_shows_that_the_rare_classs_small_scores_are_too_low(visit):
    report = reportgen.evaluate(NEW.y_true, scores=NEW.p_fraud / 5, score_of="fraud", threshold=0.01)
    x, y = Drawn(visit(report.to_html()), "Reliability").line(BLUE)
    assert len(x) >= 8
    assert y[-1] / x[-1] == pytest.approx(5, rel=0.15)


def test_slices_mark_what_is_weak_and_what_clearly_changed(visit):
    rows = visit(html()).locator(".rg-slices").first.locator("tbody tr").all_inner_texts()
    assert rows[0].split()[:2] == ["app", "weak"]
    assert ["▲" in row for row in rows] == [False, True, True]


@pytest.mark.parametrize("values", [["-3", "2", "2.5", "10"], ["2025-12-31", "2026-01-02", "2026-01-10"]])
def test_numbers_and_dates_keep_their_order(visit, values):
    true, predicted = synthetic(1200, 3)
    by = np.repeat(values, 1200 // len(values))
    page = visit(reportgen.evaluate(true, np.where(by == values[1], 0, predicted), by={"x": by}).to_html())
    assert page.locator(".rg-slices tbody th bdi").all_inner_texts() == values
    chart = Drawn(page, "By x")
    heights = [chart.written(value)[0].y for value in values]
    assert heights == sorted(heights)
