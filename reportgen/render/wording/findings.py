"""Findings that are no warning, in words: a heading and a sentence or two for each code."""

from types import SimpleNamespace

from reportgen.analysis import leaning
from reportgen.analysis.mistakes import Mistake
from reportgen.render.wording.leaning import word_leaning
from reportgen.render.wording.task_findings import word_task_finding
from reportgen.render.wording.terms import Finding, Terms
from reportgen.tally import Notice


def word_observation(terms: Terms, notice: Notice) -> Finding:
    say, facts = terms.say, SimpleNamespace(**notice.facts)
    score, percent, amount = terms.numbers.score, terms.numbers.percent, terms.numbers.amount
    match notice.code:
        case "no_errors":
            return Finding(
                say("No errors in the rows that have any weight.")
                if terms.model.matrix.is_wrong.any()
                else say("No errors."),
                say(
                    "With this many rows, the real accuracy could still be as low as {low}.",
                    low=percent(facts.low),
                ),
            )
        case "errors" if terms.weighted:
            return Finding(
                say("Errors carry {share} of the weight.", share=percent(facts.share)),
                say(
                    "Wrong rows weigh {wrong} out of {total}.",
                    wrong=amount(facts.wrong),
                    total=amount(facts.total),
                ),
            )
        case "errors":
            odds = (
                say("about 1 in {odds}", odds=amount(round(1 / facts.share))) if facts.share <= 0.35 else ""
            )
            return Finding(
                terms.say_count(
                    "{n} row of {total} is wrong.",
                    "{n} rows of {total} are wrong.",
                    round(facts.wrong),
                    total=amount(facts.total),
                ),
                say("That is {share}.", share=terms.translator.join([percent(facts.share), odds], ", ")),
            )
        case "weak_slice":
            return Finding(
                say(
                    "Weaker where {column} is {value}.",
                    column=terms.translator.quote(facts.column),
                    value=terms.slice_value(facts.value),
                ),
                _word_gap(terms, facts.label, score(facts.own), score(facts.rest)),
            )
        case "weakest" if facts.tie:
            return Finding(
                say("The weakest classes are {labels}.", labels=terms.some_labels(facts.labels)),
                say("They tie at an F1 of {f1}.", f1=score(facts.f1[0])),
            )
        case "weakest":
            first, *others = (terms.label(label) for label in facts.labels)
            how = terms.of_rows_with_weight(say("The model finds none of it."))
            if facts.recall:
                how = say(
                    "The model finds {recall} of it, and {precision} of such "
                    "predictions are right (F1 {f1}).",
                    recall=percent(facts.recall, 0),
                    precision=percent(facts.precision, 0),
                    f1=score(facts.f1[0]),
                )
            scores = [
                say("{label} (F1 {f1})", label=label, f1=score(f1))
                for label, f1 in zip(others, facts.f1[1:], strict=True)
            ]
            rest = say("Next weakest: {classes}.", classes=terms.translator.listing(scores)) if scores else ""
            return Finding(
                say("The weakest class is {label}.", label=first), terms.translator.join([how, rest])
            )
        case "confusions" if facts.tied > 1:
            pairs = [_word_mistake(terms, mistake)[0] for mistake in facts.mistakes]
            return Finding(
                terms.say_count(
                    "{n} confusion is the commonest.", "{n} confusions tie as the commonest.", facts.tied
                ),
                say(
                    "Each is {amount}: {pairs}.",
                    amount=terms.amount(facts.mistakes[0].weight),
                    pairs=terms.translator.listing(pairs, facts.tied - len(pairs)),
                ),
            )
        case "confusions":
            (pair, size), *next_ones = (_word_mistake(terms, mistake) for mistake in facts.mistakes)
            others = [say("Next comes {pair} ({size}).", pair=one, size=its) for one, its in next_ones]
            return Finding(
                say("The commonest confusion is {pair}.", pair=pair),
                terms.translator.join([say("That is {share}.", share=size), *others]),
            )
        case code if code in leaning.CODES:
            return word_leaning(terms, notice)
    return word_task_finding(terms, notice)


def _word_gap(terms: Terms, label: int | None, own: str, rest: str) -> str:
    if metric := terms.evaluation.slice_metric:
        return terms.say(
            "{metric} there is {own}, against {rest} on average elsewhere: more than noise explains.",
            metric=terms.metric_name(metric),
            own=own,
            rest=rest,
        )
    assert label is not None
    return terms.say(
        "The model misses more there than noise explains, above all of {label}: recall {own}, against "
        "{rest} elsewhere.",
        label=terms.label(label),
        own=own,
        rest=rest,
    )


def _word_mistake(terms: Terms, mistake: Mistake) -> tuple[str, str]:
    """Which class is taken for which, and how often."""
    pair = terms.say(
        "{true} taken for {predicted}",
        true=terms.label(mistake.true),
        predicted=terms.label(mistake.predicted),
    )
    size = terms.say(
        "{amount}, or {share} of that class",
        amount=terms.amount(mistake.weight),
        share=terms.numbers.percent(mistake.share, 0),
    )
    return pair, size
