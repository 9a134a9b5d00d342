"""Plots, as SVG whose text stays text."""

import contextlib
import io
import itertools
import math
import os
import re
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from mupq.base import paths
from mupq.report.tables import TAIL_INPUTS
from mupq.report.tradeoffs import Point, front
from mupq.results.records import Measurement

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

_SVG = "http://www.w3.org/2000/svg"
_FRONT, _OTHERS = "#0b62a4", "#6b7280"
_PANEL_INCHES = (4.4, 3.6)
_CURVE_POINTS = 200

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lithe",  # equal results give equal files
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e5e7eb",
}


@contextlib.contextmanager
def _figure(width: float, height: float) -> Iterator["Figure"]:
    if paths.INSTALLED:
        os.environ.setdefault("MPLCONFIGDIR", str(paths.cache() / "matplotlib"))
    # Importing takes a second, and writes a cache.
    from matplotlib import figure, style

    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the reader's fonts draw the text
        yield figure.Figure((width, height), layout="constrained")


def _svg(figure: "Figure", description: str, tips: Mapping[str, str]) -> str:
    """`tips` are shown on pointing at the element of that id."""
    drawn = io.StringIO()
    figure.savefig(
        drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    root = ElementTree.fromstring(drawn.getvalue())
    root.attrib |= {"role": "img", "aria-label": description}
    for group in root.iter(f"{{{_SVG}}}g"):
        if tip := tips.get(group.attrib.pop("id", "")):
            ElementTree.SubElement(group, f"{{{_SVG}}}title").text = tip
    for element in root.iter():
        for name in {"d", "x", "y", "transform"} & element.attrib.keys():
            short = re.sub(r"(\.\d\d)\d+", r"\1", element.attrib[name])
            element.set(name, " ".join(short.split()))
    return re.sub(r">\s+<", ">\n<", ElementTree.tostring(root, encoding="unicode")) + "\n"


def _log_ticks(axis: "Axis") -> None:
    """Plain numbers, and enough of them even on a narrow range."""
    from matplotlib import ticker

    low, high = axis.get_view_interval()
    steps = (1, 2, 5) if high > 8 * low else (1, 1.5, 2, 3, 4, 5, 7)
    axis.set_major_locator(ticker.LogLocator(subs=(1,) if high > 1000 * low else steps))
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,g}"))
    axis.set_minor_locator(ticker.NullLocator())


def _place(point: Point) -> tuple[float, float]:
    return max(point.ram, 1) / 1024, max(point.cycles, 1) / 1e6


def _curves(points: Sequence[Point]) -> list[list[Point]]:
    """The points of each implementation that has several sizes of workspace."""
    names = dict.fromkeys(point.implementation for point in points if point.work)
    return [[point for point in points if point.implementation == name] for name in names]


def _label(axes: "Axes", points: Sequence[Point], best: Sequence[Point]) -> None:
    """Puts each name where it covers least, with a line to its point if that is far."""
    from matplotlib.transforms import Bbox

    scale = axes.figure.dpi / 72
    centres = [axes.transData.transform(_place(point)) for point in points]
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in centres]
    # A curve is named once, at its middle.
    middles = [curve[len(curve) // 2] for curve in _curves(points)]
    on_curves = {point for curve in _curves(points) for point in curve}
    for point, (x, y) in sorted(zip(points, centres, strict=True), key=lambda p: p[0] not in best):
        if point in on_curves and point not in middles:
            continue
        colour = _FRONT if point in best else _OTHERS
        text = axes.text(0, 0, point.implementation, fontsize=8, color=colour, transform=None)
        width, height = text.get_window_extent().size
        text.remove()
        rises = (7, -7, 0, 16, -16, 26, -26, 36, -36, 46, -46)
        choices = {
            (side * 5, rise): Bbox.from_bounds(
                x + side * 5 * scale - width * (side < 0),
                y + rise * scale - height / 2,
                width,
                height,
            )
            for rise, side in itertools.product(rises, (1, -1))
        }
        costs = {
            offset: box.count_overlaps(taken) + 9 * (4 - axes.bbox.count_contains(box.corners()))
            for offset, box in choices.items()
        }
        offset = min(costs, key=costs.__getitem__)
        taken.append(choices[offset])
        leader = {"arrowstyle": "-", "color": colour, "lw": 0.4, "relpos": (offset[0] < 0, 0.5)}
        axes.annotate(
            point.implementation,
            _place(point),
            offset,
            textcoords="offset points",
            ha="left" if offset[0] > 0 else "right",
            va="center",
            fontsize=8,
            color=colour,
            arrowprops=leader | {"shrinkA": 0} if abs(offset[1]) > 7 else None,
        )


def pareto(panels: Mapping[str, Sequence[Point]], caption: str) -> str:
    """RAM against cycles, with a panel for each title."""
    width = _PANEL_INCHES[0] * len(panels)
    tips: dict[str, str] = {}
    with _figure(width, _PANEL_INCHES[1]) as figure:
        row = figure.subplots(1, len(panels), squeeze=False)[0]
        for axes, (title, points) in zip(row, panels.items(), strict=True):
            best = front(points)
            rams, times = zip(*map(_place, points), strict=True)
            axes.set(xscale="log", yscale="log", title=title)
            axes.set(xlabel="Working RAM, KiB", xlim=(min(rams) / 1.6, max(rams) * 1.9))
            axes.set(ylabel="Million cycles", ylim=(min(times) / 1.3, max(times) * 1.3))
            steps = [*map(_place, best), (max(rams) * 1.9, _place(best[-1])[1])]
            axes.step(*zip(*steps, strict=True), where="post", color=_FRONT, lw=1, alpha=0.5)
            for curve in _curves(points):
                colour = _FRONT if set(curve) & set(best) else _OTHERS
                axes.plot(*zip(*map(_place, curve), strict=True), color=colour, lw=1.5)
            for point in points:
                key, on_front = f"point{len(tips)}", point in best
                tips[key] = f"{point.name}: {point.ram:,} bytes, {point.cycles:,} cycles"
                tips[key] += ", on the Pareto front" * on_front
                colour, fill = (_FRONT, _FRONT) if on_front else (_OTHERS, "white")
                look = {"ms": 3 if point.work else 5, "color": colour, "mfc": fill}
                axes.plot(*_place(point), "o", gid=key, zorder=3 + on_front, **look)
            _log_ticks(axes.xaxis)
            _log_ticks(axes.yaxis)
        caption = f"Filled points are the Pareto front. {caption}"
        figure.supxlabel(textwrap.fill(caption, int(16 * width)), fontsize=8, color=_OTHERS)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")  # labels are placed by where things are now
        for axes, points in zip(row, panels.values(), strict=True):
            _label(axes, points, front(points))
        return _svg(figure, f"RAM against cycles: {'; '.join(panels)}", tips)


def _tail(values: Sequence[int]) -> tuple[list[float], list[float]]:
    """Million cycles, and the percentage of values at least that high. Thinned but for the tail."""
    falling, count = sorted(values, reverse=True), len(values)
    ranks = sorted({math.ceil(count ** (i / _CURVE_POINTS)) for i in range(_CURVE_POINTS + 1)})
    return [max(falling[r - 1], 1) / 1e6 for r in ranks], [100 * rank / count for rank in ranks]


def signing_times(speeds: Mapping[str, Measurement], title: str) -> str:
    """The share of signatures that take at least a given time, with each 99th percentile."""
    tips = {}
    with _figure(3 * _PANEL_INCHES[0], max(3.0, 0.6 + 0.19 * len(speeds))) as figure:
        axes, curves, names = figure.subplots(), [], []
        for number, (name, speed) in enumerate(speeds.items()):
            tail, key = speed.percentile("sign", 99) or 0, f"curve{number}"
            what = "99th percentile" if speed.count >= TAIL_INPUTS else "slowest"
            tips[key] = f"{name}: {what} of {speed.count:,}, {tail:,} cycles"
            colour, dashes = f"C{number % 10}", ("-", "--", ":")[number // 10 % 3]
            times, shares = _tail(speed.figures["sign"])
            curves += axes.step(times, shares, where="post", color=colour, ls=dashes, gid=key)
            names.append(tips[key])
            axes.plot(max(tail, 1) / 1e6, max(1, 100 / speed.count), "D", ms=5, color=colour)
        axes.axhline(1, color=_OTHERS, lw=0.8, ls="--")
        axes.set(xscale="log", yscale="log", title=title, xlabel="Million cycles")
        axes.set(ylabel="Signatures at least this slow, %")
        _log_ticks(axes.xaxis)
        _log_ticks(axes.yaxis)
        legend = figure.legend(curves, ["."] * len(names), loc="outside right upper", frameon=False)
        for text, name in zip(legend.get_texts(), names, strict=True):
            text.set_text(name)  # a legend would drop a name that starts with an underscore
        return _svg(figure, title, tips)
