"""Whole-process time and memory."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

REPORTGEN = str(Path(sys.executable).with_name("reportgen"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(arguments, folder, status=0):
    """Memory is the highest total of the process and its children, sampled every 20 ms."""
    start, peak, done = time.perf_counter(), 0, threading.Event()
    environment = os.environ | {"DO_NOT_TRACK": "1"}  # Evidently's telemetry
    process = psutil.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )

    def watch():
        nonlocal peak
        children, ticks = [], 0
        while not done.wait(0.02):
            try:
                # Listing children is slow enough to disturb the run, so it is done less often.
                children = process.children() if ticks % 10 == 0 else children
                peak = max(peak, sum(one.memory_info().rss for one in [process, *children]))
            except psutil.Error:
                children = []
            ticks += 1

    threading.Thread(target=watch).start()
    output, _ = process.communicate()
    seconds = time.perf_counter() - start
    done.set()
    if process.returncode != status:
        raise RuntimeError(f"{arguments} ended with status {process.returncode}:\n{output}")
    return Cost(seconds, peak / 1e6, output)


def median(costs):
    return sorted(costs)[len(costs) // 2]
