"""Scores that cannot be used."""

from collections.abc import Iterator

from reportgen.errors import InputError, listed
from reportgen.ingest import limits
from reportgen.ingest.checks.evidence import Evidence, UnusedScores
from reportgen.tally import Notice


def too_many_scores(evidence: Evidence) -> Iterator[Notice]:
    for position, model, _ in evidence.models():
        if model.scores and not evidence.counts.has_scores(position):
            yield UnusedScores("too_many_scores", {"limit": limits.MAX_SCORES}, position)


def a_class_has_no_score(evidence: Evidence) -> Iterator[Notice]:
    for position, model, labels in evidence.models():
        unscored = list(labels.scores.unscored)
        if unscored and model.scores and model.scores.asked_for:
            raise InputError(
                f"The scores need exactly one column for each class, which {listed(unscored, 6)} lack. "
                f"Their columns are for {listed(labels.scores.labels, 6)}."
            )
        if unscored:
            yield UnusedScores("scores_lack_classes", {"names": unscored}, position)
