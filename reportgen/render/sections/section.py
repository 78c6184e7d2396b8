"""What a section is, and what all sections have to work with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.findings import weakest_first
from reportgen.analysis.partners import taken_for, taken_for_it
from reportgen.options import Options
from reportgen.render.charts.drawing import Collection
from reportgen.render.charts.style import Chart
from reportgen.render.class_data import PartnerTexts, partner_texts
from reportgen.render.class_texts import Columns, class_texts
from reportgen.render.translator import N_, ChartTranslator, HtmlTranslator
from reportgen.render.views import Part
from reportgen.render.wording.class_sentences import BlankSentences, ClassSentences
from reportgen.render.wording.summary import Summary
from reportgen.render.wording.terms import Terms

CHARTED_CLASSES = 12
WEAKEST_WRITTEN_OUT = 5
PARTNERS_LISTED = 5
_SOME = N_("Only {shown} of {total} are shown.")
FAVOURING_THE_WEAKEST = N_("Only {shown} of {total} are shown, favouring the weakest.")


class Medium(Enum):
    PAGE = auto()
    FRAGMENT = auto()  # inside someone else's page
    NOTEBOOK = auto()  # a fragment with all but its first screen folded


class Page:
    def __init__(self, evaluation: Evaluation, options: Options, medium: Medium, drawing: Collection) -> None:
        self.evaluation = evaluation
        self.model = evaluation.model
        self.options = options
        self.medium = medium
        self.drawing = drawing
        links = options.shows("positive")
        self.terms = Summary(evaluation, HtmlTranslator(options.lang), links_classes=links)
        # With no HTML, for charts and the script's data.
        self.plain_terms = Terms(evaluation, ChartTranslator(options.lang), links_classes=links)
        self.terms.names = self.plain_terms.names  # which take a while if they are many and long
        self.title = options.title or self.plain_terms.say("Classification report")
        self.class_count = len(self.model.tables)
        self.has_many_classes = self.class_count > CHARTED_CLASSES
        self.is_brief = options.sections == ("overview",)

    def draw(
        self, name: str, chart: Chart, part: Part | None = None, which: str = _SOME, key: str = ""
    ) -> str:
        """A placeholder. In a file of its own, `which` says what `part` it shows and `key` its colours."""
        say = self.plain_terms.say
        note = [say(which, **part._asdict()) if part else "", say(key) if key else ""]
        return self.drawing.add(name, replace(chart, note=" ".join(filter(None, note))))

    @cached_property
    def class_texts(self) -> Columns:
        return class_texts(self.plain_terms)

    @cached_property
    def partners(self) -> dict[str, PartnerTexts]:
        return {
            "taken_for": partner_texts(self.plain_terms, taken_for(self.model, PARTNERS_LISTED)),
            "taken_for_it": partner_texts(self.plain_terms, taken_for_it(self.model, PARTNERS_LISTED)),
        }

    def weakest_classes(self, limit: int) -> list[int]:
        """Their positions. Classes with no true rows are left out."""
        with_support = np.count_nonzero(self.model.tables.support)
        return list(weakest_first(self.model)[: min(limit, with_support)].tolist())

    @cached_property
    def written_out(self) -> list[ClassSentences]:
        """The classes that have sentences with scripts off. The page opens with the first."""
        tally, tables = self.evaluation.tally, self.model.tables
        if self.has_many_classes:
            positions = self.weakest_classes(WEAKEST_WRITTEN_OUT)
        else:
            positions = np.argsort(tables.support == 0, kind="stable").tolist()
        for label in (tally.positive, self.evaluation.leading, self.model.model.origin.scored_class):
            if label is not None and (chosen := int(tables.position[label])) < len(tables):
                positions = [chosen, *(position for position in positions if position != chosen)]
                break
        return [ClassSentences(self.terms, self.class_texts, position) for position in positions]

    @cached_property
    def blank(self) -> ClassSentences:
        return BlankSentences(self.terms)


@dataclass(frozen=True)
class Section:
    name: str  # of its anchor and its partial, and in `--sections`
    heading: str
    view: Callable[[Page], object | None]  # None if the report has nothing to show there
    partial: str = ""  # if that has another name
    needs_class_data: bool = False
