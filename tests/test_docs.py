import re
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.helpers import ROOT, SAMPLES, program
from tests.recipes import blocks, run_commands

PUBLISHING = ROOT / "docs/publishing.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/comparing.md",
        "docs/judging.md",
        "docs/models.md",
        "docs/tasks.md",
        "docs/page.md",
        "docs/publishing.md",
    ],
)
def test_the_commands_in_the_docs_run(command, page):
    code = "".join(
        re.findall(r"^```(?:sh|yaml)\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    )
    assert run_commands(command, code) >= 2


def test_the_rare_class_guide_shows_what_the_command_prints(command):
    guide = (ROOT / "docs/judging.md").read_text()
    printed = command(SAMPLES / "fraud_new.csv", "--baseline", SAMPLES / "fraud_old.csv", "--no-html").stdout
    for line in re.search(r"```text\n(.*?)```", guide, re.DOTALL)[1].splitlines():
        assert line in printed


def test_the_guide_to_models_shows_what_the_command_prints(command):
    guide = (ROOT / "docs/models.md").read_text()
    printed = command(SAMPLES / "digits_models.csv", "--pred", "*", "--fold", "fold", "--no-html").stdout
    for line in re.search(r"```text\n(.*?)```", guide, re.DOTALL)[1].splitlines():
        assert line in printed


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
def test_links_lead_somewhere_and_options_exist(command, page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    for target in re.findall(r"\]\(([\w./]+)[#)]", prose):
        assert (page.parent / target).exists()
    known = re.sub(r"\x1b\[[\d;]*m", "", command("--help").stdout)
    assert [option for option in re.findall(r"`(--[a-z-]+)", prose) if option not in known] == []
