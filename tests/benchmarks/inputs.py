"""The files that the benchmarks are run on."""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from tests.helpers import predict

MILLION = 1_000_000


def predictions(rows, classes, seed=0):
    """Text labels, skewed class sizes, and 82% right. Another seed is another model on the same rows."""
    shares = 1 / np.arange(1, classes + 1) ** 0.7
    true = np.random.default_rng(0).choice(classes, rows, p=shares / shares.sum())
    predicted = predict(true, classes, 0.82, np.random.default_rng(seed + 1))
    names = pa.array([f"class_{number}" for number in range(classes)])
    return pa.table({"id": np.arange(rows), "y_true": names.take(true), "y_pred": names.take(predicted)})


def write_csv(table, path, quoting="none"):
    with pa.output_stream(path) as stream:
        pyarrow.csv.write_csv(
            table, stream, pyarrow.csv.WriteOptions(quoting_style=quoting, quoting_header=quoting)
        )


def with_extras(table, text_repeats=1):
    random = np.random.default_rng(5)
    sentence = 'It said, "later", and nothing came of it. ' * text_repeats
    return (
        table.append_column("w", [random.exponential(size=len(table)).round(4)])
        .append_column("region", [random.integers(50, size=len(table))])
        .append_column("text", pc.binary_join_element_wise(table["id"].cast(pa.string()), sentence, " "))
    )


def with_scores(rows, classes):
    scores = np.random.default_rng(6).dirichlet(np.full(classes, 0.3), rows).round(6)
    table = predictions(rows, classes)
    # The highest score goes to the predicted class, or the scores would be set aside.
    every_row, highest = np.arange(rows), scores.argmax(axis=1)
    predicted = pc.utf8_slice_codeunits(table["y_pred"], len("class_")).cast(pa.int64()).to_numpy()
    scores[every_row, highest], scores[every_row, predicted] = (
        scores[every_row, predicted],
        scores[every_row, highest],
    )
    return pa.table(
        {
            **dict(zip(table.column_names, table.columns, strict=True)),
            **{f"p_class_{n}": scores[:, n] for n in range(classes)},
        }
    )


def logits(rows, classes):
    """The true labels, and scores that mostly favour them."""
    random = np.random.default_rng(8)
    true = random.integers(classes, size=rows)
    values = random.standard_normal((rows, classes), np.float32)
    values[np.arange(rows), true] += 4
    return true, values


def with_cells(rows, as_cell):
    true, values = logits(rows, 10)
    return pd.DataFrame({"label": true, "logits": list(map(as_cell, values.astype(float).round(4).tolist()))})


def as_pairs(row):
    return [{"label": str(label), "score": score} for label, score in enumerate(row)]


def rare_class(rows, signal):
    random = np.random.default_rng(9)
    true = (random.random(rows) < 0.02).astype(int)
    score = 1 / (1 + np.exp(4 - signal * true - random.normal(size=rows)))
    return pa.table({"y_true": true, "y_pred": score.round(6), "site": random.integers(10, size=rows)})


def many_models(rows, count=30):
    """Their errors are independent, so that nearly every row has a combination of its own."""
    random = np.random.default_rng(10)
    true = random.integers(10, size=rows)
    columns = {f"model_{n}": predict(true, 10, 0.7 + n / 200, random) for n in range(count)}
    return pa.table({"id": np.arange(rows), "y_true": true, **columns})


def stacked(rows, column, count):
    wide = many_models(rows, count)
    parts = [
        pa.table(
            {
                column: np.full(rows, n),
                "id": wide["id"],
                "y_true": wide["y_true"],
                "y_pred": wide[f"model_{n}"],
            }
        )
        for n in range(count)
    ]
    return pa.concat_tables(parts)


def write_a_file_each(rows, folder):
    wide = many_models(rows)
    for name in wide.column_names[2:]:
        write_csv(
            wide.select(["id", "y_true", name]).rename_columns(["id", "y_true", "y_pred"]),
            folder / f"{name}.csv",
        )


def label_sets(rows, labels):
    """About three labels a row, as lists. A fifth are missed, and as many wrong ones are gained."""
    random = np.random.default_rng(11)
    shares = 1 / np.arange(1, labels + 1) ** 0.7
    names = pa.array([f"label_{number}" for number in range(labels)])
    row = np.sort(random.integers(rows, size=3 * rows))
    true, other = random.choice(labels, (2, len(row)), p=shares / shares.sum())
    offsets = pa.array(np.searchsorted(row, np.arange(rows + 1)), pa.int32())
    sides = {"y_true": true, "y_pred": np.where(random.random(len(row)) < 0.2, other, true)}
    return pa.table(
        {name: pa.ListArray.from_arrays(offsets, names.take(side)) for name, side in sides.items()}
    )


def joined(table):
    return pa.table({name: pc.binary_join(table[name], "|") for name in table.column_names})


def in_columns(table):
    columns = {}
    for prefix, lists in zip(("true_", "pred_"), table.columns, strict=True):
        coded = pc.list_flatten(lists).combine_chunks().dictionary_encode()
        ones = np.zeros((len(coded.dictionary), len(table)), np.int8)
        ones[coded.indices.to_numpy(), pc.list_parent_indices(lists).to_numpy()] = 1
        columns |= {
            prefix + name: column for name, column in zip(coded.dictionary.to_pylist(), ones, strict=True)
        }
    return pa.table(columns)


def with_sites(table, count):
    return table.append_column("site", [np.random.default_rng(12).integers(count, size=len(table))])


def label_scores(rows, labels):
    random = np.random.default_rng(13)
    true = random.random((rows, labels)) < 0.03
    scores = 1 / (1 + np.exp(3 - 4 * true - random.normal(size=true.shape)))
    sides = {"y_true": true.astype(np.int8), "y_pred": scores.astype(np.float32)}
    return pa.table(
        {name: pa.FixedSizeListArray.from_arrays(side.ravel(), labels) for name, side in sides.items()}
    )


def shuffled(table):
    return table.take(np.random.default_rng(7).permutation(len(table)))


WRITERS = {
    "p.csv": lambda rows, path: write_csv(predictions(rows, 10), path),
    "quoted.csv": lambda rows, path: write_csv(predictions(rows, 10), path, "needed"),
    "p.csv.gz": lambda rows, path: write_csv(predictions(rows, 10), path),
    "p.parquet": lambda rows, path: pyarrow.parquet.write_table(predictions(rows, 10), path),
    "p.arrow": lambda rows, path: predictions(rows, 10).to_pandas().to_feather(path),
    "p.jsonl": lambda rows, path: (
        predictions(rows, 10).to_pandas().to_json(path, orient="records", lines=True)
    ),
    "p.json": lambda rows, path: predictions(rows, 10).to_pandas().to_json(path, orient="records"),
    "p.xlsx": lambda rows, path: predictions(rows, 10).to_pandas().to_excel(path, index=False),
    "text.csv": lambda rows, path: write_csv(with_extras(predictions(rows, 10), 25), path, "needed"),
    "extras.csv": lambda rows, path: write_csv(with_extras(predictions(rows, 10)), path, "needed"),
    "old.csv": lambda rows, path: write_csv(predictions(rows, 10, seed=1).drop_columns("id"), path),
    "old_ids.csv": lambda rows, path: write_csv(shuffled(predictions(rows, 10, seed=1)), path),
    "scores.csv": lambda rows, path: write_csv(with_scores(rows, 10), path),
    "wide.csv": lambda rows, path: write_csv(with_scores(rows, 1000), path),
    "logits.npy": lambda rows, path: np.save(path, logits(rows, 1000)[1]),
    "labels.npy": lambda rows, path: np.save(path, logits(rows, 1000)[0]),
    "lists.parquet": lambda rows, path: with_cells(rows, list).to_parquet(path),
    "lists.csv": lambda rows, path: with_cells(rows, str).to_csv(path),
    "pairs.jsonl": lambda rows, path: with_cells(rows, as_pairs).to_json(path, orient="records", lines=True),
    "rare.csv": lambda rows, path: write_csv(rare_class(rows, 2.5), path),
    "rare_old.csv": lambda rows, path: write_csv(rare_class(rows, 2.0), path),
    "models.csv": lambda rows, path: write_csv(many_models(rows), path),
    "200_models.csv": lambda rows, path: write_csv(many_models(rows, 200), path),
    "model_*.csv": lambda rows, path: write_a_file_each(rows, path.parent),
    "epochs.csv": lambda rows, path: write_csv(stacked(rows, "epoch", 30), path),
    "seeds.csv": lambda rows, path: write_csv(stacked(rows, "seed", 5), path),
    "joined.csv": lambda rows, path: write_csv(joined(label_sets(rows, 100)), path),
    "sets.jsonl": lambda rows, path: (
        label_sets(rows, 100).to_pandas().to_json(path, orient="records", lines=True)
    ),
    "indicators.csv": lambda rows, path: write_csv(in_columns(label_sets(rows, 100)), path),
    "5000.parquet": lambda rows, path: pyarrow.parquet.write_table(label_sets(rows, 5000), path),
    "grades.csv": lambda rows, path: write_csv(
        many_models(rows, 1).rename_columns(["id", "y_true", "y_pred"]), path
    ),
    "groups.json": lambda _, path: path.write_text(
        json.dumps({f"class_{n}": f"group_{n // 20}" for n in range(1000)})
    ),
    "3.csv": lambda rows, path: write_csv(predictions(rows, 3), path),
    "1000.csv": lambda rows, path: write_csv(predictions(rows, 1000), path),
    "sliced.csv": lambda rows, path: write_csv(with_sites(predictions(rows, 1000), 200), path),
    "folds.csv": lambda rows, path: write_csv(with_sites(predictions(rows, 10), 10), path),
    "20000.csv": lambda rows, path: write_csv(with_scores(rows, 20_000), path),
    "tag_scores.parquet": lambda rows, path: pyarrow.parquet.write_table(label_scores(rows, 100), path),
    "classes.csv": lambda rows, path: write_csv(predictions(rows, 21_841), path),
}
