import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reportgen
from tests.helpers import cells, codes, labels


def pairs(true, predicted, **options):
    return set(cells(reportgen.evaluate(true, predicted, **options).to_dict()))


@pytest.mark.parametrize(
    ("true", "predicted", "expected"),
    [
        (["é", " b"], ["e\u0301", "b\u00a0"], ["é", "b"]),
        ([1, 2], ["1.000000000000000000e+00", "2.00E+00"], ["1", "2"]),
        ([True, False], [1, 0], ["True", "False"]),
        ([1, 0], ["TRUE", "false"], ["1", "0"]),
        (["250", "250.0", "250.1"], ["250", "250.0", "250.1"], ["250", "250.0", "250.1"]),
        (["1e5", "[0,10]"], ["1e5", "[0,10]"], ["1e5", "[0,10]"]),
        ([2**70, 1], [2**70, 1], [str(2**70), "1"]),
    ],
)
def test_spellings_of_one_label(true, predicted, expected):
    assert pairs(true, predicted) == {(label, label) for label in expected}


def test_na_among_numbers_is_missing():
    document = reportgen.evaluate([1, "NA", 2], [1, 2, "nan"]).to_dict()
    assert (set(cells(document)), document["skipped_rows"]) == ({("1", "1"), ("2", None)}, 1)


def test_both_ways_out_of_a_true_na_work():
    assert pairs(["cat", "NA"], ["cat", "cat"], ignore="NA") == {("cat", "cat")}
    assert pairs(["cat", "NA"], ["cat", "cat"], exact_labels=True) == {("cat", "cat"), ("NA", "cat")}


def test_predictions_on_ignored_rows_are_no_classes():
    assert labels(reportgen.evaluate([-100, 0, 1], [7.5, 0, 1], ignore=-100).to_dict()) == ["0", "1"]


def test_padding_is_pointed_out():
    assert "padding_label" in codes(reportgen.evaluate([-100, 0], [0, 0]).to_dict())


@pytest.mark.parametrize("twin", ["Cat", "cat.", "ｃａｔ"])
def test_look_alikes_stay_apart_with_a_notice(twin):
    document = reportgen.evaluate(["cat", twin], ["cat", "cat"]).to_dict()
    assert len(labels(document)) == 2
    assert "labels_look_alike" in codes(document)


def test_ignore_case_merges_in_both_columns():
    assert pairs(["Cat", "cat", "x"], ["CAT", "cat", "X"], ignore_case=True) == {("Cat", "Cat"), ("x", "x")}


def test_exact_labels_merges_nothing():
    assert pairs(["1", "Dog"], ["1.0", "dog "], exact_labels=True) == {("1", "1.0"), ("Dog", "dog ")}


@pytest.mark.parametrize("cell", ["['a', 'b']", "[0 1 0]", "[1, 2]", ["a", "b"]])
def test_lists_are_multi_label(cell):
    with pytest.raises(reportgen.InputError, match="multi-label"):
        reportgen.evaluate([cell, cell], [cell, cell])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("n.json", '{"2": "zebra", "0": "ant", "1": "ant"}'),
        ("n.json", '{"id2label": {"2": "zebra", "0": "ant", "1": "ant"}}'),
        ("n.csv", "code,name\n2,zebra\n0,ant\n1,ant\n"),
        ("n.csv", "name;id\nzebra;2\nant;0\nant;1\n"),
        ("n.tsv", "2\tzebra\n0\tant\n1\tant\n"),
    ],
)
def test_names_set_the_order_and_may_be_shared(read, name, content):
    files = {"p.csv": "y_true,y_pred\n0,1\n2,Zebra\n", name: content}
    document = read("p.csv", "--names", name, "--positive", "2", files=files).document
    assert labels(document) == ["zebra", "ant"]
    assert document["overall"]["accuracy"]["value"] == 1


def test_natural_order():
    mixed = ["class 10", "-1", "class 2", "Apple", "0.5", "10"]
    assert labels(reportgen.evaluate(mixed, mixed).to_dict()) == [
        "-1",
        "0.5",
        "10",
        "Apple",
        "class 2",
        "class 10",
    ]


def test_an_ordered_categorical_sets_the_order_and_unused_categories_are_no_classes():
    true = pd.Series(pd.Categorical(["high", "low"], ["low", "mid", "high"], ordered=True))
    assert labels(reportgen.evaluate(true, ["high", "high"]).to_dict()) == ["low", "high"]


class ArrayLike:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values)


@pytest.mark.parametrize(
    "wrap",
    [
        iter,
        ArrayLike,
        pa.array,
        pl.Series,
        lambda values: np.array(values, dtype=np.float16),
        lambda values: np.array(values, dtype="S1"),
        lambda values: np.array(values).reshape(-1, 1),
        lambda values: [np.array(value) for value in values],
        lambda values: pd.Series(values, index=[9, 3, 3]),
        lambda values: pd.Series(values, dtype="category"),
        lambda values: pd.Series(values, dtype="Int64"),
        lambda values: pl.Series(values).cast(pl.String).cast(pl.Categorical),
    ],
)
def test_anything_like_an_array_pairs_by_position(wrap):
    assert pairs(pd.Series([0, 1, 2]), wrap([0, 2, 2])) == {("0", "0"), ("1", "2"), ("2", "2")}


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_missing_values_of_every_kind(missing):
    assert pairs([True, False], [True, missing]) == {("True", "True"), ("False", None)}


@pytest.mark.parametrize(
    ("true", "predicted", "words"),
    [
        ([1, 2], [1], "2 values"),
        ("ab", "ab", "str"),
        ([], [], "no rows"),
        ([0, 1], np.eye(2), "argmax"),
        ([None], [1], "no true labels"),
    ],
)
def test_bad_arrays(true, predicted, words):
    with pytest.raises(reportgen.InputError, match=words):
        reportgen.evaluate(true, predicted)


def test_a_names_table_is_read_from_its_first_row_whatever_its_words(read):
    files = {"p.csv": "y_true,y_pred\n0,0\n2,1\n", "n.csv": "0,iron\n1,gold\n2,target\n"}
    assert labels(read("p.csv", "--names", "n.csv", files=files).document) == ["iron", "gold", "target"]
