import pytest

import reportgen
from reportgen.render.names import LONGEST, names_of
from reportgen.text import width
from tests.helpers import synthetic

TICKETS = [
    f"Customer support / {team} / {place} orders / {kind}"
    for team in ("Billing", "Shipping")
    for place in ("domestic", "international")
    for kind in ("refund request", "general question")
]


def html_with(names):
    return reportgen.evaluate(*synthetic(400, len(names)), names=dict(enumerate(names))).to_html()


@pytest.mark.parametrize(
    "texts",
    [
        TICKETS,
        [f"{'x' * 90}{middle}{'y' * 90}" for middle in "abc"],
        [f"{'日本語' * 20}{end}" for end in "あい"],
        [f"{'word ' * 300}{middle}{' word' * 300}" for middle in "ab"],
    ],
)
def test_short_names_are_short_and_differ(texts):
    short = [name.short for name in names_of(texts)]
    assert len(set(short)) == len(texts)
    assert max(map(width, short)) <= LONGEST


def test_a_long_name_has_one_short_form_and_is_whole_on_hover(visit):
    page = visit(html_with([*TICKETS, "Something else altogether"]))
    in_text = page.locator(f"bdi[title='{TICKETS[1]}']").all_text_contents()
    assert set(in_text) == {"… Billing / domestic orders / general question"}
    for chart in page.locator("figure svg").all():
        name = chart.locator(f"text:has(title:text-is('{TICKETS[1]}'))").first
        assert " ".join(name.locator("tspan").all_text_contents()) == in_text[0]


def test_a_name_that_runs_from_the_right_does_so_in_a_chart(visit):
    page = visit(html_with(["طلب iPhone 15", "other", "more"]))
    places = """text => ['ط', 'i'].map(
        letter => text.getStartPositionOfChar(text.textContent.indexOf(letter)).x)"""
    arabic, latin = page.locator("figure text", has_text="iPhone").last.evaluate(places)
    assert arabic > latin


@pytest.mark.parametrize("names", [TICKETS, ["WWWWWWWWWW", "b", "c"]])
def test_no_name_runs_over_the_two_by_two_table(visit, names):
    page = visit(html_with(names))
    page.get_by_label("Positive class").select_option(index=0)
    overflowing = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth + 1).length"
    assert page.locator(".rg-chosen .rg-quadrants th").evaluate_all(overflowing) == 0


def test_the_markdown_cuts_no_word_of_a_long_name():
    markdown = reportgen.evaluate(*synthetic(400, 8), names=dict(enumerate(TICKETS))).to_markdown()
    assert "`… Billing / domestic orders / general question`" in markdown
