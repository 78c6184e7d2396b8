"""The ranking of several models in words, for every medium."""

import math
from collections.abc import Sequence

from reportgen.analysis.history import History, Step
from reportgen.analysis.leaderboard import Entry, Leaderboard
from reportgen.analysis.shared_errors import SharedErrors
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Finding, Terms
from reportgen.tally import Pairing

_LEADERS_NAMED, _STEPS_NAMED = 8, 4


def ranked_by(terms: Terms, board: Leaderboard) -> str:
    return terms.name_among_models(board.metric, leaves_out_strays=board.leaves_out_strays)


def board_lead(terms: Terms, board: Leaderboard) -> str:
    return terms.say_count(
        "{n} model is ranked by {metric} ({size}).",
        "{n} models are ranked by {metric} ({size}).",
        len(board.entries),
        metric=ranked_by(terms, board),
        size=terms.size(board.entries[0].performance, only_true_classes=True),
    )


def word_leaders(terms: Terms, board: Leaderboard) -> Finding:
    say, say_count = terms.say, terms.say_count
    best, second, *_ = board.entries
    name, rivals = terms.model_name(best), board.leaders[1:]
    if math.isnan(best.estimate.value):
        return Finding(say("No ranking, because {metric} is undefined.", metric=ranked_by(terms, board)), "")
    if not rivals:
        return Finding(
            say("{model} is clearly the best.", model=name),
            say(
                "It scores {best}, against {second} for the next, {model}.",
                best=terms.numbers.score(best.estimate.value),
                second=terms.numbers.score(second.estimate.value),
                model=terms.model_name(second),
            ),
        )
    advice = say("Any of these may really be the best, so choose among them by cost, speed or simplicity.")
    tied = [entry for entry in board.entries if board.rank_of(entry) == 1]
    behind = len(board.entries) - len(board.leaders)
    how_many_behind = (
        say_count("{n} model is clearly behind.", "{n} models are clearly behind.", behind) if behind else ""
    )
    if len(tied) > 1:
        others = board.leaders[len(tied) :]
        also = say("Also leading: {models}.", models=_names(terms, others)) if others else ""
        heading = say(
            "{models} tie for the best score.", models=terms.translator.some(tied, terms.model_name)
        )
        return Finding(heading, terms.translator.join([also, advice, how_many_behind]))
    if not behind:
        luck = say("{model} scores best, but its lead over each of the others may be luck.", model=name)
        return Finding(say("No model is clearly ahead."), terms.translator.join([luck, advice]))
    heading = say_count(
        "{model} scores best, but {n} other model cannot be told from it.",
        "{model} scores best, but {n} other models cannot be told from it.",
        len(rivals),
        model=name,
    )
    parts = [say("Also leading: {models}.", models=_names(terms, rivals)), advice, how_many_behind]
    return Finding(heading, terms.translator.join(parts))


def _names(terms: Terms, entries: Sequence[Entry]) -> str:
    named = [terms.model_name(entry) for entry in entries[:_LEADERS_NAMED]]
    return terms.translator.listing(named, len(entries) - len(named))


def board_method(terms: Terms, board: Leaderboard) -> str:
    """How the rows were paired, and why a gap that looks clear may not count."""
    pairings = {entry.performance.model.pairing for entry in board.entries}
    sentences = {
        Pairing.BY_ID: N_("Rows are paired by id."),
        Pairing.BY_POSITION: N_("Rows are paired by position."),
        Pairing.UNPAIRED: N_(
            "Stored reports have no rows to pair, so they are compared unpaired, and small gaps go unseen."
        ),
    }
    if {Pairing.BY_ID, Pairing.BY_POSITION} <= pairings:
        sentences[Pairing.BY_ID] = N_("Rows are paired by id, or else by position.")
        del sentences[Pairing.BY_POSITION]
    said = [terms.say(text) for kind, text in sentences.items() if kind in pairings]
    if any(entry.behind.direction for entry in board.leaders):
        said.append(
            terms.say(
                "Among this many models some fall behind by luck alone, so one may lead although its gap’s "
                "interval is all on one side of zero."
            )
        )
    return terms.translator.join(said)


def which_is_described(terms: Terms, board: Leaderboard) -> str:
    name, rank = terms.model_name(board.detail), board.rank_of(board.detail)
    if rank == 1 and board.rank_of(board.entries[1]) > 1:
        return terms.say("From here on, the report describes {model}, which scores best.", model=name)
    return terms.say(
        "From here on, the report describes {model}, which ranks {rank} of {total}.",
        model=name,
        rank=rank,
        total=len(board.entries),
    )


def word_history(terms: Terms, board: Leaderboard, history: History) -> str:
    say, latest = terms.say, board.entries[history.order[-1]]
    standing = N_("The latest, {model}, is clearly behind the best.")
    if board.rank_of(latest) == 1:
        standing = N_("The latest, {model}, scores best.")
    elif latest.is_leading:
        standing = N_("The latest, {model}, cannot be told from the best.")

    clear = [step for step in history.steps if step.is_clear]
    named = [word_step(terms, board, step) for step in clear[-_STEPS_NAMED:]]
    steps = say("No step from one to the next is more than noise.")
    if clear:
        steps = say("Clear changes: {steps}.", steps=terms.translator.listing(named, len(clear) - len(named)))
    whole = N_("From first to last it got clearly better ({change}).")
    if not history.whole.is_clear:
        whole = N_("The change from first to last ({change}) may be noise.")
    elif history.whole.change.direction != board.metric.sign:
        whole = N_("From first to last it got clearly worse ({change}).")
    overall = say(whole, change=terms.numbers.change(history.whole.change.value)) if history.steps[1:] else ""
    return terms.translator.join([say(standing, model=terms.model_name(latest)), steps, overall])


def word_step(terms: Terms, board: Leaderboard, step: Step) -> str:
    assert board.history
    is_better = step.change.direction == board.metric.sign
    return terms.say(
        N_("better at {model} ({change})") if is_better else N_("worse at {model} ({change})"),
        model=terms.model_name(board.entries[board.history.order[step.end]]),
        change=terms.numbers.change(step.change.value),
    )


def word_shared_errors(terms: Terms, board: Leaderboard, errors: SharedErrors) -> Finding:
    say, wrong = terms.say, math.ceil(round(errors.wrong_in_all, 6))
    scope = "" if errors.models == len(board.entries) else say("That leaves aside the stored reports.")
    if not wrong:
        return Finding(say("No row is wrong in every model."), scope)
    heading = terms.say_count(
        "{n} row is wrong in every model ({share}).",
        "{n} rows are wrong in every model ({share}).",
        wrong,
        share=terms.numbers.percent(errors.wrong_in_all / errors.rows),
    )
    cells = errors.commonest
    pairs = [
        say(
            "{true} → {predicted} ({amount})",
            true=terms.answer(true),
            predicted=terms.answer(predicted),
            amount=terms.numbers.amount(rows),
        )
        for true, predicted, rows in zip(
            cells.true.tolist(), cells.predicted.tolist(), cells.count.tolist(), strict=True
        )
    ]
    agreement = say(
        "All give the same answer in {agreed} of them, most often {pairs}.",
        agreed=terms.numbers.amount(errors.agreed),
        pairs=terms.translator.listing(pairs),
    )
    advice = say("Such rows often have a wrong true label, so they are worth checking.")
    return Finding(heading, terms.translator.join([advice, agreement if pairs else "", scope]))
