"""How the input was read."""

from dataclasses import dataclass

from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_


@dataclass(frozen=True, kw_only=True)
class View:
    notices: list[str]
    sources: list[str]


def view(page: Page) -> View:
    return View(notices=page.terms.notices(), sources=page.terms.sources())


SECTION = Section("data", N_("About the data"), view)
