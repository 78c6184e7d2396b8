import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from reportgen.options import flag
from reportgen.parameters import declared_options, opposite_flag
from tests import reference
from tests.helpers import ROOT, SAMPLES, program
from tests.recipes import blocks, run_commands

PUBLISHING = ROOT / "docs/guides/publishing.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))


def code_blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", ["comparing", "models", "tasks", "page", "guides/publishing"])
def test_the_commands_in_the_docs_run(command, name):
    found = code_blocks(ROOT / f"docs/{name}.md")
    assert len(run_commands(command, "".join(code for kind, code in found if kind in ("sh", "yaml")))) >= 2


@pytest.mark.parametrize("page", [ROOT / "README.md", *GUIDES], ids=lambda page: page.name)
def test_a_guide_shows_real_input_and_what_its_commands_print(command, page):
    samples = "\n" + "\n".join(path.read_text() for path in SAMPLES.glob("*.csv"))
    printed = ""
    for kind, code in code_blocks(page):
        if kind == "sh":
            printed = "".join(run.stdout + run.stderr for run in run_commands(command, code))
        elif kind == "python" and page != PUBLISHING:
            exec(code, {})
        for line in code.splitlines():
            assert kind != "text" or line in printed
            assert kind != "csv" or f"\n{line}" in samples
    assert Path("report.html").exists() or page == PUBLISHING


def test_the_page_of_options_is_current():
    assert reference.PATH.read_text(encoding="utf-8") == reference.reference(), "Run make reference."


def test_the_help_is_easy_to_scan(command):
    shown = re.sub(r"\x1b\[[\d;]*m", "", command("--help").stdout)
    assert shown.index("--baseline") < shown.index("--theme") < shown.index("--ordinal")
    assert not re.search("<bool>|<list|…|--no-fragment", shown)
    assert "recall[fraud]" in shown
    assert all(flag(option.name) in shown for option in declared_options())


def test_the_gallery_has_a_report_of_each_sample(tmp_path):
    subprocess.run([sys.executable, SAMPLES / "make_gallery.py", tmp_path], check=True)
    linked = re.findall(r'href="(\w+)\.html"', (tmp_path / "index.html").read_text())
    assert sorted(linked) == sorted(path.stem for path in SAMPLES.glob("*.csv"))
    assert all("<svg" in (tmp_path / f"{name}.html").read_text() for name in linked)


def test_the_github_workflow_passes_actionlint():
    workflow = blocks(PUBLISHING, "GitHub Actions")["yaml"]
    run = subprocess.run([program("actionlint"), "-"], input=workflow, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "vars." not in workflow  # they are empty in a pull request from a fork


def test_the_gitlab_job_keeps_the_report_when_a_gate_fails():
    artifacts = yaml.safe_load(blocks(PUBLISHING, "GitLab CI")["yaml"])["evaluate"]["artifacts"]
    assert (artifacts["when"], artifacts["paths"]) == ("always", ["report.html"])


def test_the_training_script_and_mlflow_recipes_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/runs.db")
    exec(blocks(PUBLISHING, "A training script")["python"] + blocks(PUBLISHING, "MLflow")["python"], {})
    [logged] = Path("mlruns").rglob("report.html")
    assert logged.read_bytes() == Path("report.html").read_bytes()


def test_the_api_example_runs(command):
    run_commands(command, "")
    exec(blocks(ROOT / "docs/api.md", "Evaluating")["python"], {})
    assert "Slices" in Path("report.html").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_options_exist(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", heading.replace(" ", "-")) for heading in headings]
    names = [option.name for option in declared_options()]
    known = {"--help", "--version", *map(flag, names), *map(opposite_flag, names)}
    assert set(re.findall(r"`(--[a-z-]+)", prose)) <= known
