import subprocess
import sys

import pytest

import reportgen
from tests.helpers import ROOT, SAMPLES
from tests.recipes import blocks, run_commands

HOST = """<!DOCTYPE html><meta charset=utf-8><style>{}</style>
<h2 id=host>Host</h2><table><tr><td id=cell>x</table>"""
STYLE_OF = """element => {
    const style = getComputedStyle(element);
    return Object.fromEntries([...style].map(name => [name, style.getPropertyValue(name)]));
}"""


@pytest.fixture(scope="module")
def fragments():
    return [
        reportgen.evaluate_table(SAMPLES / name).to_html(fragment=True)
        for name in ("languages.csv", "digits_bayes.csv")
    ]


def test_a_fragment_and_its_host_leave_each_other_alone(visit, fragments):
    styles = ".content td, h2 { color: red; padding: 40px; font-family: cursive; text-transform: uppercase }"
    alone, plain = visit(HOST.format(styles)), visit(HOST.format("") + fragments[0])
    together = visit(HOST.format(styles) + "<div class=content>" + fragments[0])
    for page, part in [
        (alone, "#host"),
        (alone, "#cell"),
        (plain, ".rg-classes td"),
        (plain, ".rg-section h2"),
    ]:
        assert together.locator(part).first.evaluate(STYLE_OF) == page.locator(part).first.evaluate(STYLE_OF)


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
        assert copy.locator("select option").count() == 3


def test_the_mkdocs_recipe(visit, command, tmp_path):
    recipe = blocks(ROOT / "docs/publishing.md", "MkDocs")
    run_commands(command, recipe["sh"])
    (tmp_path / "mkdocs.yml").write_text(
        recipe["yaml"] + "plugins: []\ntheme: {name: readthedocs, highlightjs: false}\n"
    )
    (tmp_path / "docs").mkdir(exist_ok=True)
    (tmp_path / "docs/index.md").write_text(recipe["markdown"])
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], check=True)
    page = visit(tmp_path / "site/index.html")
    page.get_by_label("Filter classes").fill("7")
    assert page.locator(".rg-classes tbody tr:visible").count() == 1
    assert page.locator(".reportgen figure svg").first.is_visible()


def test_the_sphinx_recipe(visit, command, tmp_path):
    recipe = blocks(ROOT / "docs/publishing.md", "Sphinx")
    run_commands(command, recipe["sh"])
    (tmp_path / "docs/conf.py").write_text("project = 'Model'\n")
    (tmp_path / "docs/index.rst").write_text(recipe["rst"])
    subprocess.run([sys.executable, "-m", "sphinx", "-W", "-q", "docs", "site"], check=True)
    page = visit(tmp_path / "site/index.html")
    page.get_by_label("Filter classes").fill("7")
    assert page.locator(".rg-classes tbody tr:visible").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
