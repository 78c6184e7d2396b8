"""Reads a chart as a person does: from where its marks lie against its axis labels."""

from typing import NamedTuple

import numpy as np

_MARKS = """svg => [...svg.querySelectorAll('text, path, line[stroke-width]')].map(mark => {
    const box = mark.getBoundingClientRect(), points = [];
    if (mark.tagName == 'path' && mark.getAttribute('stroke')) {
        for (let step = 0; step <= 200; step++) {
            const point = mark.getPointAtLength(mark.getTotalLength() * step / 200)
                .matrixTransform(mark.getScreenCTM());
            points.push([point.x, point.y]);
        }
    }
    const text = mark.tagName == 'text' ? mark.textContent : null;
    const colour = mark.getAttribute('fill') || mark.getAttribute('stroke');
    return [mark.tagName, text, colour, box.left, box.right, box.top, box.bottom, points];
})"""


class Mark(NamedTuple):
    tag: str
    text: str | None
    colour: str
    left: float
    right: float
    top: float
    bottom: float
    points: list

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2

    def covers(self, x, y):
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Drawn:
    """The chart under a heading. Its class names must not be numbers."""

    def __init__(self, page, heading):
        figure = page.locator("figure", has=page.get_by_role("heading", name=heading, exact=True))
        marks = [Mark(*mark) for mark in figure.locator("svg").evaluate(_MARKS)]
        self.texts = [mark for mark in marks if mark.text is not None]
        self.shapes = [mark for mark in marks if mark.text is None]

    def written(self, text):
        return [mark for mark in self.texts if mark.text == text]

    def axis_titles(self):
        """The titles across and down. The one down is the leftmost text that stands on end."""
        on_end = [mark for mark in self.texts if mark.bottom - mark.top > 2 * (mark.right - mark.left)]
        down = min((mark for mark in on_end if len(mark.text) > 3), key=lambda mark: mark.x)
        words = [mark for mark in self.texts if " " in mark.text and mark is not down]
        return words[0].text, down.text

    def cell(self, row, column):
        """The first line of text and the colour where a row of a matrix meets a column."""
        y = min(self.written(row), key=lambda mark: mark.left).y
        x = min(self.written(column), key=lambda mark: mark.top).x
        [box] = [shape for shape in self.shapes if shape.covers(x, y)]
        inside = sorted((mark for mark in self.texts if box.covers(mark.x, mark.y)), key=lambda mark: mark.y)
        return inside[0].text, box.colour

    def colour_of(self, name):
        """The colour of the key just left of a name in the legend."""
        [label] = self.written(name)
        keys = [shape for shape in self.shapes if abs(shape.y - label.y) < 6 and shape.x < label.left]
        return max(keys, key=lambda shape: shape.x).colour

    def in_row(self, row, series):
        """The bar or dot of a series that lies nearest to a row's name."""
        [label], colour = self.written(row), self.colour_of(series)
        [legend] = self.written(series)
        plotted = [shape for shape in self.shapes if shape.tag == "path" and shape.top > legend.bottom]
        return min((one for one in plotted if one.colour == colour), key=lambda one: abs(one.y - label.y))

    def line(self, colour):
        """The points of a line, in the units of the axes."""
        [path] = [shape for shape in self.shapes if shape.colour == colour and shape.points]
        x, y = np.array(path.points).T
        return self.across(x), self.up(y)

    def across(self, pixels):
        """The value of the horizontal axis at a place."""
        lowest = max(mark.y for mark in self._numbers())
        ticks = [mark for mark in self._numbers() if abs(mark.y - lowest) < 2]
        return _read_off(pixels, [mark.x for mark in ticks], ticks)

    def up(self, pixels):
        """The value of the vertical axis at a place."""
        leftmost = min(mark.right for mark in self._numbers())
        ticks = [mark for mark in self._numbers() if abs(mark.right - leftmost) < 2]
        return _read_off(pixels, [mark.y for mark in ticks], ticks)

    def _numbers(self):
        return [mark for mark in self.texts if mark.text.replace(".", "").lstrip("−").isdigit()]


def _read_off(pixels, places, ticks):
    return np.polyval(np.polyfit(places, [float(tick.text.replace("−", "-")) for tick in ticks], 1), pixels)
