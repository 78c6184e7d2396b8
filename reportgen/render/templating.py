"""The Jinja2 environments."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from reportgen.text import visible


@cache
def environment(html: bool) -> Environment:
    """Markdown is not escaped here: there, `Translator.quote` puts all of users' text into code spans."""
    made = Environment(
        loader=PackageLoader("reportgen_templates", "."),
        autoescape=html,
        undefined=StrictUndefined,
        trim_blocks=not html,
        keep_trailing_newline=True,
    )
    made.filters["visible"] = visible
    return made
