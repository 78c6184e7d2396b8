"""The Jinja2 environment."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from reportgen.text import visible


class _Loader(PackageLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        """Indentation and blank lines cost bytes, and turn HTML pasted into Markdown into code."""
        source, path, _ = super().get_source(environment, template)
        return source if template.endswith(".md") else re.sub(r"\n\s+", "\n", source), path, None


@cache
def environment() -> Environment:
    made = Environment(
        loader=_Loader("reportgen_templates", "."),
        autoescape=lambda name: not (name or "").endswith(".md"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters["visible"] = visible
    return made
