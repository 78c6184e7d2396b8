"""The command among the streams, links and signals of a real shell."""

import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

import reportgen
from tests.helpers import SAMPLES

PYTHON = [sys.executable, "-m", "reportgen"]
COMMAND = shlex.join([*PYTHON, str(SAMPLES / "languages.csv"), "--no-html"])
FAILING = "--require 'accuracy>=1'"


@pytest.fixture
def shell(tmp_path):
    def run(line):
        done = subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=tmp_path, capture_output=True)
        assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
        return done

    return run


@pytest.mark.parametrize(
    "redirection", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>", "link >>"]
)
def test_writing_to_a_stream_appends_to_the_log_behind_it(shell, tmp_path, redirection):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "log.md").write_text("earlier\n")
    assert shell(f"{COMMAND} --markdown {redirection} log.md").returncode == 0
    log = (tmp_path / "log.md").read_text()
    assert log.startswith("earlier\n<!-- reportgen -->") and log.endswith("</details>\n")


@pytest.mark.parametrize("ending", ["| true", "--json - | true", "2>&1 | true", ">&-", "2>&-", "> /dev/full"])
def test_the_status_is_the_gates_whatever_happens_to_the_summary(shell, tmp_path, ending):
    assert shell(f"{COMMAND} {FAILING} --markdown r.md {ending}").returncode == 3
    assert "1 requirement failed" in (tmp_path / "r.md").read_text()


@pytest.mark.parametrize(
    "ending", ["--json - > /dev/full", "--json - >&-", "--json /dev/fd/9", "--json loop"]
)
def test_an_output_that_cannot_be_written_is_an_error(shell, tmp_path, ending):
    (tmp_path / "loop").symlink_to("loop")
    done = shell(f"{COMMAND} --markdown r.md {ending}")
    assert done.returncode == 2 and b"cannot be written" in done.stderr
    assert not (tmp_path / "r.md").exists()


def test_closed_standard_input_is_an_error(shell):
    assert shell(f"{shlex.join(PYTHON)} - --no-html <&-").returncode == 2


def test_a_full_temporary_folder_is_named(shell):
    done = shell(f"ulimit -f 1; head -c 9999 /dev/zero | {shlex.join(PYTHON)} - --no-html")
    assert done.returncode == 2 and b"temporary file" in done.stderr


def test_a_pipe_in_a_windows_encoding_gets_plain_signs(shell):
    files = shlex.join(
        [str(SAMPLES / "digits_bayes.csv"), "--baseline", str(SAMPLES / "digits_logistic.csv")]
    )
    text = shell(f"PYTHONIOENCODING=cp1252 {shlex.join(PYTHON)} {files} --no-html --json r.json").stdout
    assert "Accuracy -0.0" in text.decode("cp1252") and b"-> r.json" in text and b"\\u" not in text


def test_sigterm_removes_the_copy_of_standard_input(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([*PYTHON, "-", "--no-html"], stdin=subprocess.PIPE, env=environment) as process:
        while process.poll() is None and not list(tmp_path.glob("*/input")):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143
    assert list(tmp_path.iterdir()) == []


def test_a_worker_forked_after_rendering_can_render():
    code = """
import multiprocessing, reportgen
def render(_=None):
    return reportgen.evaluate([0, 1], [0, 1]).to_html()
own = render()
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map_async(render, [1, 2]).get(60) == [own, own]
"""
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0


def test_charts_compiled_in_the_child_process_are_the_same(shell, tmp_path):
    sample = SAMPLES / "digits_logistic.csv"
    done = shell(shlex.join([sys.executable, "-X", "importtime", *PYTHON[1:], str(sample), "--charts", "c"]))
    assert b" altair" not in done.stderr
    assert (tmp_path / "report.html").read_text() == reportgen.evaluate_table(sample).to_html()
    assert "Predicted class" in (tmp_path / "c/matrix.svg").read_text()
