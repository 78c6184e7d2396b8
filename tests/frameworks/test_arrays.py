"""scikit-learn, numpy, pandas and Arrow."""

import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import reportgen
from tests.helpers import cells, codes, labels, value
from tests.outputs_of_models import ANIMALS, as_probabilities, assert_figures_of, logits_and_labels
from tests.recipes import FRAMEWORKS, blocks, run_commands, run_recipe

LOGITS, LABELS = logits_and_labels()
PROBABILITIES = as_probabilities(LOGITS)
NAMED = np.array(ANIMALS)[LABELS]


def test_the_scikit_learn_recipe():
    model = LogisticRegression().fit(LOGITS, NAMED)
    document = run_recipe("scikit-learn", model=model, X_test=LOGITS, y_test=NAMED)
    assert_figures_of(document, np.searchsorted(model.classes_, NAMED), model.predict_proba(LOGITS))
    assert "logits_softmax" not in codes(document)


def test_margins_that_only_rank_are_left_as_they_are():
    margins = LinearSVC().fit(LOGITS, LABELS).decision_function(LOGITS)
    document = reportgen.evaluate(LABELS, margins, scores_are="ranks").to_dict()
    expected = metrics.average_precision_score(np.eye(3)[LABELS], margins)
    assert value(document, "macro.average_precision") == pytest.approx(expected)
    assert "log_loss" not in document["overall"]


def test_the_numpy_recipe(command):
    run_recipe("NumPy files", logits=LOGITS.astype(np.float32), labels=NAMED)
    run_commands(command, blocks(FRAMEWORKS, "NumPy files")["sh"].strip() + " --json figures.json")
    document = pd.read_json("figures.json", typ="series").to_dict()
    assert_figures_of(document, LABELS, PROBABILITIES)
    assert labels(document) == ANIMALS
    assert "logits_softmax" in codes(document)


@pytest.mark.parametrize(
    "convert",
    [
        np.asarray,
        np.asfortranarray,
        np.ndarray.tolist,
        list,
        pd.DataFrame,
        lambda matrix: matrix.astype(">f8"),
        lambda matrix: pd.Series(list(matrix)),
        lambda matrix: pa.array(matrix.tolist()),
        lambda matrix: pl.Series(matrix),
        lambda matrix: [dict(enumerate(row)) for row in matrix],
    ],
)
@pytest.mark.parametrize(
    "scores", [LOGITS, PROBABILITIES, np.log(PROBABILITIES)], ids=["logits", "p", "log p"]
)
def test_scores_in_any_container_give_the_same_figures(convert, scores):
    assert_figures_of(reportgen.evaluate(LABELS, convert(scores)).to_dict(), LABELS, PROBABILITIES)
    beside_labels = reportgen.evaluate(LABELS, scores.argmax(axis=1), scores=convert(scores))
    assert_figures_of(beside_labels.to_dict(), LABELS, PROBABILITIES)


@pytest.mark.parametrize("kind", [np.float32, np.uint8, bool])
def test_one_hot_rows_are_labels(kind):
    document = reportgen.evaluate(np.eye(3, dtype=kind)[LABELS], PROBABILITIES).to_dict()
    assert_figures_of(document, LABELS, PROBABILITIES)


def test_dummy_columns_name_the_classes():
    dummies = pd.get_dummies(pd.Categorical(NAMED, ANIMALS))
    document = reportgen.evaluate(dummies, PROBABILITIES).to_dict()
    assert_figures_of(document, LABELS, PROBABILITIES)
    assert labels(document) == ANIMALS


def test_a_row_that_is_not_one_hot_is_named():
    truth = np.eye(3)[LABELS]
    truth[7] = [0, 0, 0]
    with pytest.raises(reportgen.InputError, match=r"row 8.*multilabel=True"):
        reportgen.evaluate(truth, PROBABILITIES)


@pytest.mark.parametrize("truth", [NAMED, LABELS + 1, LABELS * 10], ids=["words", "from 1", "gaps"])
def test_labels_that_are_no_positions_need_classes(truth):
    with pytest.raises(reportgen.InputError, match="classes="):
        reportgen.evaluate(truth, LOGITS)
    classes = [truth[position == LABELS][0] for position in range(3)]
    assert_figures_of(reportgen.evaluate(truth, LOGITS, classes=classes).to_dict(), LABELS, PROBABILITIES)


def test_a_width_that_does_not_fit_the_classes_is_refused():
    with pytest.raises(reportgen.InputError, match=r"3 numbers a row.*names 2"):
        reportgen.evaluate(NAMED, LOGITS, classes=ANIMALS[:2])


@pytest.mark.parametrize(
    "names",
    [ANIMALS, tuple(ANIMALS), dict(enumerate(ANIMALS)), {name: code for code, name in enumerate(ANIMALS)}],
    ids=["list", "tuple", "id2label", "label2id"],
)
@pytest.mark.parametrize("predictions", [LOGITS, LOGITS.argmax(axis=1)], ids=["logits", "labels"])
def test_names_come_in_any_usual_form(names, predictions):
    document = reportgen.evaluate(LABELS, predictions, names=names).to_dict()
    assert cells(document) == cells(reportgen.evaluate(NAMED, np.array(ANIMALS)[LOGITS.argmax(1)]).to_dict())
    assert labels(document) == ANIMALS


def test_an_arrow_record_batch_is_a_table():
    batch = pa.record_batch({"label": LABELS, "logits": LOGITS.tolist()})
    assert_figures_of(reportgen.evaluate_table(batch).to_dict(), LABELS, PROBABILITIES)


def test_a_large_array_of_logits_is_copied_once_and_left_unchanged():
    logits, truth = logits_and_labels(rows=20_000, classes=300)
    logits = logits.astype(np.float32)
    before = logits.copy()
    tracemalloc.start()
    reportgen.evaluate(truth, logits)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.6 * logits.nbytes  # the probabilities are doubles
    assert (logits == before).all()
