"""Multi-label data that is not read as such, and the scores of data that is."""

from collections.abc import Collection, Iterator

import numpy as np

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.checks.evidence import Evidence, UnusedScores
from reportgen.ingest.checks.explanation import best_balanced_error
from reportgen.ingest.spelling import is_number, with_decimal_point
from reportgen.tally import Notice

_FEWEST_COMBINATIONS = 6
_MOST_UNEXPLAINED = 0.2


def labels_are_joined(evidence: Evidence) -> None:
    """Also in data that is multi-label already, where --multilabel alone would make a|b one label."""
    if evidence.options.exact_labels or evidence.options.separator or evidence.options.path_separator:
        return
    true = evidence.labels.true_labels.codes
    everywhere = true.union(*(model.written for model in evidence.labels.models))
    if found := joined_among(true, everywhere):
        label, separator = found
        raise InputError(
            f"{evidence.layout.true.place} holds cells such as {quoted(label)}, which seem to join several "
            f"labels. If they do, add --separator {typed(separator)}; if each is one class, add "
            "--exact-labels."
        )


def joined_among(labels: Collection[str], everywhere: Collection[str]) -> tuple[str, str] | None:
    """A label that is made of others, and what joins them."""
    for separator in "|;, ":
        parts = {
            label: [part.strip() for part in label.split(separator)]
            for label in sorted(labels)
            if separator in label
        }
        if separator != " ":  # which is in many a name
            for label, own in parts.items():
                if all(part in everywhere for part in own) and not is_number(with_decimal_point(label)):
                    return label, separator
        # Names bring new words with them, where combinations use the same few again and again.
        distinct = {part for own in parts.values() for part in own}
        vary_in_length = len({len(parts.get(label, [label])) for label in labels}) > 2
        fewest_joined = 2 * len(distinct) if separator == " " else len(distinct)
        if vary_in_length and len(parts) >= max(fewest_joined, _FEWEST_COMBINATIONS):
            return next(iter(parts)), separator
    return None


def no_row_has_a_label(evidence: Evidence) -> None:
    sets, cells = evidence.lookups.sets, evidence.counts.cells
    if sets is None:
        return
    labels_per_cell = sets.size_of(evidence.lookups.true[cells.keys[0]])
    weight_of_labels = cells.weight @ labels_per_cell
    if not weight_of_labels:
        raise InputError(
            f"{evidence.layout.true.source.name} has no true label in any row that counts, so there is "
            "nothing to find."
        )


def was_recognised(evidence: Evidence) -> Iterator[Notice]:
    options = evidence.options
    if not (options.multilabel or options.separator or "*" in (options.true or "")):
        yield Notice("multilabel_recognised")


def scores_are_for_other_labels(evidence: Evidence) -> Iterator[Notice]:
    for position, model, labels in evidence.models():
        scored = labels.scores.labels
        if not model.scores:
            continue
        if len(set(scored)) < len(scored) or evidence.labels.true_labels.labels.isdisjoint(scored):
            raise InputError(
                f"{model.source.name}: each score needs a label of its own, and they are for "
                f"{listed(scored, 6)}. Name them with --classes or --names."
            )
        scores, sets = evidence.scores[position], evidence.lookups.sets
        if not scores or not model.labels or sets is None:
            continue
        errors = [
            best_balanced_error(column, sets.having(label)[scores.predicted])
            for label, column in scores.columns.items()
        ]
        if np.mean(errors) > _MOST_UNEXPLAINED:
            if model.scores.asked_for:
                raise InputError(
                    f"{model.place} often has a label whose score is low, or lacks one whose score is high. "
                    "Check that the scores are this model's, and which label each is of. To judge the scores "
                    "alone, add --threshold T."
                )
            names = [column.name for column in model.scores.columns]
            yield UnusedScores("scores_contradict_predictions", {"names": names}, model=position)
