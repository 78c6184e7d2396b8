"""Every way of writing sets of labels gives the same report, and what only looks like one is stopped."""

import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import reportgen
from reportgen.ingest.sources.lists import parse_list
from tests.helpers import cells, codes, labels, library, value

NAMES = ["art", "big cats", "o'clock"]
RANDOM = np.random.default_rng(0)
TRUE, PREDICTED = (RANDOM.random((2, 60, 3)) < 0.4).astype(int)
SCORES = 0.1 + 0.5 * PREDICTED + RANDOM.random((60, 3)).round(3) * 0.3
EXPECTED = reportgen.evaluate(TRUE, PREDICTED, classes=NAMES).to_dict()


def as_lists(matrix, names=NAMES):
    return [[name for name, has in zip(names, row, strict=True) if has] for row in matrix]


def written(write, names=NAMES):
    sides = {"y_true": TRUE, "y_pred": PREDICTED}
    return pd.DataFrame({title: list(map(write, as_lists(one, names))) for title, one in sides.items()})


def columns(matrix, prefix=""):
    return pd.DataFrame(matrix, columns=NAMES).add_prefix(prefix)


def csv(*frames, **options):
    return pd.concat(frames, axis=1).to_csv(**{"index": False} | options)


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


CLASSES = ["--classes", ",".join(NAMES)]
PATTERNS = ["--true", "true_*", "--pred", "pred_*"]
IDS = pd.DataFrame({"id": range(60)})
WAYS = {
    "JSON in CSV": ({"p.csv": csv(written(json.dumps))}, []),
    "Python lists": ({"p.csv": csv(written(str))}, []),
    "Python sets": ({"p.csv": csv(written(lambda row: str(set(row))))}, []),
    "tuples": ({"p.csv": csv(written(lambda row: str(tuple(row))))}, []),
    "numpy arrays": ({"p.csv": csv(written(lambda row: str(np.array(row))))}, []),
    "numpy scalars": ({"p.csv": csv(written(lambda row: str(list(np.array(row)))))}, []),
    "Spark's show": ({"p.csv": csv(written(lambda row: f"[{', '.join(row)}]"))}, []),
    "JSON Lines": ({"p.jsonl": written(list).to_json(orient="records", lines=True)}, []),
    "JSON": ({"p.json": written(list).to_json(orient="records")}, []),
    "Parquet": ({"p.parquet": written(list).to_parquet()}, []),
    "codes": ({"p.csv": csv(written(str, [0, 1, 2])), "n.json": json.dumps(NAMES)}, ["--names", "n.json"]),
    "joined, with spaces and repeats": (
        {"p.csv": csv(written(lambda row: " | ".join(row[::-1] + row)))},
        ["--separator", "|"],
    ),
    "joined by commas, NA for none": (
        {"p.csv": csv(written(lambda row: ",".join(row) or "NA"))},
        ["--separator", ","],
    ),
    "lines": (
        {
            f"{name}.txt": "".join(";".join(row) + "\n" for row in as_lists(one))
            for name, one in [("p", PREDICTED), ("t", TRUE)]
        },
        ["--truth-file", "t.txt", "--separator", ";"],
    ),
    "columns": ({"p.csv": csv(columns(TRUE, "true_"), columns(PREDICTED, "pred_").iloc[:, ::-1])}, PATTERNS),
    "columns, recognised": (
        {"p.csv": csv(columns(TRUE > 0, "true_"), columns(PREDICTED * 1.0, "pred_"))},
        PATTERNS[:2],
    ),
    "columns of scores": (
        {"p.csv": csv(columns(TRUE, "true_"), columns(SCORES, "pred_"), sep=";", decimal=",")},
        PATTERNS,
    ),
    "lists and columns of scores": (
        {"p.csv": csv(written(str).y_true, columns(SCORES, "p_"))},
        ["--pred", "p_*"],
    ),
    "lists and recognised scores": ({"p.csv": csv(written(str).y_true, columns(SCORES, "prob_"))}, []),
    "two files": (
        {
            "p.csv": csv(IDS, columns(PREDICTED).iloc[::-1, ::-1]),
            "t.csv": csv(IDS.assign(text="words"), columns(TRUE)),
        },
        ["--truth-file", "t.csv", "--multilabel"],
    ),
    "an array of scores": (
        {"p.npy": npy(SCORES), "t.csv": csv(columns(TRUE), index=True)},
        ["--truth-file", "t.csv", "--multilabel"],
    ),
    "two arrays": ({"p.npy": npy(PREDICTED), "t.npy": npy(TRUE)}, ["--truth-file", "t.npy", *CLASSES]),
    "0s and 1s in a cell": (
        {"p.csv": csv(pd.DataFrame({"y_true": list(TRUE), "y_pred": SCORES.tolist()}))},
        CLASSES,
    ),
}


def assert_as_expected(document):
    assert labels(document) == NAMES
    assert (document["task"], document["cells"]) == ("multi-label", EXPECTED["cells"])
    assert document["overall"] == EXPECTED["overall"]


@pytest.mark.parametrize("way", WAYS)
def test_a_file_gives_the_same_report(read, way):
    files, arguments = WAYS[way]
    assert_as_expected(read(next(iter(files)), *arguments, files=files).document)


def test_python_values_give_the_same_report():
    true, predicted = as_lists(TRUE), as_lists(PREDICTED)
    pipeline = [
        [{"label": name, "score": score} for name, score in zip(NAMES, row, strict=True)] for row in SCORES
    ]
    for report in [
        reportgen.evaluate(true, predicted),
        reportgen.evaluate(list(map(set, true)), list(map(frozenset, predicted))),
        reportgen.evaluate(true, pipeline),
        reportgen.evaluate(true, predicted, scores=SCORES, classes=NAMES),
        reportgen.evaluate(columns(TRUE), columns(PREDICTED)),
        reportgen.evaluate(columns(TRUE), columns(SCORES).iloc[:, ::-1]),
        reportgen.evaluate(sparse.csr_matrix(TRUE), sparse.coo_array(PREDICTED), classes=NAMES),
        reportgen.evaluate_table(pl.DataFrame({"y_true": true, "y_pred": predicted})),
    ]:
        assert_as_expected(report.to_dict())


def test_a_dataset_of_lists_of_class_labels_gives_its_names(tmp_path):
    datasets = library("datasets")
    kind = datasets.Sequence(datasets.ClassLabel(names=NAMES))
    features = datasets.Features({"labels": kind, "predictions": kind})
    dataset = datasets.Dataset.from_dict(
        {"labels": as_lists(TRUE, range(3)), "predictions": as_lists(PREDICTED, range(3))}, features
    )
    dataset.save_to_disk(tmp_path / "saved")
    for source in (dataset, tmp_path / "saved"):
        assert_as_expected(reportgen.evaluate_table(source).to_dict())


def test_batches_and_a_late_first_list_change_nothing(monkeypatch):
    monkeypatch.setattr("reportgen.ingest.sources.table.BATCH_ROWS", 7)
    assert_as_expected(reportgen.evaluate(as_lists(TRUE), as_lists(PREDICTED)).to_dict())
    late = ["a"] * 6000 + ["['a', 'b']"]
    assert value(reportgen.evaluate(late, ["a"] * 6001).to_dict(), "micro.recall") == pytest.approx(
        6001 / 6002
    )


def test_several_files_and_patterns_are_models(read):
    files = {
        "t.csv": csv(columns(TRUE)),
        "good.csv": csv(columns(TRUE)),
        "poor.csv": csv(columns(SCORES), index=True),
    }
    in_files = read("poor.csv", "good.csv", "--truth-file", "t.csv", "--multilabel", files=files).document
    files = {"p.csv": csv(columns(TRUE, "true_"), columns(SCORES, "poor_"), columns(TRUE, "good_"))}
    in_columns = read("p.csv", *PATTERNS[:2], "--pred", "poor_*", "--pred", "good_*", files=files).document
    assert in_files["models"] == in_columns["models"]
    assert [one["name"] for one in in_files["models"]] == ["good", "poor"]
    assert in_files["models"][1]["overall"] == EXPECTED["overall"]


def test_a_baseline_file_must_have_the_same_true_sets(read):
    files = {"p.csv": csv(written(str)), "same.csv": csv(written(lambda row: json.dumps(row[::-1])))}
    assert read("p.csv", "--baseline", "same.csv", files=files).document["comparison"]["fixed"] == 0
    read(
        "p.csv", "--baseline", "b.csv", files={"b.csv": csv(written(lambda row: str(row[:1])))}
    ).assert_refused("disagree")


def test_a_missing_set_is_not_an_empty_one():
    document = reportgen.evaluate([["a"], [], None, []], [["a"], None, ["a"], []]).to_dict()
    assert (document["rows"], document["skipped_rows"]) == (3, 1)
    assert value(document, "accuracy") == value(document, "samples.f1") == pytest.approx(2 / 3)
    assert "missing_predictions" in codes(document)


def test_the_rules_for_labels_apply_inside_a_set():
    assert reportgen.evaluate([["Dog", "1"], []], [["dog.", "1.0", "DOG"], []])["accuracy"].value == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            json.dumps(["a, b", 'say "x"', "é😀", "a/b"]).replace("/", "\\/"),
            ["a, b", 'say "x"', "é😀", "a/b"],
        ),
        ("frozenset({'a'})", ["a"]),
        ("array(['a', 'b'], dtype='<U1')", ["a", "b"]),
        ("[1 20]", ["1", "20"]),
        ("{a,b c}", ["a", "b c"]),
        ("(0, 10] km", ["(0, 10] km"]),
        ("nan", None),
    ],
)
def test_lists_are_parsed_as_they_are_written(text, expected):
    assert parse_list(text) == expected


@pytest.mark.parametrize(
    "true",
    [
        ["tench, Tinca tinca", "goldfish, Carassius auratus", "crane"],
        ["very good", "good", "bad", "very bad", "not very good"],
        [f"{sex}|{age}" for sex in "fm" for age in ("young", "mid", "old")],
        ["1,5", "1", "5"],
        ["[red]", "[blue]"],
        ["(0, 10]", "(10, 20]"],
    ],
)
def test_names_that_only_look_like_several_stay_classes(true):
    assert set(cells(reportgen.evaluate(true, true).to_dict())) == {(label, label) for label in true}


KAGGLE = [
    " ".join(np.array(list("abcd"))[[bool(number >> bit & 1) for bit in range(4)]]) for number in range(1, 16)
]


@pytest.mark.parametrize(
    ("true", "predicted", "options", "words"),
    [
        (KAGGLE, KAGGLE, {}, "separator=' '"),
        (["a|b", "a", "b"], ["a", "a", "b"], {"multilabel": True}, "separator='|'"),
        ([["O", "O", "PER"]] * 3, [["O", "PER", "PER"]] * 3, {}, "tags for each token"),
        (["[0,10]", "[10,20]"], ["[0,10]", "[0,10]"], {}, "multilabel=True"),
        (["a", "b"], [["a", "b"], ["b", "a"]], {}, "multilabel=True"),
        (TRUE * 0, PREDICTED, {"multilabel": True}, "no true label in any row"),
        (TRUE, SCORES * 100, {}, "need threshold="),
        (TRUE, SCORES, {"threshold": {"7": 0.2}}, "no such label"),
        (TRUE, PREDICTED, {"threshold": 0.2}, "needs scores"),
        (TRUE, PREDICTED, {"scores": 1 - SCORES}, "whose score is low"),
        (TRUE, SCORES[:, :2], {}, "2 numbers a row"),
        (columns(TRUE), columns(SCORES).iloc[:, :2], {}, "classes"),
        ([0, 1], [0.2, 0.9], {"threshold": {1: 0.2}}, "only for multi-label"),
        *(
            (TRUE, PREDICTED, {name: given}, f"{name}=.* needs one label a row")
            for name, given in [
                ("cost", "0=2"),
                ("prevalence", "0=0.1"),
                ("ignore", 0),
                ("ordinal", True),
                ("path_separator", "/"),
            ]
        ),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(true, predicted, options, words):
    with pytest.raises(reportgen.InputError, match=words.replace("|", r"\|")):
        reportgen.evaluate(true, predicted, **options)


def test_bad_cells_are_named_with_their_line(read):
    header = "true_a,true_b,pred_a,pred_b\n1,0,1,0\n"
    read("p.csv", *PATTERNS, files={"p.csv": header + "2,0,1,0\n"}).assert_refused(
        "line 3", "true_a", "0 or 1"
    )
    read("p.csv", *PATTERNS, files={"p.csv": header + "1,0,1,\n"}).assert_refused(
        "line 3", "pred_b", "is empty"
    )
    read("p.csv", *PATTERNS, files={"p.csv": header + "1,0,0.3,x\n"}).assert_refused(
        "line 3", "pred_b", "a number"
    )
    read("p.csv", *PATTERNS, files={"p.csv": "true_a,true_b,pred_a\n1,0,1\n"}).assert_refused(
        "predictions for 'b'"
    )


def test_a_lazy_frame_is_refused_by_name():
    frame = pl.DataFrame({"y_true": as_lists(TRUE), "y_pred": as_lists(PREDICTED)}).lazy()
    with pytest.raises(reportgen.InputError, match="multi-label data need single rows"):
        reportgen.evaluate_table(frame)
