"""Which way the totals lean, in words."""

from reportgen.analysis.leaning import Outlier
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Finding, Terms
from reportgen.tally import Notice


def word_leaning(terms: Terms, notice: Notice) -> Finding:
    say = terms.say
    if notice.code == "totals_even":
        return Finding(
            say("The totals lean neither way."), say("Each class is predicted as often as it is true.")
        )
    under = notice.facts.get("side" if notice.code == "predicted_too_rarely" else "under")
    over = notice.facts.get("side" if notice.code == "predicted_too_often" else "over")
    names = {
        name: terms.some_labels(outlier.labels)
        for name, outlier in [("under", under), ("over", over)]
        if outlier
    }
    if under and over:
        heading = say("The model predicts {under} too rarely, and {over} too often.", **names)
    elif under:
        heading = say("The model predicts {under} too rarely.", **names)
    else:
        heading = say("The model predicts {over} too often.", **names)

    outlier = under or over
    assert outlier
    is_clear = notice.facts.get("is_clear", True)
    chance = say("That is more than chance.") if is_clear else say("A gap this small could be chance.")
    return Finding(heading, terms.translator.join([_word_outlier(terms, outlier), chance]))


def _word_outlier(terms: Terms, outlier: Outlier) -> str:
    label = terms.label(outlier.labels[0])
    totals = terms.say(
        "{label} is predicted for {predicted}, and true for {support}.",
        label=label,
        predicted=terms.amount(outlier.predicted),
        support=terms.numbers.amount(outlier.support),
    )
    if not outlier.partners or len(terms.model.tables) == 2:
        return totals
    message = (
        N_("It loses most to {labels}.")
        if outlier.predicted < outlier.support
        else N_("It gains most from {labels}.")
    )
    return terms.translator.join([totals, terms.say(message, labels=terms.some_labels(outlier.partners))])
