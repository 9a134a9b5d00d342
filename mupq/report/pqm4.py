"""pqm4's four tables, as Markdown and as CSV. Lines of notes are the only addition."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mupq.catalog.families import FAMILIES, Family
from mupq.report import escape
from mupq.report.markdown import grid
from mupq.report.rows import MARGIN_NOTE, Rows, hashing_shares
from mupq.report.table import Table
from mupq.results.records import Measurement

_CSV_FIELDS = 11
_SIZE_COLUMNS = (".text", ".data", ".bss", "Total")

Spread = tuple[int, int, int]  # mean, least, most
Cell = int | float | Spread


@dataclass(frozen=True)
class _Section:
    title: str
    kind: str
    unit: str
    cells: Callable[[Measurement], Sequence[Cell]]

    def columns(self, family: Family) -> list[str]:
        names = _SIZE_COLUMNS if self.kind == "size" else family.titles.values()
        return [f"{name} [{self.unit}]" for name in names]

    def rows(self, family: Family, rows: Rows) -> Iterator[tuple[str, str, Sequence[Cell]]]:
        for row, found in rows.of(family).having(self.kind):
            runs = f" ({found.count} executions)" if self.kind == "speed" else ""
            yield row.scheme + runs, row.implementation, self.cells(found)

    def notes(self, rows: Rows) -> list[str]:
        notes = {
            "speed": [*rows.notes, *rows.misfits()],
            "stack": [MARGIN_NOTE],
            "hashing": rows.hashing_notes(),
        }
        return notes.get(self.kind, [])


def _speed(speed: Measurement) -> list[Cell]:
    return [(speed.mean(op), speed.least(op), speed.most(op)) for op in speed.family.operations]


def _stack(stack: Measurement) -> list[Cell]:
    return [stack.most(op) for op in stack.family.operations]


def _size(size: Measurement) -> list[Cell]:
    parts = [size.most(name) for name in ("text", "data", "bss")]
    return [*parts, sum(parts)]


_SECTIONS = (
    _Section("Speed Evaluation", "speed", "cycles", _speed),
    _Section("Memory Evaluation", "stack", "bytes", _stack),
    _Section("Hashing Evaluation", "hashing", "%", hashing_shares),
    _Section("Size Evaluation", "size", "bytes", _size),
)


def _markdown_cell(cell: Cell) -> str:
    if isinstance(cell, tuple):
        return "AVG: {:,} <br /> MIN: {:,} <br /> MAX: {:,}".format(*cell)
    return f"{cell:.1f}%" if isinstance(cell, float) else f"{cell:,}"


def markdown(rows: Rows) -> str:
    lines = []
    for section in _SECTIONS:
        lines += [f"# {section.title}", *map(escape.markdown, section.notes(rows))]
        for family in FAMILIES.values():
            head = ["Scheme", "Implementation", *section.columns(family)]
            head = [name.lower() for name in head] if section.kind == "speed" else head
            body = [
                [escape.markdown(scheme), escape.markdown(name), *map(_markdown_cell, cells)]
                for scheme, name, cells in section.rows(family, rows)
            ]
            lines += [
                f"## {family.heading}",
                grid(Table(family.heading, head, body, marked_up=True), as_pqm4=True)[:-1],
            ]
    return "\n".join(lines) + "\n"


def _csv_cells(cell: Cell) -> list[str]:
    if isinstance(cell, tuple):
        return [str(value) for value in cell]
    return [f"{cell:.1f}" if isinstance(cell, float) else str(cell)]


def comma_separated(rows: Rows) -> str:
    lines: list[list[str]] = []
    for section in _SECTIONS:
        lines.append([section.title])
        # Without commas a note needs no quotes, which pqm4's files never have.
        notes = (re.sub(r"(?<=\d),(?=\d)|,(?= )", "", note) for note in section.notes(rows))
        lines += [[escape.spreadsheet(note)] for note in notes]
        for family in FAMILIES.values():
            columns = section.columns(family)
            if section.kind == "speed":
                columns = [f"{name} ({of})" for name in columns for of in ("mean", "min", "max")]
            lines += [[family.heading], ["Scheme", "Implementation", *columns]]
            for scheme, name, cells in section.rows(family, rows):
                figures = (text for cell in cells for text in _csv_cells(cell))
                lines.append([escape.spreadsheet(scheme), escape.spreadsheet(name), *figures])
    text = io.StringIO()
    padded = (line + [""] * (_CSV_FIELDS - len(line)) for line in lines)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return text.getvalue()
