"""Every way of giving several models leads to the same report."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import reportgen
from reportgen.ingest.sources.model_names import names_of_files
from tests.helpers import predict, value

RANDOM = np.random.default_rng(0)
TRUE = RANDOM.integers(3, size=200)
MODELS = {
    name: predict(TRUE, 3, accuracy, RANDOM)
    for name, accuracy in [("tree", 0.6), ("boost", 0.9), ("forest", 0.8)]
}
TABLES = {
    name: pd.DataFrame({"id": range(200), "y_true": TRUE, "y_pred": own}) for name, own in MODELS.items()
}
STACKED = pd.concat([table.assign(model=name) for name, table in TABLES.items()], ignore_index=True)
WIDE = pd.DataFrame({"id": range(200), "y_true": TRUE, **MODELS})
EXPECTED = reportgen.evaluate(TRUE, MODELS).to_dict()


def csv(table):
    return table.to_csv(index=False)


def shuffled(table, seed=0):
    return table.sample(frac=1, random_state=seed)


WAYS = {
    "columns": ({"p.csv": csv(WIDE)}, "p.csv --pred tree --pred boost --pred forest"),
    "a pattern": ({"p.csv": csv(WIDE.assign(fold=1))}, "p.csv --pred *"),
    "files": ({f"{name}.csv": csv(one) for name, one in TABLES.items()}, "tree.csv boost.csv forest.csv"),
    "folders, in any order of rows": (
        {f"runs/{name}/out/p.csv": csv(shuffled(one, len(name))) for name, one in TABLES.items()},
        "runs/*/out/p.csv",
    ),
    "files beside a truth file": (
        {
            "t.csv": csv(WIDE[["y_true"]]),
            **{f"{name}.txt": "\n".join(map(str, own)) for name, own in MODELS.items()},
        },
        "tree.txt boost.txt forest.txt --truth-file t.csv",
    ),
    "stacked": ({"p.csv": csv(shuffled(STACKED))}, "p.csv --models model"),
    "stacked in turns, without ids": (
        {
            "p.jsonl": STACKED.sort_values("id", kind="stable")
            .drop(columns="id")
            .to_json(orient="records", lines=True)
        },
        "p.jsonl --models model",
    ),
    "stacked submissions": (
        {
            "t.csv": csv(WIDE[["id", "y_true"]]),
            "p.csv": csv(STACKED.drop(columns="y_true").rename(columns={"y_pred": "y_true"})),
        },
        "p.csv --models Model --truth-file t.csv",
    ),
    "partitions of a folder": (
        {f"out/model={name}/0.csv": csv(one) for name, one in TABLES.items()},
        "out --models model",
    ),
    "counts": (
        {"p.csv": csv(WIDE.groupby(["y_true", *MODELS]).size().reset_index(name="n"))},
        "p.csv --pred tree --pred boost --pred forest",
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_command_gives_the_same_ranking(read, way):
    files, arguments = WAYS[way]
    document = read(*arguments.split(), files=files).document
    for key in ("models", "rows", "cells", "wrong_in_every_model"):
        assert document[key] == EXPECTED[key]


def test_the_api_gives_the_same_ranking(monkeypatch):
    monkeypatch.setattr("reportgen.ingest.sources.table.BATCH_ROWS", 37)
    monkeypatch.setattr("reportgen.ingest.sources.stacked._KEPT_IN_MEMORY", 100)
    reports = [
        reportgen.evaluate_table(TABLES),
        reportgen.evaluate_table(shuffled(STACKED), models="model"),
        reportgen.evaluate_table(pl.from_pandas(WIDE).lazy(), pred=list(MODELS)),
        reportgen.evaluate(STACKED.y_true, STACKED.y_pred, models=STACKED.model),
    ]
    for report in reports:
        assert report.to_dict()["models"] == EXPECTED["models"]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["x/a.csv", "y/b.csv.gz"], ["a", "b"]),
        (["runs/a/out/p.csv", "runs/b/out/p.csv"], ["a", "b"]),
        (["a/1/p.csv", "a/2/p.csv", "b/1/p.csv"], ["a/1", "a/2", "b/1"]),
        (["lr0.1.csv", "lr0.01.csv"], ["lr0.1", "lr0.01"]),
        (["p.csv", "p.json"], ["p.csv", "p.json"]),
    ],
)
def test_a_file_is_named_by_the_least_that_tells_it_apart(paths, names):
    assert names_of_files(paths) == names


def test_each_model_has_the_scores_that_bear_its_name(read):
    table = WIDE[["y_true"]].copy()
    for name, sure in [("tree", 0.5), ("boost", 0.8)]:
        table[f"pred_{name}"] = MODELS[name]
        for label in range(3):
            table[f"{name}_p_{label}"] = np.where(MODELS[name] == label, sure, (1 - sure) / 2)
    document = read("p.csv", "--pred", "pred_*", "--metric", "log_loss", files={"p.csv": csv(table)}).document
    right = (MODELS["tree"] == TRUE).mean()
    assert value(document["models"][1], "log_loss") == pytest.approx(
        -right * np.log(0.5) - (1 - right) * np.log(0.25)
    )


def test_one_score_for_each_model_works_in_columns_and_in_a_mapping():
    true = np.where(TRUE == 1, "fraud", "ok")
    scores = {name: 0.2 + 0.5 * (own == 1) for name, own in MODELS.items()}
    in_columns = reportgen.evaluate_table({"y_true": true, **scores}, pred=list(scores), score_of="fraud")
    reports = [
        reportgen.evaluate(true, scores=scores, score_of="fraud"),
        reportgen.evaluate(TRUE == 1, scores=scores),
    ]
    for report in reports:
        for one, other in zip(report.to_dict()["models"], in_columns.to_dict()["models"], strict=True):
            assert (one["name"], value(one, "log_loss")) == (
                other["name"],
                pytest.approx(value(other, "log_loss")),
            )
    assert sum("holds fractions" in line for line in in_columns.notices()) == 1


def test_stacked_models_are_each_read_in_their_own_way():
    logits = [[2.0 * (own == label) - 1 for label in range(3)] for own in MODELS["boost"]]
    stacked = pd.concat(
        [
            TABLES["tree"].assign(model="tree", logits=None),
            TABLES["boost"].assign(model="boost", logits=logits),
        ]
    )
    report = reportgen.evaluate_table(stacked, models="model")
    assert ["log_loss" in one["overall"] for one in report.to_dict()["models"]] == [True, False]
    assert any("In “boost”: The scores were read as logits" in line for line in report.notices())


def test_only_the_model_in_another_coding_is_recoded():
    report = reportgen.evaluate(
        [0, 1, 1, 0], {"plain": [0, 1, 1, 0], "outliers": [1, -1, -1, 1]}, recode={-1: 1, 1: 0}
    )
    assert [value(one, "accuracy") for one in report.to_dict()["models"]] == [1, 1]


def test_slices_may_come_from_any_file(read):
    files = {"a.csv": csv(TABLES["boost"]), "b.csv": csv(TABLES["tree"].assign(site=np.arange(200) % 2))}
    assert len(read("a.csv", "b.csv", "--by", "site", files=files).document["slices"]) == 2


def test_a_bad_cell_of_a_stacked_model_is_found_by_its_line(read):
    text = "model,y_true,s\na,0,0.1\nb,0,0.2\na,1,0.9\nb,1,oops\n"
    read("p.csv", "--models", "model", "--score", "s", files={"p.csv": text}).assert_refused("line 5", "oops")


def test_a_bad_cell_of_a_later_run_is_found_by_its_line(read):
    files = {"p.csv": "seed,s\n0,0.1\n1,0.2\n0,0.9\n1,oops\n", "t.csv": "y_true\n0\n1\n"}
    read("p.csv", "--run", "seed", "--score", "s", "--truth-file", "t.csv", files=files).assert_refused(
        "line 5"
    )


ONE = "y_true,y_pred\na,a\nb,b\n"


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({"a.csv": ONE, "b.csv": ONE + "a,a\n"}, "a.csv b.csv", ["has 2 rows", "folder"]),
        ({"a.csv": ONE, "b.csv": "y_true,y_pred\nb,b\na,a\n"}, "a.csv b.csv", ["disagree", "folder"]),
        ({"a.csv": ONE}, "a.csv ./a.csv", ["twice"]),
        ({"a.csv": ONE, "b.csv": ONE}, "a.csv b.csv --detail bb", ["not one of the models", "'b'"]),
        ({"a.csv": ONE}, "a.csv --detail a", ["only one"]),
        ({"a.csv": ONE}, "a.csv --pred m_*", ["matches no column"]),
        ({"a.csv": "y_true,x,y,s\na,a,a,1\n"}, "a.csv --pred x --pred y --score s", ["several models"]),
        ({"a.csv": "m,y_true,y_pred\nx,a,a\n,a,a\n"}, "a.csv --models m", ["empty cells"]),
        ({"a.csv": "m,y_true,y_pred\nx,a,a\nx,b,b\ny,a,a\n"}, "a.csv --models m", ["a.csv (m x) has 2 rows"]),
        (
            {"a.csv": "m,y_true,y_pred\n" + "".join(f"{n},a,a\n" for n in range(201))},
            "a.csv --models m",
            ["200"],
        ),
        ({"a.csv": "m,y_true,y_pred,n\nx,a,a,3\ny,a,a,3\n"}, "a.csv --models m", ["table of counts"]),
        ({f"{n}.csv": ONE for n in range(201)}, "*.csv", ["201 models"]),
    ],
)
def test_models_that_cannot_be_ranked_are_refused(read, files, arguments, words):
    read(*arguments.split(), files=files).assert_refused(*words)


def test_two_hundred_files_are_joined(read):
    assert (
        len(
            read("*.csv", files={f"m{n}.csv": csv(shuffled(TABLES["tree"], n)) for n in range(200)}).document[
                "models"
            ]
        )
        == 200
    )


def test_no_output_overwrites_a_file_that_a_pattern_matches(command):
    command("*.csv", "--json", "b.csv", files={"a.csv": ONE, "b.csv": ONE}).assert_refused("also an input")
    assert Path("b.csv").read_text() == ONE


def test_a_lazy_frame_of_stacked_models_is_refused_by_name():
    with pytest.raises(reportgen.InputError, match="lazy, and models= needs single rows"):
        reportgen.evaluate_table(pl.from_pandas(STACKED).lazy(), models="model")
