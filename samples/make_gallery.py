"""Writes a report of each sample, and an index page: make_gallery.py FOLDER."""

import shlex
import subprocess
import sys
from pathlib import Path

import jinja2

SAMPLES = Path(__file__).parent
# The sample, what its report shows, and the options. Paths are from this folder.
REPORTS = [
    ("languages.csv", "Three classes", ""),
    ("fruit.csv", "Two classes side by side, in Polish", "--lang pl"),
    ("spam.csv", "A model that only guesses", ""),
    ("breast_cancer.csv", "Scores, curves and thresholds", "--positive malignant"),
    ("fraud_old.csv", "A rare class, as a one-page brief", "--sections overview"),
    (
        "fraud_new.csv",
        "Costs, a baseline and slices",
        "--baseline fraud_old.csv --cost fraud=50 --by channel",
    ),
    ("digits_logistic.csv", "Ten classes, with examples of errors", "--by ink --examples id"),
    ("digits_bayes.csv", "A rule that fails", "--baseline digits_logistic.csv --require 'verdict!=worse'"),
    ("digits_models.csv", "Five models, cross-validated", "--pred '*' --fold fold"),
    ("article_tags.csv", "Multi-label data", "--separator '|'"),
    ("tickets.csv", "A hierarchy of classes", "--path-separator /"),
    ("diabetes_grades.csv", "Ordered grades", "--ordinal"),
]
INDEX = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>reportgen gallery</title>
<style>
  body { max-width: 60em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 system-ui, sans-serif; }
  li { margin-bottom: 1em; }
  code { display: block; font-size: 13px; }
</style>
<h1>reportgen gallery</h1>
<p>Each report was made by the command under it, in the folder of samples.</p>
<ul>
{%- for sample, shows, options in reports %}
  <li><a href="{{ sample|replace('.csv', '.html') }}">{{ shows }}</a>
    <code>reportgen {{ sample }} {{ options }}</code></li>
{%- endfor %}
</ul>
</html>
"""
RULE_FAILED = 3


def main(folder):
    for sample, shows, options in REPORTS:
        page = (folder / sample).with_suffix(".html").absolute()
        command = [sys.executable, "-m", "reportgen", sample, *shlex.split(options), "-q", "-o", page]
        done = subprocess.run(command, cwd=SAMPLES, capture_output=True, text=True)
        if done.returncode not in (0, RULE_FAILED):
            sys.exit(f"{shows}: {done.stderr}")
    index = jinja2.Template(INDEX, autoescape=True).render(reports=REPORTS)
    (folder / "index.html").write_text(index, encoding="utf-8")
    print(f"→ {folder / 'index.html'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
