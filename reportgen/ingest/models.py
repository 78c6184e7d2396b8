"""Where one model's predictions and scores come from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest import spelling
from reportgen.ingest.cells import distinct_texts
from reportgen.ingest.score_columns import find_class_columns
from reportgen.ingest.spelling import folded
from reportgen.ingest.table import Table
from reportgen.options import Options
from reportgen.tally import Notice

DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class Model:
    """With no `labels` column, the prediction comes from the threshold, or else the highest score."""

    table: Table
    labels: str | None
    class_columns: Mapping[str, str] = field(default_factory=dict)  # by label
    score: str | None = None
    confidence: str | None = None
    threshold: float | None = None
    threshold_given: bool = False
    score_of: str | None = None
    scores_asked_for: bool = False  # then a problem with them is an error, not a notice

    @property
    def score_columns(self) -> list[str]:
        single = self.score or self.confidence
        return [single] if single else list(self.class_columns.values())

    @property
    def scores_classes(self) -> bool:
        """Whether it has scores that belong to a class, which a confidence does not."""
        return bool(self.score or self.class_columns)

    @property
    def can_predict(self) -> bool:
        return bool(self.labels) or self.scores_classes

    @property
    def place(self) -> str:
        return f"{self.table.name}: column {quoted(self.labels or self.score_columns[0])}"


@dataclass(frozen=True)
class Hints:
    """What helps to tell scores from other columns."""

    true_labels: frozenset[str]  # perhaps not all of them
    names: Mapping[str, str]
    taken: Collection[str | None]
    search: bool


def plan_model(
    named: Model, hints: Hints, options: Options, keep_labels: bool = False
) -> tuple[Model, list[Notice]]:
    """Completes the columns that were named. With `keep_labels`, no threshold replaces predicted labels."""
    table, labels, score, class_columns = named.table, named.labels, named.score, named.class_columns
    notices = []
    predicted = set(distinct_texts(table.sample([labels]))) if labels else set()
    if labels and not score and not options.exact_labels and _are_scores(predicted, hints, options):
        notices.append(Notice("predictions_are_scores", {"column": labels}))
        labels, score = None, labels
    if hints.search and not (class_columns or score or named.confidence):
        known = {*hints.true_labels, *predicted, *hints.names, *hints.names.values()}
        class_columns, notices = find_class_columns(table, [*hints.taken, labels], known)

    can_cut = (score or class_columns) and not (labels and keep_labels)
    threshold, score_of = options.threshold if can_cut else None, options.score_of
    if threshold is not None and class_columns:
        score_of = _thresholded_label(table, class_columns, options.score_of, hints.names)
    if threshold is not None and labels:
        notices.append(Notice("threshold_replaces_labels", {"column": labels}))
        labels = None
    model = replace(
        named,
        labels=labels,
        class_columns=class_columns,
        score=score,
        threshold=DEFAULT_THRESHOLD if score and not labels and threshold is None else threshold,
        threshold_given=threshold is not None,
        score_of=score_of,
        scores_asked_for=bool(named.score_columns),
    )
    return model, notices


def _are_scores(predicted: Collection[str], hints: Hints, options: Options) -> bool:
    """Whether a prediction column holds the probability of 1."""
    ignored = set(map(folded, options.ignore))
    true = {folded(label) for label in hints.true_labels if not spelling.looks_missing(label)} - ignored
    values = [spelling.with_decimal_point(text) for text in predicted]
    numbers = list(filter(spelling.is_number, values))
    return (
        spelling.are_truth_values(true)
        and len(numbers) > len(values) / 2
        and any(map(spelling.is_fraction, numbers))
        and all(0 <= float(number) <= 1 for number in numbers)
    )


def _thresholded_label(
    table: Table, class_columns: Mapping[str, str], score_of: str | None, names: Mapping[str, str]
) -> str:
    if len(class_columns) != 2:
        raise InputError(
            f"{table.name} has scores for {len(class_columns)} classes, but --threshold needs two."
        )
    for label in class_columns:
        if score_of is None:
            if spelling.are_truth_values(list(map(folded, class_columns))) and spelling.truth_value(
                folded(label)
            ):
                return label
        elif folded(names.get(score_of, score_of)) == folded(names.get(label, label)):
            return label
    raise InputError(
        f"--threshold needs --score-of with one of {listed(class_columns)}, to say whose score it cuts."
    )
