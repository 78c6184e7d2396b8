"""The command's parameters and its help, from the declarations in `options.py`."""

import inspect
from dataclasses import Field, fields
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from reportgen.options import COMMON, GROUPS, Amounts, Options, Outputs, Pairs, Thresholds, flag

SHORT_FLAGS = {"output": "-o", "quiet": "-q"}
_TYPED_AS: dict[object, object] = {
    bool: bool | None,
    Thresholds: list[str] | None,
    tuple[float, ...]: list[float] | None,
    tuple[str, ...]: list[str] | None,
    Pairs: list[str] | None,
    Amounts: list[str] | None,
}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Without the switches' opposites and types, which would crowd out what the options mean."""
        for parameter in self.get_params(ctx):
            parameter.secondary_opts = []
            if getattr(parameter, "is_flag", False):
                parameter.metavar = " "
        super().format_help(ctx, formatter)


def declared_options() -> list[Field[Any]]:
    """In the order of the help."""
    every = (*fields(Outputs), *fields(Options))
    return sorted(every, key=lambda option: GROUPS.index(option.metadata["group"]))


def opposite_flag(name: str) -> str:
    """A switch has one, so that the command line can undo a config file."""
    return flag(name.removeprefix("no_") if name.startswith("no_") else f"no_{name}")


def parameter_for(option: Field[Any]) -> inspect.Parameter:
    name, about = option.name, option.metadata
    flags = [f"{flag(name)}/{opposite_flag(name)}" if option.type is bool else flag(name)]
    if name in SHORT_FLAGS:
        flags.append(SHORT_FLAGS[name])
    declared = typer.Option(
        *flags,
        help=about["help"].replace("[", r"\["),  # or Rich would take it for a style
        metavar=about["metavar"],
        rich_help_panel=None if about["group"] == COMMON else about["group"],
        show_default=False,
    )
    annotation = Annotated[_TYPED_AS.get(option.type, str | None), declared]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
