"""The text of each figure that a class has."""

from reportgen.analysis.class_tables import FP, NEGATIVES, PREDICTED, REJECTED, SUPPORT, TN
from reportgen.render.translator import N_, Translator
from reportgen.render.wording.explanations.explanation import SIGNED, UNIT_DOWN, Explanation

# By the quadrants that are empty.
WHY_UNDEFINED = {
    SUPPORT: N_("no true rows"),
    PREDICTED: N_("never predicted"),
    NEGATIVES: N_("no other class"),
    REJECTED: N_("always predicted"),
    (FP,): N_("no false alarms"),
    (TN,): N_("no true negatives"),
}

_F_SENTENCE = N_("Sets the hits ({tp}) against the misses ({fn}) and the false alarms ({fp}).")
_F_MISLEADS = N_(
    "It ignores true negatives and changes with the positive class. Where negatives matter, look at "
    "specificity, NPV and MCC."
)

OF_CLASSES = {
    "support": Explanation(
        N_("Support"),
        N_("How many rows really belong to the class?"),
        N_(
            "To judge how far the class’s other figures can be trusted, and how much it "
            "counts in a weighted average."
        ),
        N_(
            "It describes the test data, not the model. With a handful of rows, one mistake "
            "moves every metric a long way."
        ),
        scale=N_("From 0 up; neither good nor bad."),
        top="{tp} + {fn}",
    ),
    "recall": Explanation(
        N_("Recall"),
        N_("Of the rows that really are positive, how many did the model find?"),
        N_("When a miss is costly, as in screening for a disease or for fraud."),
        N_(
            "A model that calls everything positive scores 1, because recall ignores false alarms and "
            "true negatives. Read it with precision."
        ),
        other_names=N_("sensitivity, true positive rate, TPR"),
        top="{tp}",
        bottom="{tp} + {fn}",
        sentence=N_("The model found {share}."),
    ),
    "precision": Explanation(
        N_("Precision"),
        N_("When the model says positive, how often is it right?"),
        N_("When a false alarm is costly, as when wanted mail lands in the spam folder."),
        N_(
            "A model can score 1 by naming only its one surest case. Precision ignores misses and true "
            "negatives, and falls when the class gets rarer."
        ),
        other_names=N_("positive predictive value, PPV"),
        top="{tp}",
        bottom="{tp} + {fp}",
        sentence=N_("The model was right about {share}."),
    ),
    "f1": Explanation(
        N_("F1"),
        N_("Are precision and recall both good?"),
        N_(
            "When you need one number for a class, and misses and false alarms cost about the same. It "
            "stays close to the lower of the two."
        ),
        _F_MISLEADS,
        other_names=N_("harmonic mean of precision and recall"),
        top="2 × {tp}",
        bottom="2 × {tp} + {fn} + {fp}",
        sentence=_F_SENTENCE,
    ),
    "jaccard": Explanation(
        N_("Jaccard index"),
        N_("Of the rows that are positive or were predicted so, how many are both?"),
        N_("To measure overlap, as is usual in segmentation. It ranks classes as F1 does."),
        N_("It is never above F1, so the same model looks worse by it. Like F1, it ignores true negatives."),
        other_names=N_("intersection over union, IoU"),
        top="{tp}",
        bottom="{tp} + {fn} + {fp}",
        sentence=N_(
            "The hits ({tp}) as a share of the hits, misses ({fn}) and false alarms ({fp}) together."
        ),
    ),
    "specificity": Explanation(
        N_("Specificity"),
        N_("Of the rows that really are negative, how many did the model rule out?"),
        N_("When negatives must be left alone, such as healthy people in a screening."),
        N_(
            "High specificity does not make a positive prediction trustworthy. That is precision, which "
            "also depends on how rare the class is."
        ),
        other_names=N_("true negative rate, TNR"),
        top="{tn}",
        bottom="{tn} + {fp}",
        sentence=N_("The model rightly ruled out {share}."),
    ),
    "npv": Explanation(
        N_("Negative predictive value"),
        N_("When the model says negative, how often is it right?"),
        N_("When a negative answer ends the matter, as when a patient is sent home."),
        N_("For a rare class it is close to 1 even if the model finds nothing."),
        short="NPV",
        top="{tn}",
        bottom="{tn} + {fn}",
        sentence=N_("The model was right to rule out {share}."),
    ),
    "fnr": Explanation(
        N_("False negative rate"),
        N_("Of the rows that really are positive, how many did the model miss?"),
        N_("To state the misses directly. It is 1 minus recall."),
        N_("A model that calls everything positive scores a perfect 0."),
        scale=UNIT_DOWN,
        short="FNR",
        other_names=N_("miss rate"),
        top="{fn}",
        bottom="{fn} + {tp}",
        sentence=N_("The model missed {share}."),
    ),
    "fpr": Explanation(
        N_("False positive rate"),
        N_("Of the rows that really are negative, how many raised a false alarm?"),
        N_("To estimate how many negatives will be flagged. It is 1 minus specificity."),
        N_("When negatives are plentiful, even a tiny rate can mean more false alarms than hits."),
        scale=UNIT_DOWN,
        short="FPR",
        other_names=N_("fall-out"),
        top="{fp}",
        bottom="{fp} + {tn}",
        sentence=N_("The model raised a false alarm on {share}."),
    ),
    "fdr": Explanation(
        N_("False discovery rate"),
        N_("When the model says positive, how often is it wrong?"),
        N_("To estimate the effort wasted on following up alarms. It is 1 minus precision."),
        N_("It says nothing about misses, and it rises when the class gets rarer."),
        scale=UNIT_DOWN,
        short="FDR",
        top="{fp}",
        bottom="{fp} + {tp}",
        sentence=N_("The model was wrong about {share}."),
    ),
    "for": Explanation(
        N_("False omission rate"),
        N_("When the model says negative, how often is it wrong?"),
        N_("To state the risk that remains after a negative answer. It is 1 minus NPV."),
        N_("For a rare class it is close to 0 even if the model finds nothing."),
        scale=UNIT_DOWN,
        short="FOR",
        top="{fn}",
        bottom="{fn} + {tn}",
        sentence=N_("The model was wrong to rule out {share}."),
    ),
    "accuracy": Explanation(
        N_("One-vs-rest accuracy"),
        N_("How often is the model right about whether a row is in this one class?"),
        N_("When the class is about as common as all the others together."),
        N_(
            "It is not overall accuracy: a mix-up between two other classes counts as right here, so with "
            "many classes it is always close to 1."
        ),
        top="{tp} + {tn}",
        bottom="{tp} + {fp} + {fn} + {tn}",
        sentence=N_("Asked only “{label} or not?”, the model was right about {share}."),
    ),
    "mcc": Explanation(
        N_("One-vs-rest MCC"),
        N_("How closely does the model’s yes or no for this class follow the truth?"),
        N_(
            "For one number that uses all four cells and that imbalance cannot flatter. It is Pearson’s "
            "correlation of the two yes/no columns."
        ),
        N_(
            "It is undefined when either column never varies. Its average over "
            "classes is not the overall MCC."
        ),
        scale=SIGNED,
        other_names=N_("Matthews correlation coefficient, phi"),
        top="{tp} × {tn} − {fp} × {fn}",
        bottom="√(({tp}+{fp}) × ({tp}+{fn}) × ({tn}+{fp}) × ({tn}+{fn}))",
        sentence=N_("How closely the model’s yes or no for {label} follows the truth; 0 is chance."),
    ),
    "lr_plus": Explanation(
        N_("Positive likelihood ratio"),
        N_("How much does a positive answer raise the odds that the row really is positive?"),
        N_(
            "To judge an alarm where the class is rarer or commoner than here, as in diagnosis: multiply "
            "the odds before the answer by it."
        ),
        N_(
            "With few false alarms it is huge and uncertain, and with none it is undefined. For a very rare "
            "class, most alarms can be false even so."
        ),
        scale=N_("From 0 up, and 1 is useless; higher is better."),
        short="LR+",
        top="{tp} / ({tp} + {fn})",
        bottom="{fp} / ({fp} + {tn})",
        sentence=N_("A prediction of {label} multiplies the odds that it is so by {value}."),
    ),
    "lr_minus": Explanation(
        N_("Negative likelihood ratio"),
        N_("How much does a negative answer lower the odds that the row really is positive?"),
        N_("To judge whether a negative answer is enough to rule the class out."),
        N_("With no misses it is 0, which looks like certainty. Read its interval."),
        scale=N_("From 0 up, and 1 is useless; lower is better."),
        short="LR−",
        top="{fn} / ({tp} + {fn})",
        bottom="{tn} / ({fp} + {tn})",
        sentence=N_("Any other prediction multiplies the odds of {label} by {value}."),
    ),
    "roc_auc": Explanation(
        N_("ROC AUC"),
        N_("How often does a positive row get a higher score than a negative one?"),
        N_("To compare how well models rank rows, whatever threshold is chosen later."),
        N_(
            "It can look excellent for a rare class while most alarms are false. It says nothing about "
            "whether the scores are good probabilities."
        ),
        scale=N_("From 0 through 0.5 (chance) to 1; higher is better."),
        other_names=N_("area under the ROC curve"),
        top=N_("pairs in the right order, ties counting half"),
        bottom=N_("pairs of a positive and a negative row"),
        sentence=N_("A row that is {label} outscores one that is not in {percent} of such pairs."),
    ),
    "average_precision": Explanation(
        N_("Average precision"),
        N_("Going down the rows from the highest score, how precise is the model as it finds each positive?"),
        N_("For rare classes and for search, where the top of the list matters most."),
        N_(
            "Chance is the class’s share of the rows, not 0.5, so it does not compare "
            "across classes or data sets."
        ),
        other_names=N_("AP, area under the precision-recall curve"),
        top=N_("sum of the precision at each positive row’s score"),
        bottom=N_("positive rows"),
        sentence=N_("At the scores of the rows that are {label}, precision averages {percent}."),
    ),
}


def explain_f_beta(beta: float, translator: Translator) -> Explanation:
    squared, factor = (translator.numbers.plain(value) for value in (beta**2, 1 + beta**2))
    if beta < 1:
        question = N_("Are precision and recall both good, with precision counting more?")
        use = N_("When false alarms cost more than misses.")
    else:
        question = N_("Are precision and recall both good, with recall counting more?")
        use = N_("When misses cost more than false alarms.")
    return Explanation(
        f"F{translator.numbers.plain(beta)}",
        question,
        use,
        _F_MISLEADS,
        other_names=N_("F-beta"),
        top=f"{factor} × {{tp}}",
        bottom=f"{factor} × {{tp}} + {squared} × {{fn}} + {{fp}}",
        sentence=N_("Like F1, but a miss counts {ratio} times as much as a false alarm."),
        facts={"ratio": squared},
    )
