"""What each metric is called and what it means. A new metric needs one entry here."""

from dataclasses import dataclass, field
from typing import Any

from reportgen.analysis.metrics import Metric
from reportgen.render.voice import Voice, later

UNIT_UP = later("From 0 to 1; higher is better.")
UNIT_DOWN = later("From 0 to 1; lower is better.")
SIGNED = later("From −1 through 0 (chance) to 1; higher is better.")

WHY_UNDEFINED = {
    "support": later("no true rows"),
    "predicted": later("never predicted"),
    "negatives": later("no other class"),
    "rejected": later("always predicted"),
}


@dataclass(frozen=True)
class Explanation:
    name: str
    question: str
    use: str
    misleads: str
    scale: str = UNIT_UP
    short: str = ""  # for a column heading, if the name is too long
    other_names: str = ""
    top: str = ""  # the formula's two halves, over {tp}, {fp}, {fn} and {tn} for a class's metrics
    bottom: str = ""
    sentence: str = ""  # about one class; {share} is a proportion's part and whole in words
    facts: dict[str, Any] = field(default_factory=dict)


_F_SENTENCE = later("Sets the hits ({tp}) against the misses ({fn}) and the false alarms ({fp}).")
_F_MISLEADS = later(
    "It ignores true negatives and changes with the positive class. Where negatives matter, look at "
    "specificity, NPV and MCC."
)

OF_CLASSES = {
    "support": Explanation(
        later("Support"),
        later("How many rows really belong to the class?"),
        later(
            "To judge how far the class’s other figures can be trusted, and how much it "
            "counts in a weighted average."
        ),
        later(
            "It describes the test data, not the model. With a handful of rows, one mistake "
            "moves every metric a long way."
        ),
        scale=later("From 0 up; neither good nor bad."),
        top="{tp} + {fn}",
    ),
    "recall": Explanation(
        later("Recall"),
        later("Of the rows that really are positive, how many did the model find?"),
        later("When a miss is costly, as in screening for a disease or for fraud."),
        later(
            "A model that calls everything positive scores 1, because recall ignores false alarms and "
            "true negatives. Read it with precision."
        ),
        other_names=later("sensitivity, true positive rate, TPR"),
        top="{tp}",
        bottom="{tp} + {fn}",
        sentence=later("The model found {share}."),
    ),
    "precision": Explanation(
        later("Precision"),
        later("When the model says positive, how often is it right?"),
        later("When a false alarm is costly, as when wanted mail lands in the spam folder."),
        later(
            "A model can score 1 by naming only its one surest case. Precision ignores misses and true "
            "negatives, and falls when the class gets rarer."
        ),
        other_names=later("positive predictive value, PPV"),
        top="{tp}",
        bottom="{tp} + {fp}",
        sentence=later("The model was right about {share}."),
    ),
    "f1": Explanation(
        later("F1"),
        later("Are precision and recall both good?"),
        later(
            "When you need one number for a class, and misses and false alarms cost about the same. It "
            "stays close to the lower of the two."
        ),
        _F_MISLEADS,
        other_names=later("harmonic mean of precision and recall"),
        top="2 × {tp}",
        bottom="2 × {tp} + {fn} + {fp}",
        sentence=_F_SENTENCE,
    ),
    "specificity": Explanation(
        later("Specificity"),
        later("Of the rows that really are negative, how many did the model rule out?"),
        later("When negatives must be left alone, such as healthy people in a screening."),
        later(
            "High specificity does not make a positive prediction trustworthy. That is precision, which "
            "also depends on how rare the class is."
        ),
        other_names=later("true negative rate, TNR"),
        top="{tn}",
        bottom="{tn} + {fp}",
        sentence=later("The model rightly ruled out {share}."),
    ),
    "npv": Explanation(
        later("Negative predictive value"),
        later("When the model says negative, how often is it right?"),
        later("When a negative answer ends the matter, as when a patient is sent home."),
        later("For a rare class it is close to 1 even if the model finds nothing."),
        short="NPV",
        top="{tn}",
        bottom="{tn} + {fn}",
        sentence=later("The model was right to rule out {share}."),
    ),
    "fnr": Explanation(
        later("False negative rate"),
        later("Of the rows that really are positive, how many did the model miss?"),
        later("To state the misses directly. It is 1 minus recall."),
        later("A model that calls everything positive scores a perfect 0."),
        scale=UNIT_DOWN,
        short="FNR",
        other_names=later("miss rate"),
        top="{fn}",
        bottom="{fn} + {tp}",
        sentence=later("The model missed {share}."),
    ),
    "fpr": Explanation(
        later("False positive rate"),
        later("Of the rows that really are negative, how many raised a false alarm?"),
        later("To estimate how many negatives will be flagged. It is 1 minus specificity."),
        later("When negatives are plentiful, even a tiny rate can mean more false alarms than hits."),
        scale=UNIT_DOWN,
        short="FPR",
        other_names=later("fall-out"),
        top="{fp}",
        bottom="{fp} + {tn}",
        sentence=later("The model raised a false alarm on {share}."),
    ),
    "fdr": Explanation(
        later("False discovery rate"),
        later("When the model says positive, how often is it wrong?"),
        later("To estimate the effort wasted on following up alarms. It is 1 minus precision."),
        later("It says nothing about misses, and it rises when the class gets rarer."),
        scale=UNIT_DOWN,
        short="FDR",
        top="{fp}",
        bottom="{fp} + {tp}",
        sentence=later("The model was wrong about {share}."),
    ),
    "for": Explanation(
        later("False omission rate"),
        later("When the model says negative, how often is it wrong?"),
        later("To state the risk that remains after a negative answer. It is 1 minus NPV."),
        later("For a rare class it is close to 0 even if the model finds nothing."),
        scale=UNIT_DOWN,
        short="FOR",
        top="{fn}",
        bottom="{fn} + {tn}",
        sentence=later("The model was wrong to rule out {share}."),
    ),
    "accuracy": Explanation(
        later("One-vs-rest accuracy"),
        later("How often is the model right about whether a row is in this one class?"),
        later("When the class is about as common as all the others together."),
        later(
            "It is not overall accuracy: a mix-up between two other classes counts as right here, so with "
            "many classes it is always close to 1."
        ),
        top="{tp} + {tn}",
        bottom="{tp} + {fp} + {fn} + {tn}",
        sentence=later("Asked only “{label} or not?”, the model was right about {share}."),
    ),
    "mcc": Explanation(
        later("One-vs-rest MCC"),
        later("How closely does the model’s yes or no for this class follow the truth?"),
        later(
            "For one number that uses all four cells and that imbalance cannot flatter. It is Pearson’s "
            "correlation of the two yes/no columns."
        ),
        later(
            "It is undefined when either column never varies. Its average over "
            "classes is not the overall MCC."
        ),
        scale=SIGNED,
        other_names=later("Matthews correlation coefficient, phi"),
        top="{tp} × {tn} − {fp} × {fn}",
        bottom="√(({tp}+{fp}) × ({tp}+{fn}) × ({tn}+{fp}) × ({tn}+{fn}))",
        sentence=later("How closely the model’s yes or no for {label} follows the truth; 0 is chance."),
    ),
    "roc_auc": Explanation(
        later("ROC AUC"),
        later("How often does a positive row get a higher score than a negative one?"),
        later("To compare how well models rank rows, whatever threshold is chosen later."),
        later(
            "It can look excellent for a rare class while most alarms are false. It says nothing about "
            "whether the scores are good probabilities."
        ),
        scale=later("From 0 through 0.5 (chance) to 1; higher is better."),
        other_names=later("area under the ROC curve"),
        top=later("pairs in the right order, ties counting half"),
        bottom=later("pairs of a positive and a negative row"),
        sentence=later("A row that is {label} outscores one that is not in {percent} of such pairs."),
    ),
    "average_precision": Explanation(
        later("Average precision"),
        later(
            "Going down the rows from the highest score, how precise is the model as it finds each positive?"
        ),
        later("For rare classes and for search, where the top of the list matters most."),
        later(
            "Chance is the class’s share of the rows, not 0.5, so it does not compare "
            "across classes or data sets."
        ),
        other_names=later("AP, area under the precision-recall curve"),
        top=later("sum of the precision at each positive row’s score"),
        bottom=later("positive rows"),
        sentence=later("At the scores of the rows that are {label}, precision averages {percent}."),
    ),
}

OVERALL = {
    "accuracy": Explanation(
        later("Accuracy"),
        later("How often is the prediction right?"),
        later("When the classes are of similar size and all errors cost the same."),
        later(
            "It flatters on imbalanced data: with 95% spam, calling everything spam scores 0.95. Compare "
            "it with always guessing the largest class."
        ),
        top=later("right rows"),
        bottom=later("all rows"),
    ),
    "balanced_accuracy": Explanation(
        later("Balanced accuracy"),
        later("What would accuracy be if every class were equally common?"),
        later("When small classes matter as much as large ones."),
        later("A class with a few rows counts as much as one with thousands, so it can be noisy."),
        top=later("sum of the recalls"),
        bottom=later("classes with true rows"),
    ),
    "mcc": Explanation(
        later("MCC"),
        later("How closely do the predictions follow the truth, over all classes at once?"),
        later("For one overall number that guessing the largest class cannot raise."),
        later(
            "With more than two classes, a model that is always wrong need not reach −1. It is undefined "
            "when either column holds only one label."
        ),
        scale=SIGNED,
        other_names=later("Matthews correlation coefficient"),
        top=later("accuracy − chance agreement"),
        bottom=later("√(spread of true labels × spread of predictions)"),
    ),
    "kappa": Explanation(
        later("Cohen’s kappa"),
        later("How much of the way from chance to perfection does the model cover?"),
        later("To compare the model with how well people agree on the same labels."),
        later("It depends on the class sizes, so it does not compare across data sets."),
        scale=SIGNED,
        top=later("accuracy − chance agreement"),
        bottom=later("1 − chance agreement"),
    ),
    "log_loss": Explanation(
        later("Log loss"),
        later("How much probability does the model give to the true class?"),
        later("When the probabilities themselves are used, and confident mistakes should cost the most."),
        later("A few very confident mistakes, or wrong true labels, can outweigh everything else."),
        scale=later("From 0 up; lower is better."),
        other_names=later("cross-entropy"),
        top=later("mean of −ln(probability of the true class)"),
    ),
    "brier": Explanation(
        later("Brier score"),
        later("How far are the probabilities from what really happened?"),
        later("To judge probabilities without letting a few confident mistakes decide."),
        later("When one class is very common, a model that always gives the class shares scores well."),
        scale=later("From 0 to 2, or to 1 with two classes; lower is better."),
        top=later("mean squared distance from the true answer, halved for two classes"),
    ),
    "ece": Explanation(
        later("Calibration error"),
        later("When the model is 80% sure, is it right 80% of the time?"),
        later("Before trusting the model’s confidence, for instance to choose which rows a person checks."),
        later("A useless model can be perfectly calibrated, and with few rows the bins are noisy."),
        scale=UNIT_DOWN,
        other_names=later("expected calibration error, ECE"),
        top=later("mean gap between confidence and accuracy over ten bins, weighted by their size"),
    ),
}


def explain_f_beta(metric: Metric, voice: Voice) -> Explanation:
    beta = metric.beta or 1.0
    squared, factor = (voice.numbers.plain(value) for value in (beta**2, 1 + beta**2))
    if beta < 1:
        question = later("Are precision and recall both good, with precision counting more?")
        use = later("When false alarms cost more than misses.")
    else:
        question = later("Are precision and recall both good, with recall counting more?")
        use = later("When misses cost more than false alarms.")
    return Explanation(
        f"F{voice.numbers.plain(beta)}",
        question,
        use,
        _F_MISLEADS,
        other_names=later("F-beta"),
        top=f"{factor} × {{tp}}",
        bottom=f"{factor} × {{tp}} + {squared} × {{fn}} + {{fp}}",
        sentence=later("Like F1, but a miss counts {ratio} times as much as a false alarm."),
        facts={"ratio": squared},
    )
