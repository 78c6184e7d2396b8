"""reportgen against its peers on the same files, taking turns: peers.py EVIDENTLYS_PYTHON [WORD ...]."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.inputs import MILLION, WRITERS
from tests.benchmarks.measure import REPORTGEN, median, run

ROUNDS = 3
ALL_THREE = {"Evidently": "evidently", "PyCM": "pycm", "scikit-learn": "sklearn"}
# Name, rows, our arguments, and each peer's function. Past a million rows, all but PyCM take minutes a run.
WORKS = [
    ("1,000 rows × 3 classes", 1000, "3.csv", ALL_THREE),
    ("50,000 × 1,000", 50_000, "1000.csv", ALL_THREE),
    ("1 million × 10", MILLION, "p.csv", ALL_THREE),
    ("10 million × 10", 10 * MILLION, "p.csv", {"PyCM": "pycm"}),
    ("3 million × 10, JSON Lines", 3 * MILLION, "p.jsonl", {"PyCM": "pycm"}),
    (
        "50,000 × 1,000 logits",
        50_000,
        "logits.npy --truth-file labels.npy",
        {"scikit-learn": "sklearn_logits"},
    ),
    (
        "500,000 × 100 labels, joined",
        MILLION // 2,
        "joined.csv --separator |",
        {"scikit-learn": "sklearn_joined", "scikit-learn, sparse": "sklearn_joined_sparse"},
    ),
    (
        "500,000 × 100 labels, in columns",
        MILLION // 2,
        "indicators.csv --true true_* --pred pred_*",
        {"scikit-learn": "sklearn_columns"},
    ),
]


def main(evidentlys_python, *words):
    script = str(Path(__file__).with_name("peer.py"))
    print("| Work | Tool | Time | Times ours | Memory | File |\n|---|---|--:|--:|--:|--:|")
    for work, rows, line, peers in WORKS:
        if words and not any(word in work for word in words):
            continue
        arguments = line.split()
        commands = {"reportgen": [REPORTGEN, *arguments, "-o"]}
        for name, function in peers.items():
            python = Path(evidentlys_python).absolute() if name == "Evidently" else sys.executable
            commands[name] = [python, script, function, arguments[0]]
        with tempfile.TemporaryDirectory() as folder:
            for file in WRITERS.keys() & arguments:
                WRITERS[file](rows, Path(folder, file))
            rounds = [
                {name: run([*command, f"{name}.html"], folder) for name, command in commands.items()}
                for _ in range(ROUNDS)
            ]
            costs = {name: median([one[name] for one in rounds]) for name in commands}
            for name, cost in costs.items():
                kilobytes = Path(folder, f"{name}.html").stat().st_size / 1000
                ratio = cost.seconds / costs["reportgen"].seconds
                figures = (
                    f"{cost.seconds:.2f} s | {ratio:.1f} | {cost.megabytes:,.0f} MB | {kilobytes:,.1f} KB"
                )
                print(f"| {work} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
