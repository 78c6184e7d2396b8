"""Hugging Face datasets, in memory and saved."""

import datasets
import numpy as np
import pytest

import reportgen
from tests.helpers import cells, labels
from tests.outputs_of_models import ANIMALS, as_probabilities, assert_figures_of, logits_and_labels
from tests.recipes import run_recipe

pytestmark = pytest.mark.xdist_group("torch")  # one worker pays for the import
LOGITS, LABELS = logits_and_labels()
PREDICTED = LOGITS.argmax(axis=1)


def cells_by_name(rows=slice(None)):
    names = np.array(ANIMALS)
    return cells(reportgen.evaluate(names[LABELS[rows]], names[PREDICTED[rows]]).to_dict())


@pytest.fixture
def dataset():
    rows = datasets.Dataset.from_dict({"label": LABELS, "idx": range(len(LABELS))})
    return rows.cast_column("label", datasets.ClassLabel(names=ANIMALS))


def test_the_datasets_recipe(dataset):
    document = run_recipe("Datasets", dataset=dataset, predictions=PREDICTED)
    assert cells(document) == cells_by_name()
    assert labels(document) == ANIMALS


@pytest.mark.parametrize("format", [None, "numpy", "pandas"])
def test_only_the_rows_that_a_filter_and_a_shuffle_leave_are_read(dataset, format):
    some = dataset.add_column("pred", PREDICTED).filter(lambda row: row["idx"] % 2).shuffle(seed=1)
    document = reportgen.evaluate_table(some.with_format(format)).to_dict()
    assert cells(document) == cells_by_name(slice(1, None, 2))


def test_a_column_of_a_dataset_is_an_array(dataset):
    shuffled = dataset.add_column("logits", LOGITS.tolist()).shuffle(seed=1)
    document = reportgen.evaluate(shuffled["label"], shuffled["logits"]).to_dict()
    assert_figures_of(document, LABELS, as_probabilities(LOGITS))
    # Before version 4, a column was a plain list, with no names.
    assert labels(document) == (["0", "1", "2"] if isinstance(shuffled["label"], list) else ANIMALS)


def test_a_saved_dataset_is_read_with_its_names_and_without_its_caches(read, dataset):
    dataset.add_column("logits", LOGITS.tolist()).save_to_disk("saved", num_shards=3)
    datasets.load_from_disk("saved").map(lambda row: {"label": 0})  # leaves an Arrow file in the folder
    document = read("saved").document
    assert_figures_of(document, LABELS, as_probabilities(LOGITS))
    assert labels(document) == ANIMALS


def test_parquet_from_a_dataset_keeps_its_names_unless_others_are_given(read, dataset):
    dataset.add_column("pred", PREDICTED).to_parquet("p.parquet")
    assert cells(read("p.parquet").document) == cells_by_name()
    renamed = read("p.parquet", "--names", "n.json", files={"n.json": '["x", "y", "z"]'})
    assert labels(renamed.document) == ["x", "y", "z"]


def test_splits_are_never_pooled(read, dataset):
    scored = dataset.add_column("pred", PREDICTED)
    splits = datasets.DatasetDict(train=scored, test=scored)
    splits.save_to_disk("saved")
    read("saved").assert_refused("'test'", "'train'")
    assert read("saved/test").document["rows"] == len(LABELS)
    with pytest.raises(reportgen.InputError, match="split"):
        reportgen.evaluate_table(splits)
