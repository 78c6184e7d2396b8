"""Every check, in order: where two would stop a run, the earlier one has the more useful message."""

from reportgen.ingest.checks import (
    coding,
    headings,
    labels,
    multilabel,
    rows,
    same_rows,
    scores,
    stored,
    unlabelled,
)
from reportgen.ingest.checks.evidence import Check, Evidence
from reportgen.tally import Notice


def _single(check: Check) -> Check:
    """For data with one label a row."""
    return lambda evidence: None if evidence.layout.is_multilabel else check(evidence)


def _multi(check: Check) -> Check:
    return lambda evidence: check(evidence) if evidence.layout.is_multilabel else None


CHECKS: tuple[Check, ...] = (
    _single(headings.a_row_holds_headings),
    _single(headings.labels_move_to_another_column),
    stored.reports_have_other_settings,
    _single(labels.cells_hold_lists),
    multilabel.labels_are_joined,
    _multi(multilabel.was_recognised),
    _single(unlabelled.missing_mark_is_never_predicted),
    _single(unlabelled.missing_mark_fills_both_columns),
    _single(unlabelled.a_row_holds_totals),
    _single(unlabelled.minus_one_is_never_predicted),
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
    _single(labels.fractions_are_predicted),
    _single(coding.signs_stand_for_0_and_1),
    _single(coding.codes_are_shifted_by_one),
    coding.a_class_is_only_predicted_in_another_spelling,
    labels.no_prediction_is_a_true_label,
    labels.too_many_labels,
    labels.models_differ_on_look_alikes,
    labels.an_ignored_label_is_predicted,
    _single(labels.labels_are_tags),
    scores.too_many_scores,
    _single(scores.a_class_has_no_score),
    _single(scores.recognised_scores_are_something_else),
    _single(scores.named_scores_contradict_the_predictions),
    _single(scores.only_the_best_few_have_scores),
    _multi(multilabel.scores_are_for_other_labels),
    scores.logits_were_converted,
    rows.all_weights_are_zero,
    multilabel.no_row_has_a_label,
    stored.reports_have_other_rows,
)


def run_checks(evidence: Evidence) -> list[Notice]:
    return [notice for check in CHECKS for notice in check(evidence) or ()]
