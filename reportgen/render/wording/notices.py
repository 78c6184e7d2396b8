"""Notices in words: how the input was read, and what limits the figures."""

from collections.abc import Iterator

from reportgen.render.voice import later
from reportgen.render.wording.speaker import Speaker
from reportgen.tally import Notice

MESSAGES = {
    "rows_skipped": later("Left out for having no true label: {rows}."),
    "rows_ignored": later("Left out for having no true label, or an ignored one ({names}): {rows}."),
    "shards": later("The folder was read as one test set. Files in it: {files}."),
    "matrix": later("The table was read as a confusion matrix, with true labels as rows."),
    "matrix_with_margins": later(
        "The table was read as a confusion matrix, with true labels as rows. {names} holds the sums of "
        "the others, so it was taken as a margin, not a class."
    ),
    "ranking_metrics_only": later(
        "These scores are not probabilities, which lie between 0 and 1 and sum to 1, so only "
        "the ranking metrics are given."
    ),
    "ids_repeat": later(
        "Values repeat in column {column}, so the file may stack several models. Keep one with "
        "--where, or split the figures with --by."
    ),
    "count_column_unused": later(
        "Each row was counted once. If column {column} says how many rows it stands "
        "for, name it with --count."
    ),
    "spellings_merged": later("Spellings read as one label: {pairs}. Use --exact-labels to keep them apart."),
    "labels_look_alike": later(
        "Labels that look alike were kept apart: {pairs}. Merge them with --ignore-case "
        "or --names if they are one."
    ),
    "missing_marks": later("Read as a missing value, not as a label: {names}."),
    "missing_mark_is_label": later(
        "Read as a label, because it is both true and predicted: {names}. If it marks a "
        "missing value, use --ignore."
    ),
    "nothing_to_ignore": later("No true label matches --ignore {names}."),
    "padding_label": later(
        "The true label -100 usually marks padding. Leave those rows out with --ignore -100."
    ),
    "codes_without_names": later("Labels that --names does not cover are shown as they are: {names}."),
    "predictions_are_scores": later(
        "Column {column} holds fractions, so it was read as the score of the positive class."
    ),
    "threshold_replaces_labels": later("Predictions come from the threshold, not from column {column}."),
    "scores_not_probabilities": later(
        "Columns such as {names} look like scores but were not used, because they are not "
        "probabilities that sum to 1."
    ),
    "scores_ambiguous": later(
        "No scores were used, because there are several sets of probabilities, beginning with {names}."
    ),
    "scores_lack_classes": later(
        "No score metrics are given, because these classes have no score column of their own: {names}."
    ),
    "too_many_scores": later(
        "No score metrics are given, because there are more than {limit} scores to hold in memory."
    ),
    "intervals_withheld": later(
        "Averages over classes have no interval, because too many classes have only a few "
        "rows for one to be reliable."
    ),
    "supports_differ": later(
        "The baseline has other numbers of rows in its classes, so it was tested on other data. Part "
        "of the change may come from that."
    ),
    "baseline_undefined": later(
        "The baseline’s value is undefined for the rule {rule}, so there was nothing to fall short of."
    ),
}

_ROLES = {
    "true": later("true labels"),
    "predicted": later("predictions"),
    "baseline": later("baseline"),
    "count": later("counts"),
    "weight": later("weights"),
    "scores": later("scores"),
    "confidence": later("confidence"),
    "truth_id": later("true labels paired by"),
    "baseline_id": later("baseline paired by"),
    "by": later("slices"),
    "examples": later("examples"),
}
_PAIRS_SHOWN = 5


def word_notice(speaker: Speaker, notice: Notice) -> str:
    voice = speaker.voice

    def word(name: str, fact: object) -> str:
        match name, fact:
            case "rows", int():
                return speaker.rows(fact)
            case "pairs", list():
                sign = " → " if notice.code == "spellings_merged" else " / "
                pairs = [
                    voice.join([voice.quote(text) for text in pair], sign) for pair in fact[:_PAIRS_SHOWN]
                ]
                return voice.listing(pairs, len(fact) - len(pairs))
            case _, list():
                return voice.quote_some(fact)
            case _, int():
                return voice.numbers.amount(fact)
        return voice.quote(str(fact))

    text = voice.say(MESSAGES[notice.code], **{name: word(name, fact) for name, fact in notice.facts.items()})
    return voice.say("In the baseline: {text}", text=text) if notice.about_baseline else text


def word_source(speaker: Speaker) -> Iterator[str]:
    """The columns and settings behind the figures, so that nothing is guessed silently."""
    say, voice, tally = speaker.say, speaker.voice, speaker.evaluation.tally
    source, settings = tally.source, tally.settings
    if used := [
        say("{role}: {columns}", role=say(role), columns=voice.quote_some(source.columns[key]))
        for key, role in _ROLES.items()
        if key in source.columns
    ]:
        yield say("Columns used – {columns}.", columns=voice.join(used, "; "))
    if source.truth_name and "truth_id" in source.columns:
        yield say("True labels come from {file}.", file=voice.quote(source.truth_name))
    elif source.truth_name:
        yield say("True labels come from {file}, paired by position.", file=voice.quote(source.truth_name))
    if settings["where"]:
        yield say(
            "Only rows with {filters} were kept.",
            filters=voice.quote_some(["=".join(p) for p in settings["where"]]),
        )
    if settings["threshold"] is not None and source.scored_class is not None:
        yield say(
            "The prediction is {label} where its score is at least {threshold}.",
            label=speaker.label(source.scored_class),
            threshold=speaker.numbers.plain(settings["threshold"], 15),
        )
    elif "scores" in source.columns and "predicted" not in source.columns:
        yield say("The prediction is the class with the highest score.")
    if tally.weighted:
        confusion = speaker.evaluation.model.confusion
        yield say(
            "All figures are weighted. Rows: {rows}; total weight: {weight}; intervals use "
            "an effective size of {size}.",
            rows=speaker.numbers.amount(confusion.rows),
            weight=speaker.numbers.amount(confusion.total_weight),
            size=speaker.numbers.amount(round(confusion.effective_rows)),
        )
