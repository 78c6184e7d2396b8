"""A model's own figures depend on its rows alone. Each table is longer than the head, and sorted."""

import json

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.ingest.sources.table import HEAD_ROWS
from tests.helpers import predict
from tests.ingest.test_formats import WRITERS

ROWS = HEAD_ROWS + 700


def labelled(random, names):
    true = np.sort(np.where(np.arange(ROWS) < HEAD_ROWS + 100, 0, random.integers(len(names), size=ROWS)))
    predicted = predict(true, len(names), 0.8, random)
    return pd.DataFrame({"y_true": np.array(names)[true], "y_pred": np.array(names)[predicted]})


def with_probabilities(random):
    table = labelled(random, ["ant", "bee", "cow"])
    votes = random.integers(1, 9, (ROWS, 3)) + 20 * pd.get_dummies(table.y_pred).to_numpy()
    return table.assign(
        **dict(zip(["ant", "bee", "cow"], (votes / votes.sum(axis=1)[:, None]).round(4).T, strict=True))
    )


def late_fractions(random):
    table = labelled(random, [0, 1])
    return table.assign(y_pred=np.where(np.arange(ROWS) < HEAD_ROWS + 50, 0, random.random(ROWS).round(3)))


def late_logits(random):
    table = with_probabilities(random)
    table.loc[ROWS - 1, "ant"] = 7.0
    return table


TABLES = {
    "look-alikes": lambda random: labelled(random, ["cat", "Dog", "dog", "owl"]).replace(
        {"y_pred": {"owl": "Owl."}}
    ),
    "half grades": lambda random: labelled(random, [0, 0.5, 1]),
    "padding": lambda random: labelled(random, [-100, 0, 1]).replace({"y_pred": {-100: 0}}),
    "probabilities": with_probabilities,
    "probabilities alone": lambda random: with_probabilities(random).drop(columns="y_pred"),
    "fractions that come late": late_fractions,
    "scores that stop being probabilities": late_logits,
    "ids that repeat late": lambda random: labelled(random, ["a", "b"]).assign(
        id=np.arange(ROWS) % (ROWS - 400)
    ),
    "a size that repeats late": lambda random: pd.DataFrame(
        {
            "y_true": np.arange(ROWS) % 80,
            "y_pred": np.arange(ROWS) // 80 % 70,
            "size": random.integers(9, size=ROWS),
        }
    ),
}


def own_figures(source, **options):
    document = reportgen.evaluate_table(source, **options).to_dict()
    own = {key: document[key] for key in ("rows", "skipped_rows", "overall", "averages", "classes", "cells")}
    return json.loads(json.dumps(own), parse_float=lambda text: round(float(text), 8))


@pytest.fixture(params=[(name, seed) for name in TABLES for seed in (0, 1)], ids=str)
def table(request):
    name, seed = request.param
    return TABLES[name](np.random.default_rng(seed))


def test_shuffling_rows_changes_nothing(table):
    expected = own_figures(table)
    assert own_figures(table.sample(frac=1, random_state=0)) == expected
    assert own_figures(table[::-1]) == expected


def test_the_format_changes_nothing(table, tmp_path):
    expected = own_figures(table)
    for name in ("p.csv", "p.tsv", "p.jsonl", "columns.json", "p.parquet", "p.arrow"):
        WRITERS[name](table, tmp_path / name)
        assert own_figures(tmp_path / name) == expected, name


def test_splitting_into_shards_changes_nothing(table, tmp_path):
    cuts = [0, *np.sort(np.random.default_rng(2).choice(ROWS, 4, replace=False)), ROWS]
    for number, name in enumerate(["p.parquet", "p.tsv", "p.jsonl", "p.tsv", "p.parquet"]):
        WRITERS[name](
            table[cuts[number] : cuts[number + 1]].reset_index(drop=True), tmp_path / f"{number}{name}"
        )
    assert own_figures(tmp_path) == own_figures(table)


def test_adding_a_baseline_changes_nothing(table):
    expected = own_figures(table)
    old = table.y_true.astype(str).mask(np.arange(ROWS) % 7 == 0, "junk")
    assert own_figures(table.assign(old=old), baseline_pred="old") == expected
    assert own_figures(table, baseline={"y_pred": old}) == expected
    assert own_figures(table, baseline=reportgen.evaluate(table.y_true, old)) == expected
