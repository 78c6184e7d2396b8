"""The HTML report, as a whole page or as a fragment for someone else's."""

import hashlib
import re
from collections import defaultdict
from itertools import groupby
from operator import attrgetter

import numpy as np

from reportgen import __version__
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.mistakes import commonest_mistakes
from reportgen.options import Options
from reportgen.render import glossary
from reportgen.render.charts import palette
from reportgen.render.charts.drawing import Drawing
from reportgen.render.classes import COUNTS, SUMS, BlankPanel, ClassRow, Panel, class_rows
from reportgen.render.classification_text import classification_text
from reportgen.render.selection import CHARTED_CLASSES, select
from reportgen.render.templating import environment
from reportgen.render.voice import HtmlVoice, Voice
from reportgen.render.wording.speaker import Speaker
from reportgen.render.wording.summary import HEADLINES, Summary
from reportgen.tally import LOSSES

# Stands for the report's id until the text that the id is made from is complete. `visible` keeps
# this character out of users' text.
_ID = "\x01"


def render_page(evaluation: Evaluation, options: Options, fragment: bool) -> str:
    selection = select(evaluation)
    plain = Speaker(evaluation, Voice(options.lang))
    drawing = Drawing(plain, selection)

    voice = HtmlVoice(options.lang)
    summary, model = Summary(evaluation, voice), evaluation.model
    confusion, rows = model.confusion, class_rows(plain)
    panels = [
        Panel(summary, place, summary.label(confusion.classes[place]), rows[place])
        for place in selection.panels
    ]
    html = (
        environment(html=True)
        .get_template("fragment.html" if fragment else "page.html")
        .render(
            id=_ID,
            version=__version__,
            fragment=fragment,
            options=options,
            title=options.title or plain.say("Classification report"),
            evaluation=evaluation,
            tally=evaluation.tally,
            model=model,
            comparison=evaluation.comparison,
            scores=evaluation.scores,
            summary=summary,
            selection=selection,
            headlines=HEADLINES,
            rows=rows,
            many=len(rows) > CHARTED_CLASSES,
            count_names=list(COUNTS),
            sum_names=list(SUMS),
            panels=panels,
            blank_panel=BlankPanel(summary) if len(panels) < len(rows) else None,
            mirrored=len(rows) == 2 and bool(np.isin(confusion.predicted, confusion.classes).all()),
            mistakes=commonest_mistakes(confusion, 10),
            undefined=_undefined_classes(rows),
            report_text=classification_text(plain, rows),
            glossary=glossary,
            colours=palette,
            lower_is_better=[
                *LOSSES,
                *(metric.key for metric in evaluation.metrics if not metric.higher_is_better),
            ],
            example_groups={
                cell: list(group)
                for cell, group in groupby(evaluation.tally.examples, attrgetter("true", "predicted"))
            },
            chart=drawing.placeholder,
            voice=voice,
            numbers=voice.numbers,
            say=voice.say,
            say_count=voice.say_count,
        )
    )
    # Indentation and blank lines cost bytes, and turn HTML that is pasted into Markdown into code.
    html = drawing.fill(re.sub(r"\n\s+", "\n", html).lstrip())
    return html.replace(_ID, "rg" + hashlib.sha256(html.encode()).hexdigest()[:8])


def _undefined_classes(rows: list[ClassRow]) -> dict[str, list[str]]:
    """By metric, the labels of the classes for which it is undefined."""
    undefined = defaultdict(list)
    for row in rows:
        for key, cell in row.cells.items():
            if not cell.defined:
                undefined[key].append(row.label)
    return dict(undefined)
