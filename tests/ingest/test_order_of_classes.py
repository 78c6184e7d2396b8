"""Which column of an array, frame or sparse matrix `evaluate` takes for which class."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import reportgen

CLASSES = ["dog", "cat", "cow"]
TRUE = ["dog", "dog", "dog", "cat", "cat", "cow"]
ONE_HOT = np.array([[label == column for column in CLASSES] for label in TRUE], dtype=int)
SCORES = 0.1 + 0.7 * ONE_HOT
ALL_FOUND = {"dog": 3, "cat": 2, "cow": 1}
LAYOUTS = {
    "array": (TRUE, SCORES),
    "numbered frame": (TRUE, pd.DataFrame(SCORES, columns=["p0", "p1", "p2"])),
    "titled frame": (TRUE, pd.DataFrame(SCORES, columns=CLASSES).add_prefix("p_").iloc[:, ::-1]),
    "sparse": (sparse.csr_matrix(ONE_HOT), sparse.csr_matrix(ONE_HOT)),
}


def found(*arrays, **options):
    return reportgen.evaluate(*arrays, **options).to_frame().tp.to_dict()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_to_list_the_classes_gives_the_same_figures(layout, tmp_path):
    lines, config = tmp_path / "classes.txt", tmp_path / "options.toml"
    lines.write_text("\n".join(CLASSES))
    config.write_text(f"[tool.reportgen]\nclasses = {json.dumps(CLASSES)}")
    by_code = dict(enumerate(CLASSES))
    for classes in (CLASSES, np.array(CLASSES), iter(CLASSES), "dog,cat,cow", lines, {"id2label": by_code}):
        assert found(*LAYOUTS[layout], classes=classes) == ALL_FOUND
    assert found(*LAYOUTS[layout], config=config) == ALL_FOUND


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_set_of_classes_has_no_order_and_is_refused(layout):
    with pytest.raises(reportgen.InputError, match="in the order of their scores"):
        found(*LAYOUTS[layout], classes=set(CLASSES))


def test_the_file_of_classes_is_never_overwritten(tmp_path):
    path = tmp_path / "classes.json"
    path.write_text(json.dumps(CLASSES))
    with pytest.raises(reportgen.InputError):
        reportgen.evaluate(TRUE, SCORES, classes=path).save(path)
    assert json.loads(path.read_text()) == CLASSES


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("prefix", [None, "is"])
def test_one_hot_columns_go_by_their_titles(frame, prefix):
    true = frame(pd.get_dummies(TRUE, prefix=prefix).to_dict("list"))
    assert found(true, SCORES, classes=CLASSES) == ALL_FOUND


def test_one_hot_columns_of_numbers_go_by_their_titles():
    true = [0, 0, 0, 1, 1, 2]
    assert found(pd.get_dummies(true), true, classes=[2, 1, 0]) == {"0": 3, "1": 2, "2": 1}


@pytest.mark.parametrize("true", [TRUE, pd.DataFrame(ONE_HOT, columns=CLASSES)])
def test_a_baseline_s_columns_go_by_their_titles(true):
    same = pd.DataFrame(SCORES, columns=CLASSES)[sorted(CLASSES)]
    comparison = reportgen.evaluate(true, SCORES, baseline_pred=same, classes=CLASSES).to_dict()["comparison"]
    assert comparison["baseline"]["overall"]["accuracy"]["value"] == 1


def test_a_titled_baseline_is_not_read_by_position():
    baseline = pd.DataFrame(SCORES, columns=CLASSES)
    with pytest.raises(reportgen.InputError, match="give classes="):
        found(ONE_HOT.argmax(axis=1), SCORES, baseline_pred=baseline, names=sorted(CLASSES))


def test_titles_that_partly_contradict_the_classes_are_refused():
    with pytest.raises(reportgen.InputError, match="Title each column with its class"):
        found(TRUE, pd.DataFrame(SCORES, columns=["cat", "dog", "cwo"]), classes=CLASSES)
