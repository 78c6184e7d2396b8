"""Vega's SVG made fit for a page: small, free of ids, and with tooltips that need no script."""

import re
from xml.etree import ElementTree

from reportgen.render.charts.style import Chart

_DROPPED = {
    "class",
    "role",
    "aria-hidden",
    "aria-roledescription",
    "pointer-events",
    "font-family",
    "version",
}
_DEFAULTS = {
    ("opacity", "1"),
    ("transform", "translate(0,0)"),
    ("stroke-miterlimit", "10"),
    ("stroke-width", "1"),
}
_LONG_NUMBER = re.compile(r"-?\d+\.\d{3,}(e-\d+)?")


_MARK = "\u200b"  # `visible` keeps this character out of users' text
_MOST_ENLARGED, _MOST_SHRUNK = 1.2, 0.9  # text goes with the chart, so past that a phone scrolls it
_WIDE = 620  # a chart that is wider than half the page is not enlarged


def marked_lines(chart: Chart) -> dict[str, list[list[str]]]:
    """Those of its names, each with a mark by which `inline_svg` finds it again."""
    return {
        key: [
            [f"{_MARK}{key} {number}{_MARK}{name.lines[0]}", *name.lines[1:]]
            for number, name in enumerate(names)
        ]
        for key, names in chart.names.items()
    }


def inline_svg(svg: str, chart: Chart) -> str:
    root = _tidied(svg, chart)
    for text in root.iter("text"):
        _explain_name(text, chart)
    width = int(float(root.attrib["width"]))
    most = round(width * (_MOST_ENLARGED if width < _WIDE else 1))
    root.set("style", f"min-width:{round(width * _MOST_SHRUNK)}px;max-width:{most}px")
    # For the page's script, which finds the row under the pointer and draws a chosen class's curve.
    root.set("data-plot", " ".join(f"{side:g}" for side in chart.plot))
    if any(name.label is not None for name in chart.rows):
        root.set("data-rows", " ".join("" if name.label is None else str(name.label) for name in chart.rows))
    return ElementTree.tostring(root, encoding="unicode")


def standalone_svg(svg: str, chart: Chart) -> str:
    root = _tidied(svg, chart)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _tidied(svg: str, chart: Chart) -> ElementTree.Element:
    root = ElementTree.fromstring(svg)
    _tidy(root)
    root.attrib |= {"role": "img", "aria-label": chart.description, "font-family": "sans-serif"}
    return root


def _explain_name(text: ElementTree.Element, chart: Chart) -> None:
    first_line = text if text.text else next(iter(text), text)
    if not first_line.text or not first_line.text.startswith(_MARK):
        return
    _, place, first_line.text = first_line.text.split(_MARK)
    key, number = place.split()
    name = chart.names[key][int(number)]
    if name.label is not None:
        text.set("data-class", str(name.label))
    if name.full != name.short:
        ElementTree.SubElement(text, "title").text = name.full


def _tidy(element: ElementTree.Element) -> None:
    element.tag = element.tag.rpartition("}")[2]
    tooltip = element.attrib.pop("aria-label", None)
    element.attrib = {
        name: _LONG_NUMBER.sub(lambda match: f"{round(float(match[0]), 2):g}", value)
        for name, value in element.attrib.items()
        if name not in _DROPPED and (name, value) not in _DEFAULTS
    }
    children: list[ElementTree.Element] = []
    for child in element:
        if child.get("class") in ("background", "foreground") or child.get("opacity") == "0":
            continue
        _tidy(child)
        if child.tag == "g" and not (child.attrib and len(child)):
            children.extend(child)
        elif child.tag != "text" or child.text or len(child):
            children.append(child)
    element[:] = children
    if tooltip and element.tag == "text":  # where `compiler.py` has put its text
        element.text = tooltip
    elif tooltip and element.tag != "g":
        ElementTree.SubElement(element, "title").text = tooltip
