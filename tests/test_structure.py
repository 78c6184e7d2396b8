"""Data flows one way, so each step may import only the steps before it."""

import ast
from itertools import combinations

import pytest

from tests.helpers import ROOT

INGEST = ["sources", "layout", "rows", "collect", "labels", "checks", "assemble"]


def imports_of(package):
    for path in (ROOT / package.replace(".", "/")).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{name.name}" for name in node.names)
            elif isinstance(node, ast.Import):
                yield from (name.name for name in node.names)


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        *combinations([f"reportgen.ingest.{step}" for step in INGEST], 2),
        ("reportgen.ingest", "reportgen.analysis"),
        ("reportgen.ingest", "reportgen.render"),
        ("reportgen.analysis", "reportgen.ingest"),
        ("reportgen.analysis", "reportgen.render"),
        ("reportgen.render", "reportgen.ingest"),
    ],
)
def test_a_step_imports_no_later_one(package, forbidden):
    imported = list(imports_of(package))
    assert imported
    assert [name for name in imported if name.startswith(forbidden + ".")] == []


def test_every_package_is_installed():
    listed = (ROOT / "pyproject.toml").read_text()
    for path in (ROOT / "reportgen").rglob("__init__.py"):
        assert f'"{".".join(path.parent.relative_to(ROOT).parts)}"' in listed


def test_no_framework_is_imported():
    frameworks = {"torch", "datasets", "transformers", "keras", "sklearn", "pyspark"}
    assert frameworks.isdisjoint(name.split(".")[0] for name in imports_of("reportgen"))
