"""The findings that only multi-label data, grades or a hierarchy have, in words."""

from types import SimpleNamespace

from reportgen.render.translator import N_
from reportgen.render.wording.terms import Finding, Terms
from reportgen.tally import Notice

_HEADINGS = {
    "too_few_labels": N_("The model gives too few labels."),
    "too_many_labels": N_("The model gives too many labels."),
    "enough_labels": N_("The number of labels is off by no more than chance."),
    "labels_missed": N_("The most missed labels."),
    "labels_overused": N_("The most over-used labels."),
    "grades_high": N_("The model grades too high."),
    "grades_low": N_("The model grades too low."),
    "grades_even": N_("The grades lean neither high nor low by more than chance."),
}
_AGAINST_CHANCE = {
    1: N_("By chance {chance} would, so the model mixes up related classes more than unrelated ones."),
    0: N_("By chance {chance} would, and the difference may be noise."),
    -1: N_("By chance {chance} would, so the model’s errors cross the groups more than guesses do."),
}


def word_task_finding(terms: Terms, notice: Notice) -> Finding:
    say, numbers, facts = terms.say, terms.numbers, SimpleNamespace(**notice.facts)
    match notice.code:
        case "too_few_labels" | "too_many_labels" | "enough_labels":
            detail = say(
                "On average it gives a row {predicted}, and a row truly has {true}.",
                predicted=numbers.plain(facts.predicted, 3),
                true=numbers.plain(facts.true, 3),
            )
        case "labels_missed" | "labels_overused":
            message = N_("{label} is missed in {errors} of {total} cases")
            if notice.code == "labels_overused":
                message = N_("{label} is wrong in {errors} of {total} uses")
            named = [
                say(
                    message,
                    label=terms.label(label),
                    errors=numbers.amount(errors),
                    total=numbers.amount(out_of),
                )
                for label, errors, out_of in zip(facts.labels, facts.errors, facts.out_of, strict=True)
            ]
            detail = terms.translator.join(named, "; ") + "."
        case "grades_high" | "grades_low" | "grades_even":
            detail = say(
                "{high} of its grades are too high and {low} too low. On average it is off by {lean} "
                "({interval}).",
                high=numbers.percent(facts.high),
                low=numbers.percent(facts.low),
                lean=numbers.change(facts.lean.value),
                interval=terms.translator.change_interval(facts.lean),
            )
        case "errors_within_groups":
            message = N_("{share} of the errors stay within their group at {level}.")
            if facts.level.name:
                message = N_("{share} of the errors stay within the same {level}.")
            heading = say(message, share=numbers.percent(facts.share), level=terms.level_name(facts.level))
            return Finding(
                heading, say(_AGAINST_CHANCE[facts.direction], chance=numbers.percent(facts.chance))
            )
    return Finding(say(_HEADINGS[notice.code]), detail)


def level_lines(terms: Terms) -> list[str]:
    """For the terminal and the Markdown."""
    return [
        terms.say(
            "By {level} ({groups}): accuracy {accuracy}, macro F1 {f1}.",
            level=terms.level_name(one.level),
            groups=terms.say_count("{n} group", "{n} groups", len(one.evaluation.model.tables)),
            accuracy=terms.numbers.score(one.evaluation.model.accuracy.value),
            f1=terms.numbers.score(one.evaluation.model.summary["macro", "f1"].value),
        )
        for one in terms.evaluation.levels
    ]


def threshold_gain(terms: Terms) -> list[str]:
    """What the best threshold for each label would gain, and why that flatters."""
    tuned = terms.evaluation.label_thresholds
    if tuned is None:
        return []
    moves = [
        terms.say(
            "{metric} from {old} to {new}",
            metric=terms.name(scope, tuned.key),
            old=terms.numbers.score(terms.model.summary[scope, tuned.key].value),
            new=terms.numbers.score(value),
        )
        for scope, value in tuned.at_best.items()
    ]
    return [
        terms.say(
            "The best threshold for each label would take {moves}.", moves=terms.translator.listing(moves)
        ),
        terms.say(
            "Thresholds chosen on the test set flatter it, most of all for rare labels. Choose them on "
            "separate data."
        ),
    ]
