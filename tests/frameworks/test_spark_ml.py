import numpy as np
import pytest

import reportgen
from tests.helpers import cells
from tests.outputs_of_models import as_probabilities, assert_figures_of, logits_and_labels
from tests.recipes import run_recipe

pytestmark = pytest.mark.xdist_group("spark")
FEATURES, LABELS = logits_and_labels()


def to_pandas(frame):
    pytest.importorskip("pandas", "2.2", "Spark converts only to pandas 2.2 or newer")
    return frame.toPandas()


@pytest.fixture(scope="module")
def test_set(spark):
    from pyspark.ml.linalg import Vectors

    rows = [(float(label), Vectors.dense(row)) for label, row in zip(LABELS, FEATURES, strict=True)]
    return spark.createDataFrame(rows, ["label", "features"])


@pytest.fixture(scope="module")
def model(test_set):
    from pyspark.ml.classification import LogisticRegression

    return LogisticRegression(maxIter=5).fit(test_set)


@pytest.fixture(scope="module")
def probabilities(model):
    return as_probabilities(FEATURES @ model.coefficientMatrix.toArray().T + model.interceptVector.toArray())


def test_the_spark_recipe(model, test_set, probabilities, tmp_path):
    document = run_recipe("Spark ML", model=model, test=test_set, folder=str(tmp_path / "scored"))
    assert_figures_of(document, LABELS, probabilities)
    assert cells(reportgen.evaluate_table(model.transform(test_set)).to_dict()) == cells(document)


@pytest.mark.parametrize("format", ["parquet", "json"])
def test_everything_that_a_model_adds_is_read_as_spark_writes_it(
    read, model, test_set, probabilities, format, tmp_path
):
    model.transform(test_set).repartition(2).write.save(str(tmp_path / "scored"), format)
    assert_figures_of(read("scored").document, LABELS, probabilities)


def test_vectors_are_read_from_pandas_and_from_its_csv(read, model, test_set, probabilities):
    frame = to_pandas(model.transform(test_set))
    assert_figures_of(reportgen.evaluate_table(frame).to_dict(), LABELS, probabilities)
    frame.to_csv("p.csv")
    assert_figures_of(read("p.csv").document, LABELS, probabilities)


@pytest.mark.parametrize("format", ["parquet", "json", "csv"])
def test_sparse_vectors_mix_with_dense_ones(read, spark, format, tmp_path):
    from pyspark.ml.linalg import Vectors

    rows = [
        (0.0, Vectors.sparse(3, {0: 0.75, 2: 0.25})),
        (1.0, Vectors.dense(0.5, 0.25, 0.25)),
        (2.0, Vectors.sparse(3, {2: 1.0})),
    ]
    frame = spark.createDataFrame(rows, ["label", "probability"])
    if format == "csv":
        to_pandas(frame).to_csv(tmp_path / "scored")
    else:
        frame.write.save(str(tmp_path / "scored"), format)
    assert_figures_of(read("scored").document, [0, 1, 2], np.array([row.toArray() for _, row in rows]))
