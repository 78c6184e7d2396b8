"""The LabelMap: the one mapping from every column's spellings to the report's labels."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.errors import InputError
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.labels.notices import label_notices
from reportgen.ingest.labels.rules import choose_rules
from reportgen.ingest.labels.score_labels import ScoreLabels, label_scores
from reportgen.ingest.labels.true_labels import Codes, TrueLabels, read_true_labels
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.spelling import natural_key
from reportgen.options import Options
from reportgen.sums import Ints
from reportgen.tally import NO_LABEL, Notice

Labels = tuple[str | None, ...]  # of each number in the Counts; None stands for no label


@dataclass(frozen=True, kw_only=True)
class ModelLabels:
    predicted: Labels  # None too for what is predicted only on rows that are left out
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
    notices: tuple[Notice, ...]

    def positions(self, labels: Iterable[str | None]) -> Ints:
        return np.array([self._position[label] for label in labels], np.int64)

    def position(self, label: str | None) -> int | None:
        return None if label is None else self._position[label]

    @cached_property
    def _position(self) -> dict[str | None, int]:
        return {None: NO_LABEL} | {label: position for position, label in enumerate(self.labels)}


def map_labels(inputs: Inputs, layout: Layout, counts: Counts, options: Options) -> LabelMap:
    true_numbers, *predicted_numbers = counts.cells.keys
    true_spellings = counts.spellings[layout.true]
    occurring = _occurring(true_spellings, true_numbers)
    decimal_comma = any(source.decimal_comma for source in layout.sources)
    true_labels = read_true_labels(occurring, choose_rules(occurring, inputs.names, options, decimal_comma))
    if not true_labels.codes:
        raise InputError(
            f"{layout.true.place} has no true labels left to score: every row is empty or ignored."
        )
    true = _labels(true_spellings, true_labels.by_spelling, true_labels)
    is_scored = np.array([label is not None for label in true])[true_numbers]

    models, matched = [], []
    for model, numbers in zip(layout.models, predicted_numbers, strict=True):
        scores = label_scores(model, true_labels)
        if model.scores:
            matched.append(true_labels.match(model.scores.spellings))
        if model.threshold:
            predicted: Labels = (scores.other, scores.scored)
        else:
            spellings = _predicted_spellings(model, counts)
            matched.append(true_labels.match(_occurring(spellings, numbers[is_scored])))
            predicted = _labels(spellings, matched[-1], true_labels)
        models.append(ModelLabels(predicted=predicted, scores=scores))

    copies_of_truth = {}
    for column in counts.copies_of_truth:
        matched.append(true_labels.match(counts.spellings[column]))
        copies_of_truth[column] = _labels(counts.spellings[column], matched[-1], true_labels)

    saved = _respell_saved(inputs.saved.labels, true_labels) if inputs.saved else {}
    in_rows = true_labels.labels.union(*(model.answers for model in models))
    everywhere = in_rows.union(saved.values(), *(model.scores.mentioned for model in models))
    labels = _in_order(everywhere, true_labels, layout.true.source.category_order(layout.true.name))
    return LabelMap(
        labels=labels,
        true_labels=true_labels,
        true=true,
        models=tuple(models),
        copies_of_truth=copies_of_truth,
        saved=saved,
        notices=tuple(label_notices(true_labels, matched, [label for label in labels if label in in_rows])),
    )


def _occurring(spellings: Sequence[str], numbers: Ints) -> list[str]:
    return [spellings[number] for number in np.flatnonzero(np.bincount(numbers)).tolist()]


def _predicted_spellings(model: ModelLayout, counts: Counts) -> Sequence[str]:
    if model.labels:
        return counts.spellings[model.labels]
    assert model.scores
    return model.scores.spellings


def _labels(spellings: Sequence[str], codes: Codes, true_labels: TrueLabels) -> Labels:
    found = (codes.get(text) for text in spellings)
    return tuple(None if code is None else true_labels.rules.label_of(code) for code in found)


def _respell_saved(saved: Collection[str], true_labels: TrueLabels) -> dict[str, str]:
    """A saved report's labels as this run spells them, so that True then is 1 now."""
    shown_as_they_are = true_labels.labels.union(true_labels.rules.names.values())
    return {text: text if text in shown_as_they_are else true_labels.label_of(text) for text in saved}


def _in_order(labels: Collection[str], true_labels: TrueLabels, categories: Sequence[str]) -> tuple[str, ...]:
    """In the order of `--names` or of an ordered categorical, and otherwise in natural order."""
    preferred = [*true_labels.rules.names.values(), *map(true_labels.label_of, categories)]
    first = [label for label in dict.fromkeys(preferred) if label in labels]
    return (*first, *sorted(set(labels) - set(first), key=natural_key))
