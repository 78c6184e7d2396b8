"""The rows that were kept for their scores, with labels in place of spellings."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from reportgen.ingest.collect.scores import ScoredRows
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.labels.lookups import Lookups
from reportgen.ingest.layout.parts import ModelLayout, ScoresOf
from reportgen.ingest.rows.scores import BEST_KEPT, CELLS_AT_ONCE, ScoreRows, from_logits
from reportgen.sums import Floats, Ints, Mask
from reportgen.tally import NO_LABEL, BestFew, Scores


@dataclass(frozen=True, kw_only=True)
class SharedRows:
    """What the scores of all the models have in common, and so is held once."""

    counted: Mask  # of the rows that were kept, those with a true label and a count
    true: Ints
    weight: Floats | None
    count: Floats | None
    run: Ints | None


def scored_rows(scored: ScoredRows, counted: Mask, lookups: Lookups, runs: Ints | None) -> SharedRows:
    """`runs` gives the run of each spelling. With it, the amounts add up to those of the mean run."""
    true = lookups.true[scored.true[counted]]
    weight, count = (None if amount is None else amount[counted] for amount in (scored.weight, scored.count))
    run = None
    if runs is not None:
        run = runs[scored.groupings[-1][counted]]
        share = np.full(len(true), 1 / (run.max() + 1))
        weight = share * (1 if weight is None else weight)
        count = share * (1 if count is None else count)
    return SharedRows(counted=counted, true=true, weight=weight, count=count, run=run)


def labelled_scores(
    scored: ScoredRows,
    rows: SharedRows,
    labels: LabelMap,
    lookups: Lookups,
    position: int,
    model: ModelLayout,
) -> Scores | None:
    counted, true = rows.counted, rows.true
    pieces, own = scored.scores[position], labels.models[position].scores
    if not model.scores or pieces is None:
        return None
    predicted = lookups.predicted[position][scored.predicted[position][counted]]
    score_labels = labels.positions(own.labels)
    values = _by_score(pieces, counted, model)

    columns, confidence, best_few = {}, None, None
    if model.scores.of is ScoresOf.THE_PREDICTION:
        confidence = values[0]
    elif model.scores.of is ScoresOf.THE_BEST_FEW:
        positions = np.concatenate([piece.classes for piece in pieces if piece.classes is not None])
        classes = np.append(score_labels, NO_LABEL)[positions[counted].T]
        confidence, best_few = _of_the_best_few(values, classes, true, predicted)
    else:
        columns = dict(zip(score_labels.tolist(), values, strict=True))
    return Scores(
        true=true,
        predicted=predicted,
        weight=rows.weight,
        count=rows.count,
        run=rows.run,
        sets=lookups.sets,
        label_thresholds=dict(zip(score_labels.tolist(), model.label_thresholds, strict=False)),
        columns=columns,
        confidence=confidence,
        best_few=best_few,
        only_rank=model.only_rank,
        threshold=model.threshold.value if model.threshold else None,
        scored_class=labels.position(own.scored),
        other_class=labels.position(own.other),
    )


def _by_score(pieces: list[ScoreRows], counted: Mask, model: ModelLayout) -> Floats:
    """A row for each score, as curves need them. This is the only copy that is made."""
    width = pieces[0].values.shape[1]
    kind = np.float64 if model.are_logits else np.result_type(*{piece.values.dtype for piece in pieces})
    by_score = np.empty((width, int(counted.sum())), kind)
    step = max(CELLS_AT_ONCE // width, 1)
    parts = [
        piece.values[start : start + step] for piece in pieces for start in range(0, len(piece.values), step)
    ]
    wanted = np.split(counted, np.cumsum([len(rows) for rows in parts])[:-1])
    targets = np.split(by_score, np.cumsum([mask.sum() for mask in wanted])[:-1], axis=1)

    def copy(rows: Floats, is_wanted: Mask, target: Floats) -> None:
        rows = rows if is_wanted.all() else rows[is_wanted]
        target[:] = (from_logits(rows, model) if model.are_logits else rows).T

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(copy, parts, wanted, targets))
    return by_score


def _of_the_best_few(
    values: Floats, classes: Ints, true: Ints, predicted: Ints
) -> tuple[Floats | None, BestFew]:
    """The confidence in each prediction if all are among the few, and where the true label stands there."""
    is_answered = predicted != NO_LABEL
    confidence = np.where(classes == predicted, values, -np.inf).max(axis=0)
    of_truth = np.where(classes == true, values, -np.inf).max(axis=0)
    rivals = ((values >= of_truth) & (classes != true)).sum(axis=0)
    listed = np.isfinite(values).sum(axis=0)
    best_few = BestFew(
        rank_of_truth=np.where(np.isfinite(of_truth), rivals + 1, BEST_KEPT + 1),
        length=int(listed.min(initial=BEST_KEPT, where=listed > 0)),
        classes=len(np.setdiff1d(np.union1d(classes, true), [NO_LABEL])),
    )
    if not np.isfinite(confidence[is_answered]).all():
        return None, best_few
    return np.where(is_answered, confidence, 0), best_few
