"""Looking into one class, from wherever its name stands."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn import metrics

import reportgen
from tests.browser.drawn import Drawn
from tests.helpers import AWKWARD_LABELS, SAMPLES, of_counts, synthetic


@cache
def languages():
    return reportgen.evaluate_table(SAMPLES / "languages.csv").to_html()


def chosen(page):
    return page.locator(".rg-chosen h3 bdi")


def rows_of(table):
    return [row.locator("> :visible").all_inner_texts() for row in table.locator("tbody tr:visible").all()]


def choose_in_the_matrix(page):
    [name] = [mark for mark in Drawn(page, "Confusion matrix").written("Spanish") if mark.x < 200]
    page.mouse.click(name.right + 60, name.y)


WAYS = {
    "picker": lambda page: page.get_by_label("Positive class").select_option(label="Spanish"),
    "table": lambda page: page.locator(".rg-classes").get_by_role("link", name="Spanish").click(),
    "finding": lambda page: page.locator(".rg-findings").get_by_role("link", name="Spanish").click(),
    "matrix": choose_in_the_matrix,
    "explanations": lambda page: page.get_by_label("Work them with").select_option(label="Spanish"),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_whole_page_follows_the_chosen_class(visit, way):
    page = visit(languages())
    WAYS[way](page)
    expect(chosen(page)).to_have_text("Spanish")
    assert page.url.endswith("#class=Spanish")
    assert page.locator("select option:checked").all_inner_texts() == ["Spanish"] * 2
    assert "(14) / (14 + 1) = 0.933" in " ".join(page.locator("[id$=-class-recall]").text_content().split())


@pytest.mark.parametrize("label", [*AWKWARD_LABELS, "50%", "a#b"])
def test_a_link_names_a_class(visit, label):
    labels = ["first", "second", label]
    page = visit(reportgen.evaluate(labels * 2, ["first"] * 3 + labels, positive="first").to_html())
    page.get_by_label("Positive class").select_option(label=label)
    address = page.get_by_text("Link to this class").evaluate("link => link.href")
    page = page.context.new_page()
    page.goto(address)
    expect(chosen(page)).to_have_text(label)
    expect(chosen(page)).to_be_in_viewport()


def test_back_restores_the_class_and_the_focus(visit):
    page = visit(languages())
    page.get_by_label("Positive class").select_option(label="Spanish")
    for link in (page.locator(".rg-chosen").get_by_role("link", name=name) for name in ("Recall", "Polish")):
        link.press("Enter")
        page.go_back()
        expect(link).to_be_focused()
        expect(chosen(page)).to_have_text("Spanish")
    page.goto("about:blank")
    page.go_back()
    expect(chosen(page)).to_have_text("Spanish")
    expect(page.get_by_label("Positive class").locator("option:checked")).to_have_text("Spanish")


def test_the_focus_never_hides_under_the_menu(visit):
    page = visit(languages())
    page.locator("[id$=-averages] a").last.focus()
    for _ in range(45):
        page.keyboard.press("Shift+Tab")
        menu = page.locator(".rg-nav").bounding_box()
        focused = page.locator("a:focus:not(.rg-nav a)")
        if focused.count() and menu["y"] <= 0:
            assert focused.bounding_box()["y"] >= menu["height"]


def test_any_of_many_classes_shows_what_it_is_taken_for(visit):
    counts = {(label, label): 30 for label in range(1000)} | {(282, 281): 17, (282, 5): 3, (7, 282): 10}
    page = visit(of_counts(counts | {(label, 0): 90 for label in range(900, 920)}).to_html())
    page.get_by_label("Filter classes").fill("282")
    page.locator(".rg-classes").get_by_role("link", name="282").click()
    taken_for, taken_for_it = map(rows_of, page.locator(".rg-chosen .rg-partners").all())
    assert taken_for == [["281", "17", "34%"], ["5", "3", "6%"]]
    assert taken_for_it == [["7", "10", "25%"]]


def test_the_filter_puts_an_exact_match_first_and_counts(visit):
    page = visit(reportgen.evaluate(*synthetic(20_000, 1000)).to_html())
    page.get_by_label("Filter classes").fill("5")
    assert page.locator(".rg-classes tbody th:visible").first.inner_text() == "5"
    expect(page.get_by_role("status")).to_contain_text("Classes that match: 271 of 1,000.")


def test_every_class_has_its_change_and_the_largest_loss_is_named(visit):
    (true, new), (_, old) = synthetic(6000, 150), synthetic(6000, 150, seed=1)
    changes = metrics.f1_score(true, new, average=None) - metrics.f1_score(true, old, average=None)
    page = visit(reportgen.evaluate(true, new, baseline=old).to_html())
    losses = page.locator("h3:text('Classes that lost most') + div")
    assert rows_of(losses)[0][0] == str(changes.argmin())
    page.get_by_label("Sort by: F1, change").click()
    assert rows_of(page.locator(".rg-changes"))[0][0] == str(changes.argmax())
    page.locator("[id$=-comparison]").get_by_label("Filter classes").fill("77")
    shown = rows_of(page.locator(".rg-changes"))[0][4]
    assert float(shown.strip("▲▼ ").replace("−", "-")) == pytest.approx(changes[77], abs=0.0006)


def test_the_curves_follow_the_chosen_class(visit):
    frame = pd.read_csv(SAMPLES / "digits_bayes.csv")
    page = visit(reportgen.evaluate_table(frame).to_html())
    for digit in (2, 9):
        page.get_by_label("Draw the curves of").select_option(label=str(digit))
        scores = frame[next(name for name in frame if name.endswith(f"_{digit}"))]
        lines = page.locator("[data-curve=roc] polyline").all()
        assert len(lines) == 2
        for line in lines:
            x, y = np.array(line.get_attribute("points").split(), float).reshape(-1, 2).T / 500
            area = metrics.auc(x, 1 - y)
            assert area == pytest.approx(metrics.roc_auc_score(frame["y_true"] == digit, scores), abs=0.004)


def test_each_label_of_multilabel_data_has_its_curves(visit):
    page = visit(reportgen.evaluate_table(SAMPLES / "article_tags.csv", separator="|").to_html())
    picker, curves = page.get_by_label("Positive class"), set()
    for label in picker.locator("option").all_inner_texts():
        picker.select_option(label=label)
        curves |= {line.get_attribute("points") for line in page.locator(".rg-chosen polyline").all()}
    assert len(curves) == 2 * picker.locator("option").count()


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("label", ["<b>x</b>", "once", "stray"])
def test_what_the_script_fills_in_equals_what_is_written(visit, label, language):
    true = [*map(str, range(20))] * 3 + ["<b>x</b>"] * 30 + ["once"]
    predicted = ["stray"] * 20 + true[20:]
    options = {"lang": language, "baseline": true}
    filled = visit(reportgen.evaluate(true, predicted, **options).to_html())
    filled.locator("select").first.select_option(label=label)
    written = visit(
        reportgen.evaluate(true, predicted, positive=label, **options).to_html(), java_script_enabled=False
    )
    assert filled.inner_text(".rg-chosen").split() == written.inner_text(".rg-panels > details").split()
    assert filled.locator(".rg-worked").all_inner_texts() == written.locator(".rg-worked").all_inner_texts()


@pytest.mark.parametrize("classes", [28, 90])
def test_the_whole_matrix_sets_confused_classes_side_by_side(visit, classes):
    half = classes // 2
    counts = {(f"c{one}", f"c{one}"): 80 for one in range(classes)}
    counts |= {(f"c{one}", f"c{one + half}"): 9 + one % 5 for one in range(half)}
    drawn = Drawn(visit(of_counts(counts).to_html()), "The whole matrix")
    heights = {one: min(drawn.written(f"c{one}"), key=lambda mark: mark.x).y for one in range(classes)}
    order = sorted(heights, key=heights.get)
    assert all(abs(order.index(one) - order.index(one + half)) == 1 for one in range(half))
    assert len(drawn.written("80")) == (classes if classes <= 30 else 0)


def test_very_many_classes_fit_a_small_file_and_can_all_be_chosen(visit):
    true, predicted = synthetic(400_000, 21_841)
    html = reportgen.evaluate(true, predicted, names={one: f"n{one:08}" for one in range(21_841)}).to_html()
    assert len(html.encode()) <= 6_000_000
    page = visit(html)
    page.get_by_label("Filter classes").fill("n00021840")
    page.locator(".rg-classes").get_by_role("link", name="n00021840").click()
    hits = np.count_nonzero((true == 21_840) & (predicted == 21_840))
    expect(page.locator(".rg-chosen")).to_contain_text(re.compile(f"found {hits} of the 18 rows"))
