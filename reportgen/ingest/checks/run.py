"""Every check, in order: where two would stop a run, the earlier one has the more useful message."""

from reportgen.ingest.checks import coding, headings, labels, rows, same_rows, scores, stored, unlabelled
from reportgen.ingest.checks.evidence import Check, Evidence
from reportgen.tally import Notice

CHECKS: tuple[Check, ...] = (
    headings.a_row_holds_headings,
    headings.labels_move_to_another_column,
    stored.reports_have_other_settings,
    labels.cells_hold_lists,
    unlabelled.missing_mark_is_never_predicted,
    unlabelled.missing_mark_fills_both_columns,
    unlabelled.a_row_holds_totals,
    unlabelled.minus_one_is_never_predicted,
    scores.order_of_scores_is_unknown,
    rows.scored_row_has_a_bad_cell,
    same_rows.files_disagree_on_true_labels,
    same_rows.files_disagree_on_folds,
    same_rows.runs_differ_in_size,
    same_rows.runs_differ_in_classes,
    rows.counts_were_recognised,
    rows.count_column_is_unused,
    rows.models_or_runs_are_stacked,
    rows.slices_are_models,
    rows.ids_repeat,
    labels.fractions_are_predicted,
    coding.signs_stand_for_0_and_1,
    coding.codes_are_shifted_by_one,
    coding.a_class_is_only_predicted_in_another_spelling,
    labels.no_prediction_is_a_true_label,
    labels.too_many_labels,
    labels.models_differ_on_look_alikes,
    labels.an_ignored_label_is_predicted,
    labels.labels_are_tags,
    scores.too_many_scores,
    scores.a_class_has_no_score,
    scores.recognised_scores_are_something_else,
    scores.named_scores_contradict_the_predictions,
    scores.only_the_best_few_have_scores,
    scores.logits_were_converted,
    rows.all_weights_are_zero,
    stored.reports_have_other_rows,
)


def run_checks(evidence: Evidence) -> list[Notice]:
    return [notice for check in CHECKS for notice in check(evidence) or ()]
