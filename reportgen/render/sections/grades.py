"""How far off an ordinal model's errors are."""

from dataclasses import dataclass

from reportgen.render.charts.categories import offsets_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.wording.task_findings import word_task_finding
from reportgen.render.wording.terms import Finding


@dataclass(frozen=True, kw_only=True)
class View:
    chart: str
    lean: Finding | None
    some_have_no_grade: bool


def view(page: Page) -> View | None:
    grading = page.evaluation.grading
    if grading is None:
        return None
    finding = grading.finding()
    return View(
        chart=page.draw("grades", offsets_chart(page.plain_terms, grading)),
        lean=word_task_finding(page.terms, finding) if finding else None,
        some_have_no_grade=any(grading.off_the_scale),
    )


SECTION = Section("grades", N_("How far off"), view)
