"""Files and values as pandas, Polars, Spark and spreadsheet libraries leave them."""

import json
import zipfile
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet as pq
import pytest

import reportgen
from tests.helpers import cells, labels, value

ROWS = pd.DataFrame({"y_true": list("aaaabbb"), "y_pred": list("aaabbba")})
EXPECTED = {("a", "a"): 3, ("a", "b"): 1, ("b", "b"): 2, ("b", "a"): 1}
COUNTED = ROWS.groupby(["y_true", "y_pred"]).size()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in [["y_true", "y_pred"], *rows]:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "counts",
    [
        COUNTED,
        ROWS.value_counts(),
        ROWS.groupby(["y_true", "y_pred"], as_index=False).size(),
        pl.from_pandas(ROWS).group_by("y_true", "y_pred").len(),
        pl.from_pandas(ROWS).lazy().group_by("y_true", "y_pred").len(),
        duckdb.from_df(ROWS).aggregate("y_true, y_pred, count(*)"),
    ],
    ids=["size", "value_counts", "size as a frame", "Polars", "lazy Polars", "DuckDB"],
)
def test_each_librarys_group_by_is_counts(counts):
    assert cells(reportgen.evaluate_table(counts).to_dict()) == EXPECTED


def test_a_feature_called_size_is_no_count_beside_a_measure_with_a_few_ties():
    table = pd.concat([ROWS] * 10, ignore_index=True).assign(
        size=np.arange(70) % 9, price=np.arange(70).clip(2) / 7
    )
    assert reportgen.evaluate_table(table).to_dict()["rows"] == 70


def test_merged_cells_are_filled(read):
    COUNTED.rename("n").to_excel("named.xlsx")
    COUNTED.to_excel("unnamed.xlsx")
    assert cells(read("named.xlsx").document) == EXPECTED
    read("unnamed.xlsx").assert_refused("--count 0")
    assert cells(read("unnamed.xlsx", "--count", "0").document) == EXPECTED


def test_merged_cells_that_cannot_be_filled_are_refused(read):
    pytest.importorskip("pandas", "2.2", "Older pandas writes merged cells as a damaged file")
    COUNTED.rename("n").to_excel("p.ods")
    read("p.ods").assert_refused("merged", ".xlsx")
    ROWS.to_excel("plain.ods")
    assert cells(read("plain.ods").document) == EXPECTED


def test_a_hidden_sheet_is_passed_over_and_two_that_fit_need_the_option(read):
    book = workbook(Old=[["a", "b"], ["b", "b"]], New=[["a", "a"], ["b", "b"]])
    book.save("both.xlsx")
    book["Old"].sheet_state = "hidden"
    book.save("hidden.xlsx")
    assert value(read("hidden.xlsx").document, "accuracy") == 1
    read("both.xlsx").assert_refused("'Old', 'New'", "--sheet Old")
    assert value(read("both.xlsx", "--sheet", "Old").document, "accuracy") == 0.5
    read("hidden.xlsx", "--sheet", "Newer").assert_refused("--sheet Newer")


def test_a_formula_with_no_stored_value_is_refused_and_one_with_a_value_is_read(read):
    workbook(Run=[["a", "a", "=1+1"], ["b", "b"]]).save("unused.xlsx")
    assert value(read("unused.xlsx").document, "accuracy") == 1
    workbook(Run=[[1, 1], [2, "=1+1"]]).save("p.xlsx")
    read("p.xlsx").assert_refused("row 3", "'y_pred'", "formula")
    with zipfile.ZipFile("p.xlsx") as unsaved, zipfile.ZipFile("saved.xlsx", "w") as saved:
        for name in unsaved.namelist():
            text = unsaved.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            saved.writestr(name, text.replace(b"<v></v>", b"<v>2</v>"))
    assert value(read("saved.xlsx").document, "accuracy") == 1


def test_a_folders_links_are_followed_or_refused(read):
    files = {"out/0.csv": ROWS[:3].to_csv(index=False), "elsewhere/1.csv": ROWS[3:].to_csv(index=False)}
    read("out", files=files)
    Path("out/more").symlink_to("../elsewhere")
    assert cells(read("out").document) == EXPECTED
    for target, words in [("gone.csv", "leads nowhere"), ("link", "leads nowhere"), (".", "count twice")]:
        Path("out/link").symlink_to(target)
        read("out").assert_refused("out/link", words)
        Path("out/link").unlink()


@pytest.mark.parametrize(
    ("kind", "telltale"), [("Delta", "_delta_log/0.json"), ("Iceberg", "metadata/00001.metadata.json")]
)
@pytest.mark.parametrize("folder", ["top", "top/table", "top/table/data/split=test"])
def test_a_versioned_table_is_refused(read, kind, telltale, folder):
    files = {f"top/table/{telltale}": "{}", "top/table/data/split=test/0.csv": ROWS.to_csv()}
    read(folder, files=files).assert_refused(kind, "evaluate_table")


def test_parquet_is_read_whatever_it_is_called(read):
    ROWS.to_parquet("df.parquet.gzip", compression="gzip")
    Path("out").mkdir()
    ROWS[:3].to_parquet("out/000000_0", index=False)
    ROWS[3:].to_parquet("out/000001_0", index=False)
    assert cells(read("df.parquet.gzip").document) == cells(read("out").document) == EXPECTED


@pytest.mark.parametrize("extension", [".{}", ""])
def test_formats_that_are_not_read_are_named(read, extension):
    pyarrow.orc.write_table(pa.table(ROWS), "p" + extension.format("orc"))
    read("p" + extension.format("orc")).assert_refused("ORC")
    arff = "q" + extension.format("arff")
    read(arff, files={arff: "% made by Weka\n@RELATION x\n@attribute y {a,b}\n@data\na\n"}).assert_refused(
        "ARFF"
    )


def test_minus_zero_is_zero(tmp_path):
    table = pd.DataFrame({"y_true": [0.0, 1.0], "y_pred": np.round([-0.2, 0.9])})
    table.to_parquet(tmp_path / "p.parquet")
    table.to_csv(tmp_path / "p.csv")
    for source in (
        table,
        table.astype(object),
        duckdb.from_df(table),
        tmp_path / "p.parquet",
        tmp_path / "p.csv",
    ):
        assert cells(reportgen.evaluate_table(source).to_dict()) == {("0", "0"): 1, ("1", "1"): 1}


def test_periods_and_intervals_are_shown_as_pandas_shows_them(read):
    months = pd.PeriodIndex(["2024-01"] * 4 + ["2024-02"] * 2 + [None], freq="M")
    table = ROWS.assign(month=months, age=pd.arrays.IntervalArray.from_tuples([(0, 10)] * 7))
    table.to_parquet("p.parquet")
    banded = table.assign(age=pd.cut(np.arange(1, 8), [0, 10]))
    by = ["month", "age"]
    documents = [reportgen.evaluate_table(one, by=by).to_dict() for one in (table, banded, "p.parquet")]
    for document in documents:
        assert {part["value"] for part in document["slices"]} == {"2024-01", "2024-02", None, "(0, 10]"}


def test_a_single_precision_score_reaches_the_threshold_that_it_is_written_as():
    scores = np.float32([0.1, 0.3, 0.7, 0.9])
    single, double = (
        reportgen.evaluate([0, 0, 1, 1], scores=one, threshold=0.7).to_dict()
        for one in (scores, scores.astype(str))
    )
    assert value(single, "accuracy") == 1
    assert single["thresholds"] == double["thresholds"]
    assert value(single, "ece") == pytest.approx(value(double, "ece"))


@pytest.mark.parametrize("kind", [name for name in ("decimal32", "decimal128") if hasattr(pa, name)])
def test_decimals_are_plain_numbers(kind):
    true = pa.array([Decimal("1.50"), Decimal("10.00"), None], getattr(pa, kind)(5, 2))
    assert cells(reportgen.evaluate(true, [1.5, 10, 10]).to_dict()) == {("1.5", "1.5"): 1, ("10", "10"): 1}


def test_128_bit_integers_are_read_from_frames_and_named_in_files(read):
    frame = pl.DataFrame({"y_true": pl.Series([1, 2], dtype=pl.Int128), "y_pred": [1, 2]})
    for report in (*map(reportgen.evaluate_table, [frame, frame.lazy()]), reportgen.evaluate(*frame)):
        assert value(report.to_dict(), "accuracy") == 1
    frame.write_parquet("p.parquet")
    read("p.parquet").assert_refused("64 bits", "type")


def test_a_range_index_that_no_longer_fits_is_no_column(read):
    indexed = pa.Table.from_pandas(ROWS.rename_axis("id")[["y_pred"]])
    pq.write_table(indexed.slice(3), "p.parquet")
    ROWS.rename_axis("id")[3:][["y_true"]].to_csv("t.csv")
    assert value(read("p.parquet", "--truth-file", "t.csv").document, "accuracy") == 0.5


def test_a_lazy_frame_keeps_an_enums_order():
    order = ["low", "mid", "high"]
    polars = pl.LazyFrame({"y_true": pl.Series(order, dtype=pl.Enum(order)), "y_pred": order})
    duck = duckdb.sql(f"select x::enum{tuple(order)} y_true, x y_pred from unnest({order}) t(x)")
    assert [labels(reportgen.evaluate_table(frame).to_dict()) for frame in (polars, duck)] == [order, order]


@pytest.mark.parametrize("source", ["d/1.json", "d"])
def test_a_key_that_first_occurs_late_is_a_column(read, source):
    early, late = {"y_true": "a", "y_pred": "a"}, {"y_true": "b", "y_pred": "b", "region": "north"}
    files = {"d/1.json": (json.dumps(early) + "\n") * 90_000 + json.dumps(late)}
    slices = read(source, "--by", "region", files=files).document["slices"]
    assert {part["value"]: part["rows"] for part in slices} == {None: 90_000, "north": 1}
    assert read(source, "--where", "region=north").document["rows"] == 1


def test_backslash_escapes_that_first_occur_late_are_read(read):
    text = "text,y_true,y_pred\n" + "plain,a,a\n" * 300_000 + '"x \\", y",b,a\n"ends\\\\",b,b\n'
    found = cells(read("p.csv", files={"p.csv": text}).document)
    assert found == {("a", "a"): 300_000, ("b", "a"): 1, ("b", "b"): 1}


@pytest.mark.parametrize("by", ["y_true", "y_pred"])
def test_a_crosstab_is_read_either_way_round_as_pandas_prints_it(read, by):
    other = "y_pred" if by == "y_true" else "y_true"
    lopsided = ROWS[:-1]
    pd.crosstab(lopsided[by], lopsided[other]).to_csv("m.csv")
    _, *rows = Path("m.csv").read_text().splitlines()
    files = {"m.csv": "\n".join([f"{other},a,b", f"{by},,", *rows])}
    assert cells(read("m.csv", "--matrix", files=files).document) == {
        ("a", "a"): 3,
        ("a", "b"): 1,
        ("b", "b"): 2,
    }
