"""Whole reports, kept so that any change to what users see shows in a diff. `make gold` rewrites them."""

import html
import json
import re
from pathlib import Path

import reportgen
from reportgen.saved import to_json
from tests.helpers import SAMPLES

FOLDER = Path(__file__).parent
REPORTS = {
    "languages": ("languages.csv", {}),
    "breast_cancer_pl": ("breast_cancer.csv", {"lang": "pl", "positive": "malignant"}),
    "digits_compared": (
        "digits_logistic.csv",
        {
            "baseline": SAMPLES / "digits_bayes.csv",
            "where": {"y_true": [1, 8, 9]},
            "only_true_classes": True,
            "by": "ink",
            "examples": "id",
            "require": ["accuracy>=0.99", "every.recall>=baseline"],
            "meta": {"model": "logistic regression"},
        },
    ),
    "fraud": (
        "fraud_new.csv",
        {"baseline": SAMPLES / "fraud_old.csv", "require": "recall[fraud]>=0.6 by channel"},
    ),
    "digits_models": ("digits_models.csv", {"pred": "*", "fold": "fold", "where": {"y_true": [1, 8, 9]}}),
    "article_tags": ("article_tags.csv", {"separator": "|", "examples": "id"}),
    "tickets": ("tickets.csv", {"path_separator": "/"}),
    "diabetes_grades": ("diabetes_grades.csv", {"ordinal": True}),
    "spam": ("spam.csv", {"title": "Always spam"}),
}


def page_text(page):
    """A line for each block, and for each chart a line of its words and tooltips."""
    page = re.sub(r"<(head|style|script|template)\b[^>]*>.*?</\1>", "", page, flags=re.DOTALL).replace(
        "\n", " "
    )
    page = re.sub(r"</(p|h\d|li|tr|dt|dd|svg|summary|nav|figcaption)>", "\n", page)
    page = re.sub(r"<t[dh][ >]", lambda cell: " | " + cell[0], page)
    page = re.sub(r"</(text|title)>", " · ", page)
    lines = (" ".join(line.split()) for line in html.unescape(re.sub(r"<[^>]+>", "", page)).split("\n"))
    return "".join(f"{line}\n" for line in lines if line)


def outputs(name):
    """The texts of one report, by file name."""
    sample, options = REPORTS[name]
    report = reportgen.evaluate_table(SAMPLES / sample, **options)
    # The last digits of a float depend on numpy's version and on the processor.
    rounded = json.loads(report.to_json(), parse_float=lambda text: round(float(text), 8) + 0.0)
    return {
        f"{name}.json": to_json(rounded),
        f"{name}.md": report.to_markdown(),
        f"{name}.page.txt": page_text(report.to_html()),
        f"{name}.terminal.txt": "\n".join([repr(report), *report.notices(), ""]),
    }


if __name__ == "__main__":
    for name in REPORTS:
        for file, text in outputs(name).items():
            (FOLDER / file).write_text(text, encoding="utf-8")
