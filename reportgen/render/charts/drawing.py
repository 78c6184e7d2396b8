"""Which charts a report has. Their number and size are bounded, whatever the input's."""

from collections.abc import Iterator

from altair.utils.schemapi import debug_mode

from reportgen.render.charts import categories, curves, matrix
from reportgen.render.charts.compiler import Batch
from reportgen.render.charts.style import Chart
from reportgen.render.charts.svg import inline_svg
from reportgen.render.selection import Selection
from reportgen.render.wording.speaker import Speaker

_MARK = "\x02"  # `visible` keeps this character out of users' text


class Drawing:
    """Starts compiling at once, so that the page can be written meanwhile."""

    def __init__(self, speaker: Speaker, selection: Selection) -> None:
        self._batch = Batch()
        self._charts: dict[str, Chart] = {}
        with debug_mode(False):  # or Altair checks every object against its schema as it is made
            for name, chart in _charts(speaker, selection):
                self._batch.add(chart.spec)
                self._charts[name] = chart

    def placeholder(self, name: str) -> str:
        return f"{_MARK}{list(self._charts).index(name)}{_MARK}"

    def fill(self, html: str) -> str:
        """Put each chart where its placeholder is."""
        charts, svgs, pieces = list(self._charts.values()), self._batch.results(), html.split(_MARK)
        pieces[1::2] = [
            inline_svg(svgs[number], charts[number].description) for number in map(int, pieces[1::2])
        ]
        return "".join(pieces)


def _charts(speaker: Speaker, selection: Selection) -> Iterator[tuple[str, Chart]]:
    yield "matrix", matrix.matrix_chart(speaker, selection.matrix)
    yield "metrics", categories.metrics_chart(speaker, selection.charted)
    yield "counts", categories.counts_chart(speaker, selection.counted)
    if selection.change is not None:
        yield "change", matrix.change_chart(speaker, selection.change)
    if scores := speaker.evaluation.scores:
        if scores.curves:
            yield "roc", curves.roc_chart(speaker, scores.curves)
            yield "precision_recall", curves.precision_recall_chart(speaker, scores.curves)
        if scores.reliability:
            yield "reliability", curves.reliability_chart(speaker, scores.reliability)
        if scores.thresholds:
            yield "thresholds", curves.thresholds_chart(speaker, scores.thresholds)
    for column, slices in selection.charted_slices.items():
        yield f"slices:{column}", categories.slices_chart(speaker, slices)
