"""The charts of one page. Each starts compiling when it is added, so the page can be written meanwhile."""

from reportgen.render.charts.compiler import Batch
from reportgen.render.charts.style import Chart
from reportgen.render.charts.svg import inline_svg

_MARK = "\x02"  # `visible` keeps this character out of users' text


class Drawing:
    def __init__(self) -> None:
        self._batch = Batch()
        self._charts: list[Chart] = []

    def add(self, chart: Chart) -> str:
        """A placeholder for the chart."""
        self._batch.add(chart.spec)
        self._charts.append(chart)
        return f"{_MARK}{len(self._charts) - 1}{_MARK}"

    def fill(self, html: str) -> str:
        """Put each chart where its placeholder is."""
        svgs = self._batch.results()
        pieces = html.split(_MARK)
        for place in range(1, len(pieces), 2):
            number = int(pieces[place])
            pieces[place] = inline_svg(svgs[number], self._charts[number].description)
        return "".join(pieces)
