import html
import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options

import reportgen
from tests.helpers import AWKWARD_LABELS, synthetic

LIVE_ON_GITHUB = [
    "a|b",
    "a\\|b",
    "`",
    "``x` ",
    "a``b",
    "@octocat",
    "#12",
    "https://example.com",
    ":smile:",
    "$x$",
    "**b**",
    "[x](y)",
    "</details>",
    "a\\",
]


def as_github_would(markdown):
    return cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)


@pytest.mark.parametrize("label", AWKWARD_LABELS + LIVE_ON_GITHUB)
def test_users_text_stays_plain_text(label):
    true, predicted = [label] * 3 + ["z"], [label, "z", "z", "z"]
    options = {
        "title": label,
        "meta": {label: f"{label} too"},
        "by": {label: true},
        "require": f"recall[{label}]>=1",
    }
    rendered = as_github_would(
        reportgen.evaluate(true, predicted, baseline=true, exact_labels=True, **options).to_markdown()
    )
    first_cells = re.findall(r"<tr>\n<td[^>]*><code>([^<]*)</code></td>", rendered)
    assert [html.unescape(cell) for cell in first_cells].count(label) == 2
    outside = re.sub(r"<code>[^<]*</code>", "", rendered)
    assert not re.search(r"<(a|b|script|img)\b|[@#$]|:smile:", outside)
    assert outside.count("</details>") == outside.count("<details>")


def test_a_thousand_classes_stay_short_and_say_what_is_left_out():
    true, predicted = synthetic(20_000, 1000)
    markdown = reportgen.evaluate(true, predicted, baseline=synthetic(20_000, 1000, seed=1)[1]).to_markdown()
    assert markdown.startswith("<!-- reportgen -->\n")
    assert len(markdown) < 10_000
    assert "985 more" in markdown


@pytest.mark.parametrize("ticks", ["`" * 500, " ".join("`" * length for length in range(1, 30))])
def test_the_worst_case_fits_a_github_comment(ticks):
    true, predicted = synthetic(4000, 200)
    names = {code: f"{code}" + ticks for code in range(200)}
    report = reportgen.evaluate(
        true,
        predicted,
        baseline=true,
        names=names,
        by={ticks: [names[code] for code in true]},
        title=ticks * 10,
        note='"' * 5000,
        meta=dict.fromkeys(names.values(), ticks),
        require=[f"every.recall>=0.99{n}" + " " * 500 for n in range(300)],
    )
    assert len(report.to_markdown()) < 65_536
