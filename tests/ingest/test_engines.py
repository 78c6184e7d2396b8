import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reportgen
from tests.helpers import codes, estimates, synthetic

pytestmark = pytest.mark.xdist_group("spark")
OPTIONS = {"baseline_pred": "old", "by": ["region"], "weight": "w", "where": {"test": True}, "ignore": 3}
POOLS = []  # a pool must outlive what was allocated from it


@pytest.fixture(scope="module")
def table():
    true, predicted = synthetic(400, 4)
    random = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "label": true,
            "prediction": np.where(np.arange(400) % 50, predicted, np.nan),
            "old": synthetic(400, 4, 0.6, seed=2)[1],
            "region": random.choice(["north", "south", None], 400),
            "w": random.integers(0, 9, 400) / 2,
            "test": random.random(400) < 0.8,
        }
    )


@pytest.fixture(params=["pandas", "arrow", "polars", "lazy polars", "duckdb", "spark"])
def convert(request, tmp_path):
    def to_engine(frame):
        frame.to_parquet(path := str(tmp_path / "p.parquet"))
        return {
            "pandas": lambda: frame,
            "arrow": lambda: pa.table(frame),
            "polars": lambda: pl.read_parquet(path),
            "lazy polars": lambda: pl.scan_parquet(path),
            "duckdb": lambda: duckdb.read_parquet(path),
            "spark": lambda: request.getfixturevalue("spark").read.parquet(path),
        }[request.param]()

    return to_engine


@pytest.mark.parametrize("options", [{}, OPTIONS], ids=["plain", "everything"])
def test_every_engine_agrees_with_a_file(convert, table, options, tmp_path):
    table.to_csv(tmp_path / "p.csv")
    expected = reportgen.evaluate_table(tmp_path / "p.csv", **options).to_dict()
    found = reportgen.evaluate_table(convert(table), **options).to_dict()
    for key in ("cells", "skipped_rows", "overall", "classes", "comparison", "slices"):
        assert found[key] == expected[key]


def test_every_engine_refuses_negative_weights(convert, table):
    with pytest.raises(reportgen.InputError, match="'w'"):
        reportgen.evaluate_table(convert(table.assign(w=table.w - 1)), weight="w")


def test_only_the_tally_leaves_the_engine():
    rows = duckdb.sql("select i % 3 as y_true, i % 2 as y_pred from range(30000000) t(i)")
    usual, watched = pa.default_memory_pool(), pa.proxy_memory_pool(pa.default_memory_pool())
    POOLS.append(watched)
    pa.set_memory_pool(watched)
    try:
        assert reportgen.evaluate_table(rows).to_dict()["rows"] == 30_000_000
    finally:
        pa.set_memory_pool(usual)
    assert 0 < watched.max_memory() < 1_000_000


def test_what_needs_single_rows_is_refused_for_a_lazy_frame(table):
    with pytest.raises(reportgen.InputError, match="collect"):
        reportgen.evaluate_table(pl.from_pandas(table).lazy(), examples="region")


def test_the_documented_sql_feeds_count(table, tmp_path):
    query = "SELECT label AS y_true, old AS y_pred, COUNT(*) AS n FROM predictions GROUP BY 1, 2"
    duckdb.from_df(table).query("predictions", query).write_csv(str(tmp_path / "counts.csv"))
    counted = reportgen.evaluate_table(tmp_path / "counts.csv").to_dict()
    assert list(estimates(counted)) == list(estimates(reportgen.evaluate(table.label, table.old).to_dict()))
    assert "counts_recognised" in codes(counted)


def test_every_engine_can_filter_on_missing_values(convert, table):
    found = reportgen.evaluate_table(convert(table), where="region=").to_dict()
    assert found["rows"] == table.region.isna().sum()


def test_every_engine_reads_a_column_with_a_dot_in_its_name(convert, table):
    dotted = table.rename(columns={"label": "y.true", "w": "row.weight", "region": "a.b"})
    found = reportgen.evaluate_table(convert(dotted), weight="row.weight", by="a.b").to_dict()
    assert found["slices"][0]["column"] == "a.b"
    assert found["cells"] == reportgen.evaluate_table(table, weight="w").to_dict()["cells"]


def test_every_engine_allows_for_repeated_ids(convert, table):
    stacked = pd.concat([table.assign(id=table.index, seed=seed) for seed in range(3)], ignore_index=True)
    with pytest.raises(reportgen.InputError, match="where='seed=0'"):
        reportgen.evaluate_table(convert(stacked))
    found = reportgen.evaluate_table(convert(stacked), where={"seed": [0, 2]}).to_dict()
    assert found["overall"]["accuracy"] == pytest.approx(
        reportgen.evaluate_table(table).to_dict()["overall"]["accuracy"]
    )
