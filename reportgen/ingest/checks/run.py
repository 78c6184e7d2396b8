"""Every check, in order: where two would stop a run, the earlier one has the more useful message."""

from reportgen.ingest.checks import baselines, labels, rows, scores
from reportgen.ingest.checks.evidence import Check, Evidence
from reportgen.tally import Notice

CHECKS: tuple[Check, ...] = (
    rows.scored_row_has_a_bad_cell,
    baselines.saved_report_has_other_settings,
    labels.cells_hold_lists,
    baselines.files_disagree_on_true_labels,
    rows.count_column_is_unused,
    rows.ids_repeat,
    scores.too_many_scores,
    scores.a_class_has_no_score,
    labels.fractions_are_predicted,
    labels.no_prediction_is_a_true_label,
    labels.too_many_labels,
    baselines.saved_report_has_other_classes,
    labels.missing_mark_is_never_predicted,
    rows.all_weights_are_zero,
)


def run_checks(evidence: Evidence) -> list[Notice]:
    return [notice for check in CHECKS for notice in check(evidence) or ()]
