from pathlib import Path

import pytest

import reportgen
from tests.helpers import labels
from tests.recipes import FRAMEWORKS, blocks, run_commands

DATA = {"p.csv": "human,model\na,a\nb,A\nb,b\nc,c\n"}
TEAM = (
    '[tool.reportgen]\ntrue = "human"\npred = "model"\nignore = ["c"]\nexact-labels = true\ntitle = "Team"\n'
)


def test_the_recipe_runs(command):
    recipe = blocks(FRAMEWORKS, "A team's options")
    Path("pyproject.toml").write_text(recipe["toml"])
    assert len(run_commands(command, recipe["sh"])) == 1
    assert "Digit reader" in Path("summary.md").read_text()
    assert "top3" in Path("summary.md").read_text()


def test_the_projects_options_are_used_and_the_summary_names_the_file(read):
    run = read("p.csv", files={**DATA, "pyproject.toml": TEAM})
    assert (run.document["title"], labels(run.document)) == ("Team", ["A", "a", "b"])
    assert "Options come from “pyproject.toml”" in run.stderr


def test_the_command_line_wins_and_can_turn_a_switch_off(read):
    arguments = ["--title", "Mine", "--ignore", "a", "--no-exact-labels"]
    document = read("p.csv", *arguments, files={**DATA, "pyproject.toml": TEAM}).document
    assert document["title"] == "Mine"
    assert (document["settings"]["ignore"], document["settings"]["exact_labels"]) == (["a"], False)


def test_an_option_on_the_command_line_replaces_one_that_contradicts_it(read):
    settings = read("p.csv", "--ignore-case", files={**DATA, "pyproject.toml": TEAM}).document["settings"]
    assert (settings["ignore_case"], settings["exact_labels"]) == (True, False)


def test_another_file_replaces_the_projects_and_its_paths_start_beside_it(command):
    own = 'true = "human"\npred = "model"\nnames = "names.json"\noutput = "out.html"'
    files = {**DATA, "pyproject.toml": TEAM, "ci/own.toml": own, "ci/names.json": '{"c": "cow"}'}
    document = command("p.csv", "--config", "ci/own.toml", "--json", "-", files=files).document
    assert "cow" in labels(document)
    assert document["title"] != "Team"
    assert Path("ci/out.html").exists()


@pytest.mark.parametrize("project", ['[project]\nname = "reportgen-fan"', "[broken", "\udcff"])
def test_a_project_without_our_table_changes_nothing(read, project):
    files = {"p.csv": "y_true,y_pred\na,a\n", "pyproject.toml": project.encode(errors="surrogateescape")}
    run = read("p.csv", files=files)
    assert run.document["rows"] == 1
    assert "pyproject" not in run.stderr


@pytest.mark.parametrize(
    "line, words",
    [
        ('titel = "x"', "'title'"),
        ('title = ["x"]', "takes one value"),
        ('threshold = "high"', "number"),
        ('quiet = "sometimes"', "True or False"),
        ("title = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_the_file(read, line, words):
    run = read("p.csv", files={**DATA, "pyproject.toml": f"[tool.reportgen]\n{line}\n"})
    run.assert_refused("pyproject.toml", words)


def test_the_file_is_never_overwritten(command):
    command("p.csv", "--json", "pyproject.toml", files={**DATA, "pyproject.toml": TEAM}).assert_refused()
    assert Path("pyproject.toml").read_text() == TEAM


def test_the_api_reads_a_file_only_when_told_to(command):
    command("--version", files={**DATA, "pyproject.toml": TEAM + 'json = "out.json"'})
    assert reportgen.evaluate(["a", "c"], ["a", "c"]).to_dict()["rows"] == 2
    assert reportgen.evaluate(["a", "c"], ["a", "c"], config="pyproject.toml").to_dict()["rows"] == 1
    document = reportgen.evaluate_table("p.csv", config=Path("pyproject.toml"), title="Mine").to_dict()
    assert (document["rows"], document["title"]) == (3, "Mine")
    assert not Path("out.json").exists()
