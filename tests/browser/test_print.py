import subprocess

import pytest

import reportgen
from tests.helpers import SAMPLES, program, synthetic


@pytest.fixture
def printed(visit):
    """The text of each page of a report's PDF."""

    def pages(report):
        pdf = visit(report.to_html()).pdf(prefer_css_page_size=True)
        reading = [program("pdftotext"), "-layout", "-", "-"]
        return (
            subprocess.run(reading, input=pdf, capture_output=True, check=True)
            .stdout.decode()
            .split("\f")[:-1]
        )

    return pages


BRIEFS = {
    "languages.csv": {"note": "Trained on **March**.", "meta": {"run": "https://example.com/7"}},
    "fraud_new.csv": {"baseline": SAMPLES / "fraud_old.csv", "require": "accuracy>=0.5", "lang": "pl"},
    "digits_models.csv": {"pred": ["svm", "neighbours", "forest", "logistic", "tree"]},
    "article_tags.csv": {"separator": "|"},
}


@pytest.mark.parametrize("sample", BRIEFS)
def test_the_brief_takes_one_page(printed, sample):
    assert (
        len(printed(reportgen.evaluate_table(SAMPLES / sample, sections="overview", **BRIEFS[sample]))) == 1
    )


@pytest.mark.parametrize("classes", [25, 1000])
def test_so_does_the_brief_of_many_classes(printed, classes):
    assert len(printed(reportgen.evaluate(*synthetic(50_000, classes), sections="overview"))) == 1


def test_a_thousand_classes_take_few_pages_and_say_what_is_left_out(printed):
    pages = printed(reportgen.evaluate(*synthetic(50_000, 1000)))
    assert len(pages) <= 15
    assert "The lowest 40 of 1,000 classes." in "".join(pages)


def test_names_are_whole_and_each_figure_stands_under_its_heading(printed):
    text = "".join(printed(reportgen.evaluate_table(SAMPLES / "languages.csv")))
    assert "Is English" in text
    assert "…" not in text
    lines = [line.split() for line in text.splitlines()]
    headings = next(line for line in lines if "FOR" in line and "FDR" in line)
    english = next(line for line in lines[lines.index(headings) :] if line[:1] == ["English"])
    from_the_end = headings.index("FDR") - headings.index("FOR")
    assert english[english.index("0.065") + from_the_end] == "0.000"
