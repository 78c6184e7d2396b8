"""The LabelMap: the one mapping from every column's spellings to the report's labels."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from reportgen.errors import InputError
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.labels.answers import read_answers, recoding_notices
from reportgen.ingest.labels.grades import Orders, read_grades
from reportgen.ingest.labels.notices import label_notices
from reportgen.ingest.labels.priorities import Priorities, read_priorities
from reportgen.ingest.labels.rules import Rules, choose_rules
from reportgen.ingest.labels.score_labels import ScoreLabels, label_scores
from reportgen.ingest.labels.true_labels import TrueLabels, read_true_labels
from reportgen.ingest.layout.parts import Layout, ModelLayout, Sets
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.spelling import is_number, natural_key, whole_number
from reportgen.options import Options
from reportgen.sums import Ints, sum_by
from reportgen.tally import NO_LABEL, Notice

Labels = tuple[str | None, ...]  # of each number in the Counts; None stands for no label


@dataclass(frozen=True, kw_only=True)
class ModelLabels:
    predicted: Labels  # None too for what is predicted only on rows that are left out
    codes: Labels  # the same before `--names`; none with a threshold
    written: frozenset[str]  # the codes that it predicts or scores, before any are merged
    scores: ScoreLabels

    @cached_property
    def answers(self) -> frozenset[str]:
        """The labels that the model predicts."""
        return frozenset(label for label in self.predicted if label is not None)


@dataclass(frozen=True, kw_only=True)
class LabelMap:
    labels: tuple[str, ...]  # in the order in which reports show them
    true_labels: TrueLabels
    true: Labels
    models: tuple[ModelLabels, ...]
    copies_of_truth: Mapping[Column, Labels]
    saved: Mapping[str, str]  # by a saved report's label
    priorities: Priorities
    grades: Mapping[str, float]
    notices: tuple[Notice, ...]

    def positions(self, labels: Iterable[str | None]) -> Ints:
        return np.array([self._position[label] for label in labels], np.int64)

    def position(self, label: str | None) -> int | None:
        return None if label is None else self._position[label]

    @cached_property
    def _position(self) -> dict[str | None, int]:
        return {None: NO_LABEL} | {label: position for position, label in enumerate(self.labels)}


def map_labels(inputs: Inputs, layout: Layout, counts: Counts, options: Options) -> LabelMap:
    true_numbers, *predicted_numbers = counts.cells.keys[: 1 + len(layout.models)]
    true_spellings = counts.spellings[layout.true]
    occurring = _rows_by_spelling(layout, counts)
    decimal_comma = any(source.decimal_comma for source in layout.sources)
    rules = choose_rules(occurring, _codes_to_names(layout, counts), options, decimal_comma)
    if isinstance(layout.true, Sets) and not layout.true.spellings:
        occurring = {text: rows for text, rows in occurring.items() if not _marks_an_empty_set(text, rules)}
    true_codes = {rules.code_of(text) for text in occurring}
    main = layout.models[0] if len(layout.candidates) == 1 else None
    answers = [
        read_answers(model, _predicted_spellings(model, counts), true_codes, rules, is_main=model is main)
        for model in layout.models
    ]
    true_labels = read_true_labels(occurring, answers[0].written, rules)
    if not true_labels.codes:
        raise InputError(
            f"{layout.true.place} has no true labels left to score: every row is empty or ignored."
        )
    true = _labels([true_labels.by_spelling.get(text) for text in true_spellings], rules)
    has_label = np.array([label is not None for label in true])

    models, matched = [], []
    for model, own, numbers in zip(layout.models, answers, predicted_numbers, strict=True):
        of_scores = true_labels.match(own.of_scores.values())
        scores = label_scores(model, true_labels, {old: of_scores[new] for old, new in own.of_scores.items()})
        given = own.predicted
        if given and not layout.is_multilabel:
            given = _occurring(given, numbers[has_label[true_numbers]])
        of_predictions = true_labels.match(given)
        codes = tuple(of_predictions.get(text) for text in own.predicted)
        predicted = (scores.other, scores.scored) if model.threshold else _labels(codes, rules)
        models.append(ModelLabels(predicted=predicted, codes=codes, written=own.written, scores=scores))
        matched += [of_scores, of_predictions]

    copies_of_truth = {}
    for column in dict.fromkeys(model.true for model in layout.models if model.true):
        spellings = counts.spellings[column]
        of_copy = true_labels.match(spellings)
        copies_of_truth[column] = _labels([of_copy[text] for text in spellings], rules)
        matched.append(of_copy)

    saved = _respell_saved(inputs, true_labels)
    answered = frozenset().union(*(model.answers for model in models[: len(layout.candidates)]))
    in_rows = true_labels.labels.union(*(model.answers for model in models))
    everywhere = in_rows.union(saved.values(), *(model.scores.mentioned for model in models))
    categories = layout.true.source.category_order(layout.true.name)
    columns = layout.true.spellings if isinstance(layout.true, Sets) else ()
    if layout.is_multilabel:
        everywhere |= set(map(true_labels.label_of, inputs.classes))
    order = _given_order(true_labels, inputs.classes, [*categories, *columns])
    grades = read_grades(everywhere, true_labels, order) if options.ordinal else {}
    labels = _in_order(everywhere, list(grades) or chain(*order))
    return LabelMap(
        labels=labels,
        true_labels=true_labels,
        true=true,
        models=tuple(models),
        copies_of_truth=copies_of_truth,
        saved=saved,
        priorities=read_priorities(options, true_labels, answered),
        grades=grades,
        notices=(
            *recoding_notices(answers, rules),
            *label_notices(true_labels, matched, [label for label in labels if label in in_rows]),
        ),
    )


def map_stored_labels(inputs: Inputs, options: Options) -> LabelMap:
    """Where every model is a stored report, the first one's true labels stand for the true column."""
    first = inputs.stored[0].report
    names = inputs.names
    code_of = {name: code for code, name in names.items()}
    rules = choose_rules((), names, options, decimal_comma=False)
    by_spelling = {label: code_of.get(label, label) for label in first.true_labels}
    true_labels = TrueLabels(rules=rules, by_spelling=by_spelling, ignored={}, look_alikes=())
    saved = _respell_saved(inputs, true_labels)
    everywhere = set(saved.values())
    order = _given_order(true_labels, inputs.classes, ())
    grades = first.settings["grades"] or {}
    if options.ordinal and not grades:
        grades = read_grades(everywhere, true_labels, order)
    return LabelMap(
        labels=_in_order(everywhere, list(grades) or [*order.classes, *first.classes]),
        grades=grades,
        true_labels=true_labels,
        true=(),
        models=(),
        copies_of_truth={},
        saved=saved,
        priorities=read_priorities(options, true_labels, frozenset(saved.values())),
        notices=(),
    )


def _rows_by_spelling(layout: Layout, counts: Counts) -> dict[str, float]:
    """How many rows have each true spelling. One with a 0 or 1 of its own is kept even if none has."""
    spellings, numbers, rows = counts.spellings[layout.true], counts.cells.keys[0], counts.cells.count
    declared: Collection[str] = ()
    if isinstance(layout.true, Sets):
        sets = counts.sets[layout.true]
        rows = np.repeat(sum_by(numbers, rows, len(sets)), sets.sizes)
        numbers, declared = sets.labels, set(layout.true.spellings)
    totals = sum_by(numbers, rows, len(spellings)).tolist()
    return {text: total for text, total in zip(spellings, totals, strict=True) if total or text in declared}


def _marks_an_empty_set(spelling: str, rules: Rules) -> bool:
    """Whether it is NA or the like, which programs write for no labels. "None" is a usual label, though."""
    code = rules.code_of(spelling)
    return rules.is_missing_mark(code) and code.casefold() != "none"


def _occurring(spellings: Sequence[str], numbers: Ints) -> tuple[str, ...]:
    return tuple(spellings[number] for number in np.flatnonzero(np.bincount(numbers)).tolist())


def _predicted_spellings(model: ModelLayout, counts: Counts) -> Sequence[str]:
    if model.labels:
        return counts.spellings[model.labels]
    assert model.scores
    return () if model.threshold else (*model.scores.spellings, "")  # the best few may be none


def _labels(codes: Iterable[str | None], rules: Rules) -> Labels:
    return tuple(None if code is None else rules.label_of(code) for code in codes)


def _respell_saved(inputs: Inputs, true_labels: TrueLabels) -> dict[str, str]:
    """The saved reports' labels as this run spells them, so that True then is 1 now."""
    saved = set().union(*(stored.report.labels for stored in inputs.stored))
    rules = true_labels.rules
    shown_as_they_are = true_labels.labels.union(rules.names.values())
    codes = true_labels.match(saved - shown_as_they_are)
    return {text: rules.label_of(codes[text] or text) if text in codes else text for text in saved}


def _given_order(true_labels: TrueLabels, classes: Sequence[str], categories: Sequence[str]) -> Orders:
    return Orders(
        classes=list(map(true_labels.label_of, classes)),
        names=list(true_labels.rules.names.values()),
        categories=list(map(true_labels.label_of, categories)),
    )


def _in_order(labels: Collection[str], preferred: Iterable[str]) -> tuple[str, ...]:
    """The labels in the preferred order. Those that it lacks come last, in natural order."""
    first = [label for label in dict.fromkeys(preferred) if label in labels]
    return (*first, *sorted(set(labels) - set(first), key=natural_key))


def _codes_to_names(layout: Layout, counts: Counts) -> Mapping[str, str]:
    """A `label2id` mapping is turned round where it would do nothing, or would hide the names."""
    names = layout.names
    is_name_to_number = all(
        whole_number(new) is not None and not is_number(old) for old, new in names.items()
    )
    if not names or not is_name_to_number or len(set(names.values())) < len(names):
        return names
    written = {text.strip() for column in layout.label_columns for text in counts.spellings[column]}
    has_positions = any(model.scores and model.scores.is_by_position for model in layout.models)
    if written.isdisjoint(names) or has_positions:
        return {code: name for name, code in sorted(names.items(), key=lambda pair: natural_key(pair[1]))}
    return names
