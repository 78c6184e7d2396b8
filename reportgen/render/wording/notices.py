"""Notices in words: how the input was read, and what limits the figures."""

from reportgen.render.translator import N_
from reportgen.render.wording.terms import Terms
from reportgen.tally import Notice

MESSAGES = {
    "rows_skipped": N_("Left out for having no true label: {rows}."),
    "rows_ignored": N_("Left out for having no true label, or an ignored one ({names}): {rows}."),
    "shards": N_("The folder was read as one test set. Files in it: {files}."),
    "matrix": N_("The table was read as a confusion matrix, with true labels as rows."),
    "matrix_transposed": N_(
        "The table was read as a confusion matrix, with predictions as rows, because they are headed {name}."
    ),
    "matrix_with_margins": N_(
        "{names} holds the sums of the others, so it was taken as a margin, not a class."
    ),
    "sheet": N_("The sheet that was read is {name}."),
    "counts_recognised": N_(
        "Column {column} was read as the number of rows that each row stands for. If it is not, add "
        "--no-counts."
    ),
    "logits_softmax": N_(
        "The scores were read as logits, and turned into probabilities by softmax. If they only rank the "
        "classes, add --scores-are ranks."
    ),
    "logits_sigmoid": N_("The score was read as a logit, and turned into a probability by the sigmoid."),
    "only_best_few": N_(
        "Column {column} lacks the scores of some classes, so it gives no curves or log loss."
    ),
    "multilabel_recognised": N_(
        "The true labels are lists, so each row was read as a set of labels. To take each list as one class, "
        "add --exact-labels."
    ),
    "recoded": N_("Predictions were rewritten: {pairs}."),
    "nothing_to_recode": N_("No prediction matches --recode {names}."),
    "scores_repeat_truth": N_(
        "Columns {names} were not used as scores, because they only repeat the true label."
    ),
    "scores_contradict_predictions": N_(
        "Columns {names} were not used as scores, because they do not explain the predictions. They may be "
        "another model’s, or under each other’s names."
    ),
    "baseline_other_filter": N_(
        "The baseline was made with another filter, {names}, so its rows may differ."
    ),
    "baseline_unfiltered": N_("The baseline was made without the filter {names}, so its rows may differ."),
    "ranking_metrics_only": N_(
        "These scores are not probabilities, which lie between 0 and 1 and sum to 1, so only "
        "the ranking metrics are given."
    ),
    "ids_repeat": N_(
        "Values repeat in column {column}: on average a row is one of {size} with its id. Such rows are not "
        "independent, so intervals were widened to match. If they are different cases, add --no-ids."
    ),
    "count_column_unused": N_(
        "Each row was counted once. If column {column} says how many rows it stands "
        "for, name it with --count."
    ),
    "spellings_merged": N_("Spellings read as one label: {pairs}. Use --exact-labels to keep them apart."),
    "labels_look_alike": N_(
        "Labels that look alike were kept apart: {pairs}. Merge them with --ignore-case "
        "or --names if they are one."
    ),
    "missing_marks": N_("Read as a missing value, not as a label: {names}."),
    "missing_mark_is_label": N_(
        "Read as a label, because it is both true and predicted: {names}. If it marks a "
        "missing value, use --ignore."
    ),
    "nothing_to_ignore": N_("No true label matches --ignore {names}."),
    "ignored_label_is_predicted": N_(
        "The model also predicts {names}. With those rows left out, its false alarms on them go uncounted, "
        "which flatters precision. To count the rows but not the class, use --background instead of --ignore."
    ),
    "tags_by_token": N_(
        "B- and I- tags are scored token by token, so these figures are not those of whole entities."
    ),
    "padding_label": N_("The true label -100 marks padding, so those rows were left out."),
    "codes_without_names": N_("Labels that --names does not cover are shown as they are: {names}."),
    "predictions_are_scores": N_(
        "Column {column} holds fractions, so it was read as the score of the positive class."
    ),
    "threshold_replaces_labels": N_("Predictions come from the threshold, not from column {column}."),
    "scores_not_probabilities": N_(
        "Columns such as {names} look like scores but were not used, because they are not "
        "probabilities that sum to 1."
    ),
    "scores_ambiguous": N_(
        "No scores were used, because there are several sets of probabilities, beginning with {names}."
    ),
    "scores_lack_classes": N_(
        "No score metrics are given, because these classes have no score column of their own: {names}."
    ),
    "too_many_scores": N_(
        "No score metrics are given, because there are more than {limit} scores to hold in memory."
    ),
    "intervals_withheld": N_(
        "Averages over classes have no interval, because too many classes have only a few "
        "rows for one to be reliable."
    ),
    "supports_differ": N_(
        "The baseline has other numbers of rows in its classes, so it was tested on other data. Part "
        "of the change may come from that."
    ),
    "slices_are_models": N_(
        "The slices by {column} share their ids, so the overall figures blend several models or runs. To "
        "rank them use --models, or for the seeds of one method --run."
    ),
    "runs_have_other_rows": N_(
        "The runs have different numbers of rows in their classes, so they were not all tested on the same "
        "rows. The intervals still allow only for the rows of one."
    ),
    "stored_has_no_rows": N_("Stored reports have no rows, so these options were not used: {names}."),
    "stored_other_filter": N_("{name} was made with another filter, so its rows may differ."),
    "models_have_other_rows": N_(
        "These models have other numbers of rows in their classes than {name}, so they were tested on other "
        "data, which may explain part of their gap: {names}."
    ),
    "detail_is_stored": N_("{name} is a stored report, so it has no slices, folds or examples of its own."),
    "baseline_undefined": N_(
        "The baseline’s value is undefined for the rule {rule}, so there was nothing to fall short of."
    ),
}

_PAIRS_SHOWN = 5


def word_notice(terms: Terms, notice: Notice) -> str:
    translator = terms.translator

    def word(name: str, fact: object) -> str:
        match name, fact:
            case "rows", int():
                return terms.rows(fact)
            case "pairs", list():
                sign = " → " if notice.code in ("spellings_merged", "recoded") else " / "
                pairs = [
                    translator.join([translator.quote(text) for text in pair], sign)
                    for pair in fact[:_PAIRS_SHOWN]
                ]
                return translator.listing(pairs, len(fact) - len(pairs))
            case _, list():
                return translator.quote_some(fact)
            case _, float():
                return translator.numbers.plain(fact, 3 if fact >= 1.01 else 7)
            case _, int():
                return translator.numbers.amount(fact)
        return translator.quote(str(fact))

    text = translator.say(
        MESSAGES[notice.code], **{name: word(name, fact) for name, fact in notice.facts.items()}
    )
    if notice.of_baseline:
        return translator.say("In the baseline: {text}", text=text)
    if notice.models:
        return translator.say("In {models}: {text}", models=translator.quote_some(notice.models), text=text)
    return text
