"""Ids pair the rows of two files, and show when rows are not independent."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.ingest.column_names import is_id
from reportgen.ingest.rows.hashing import hash_texts
from tests.helpers import codes, estimates, figure, synthetic, value


def one_run(rows=400):
    true, predicted = synthetic(rows, 2, 0.9)
    old = synthetic(rows, 2, 0.855, seed=1)[1]
    return pd.DataFrame({"id": np.arange(rows), "y_true": true, "y_pred": predicted, "old": old})


def width(document, address="accuracy"):
    found = figure(document, address)
    return found["high"] - found["low"]


def test_names_that_are_ids_and_names_that_are_not():
    assert all(
        map(is_id, ["ID", "image_id", "PassengerId", "filename", "File Name", "id_code", "sampleID", "uuid"])
    )
    assert not any(
        map(is_id, ["valid", "paid", "class_id", "run_id", "model_path", "name", "seconds", "grid"])
    )


@pytest.mark.parametrize("name", ["PassengerId", "filename", "idx"])
def test_a_shared_id_pairs_the_rows_whatever_else_the_files_share(name):
    table = one_run().rename(columns={"id": name}).assign(shop_id=lambda rows: rows[name] % 3)
    truth = table[["shop_id", name, "y_true"]].sample(frac=1, random_state=0)
    document = reportgen.evaluate_table(table[["shop_id", name, "y_pred"]], truth_file=truth).to_dict()
    assert value(document, "accuracy") == (table.y_true == table.y_pred).mean()


def test_files_whose_order_differs_only_near_the_end_pair_rightly(tmp_path):
    table = one_run(300_000)
    table[["id", "y_pred"]].to_csv(tmp_path / "p.csv", index=False)
    truth = pd.concat([table[:-9], table[-9:][::-1]])[["id", "y_true"]]
    document = reportgen.evaluate_table(tmp_path / "p.csv", truth_file=truth).to_dict()
    assert value(document, "accuracy") == pytest.approx((table.y_true == table.y_pred).mean(), abs=1e-12)


@pytest.mark.parametrize("as_id", [int, float, "image/of/a/long/path/{}.png".format])
def test_the_same_rows_five_times_give_the_intervals_and_verdict_of_one(as_id):
    table = one_run().assign(id=lambda rows: rows.id.map(as_id))
    once = reportgen.evaluate_table(table, baseline_pred="old").to_dict()
    stacked = reportgen.evaluate_table(pd.concat([table] * 5), baseline_pred="old").to_dict()
    for first, second in [(once, stacked), (once["comparison"], stacked["comparison"])]:
        assert [pytest.approx(found) for _, found in estimates(first)] == [
            found for _, found in estimates(second)
        ]
    assert (stacked["comparison"]["verdict"], stacked["comparison"]["p_value"]) == ("unclear", None)
    independent = reportgen.evaluate_table(pd.concat([table] * 5), no_ids=True).to_dict()
    assert width(independent) == pytest.approx(width(once) / 5**0.5, rel=0.01)


def test_repeats_count_through_the_api_a_second_file_and_a_saved_report():
    once, table = reportgen.evaluate_table(one_run()), pd.concat([one_run()] * 5)
    stacked = reportgen.evaluate(table.y_true, table.y_pred, id=table.id)
    paired = reportgen.evaluate_table(table[["id", "y_pred"]], truth_file=table[["id", "y_true"]])
    assert width(stacked.to_dict()) == width(paired.to_dict()) == pytest.approx(width(once.to_dict()))
    against = [
        reportgen.evaluate_table(one_run(), baseline=old).to_dict()["comparison"] for old in (once, stacked)
    ]
    assert width(against[0]) == pytest.approx(width(against[1]))


def test_a_slice_that_holds_each_id_once_keeps_its_own_interval():
    table = pd.concat([one_run().assign(seed=seed) for seed in range(3)])
    [first, *_] = reportgen.evaluate_table(table, by="seed").to_dict()["slices"]
    assert width(first) == pytest.approx(width(reportgen.evaluate_table(one_run()).to_dict()))


@pytest.mark.parametrize(
    "table",
    [
        one_run().assign(id=lambda rows: rows.id.where(rows.id % 2 == 0)),
        one_run().assign(id=lambda rows: rows.id.astype(str).where(rows.id % 2 == 0, "NA")),
        one_run().drop(columns="id").assign(shop_id=lambda rows: rows.index % 3),
        one_run().rename(columns={"id": "image_id"}).assign(user_id=lambda rows: rows.index // 2),
        pd.concat([one_run(), one_run().assign(y_true=-100)]),
    ],
    ids=["empty ids", "NA ids", "a few large groups", "a finer id", "rows that are left out"],
)
def test_what_is_no_repeat(table):
    assert "ids_repeat" not in codes(reportgen.evaluate_table(table).to_dict())


def test_past_the_limit_a_sample_of_ids_gives_the_size_whatever_the_order(monkeypatch):
    monkeypatch.setattr("reportgen.ingest.collect.ids.MOST_KEPT", 20_000)
    once = one_run(60_000)
    table = pd.concat([once] * 5)
    widths = [
        width(reportgen.evaluate_table(rows).to_dict())
        for rows in (table, table.sample(frac=1, random_state=0))
    ]
    assert widths[0] == widths[1] == pytest.approx(width(reportgen.evaluate_table(once).to_dict()), rel=0.03)


@given(st.lists(st.text("ab€", max_size=20), min_size=2), st.integers(0, 1))
def test_texts_have_one_hash_exactly_when_they_are_equal(texts, start):
    hashes = hash_texts(pa.array(texts).slice(start)).tolist()
    assert hashes == [hash_texts(pa.array([text]))[0] for text in texts[start:]]
    assert len(set(hashes)) == len(set(texts[start:]))
