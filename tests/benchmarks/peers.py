"""reportgen against its peers on the same files, taking turns: peers.py PEERS_PYTHON."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import REPORTGEN, median, predictions, run, write_csv

SIZES = [(1000, 3), (50_000, 1000), (1_000_000, 10), (10_000_000, 10)]
ROUNDS = 3
# Past a million rows these take minutes a run.
MOST_ROWS = {"Evidently": 1_000_000, "PyCM": 10_000_000, "scikit-learn": 1_000_000}


def main(python):
    peer = [str(Path(python).absolute()), str(Path(__file__).with_name("peer.py"))]
    print("| Rows × classes | Tool | Time | Times ours | Memory | File |\n|---|---|--:|--:|--:|--:|")
    for rows, classes in SIZES:
        commands = {"reportgen": [REPORTGEN, "p.csv", "-o"]}
        commands |= {name: [*peer, name, "p.csv"] for name, most in MOST_ROWS.items() if rows <= most}
        with tempfile.TemporaryDirectory() as folder:
            write_csv(predictions(rows, classes), Path(folder, "p.csv"))
            rounds = [
                {name: run([*command, f"{name}.html"], folder) for name, command in commands.items()}
                for _ in range(ROUNDS)
            ]
            costs = {name: median([one[name] for one in rounds]) for name in commands}
            for name, cost in costs.items():
                size, ratio = (
                    Path(folder, f"{name}.html").stat().st_size,
                    cost.seconds / costs["reportgen"].seconds,
                )
                figures = (
                    f"{cost.seconds:.2f} s | {ratio:.1f} | {cost.megabytes:,.0f} MB | {size / 1000:,.1f} KB"
                )
                print(f"| {rows:,} × {classes:,} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
