import gzip
import io
import json
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reportgen
from reportgen.ingest.sources.json_quick import read_quickly
from reportgen.ingest.sources.json_values import decode, json_array
from reportgen.sums import add_up
from tests.helpers import cells, labels

WORDS = [
    "cat",
    "żółw",
    "a,b",
    'say "hi"',
    "two\nlines",
    "x;y",
    "01",
    "1.10",
    "9007199254740993",
    "2024-01-02",
    "日本",
]
CLEAN = "y_true,y_pred\na,a\nb,a\nb,b\n"
EXPECTED = {("a", "a"): 1, ("b", "a"): 1, ("b", "b"): 1}


def write_zstd(frame, path):
    with pa.output_stream(path, compression="zstd") as stream:
        stream.write(frame.to_csv().encode())


def write_arrow_stream(frame, path):
    table = pa.Table.from_pandas(frame)
    with pa.ipc.new_stream(path, table.schema) as writer:
        writer.write_table(table)


def write_shards(frame, path):
    path.mkdir()
    (path / "_SUCCESS").touch()
    (path / "part-2.csv").touch()
    frame[:1].to_csv(path / "part-0.csv", index=False)
    frame[1:].iloc[:, ::-1].to_csv(path / "part-1.csv", index=False)


WRITERS = {
    "p.csv": lambda frame, path: frame.to_csv(path),
    "semicolon.CSV": lambda frame, path: frame.to_csv(
        path, sep=";", encoding="utf-8-sig", lineterminator="\r\n"
    ),
    "p.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "bar.txt": lambda frame, path: frame.to_csv(path, sep="|", index=False, quoting=1),
    "p.csv.GZ": lambda frame, path: path.write_bytes(gzip.compress(frame.to_csv().encode())),
    "p.csv.zst": write_zstd,
    "p.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "lines.json": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "records.json": lambda frame, path: frame.to_json(path, orient="records", indent=2),
    "columns.json": lambda frame, path: frame.to_json(path),
    "p.parquet": lambda frame, path: frame.to_parquet(path),
    "p.feather": lambda frame, path: frame.to_feather(path),
    "p.arrow": write_arrow_stream,
    "p.xlsx": lambda frame, path: frame.to_excel(path),
    "folder": write_shards,
}


def tables(values):
    one = st.sampled_from(values)
    return st.lists(st.tuples(one, st.none() | one), max_size=20).map(
        lambda rows: [(values[0], values[0]), *rows]
    )


@settings(max_examples=20)
@given(tables(WORDS) | tables([0, 1, 2, 10]) | tables([True, False]) | tables([0.5, 1.5, 2.0]))
def test_the_same_rows_give_the_same_result_through_every_format(rows):
    def figures(report):
        return {key: part for key, part in report.to_dict().items() if key not in ("notices", "findings")}

    expected = figures(reportgen.evaluate(*zip(*rows, strict=True)))
    text = {value: str(value).removesuffix(".0") for row in rows for value in row} | {None: None}
    assert cells(expected) == Counter((text[true], text[predicted]) for true, predicted in rows)
    frame = pd.DataFrame(rows, columns=["y_true", "y_pred"])
    assert figures(reportgen.evaluate_table(frame)) == expected
    with tempfile.TemporaryDirectory() as folder:
        for name, write in WRITERS.items():
            write(frame, Path(folder, name))
            assert figures(reportgen.evaluate_table(Path(folder, name))) == expected, name


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\ny_true;y_pred\na;a\nb;a\nb;b\n",
        "Predictions\nModel:,resnet\n\ny_true,y_pred\na,a\nb,a\nb,b",
        "y_true,y_pred\ra,a\rb,a\rb,b\r",
        'y_true, y_pred\n"a", "a"\nb, a\nb , b\n',
        "y_true,y_pred,\na,a\nb,a,,\n  \n,,,,\nb,b,\n",
        'y_true,y_pred,text\na,a,5" pipe\nb,a,"two\nlines"\nb,b,\n',
        'y_true\ty_pred\ttext\na\ta\t"Hi" she said\nb\ta\t"\nb\tb\tok\n',
        '\ufeff"y_true","y_pred"\n"a","a"\n\ufeff"y_true","y_pred"\n"b","a"\n"b","b"\n',
        "y_true,y_pred,text\na,a," + "x" * 3_000_000 + "\nb,a,\nb,b,\n",
        "True Label|PREDICTED-label\na|a\nb|a\nb|b\n",
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_text_as_people_save_it(read, text):
    document = read("p.csv", files={"p.csv": text}).document
    assert (cells(document), document["skipped_rows"]) == (EXPECTED, 0)


def test_irregular_rows_far_into_a_file_are_neither_lost_nor_counted_twice(read):
    block = "7,a,a\n" * 200_000
    text = f"id,y_true,y_pred\n{block}id,y_true,y_pred\n{block},,\n8,,\n9,b,a,\n{block}"
    document = read("p.csv", files={"p.csv": text}).document
    assert (cells(document), document["skipped_rows"]) == ({("a", "a"): 600_000, ("b", "a"): 1}, 1)
    read("p.csv", files={"p.csv": text + "b,a\n"}).assert_refused("p.csv, line 600006")


@pytest.mark.parametrize(
    "rest", ["b,a,fine\n" * 300_000, 'b,a,"fine"\n' * 3], ids=["never closed", "closed later"]
)
def test_an_unclosed_quote_never_swallows_rows(read, rest):
    text = 'y_true,y_pred,text\na,a,"two\nlines"\na,a,"oops\n' + rest
    read("p.csv", files={"p.csv": text}).assert_refused("line 4", "quote")


@pytest.mark.parametrize(
    "text", [CLEAN, '{"y":"a","pred":"a"}\n{"y":"b","pred":"a"}\n{"y":"b","pred":"b"}\n']
)
def test_standard_input(read, text):
    assert cells(read("-", stdin=text).document) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_other_encodings_need_the_option(read, encoding):
    files = {"p.csv": "Wyniki żółte\ny_true,y_pred\nżółw,żółw\nkot,żółw\n".encode(encoding)}
    read("p.csv", files=files).assert_refused("p.csv", "--encoding")
    assert labels(read("p.csv", "--encoding", encoding).document) == ["kot", "żółw"]


def test_bad_bytes_far_into_a_file(read):
    files = {"p.csv": (CLEAN + "a,a\n" * 400_000).encode() + "żółw,a\n".encode("cp1250")}
    read("p.csv", files=files).assert_refused("--encoding")


def saved(name):
    frame = pd.DataFrame({"y_true": np.arange(3000) % 7, "y_pred": np.arange(3000) % 11})
    with tempfile.TemporaryDirectory() as folder:
        WRITERS[name](frame, Path(folder, name))
        return Path(folder, name).read_bytes()


@pytest.mark.parametrize(
    "name",
    ["p.csv.GZ", "p.csv.zst", "p.parquet", "p.xlsx", "p.feather", "p.arrow", "records.json", "p.jsonl"],
)
def test_a_truncated_file_is_refused(read, name):
    content = saved(name)
    read(name, files={name: content[: len(content) * 2 // 3 + 3]}).assert_refused(name)


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "folder"] + ["p.npy", "p.pkl"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 9], ids=["empty", "noise"])
def test_an_empty_or_meaningless_file_is_refused(read, name, content):
    read(name, files={name: content}).assert_refused(name)


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_deeply_nested_json_is_refused(read, name):
    read(name, files={name: '{"y":' + "[" * 200_000}).assert_refused(name, "nested")


def test_a_bad_json_line_is_named(read):
    files = {"p.jsonl": '{"y": 1, "pred": 1}\n\n{"y": 1, "pred": 1},{"y": 1, "pred": 1}\n'}
    read("p.jsonl", files=files).assert_refused("line 3")


def test_the_first_sheet_with_the_columns_is_read(read):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "none"])
    sheet = book.create_sheet("Results")
    for row in [
        ["Run 4"],
        [],
        [None, "Actual", "Predicted", "w"],
        [None, 1, "1", 1],
        [],
        [None, 2, 1.0, "x"],
    ]:
        sheet.append(row)
    book.save("p.xlsx")
    assert cells(read("p.xlsx").document) == {("1", "1"): 1, ("2", "1"): 1}
    read("p.xlsx", "--weight", "w").assert_refused("'Results', row 6")


def test_partition_folders_are_columns(read):
    frame = pd.DataFrame(
        {"split": ["train", "test", "test", "test"], "y_true": list("aabb"), "y_pred": list("baab")}
    )
    frame.to_parquet("out", partition_cols=["split"])
    assert cells(read("out", "--where", "split=test").document) == EXPECTED


def test_a_folder_of_different_tables_is_refused(read):
    read("out", files={"out/a.csv": CLEAN, "out/b.csv": "x,y\n1,2\n"}).assert_refused("out/b.csv")


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def test_label_lists_pair_by_position(read):
    files = {"p.txt": "1\r\n\r\n2\r\n\r\n", "t.npy": npy(np.array([1.0, 2.0, 2.0]))}
    found = cells(read("p.txt", "--truth-file", "t.npy", files=files).document)
    assert found == {("1", "1"): 1, ("2", None): 1, ("2", "2"): 1}


def test_pickled_arrays_are_never_loaded(read):
    files = {"p.npy": npy(np.array(["a", None], dtype=object)), "t.txt": "a\nb\n"}
    read("p.npy", "--truth-file", "t.txt", files=files).assert_refused("pickled")


@pytest.mark.parametrize(
    ("truth", "words"),
    [
        ("1,a\n1,b\n", ["t.csv", "repeats", "'1'"]),
        ("1,a\n3,b\n", ["lacks"]),
        ("1,a\n2,b\n3,b\n", ["p.csv lacks", "'3'"]),
        ("1,a\n,b\n", ["empty"]),
    ],
)
def test_ids_must_match_one_to_one(read, truth, words):
    files = {"p.csv": "id,pred\n1,a\n2,b\n", "t.csv": "id,label\n" + truth}
    read("p.csv", "--truth-file", "t.csv", files=files).assert_refused(*words)


def test_a_submission_file_names_its_predictions_like_the_target(read):
    files = {"p.csv": "Id,target\n3,b\n2,a\n1,a\n", "t.csv": "Id,target\n1,a\n2,b\n3,b\n"}
    assert cells(read("p.csv", "--truth-file", "t.csv", files=files).document) == EXPECTED


def test_a_filter_that_matches_nothing_shows_the_values(read):
    files = {"p.csv": "arm,y_true,y_pred\nx,a,a\nz,a,b\n"}
    read("p.csv", "--where", "arm=y", files=files).assert_refused("no rows match", "'x', 'z'")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (",a,b\na,5,5\nb,5,5\n", 20),
        (",a,b,Total\na,1,2,3\nb,,4,4\n", 7),
        ("Results\n\n;a;b\na;1;2\nb;3;4\n", 10),
    ],
)
def test_matrices(read, text, rows):
    document = read("m.csv", "--matrix", files={"m.csv": text}).document
    assert (labels(document), document["rows"]) == (["a", "b"], rows)


def test_a_matrix_of_shares_is_refused(read):
    read("m.csv", "--matrix", files={"m.csv": ",a,b\na,.9,.1\nb,0,1\n"}).assert_refused("line 2", "whole")


def test_too_many_labels_are_refused_as_soon_as_they_are_seen(read):
    text = "y_true,y_pred\n" + "".join(f"{n},{n}\n" for n in range(300_000)) + "a broken row\n"
    read("p.csv", files={"p.csv": text}).assert_refused("50,000", "ids")


def test_a_finished_report_is_not_predictions(read):
    read("r.json", files={"r.json": json.dumps({"format_version": 1})}).assert_refused("--baseline")


def test_a_row_whose_labels_spell_the_column_names_is_no_header(read):
    files = {"p.csv": "id,human,ai\n1,human,human\n2,human,ai\nid,human,ai\n3,ai,ai\n"}
    found = cells(read("p.csv", "--true", "human", "--pred", "ai", files=files).document)
    assert found == {("human", "human"): 1, ("human", "ai"): 1, ("ai", "ai"): 1}


def test_row_names_as_r_writes_them(read):
    files = {"p.csv": '"y_true","y_pred"\n"1","a","a"\n"2","b","a"\n"3","b","b"\n'}
    assert cells(read("p.csv", files=files).document) == EXPECTED


def test_shards_are_read_in_natural_order(read):
    files = {f"out/part_{n}.csv": f"pred\n{n}\n" for n in range(12)} | {
        "t.txt": "\n".join(map(str, range(12)))
    }
    assert read("out", "--truth-file", "t.txt", files=files).document["overall"]["accuracy"]["value"] == 1


@pytest.mark.parametrize(
    "ids", [pd.RangeIndex(3, name="id"), pd.Index([1e10, 1e10 + 1, 1e10 + 2], name="id")]
)
def test_a_pandas_index_in_parquet_holds_ids(read, ids):
    pd.DataFrame({"y_pred": list("aab")}, index=ids).to_parquet("p.parquet")
    pd.DataFrame({"id": ids.astype(int), "y_true": list("abb")})[::-1].to_csv("t.csv", index=False)
    assert cells(read("p.parquet", "--truth-file", "t.csv").document) == EXPECTED


def test_a_baseline_pairs_through_the_truth_files_ids(read):
    files = {"p.txt": "a\nb\n", "t.csv": "id,y_true\n1,a\n2,b\n", "b.csv": "id,y_pred\n2,b\n1,a\n"}
    found = read("p.txt", "--truth-file", "t.csv", "--baseline", "b.csv", files=files).document["comparison"]
    assert (found["fixed"], found["broken"]) == (0, 0)


def test_where_matches_values_however_they_are_spelt_and_errors_keep_their_line(read):
    files = {"p.csv": "fold,y_true,y_pred,w\n1,a,a,1\n2,a,b,x\n1.00,b,a,1\n 1,b,b,\n"}
    assert cells(read("p.csv", "--where", "fold=1", files=files).document) == EXPECTED
    read("p.csv", "--where", "fold=1", "--weight", "w").assert_refused("line 5")


@pytest.mark.parametrize(
    "text", ["50,1,0\n1,70,1\n0,1,90\n", "0,1,2\n50,3,1\n2,40,0\n1,2,30\n", ",a,a\na,1,2\n"]
)
def test_a_matrix_without_labels_is_refused(read, text):
    read("m.csv", "--matrix", files={"m.csv": text}).assert_refused("label")


def test_margins_are_named_in_a_notice(read):
    run = read(
        "m.csv", "--matrix", files={"m.csv": ",gold,target,sum\ngold,4,1,5\ntarget,1,4,5\nsum,5,5,10\n"}
    )
    assert run.document["rows"] == 10
    assert "“sum” holds the sums" in run.stderr


def test_cells_that_are_not_whole_text_can_still_be_quoted():
    for cell, shown in [(b"\xff", "\\xff"), ("x\ud83d", "x\\ud83d")]:
        examples = reportgen.evaluate([0, 1], [1, 1], examples=[cell, cell]).to_dict()["examples"]
        assert examples[0]["values"] == {"examples": shown}


def test_a_csv_is_opened_for_its_head_and_then_for_its_rows(read, monkeypatch):
    opened, input_stream = [], pa.input_stream
    monkeypatch.setattr(
        pa, "input_stream", lambda path, **more: opened.append(path) or input_stream(path, **more)
    )
    text = "id,y_true,y_pred,p_a,p_b\n" + "".join(f"{n},a,a,0.9,0.1\n" for n in range(200_000))
    assert read("p.csv", files={"p.csv": text}).document["rows"] == 200_000
    assert len(opened) == 2


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("untidy", ["", 'b,b,5" pipe\n'], ids=["regular", "irregular"])
def test_cells_with_line_breaks_survive_the_ends_of_blocks(read, line_end, untidy):
    row = 'a,b,"' + "a,a,line\n" * 400 + '"\n' + untidy
    text = ("y_true,y_pred,text\n" + row * 1500).replace("\n", line_end)
    found = cells(read("p.csv", "--exact-labels", files={"p.csv": text}).document)
    assert found == {("a", "b"): 1500} | ({("b", "b"): 1500} if untidy else {})
    last_line = text.count(line_end) + 1
    read("p.csv", files={"p.csv": text + "a"}).assert_refused(f"line {last_line}:")


def test_any_number_of_columns_can_be_counted_together():
    keys = list(np.random.default_rng(0).integers(-1, 50_000, (9, 500))[:, [*range(500), 0]])
    distinct, [totals] = add_up(keys, None)
    assert dict(zip(zip(*distinct, strict=True), totals, strict=True)) == Counter(zip(*keys, strict=True))


ODD_VALUES = [
    "1.10",
    "-0",
    "7",
    "1" * 25,
    "true",
    "null",
    "NaN",
    '"é"',
    '"\\ud83d"',
    "[1, 2]",
    '{"a": 1}',
    '["a"]',
]


@pytest.mark.parametrize("first", ODD_VALUES)
def test_the_quick_reading_of_json_lines_equals_the_careful_one(first):
    read_quickly_at_all = False
    for second in ODD_VALUES:
        lines = [f'{{"a": {first}, "b": 1}}', f'{{"b": {first}, "a": {second}}}', "{}"]
        quick = read_quickly("\n".join(lines).encode(), ["a", "b"], ["a"])
        if quick is not None:
            read_quickly_at_all = True
            assert quick == [json_array(decode(line).get("a") for line in lines)]
    assert read_quickly_at_all == (first not in ("-0", "NaN", '"\\ud83d"', "[1, 2]", '{"a": 1}'))


@pytest.mark.parametrize("line", [b'{"a": 1} {"a": 2}', b'{"a":\n1}', b'{"c": 1}', b'{"b": "\xff"}', b"[1]"])
def test_an_irregular_json_line_is_left_to_the_careful_reading(line):
    assert read_quickly(b'{"a": 1}\n' + line + b"\n", ["a", "b"], ["a"]) is None


@pytest.mark.parametrize("key", ['say "hi"', "back\\slash", "tab\there", "", "field_0", "żółw"])
def test_any_key_may_stand_in_json_lines(read, key):
    lines = "".join(json.dumps({key: label, "y_true": label, "y_pred": "a"}) + "\n" for label in "aab")
    assert cells(read("p.jsonl", files={"p.jsonl": lines}).document) == {("a", "a"): 2, ("b", "a"): 1}
