"""Finding the column that a user names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.sources.nested import fields_near
from reportgen.ingest.sources.table import Source
from reportgen.text import plain


@dataclass(frozen=True)
class Column:
    source: Source
    name: str

    @property
    def place(self) -> str:
        """How a message about the column starts."""
        return f"{self.source.name}: column {quoted(self.name)}"


def find(source: Source, name: str | None) -> Column | None:
    """The column with that name, or else with that name but for case and punctuation."""
    if name is None:
        return None
    matches = [column for column in source.columns if column == name]
    if not matches and (wanted := plain(name)):
        matches = [column for column in source.columns if plain(column) == wanted]
    if len(matches) > 1:
        raise InputError(f"{source.name}: the header has {quoted(name)} twice. Rename one of those columns.")
    return Column(source, matches[0]) if matches else None


def require(sources: Sequence[Source], name: str, option: str) -> Column:
    """The column in the first of the sources that has it."""
    for source in sources:
        if column := find(source, name):
            return column
    for source in sources:
        source.look_for_late_columns()
    known = dict.fromkeys(
        column for source in sources for column in (*fields_near(source, name), *source.columns)
    )
    raise InputError(
        f"{sources[0].name} has no column {quoted(name)}, which {option} names. The "
        f"columns are {listed(known)}."
    )


def matching_pattern(source: Source, pattern: str) -> dict[str, Column]:
    """The columns that fit a pattern, by what its first * stands for. No other character is special."""
    expression = re.compile("(.+)".join(map(re.escape, pattern.split("*"))), re.DOTALL)
    return {
        match[1]: Column(source, name) for name in source.columns if (match := expression.fullmatch(name))
    }


def columns_matching(source: Source, pattern: str) -> list[Column]:
    """The columns that fit a pattern in which, as in a shell, a * stands for any text or none."""
    expression = re.compile(".*".join(map(re.escape, pattern.split("*"))), re.DOTALL)
    return [Column(source, name) for name in dict.fromkeys(source.columns) if expression.fullmatch(name)]


def is_pattern(source: Source, name: str) -> bool:
    return "*" in name and name not in source.columns
