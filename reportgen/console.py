"""Printing to streams that may be closed, full, or unable to spell every character."""

import codecs
import io
import os
import sys
from typing import TextIO

import typer

# A pipe on Windows is cp1252, which lacks the first two.
_PLAIN = {"−": "-", "→": "->", "–": "-", "…": "...", "“": '"', "”": '"', "„": '"', "’": "'", "\xa0": " "}


def prepare() -> None:
    codecs.register_error("reportgen", _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="reportgen")


def print_line(text: str, *, to_stderr: bool = False) -> None:
    """The exit status is about the report, so a line that cannot be printed does not change it."""
    stream = sys.stderr if to_stderr else sys.stdout
    if stream is None:
        return
    try:
        typer.echo(text, err=to_stderr)
    except OSError as error:
        _abandon(stream)
        if not to_stderr and not isinstance(error, BrokenPipeError):
            print_line(f"The summary cannot be printed: {error.strerror}.", to_stderr=True)


def _abandon(stream: TextIO) -> None:
    """Send the rest nowhere. Otherwise Python tries it again as it exits, and changes the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return "".join(
        _PLAIN.get(one) or one.encode("ascii", "backslashreplace").decode() for one in characters
    ), error.end
