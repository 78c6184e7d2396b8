"""The Jinja2 environments."""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from reportgen.text import visible

_TEMPLATES = Path(str(files("reportgen_templates")))


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept where Python keeps its own compiled code. Compiling would take an eighth of a small run."""

    def __init__(self) -> None:
        super().__init__(str(_TEMPLATES / "__pycache__"), f"%s.jinja-{jinja2.__version__}")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # the installation may be read-only
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment(html: bool) -> jinja2.Environment:
    """Markdown is not escaped here: there, `Translator.quote` puts all of users' text into code spans."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_CompiledTemplates(),
        autoescape=html,
        undefined=jinja2.StrictUndefined,
        trim_blocks=not html,
        keep_trailing_newline=True,
    )
    made.filters["visible"] = visible
    return made
