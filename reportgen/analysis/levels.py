"""A hierarchy's level as a tally of its own, and how many errors stay within its groups."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from reportgen.analysis.intervals import Z
from reportgen.analysis.performance import Performance
from reportgen.sums import Floats, divide, sum_by
from reportgen.tally import NO_LABEL, Level, Model, Notice, Origin, Scores, Tally


def at_level(tally: Tally, level: Level) -> Tally:
    """The tally with groups in place of labels. A group is background if all its labels are."""
    group_of_label = level.group_of[:-1]
    in_foreground = np.delete(group_of_label, tally.background)
    background = [level.groups[group] for group in np.setdiff1d(group_of_label, in_foreground).tolist()]
    return replace(
        tally,
        labels=level.groups,
        codes={},
        models=tuple(_relabelled(model, level) for model in tally.models),
        slicings=(),
        folds=None,
        levels=(),
        positive=None,
        settings=replace(tally.settings, metric=None, cost={}, grades={}, background=background),
        notices=(),
    )


def _relabelled(model: Model, level: Level) -> Model:
    cells = replace(
        model.cells, true=level.group_of[model.cells.true], predicted=level.group_of[model.cells.predicted]
    )
    scores = _summed(model.scores, level) if model.scores else None
    return replace(
        model, cells=cells, scores=scores, fixed_shares=(), saved_figures=None, examples=(), origin=Origin()
    )


def _summed(scores: Scores, level: Level) -> Scores | None:
    """Only probabilities of every class add up to those of the groups."""
    if len(scores.columns) < 2 or not scores.are_probabilities():
        return None
    by_group: dict[int, list[Floats]] = defaultdict(list)
    for label, column in scores.columns.items():
        by_group[int(level.group_of[label])].append(column)
    if len(by_group) < 2:
        return None
    return replace(
        scores,
        true=level.group_of[scores.true],
        predicted=level.group_of[scores.predicted],
        columns={
            group: np.minimum(sum(columns, np.zeros(len(scores.true))), 1)
            for group, columns in by_group.items()
        },
        threshold=None,
        scored_class=None,
        other_class=None,
    )


def errors_within(model: Performance, level: Level) -> Notice | None:
    """By chance, a wrong answer is any other class, as often as the model gives that one."""
    matrix, size = model.matrix, len(level.group_of)
    wrong = matrix.subset(matrix.is_wrong & (matrix.predicted != NO_LABEL))
    if not wrong.weight.sum() or len(np.unique(level.group_of[model.tables.classes])) < 2:
        return None
    answered = matrix.predicted != NO_LABEL
    of_label = sum_by(matrix.predicted[answered], matrix.weight[answered], size - 1)
    of_group = sum_by(level.group_of[:-1], of_label, len(level.groups))
    others_in_group = of_group[level.group_of[wrong.true]] - of_label[wrong.true]
    all_others = of_label.sum() - of_label[wrong.true]
    chance = np.nan_to_num(divide(others_in_group, all_others))
    stays = level.group_of[wrong.true] == level.group_of[wrong.predicted]
    excess = float(wrong.weight @ (stays - chance))
    half_a_row = wrong.weight_squared.sum() / wrong.weight.sum() / 2
    standard_error = np.sqrt(wrong.weight_squared @ (chance * (1 - chance)))
    is_clear = abs(excess) - half_a_row > Z * standard_error
    facts = {
        "level": level,
        "share": float(wrong.weight @ stays / matrix.wrong_weight),
        "chance": float(wrong.weight @ chance / matrix.wrong_weight),
        "direction": int(np.sign(excess)) if is_clear else 0,
    }
    return Notice("errors_within_groups", facts)
