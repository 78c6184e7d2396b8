import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import reportgen
from tests.helpers import SAMPLES

LANGUAGES = SAMPLES / "languages.csv"
COMMAND = [sys.executable, "-m", "reportgen"]


def test_the_default_run_writes_a_small_report_and_prints_a_summary(command):
    run = command(LANGUAGES)
    assert (run.status, run.stderr) == (0, "")
    assert "94.4%" in run.stdout and "report.html" in run.stdout and "y_true" in run.stdout
    assert list(Path().iterdir()) == [Path("report.html")]
    assert Path("report.html").stat().st_size <= 150_000


def test_the_same_input_gives_the_same_bytes_in_another_process_and_folder(tmp_path):
    sample = SAMPLES / "breast_cancer.csv"
    (tmp_path / sample.name).write_bytes(sample.read_bytes())
    subprocess.run([*COMMAND, sample.name, "--json", "r.json"], cwd=tmp_path, check=True)
    report = reportgen.evaluate_table(sample)
    assert (tmp_path / "report.html").read_bytes() == report.to_html().encode()
    assert json.loads((tmp_path / "r.json").read_bytes()) == report.to_dict()


def test_title_meta_and_beta(command):
    run = command(LANGUAGES, "--title", "Run <7>", "--meta", "url=a=b", "--beta", "3", "--json", "-")
    assert "f3" in run.document["averages"]["macro"] and "f2" not in run.document["averages"]["macro"]
    assert "94.4%" in run.stderr
    html = Path("report.html").read_text()
    assert "<title>Run &lt;7&gt;</title>" in html and "a=b" in html


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere.csv"], ["nowhere.csv"]),
        (["p.csv", "--true", "gold"], ["'gold'", "'y_true'"]),
        (["p.csv", "--true", "y_pred", "--pred", "y_pred"], ["differ"]),
        (["p.csv", "--positive", "c"], ["--positive"]),
        (["p.csv", "--beta", "0"], ["--beta"]),
        (["p.csv", "--meta", "x"], ["--meta"]),
        (["p.csv", "--lang", "xx"], ["'pl'"]),
        (["p.csv", "--encoding", "hex"], ["--encoding"]),
        (["p.csv", "--threshold", "0.5"], ["--score"]),
        (["p.csv", "--json", "./p.csv"], ["also an input"]),
        (["p.csv", "--json", "report.html"], ["both write"]),
        (["p.csv", "--json", "-", "--markdown", "-"], ["both write"]),
        (["p.csv", "--json", "."], ["folder"]),
        (["p.csv", "--json", "p.csv/r.json"], ["p.csv/r.json"]),
        (["p.csv", "--markdown", "/dev/full"], ["/dev/full"]),
    ],
)
def test_a_failed_run_leaves_everything_as_it_was(command, arguments, words):
    files = {"p.csv": "y_true,y_pred\na,a\nb,a\n", "report.html": "earlier"}
    command(*arguments, files=files).assert_refused(*words)
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_an_output_that_links_to_an_input_is_refused(command):
    Path("p.csv").write_bytes(LANGUAGES.read_bytes())
    Path("report.html").symlink_to("p.csv")
    command("p.csv").assert_refused("also an input")


def test_a_replaced_report_keeps_its_permissions(command):
    Path("report.html").touch(mode=0o600)
    assert command(LANGUAGES, "--quiet").stdout == ""
    assert Path("report.html").stat().st_mode & 0o777 == 0o600


def test_labels_stay_text_in_the_terminal(command):
    run = command(
        "p.csv", "--no-html", files={"p.csv": "y_true,y_pred\n[red],[red]\n[red],[red]\n\x1b[2Jx,[red]\n"}
    )
    assert "“[red]”" in run.stdout
    assert "\\x1b[2Jx" in run.stderr and "\x1b" not in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], "pandas"), (["--version"], "numpy"), ([LANGUAGES, "--no-html"], "altair")],
)
def test_heavy_libraries_load_only_when_needed(arguments, unwanted):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, text=True
    )
    assert run.returncode == 0
    assert "typer" in run.stderr and f" {unwanted}" not in run.stderr


def test_a_long_read_shows_progress_and_ctrl_c_leaves_nothing(tmp_path):
    (tmp_path / "p.jsonl").write_text('{"y": 1, "pred": NaN}\n' * 6_000_000)  # NaN is slow to read
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "p.jsonl"], cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(terminal)
        shown = b""
        while b"rows" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    os.close(screen)
    assert list(tmp_path.iterdir()) == [tmp_path / "p.jsonl"]


def test_a_large_file_in_another_encoding_can_be_abandoned_halfway(tmp_path):
    (tmp_path / "p.csv").write_bytes(("y_true,y_pred\n" + "żółw,kot\n" * 4_000_000).encode("cp1250"))
    arguments = ["p.csv", "--encoding", "cp1250", "--weight", "y_pred", "--no-html"]
    assert (
        subprocess.run([*COMMAND, *arguments], cwd=tmp_path, capture_output=True, timeout=120).returncode == 2
    )
