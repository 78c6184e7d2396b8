"""Findings in words: a heading and a sentence or two for each code in `analysis.findings`."""

from types import SimpleNamespace

from reportgen.analysis import leaning
from reportgen.analysis.mistakes import Mistake
from reportgen.render.translator import N_
from reportgen.render.wording.leaning import word_leaning
from reportgen.render.wording.task_findings import word_task_finding
from reportgen.render.wording.terms import Finding, Terms
from reportgen.tally import Notice


def word_warning(terms: Terms, notice: Notice) -> Finding:
    say, say_count, facts = terms.say, terms.say_count, SimpleNamespace(**notice.facts)
    score, percent = terms.numbers.score, terms.numbers.percent
    labels = terms.some_labels(notice.facts.get("labels", []))
    match notice.code:
        case "inverted":
            return Finding(
                say("The predictions look inverted."),
                say(
                    "Swapping the two answers would give an accuracy of {accuracy}. Check "
                    "how the labels are coded.",
                    accuracy=score(facts.accuracy),
                ),
            )
        case "shuffled":
            return Finding(
                say("The labels look mixed up."),
                say(
                    "Renaming the predictions would give an accuracy of {accuracy}. Check the "
                    "order of the class codes.",
                    accuracy=score(facts.accuracy),
                ),
            )
        case "one_class":
            message = N_("Every true label is {label}, so this says nothing about telling classes apart.")
            if len(terms.model.tables.true_classes) > 1:
                message = N_(
                    "Only the rows of {label} have any weight, so this says nothing about telling classes "
                    "apart."
                )
            return Finding(say("Only one class was tested."), say(message, label=terms.label(facts.label)))
        case "no_better_than_guessing" if facts.accuracy_misleads:
            return Finding(
                say("Accuracy misleads here."),
                say(
                    "Always answering {label} scores {guessing} and finds nothing else. This model scores no "
                    "more, yet does better than chance: judge it by its misses and false alarms.",
                    label=terms.label(facts.label),
                    guessing=score(facts.guessing),
                ),
            )
        case "no_better_than_guessing" | "not_clearly_better_than_guessing":
            return Finding(
                say("Accuracy is no better than guessing.")
                if notice.code == "no_better_than_guessing"
                else say("Accuracy is not clearly better than guessing."),
                say(
                    "Always answering {label} scores {guessing}.",
                    label=terms.label(facts.label),
                    guessing=score(facts.guessing),
                ),
            )
        case "costlier_than_guessing":
            return Finding(
                say("The model costs more than a fixed answer."),
                say(
                    "Always answering {label} costs {cost} a row.",
                    label=terms.label(facts.label),
                    cost=score(facts.cost),
                ),
            )
        case "never_predicted":
            return Finding(
                say_count(
                    "{n} class is never predicted.", "{n} classes are never predicted.", len(facts.labels)
                ),
                terms.of_rows_with_weight(say("Every row of {labels} is missed.", labels=labels)),
            )
        case "missing_predictions":
            return Finding(
                say_count("{n} row has no prediction.", "{n} rows have no prediction.", facts.rows),
                say("A missing prediction counts as an error."),
            )
        case "stray_classes" | "stray_answers":
            effect = say("They count as errors, but not as classes.")
            if notice.code == "stray_classes":
                effect = say(
                    "Each counts as a class with F1 of 0; over the true classes alone, macro F1 is {f1}.",
                    f1=score(facts.macro_f1),
                )
            which = say("Such answers: {labels} ({rows}).", labels=labels, rows=terms.rows(facts.rows))
            return Finding(
                say_count(
                    "{n} label occurs only as a prediction.",
                    "{n} labels occur only as predictions.",
                    len(facts.labels),
                ),
                terms.translator.join([which, effect]),
            )
        case "labels_never_true":
            return Finding(
                say_count(
                    "{n} label is true in no row.", "{n} labels are true in no row.", len(facts.labels)
                ),
                say(
                    "Such labels: {labels}. Each counts with an F1 of 0; over the others alone, macro F1 "
                    "is {f1}.",
                    labels=labels,
                    f1=score(facts.macro_f1),
                ),
            )
        case "small_classes_worse" | "large_classes_worse":
            return Finding(
                say("Small classes do worse than large ones.")
                if notice.code == "small_classes_worse"
                else say("Large classes do worse than small ones."),
                say(
                    "Imbalance sets macro F1 ({macro}) apart from weighted F1 ({weighted}).",
                    macro=score(facts.macro),
                    weighted=score(facts.weighted),
                ),
            )
        case "too_few_rows":
            return Finding(
                say("Too few rows to tell much."),
                say(
                    "The real accuracy could be anywhere from {low} to {high}.",
                    low=percent(facts.low, 0),
                    high=percent(facts.high, 0),
                ),
            )
        case "small_classes":
            return Finding(
                say_count(
                    "{n} class has too few rows to judge.",
                    "{n} classes have too few rows to judge.",
                    len(facts.labels),
                ),
                say("Fewer than {limit} rows: {labels}.", limit=facts.limit, labels=labels),
            )
    raise KeyError(notice.code)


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
