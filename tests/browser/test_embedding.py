import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import reportgen
from tests.helpers import ROOT, SAMPLES
from tests.recipes import blocks, run_commands

HOST = """<!DOCTYPE html><meta charset=utf-8><style>{}</style>
<h2 id=host>Host</h2><table><tr><td id=cell>x</table>"""
STYLE_OF = """element => {
    const style = getComputedStyle(element);
    return Object.fromEntries([...style].map(name => [name, style.getPropertyValue(name)]));
}"""

PAPER = {"light": "rgb(255, 255, 255)", "dark": "rgb(18, 22, 28)"}
INK = {"light": "rgb(27, 36, 48)", "dark": "rgb(231, 235, 240)"}
DARK_HOST = "body, #content h2 { background: #111; color: #eee }"


def assert_theme(page, theme):
    expect(page.locator(".reportgen")).to_have_css("background-color", PAPER[theme])
    expect(page.locator(".reportgen h2").last).to_have_css("color", INK[theme])


@pytest.fixture(scope="module")
def fragments():
    return [
        reportgen.evaluate_table(SAMPLES / name).to_html(fragment=True)
        for name in ("languages.csv", "digits_bayes.csv")
    ]


def test_a_fragment_and_its_host_leave_each_other_alone(visit, fragments):
    styles = "#content :is(td, h2), h2 { color: red; padding: 4em; font: 9px cursive; text-indent: 1em }"
    alone, plain = visit(HOST.format(styles)), visit(HOST.format("") + fragments[0])
    together = visit(HOST.format(styles) + "<div id=content>" + fragments[0])
    for page, part in [
        (alone, "#host"),
        (alone, "#cell"),
        (plain, ".rg-classes td"),
        (plain, ".rg-section h2"),
    ]:
        assert together.locator(part).first.evaluate(STYLE_OF) == page.locator(part).first.evaluate(STYLE_OF)


@pytest.mark.parametrize("system", ["light", "dark"])
def test_a_fragment_follows_its_host_and_not_the_system(visit, fragments, system):
    for styles, theme in [("", "light"), (DARK_HOST, "dark")]:
        host = HOST.format(styles) + "<div id=content>"
        assert_theme(visit(host + fragments[0], color_scheme=system), theme)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_chosen_theme_holds_anywhere(visit, theme):
    report = reportgen.evaluate_table(SAMPLES / "fruit.csv", theme=theme)
    assert_theme(visit(report.to_html(), color_scheme="dark" if theme == "light" else "light"), theme)
    host = HOST.format(DARK_HOST if theme == "light" else "") + "<div id=content>"
    assert_theme(visit(host + report.to_html(fragment=True)), theme)


@pytest.mark.parametrize("wrapper", ["<div style='display:flex'>", "<div style='display:flex'><div>"])
def test_a_fragment_has_room_in_a_flex_row(visit, fragments, wrapper):
    page = visit(HOST.format("") + wrapper + fragments[0])
    assert page.locator(".reportgen").bounding_box()["width"] >= 1000


def test_each_copy_of_a_fragment_keeps_its_own_links(visit, fragments):
    page = visit(HOST.format("") + fragments[0] * 2)
    for copy in page.locator(".reportgen").all():
        copy.locator(".rg-nav").get_by_text("Averages").click()
        expect(copy.get_by_role("heading", name="Averages", exact=True)).to_be_in_viewport()


def test_a_link_to_a_class_says_in_which_report(visit, fragments):
    page = visit(HOST.format("") + fragments[0] * 3)
    page.locator(".rg-findings").nth(1).get_by_text("Spanish").click()
    address, page = page.url, page.context.new_page()
    page.goto(address)
    expect(page.locator(".rg-chosen h3 bdi")).to_have_text(["English", "Spanish", "English"])


def test_two_fragments_work_apart(visit, fragments):
    page = visit(HOST.format("") + "".join(fragments))
    first, second = page.locator(".reportgen").all()
    assert first.get_attribute("id") != second.get_attribute("id")
    second.get_by_label("Filter classes").fill("7")
    assert [part.locator(".rg-classes tbody tr:visible").count() for part in (first, second)] == [3, 1]


def test_a_report_added_twice_after_loading_works_as_in_a_notebook(visit, fragments):
    page = visit(HOST.format(""))
    for _ in range(2):
        page.evaluate(
            "html => document.body.append(document.createRange().createContextualFragment(html))",
            fragments[0],
        )
    for copy in page.locator(".reportgen").all():
        assert copy.get_by_label("Positive class").locator("option").count() == 3


def build_mkdocs(command, folder, settings):
    recipe = blocks(ROOT / "docs/guides/publishing.md", "MkDocs")
    run_commands(command, recipe["sh"])
    (folder / "mkdocs.yml").write_text(recipe["yaml"] + settings)
    (folder / "docs").mkdir(exist_ok=True)
    (folder / "docs/index.md").write_text(recipe["markdown"])
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], check=True)


def test_the_mkdocs_recipe(visit, command, tmp_path):
    build_mkdocs(command, tmp_path, "plugins: []\ntheme: {name: readthedocs, highlightjs: false}\n")
    page = visit(tmp_path / "site/index.html")
    page.get_by_label("Filter classes").fill("7")
    assert page.locator(".rg-classes tbody tr:visible").count() == 1
    assert page.locator(".reportgen figure svg").first.is_visible()


MATERIAL = """plugins: []
theme:
  name: material
  font: false
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: To dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: To light}}
"""


def test_mkdocs_material_in_both_themes(visit, command, tmp_path):
    build_mkdocs(command, tmp_path, MATERIAL)
    page = visit(tmp_path / "site/index.html", color_scheme="dark")
    assert_theme(page, "light")
    page.get_by_title("To dark").click()
    assert_theme(page, "dark")
    page.locator(".rg-nav").get_by_text("Averages").click()
    header = page.locator(".md-header").bounding_box()
    heading = page.get_by_role("heading", name="Averages", exact=True)
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] >= header["y"] + header["height"]


def test_in_a_notebook_a_report_opens_as_its_overview(visit, tmp_path):
    code = f"import reportgen\nreportgen.evaluate_table({str(SAMPLES / 'languages.csv')!r})"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbformat.write(notebook, tmp_path / "model.ipynb")
    convert = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", "model.ipynb"]
    subprocess.run(convert, check=True, cwd=tmp_path)
    page = visit(tmp_path / "model.html")
    report = page.locator(".reportgen")
    assert report.locator("figure svg:visible").count() == 1
    assert report.bounding_box()["height"] < 1100
    assert report.bounding_box()["width"] > 900
    report.locator(".rg-findings").get_by_text("Spanish").click()
    assert "found 14 of the 15 rows that are Spanish" in page.inner_text(".rg-chosen")


def test_the_sphinx_recipe(visit, command, tmp_path):
    recipe = blocks(ROOT / "docs/guides/publishing.md", "Sphinx")
    run_commands(command, recipe["sh"])
    (tmp_path / "docs/conf.py").write_text("project = 'Model'\n")
    (tmp_path / "docs/index.rst").write_text(recipe["rst"])
    subprocess.run([sys.executable, "-m", "sphinx", "-W", "-q", "docs", "site"], check=True)
    page = visit(tmp_path / "site/index.html")
    page.get_by_label("Filter classes").fill("7")
    assert page.locator(".rg-classes tbody tr:visible").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
