"""What stands above every section: the title, the lead and any rules."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.options import Pairs
from reportgen.render.sections.section import Page
from reportgen.render.wording.gates import WordedGate
from reportgen.render.wording.leaderboard import board_lead


class Gates(NamedTuple):
    passed: bool
    heading: str
    rules: list[WordedGate]


@dataclass(frozen=True, kw_only=True)
class View:
    heading_level: int
    meta: Pairs
    lead: str
    gates: Gates | None


def view(page: Page) -> View:
    evaluation, terms = page.evaluation, page.terms
    return View(
        heading_level=2 if page.is_fragment else 1,
        meta=page.options.meta,
        lead=board_lead(terms, evaluation.leaderboard) if evaluation.leaderboard else terms.lead(),
        gates=Gates(evaluation.passed, terms.gate_heading(), terms.gates()) if evaluation.gates else None,
    )
