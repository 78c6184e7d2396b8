import os
import re
import shutil
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import reportgen

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
AWKWARD_LABELS = [
    "<b>x</b>",
    "</script>",
    "constructor",
    "__proto__",
    "[red]",
    "a.b",
    "{label}",
    "say \"hi\" & 'bye'",
    "مرحبا بالعالم",
    "日本語のラベル",
]


def program(*names):
    """The path of a program that CI must have, and that a developer may lack."""
    for name in names:
        if path := shutil.which(name):
            return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def library(name):
    """A large library that CI must have at the newest versions, and that a developer may lack."""
    return import_module(name) if os.environ.get("CI_HAS_TORCH") else pytest.importorskip(name)


def figure(document, address):
    """The estimate at an address such as accuracy, macro.f1 or recall[spam]."""
    if match := re.fullmatch(r"(\w+)\[(.+)\]", address):
        return next(entry for entry in document["classes"] if entry["label"] == match[2])["metrics"][match[1]]
    scope, _, key = address.rpartition(".")
    return (document["averages"][scope] if scope else document["overall"])[key]


def value(document, address):
    return figure(document, address)["value"]


def estimates(document):
    """Every key with its estimate: overall, averaged and per class."""
    groups = [document["overall"], *document["averages"].values()]
    for group in groups + [entry["metrics"] for entry in document["classes"]]:
        yield from group.items()


def cells(document):
    return {(cell["true"], cell["predicted"]): cell["count"] for cell in document["cells"]}


def labels(document):
    return [entry["label"] for entry in document["classes"]]


def codes(document, key="notices"):
    return [notice["code"] for notice in document[key]]


def of_counts(counts, **options):
    """The report of {(true, predicted): count}."""
    true, predicted = zip(*counts, strict=True)
    return reportgen.evaluate(true, predicted, count=list(counts.values()), **options)


def predict(true, classes, accuracy, random):
    wrong = (true + random.integers(1, classes, len(true))) % classes
    return np.where(random.random(len(true)) < accuracy, true, wrong)


def synthetic(rows, classes, accuracy=0.85, seed=0):
    random = np.random.default_rng(seed)
    true = np.arange(rows) % classes
    return true, predict(true, classes, accuracy, random)
