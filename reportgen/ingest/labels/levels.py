"""The groups that the labels fall into, from `--hierarchy` or from the labels' own paths."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import numpy as np

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.sources.hierarchy import Hierarchy
from reportgen.ingest.spelling import natural_key
from reportgen.options import Options
from reportgen.tally import NO_LABEL, Level

MAX_LEVELS = 20
Lineages = Mapping[str, Sequence[str]]  # by label: its groups from the top, and then itself


def read_levels(labels: LabelMap, hierarchy: Hierarchy | None, options: Options) -> tuple[Level, ...]:
    if options.path_separator:
        return _levels(labels.labels, _of_paths(labels, options.path_separator), [])
    if hierarchy is None:
        return ()
    label_of = labels.true_labels.label_of
    rows, titles = list(hierarchy.rows), list(hierarchy.titles)
    if titles:
        labels_without_a_row = set(labels.labels) - {label_of(row[0]) for row in rows}
        if label_of(titles[0]) in labels_without_a_row:
            rows, titles = [tuple(titles), *rows], []  # the table has no header
    rows = [(label_of(label), *parents) for label, *parents in rows if label]
    has_a_column_for_each_level = any(len(row) > 2 for row in rows)
    if has_a_column_for_each_level:
        lineages = _of_columns(rows, hierarchy.name)
    else:
        lineages = _of_parents(rows, hierarchy.name)
    _refuse_classes_without_a_group(labels, lineages, hierarchy.name, options)
    return _levels(labels.labels, lineages, titles[1:])


def _of_paths(labels: LabelMap, separator: str) -> Lineages:
    lineages = {}
    for label in labels.labels:
        parts = label.split(separator)
        ends = [end for end, part in enumerate(parts, 1) if part.strip()]
        lineages[label] = [separator.join(parts[:end]).strip() for end in ends] or [label]
    if all(len(lineages[label]) == 1 for label in labels.true_labels.labels):
        raise InputError(
            f"--path-separator {typed(separator)} is in none of the true labels, such as "
            f"{listed(labels.labels, 3)}."
        )
    return lineages


def _of_columns(rows: Sequence[Sequence[str]], file: str) -> Lineages:
    """Each column is a level, so two levels may use one name. An empty cell repeats the one before it."""
    parents: dict[tuple[int, str], str] = {}
    lineages = {}
    for row in rows:
        filled = [row[0]]
        for name in row[1:]:
            if name and name != filled[-1] and name in filled:
                raise _cycle(file, [*filled[filled.index(name) :], name])
            filled.append(name or filled[-1])
        for level, (child, parent) in enumerate(pairwise(filled)):
            if parents.setdefault((level, child), parent) != parent:
                raise _two_parents(file, child, parents[level, child], parent)
        lineages[row[0]] = filled[::-1]
    return lineages


def _of_parents(rows: Sequence[Sequence[str]], file: str) -> Lineages:
    """A parent may have a row of its own. One that is its own parent, or has none, is at the top."""
    parents: dict[str, str] = {}
    for child, written_parent in rows:
        parent = written_parent or child
        if parents.setdefault(child, parent) != parent:
            raise _two_parents(file, child, parents[child], parent)
    lineages = {}
    for label in [*parents, *parents.values()]:
        line = [label]
        while (parent := parents.get(line[-1], line[-1])) != line[-1]:
            if parent in line:
                raise _cycle(file, [*line[line.index(parent) :], parent])
            line.append(parent)
            if len(line) > 10 * MAX_LEVELS:
                raise _too_deep()
        lineages[label] = line[::-1]
    return lineages


def _levels(labels: Sequence[str], lineages: Lineages, titles: Sequence[str]) -> tuple[Level, ...]:
    """Cut from the top, so that a label with fewer groups above it stays as it is."""
    own = [lineages.get(label, [label]) for label in labels]
    most_groups_above = max(map(len, own)) - 1
    depths = range(max(most_groups_above, 1), 0, -1)
    if len(depths) > MAX_LEVELS:
        raise _too_deep()
    names = titles if len(titles) == len(depths) else [None] * len(depths)
    levels = []
    for depth, name in zip(depths, names, strict=True):
        # In the order of their own groups, so that those of one parent are neighbours.
        paths = sorted({tuple(line[:depth]) for line in own}, key=lambda path: list(map(natural_key, path)))
        position = {group: place for place, group in enumerate(dict.fromkeys(path[-1] for path in paths))}
        group_of = [position[line[:depth][-1]] for line in own]
        levels.append(
            Level(name=name, depth=depth, groups=tuple(position), group_of=np.array([*group_of, NO_LABEL]))
        )
    return tuple(levels)


def _refuse_classes_without_a_group(
    labels: LabelMap, known: Collection[str], file: str, options: Options
) -> None:
    if lacking := sorted(labels.true_labels.labels.difference(known), key=natural_key):
        raise InputError(
            f"{file} lacks the classes {listed(lacking, 6)}. Add them, or if it has names and the data has "
            "codes, give --names FILE."
        )
    answers = frozenset().union(*(model.answers for model in labels.models))
    if not options.only_true_classes and (strays := sorted(answers.difference(known), key=natural_key)):
        raise InputError(
            f"{file} lacks {listed(strays, 6)}, which are predicted and never true. Add them, or count them "
            "only as errors with --only-true-classes."
        )


def _two_parents(file: str, child: str, first: str, second: str) -> InputError:
    return InputError(
        f"{file} gives {quoted(child)} two parents, {quoted(first)} and {quoted(second)}. Keep one."
    )


def _cycle(file: str, names: Sequence[str]) -> InputError:
    return InputError(f"{file} has a cycle: {' → '.join(map(quoted, names))}. No label can be above itself.")


def _too_deep() -> InputError:
    return InputError(f"The hierarchy has more than {MAX_LEVELS} levels. Keep only the upper ones.")
