"""The familiar classification report as plain text, laid out as scikit-learn's is."""

from collections.abc import Sequence

from reportgen.analysis.metrics import FAMILIAR
from reportgen.analysis.performance import AVERAGES
from reportgen.render.classes import ClassRow
from reportgen.render.wording.speaker import Speaker
from reportgen.text import visible, width

_WIDEST_LABEL = 40


def classification_text(speaker: Speaker, rows: Sequence[ClassRow]) -> str:
    model, say, score = speaker.evaluation.model, speaker.say, speaker.numbers.score
    total = speaker.numbers.amount(model.confusion.total_weight)
    names = {"macro": say("macro avg"), "weighted": say("weighted avg")}
    blocks = [
        [["", say("precision"), say("recall"), say("f1-score"), say("support")]],
        [
            [visible(row.label), *(row.cells[key].value for key in FAMILIAR), row.amounts["support"]]
            for row in rows
        ],
        [
            [say("accuracy"), "", "", score(model.accuracy.value), total],
            *(
                [names[scope], *(score(model.summary[scope, key].value) for key in FAMILIAR), total]
                for scope in AVERAGES
            ),
        ],
    ]
    first = min(max(width(line[0]) for block in blocks for line in block), _WIDEST_LABEL)
    rest = max(len(total), 9) + 1

    def lay_out(line: list[str]) -> str:
        return " " * (first - width(line[0])) + line[0] + "".join(cell.rjust(rest) for cell in line[1:])

    return "\n\n".join("\n".join(map(lay_out, block)) for block in blocks)
