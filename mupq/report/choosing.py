"""Cuts a table down to the columns and the units that a paper wants."""

from collections.abc import Sequence
from dataclasses import replace

from mupq.base.errors import LitheError
from mupq.report.table import MISSING, Cell, Measure, Table

# What each converts, by how much, and to how many decimals.
UNITS = {
    "cycles": ("cycles", 1, 0),
    "kcycles": ("cycles", 1000, 0),
    "Mcycles": ("cycles", 1_000_000, 2),
    "bytes": ("bytes", 1, 0),
    "KiB": ("bytes", 1024, 1),
}


def _fits(measure: Measure, phrase: str) -> bool:
    words = f"{measure.group} {measure.name} {measure.unit}".lower().replace(",", "").split()
    return set(phrase.lower().split()) <= set(words)


def _with_columns(table: Table, phrases: Sequence[str]) -> Table:
    """A column without a figure goes too."""
    names = len(table.columns) - len(table.measures)
    fitting = (n for p in phrases for n, measure in enumerate(table.measures) if _fits(measure, p))
    filled = (n for n in fitting if any(line[names + n] != MISSING for line in table.lines))
    chosen = list(dict.fromkeys(filled))
    kept = [*range(names), *(names + n for n in chosen)]
    return replace(
        table,
        columns=[table.columns[n] for n in kept],
        lines=[[line[n] for n in kept] for line in table.lines],
        measures=[table.measures[n] for n in chosen],
    )


def _in_unit(table: Table, unit: str) -> Table:
    base, divisor, decimals = UNITS[unit]
    names = len(table.columns) - len(table.measures)
    scaled = {names + n for n, measure in enumerate(table.measures) if measure.unit == base}

    def shown(number: int, cell: Cell) -> Cell:
        converts = number in scaled and isinstance(cell, int)
        return f"{int(cell) / divisor:,.{decimals}f}" if converts else cell

    return replace(
        table,
        lines=[[shown(*item) for item in enumerate(line)] for line in table.lines],
        measures=[replace(m, unit=unit) if m.unit == base else m for m in table.measures],
    )


def chosen(
    tables: Sequence[Table], labels: Sequence[str], columns: Sequence[str], units: Sequence[str]
) -> list[Table]:
    """A column is named by any words of its headings. With no names of a kind, all stay."""
    known = list(dict.fromkeys(table.label.removesuffix("-kem") for table in tables))
    for label in (label for label in labels if label not in known):
        raise LitheError(f"no table '{label}'; choose from: {', '.join(known)}")
    found = [t for t in tables if not labels or t.label.removesuffix("-kem") in labels]
    measures = [measure for table in found for measure in table.measures]
    for phrase in (p for p in columns if not any(_fits(m, p) for m in measures)):
        heads = dict.fromkeys(f"{m.name} {m.group}".strip().lower() for m in measures)
        raise LitheError(f"no column '{phrase}'; choose from: {', '.join(heads)}")
    found = [cut for table in found if (cut := _with_columns(table, columns or [""])).measures]
    for unit in units:
        if unit not in UNITS:
            raise LitheError(f"unknown unit '{unit}'; choose from: {', '.join(UNITS)}")
        if sum(UNITS[unit][0] == UNITS.get(other, [""])[0] for other in set(units)) > 1:
            raise LitheError(f"give one unit for {UNITS[unit][0]}")
        found = [_in_unit(table, unit) for table in found]
    return found
