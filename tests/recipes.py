"""Running what the docs tell people to run."""

import re
import shlex
import shutil

import numpy as np

import reportgen
from tests.helpers import ROOT, SAMPLES

FRAMEWORKS = ROOT / "docs/frameworks.md"
STAND_INS = {"predictions.csv": "digits_logistic.csv", "baseline.csv": "digits_bayes.csv"}


def blocks(page, heading):
    """The code under a heading, by language."""
    section = re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", page.read_text(), re.DOTALL | re.MULTILINE)[1]
    found = {}
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", section, re.DOTALL | re.MULTILINE):
        found[language] = found.get(language, "") + code
    return found


def run_commands(command, text):
    """Runs each `reportgen` line in the text, with samples as the reader's files. Returns the runs."""
    shutil.copytree(SAMPLES, "samples", dirs_exist_ok=True)
    for name, sample in STAND_INS.items():
        shutil.copy(SAMPLES / sample, name)
    runs = []
    for line in re.findall(r"^[ -]*reportgen (.*)", text.replace("\\\n", " "), re.MULTILINE):
        runs.append(command(*shlex.split(line, comments=True)))
        assert runs[-1].status == (3 if line.endswith("# exit status 3") else 0), f"{line}\n{runs[-1].stderr}"
    return runs


def run_recipe(heading, **variables):
    """Runs a framework's Python with the reader's own `variables`. Returns its report's document, if any."""
    scope = {"reportgen": reportgen, "np": np, **variables}
    exec(blocks(FRAMEWORKS, heading)["python"], scope)
    return scope["report"].to_dict() if "report" in scope else None
