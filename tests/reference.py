"""Writes the manual's page of options from their declarations. `make reference` runs it."""

from itertools import groupby

from reportgen.options import COMMON, flag
from reportgen.parameters import SHORT_FLAGS, declared_options
from tests.helpers import ROOT

PATH = ROOT / "docs/options.md"
START = """<!-- Written by `make reference` from reportgen/options.py. Do not edit it. -->
# Options

`reportgen PREDICTIONS... [OPTIONS]`. Each switch has an opposite, such as `--no-quiet` or `--scores`.
With underscores for hyphens, the names are also keys in [`pyproject.toml`](frameworks.md#a-teams-options),
and keywords of the [API](api.md), where a report's methods replace those that say what to write.
"""


def reference():
    lines = [START]
    for group, options in groupby(declared_options(), lambda option: option.metadata["group"]):
        lines += [f"## {'Common' if group == COMMON else group}", "", "| Option | Meaning |", "|---|---|"]
        for option in options:
            usage = " ".join(filter(None, [flag(option.name), option.metadata["metavar"]]))
            short = f", `{SHORT_FLAGS[option.name]}`" if option.name in SHORT_FLAGS else ""
            cells = [f"`{usage}`{short}", option.metadata["help"]]
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")
