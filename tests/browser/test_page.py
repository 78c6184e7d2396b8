import re
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import reportgen
from tests.helpers import AWKWARD_LABELS, SAMPLES, synthetic

LONG = [f"{'a_very_long_label_' * 6}{middle}{'_and_more' * 5}" for middle in ("cat", "dog", "cow")]


def labelled(names, **options):
    return reportgen.evaluate(
        *synthetic(30 * len(names), len(names)), names=dict(enumerate(names)), **options
    )


REPORTS = {
    "two": lambda: reportgen.evaluate_table(SAMPLES / "breast_cancer.csv", lang="pl"),
    "three": lambda: reportgen.evaluate_table(SAMPLES / "languages.csv"),
    "undefined": lambda: reportgen.evaluate_table(SAMPLES / "spam.csv"),
    "everything": lambda: reportgen.evaluate_table(
        SAMPLES / "digits_logistic.csv",
        baseline=SAMPLES / "digits_bayes.csv",
        by="ink",
        weight="id",
        examples=["id", "ink"],
        require=["accuracy>=0.99", "mcc>=0"],
        meta={"model": "logistic regression"},
    ),
    "rare": lambda: reportgen.evaluate_table(
        SAMPLES / "fraud_new.csv",
        baseline=SAMPLES / "fraud_old.csv",
        by="month",
        cost={"fraud": 50},
        background="ok",
        names={"fraud": LONG[0]},
    ),
    "labels": lambda: reportgen.evaluate_table(SAMPLES / "article_tags.csv", separator="|", lang="pl"),
    "groups": lambda: reportgen.evaluate_table(SAMPLES / "tickets.csv", path_separator="/", lang="pl"),
    "grades": lambda: reportgen.evaluate_table(SAMPLES / "diabetes_grades.csv", ordinal=True, lang="pl"),
    "thousand": lambda: reportgen.evaluate(*synthetic(50_000, 1000)),
    "awkward": lambda: labelled(AWKWARD_LABELS, title="</title><b>x</b>"),
    "long": lambda: labelled(
        LONG, title="T" * 200, meta={"k" * 90: "v" * 90}, baseline=synthetic(90, 3, seed=1)[1]
    ),
}


@cache
def html_of(name):
    return REPORTS[name]().to_html()


def shown_labels(page):
    return page.locator(".rg-classes tbody th:visible").all_inner_texts()


@pytest.mark.parametrize("name", REPORTS)
def test_the_page_stands_alone_and_fits_a_phone(visit, name):
    page = visit(html_of(name), width=390)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert len(page.requested) == 1
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    targets = page.evaluate("[...document.links].map(link => link.hash.slice(1))")
    assert {target for target in targets if not target.startswith("class=")} <= set(ids)


@pytest.mark.parametrize("name", ["two", "three", "undefined", "thousand"])
def test_the_first_screen_has_the_figures_the_matrix_and_the_findings(visit, name):
    page = visit(html_of(name))
    figures, matrix, findings = (
        page.locator(part).first.bounding_box() for part in (".rg-tiles", "svg", ".rg-findings")
    )
    assert all(box["y"] + box["height"] <= 800 for box in (figures, matrix, findings))
    assert matrix["x"] + matrix["width"] <= findings["x"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["two", "undefined", "everything", "labels"])
def test_axe_finds_nothing_serious(visit, name, scheme):
    page = visit(html_of(name), color_scheme=scheme)
    page.evaluate("document.querySelectorAll('.rg-more').forEach(details => details.open = true)")
    violations = Axe().run(page).response["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("name", ["two", "everything", "long", "labels", "groups", "grades"])
def test_nothing_is_cut_off_on_a4(visit, name):
    page = visit(html_of(name), width=695)  # A4 less the margins
    page.emulate_media(media="print")
    overflowing = """[...document.querySelectorAll('table, svg, p, article')].filter(element =>
        element.checkVisibility() && element.getBoundingClientRect().right > 696
    ).map(element => element.outerHTML.slice(0, 80))"""
    assert page.evaluate(overflowing) == []


@pytest.mark.parametrize("name", ["everything", "awkward", "long", "two", "labels", "groups", "grades"])
def test_chart_text_stays_inside_its_chart(visit, name):
    outside = """[...document.querySelectorAll('figure text')].filter(text => {
        const own = text.getBoundingClientRect(), chart = text.ownerSVGElement.getBoundingClientRect();
        return own.left < chart.left - 2 || own.right > chart.right + 2
            || own.top < chart.top - 2 || own.bottom > chart.bottom + 2;
    }).map(text => text.textContent)"""
    assert visit(html_of(name)).evaluate(outside) == []


@pytest.mark.parametrize("name", ["two", "three", "everything", "long", "grades"])
def test_chart_text_can_be_read_on_a_phone(visit, name):
    sizes = """[...document.querySelectorAll('figure text')].filter(text => text.checkVisibility())
        .map(text => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)"""
    assert min(visit(html_of(name), width=390).evaluate(sizes)) >= 9.8


def test_a_wide_table_says_that_it_scrolls_and_keeps_its_names_in_sight(visit):
    page = visit(html_of("thousand"), width=390)
    part = page.locator("[data-table]")
    expect(part.get_by_text("Scroll sideways")).to_be_visible()
    scroller = part.locator(".rg-scroll")
    scroller.evaluate("part => part.scrollTo(5000, 300)")
    expect(part.get_by_text("Scroll sideways")).to_be_hidden()
    frame = scroller.bounding_box()
    assert part.locator("tbody th:visible").last.bounding_box()["x"] == pytest.approx(frame["x"], abs=1)
    assert part.locator("thead th:visible").last.bounding_box()["y"] == pytest.approx(frame["y"], abs=1)


def test_an_example_keeps_its_id_on_one_line(visit):
    true, predicted = synthetic(90, 3)
    shown = {"id": [f"ticket-{row:08}-ab" for row in range(90)], "text": ["Where is my parcel? " * 6] * 90}
    page = visit(reportgen.evaluate(true, predicted, examples=shown).to_html(), width=390)
    assert page.get_by_text("ticket-").first.bounding_box()["height"] < 25


def test_three_classes_fit_a_small_file():
    assert len(html_of("three").encode()) <= 150_000


def test_with_scripts_off_every_class_and_chart_can_be_read(visit):
    page = visit(html_of("three"), java_script_enabled=False)
    assert shown_labels(page) == ["English", "Polish", "Spanish"]
    assert page.locator("figure svg:visible").count() == 3
    assert page.locator("button:visible, input:visible, select:visible").count() == 0
    page.get_by_text("With Spanish as positive").click()
    assert "found 14 of the 15 rows that are Spanish" in page.inner_text(".rg-panels")


def test_under_jenkins_policy_the_page_still_reads(visit):
    rules = "default-src 'none'; img-src 'self'; style-src 'self'"
    policy = f'<meta http-equiv="Content-Security-Policy" content="{rules}">'
    page = visit(html_of("three").replace("<head>", "<head>" + policy))
    assert "(TP) / (TP + FN) = (23) / (23 + 2) = 0.920" in page.inner_text("body")
    assert page.locator("figure path[fill='#0b5fa5']").first.is_visible()


def test_labels_are_shown_as_typed_in_tables_and_charts(visit):
    page = visit(html_of("awkward"))
    assert shown_labels(page) == AWKWARD_LABELS
    assert page.title() == "</title><b>x</b>"
    for chart in page.locator("figure svg").all():
        texts = chart.locator("text").all_text_contents()
        assert set(AWKWARD_LABELS) <= {text.strip("\u2067\u2069") for text in texts}


def test_two_classes_stand_side_by_side_with_marks(visit):
    first, second = visit(html_of("undefined")).locator(".rg-pair > div").all()
    assert first.bounding_box()["y"] == second.bounding_box()["y"]
    assert re.search(
        "Recall trades places with specificity.*F1 changes.*MCC stays the same",
        " ".join(first.inner_text().split()),
    )


def test_the_table_sorts_and_filters_by_keyboard(visit):
    page = visit(html_of("three"))
    page.get_by_label("Sort by: Precision").focus()
    page.keyboard.press("Enter")
    assert shown_labels(page)[0] == "Polish"
    page.keyboard.press("Space")
    assert shown_labels(page)[-1] == "Polish"
    page.get_by_label("Filter classes").press_sequentially("SPAN")
    assert shown_labels(page) == ["Spanish"]
    page.get_by_label("Show 95% intervals").press("Space")
    assert "0.702–0.988" in page.inner_text(".rg-classes")


def test_sorting_reads_polish_numbers_and_reaches_rows_that_are_not_shown(visit):
    counts = [1, *range(900, 1300, 10), 2]
    codes = list(range(len(counts)))
    page = visit(reportgen.evaluate(codes, codes, count=counts, lang="pl").to_html())
    for _ in range(2):
        page.get_by_label("Sortuj według: Wsparcie").click()
    assert shown_labels(page)[:2] == ["40", "39"]
    page.get_by_text("Pokaż więcej").click()
    assert shown_labels(page)[-2:] == ["41", "0"]


def test_a_thousand_classes_keep_their_rows_in_a_small_file(visit):
    assert len(html_of("thousand").encode()) <= 1_500_000
    assert len(shown_labels(visit(html_of("thousand"), java_script_enabled=False))) == 1000


def test_the_familiar_columns_come_first_and_the_rest_are_one_click_away(visit):
    page = visit(html_of("three"))

    def polish_row():
        headings = page.locator(".rg-classes thead th:visible").all_inner_texts()
        cells = (
            page.locator(".rg-classes tbody tr", has_text="Polish").locator("> :visible").all_inner_texts()
        )
        return {heading.strip(): cell.strip() for heading, cell in zip(headings, cells, strict=True)}

    familiar = {"Class": "Polish", "Precision": "0.824", "Recall": "1.000", "F1": "0.903", "Support": "14"}
    assert list(polish_row().items()) == [
        *(familiar | {"TP": "14", "FP": "3", "FN": "0", "TN": "37"}).items()
    ]
    page.get_by_label("Show 13 more metrics").check()
    assert polish_row().items() >= {"Jaccard index": "0.824", "LR+": "13.333", "LR−": "0.000"}.items()
