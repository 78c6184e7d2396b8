import gzip
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reportgen
from tests.helpers import cells, labels, value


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


def test_padding_is_left_out_unless_it_is_named_or_labels_are_exact():
    assert pairs([-100, 0, 1], [1, 0, 1]) == {("0", "0"), ("1", "1")}
    assert ("-100", "1") in pairs([-100, 0, 1], [1, 0, 1], exact_labels=True)
    assert ("low", "1") in pairs([-100, 0, 1], [1, 0, 1], names={-100: "low"})
    assert value(reportgen.evaluate([-100, 0, 1], [0.9, 0.2, 0.7]).to_dict(), "macro.roc_auc") == 1


@pytest.mark.parametrize("twin", ["Cat", "cat.", "ｃａｔ", "`cat`", "**Cat!**", "“cat”.", "'CAT'"])
def test_look_alikes_are_one_label_unless_the_model_tells_them_apart(twin):
    assert pairs(["cat", twin], ["cat", "cat"]) == pairs(["cat", "cat"], ["cat", twin]) == {("cat", "cat")}
    document = reportgen.evaluate(["cat", twin], ["cat", twin]).to_dict()
    assert set(labels(document)) == {"cat", twin}


@pytest.mark.parametrize(
    ("true", "predicted"), [("A", "a"), ("A", "A*"), ("B", "B+"), ("no", "no?"), ("C", "c.")]
)
def test_marks_that_belong_to_a_label_and_lone_letters_stay_apart(true, predicted):
    assert (true, predicted) in pairs([true, true], [true, predicted])


def test_a_decorated_letter_or_truth_value_is_read_through():
    assert pairs(["A", "B"], ["A.", "**B**"]) == {("A", "A"), ("B", "B")}
    assert pairs([1, 0, 0], ["True.", "false", "unsure"]) == {("1", "1"), ("0", "0"), ("0", "unsure")}


def test_look_alike_strays_are_one_label():
    assert pairs(["a"] * 3, ["a", "Not sure.", "not sure"]) == {("a", "a"), ("a", "not sure")}


def test_a_true_column_that_mixes_digits_and_booleans_has_two_classes():
    assert len(labels(reportgen.evaluate(["1", "True", "0"], ["1", "True", "False"]).to_dict())) == 2


def test_ignore_covers_look_alikes_but_not_twins_that_are_told_apart():
    assert pairs(["PAD", "pad", "x"], ["x"] * 3, ignore="Pad") == {("x", "x")}
    assert pairs(["Polish", "polish"], ["Polish", "polish"], ignore="polish") == {("Polish", "Polish")}


def test_recode_leaves_alone_a_baseline_and_scores_that_are_in_the_true_coding():
    table = {"y_true": [0, 1], "y_pred": [1, -1], "old": [0, 1], "p_0": [0.8, 0.3], "p_1": [0.2, 0.7]}
    document = reportgen.evaluate_table(table, recode={-1: 1, 1: 0}, baseline_pred="old").to_dict()
    assert value(document, "accuracy") == value(document, "roc_auc[1]") == 1
    assert value(document["comparison"]["baseline"], "accuracy") == 1
    both = reportgen.evaluate([0, 1], [1, -1], baseline=[1, -1], recode={-1: 1, 1: 0}).to_dict()
    assert value(both["comparison"]["baseline"], "accuracy") == 1


def test_a_prediction_recoded_to_nothing_is_missing():
    assert pairs(["a", "a"], ["a", "unsure"], recode="unsure=") == {("a", "a"), ("a", None)}


def test_ignore_case_merges_in_both_columns():
    assert pairs(["Cat", "cat", "x"], ["CAT", "cat", "X"], ignore_case=True) == {("Cat", "Cat"), ("x", "x")}


def test_exact_labels_merges_nothing():
    assert pairs(["1", "Dog"], ["1.0", "dog "], exact_labels=True) == {("1", "1.0"), ("Dog", "dog ")}


@pytest.mark.parametrize("cell", ["['a', 'b']", "[0 1 1]", "[1, 2, 5]", ["a", "b"]])
def test_lists_are_multi_label(cell):
    assert reportgen.evaluate([cell], [cell]).to_dict()["task"] == "multi-label"
    assert reportgen.evaluate([cell], [cell], exact_labels=True).to_dict()["task"] == "single-label"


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
        ([0, 1], np.ones((2, 2, 2)), "shape"),
        ([None], [1], "no true labels"),
    ],
)
def test_bad_arrays(true, predicted, words):
    with pytest.raises(reportgen.InputError, match=words):
        reportgen.evaluate(true, predicted)


def test_a_names_table_is_read_from_its_first_row_whatever_its_words(read):
    files = {"p.csv": "y_true,y_pred\n0,0\n2,1\n", "n.csv": "0,iron\n1,gold\n2,target\n"}
    assert labels(read("p.csv", "--names", "n.csv", files=files).document) == ["iron", "gold", "target"]


@pytest.mark.parametrize(
    ("option", "content"),
    [("names", {"0": "cat", "1": "dog"}), ("classes", ["1", "0"]), ("hierarchy", {"0": "pet", "1": "pet"})],
)
def test_compressed_json_about_labels_is_read_as_json(tmp_path, option, content):
    path = tmp_path / "labels.json.gz"
    path.write_bytes(gzip.compress(json.dumps(content).encode()))
    from_file = reportgen.evaluate([0, 1, 1], [0, 1, 0], **{option: path})
    from_memory = reportgen.evaluate([0, 1, 1], [0, 1, 0], **{option: content})
    assert from_file.to_dict() == from_memory.to_dict()
