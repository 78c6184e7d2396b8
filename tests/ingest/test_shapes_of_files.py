"""Nested and wrapped JSON, lists of labels, and files with no header."""

import json
import shlex

import pandas as pd
import pytest

import reportgen
from tests.helpers import cells

TRUE, PREDICTED = ["a", "a", "b", "b", "b"], ["a", "b", "b", "b", "a"]
CELLS = {("a", "a"): 1, ("a", "b"): 1, ("b", "b"): 2, ("b", "a"): 1}
FRAME = pd.DataFrame({"y_true": TRUE, "y_pred": PREDICTED})
NESTED = [
    {"input": {"intent": {"name": true}}, "output": {"intent": {"name": predicted, "confidence": 0.8}}}
    for true, predicted in zip(TRUE, PREDICTED, strict=True)
]


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_each_orient_of_pandas_is_read(read, orient):
    FRAME.to_json("p.json", orient=orient)
    assert cells(read("p.json").document) == CELLS


def test_pandas_values_have_no_header(read):
    FRAME.to_json("p.json", orient="values")
    read("p.json").assert_refused("--true")
    assert cells(read("p.json", "--true", "1", "--pred", "2").document) == CELLS


@pytest.mark.parametrize("indent", [None, 2])
def test_the_one_array_of_objects_in_an_object_is_the_table(read, indent):
    wrapped = {"model": "m", "labels": ["a", "b"], "results": FRAME.to_dict("records")}
    assert cells(read("p.json", files={"p.json": json.dumps(wrapped, indent=indent)}).document) == CELLS


def test_two_arrays_of_objects_are_never_pooled(read):
    wrapped = dict.fromkeys(["dev", "test"], FRAME.to_dict("records"))
    read("p.json", files={"p.json": json.dumps(wrapped)}).assert_refused("'dev'", "'test'")


@pytest.mark.parametrize("path", ["p.jsonl", "p.json", "p.parquet", "p.csv"])
def test_dots_name_a_nested_field(read, path):
    frame = pd.DataFrame(NESTED)
    {
        "p.jsonl": lambda: frame.to_json(path, orient="records", lines=True),
        "p.json": lambda: frame.to_json(path, orient="records"),
        "p.parquet": lambda: frame.to_parquet(path),
        "p.csv": lambda: frame.to_csv(path),
    }[path]()
    true = ["--true", "input.intent.name"]
    assert cells(read(path, *true, "--pred", "output.intent.name").document) == CELLS
    with_confidence = read(path, *true, "--pred", "output.intent").document
    assert cells(with_confidence) == CELLS
    assert with_confidence["overall"]["ece"]["value"] == pytest.approx(0.2)
    read(path, *true, "--pred", "output.intnet.name").assert_refused("output.intent.name")


def test_json_lists_of_labels_pair_by_position(read):
    files = {"pred.json": json.dumps(PREDICTED), "true.json": json.dumps(TRUE, indent=1)}
    assert cells(read("pred.json", "--truth-file", "true.json", files=files).document) == CELLS


@pytest.mark.parametrize("name", ["p.csv", "p.tsv", "p.out", "p"])
def test_columns_without_a_header_are_numbered_from_1(read, name):
    FRAME.to_csv(name, header=False, sep="," if name == "p.csv" else "\t")
    assert cells(read(name, "--no-header", "--true", "2", "--pred", "3").document) == CELLS
    read(name).assert_refused("--no-header")


def test_a_lone_column_without_a_header_is_the_label(read):
    files = {"pred.out": "\n".join(PREDICTED), "gold.csv": "\n".join(TRUE)}
    assert cells(read("pred.out", "--truth-file", "gold.csv", "--no-header", files=files).document) == CELLS


def unrecognised():
    return pd.DataFrame(
        {"text": list("vwxyz"), "our model's": PREDICTED, "lang": ["en", "pl"] * 2 + ["en"], "Human": TRUE}
    )


def test_likely_columns_are_proposed_as_a_command_that_runs(read, command):
    unrecognised().to_csv("my file.csv")
    run = read("my file.csv", "--title", "A & B")
    run.assert_refused("Going by the values")
    program, *arguments = shlex.split(run.stderr.splitlines()[-1])
    document = command(*arguments).document
    assert (program, document["title"], cells(document)) == ("reportgen", "A & B", CELLS)


def test_in_python_the_proposal_is_keywords():
    with pytest.raises(reportgen.InputError, match="true='Human', pred=") as raised:
        reportgen.evaluate_table(unrecognised())
    assert "--" not in str(raised.value)
    assert cells(reportgen.evaluate_table(unrecognised(), **raised.value.proposal).to_dict()) == CELLS


def test_nothing_is_proposed_when_no_columns_share_their_values(read):
    unrecognised().drop(columns="Human").to_csv("p.csv")
    run = read("p.csv")
    run.assert_refused("--true")
    assert "Going by" not in run.stderr


@pytest.mark.parametrize("yes, no", [("y", "n"), ("true", "false"), ("gold", "silver")])
def test_a_label_that_could_name_a_column_is_not_taken_for_the_header(read, yes, no):
    text = f"human,model\n{yes},{no}\n{yes},{yes}\n{no},{no}\n"
    read("p.csv", files={"p.csv": text}).assert_refused("--true human --pred model")
