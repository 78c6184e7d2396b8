"""Each shape of cell that holds scores, natively and in each notation."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import reportgen
from tests.helpers import cells, codes, value
from tests.outputs_of_models import ANIMALS, as_probabilities, assert_figures_of, logits_and_labels

LOGITS, LABELS = logits_and_labels()
PROBABILITIES = as_probabilities(LOGITS)
NAMED = np.array(ANIMALS)[LABELS]
CLASSES = ["--classes", ",".join(ANIMALS)]


def by_label(row):
    return dict(zip(ANIMALS, row.tolist(), strict=True))


def best_first(row):
    pairs = sorted(by_label(row).items(), key=lambda pair: -pair[1])
    return [{"label": label, "score": score} for label, score in pairs]


SHAPES = {
    "list": np.ndarray.tolist,
    "object": by_label,
    "pairs": best_first,
    "zero-shot": lambda row: {"sequence": "Text.", "labels": ANIMALS, "scores": row.tolist()},
}
NOTATIONS = {
    **{f"{name} as JSON": lambda row, shape=shape: json.dumps(shape(row)) for name, shape in SHAPES.items()},
    **{f"{name} as Python": lambda row, shape=shape: repr(shape(row)) for name, shape in SHAPES.items()},
    "numpy's str": str,
    "numpy's str over lines": lambda row: np.array2string(row, max_line_width=20),
    "numpy's repr": lambda row: repr(row.astype(np.float32)),
    "numpy's scalars": lambda row: repr(list(row)),
    "tuple": lambda row: repr(tuple(row.tolist())),
}


def write_csv(scores, column="probs", truth=NAMED, **more):
    pd.DataFrame({"y_true": truth, **more, column: scores}).to_csv("p.csv", index=False)


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("column", ["prediction", "probs"])
def test_scores_as_text_give_their_figures(read, notation, column):
    write_csv([NOTATIONS[notation](row) for row in PROBABILITIES], column)
    assert_figures_of(read("p.csv", *CLASSES).document, LABELS, PROBABILITIES, within=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("path", ["p.parquet", "p.jsonl", "p.json"])
def test_native_cells_give_their_figures(read, shape, path):
    frame = pd.DataFrame({"label": NAMED, "logits": [SHAPES[shape](row) for row in LOGITS]})
    if path == "p.parquet":
        frame.to_parquet(path)
    else:
        frame.to_json(path, orient="records", lines=path == "p.jsonl", double_precision=15)
    document = read(path, *CLASSES).document
    assert_figures_of(document, LABELS, PROBABILITIES)
    assert "logits_softmax" in codes(document)
    assert reportgen.evaluate_table(frame, classes=ANIMALS)["log_loss"].value == pytest.approx(
        value(document, "log_loss")
    )


def test_an_arrow_map_is_an_object_of_label_to_score(read):
    maps = pa.array(
        [list(by_label(row).items()) for row in PROBABILITIES], pa.map_(pa.string(), pa.float64())
    )
    pq.write_table(pa.table({"label": NAMED, "scores": maps}), "p.parquet")
    assert_figures_of(read("p.parquet").document, LABELS, PROBABILITIES)


@pytest.mark.parametrize("name", ["{}", "p_{}", "{}_prob", "P({})", "score[{}]", "{}Probability"])
def test_a_column_for_each_class_may_carry_its_label_anywhere(read, name):
    columns = {name.format(label): PROBABILITIES[:, position] for position, label in enumerate(ANIMALS)}
    pd.DataFrame({"y_true": NAMED, **columns}).to_csv("p.csv")
    assert_figures_of(read("p.csv").document, LABELS, PROBABILITIES)


@pytest.mark.parametrize("prefix, arguments", [("logit_", []), ("d_", ["--score", "d_*"])])
def test_columns_of_logits_are_known_by_name_or_by_pattern(read, prefix, arguments):
    pd.DataFrame(LOGITS, columns=ANIMALS).add_prefix(prefix).assign(y_true=NAMED).to_csv("p.csv")
    assert_figures_of(read("p.csv", *arguments).document, LABELS, PROBABILITIES)


@pytest.mark.parametrize("row", [3, 7000], ids=["early", "late"])
@pytest.mark.parametrize(
    "cell", ["[0.5, 0.5]", "[0.2, 0.2, 0.2, 0.4]", "[0.5, NaN, 0.5]", "[0.5,", "", "oops"]
)
def test_a_bad_cell_is_named_with_its_line(read, cell, row):
    scores = ["[0.2, 0.3, 0.5]"] * 8000
    scores[row] = cell
    write_csv(scores, truth=np.arange(8000) % 3)
    read("p.csv").assert_refused(f"line {row + 2}", "'probs'")


def test_a_bad_cell_does_not_matter_in_a_row_that_is_left_out(read):
    write_csv(["[]", *map(str, PROBABILITIES.tolist())], truth=["", *LABELS])
    assert_figures_of(read("p.csv").document, LABELS, PROBABILITIES)


def test_a_true_label_that_is_in_no_object_is_a_class_that_is_always_missed(read):
    write_csv([json.dumps(by_label(row)) for row in PROBABILITIES], "prediction", ["fish", *NAMED[1:]])
    document = read("p.csv").document
    assert (document["rows"], value(document, "recall[fish]")) == (len(LABELS), 0)
    assert "log_loss" not in document["overall"]
    assert any("“fish”" in notice["message"] for notice in document["notices"])


def test_a_late_object_that_lacks_a_class_leaves_no_curves_and_says_so(read):
    scores = ['{"a": 0.5, "b": 0.3, "c": 0.2}'] * 7000 + ['{"b": 0.6, "c": 0.3}']
    write_csv(scores, "prediction", ["a", "b"] * 3500 + ["c"])
    document = read("p.csv").document
    assert cells(document) == {("a", "a"): 3500, ("b", "a"): 3500, ("c", "b"): 1}
    assert value(document, "top2") == 1
    assert "only_best_few" in codes(document)
    assert "roc_auc" not in document["averages"]["macro"]


@pytest.mark.parametrize(
    "scores", [1 / (1 + np.exp(-LOGITS)), 100 * PROBABILITIES], ids=["sigmoids", "percent"]
)
def test_scores_that_are_plainly_no_logits_only_rank(scores):
    document = reportgen.evaluate(LABELS, scores).to_dict()
    assert document == reportgen.evaluate(LABELS, scores, scores_are="ranks").to_dict() | {
        "settings": document["settings"],
        "notices": document["notices"],
    }
    assert codes(document) == ["ranking_metrics_only"]


def test_scores_said_to_be_probabilities_must_be(read):
    write_csv(list(map(str, LOGITS.tolist())), truth=LABELS)
    read("p.csv", "--scores-are", "probabilities").assert_refused("line 2")


def test_only_the_last_rows_may_show_that_scores_are_logits():
    logits = np.random.default_rng(0).random((200_000, 2))
    logits[-1] = [-3, 4]
    truth = np.arange(len(logits)) % 2
    assert_figures_of(reportgen.evaluate(truth, logits).to_dict(), truth, as_probabilities(logits))
    cut = reportgen.evaluate(truth, logits, threshold=0.6)["recall[1]"].value
    assert cut == pytest.approx(np.mean(as_probabilities(logits)[truth == 1, 1] >= 0.6))


def test_text_in_a_cell_is_never_run(read, tmp_path):
    write_csv(["[0.4, 0.6]", "[0.4, 0.6]", "[open('made', 'w'), 0.6]"], truth=[0, 1, 1])
    read("p.csv").assert_refused("line 4")
    assert not (tmp_path / "made").exists()


def test_iterators_lose_no_rows_when_scores_are_given_by_class():
    true, scores = ["a", "b", "b"], {"a": [0.9, 0.2, 0.6], "b": [0.1, 0.8, 0.4]}
    iterators = {label: iter(values) for label, values in scores.items()}
    from_iterators = reportgen.evaluate(iter(true), scores=iterators)
    assert from_iterators.to_dict() == reportgen.evaluate(true, scores=scores).to_dict()
