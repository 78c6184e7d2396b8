"""The text of the overall figures that only multi-label or ordinal data has."""

from typing import TYPE_CHECKING

from reportgen.analysis.figures.of_grades import disagreements
from reportgen.analysis.figures.of_sets import labels_in_hamming_loss
from reportgen.render.translator import N_
from reportgen.render.wording.explanations.explanation import SIGNED, UNIT_DOWN, Explanation, Fraction, Worked
from reportgen.render.wording.explanations.overall import work_accuracy

if TYPE_CHECKING:
    from reportgen.render.wording.terms import Terms


def _total(terms: "Terms", mean: float) -> str:
    return terms.numbers.amount(round(mean * terms.model.matrix.total_weight, 6))


def _per_row(terms: "Terms", mean: float) -> Fraction:
    return Fraction(_total(terms, mean), _total(terms, 1))


def _work_hamming_loss(terms: "Terms", value: float) -> Worked:
    model, numbers = terms.model, terms.numbers
    labels = labels_in_hamming_loss(model.matrix, model.tables)
    sentence = terms.say(
        "Giving no label at all would score {score}.",
        score=numbers.score(model.tables.support.sum() / model.matrix.total_weight / labels),
    )
    return Worked(
        sentence, Fraction(_total(terms, value * labels), f"{_total(terms, 1)} × {numbers.amount(labels)}")
    )


def _work_kappa(terms: "Terms", power: int) -> Worked:
    scale, score = terms.evaluation.figures.scale, terms.numbers.score
    assert scale
    observed, by_chance, *_ = disagreements(scale, power, terms.model.matrix)
    sentence = terms.say("By chance means with the same predictions dealt to the rows at random.")
    return Worked(sentence, Fraction(f"{score(by_chance)} − {score(observed)}", score(by_chance)))


def _work_mae(terms: "Terms", value: float) -> Worked:
    sentence = terms.say(
        "A prediction that is missing or no grade counts as the grade furthest from the truth."
    )
    return Worked(sentence, _per_row(terms, value))


def _work_within_one(terms: "Terms", value: float) -> Worked:
    sentence = terms.say("Exactly right: {share}.", share=terms.numbers.percent(terms.model.accuracy.value))
    return Worked(sentence, _per_row(terms, value))


OF_SETS = {
    "accuracy": Explanation(
        N_("Exact match"),
        N_("How often are a row’s labels all right, with none missed and none extra?"),
        N_("When a row is useful only if it needs no correction at all."),
        N_(
            "One wrong label counts as much as ten, so it is harsh where rows have many. Where most rows "
            "have none, answering nothing scores high."
        ),
        other_names=N_("subset accuracy"),
        top=N_("right rows"),
        bottom=N_("all rows"),
        work=work_accuracy,
    ),
    "hamming_loss": Explanation(
        N_("Hamming loss"),
        N_("Of all the yes-or-no decisions, one for each label in each row, what share is wrong?"),
        N_("When a missed label and an extra one cost the same, whichever label it is."),
        N_("With many rare labels it is near 0 for any model, even one that gives no label at all."),
        scale=UNIT_DOWN,
        top=N_("missed + extra labels"),
        bottom=N_("rows × labels"),
        work=_work_hamming_loss,
    ),
}
OF_GRADES = {
    "quadratic_kappa": Explanation(
        N_("Quadratic kappa"),
        N_("How much closer to the true grade is the model than chance, if wild misses count far more?"),
        N_("As the usual single figure for ratings, and to compare the model with how well people agree."),
        N_("It depends on how spread out the true grades are, so it does not compare across data sets."),
        scale=SIGNED,
        other_names=N_("quadratic weighted kappa, QWK"),
        top=N_("mean squared distance by chance − the model’s"),
        bottom=N_("mean squared distance by chance"),
        work=lambda terms, _value: _work_kappa(terms, 2),
    ),
    "linear_kappa": Explanation(
        N_("Linear kappa"),
        N_("How much closer to the true grade is the model than chance, if each step off counts the same?"),
        N_("When being two grades off is just twice as bad as being one off."),
        N_("It depends on how spread out the true grades are, so it does not compare across data sets."),
        scale=SIGNED,
        top=N_("mean distance by chance − the model’s"),
        bottom=N_("mean distance by chance"),
        work=lambda terms, _value: _work_kappa(terms, 1),
    ),
    "mae": Explanation(
        N_("Mean distance"),
        N_("How far is a prediction from the true grade, on average?"),
        N_("To say how good the model is in the units of the scale itself."),
        N_("It takes all steps to be equal, and always answering the middle grade can score well."),
        scale=N_("From 0 up; lower is better."),
        other_names=N_("mean absolute error, MAE"),
        top=N_("sum of the distances"),
        bottom=N_("all rows"),
        work=_work_mae,
    ),
    "within_one": Explanation(
        N_("Within one grade"),
        N_("How often is the prediction right, or at most 1 off?"),
        N_("When people who grade the same rows often differ by one themselves."),
        N_("On a short scale nearly everything is within one, so even guessing the middle scores high."),
        other_names=N_("adjacent accuracy"),
        top=N_("rows at most 1 off"),
        bottom=N_("all rows"),
        work=_work_within_one,
    ),
}
