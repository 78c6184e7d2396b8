"""Writes the stub from which editors learn the API's keywords. `make reference` runs it."""

import inspect
import re
import textwrap

import reportgen
from tests.helpers import ROOT

PATH = ROOT / "reportgen/__init__.pyi"
START = """# Written by `make reference` from the declarations in options.py. Do not edit it.
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from reportgen.api import Report as Report
from reportgen.errors import InputError as InputError

__version__: str
"""


def stub():
    functions = []
    for function in (reportgen.evaluate, reportgen.evaluate_table):
        parameters = []
        for parameter in inspect.signature(function).parameters.values():
            if parameter.kind is parameter.KEYWORD_ONLY and "*" not in parameters:
                parameters.append("*")
            parameters.append(re.sub(r"\b(collections\.abc|typing)\.", "", str(parameter)))
        lines = [f"def {function.__name__}(", *(f"    {one}," for one in parameters), ") -> Report:"]
        functions.append("\n".join([*lines, textwrap.indent(f'"""{function.__doc__}\n"""', "    "), ""]))
    return "\n".join([START, *functions])


if __name__ == "__main__":
    PATH.write_text(stub(), encoding="utf-8")
