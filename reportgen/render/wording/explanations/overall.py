"""The text of each overall figure, and how it is worked with the reader's numbers."""

import math
from typing import TYPE_CHECKING

import numpy as np

from reportgen.analysis.agreement import chance_of
from reportgen.analysis.class_tables import FN
from reportgen.render.translator import N_
from reportgen.render.wording.explanations.explanation import (
    SIGNED,
    TERMS_SHOWN,
    UNIT_DOWN,
    Explanation,
    Fraction,
    Worked,
    written_sum,
)

if TYPE_CHECKING:
    from reportgen.render.wording.terms import Terms


def work_accuracy(terms: "Terms", _value: float) -> Worked:
    matrix, amount = terms.model.matrix, terms.numbers.amount
    return Worked(terms.guessing(), Fraction(amount(matrix.right_weight), amount(matrix.total_weight)))


def _work_balanced_accuracy(terms: "Terms", value: float) -> Worked:
    model, numbers = terms.model, terms.numbers
    recalls = model.per_class["recall"].value[model.tables.support > 0]
    first_recalls = [numbers.score(recall) for recall in recalls[: TERMS_SHOWN + 1]]
    return Worked(
        terms.say("On average, the model finds {share} of a class.", share=numbers.percent(value)),
        Fraction(written_sum(first_recalls), numbers.amount(len(recalls))),
    )


def _work_mcc(terms: "Terms", _value: float) -> Worked:
    model, score = terms.model, terms.numbers.score
    chance = chance_of(model.matrix, model.tables)
    return Worked(
        terms.say("Spread is how often two labels drawn from a column differ."),
        Fraction(
            f"{score(model.accuracy.value)} − {score(1 - chance.disagreement)}",
            f"√({score(chance.true_spread)} × {score(chance.predicted_spread)})",
        ),
    )


def _work_kappa(terms: "Terms", _value: float) -> Worked:
    model, score = terms.model, terms.numbers.score
    by_chance = 1 - chance_of(model.matrix, model.tables).disagreement
    sentence = terms.say(
        "Dealt to the rows at random, these predictions would agree with the truth {share} of the time.",
        share=terms.numbers.percent(by_chance),
    )
    return Worked(
        sentence, Fraction(f"{score(model.accuracy.value)} − {score(by_chance)}", f"1 − {score(by_chance)}")
    )


def _work_cost(terms: "Terms", value: float) -> Worked:
    tables, amount, costs = terms.model.tables, terms.numbers.amount, terms.evaluation.tally.costs
    missed = {label: float(tables.weight[FN, tables.position[label]]) for label in costs}
    others = tables.weight[FN, ~np.isin(tables.classes, list(costs))].sum()
    products = [f"{amount(missed[label])} × {amount(cost)}" for label, cost in costs.items()]
    if len(costs) < len(tables.true_classes):
        products.append(f"{amount(others)} × 1")
    return Worked(
        terms.say(
            "All the errors together cost {total}.", total=amount(round(value * tables.total_weight, 6))
        ),
        Fraction(written_sum(products), amount(tables.total_weight)),
    )


def _work_log_loss(terms: "Terms", value: float) -> Worked:
    return Worked(
        terms.say(
            "The true class typically gets a probability of {share} (the geometric mean).",
            share=terms.numbers.percent(math.exp(-value)),
        )
    )


def _work_brier(terms: "Terms", _value: float) -> Worked:
    return Worked(terms.say("A model that is always certain and right scores 0."))


def _work_ece(terms: "Terms", _value: float) -> Worked:
    forecast = terms.model.forecast
    if not forecast or not forecast.reliability:  # a stored report has the figure, but not its rows
        return Worked(terms.say("A model whose confidence always comes true scores 0."))
    return Worked(
        terms.say(
            "On average the model is {confidence} sure, and right {accuracy} of the time.",
            confidence=terms.numbers.percent(forecast.reliability.mean_confidence),
            accuracy=terms.numbers.percent(forecast.reliability.mean_accuracy),
        )
    )


def _work_top(terms: "Terms", value: float) -> Worked:
    total = terms.model.matrix.total_weight
    found = value * total if terms.weighted else round(value * total)
    return Worked(
        terms.say(
            "The true class is among them {share} of the time, against {accuracy} for the prediction alone.",
            share=terms.numbers.percent(value),
            accuracy=terms.numbers.percent(terms.model.accuracy.value),
        ),
        Fraction(terms.numbers.amount(found), terms.numbers.amount(total)),
    )


def _top(name: str, question: str) -> Explanation:
    return Explanation(
        name,
        question,
        N_(
            "When a person picks from a few suggestions, or when several classes could fairly be called "
            "right."
        ),
        N_("With few classes, even guessing scores high. A tie in the scores counts against the true class."),
        top=N_("rows with the true class among the highest scored"),
        bottom=N_("all rows"),
        work=_work_top,
    )


OVERALL = {
    "accuracy": Explanation(
        N_("Accuracy"),
        N_("How often is the prediction right?"),
        N_("When the classes are of similar size and all errors cost the same."),
        N_(
            "It flatters on imbalanced data: with 95% spam, calling everything spam scores 0.95. Compare "
            "it with always guessing the largest class."
        ),
        top=N_("right rows"),
        bottom=N_("all rows"),
        work=work_accuracy,
    ),
    "balanced_accuracy": Explanation(
        N_("Balanced accuracy"),
        N_("What would accuracy be if every class were equally common?"),
        N_("When small classes matter as much as large ones."),
        N_("A class with a few rows counts as much as one with thousands, so it can be noisy."),
        top=N_("sum of the recalls"),
        bottom=N_("classes with true rows"),
        work=_work_balanced_accuracy,
    ),
    "mcc": Explanation(
        N_("MCC"),
        N_("How closely do the predictions follow the truth, over all classes at once?"),
        N_("For one overall number that guessing the largest class cannot raise."),
        N_(
            "With more than two classes, a model that is always wrong need not reach −1. It is undefined "
            "when either column holds only one label."
        ),
        scale=SIGNED,
        other_names=N_("Matthews correlation coefficient"),
        top=N_("accuracy − chance agreement"),
        bottom=N_("√(spread of true labels × spread of predictions)"),
        work=_work_mcc,
    ),
    "kappa": Explanation(
        N_("Cohen’s kappa"),
        N_("How much of the way from chance to perfection does the model cover?"),
        N_("To compare the model with how well people agree on the same labels."),
        N_("It depends on the class sizes, so it does not compare across data sets."),
        scale=SIGNED,
        top=N_("accuracy − chance agreement"),
        bottom=N_("1 − chance agreement"),
        work=_work_kappa,
    ),
    "cost": Explanation(
        N_("Cost per row"),
        N_("What do the errors cost, on average for a row?"),
        N_("When some errors cost more than others, and you can say roughly how much."),
        N_("It is only as good as the costs given, and it changes with the mix of classes."),
        scale=N_("From 0 up; lower is better."),
        top=N_("sum of each class’s missed rows × its cost"),
        bottom=N_("all rows"),
        work=_work_cost,
    ),
    "log_loss": Explanation(
        N_("Log loss"),
        N_("How much probability does the model give to the true class?"),
        N_("When the probabilities themselves are used, and confident mistakes should cost the most."),
        N_("A few very confident mistakes, or wrong true labels, can outweigh everything else."),
        scale=N_("From 0 up; lower is better."),
        other_names=N_("cross-entropy"),
        top=N_("mean of −ln(probability of the true class)"),
        work=_work_log_loss,
    ),
    "brier": Explanation(
        N_("Brier score"),
        N_("How far are the probabilities from what really happened?"),
        N_("To judge probabilities without letting a few confident mistakes decide."),
        N_("When one class is very common, a model that always gives the class shares scores well."),
        scale=N_("From 0 to 2, or to 1 with two classes; lower is better."),
        top=N_("mean squared distance from the true answer, halved for two classes"),
        work=_work_brier,
    ),
    "ece": Explanation(
        N_("Calibration error"),
        N_("When the model is 80% sure, is it right 80% of the time?"),
        N_("Before trusting the model’s confidence, for instance to choose which rows a person checks."),
        N_("A useless model can be perfectly calibrated, and with few rows the bins are noisy."),
        scale=UNIT_DOWN,
        other_names=N_("expected calibration error, ECE"),
        top=N_("mean gap between confidence and accuracy over ten bins, weighted by their size"),
        work=_work_ece,
    ),
    "top2": _top(
        N_("Top-2 accuracy"), N_("How often is the true class among the two with the highest scores?")
    ),
    "top3": _top(
        N_("Top-3 accuracy"), N_("How often is the true class among the three with the highest scores?")
    ),
    "top5": _top(
        N_("Top-5 accuracy"), N_("How often is the true class among the five with the highest scores?")
    ),
}
