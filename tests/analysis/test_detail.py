"""Slices, weights and examples, alone and together."""

from pathlib import Path

import pandas as pd
import pytest

import reportgen
from tests.helpers import SAMPLES, estimates, synthetic

NEW, OLD = SAMPLES / "digits_logistic.csv", SAMPLES / "digits_bayes.csv"


def test_a_slice_has_the_figures_of_its_rows_alone():
    options = {"weight": "id", "baseline": OLD}
    slices = reportgen.evaluate_table(NEW, by="ink", **options).to_dict()["slices"]
    assert sorted(part["value"] for part in slices) == ["heavy", "light", "medium"]
    for part in slices:
        alone = reportgen.evaluate_table(NEW, where={"ink": part["value"]}, **options).to_dict()
        for sliced, whole in [(part, alone), (part["comparison"], alone["comparison"])]:
            assert [found for _, found in estimates(sliced)] == [
                pytest.approx(found) for _, found in estimates(whole)
            ]


def test_missing_values_form_their_own_slice_and_columns_are_not_crossed():
    by = {"size": [1.0, None, 2.0, float("nan")], "region": ["NA", "EU", "NA", ""]}
    slices = reportgen.evaluate(list("aabb"), list("abbb"), by=by).to_dict()["slices"]
    assert {(part["column"], part["value"]): part["rows"] for part in slices} == {
        ("size", None): 2,
        ("size", "1"): 1,
        ("size", "2"): 1,
        ("region", "EU"): 1,
        ("region", "NA"): 2,
        ("region", None): 1,
    }


def test_a_column_with_very_many_values_is_refused(read):
    read(NEW, "--by", "id").assert_refused("'id'", "200", "--by")


@pytest.mark.parametrize("weight", ["-1", "", "heavy", "inf"])
def test_a_bad_weight_names_its_line(read, weight):
    files = {"p.csv": f"y_true,y_pred,w\na,a,1\nb,a,{weight}\n"}
    read("p.csv", "--weight", "w", files=files).assert_refused("line 3", "'w'")


def test_a_weight_column_is_used_only_when_asked_for(read):
    files = {"p.csv": "y_true,y_pred,weight\na,a,3\nb,a,1\n"}
    assert read("p.csv", files=files).document["overall"]["accuracy"]["value"] == 0.5
    assert read("p.csv", "--weight", "weight").document["overall"]["accuracy"]["value"] == 0.75


def test_weighted_totals_are_never_called_rows():
    html = reportgen.evaluate(list("aab"), list("abb"), sample_weight=[70, 30, 50]).to_html()
    assert "3 rows" in html
    assert "70 of the 100 units of weight" in html
    assert "100 rows" not in html and "30 rows" not in html


def test_examples_are_the_most_confident_mistakes():
    table = pd.read_csv(NEW)
    examples = reportgen.evaluate_table(NEW, examples="id").to_dict()["examples"]
    expected = table[(table.y_true == 8) & (table.y_pred == 1)].nlargest(3, "p_1")["id"]
    assert [example["values"]["id"] for example in examples[:3]] == list(expected.astype(str))


def test_with_one_score_a_confident_miss_has_a_low_one():
    report = reportgen.evaluate(
        [1] * 5 + [0], scores=[0.4, 0.1, 0.3, 0.2, 0.45, 0.0], examples=list("abcdef")
    )
    assert [example["values"]["examples"] for example in report.to_dict()["examples"]] == ["b", "d", "c"]


def test_examples_are_bounded_escaped_and_the_same_across_batches():
    true, predicted = synthetic(300_000, 5)
    text = pd.Series(range(300_000)).astype(str) + "<script>" + "x" * 400
    report = reportgen.evaluate(true, predicted, examples=text)
    examples = report.to_dict()["examples"]
    assert len(examples) == 18
    assert max(len(example["values"]["examples"]) for example in examples) == 301
    first = ((true == int(examples[0]["true"])) & (predicted == int(examples[0]["predicted"]))).argmax()
    assert f">{first}&lt;script&gt;x" in report.to_html()


def test_no_cell_of_an_unused_column_reaches_any_output(command):
    files = {"p.csv": "id,text,y_true,y_pred\nSECRET1,SECRET2,a,b\nSECRET1,SECRET3,b,b\n"}
    run = command("p.csv", "--json", "r.json", "--markdown", "r.md", files=files)
    outputs = [
        run.stdout,
        run.stderr,
        *(Path(name).read_text() for name in ("report.html", "r.json", "r.md")),
    ]
    assert run.status == 0
    assert not any("SECRET" in text for text in outputs)
