"""Every feature through the command and the API, small and large: features.py [WORD IN A NAME ...]."""

import sys
import tempfile
from functools import cache
from pathlib import Path

from reportgen.options import flag
from tests.benchmarks.inputs import MILLION, WRITERS
from tests.benchmarks.measure import REPORTGEN, median, run

SMALL = 2000
API = """
import time, reportgen
reportgen.evaluate([0, 1], [0, 1]).to_html()
{setup}
start = time.perf_counter()
{call}.to_html()
print(time.perf_counter() - start)
"""


# Name, the large size, the file and the options.
FEATURES = [
    ("CSV", MILLION // 10, "p.csv", {}),
    ("CSV", MILLION, "p.csv", {}),
    ("CSV", 10 * MILLION, "p.csv", {}),
    ("CSV", 30 * MILLION, "p.csv", {}),
    ("CSV, every label quoted", 10 * MILLION, "quoted.csv", {}),
    ("CSV, gzip", 10 * MILLION, "p.csv.gz", {}),
    ("CSV with 1 KB of text a row", MILLION // 2, "text.csv", {}),
    ("Parquet", 30 * MILLION, "p.parquet", {}),
    ("Arrow", 10 * MILLION, "p.arrow", {}),
    ("JSON Lines", 3 * MILLION, "p.jsonl", {}),
    ("JSON", MILLION, "p.json", {}),
    ("xlsx", 200_000, "p.xlsx", {}),
    ("Baseline by position", 10 * MILLION, "p.csv", {"baseline": "old.csv"}),
    ("Baseline by id", 3 * MILLION, "p.csv", {"baseline": "old_ids.csv"}),
    ("Weights", 3 * MILLION, "extras.csv", {"weight": "w"}),
    ("50 slices", 3 * MILLION, "extras.csv", {"by": "region"}),
    ("Examples", 3 * MILLION, "extras.csv", {"examples": "text"}),
    ("Scores, 10 classes", MILLION, "scores.csv", {}),
    ("Scores, 1,000 classes", 50_000, "wide.csv", {}),
    ("Logits in .npy, 1,000 classes", 50_000, "logits.npy", {"truth_file": "labels.npy"}),
    ("Logits as lists in Parquet", MILLION, "lists.parquet", {}),
    ("Logits as lists in CSV", MILLION, "lists.csv", {}),
    ("Logits as {label, score} in JSON Lines", 200_000, "pairs.jsonl", {}),
    (
        "Rare class with costs, baseline and slices",
        MILLION,
        "rare.csv",
        {"baseline": "rare_old.csv", "cost": "1=50", "by": "site"},
    ),
    ("30 models in columns", MILLION, "models.csv", {"pred": "model_*"}),
    ("200 models in columns", MILLION, "200_models.csv", {"pred": "model_*"}),
    ("30 models in files", MILLION, "model_*.csv", {}),
    ("30 models stacked, as a history", MILLION, "epochs.csv", {"models": "epoch"}),
    ("10 folds", 3 * MILLION, "folds.csv", {"fold": "site"}),
    ("5 runs", MILLION, "seeds.csv", {"run": "seed"}),
    ("Multi-label, 100 labels, joined", MILLION // 2, "joined.csv", {"separator": "|"}),
    ("Multi-label, 100 labels, joined", 5 * MILLION, "joined.csv", {"separator": "|"}),
    ("Multi-label, lists in JSON Lines", MILLION // 2, "sets.jsonl", {}),
    ("Multi-label, a column for each", MILLION // 2, "indicators.csv", {"true": "true_*", "pred": "pred_*"}),
    ("Multi-label, 5,000 labels in Parquet", MILLION // 2, "5000.parquet", {}),
    ("Multi-label, scores for 100 labels", MILLION // 10, "tag_scores.parquet", {"multilabel": True}),
    ("Ordinal", 10 * MILLION, "grades.csv", {"ordinal": True}),
    ("Hierarchy, 1,000 classes", MILLION, "1000.csv", {"hierarchy": "groups.json"}),
    ("1,000 classes × 200 slices", MILLION, "sliced.csv", {"by": "site"}),
    ("20,000 columns of scores", 500, "20000.csv", {}),
    ("Polish", MILLION, "p.csv", {"lang": "pl"}),
    ("21,841 classes", MILLION, "classes.csv", {}),
]
IN_MEMORY = {
    "pandas frame": ("", "reportgen.evaluate_table(frame)"),
    "Python lists": ("true, pred = list(frame.y_true), list(frame.y_pred)", "reportgen.evaluate(true, pred)"),
}


def main(words):
    for option in ("--help", "--version"):
        print(f"{option}: {median([run([REPORTGEN, option], '.') for _ in range(5)]).seconds:.2f} s")
    print("| Feature | Command, small | API, small | Large size | Command | API | Command's memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as top:

        @cache
        def folder_with(rows, name):
            (folder := Path(top, str(rows))).mkdir(exist_ok=True)
            WRITERS[name](rows, folder / name)
            return folder

        def through_api(folder, call, setup=""):
            return float(run([sys.executable, "-c", API.format(setup=setup, call=call)], folder).output)

        def costs(rows, name, options):
            for needed in WRITERS.keys() & {name, *options.values()}:
                folder = folder_with(rows, needed)
            arguments = [
                part
                for option, value in options.items()
                for part in (flag(option), value)
                if part is not True
            ]
            command = median([run([REPORTGEN, name, *arguments], folder) for _ in range(3)])
            return command, through_api(folder, f"reportgen.evaluate_table({name!r}, **{options!r})")

        for title, rows, name, options in FEATURES:
            if not words or any(word in title for word in words):
                (small, small_api), (large, large_api) = (
                    costs(size, name, options) for size in (min(SMALL, rows // 10), rows)
                )
                times = f"{small.seconds:.2f} s | {small_api:.2f} s | {rows:,} | "
                times += f"{large.seconds:.2f} s | {large_api:.2f} s"
                print(f"| {title} | {times} | {large.megabytes:,.0f} MB |", flush=True)
        for title, (setup, call) in IN_MEMORY.items():
            if not words or any(word in title for word in words):
                load = f"import pandas; frame = pandas.read_parquet('p.parquet'); {setup}"
                small, large = (
                    through_api(folder_with(rows, "p.parquet"), call, load) for rows in (SMALL, 10 * MILLION)
                )
                print(f"| {title} | | {small:.2f} s | {10 * MILLION:,} | | {large:.2f} s | |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
