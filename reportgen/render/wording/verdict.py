"""The verdict against a baseline in words, with what a reader must know beside it."""

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.metric import Metric
from reportgen.analysis.trade import Trade
from reportgen.render.translator import N_
from reportgen.render.wording.slices import ranking_metric
from reportgen.render.wording.terms import Finding, Terms

_NAMED = 3
_VERDICTS = {
    "better": N_("Better than the baseline."),
    "worse": N_("Worse than the baseline."),
    "mixed": N_("Mixed: better than the baseline in one way, worse in another."),
    "unclear": N_("No clear difference from the baseline."),
}


def word_verdict(terms: Terms, comparison: Comparison) -> Finding:
    trade = terms.evaluation.trade
    figures = _deciding_figures(terms, comparison)
    parts = [figures, _word_trade(terms, trade) if trade else _fixed_and_broken(terms, comparison)]
    if trade and comparison.metric is None:
        parts.reverse()  # the counts say more than these figures do
    if trade and any(notice.code == "supports_differ" for notice in terms.evaluation.notices):
        parts.append(terms.say("The baseline’s counts are scaled to these rows."))
    heading = terms.say(_VERDICTS[comparison.verdict])
    if comparison.metric and comparison.metric_is_undefined:
        heading = terms.say(
            "No verdict, because {metric} is undefined.", metric=terms.metric_name(comparison.metric)
        )
        parts.remove(figures)
    beside = [_classes_that_fell(terms, comparison), _slices_that_fell(terms)]
    return Finding(heading, terms.translator.join([*parts, *beside]))


def _deciding_figures(terms: Terms, comparison: Comparison) -> str:
    chosen, task = terms.evaluation.metric, terms.evaluation.figures.task
    metrics = [chosen] if chosen else [Metric(*address) for address in task.deciding]
    may_dissent = task.dissenting if not chosen and comparison.verdict == "mixed" else None
    if may_dissent and comparison.summary[may_dissent].direction:
        metrics.append(Metric(*may_dissent))
    moves = []
    for metric in metrics:
        change = comparison.change(metric, terms.model)
        name, interval = terms.compared_name(metric), terms.translator.change_interval(change)
        message = N_("{metric} {change} ({interval})") if interval else N_("{metric} {change}")
        moves.append(
            terms.say(message, metric=name, change=terms.numbers.change(change.value), interval=interval)
        )
    return terms.translator.join(moves, "; ") + "."


def _word_trade(terms: Terms, trade: Trade) -> str:
    amount = terms.numbers.amount
    facts = {
        "label": terms.label(trade.label),
        "misses": amount(abs(trade.new_misses - trade.old_misses)),
        "old_misses": amount(trade.old_misses),
        "new_misses": amount(trade.new_misses),
        "alarms": amount(abs(trade.new_false_alarms - trade.old_false_alarms)),
        "old_alarms": amount(trade.old_false_alarms),
        "new_alarms": amount(trade.new_false_alarms),
        "ratio": amount(float(f"{trade.break_even:.3g}")),
    }
    if trade.misses_fall:
        return terms.say(
            "It is a trade: missed {label} fall by {misses} ({old_misses} → {new_misses}), and false alarms "
            "rise by {alarms} ({old_alarms} → {new_alarms}). That pays if a miss costs more than {ratio} "
            "times as much as a false alarm.",
            **facts,
        )
    return terms.say(
        "It is a trade: missed {label} rise by {misses} ({old_misses} → {new_misses}), and false alarms fall "
        "by {alarms} ({old_alarms} → {new_alarms}). That pays only if a miss costs less than {ratio} times "
        "as much as a false alarm.",
        **facts,
    )


def _fixed_and_broken(terms: Terms, comparison: Comparison) -> str:
    if comparison.fixed is None or comparison.broken is None:
        return terms.say("The comparison is unpaired.")
    fixed, broken = (terms.numbers.amount(rows) for rows in (comparison.fixed, comparison.broken))
    return terms.say("Rows fixed: {fixed}; broken: {broken}.", fixed=fixed, broken=broken)


def _classes_that_fell(terms: Terms, comparison: Comparison) -> str:
    count, score = comparison.clear_count(-1), terms.numbers.score
    named = [
        terms.say(
            "{label} ({old} → {new})",
            label=terms.class_label(position),
            old=score(comparison.baseline_per_class["f1"][position].value),
            new=score(terms.model.per_class["f1"][position].value),
        )
        for position in comparison.movers(-1, _NAMED, only_clear=True)
    ]
    classes = terms.translator.listing(named, count - len(named))
    return terms.say("F1 clearly fell for {classes}.", classes=classes) if named else ""


def _slices_that_fell(terms: Terms) -> str:
    metric = ranking_metric(terms)
    fell = [
        terms.say(
            "{column} is {value}",
            column=terms.translator.quote(part.column),
            value=terms.slice_value(part.value),
        )
        for part in terms.evaluation.slices
        if part.change_is_clear and part.change(metric).direction == -metric.sign
    ]
    places = terms.translator.listing(fell[:_NAMED], len(fell[_NAMED:]))
    return (
        terms.say(
            "{metric} clearly got worse where {places}.", metric=terms.metric_name(metric), places=places
        )
        if fell
        else ""
    )
