"""Columns that cannot be meant as labels, and labels that cannot be meant as classes."""

from collections.abc import Iterator

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest import spelling
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.labels.look_alikes import told_apart
from reportgen.ingest.limits import MAX_LABELS
from reportgen.ingest.model_notices import ModelNotice
from reportgen.ingest.spelling import is_fraction, is_number, natural_key
from reportgen.tally import Notice


def cells_hold_lists(evidence: Evidence) -> None:
    if evidence.options.exact_labels:
        return
    columns = [(evidence.layout.true.place, evidence.labels.true_labels.codes)]
    columns += [(model.place, labels.answers) for _, model, labels in evidence.models()]
    for place, labels in columns:
        if found := spelling.list_among(labels):
            raise InputError(
                f"{place} holds lists such as {quoted(found)}, which are not plainly sets of labels. If "
                "they are, add --multilabel; to treat each list as one class, add --exact-labels."
            )


def fractions_are_predicted(evidence: Evidence) -> None:
    true = evidence.labels.true_labels
    are_whole = all(is_number(code) and not is_fraction(code) for code in true.codes)
    if evidence.options.exact_labels or not (are_whole or spelling.are_truth_values(true.codes)):
        return
    for _, model, labels in evidence.models():
        strays = map(spelling.with_decimal_point, labels.answers - true.labels)
        if fractions := sorted(filter(is_fraction, strays)):
            way_out = "Round them, or if they are classes add --exact-labels."
            if true.binary_labels() and model.labels and not model.is_baseline:
                way_out = (
                    f"If they are logits, add --scores-are {typed('logits')}; if they are other scores, "
                    f"--scores-are {typed('ranks')} --threshold T; if they are classes, --exact-labels."
                )
            raise InputError(
                f"{model.place} holds fractions such as {quoted(fractions[0])}, but the true labels are "
                f"whole. {way_out}"
            )


def no_prediction_is_a_true_label(evidence: Evidence) -> None:
    if evidence.options.exact_labels:
        return
    true = evidence.labels.true_labels.labels
    for _, model, labels in evidence.models():
        if not labels.answers and model.is_multilabel:
            continue  # no label at all is an answer too
        if not labels.answers:
            raise InputError(f"{model.place} holds no predictions at all. Choose another column with --pred.")
        if labels.answers.isdisjoint(true):
            raise InputError(
                f"{model.place} has no label in common with the true ones: it has "
                f"{listed(sorted(labels.answers, key=natural_key), 4)}, and they are "
                f"{listed(sorted(true, key=natural_key), 4)}. Map one to the other with --names "
                "FILE or --recode FROM=TO, or add --exact-labels if every prediction really is wrong."
            )


def too_many_labels(evidence: Evidence) -> None:
    labels = evidence.labels
    if len(labels.true_labels.labels.union(*(model.answers for model in labels.models))) > MAX_LABELS:
        raise InputError(
            f"{evidence.layout.sources[0].name} has more than {MAX_LABELS:,} distinct labels. Are they ids?"
        )


def models_differ_on_look_alikes(evidence: Evidence) -> None:
    true = evidence.labels.true_labels
    for group in true.look_alikes:
        by_reading = {
            told_apart(group, labels.written, true.rules): model for _, model, labels in evidence.models()
        }
        if len(by_reading) == 2:
            is_case_alone = len({code.casefold() for code in group}) == 1
            merge = "add --ignore-case" if is_case_alone else "give them one name with --names FILE"
            raise InputError(
                f"{by_reading[True].place} tells the true labels {listed(sorted(group))} apart, and "
                f"{by_reading[False].place} does not. If they are one label, {merge}; if not, add "
                "--exact-labels."
            )


def an_ignored_label_is_predicted(evidence: Evidence) -> Iterator[Notice]:
    ignored = evidence.labels.true_labels.ignored
    for position, _, labels in evidence.candidates():
        if names := [value for value, codes in ignored.items() if not codes.isdisjoint(labels.written)]:
            yield ModelNotice("ignored_label_is_predicted", {"names": names}, model=position)


def labels_are_tags(evidence: Evidence) -> Iterator[Notice]:
    labels = evidence.labels.true_labels.labels
    if any(label.startswith("B-") and f"I-{label[2:]}" in labels for label in labels):
        yield Notice("tags_by_token")
