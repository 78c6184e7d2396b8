"""The HTML report, as a whole page or as a fragment for someone else's."""

import hashlib
import re

import altair.utils.schemapi

from reportgen import __version__
from reportgen.analysis.evaluation import Evaluation
from reportgen.options import Options
from reportgen.render.charts import palette
from reportgen.render.sections import (
    averages,
    classes,
    comparison,
    data,
    examples,
    glossary,
    grades,
    history,
    label_thresholds,
    levels,
    opening,
    overview,
    positive,
    ranking,
    scores,
    slices,
    splits,
    strengths,
    thresholds,
)
from reportgen.render.sections.section import Page
from reportgen.render.templating import environment

# In the order of the page. The menu comes after the first that a report has.
SECTIONS = (
    ranking.SECTION,
    history.SECTION,
    strengths.SECTION,
    overview.SECTION,
    comparison.SECTION,
    grades.SECTION,
    levels.SECTION,
    splits.FOLDS,
    splits.RUNS,
    classes.SECTION,
    positive.SECTION,
    averages.SECTION,
    scores.SECTION,
    thresholds.SECTION,
    label_thresholds.SECTION,
    slices.SECTION,
    examples.SECTION,
    glossary.SECTION,
    data.SECTION,
)
# Stands for the report's id until the text that the id is made from is complete. `visible` keeps
# this character out of users' text.
_ID = "\x01"


def render_page(evaluation: Evaluation, options: Options, fragment: bool) -> str:
    page = Page(evaluation, options, fragment)
    # In its default mode, Altair checks every object against its schema as it is made, which is slow.
    with altair.utils.schemapi.debug_mode(False):
        views = [(section, view) for section in SECTIONS if (view := section.view(page))]
    template = environment(html=True).get_template("fragment.html" if fragment else "page.html")
    html = template.render(
        id=_ID,
        version=__version__,
        language=options.lang,
        decimal=page.terms.numbers.decimal,
        title=page.title,
        opening=opening.view(page),
        sections=views,
        colours=palette,
        say=page.terms.say,
        say_count=page.terms.say_count,
    )
    # Indentation and blank lines cost bytes, and turn HTML that is pasted into Markdown into code.
    html = page.drawing.fill(re.sub(r"\n\s+", "\n", html).lstrip())
    return html.replace(_ID, "rg" + hashlib.sha256(html.encode()).hexdigest()[:8])
