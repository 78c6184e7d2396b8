"""Warnings about the model, in words: a heading and a sentence or two for each code."""

from types import SimpleNamespace

from reportgen.render.translator import N_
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
