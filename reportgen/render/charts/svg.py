"""Vega's SVG made fit for a page: small, free of ids, and with tooltips that need no script."""

import re
from xml.etree import ElementTree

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


def inline_svg(svg: str, description: str) -> str:
    root = ElementTree.fromstring(svg)
    _tidy(root)
    width = int(float(root.attrib["width"]))
    root.attrib |= {
        "role": "img",
        "aria-label": description,
        "font-family": "sans-serif",
        # Text shrinks with the chart, so on a phone it scrolls sooner than become unreadable.
        "style": f"min-width:{int(width * 0.7)}px",
    }
    return ElementTree.tostring(root, encoding="unicode")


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
        elif child.tag != "text" or child.text:
            children.append(child)
    element[:] = children
    if tooltip and element.tag != "g":
        ElementTree.SubElement(element, "title").text = tooltip
