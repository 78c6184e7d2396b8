"""Charts as files of their own."""

from collections.abc import Mapping

from reportgen.render.charts.compiler import Batch
from reportgen.render.charts.style import Chart
from reportgen.render.charts.svg import standalone_svg

_PIXELS_A_POINT = 2


def chart_files(charts: Mapping[str, Chart]) -> dict[str, str | bytes]:
    """An SVG and a PNG of each, by the file's name."""
    import vl_convert

    batch = Batch()
    for chart in charts.values():
        batch.add(chart.recipe())
    files: dict[str, str | bytes] = {}
    for (name, chart), compiled in zip(charts.items(), batch.results(), strict=True):
        svg = standalone_svg(compiled, chart)
        files |= {f"{name}.svg": svg, f"{name}.png": vl_convert.svg_to_png(svg, scale=_PIXELS_A_POINT)}
    return files
