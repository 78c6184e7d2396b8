"""Charts as files, chosen sections, the author's words and the formats of `-o`."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import altair as alt
import pytest
from PIL import Image

import reportgen
from reportgen import options
from reportgen.render import page
from tests.helpers import SAMPLES, synthetic
from tests.render.test_markdown import as_github_would

LANGUAGES = SAMPLES / "languages.csv"
NOTE = """# Why

Trained on **March**, see [the run](https://example.com/7) and [this](javascript:alert(1)).

![plot](https://example.com/plot.png) <script>alert(1)</script> <img src=x>
"""


def test_the_markdown_links_each_chart_that_is_written(command):
    run = command(SAMPLES / "breast_cancer.csv", "--charts", "card/my charts", "-o", "card/README.md")
    assert run.status == 0
    linked = re.findall(r'<img src="([^"]+)"', as_github_would(Path("card/README.md").read_text()))
    files = [Path("card", address.replace("%20", " ")) for address in linked]
    assert sorted(files) == sorted(Path("card/my charts").glob("*.svg"))
    assert {"matrix", "roc"} <= {file.stem for file in files}
    for file in files:
        svg = ElementTree.parse(file).getroot()
        assert svg.tag == "{http://www.w3.org/2000/svg}svg"
        picture = Image.open(file.with_suffix(".png"))
        assert picture.width == 2 * int(svg.get("width"))
        assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert "malignant" in Path("card/my charts/matrix.svg").read_text()


def test_charts_go_in_a_folder_only(command):
    command(LANGUAGES, "--charts", "taken", files={"taken": "mine"}).assert_refused("is no folder")
    assert Path("taken").read_text() == "mine"
    assert not Path("report.html").exists()


def test_charts_are_valid_altair_objects():
    report = reportgen.evaluate_table(
        SAMPLES / "fraud_new.csv", baseline=SAMPLES / "fraud_old.csv", by="month"
    )
    charts = report.charts()
    assert len(charts) == len(re.findall("<svg [^>]*data-plot", report.to_html()))
    for chart in charts.values():
        assert isinstance(chart, alt.LayerChart)
        assert chart.properties(title="Mine").to_dict(validate=True)["title"] == "Mine"


def test_every_section_can_be_named():
    assert tuple(dict.fromkeys(section.name for section in page.SECTIONS)) == options.SECTIONS


@pytest.mark.parametrize("name", ["overview", "comparison", "classes", "positive", "scores", "glossary"])
def test_a_section_alone_has_no_dead_link(name):
    given = {"baseline": SAMPLES / "digits_bayes.csv", "sections": name}
    html = reportgen.evaluate_table(SAMPLES / "digits_logistic.csv", **given).to_html()
    assert re.findall(r'class="rg-section" id="\w+-(\w+)"', html) == ([] if name == "overview" else [name])
    assert set(re.findall(r'<a href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))


def test_a_mistyped_section_is_refused(command):
    command(LANGUAGES, "--sections", "overview,clases").assert_refused("clases", "classes")


def test_the_note_is_markdown_that_runs_and_fetches_nothing(command):
    run = command(
        LANGUAGES, "--note", "note.md", "--markdown", "s.md", "--json", "-", files={"note.md": NOTE}
    )
    assert run.document["note"] == NOTE
    on_the_page = re.search(r'<div class="rg-author">.*?</div>', Path("report.html").read_text())[0]
    for html in (on_the_page, as_github_would(Path("s.md").read_text())):
        assert "<strong>March</strong>" in html
        assert '<a href="https://example.com/7">the run</a>' in html
        assert "&lt;script&gt;" in html
        assert not re.search('<script|<img|<h1|href="javascript', html)


def test_a_missing_note_file_is_no_note(command):
    command(LANGUAGES, "--note", "notes.md").assert_refused("notes.md", "--note")


def test_only_a_web_address_becomes_a_link():
    meta = {"run": "https://example.com/a?b=1&c=2", "bad": "javascript:alert(1)"}
    report = reportgen.evaluate_table(LANGUAGES, meta=meta)
    for html in (report.to_html(), as_github_would(report.to_markdown())):
        assert re.findall(r'<a href="([^"#]+)"', html) == ["https://example.com/a?b=1&amp;c=2"]


def test_the_output_goes_by_its_extension(command):
    for name in ("r.json", "r.md", "r.htm", "report"):
        assert command(LANGUAGES, "-o", name).status == 0
    assert json.loads(Path("r.json").read_text())["format_version"] == 1
    assert Path("r.md").read_text().startswith("<!-- reportgen -->")
    assert Path("r.htm").read_text() == Path("report").read_text()
    command(LANGUAGES, "--fragment", "-o", "part.md")
    assert Path("part.md").read_text().startswith("<div")


@pytest.mark.parametrize(("name", "way_out"), [("x.png", "charts"), ("x.PDF", "print"), ("x.csv", ".html")])
def test_another_format_is_refused(command, name, way_out):
    command(LANGUAGES, "-o", name).assert_refused(way_out)
    with pytest.raises(reportgen.InputError, match=way_out):
        reportgen.evaluate_table(LANGUAGES).save(name)
    assert not Path(name).exists()


def test_a_chart_that_is_sent_on_says_that_it_shows_only_some_classes(tmp_path):
    report = reportgen.evaluate(*synthetic(20_000, 1000), charts=tmp_path)
    markdown = report.save(tmp_path / "card.md").read_text()
    for name in ("matrix", "classes", "totals"):
        texts = ElementTree.parse(tmp_path / f"{name}.svg").getroot().itertext()
        assert "Only 12 of 1,000 are shown, favouring the weakest." in " ".join(texts)
    assert markdown.count("Only 12 of 1,000") == 3


def test_sections_that_leave_nothing_are_refused(command):
    command(LANGUAGES, "--sections", "scores").assert_refused("nothing to show")
