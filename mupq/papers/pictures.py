"""The pictures of the pages, as SVG. Equal figures give equal files."""

from __future__ import annotations

import io
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mupq import output
from mupq.papers import plan, trace
from mupq.papers.figures import Figures, Numbers, fit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SPONGE = "SHAKE state"
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#f0e442"),
    *("#332288", "#882255", "#999933", "#000000"),
)

# The variable that a write belongs to: the first of these whose function is among its callers.
# Names lack "lithe_", and the last entry of each operation takes what is left.
_VARIABLES = {
    "keypair": (
        ("next_chunk entry_start", "A, 32 coefficients"),
        ("round_t", "t, then t1; chunks of s2 and t0"),
        ("w_intt", "a row of A·s1"),
        ("unpack ntt transform_packed", "a polynomial of s1, transformed"),
        ("lean_t", "a row of A·s1, transformed, in 24 bits"),
        ("", "the seed of s1 and s2"),
    ),
    "sign": (
        ("next_chunk entry_start", "A, 32 coefficients"),
        ("lean_mask", "a polynomial of y, transformed"),
        ("wide_ct0", "c·t0"),
        ("small_start sparse_sum", "tables for c·s1 and c·s2"),
        ("lean_low", "w0 - c·s2"),
        ("lean_z", "y, then z, 32 coefficients"),
        ("lean_hint", "hints"),
        ("sample_challenge", "c"),
        ("commitment_add w_store", "w0, and w1 on its way to the hash"),
        ("schedule_sign_attempt", "w"),
        ("", "mu, and the seed of y"),
    ),
    "verify": (
        ("next_chunk entry_start", "A, 32 coefficients"),
        ("use_hints commitment_add commitment_finish", "w1, and its hash"),
        ("wide_ct1", "c, t1, and the row less c·t1"),
        ("sample_challenge", "c"),
        ("unpack fold ntt_quarter", "z, or a quarter of its transform"),
        ("schedule_verify_row", "a row of A·z, in 24 bits"),
        ("", "tr, then mu; c-tilde"),
    ),
}


def variable(operation: str, chain: str) -> str:
    functions = [name.removeprefix("lithe_") for name in chain.split()]
    inside = ("keccak_permute", "keccak_xor_lanes", "shake_read", "shake_absorb")
    if functions[-1] in inside or {"shake_start", "shake_stream_start"} & set(functions):
        return _SPONGE
    rules = _VARIABLES[operation]
    return next(name for by, name in rules if not by or set(by.split()) & set(functions))


@contextmanager
def _drawing(path: Path, width: float, height: float) -> Iterator[Figure]:
    import matplotlib  # late: it is slow to load, and printing a page draws nothing
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"svg.hashsalt": "lithe", "svg.fonttype": "none", "font.size": 9}):
        figure, text = Figure((width, height), layout="constrained"), io.StringIO()
        yield figure
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    lines = text.getvalue().replace(" \nL ", " L").replace(" \nz", "z").splitlines()
    output.write(path, "".join(line.rstrip() + "\n" for line in lines))


def _boxes(cells: set[tuple[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Covers cells, as row and column, with few rectangles: left, top, right and bottom."""
    for top, left in sorted(cells):
        if (top, left) in cells:
            right, bottom = left + 1, top + 1
            while (top, right) in cells:
                right += 1
            while all((bottom, column) in cells for column in range(left, right)):
                bottom += 1
            cells -= {(row, column) for row in range(top, bottom) for column in range(left, right)}
            yield left, top, right, bottom


def _named(figures: Figures, prefix: str) -> dict[str, list[int]]:
    stored = figures.records[plan.LIFETIMES].figures.items()
    return {name.removeprefix(prefix): v for name, v in stored if name.startswith(prefix)}


def _slots(figures: Figures, operation: str, size: int) -> dict[str, range]:
    """A last member that leaves the workspace unfilled is a flexible array."""
    slots = {n: range(at, at + s) for n, (at, s) in _named(figures, f"{operation} slot ").items()}
    name, last = list(slots.items())[-1]
    if last.stop < size:
        del slots[name]
        for index, at in enumerate(range(last.start, size, len(last))):
            slots[f"{name}[{index}]"] = range(at, at + len(last))
    return slots


def lifetimes(figures: Figures, operation: str, title: str, path: Path) -> None:
    from matplotlib import patches
    from matplotlib.path import Path as Outline

    cycles, size = figures.values(plan.LIFETIMES, operation)
    cells: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for chain, runs in _named(figures, f"{operation} by ").items():
        for row, first, last in zip(runs[::3], runs[1::3], runs[2::3], strict=True):
            cells[variable(operation, chain)] |= {(row, at) for at in range(first, last + 1)}
    colours = dict(zip((name for _, name in _VARIABLES[operation]), _COLOURS, strict=False))
    dx, dy = cycles / 1000 / trace.COLUMNS, trace.ROW_BYTES

    with _drawing(path, 10, 2.2 + size / 750) as figure:
        axes = figure.subplots()
        for name, colour in (colours | {_SPONGE: "#bbbbbb"}).items():
            outlines = [
                Outline.unit_rectangle().vertices * ((right - left) * dx, (bottom - top) * dy)  # type: ignore[operator]
                + (left * dx, top * dy)
                for left, top, right, bottom in _boxes(cells[name])
            ]
            if outlines:
                shape = Outline.make_compound_path(*(Outline(o, closed=True) for o in outlines))
                axes.add_patch(patches.PathPatch(shape, color=colour, linewidth=0, label=name))
        slots = _slots(figures, operation, size)
        for slot in slots.values():
            axes.axhline(slot.start, color="black", linewidth=0.4)
        axes.set(xlim=(0, cycles / 1000), ylim=(size, 0), xlabel="thousands of modelled cycles")
        axes.set(ylabel="offset in bytes", title=f"{title}: {size:,} bytes of workspace")
        names = axes.secondary_yaxis("right")
        middles = [(slot.start + slot.stop) / 2 for slot in slots.values()]
        names.set_yticks(middles, [f"{n} ({len(s):,})" for n, s in slots.items()], fontsize=7)
        figure.legend(loc="outside lower center", ncols=4, frameon=False)


def against_attempts(
    panels: Mapping[str, Mapping[str, tuple[Numbers, Numbers]]], path: Path
) -> None:
    """Each panel has named series of attempts and thousands of cycles."""
    with _drawing(path, 10, 4.2) as figure:
        for at, (title, series) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(1, len(panels), at)
            for (name, (attempts, cost)), colour in zip(series.items(), _COLOURS, strict=False):
                line = fit(attempts, [thousands / 1000 for thousands in cost])
                if not math.isnan(line.each):
                    ends = (min(attempts), max(attempts))
                    label = f"{name}: {line.once:.2f} + {line.each:.2f} n"
                    axes.plot(ends, [line.at(n) for n in ends], color=colour, label=label)
                axes.scatter(attempts, [thousands / 1000 for thousands in cost], 14, colour)
            axes.set(title=title, xlabel="attempts, n", ylabel="millions of cycles", ylim=(0, None))
            if axes.lines:
                axes.legend(frameon=False)


def against_theory(ks: Numbers, panels: Mapping[str, tuple[Numbers, Numbers]], path: Path) -> None:
    """Each panel has calculated and measured millions of cycles, for each k."""
    with _drawing(path, 10, 3.6) as figure:
        for at, (title, (calculated, measured)) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(1, len(panels), at)
            axes.plot(ks, calculated, color=_COLOURS[0], label="Equation 3.20")
            axes.plot(ks, measured, "o", color=_COLOURS[1], label="measured")
            axes.set(
                title=title, xlabel="k", xticks=ks, ylabel="millions of cycles", ylim=(0, None)
            )
            axes.legend(frameon=False)
