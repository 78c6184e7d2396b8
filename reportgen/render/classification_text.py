"""The familiar classification report as plain text, laid out as scikit-learn's is."""

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.render.class_texts import Columns
from reportgen.render.wording.terms import Terms
from reportgen.text import width

_WIDEST_LABEL = 40


def classification_text(terms: Terms, texts: Columns) -> str:
    model, say, score = terms.evaluation.model, terms.say, terms.numbers.score
    total = terms.numbers.amount(model.matrix.total_weight)
    names = {
        "macro": say("macro avg"),
        "weighted": say("weighted avg"),
        "micro": say("micro avg"),
        "samples": say("samples avg"),
    }
    support = terms.numbers.amount(model.tables.averaged_support)
    labels = [name.full for name in terms.class_names(range(len(model.tables)))]
    blocks = [
        [["", say("precision"), say("recall"), say("f1-score"), say("support")]],
        [list(line) for line in zip(labels, *(texts[key] for key in (*FAMILIAR, "support")), strict=True)],
        [
            [say("accuracy"), "", "", score(model.accuracy.value), total],
            *(
                [names[scope], *(score(model.summary[scope, key].value) for key in FAMILIAR), support]
                for scope in model.averages
            ),
        ],
    ]
    first = min(max(width(line[0]) for block in blocks for line in block), _WIDEST_LABEL)
    rest = max(len(total), 9) + 1

    def lay_out(line: list[str]) -> str:
        return " " * (first - width(line[0])) + line[0] + "".join(cell.rjust(rest) for cell in line[1:])

    return "\n\n".join("\n".join(map(lay_out, block)) for block in blocks)
