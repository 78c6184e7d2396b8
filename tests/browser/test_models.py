"""The page of several models: what its first screen says, and where its charts put each of them."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import reportgen
from reportgen.render.charts.palette import BLUE, INK, MUTED, WRONG
from tests.browser.drawn import Drawn
from tests.helpers import AWKWARD_LABELS, SAMPLES, predict

DIGITS = pd.read_csv(SAMPLES / "digits_models.csv")
NAMES = ["svm", "neighbours", "forest", "logistic", "tree"]
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
F1 = {name: sk.f1_score(DIGITS.y_true, DIGITS[name], average="macro") for name in NAMES}


@cache
def html():
    return reportgen.evaluate_table(DIGITS, pred=NAMES[::-1], fold="fold", names=WORDS).to_html()


def in_row(chart, name, tag, colour):
    [label] = chart.written(name)
    return [
        one for one in chart.shapes if (one.tag, one.colour) == (tag, colour) and abs(one.y - label.y) < 6
    ]


def test_the_first_screen_names_the_leaders_above_the_table_and_the_chart(visit):
    page = visit(html())
    assert "svm scores best, but 1 other model cannot be told from it. Also leading: neighbours." in (
        page.locator(".rg-banner").first.inner_text()
    )
    assert page.locator(".rg-ranking tbody .rg-label").all_inner_texts() == NAMES
    assert page.locator(".rg-leading .rg-label").all_inner_texts() == NAMES[:2]
    for part in page.locator(".rg-ranking > *").all():
        assert part.bounding_box()["y"] + part.bounding_box()["height"] < 800
    assert page.get_by_text("From here on, the report describes svm").is_visible()


def test_a_models_line_reaches_zero_just_when_it_leads(visit):
    chart = Drawn(visit(html()), "Gap to the best")
    for name in NAMES[1:]:
        colour = BLUE if name == "neighbours" else MUTED
        [dot] = in_row(chart, name, "path", colour)
        assert chart.across(dot.x) == pytest.approx(F1[name] - F1["svm"], abs=0.001)
        assert (max(chart.across(line.right) for line in in_row(chart, name, "line", colour)) > 0) == (
            colour == BLUE
        )


def test_each_cell_of_the_map_is_that_models_f1_in_that_class(visit):
    chart = Drawn(visit(html()), "F1 of each model in each class")
    for name, digit in [("svm", 8), ("tree", 8), ("forest", 3)]:
        assert (
            chart.cell(name, WORDS[digit])[0]
            == f"{sk.f1_score(DIGITS.y_true == digit, DIGITS[name] == digit):.3f}"
        )


def test_the_folds_chart_marks_each_models_mean(visit):
    chart = Drawn(visit(html()), "Every model")
    by_fold = [sk.f1_score(fold.y_true, fold.tree, average="macro") for _, fold in DIGITS.groupby("fold")]
    [mean] = in_row(chart, "tree", "path", INK)
    assert chart.across(mean.x) == pytest.approx(np.mean(by_fold), abs=0.001)
    dots = sorted(chart.across(dot.x) for dot in in_row(chart, "tree", "path", BLUE))
    assert dots == pytest.approx(sorted(by_fold), abs=0.001)


def test_a_history_is_drawn_in_order_with_its_fall_marked(visit):
    random, true = np.random.default_rng(0), np.arange(900) % 3
    nights = {f"2026-12-0{day}": predict(true, 3, 0.6 if day == 4 else 0.9, random) for day in (4, 1, 3, 2)}
    report = reportgen.evaluate(true, nights)
    chart = Drawn(visit(report.to_html()), "From the earliest to the latest")
    [fall] = [shape for shape in chart.shapes if shape.colour == WRONG]
    [last] = chart.written("2026-12-04")
    assert fall.x == pytest.approx(last.x, abs=2)
    assert chart.up(fall.y) == pytest.approx(
        sk.f1_score(true, nights["2026-12-04"], average="macro"), abs=0.01
    )


@pytest.mark.parametrize("width", [390, 1280])
def test_awkward_names_stay_text_and_nothing_overflows(visit, width):
    random, true = np.random.default_rng(0), np.arange(300) % 3
    models = {name: predict(true, 3, 0.8, random) for name in [*AWKWARD_LABELS, "very long " * 20]}
    page = visit(
        reportgen.evaluate(true, models, fold=true % 2, by=np.arange(300) % 4, lang="pl").to_html(), width
    )
    assert set(AWKWARD_LABELS) <= set(page.locator(".rg-ranking tbody .rg-label").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
