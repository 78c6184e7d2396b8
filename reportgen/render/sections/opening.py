"""What stands above every section: the title, the lead and any rules."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.render.authors_words import is_web_address, note_html
from reportgen.render.sections.section import Medium, Page
from reportgen.render.wording.gates import WordedGate
from reportgen.render.wording.leaderboard import board_lead


class Fact(NamedTuple):
    key: str
    value: str
    is_link: bool


class Gates(NamedTuple):
    passed: bool
    heading: str
    rules: list[WordedGate]


@dataclass(frozen=True, kw_only=True)
class View:
    heading_level: int
    meta: list[Fact]
    note: str
    lead: str
    gates: Gates | None


def view(page: Page) -> View:
    evaluation, terms = page.evaluation, page.terms
    return View(
        heading_level=1 if page.medium is Medium.PAGE else 2,
        meta=[Fact(key, value, is_web_address(value)) for key, value in page.options.meta],
        note=note_html(page.options.note),
        lead=board_lead(terms, evaluation.leaderboard) if evaluation.leaderboard else terms.lead(),
        gates=Gates(evaluation.passed, terms.gate_heading(), terms.gates()) if evaluation.gates else None,
    )
