"""How far some scores fall short of explaining some predictions."""

import numpy as np

from reportgen.sums import Floats, Ints, Mask, add_up
from reportgen.tally import NO_LABEL, Scores

_TOO_FEW_TO_TELL = 2
_MOST_PAIRS = 50  # with a weight for every rare pair of classes, anything could be explained


def unexplained_share(scores: Scores, predicted: Ints) -> float:
    """The share of each predicted class's rows that the scores would not give it, averaged over the classes.

    A class may win by having the highest score, by reaching a threshold of its own, or by a weight
    that it is given over another class.
    """
    answered = np.isin(predicted, list(scores.columns)) if len(scores.columns) > 1 else predicted != NO_LABEL
    if not answered.all():
        scores, predicted = scores.subset(answered), predicted[answered]
    if len(scores.columns) == 1:
        [(label, column)] = scores.columns.items()
        return best_balanced_error(column, predicted == label)

    winner = _winners(scores, predicted)
    size = max(scores.columns) + 1
    rows = np.bincount(predicted, minlength=size)
    overridden = np.bincount(predicted[winner != predicted], minlength=size)
    unexplained = overridden - _explained_by_weights(scores, predicted, winner, size)
    for label in np.flatnonzero(unexplained).tolist():
        unexplained[label] = min(
            unexplained[label], _fewest_errors(scores.columns[label], predicted == label)
        )
    if _are_too_few(unexplained.sum(), len(predicted)):
        return 0.0
    return float((unexplained[rows > 0] / rows[rows > 0]).mean())


def _winners(scores: Scores, predicted: Ints) -> Ints:
    """The class with the highest score in each row. A tie goes to the prediction."""
    highest = np.empty(len(predicted))
    for label, column in scores.columns.items():
        np.copyto(highest, column, where=predicted == label)
    winner = predicted.copy()
    for label, column in scores.columns.items():
        np.copyto(winner, label, where=column > highest)
        np.maximum(highest, column, out=highest)
    return winner


def _explained_by_weights(scores: Scores, predicted: Ints, winner: Ints, size: int) -> Ints:
    """By predicted class, the rows that it takes from another whenever their scores pass some ratio."""
    overridden = winner != predicted
    (takers, losers), [taken] = add_up([predicted[overridden], winner[overridden]], None)
    explained = np.zeros(size, np.int64)
    for pair in np.argsort(-taken, kind="stable")[:_MOST_PAIRS].tolist():
        taker, loser = int(takers[pair]), int(losers[pair])
        if not (predicted == loser).any():
            continue  # with no row to show where the ratio lies, any would do
        rows = (predicted == taker) | (predicted == loser)
        first, second = scores.columns[taker][rows], scores.columns[loser][rows]
        are_positive = min(first.min(), second.min()) >= 0
        # The angle sorts as the ratio does, and needs no division by 0.
        lead = np.arctan2(first, second) if are_positive else first - second
        explained[taker] += max(int(taken[pair]) - _fewest_errors(lead, predicted[rows] == taker), 0)
    return explained


def _fewest_errors(column: Floats, chosen: Mask) -> int:
    misses, false_alarms = _errors_by_threshold(column, chosen)
    return int((misses + false_alarms).min())


def best_balanced_error(column: Floats, chosen: Mask) -> float:
    """The lowest balanced error rate at which any threshold on the scores picks the chosen rows."""
    if chosen.all() or not chosen.any():
        return 0.0
    misses, false_alarms = _errors_by_threshold(column, chosen)
    errors = (misses / chosen.sum() + false_alarms / (~chosen).sum()) / 2
    best = int(errors.argmin())
    is_reversed = column[chosen].max() < column[~chosen].min()
    if not is_reversed and _are_too_few(misses[best] + false_alarms[best], len(column)):
        return 0.0
    return float(errors[best])


def _errors_by_threshold(column: Floats, chosen: Mask) -> tuple[Ints, Ints]:
    """With each chosen row's score as the threshold: the chosen rows below it, and the others above it."""
    thresholds, others = np.sort(column[chosen]), np.sort(column[~chosen])
    misses = np.searchsorted(thresholds, thresholds, side="left")
    return misses, len(others) - np.searchsorted(others, thresholds, side="right")


def _are_too_few(errors: int, rows: int) -> bool:
    return bool(errors <= _TOO_FEW_TO_TELL and errors <= rows / 2)
