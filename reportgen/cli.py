"""The command: options in, files and an exit status out."""

import inspect
from typing import Annotated, Any

import typer

import reportgen
from reportgen import console
from reportgen.config import default_config, with_config
from reportgen.errors import InputError, shell_word
from reportgen.options import DEFAULT_OUTPUT, OUTPUT_OPTIONS, flag
from reportgen.outputs import check_folder, check_outputs, format_of, is_standard_output
from reportgen.parameters import Command, declared_options, opposite_flag, parameter_for
from reportgen.parsing import parse_options
from reportgen.progress import progress_bar
from reportgen.text import visible

BAD_INPUT, RULE_FAILED = 2, 3

_EPILOG = """Examples:

reportgen predictions.csv

reportgen results.parquet --true label --pred guess --by country -o docs/report.html

reportgen runs/*/predictions.csv --fold fold

reportgen new.csv --baseline old.csv --require "macro.f1>=baseline-0.01" --markdown -

Each switch has an opposite, such as --no-quiet or --scores, to undo a config file.

Exit status: 0 done, 2 bad usage or input, 3 a --require rule failed."""


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"reportgen {reportgen.__version__}")
        raise typer.Exit


def run(
    predictions: Annotated[list[str], typer.Argument(metavar="PREDICTIONS", hidden=True)],
    *,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
    **options: Any,
) -> None:
    """Turn a classifier's predictions into one standalone, explained HTML report.

    PREDICTIONS is a CSV, JSON, Parquet, Arrow or xlsx file, a folder of shards, or - for standard input.

    Several files, or earlier --json outputs, are ranked as models.
    """
    given = {name: value for name, value in options.items() if value is not None}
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
            words.append(flag(name) if value else opposite_flag(name))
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


def _make_app() -> typer.Typer:
    predictions, version, _ = inspect.signature(run).parameters.values()
    options = map(parameter_for, declared_options())
    run.__signature__ = inspect.Signature([predictions, *options, version])  # type: ignore[attr-defined]
    made = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="rich")
    settings = {"help_option_names": ["-h", "--help"]}
    made.command(cls=Command, epilog=_EPILOG, no_args_is_help=True, context_settings=settings)(run)
    return made


app = _make_app()
