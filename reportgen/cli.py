"""The command: options in, files and an exit status out."""

import gc
import inspect
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import fields
from typing import Annotated, Any

import typer

import reportgen
from reportgen import console
from reportgen.config import OUTPUT_OPTIONS, default_config, with_config
from reportgen.errors import InputError, shell_word
from reportgen.options import Amounts, Options, Pairs, Thresholds, flag, parse_options
from reportgen.outputs import check_folder, check_outputs, format_of, is_standard_output
from reportgen.progress import progress_bar
from reportgen.render.charts.compiler import warming_up
from reportgen.text import visible

BAD_INPUT, RULE_FAILED = 2, 3
DEFAULT_OUTPUT = "report.html"
_DRAW_NOTHING = {"--no-html", "--help", "-h", "--version"}

_EPILOG = """Examples:

reportgen predictions.csv

reportgen results.parquet --true label --pred guess --by country -o docs/report.html

reportgen runs/*/predictions.csv --fold fold

reportgen new.csv --baseline old.csv --require "macro.f1>=baseline-0.01" --markdown -

Exit status: 0 done, 2 bad usage or input, 3 a --require rule failed."""


def _output_option(*names: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Output", show_default=False)


def _on_and_off(name: str) -> str:
    """A switch has an opposite, so that the command line can undo a config file."""
    opposite = name.removeprefix("no_") if name.startswith("no_") else f"no_{name}"
    return f"{flag(name)}/{flag(opposite)}"


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"reportgen {reportgen.__version__}")
        raise typer.Exit


def run(
    predictions: Annotated[
        list[str],
        typer.Argument(
            metavar="PREDICTIONS",
            help="A CSV, JSON, Parquet, Arrow or xlsx file, a folder of shards, or - for standard input. "
            "Several files, or earlier --json outputs, are ranked as models.",
        ),
    ],
    output: Annotated[
        str | None,
        _output_option(
            "-o",
            "--output",
            metavar="FILE",
            text=f"The report, as .html, .md or .json; default {DEFAULT_OUTPUT}.",
        ),
    ] = None,
    json: Annotated[
        str | None,
        _output_option(
            "--json", metavar="FILE", text="Also write every figure as JSON; - is standard output."
        ),
    ] = None,
    markdown: Annotated[
        str | None,
        _output_option(
            "--markdown",
            metavar="FILE",
            text="Also write a summary for a pull request; - is standard output.",
        ),
    ] = None,
    no_html: Annotated[bool | None, _output_option(_on_and_off("no_html"), text="Write no HTML.")] = None,
    fragment: Annotated[
        bool | None,
        _output_option(
            _on_and_off("fragment"), text="Write only the report's body, to embed in another page."
        ),
    ] = None,
    quiet: Annotated[
        bool | None, _output_option(_on_and_off("quiet"), "-q", text="Print only errors and failed rules.")
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
    **options: Any,
) -> None:
    """Turn a classifier's predictions into one standalone, explained HTML report."""
    outputs = {
        "output": output,
        "json": json,
        "markdown": markdown,
        "no_html": no_html,
        "fragment": fragment,
        "quiet": quiet,
    }
    given = {name: value for name, value in (outputs | options).items() if value is not None}
    try:
        passed = _write_report(predictions, given)
    except InputError as error:
        console.print_line(
            f"{typer.style('Error:', fg='red', bold=True)} {visible(error.for_the_command())}", to_stderr=True
        )
        if error.proposal:
            console.print_line(f"\n  {_command_line(predictions, given | error.proposal)}", to_stderr=True)
        raise typer.Exit(BAD_INPUT) from None
    if not passed:
        raise typer.Exit(RULE_FAILED)


def _write_report(predictions: list[str], given: dict[str, Any]) -> bool:
    """Whether every rule holds."""
    options = with_config({"config": default_config(), **given}, leave_out=())
    outputs = {name: options.pop(name, None) for name in OUTPUT_OPTIONS}
    if outputs["no_html"] and (outputs["output"] or outputs["fragment"]):
        raise InputError("--no-html contradicts --output and --fragment. Leave one side out.")
    wanted = {
        "--output": None if outputs["no_html"] else outputs["output"] or DEFAULT_OUTPUT,
        "--json": outputs["json"],
        "--markdown": outputs["markdown"],
    }
    paths = {option: path for option, path in wanted.items() if path is not None}
    fragment, parsed = bool(outputs["fragment"]), parse_options(options)
    formats = {
        path: format_of(path, option, fragment=fragment)
        if option == "--output"
        else option.removeprefix("--")
        for option, path in paths.items()
    }
    check_outputs(paths, parsed.input_paths(predictions))
    folders = [] if parsed.charts is None else [str(parsed.charts)]
    for folder in folders:
        check_folder(folder, parsed.input_paths(predictions))

    with progress_bar(bool(outputs["quiet"])) as progress:
        report = reportgen.evaluate_table(predictions, progress=progress, **options)
    report._write(formats, fragment)
    _print_outcome(report, [*paths.values(), *folders], bool(outputs["quiet"]))
    return report.passed


def _command_line(predictions: list[str], options: dict[str, Any]) -> str:
    words = ["reportgen", *map(shell_word, predictions)]
    for name, value in options.items():
        if isinstance(value, bool):
            on, off = _on_and_off(name).split("/")
            words.append(on if value else off)
        else:
            for one in value if isinstance(value, list) else [value]:
                words += [flag(name), shell_word(str(one))]
    return visible(" ".join(words))


def _print_outcome(report: "reportgen.Report", paths: list[str], quiet: bool) -> None:
    if quiet:
        for line in report.failures():
            console.print_line(line, to_stderr=True)
        return
    to_stderr = any(map(is_standard_output, paths))
    console.print_line(repr(report), to_stderr=to_stderr)
    for line in report.notices():
        console.print_line(typer.style(line, fg="yellow"), to_stderr=True)
    for path in paths:
        if not is_standard_output(path):
            console.print_line(f"→ {visible(path)}", to_stderr=to_stderr)


def _shared_options() -> Iterator[inspect.Parameter]:
    """A parameter for each field of `Options`, which the API takes under the same name."""
    kinds: dict[object, object] = {
        bool: bool | None,
        Thresholds: list[str] | None,
        tuple[float, ...]: list[float] | None,
        tuple[str, ...]: list[str] | None,
        Pairs: list[str] | None,
        Amounts: list[str] | None,
    }
    for option in fields(Options):
        about = option.metadata
        declared = typer.Option(
            _on_and_off(option.name) if option.type is bool else flag(option.name),
            help=about["help"],
            metavar=about["metavar"],
            rich_help_panel=about["group"],
            show_default=False,
        )
        annotation = Annotated[kinds.get(option.type, str | None), declared]  # type: ignore[valid-type]
        yield inspect.Parameter(
            option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )


def _make_app() -> typer.Typer:
    *own, _ = inspect.signature(run).parameters.values()
    run.__signature__ = inspect.Signature([*own, *_shared_options()])  # type: ignore[attr-defined]
    made = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    made.command(
        epilog=_EPILOG, no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]}
    )(run)
    return made


app = _make_app()


def _stop(number: int, _frame: object) -> None:
    """Leave as Ctrl-C does, so that temporary files are removed."""
    sys.exit(128 + number)


def main() -> None:
    console.prepare()
    signal.signal(signal.SIGTERM, _stop)
    # Importing the stack makes a great many objects that live to the end. Searching them for cycles,
    # now and again at exit, would take a quarter of a small run.
    gc.set_threshold(2_000_000, 50, 50)
    # Nothing here multiplies large matrices, and numpy's idle threads would spin on the compiler's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The chart compiler is the slowest part to start, so it does not wait until the options are parsed.
    may_draw = _DRAW_NOTHING.isdisjoint(sys.argv)
    try:
        with warming_up() if may_draw else nullcontext():
            app(prog_name="reportgen", windows_expand_args=False)  # or a * in a label would match files
    finally:
        gc.freeze()
