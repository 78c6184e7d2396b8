"""Which column is meant. Names decide, never positions."""

import re
from collections.abc import Collection, Sequence
from typing import NoReturn

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.table import Table


def _names(*stems: str) -> frozenset[str]:
    nouns = ("", "label", "labels", "class", "classes", "category", "y", "value", "intent", "tag")
    return frozenset(name for stem in stems for noun in nouns for name in (stem + noun, noun + stem))


# By role, from the surest names to the last resort.
RECOGNISED = {
    "true": (
        _names("true", "truth", "groundtruth", "gt", "gold", "actual", "actuals", "target", "targets")
        | _names("obs", "observed", "expected", "reference", "references")
        | {"ytest", "yval", "correctlabel", "correctclass", "reallabel", "realclass"},
        frozenset({"label", "labels", "class", "y", "labelid", "labelids"}),
    ),
    "pred": (_names("pred", "preds", "predict", "predicted", "prediction", "predictions") | {"yhat"},),
}
COUNT_NAMES = frozenset({"count", "n", "freq"})
_MEANING = {"true": "true labels", "pred": "predictions"}
_INDEX = re.compile(r"\s*|Unnamed: \d+|__index_level_\d+__")


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def is_index(name: str) -> bool:
    return bool(_INDEX.fullmatch(name))


def roles_named(cells: Sequence[str], asked: Collection[str]) -> int:
    """How much a row looks like the header: the number of wanted columns that it names."""
    names = {plain(cell) for cell in cells}
    wanted = {plain(name) for name in asked} - {""}
    roles = sum(any((names - wanted) & tier for tier in RECOGNISED[role]) for role in ("true", "pred"))
    # On its own, "true" is far more often a value than a name.
    only_a_boolean = roles == 1 and "true" in names
    return len(names & wanted) + roles - only_a_boolean


def find(table: Table, name: str) -> str | None:
    """The column with that name, or else with that name but for case and punctuation."""
    matches = [column for column in table.columns if column == name] or [
        column for column in table.columns if plain(column) == plain(name) != ""
    ]
    if len(matches) > 1:
        raise InputError(f"{table.name}: the header has {quoted(name)} twice. Rename one of those columns.")
    return matches[0] if matches else None


def require(tables: Sequence[Table], name: str, option: str) -> tuple[Table, str]:
    """The first of the tables that has the column."""
    for table in tables:
        if (column := find(table, name)) is not None:
            return table, column
    known = [column for table in tables for column in table.columns]
    raise InputError(
        f"{tables[0].name} has no column {quoted(name)}, which {option} names. The "
        f"columns are {listed(known)}."
    )


def recognise(table: Table, role: str, taken: Collection[str | None] = ()) -> str | None:
    taken_names = {plain(name) for name in taken if name}
    for tier in RECOGNISED[role]:
        candidates = [name for name in table.columns if plain(name) in tier - taken_names]
        if len(set(candidates)) > 1:
            raise InputError(
                f"{table.name}: the {_MEANING[role]} could be in any of {listed(candidates)}. "
                f"Choose one, as in --{role} {quoted(candidates[0])}."
            )
        if candidates:
            return find(table, candidates[0])
    return None


def refuse_unrecognised(table: Table, roles: Sequence[str], advice: str = "") -> NoReturn:
    raise InputError(
        f"{table.name}: cannot tell which column holds the "
        f"{' or the '.join(_MEANING[role] for role in roles)}. The columns are {listed(table.columns, 30)}. "
        f"Add {' '.join(f'--{role} COL' for role in roles)}.{advice}"
    )
