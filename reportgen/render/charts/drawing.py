"""The charts of one page. Each starts compiling when it is added, so the page can be written meanwhile."""

from reportgen.render.charts.compiler import Batch
from reportgen.render.charts.style import Chart
from reportgen.render.charts.svg import inline_svg, marked_lines

_MARK = "\x02"  # `visible` keeps this character out of users' text


class Collection:
    """Charts by name, in the order of the page."""

    def __init__(self) -> None:
        self.charts: dict[str, Chart] = {}

    def add(self, name: str, chart: Chart) -> str:
        """A placeholder for the chart. A name that is taken gets a number."""
        numbered, number = name, 1
        while numbered in self.charts:
            number += 1
            numbered = f"{name}-{number}"
        self.charts[numbered] = chart
        return f"{_MARK}{len(self.charts) - 1}{_MARK}"


class Drawing(Collection):
    def __init__(self) -> None:
        super().__init__()
        self._batch = Batch()

    def add(self, name: str, chart: Chart) -> str:
        self._batch.add(chart.recipe(marked_lines(chart), background=None))
        return super().add(name, chart)

    def fill(self, html: str) -> str:
        """Put each chart where its placeholder is."""
        svgs = list(map(inline_svg, self._batch.results(), self.charts.values()))
        pieces = html.split(_MARK)
        pieces[1::2] = [svgs[int(number)] for number in pieces[1::2]]
        return "".join(pieces)
