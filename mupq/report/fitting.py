"""Finds the fastest implementation that fits the RAM and flash which a user can spare."""

from collections.abc import Sequence
from dataclasses import dataclass

from mupq.base.errors import LitheError
from mupq.catalog import select
from mupq.report import tradeoffs
from mupq.report.rows import MARGIN_NOTE, TOTAL_NOTES, Rows
from mupq.report.table import MISSING, Cell, Table
from mupq.report.tradeoffs import Point

_ELASTIC_NOTE = (
    "An elastic implementation turns spare RAM into faster signing. "
    "To rank those too, run `lithe bench --work SIZE,SIZE`."
)


@dataclass(frozen=True)
class Verdict:
    scheme: str
    table: Table
    best: str | None  # never one whose figures are stale
    has_stale: bool
    work: int = 0  # the workspace to pass to the best one, if it is more than the least

    def __str__(self) -> str:
        found = f"{self.best} is the fastest that fits" if self.best else "nothing fits"
        if self.work:
            found += f", with a workspace of {self.work:,} bytes for signing"
        if self.has_stale:
            found += ", but for those with stale figures; run `lithe bench`"
        return f"{self.scheme}: {found}"


def _excess(point: Point, ram: int | None, flash: int | None) -> str:
    reasons = []
    if ram and point.ram > ram:
        reasons.append(f"{point.ram - ram:,} over in RAM")
    if flash and point.code is None:
        reasons.append("linked size unknown")
    if flash and point.code and point.code > flash:
        reasons.append(f"{point.code - flash:,} over in flash")
    return ", ".join(reasons)


def _one_size_each(points: Sequence[Point], ram: int | None) -> list[Point]:
    """For each implementation, its fastest workspace within the RAM, or else its smallest."""
    chosen: dict[str, Point] = {}
    for point in sorted(points, key=lambda point: point.ram):
        last = chosen.setdefault(point.implementation, point)
        if point.cycles < last.cycles and point.ram <= (ram or point.ram):
            chosen[point.implementation] = point
    return sorted(chosen.values(), key=lambda point: (point.cycles, point.ram))


def _workspace(best: Point, measured: Sequence[Point], ram: int | None) -> int:
    """More room is never slower, so what is spare goes to the workspace. That stops at the largest
    size that was measured, beyond which it may be of no use."""
    largest = max(p.work for p in measured if p.implementation == best.implementation)
    return best.work and min(largest, (best.work + (ram or best.ram) - best.ram) // 4 * 4)


def verdicts(rows: Rows, choice: str, ram: int | None, flash: int | None) -> list[Verdict]:
    """One for each scheme and set-up. `choice` is one of tradeoffs.CHOICES."""
    found = []
    for (scheme, setup), group in rows.alike().items():
        measured, basis = tradeoffs.points(group, choice)
        stale = {row.implementation for row in group if row.stale}
        if not measured:
            continue
        points = _one_size_each(measured, ram)
        notes = [
            f"{setup}; {basis}.",
            *TOTAL_NOTES,
            MARGIN_NOTE,
            *(rows.why_stale if stale else []),
        ]
        if left_out := [r.implementation for r in group if not (r.get("speed") and r.get("stack"))]:
            notes.append(f"Without cycles or stack, and so left out: {', '.join(left_out)}.")
        signs = choice in ("sign", "all") and scheme in select.schemes(round3=True)
        if ram and signs and not any(p.work for p in measured):
            notes.append(_ELASTIC_NOTE)
        columns = ("implementation", "cycles", "working\nRAM", "total\nRAM", "flash", "fits")
        against = {
            p: "not known" if p.implementation in stale else _excess(p, ram, flash) for p in points
        }
        lines: list[list[Cell]] = [
            [p.name, p.cycles, p.ram, p.total or MISSING, p.code or MISSING, against[p] or "yes"]
            for p in points
        ]
        best = next((point for point, why in against.items() if not why), None)
        table = Table(f"{scheme}, {choice}", columns, lines, notes, 1)
        name, work = (best.implementation, _workspace(best, measured, ram)) if best else (None, 0)
        found.append(Verdict(scheme, table, name, bool(stale), work))
    if not found:
        raise LitheError(
            f"no result has both cycles and stack for --op {choice}; run `lithe bench`"
        )
    return found
