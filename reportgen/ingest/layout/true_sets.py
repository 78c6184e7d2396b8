"""Telling whether the truth is multi-label, and where its labels are."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import pyarrow as pa

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.column_names import PREDICTED, TRUE, is_id, is_index
from reportgen.ingest.layout.cell_shapes import HoldsVectors, shape_of_cells
from reportgen.ingest.layout.label_columns import classes_by_position
from reportgen.ingest.layout.parts import Sets
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.sources.cells import distinct_texts, is_list
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lists import label_lists, parse_list
from reportgen.ingest.sources.lookup import Column, find, is_pattern, matching_pattern
from reportgen.ingest.sources.table import HEAD_ROWS, Source, Table
from reportgen.ingest.spelling import canonical, is_number, list_among, truth_value
from reportgen.options import Options, flag, is_given
from reportgen.text import plain

# Each with what to do instead.
_NEED_ONE_LABEL = {
    "matrix": "Give the rows.",
    "ignore": "To keep a label out of the averages, use --background.",
    "cost": "To weigh misses above false alarms, choose a figure such as macro.f2 with --metric.",
    "prevalence": "Weight the rows with --weight.",
    "confidence": "Give every label's score with --score.",
    "score_of": "Give every label's score with --score.",
    "hierarchy": "Add the groups to each row's labels.",
    "path_separator": "Add the groups to each row's labels.",
    "ordinal": "Leave it out.",
}


def in_columns(inputs: Inputs, options: Options) -> Sets | None:
    """A column of 0s and 1s for each label, if the options ask for that."""
    truth = inputs.source_of_truth
    if options.true and truth.has_header and is_pattern(truth, options.true):
        matches = matching_pattern(truth, options.true)
        columns = {label: column for label, column in matches.items() if is_free(column.name, options)}
        if not columns:
            raise InputError(
                f"{truth.name}: --true {typed(options.true)} matches no column. The columns are "
                f"{listed(truth.columns)}."
            )
        return sets_in_columns(columns)
    is_one_column = options.true or not truth.has_header or any(map(TRUE.is_named_by, truth.columns))
    if not options.multilabel or not inputs.truth or is_one_column:
        return None
    free = [Column(truth, name) for name in dict.fromkeys(truth.columns) if is_free(name, options)]
    labels = [column for column in free if hold_0_or_1([column])]
    return sets_in_columns({column.name: column for column in labels}) if labels else None


def sets_in_columns(columns: Mapping[str, Column]) -> Sets:
    first = next(iter(columns.values()))
    names = tuple(column.name for column in columns.values())
    return Sets(first.source, first.name, spellings=tuple(columns), column_names=names)


def is_free(name: str, options: Options) -> bool:
    """Whether a column may be a label's, because it plainly plays no other part."""
    named = {plain(other) for other in options.column_names if "*" not in other}
    return not (plain(name) in named or plain(name) == "id" or is_index(name) or _is_whole_name_of_id(name))


def _is_whole_name_of_id(name: str) -> bool:
    """A label may be called url or file, so with a prefix it is no id."""
    prefix = name.partition("_")[0]
    return is_id(name) and not (TRUE.is_named_by(prefix) or PREDICTED.is_named_by(prefix))


def hold_0_or_1(columns: Sequence[Column]) -> bool:
    """Whether most of the first cells do, and none holds another number. Other cells are reported later."""
    source = columns[0].source
    if not isinstance(source, Table):
        return True
    heads = source.head([column.name for column in columns])
    values = {canonical(text) for text in distinct_texts(piece for pieces in heads for piece in pieces)}
    others = [value for value in values if truth_value(value) is None]
    return (
        len(others) < len(values)
        and len(others) <= 2
        and not any(is_number(one.replace(",", ".")) for one in others)
    )


def in_cells(column: Column, classes: Sequence[str], options: Options, seen: Seen) -> Sets | None:
    """The column as sets of labels, or None if each cell holds one label, as a one-hot list does."""
    is_asked_for = options.multilabel or options.separator is not None
    if options.exact_labels and not is_asked_for:
        return None
    shape = shape_of_cells(column)
    if isinstance(shape, HoldsVectors) and are_indicators(shape):
        if not is_asked_for and not _has_several_ones(column):
            return None
        return Sets(column.source, column.name, spellings=classes_by_position(column, shape.width, classes))
    if is_asked_for or _holds_lists(column, shape, seen):
        return Sets(column.source, column.name, separator=options.separator)
    return None


def are_indicators(shape: HoldsVectors) -> bool:
    """Whether the cells hold a 0 or 1 for each label. Lists of the labels 0 and 1 are short and uneven."""
    return shape.are_0_or_1 and (shape.width > 2 or (shape.width == 2 and shape.are_even))


def _has_several_ones(column: Column) -> bool:
    shape = shape_of_cells(column, HEAD_ROWS)
    return isinstance(shape, HoldsVectors) and shape.most_ones > 1


def _holds_lists(column: Column, shape: object, seen: Seen) -> bool:
    """Soft labels and ranges such as [0, 10] are not taken for lists. The checks stop those."""
    if isinstance(shape, HoldsVectors) and not shape.are_whole:
        return False
    if isinstance(column.source, Table):
        [pieces] = column.source.head([column.name])
        if pieces and is_list(pieces[0].type):
            return not pa.types.is_nested(pieces[0].type.value_type)
    values = seen.values(column)
    if not list_among(values) and not _are_all_enclosed(values):
        return False
    lists = (parse_list(text) or [] for text in values)
    are_ranges = all(len(items) == 2 and all(map(is_number, items)) for items in lists)
    return not are_ranges


def _are_all_enclosed(values: Collection[str]) -> bool:
    """Whether all are in brackets, and a quote or an empty list shows that the brackets make a list."""
    is_telling = any(text in ("[]", "()", "{}", "set()") or text[1:2] in ("'", '"') for text in values)
    return is_telling and all(parse_list(text) != [text] for text in values)


def labels_in_head(true: Sets) -> set[str]:
    if true.spellings or not isinstance(true.source, Table):
        return set(true.spellings)
    [pieces] = true.source.head([true.name])
    return set(distinct_texts(label_lists(piece, true.separator).flatten() for piece in pieces))


def refuse_sequences(true: Sets, predicted: Column | None) -> None:
    """A tagger's lists have a tag for each token, and as sets they would lose their order."""
    if true.spellings or not isinstance(predicted, Sets) or predicted.spellings:
        return
    lists = [_first_lists(column) for column in (true, predicted)]
    are_aligned = all(len(first) == len(second) for first, second in zip(*lists, strict=False))
    if are_aligned and sum(len(set(one)) < len(one) for one in lists[0]) > 0.3 * len(lists[0]):
        raise InputError(
            f"{true.place} holds lists that repeat their labels and are as long as the predicted ones, like "
            "tags for each token. Give each token a row of its own; or if they are sets, add --multilabel."
        )


def _first_lists(column: Sets) -> list[list[str]]:
    batches = column.source.first_batches([column.name], 200)
    return [
        one or [] for batch in batches for one in label_lists(batch.column(0), column.separator).to_pylist()
    ]


def copy_in(source: Source, true: Sets, options: Options) -> Sets | None:
    """Another model's file may hold the true labels too, in the same way."""
    if not source.has_header or (true.column_names and not options.true):
        return None  # the same columns there are predictions
    found = [find(source, name) for name in true.column_names or [true.name]]
    if not all(found):
        return None
    names = tuple(column.name for column in found if column)
    return replace(true, source=source, name=names[0], column_names=names if true.column_names else ())


def refuse_single_label_options(options: Options, *, has_confidence: bool) -> None:
    for name, instead in _NEED_ONE_LABEL.items():
        if is_given(getattr(options, name)) or (name == "confidence" and has_confidence):
            raise InputError(f"{flag(name)} needs one label a row, and this data is multi-label. {instead}")
