"""The HTML report, as a whole page or as a fragment for someone else's."""

import hashlib
import re

from reportgen import __version__
from reportgen.analysis.evaluation import Evaluation
from reportgen.errors import InputError, typed
from reportgen.options import Options
from reportgen.render.charts import palette
from reportgen.render.charts.drawing import Collection, Drawing
from reportgen.render.charts.style import Chart, captioned
from reportgen.render.class_data import CURVE_STEPS, class_data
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
from reportgen.render.sections.section import Medium, Page, Section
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


_OWN_LINK = re.compile(rf'<a href="#{_ID}-([^"]+)"[^>]*>(.*?)</a>', re.DOTALL)


def render_page(evaluation: Evaluation, options: Options, medium: Medium) -> str:
    drawing = Drawing()
    page = Page(evaluation, options, medium, drawing)
    views = _views(page)
    data = None
    if any(section.needs_class_data for section, _ in views):
        data = class_data(page.plain_terms, page.class_texts, page.partners, page.written_out[0].position)
    template = environment(html=True).get_template("page.html" if medium is Medium.PAGE else "fragment.html")
    html = template.render(
        id=_ID,
        version=__version__,
        language=options.lang,
        decimal=page.terms.numbers.decimal,
        medium=medium.name.lower(),
        theme=options.theme,
        is_brief=page.is_brief,
        title=page.title,
        opening=opening.view(page),
        sections=views,
        class_data=data,
        curve_steps=CURVE_STEPS,
        colours=palette,
        say=page.terms.say,
        say_count=page.terms.say_count,
    )
    if options.sections:
        html = _without_dead_links(html)
    # Indentation and blank lines cost bytes, and turn HTML that is pasted into Markdown into code.
    html = drawing.fill(re.sub(r"\n\s+", "\n", html).lstrip())
    return html.replace(_ID, "rg" + hashlib.sha256(html.encode(errors="replace")).hexdigest()[:8])


def charts_of(evaluation: Evaluation, options: Options) -> dict[str, Chart]:
    """Those that the page has, by name, each with a caption."""
    collection = Collection()
    _views(Page(evaluation, options, Medium.PAGE, collection))
    return {name: captioned(chart) for name, chart in collection.charts.items()}


def _views(page: Page) -> list[tuple[Section, object]]:
    shown = [section for section in SECTIONS if page.options.shows(section.name)]
    views = [(section, view) for section in shown if (view := section.view(page))]
    if not views:
        raise InputError(
            f"--sections {typed(','.join(page.options.sections))} leaves nothing to show for this input. "
            "Add overview, or leave the option out."
        )
    return views


def _without_dead_links(html: str) -> str:
    anchors = set(re.findall(rf' id="{_ID}-([^"]+)"', html))
    return _OWN_LINK.sub(lambda link: link[0] if link[1] in anchors else f"<span>{link[2]}</span>", html)
