"""What a section is, and what all sections have to work with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.findings import weakest_first
from reportgen.options import Options
from reportgen.render.charts.drawing import Drawing
from reportgen.render.class_rows import ClassRow, class_rows
from reportgen.render.translator import HtmlTranslator, Translator
from reportgen.render.wording.class_sentences import ClassSentences
from reportgen.render.wording.summary import Summary
from reportgen.render.wording.terms import Terms

CHARTED_CLASSES = 12
WEAKEST_WRITTEN_OUT = 5


class Page:
    def __init__(self, evaluation: Evaluation, options: Options, is_fragment: bool) -> None:
        self.evaluation = evaluation
        self.model = evaluation.model
        self.options = options
        self.is_fragment = is_fragment
        self.terms = Summary(evaluation, HtmlTranslator(options.lang))
        self.plain_terms = Terms(evaluation, Translator(options.lang))  # for charts, which hold no HTML
        self.title = options.title or self.plain_terms.say("Classification report")
        self.drawing = Drawing()
        self.class_count = len(self.model.tables)
        self.has_many_classes = self.class_count > CHARTED_CLASSES

    @cached_property
    def class_rows(self) -> list[ClassRow]:
        return class_rows(self.plain_terms)

    def weakest_classes(self, limit: int) -> list[int]:
        """Their positions. Classes with no true rows are left out."""
        with_support = np.count_nonzero(self.model.tables.support)
        return list(weakest_first(self.model)[: min(limit, with_support)].tolist())

    @cached_property
    def written_out(self) -> list[ClassSentences]:
        """The classes that get sentences. The explanations are worked for the first."""
        tally, tables = self.evaluation.tally, self.model.tables
        if self.has_many_classes:
            positions = self.weakest_classes(WEAKEST_WRITTEN_OUT)
        else:
            positions = np.argsort(tables.support == 0, kind="stable").tolist()
        for label in (tally.positive, self.evaluation.leading, tally.models[0].origin.scored_class):
            if label is not None and (chosen := int(tables.position[label])) < len(tables):
                positions = [chosen, *(position for position in positions if position != chosen)]
                break
        return [
            ClassSentences(self.terms, position, self.terms.class_label(position), self.class_rows[position])
            for position in positions
        ]


@dataclass(frozen=True)
class Section:
    name: str  # of its anchor and its partial
    heading: str
    view: Callable[[Page], object | None]  # None if the report has nothing to show there
    partial: str = ""  # if it shares one with another section
