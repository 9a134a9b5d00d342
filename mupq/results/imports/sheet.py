"""pqm4's benchmarks.csv, also after a spreadsheet has saved it in its own locale."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.catalog.families import FAMILIES, SIGN, Family
from mupq.catalog.select import Target
from mupq.results.imports.found import CUT_SHORT, Found, read_text, target
from mupq.results.imports.numbers import Notation, permille
from mupq.results.records import Measurement

# A spreadsheet runs a cell that starts so, and report/escape.py puts a quote before it.
FORMULA_STARTS = ("=", "+", "-", "@")

_LARGEST_FILE = 16 << 20
_SPREAD = ("mean", "min", "max")
_SECTIONS = {f"{name}evaluation" for name in ("speed", "memory", "hashing", "size")}


def _key(text: str) -> str:
    return re.sub(r"[^a-z%]", "", unicodedata.normalize("NFKD", text).lower())


def _columns(family: Family) -> dict[str, dict[str, list[str]]]:
    """For each kind, the headings of the columns of each figure."""
    titles = family.titles.items()
    return {
        "speed": {op: [f"{title} [cycles] ({of})" for of in _SPREAD] for op, title in titles},
        "stack": {op: [f"{title} [bytes]"] for op, title in titles},
        "hashing": {op: [f"{title} [%]"] for op, title in titles},
        "size": {name: [f".{name} [bytes]"] for name in ("text", "data", "bss")},
    }


def _family(headings: list[str], above: Family) -> Family:
    """Only a table of sizes has the same headings for all, and is of the family named above it."""
    for family in FAMILIES.values():
        if any(key.startswith(tuple(map(_key, family.columns))) for key in headings):
            return family
    return above


def _clean(cell: str) -> str:
    """Without the marks that make a spreadsheet keep a cell as text."""
    cell = " ".join(re.sub("[\u200b\ufeff]", "", cell).split())
    if quoted := re.fullmatch(r'="(.*)"', cell):
        return quoted[1]
    marked = cell.startswith("'") and (cell[1:].startswith(FORMULA_STARTS) or cell[1:2].isdigit())
    return cell[1:] if marked else cell


def _rows(path: Path, text: str) -> Iterator[tuple[int, list[str]]]:
    # Only headings are sure to hold no other mark than the one between columns.
    heading = next(
        (line for line in text.splitlines() if "schemeimplementation" in _key(line)), text
    )
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=max(",;\t|", key=heading.count),
        skipinitialspace=True,
    )
    try:
        yield from ((reader.line_num, [_clean(cell) for cell in row]) for row in reader)
    except csv.Error as error:
        raise LitheError(f"{path}:{reader.line_num}: {error}") from None


def _kind(headings: list[str], family: Family) -> str:
    tables = _columns(family)
    missing = {
        kind: [name for names in columns.values() for name in names if _key(name) not in headings]
        for kind, columns in tables.items()
    }
    sizes = {kind: sum(map(len, columns.values())) for kind, columns in tables.items()}
    kind = min(missing, key=lambda kind: len(missing[kind]) / sizes[kind])
    if missing[kind]:
        raise ValueError(f"this table lacks the column '{missing[kind][0]}'")
    return kind


def _row(
    kind: str, family: Family, headings: list[str], row: list[str], notation: Notation
) -> tuple[Target, Measurement]:
    if any(row[len(headings) :]):
        raise ValueError("it has more cells than its table has headings")
    cells = dict(zip(headings, row + [""] * len(headings), strict=False))
    scheme, count = cells["scheme"], 0
    parse = permille if kind == "hashing" else notation.whole
    figures = {
        name: [parse(cells[_key(column)]) for column in columns]
        for name, columns in _columns(family)[kind].items()
    }
    if kind == "speed":
        named = re.fullmatch(r"(.*?) ?\(([0-9]{1,9}) executions?\)", scheme, re.IGNORECASE)
        if not named or not int(named[2]):
            raise ValueError(f"{scheme[:80]!r} lacks its count, as in 'ml-dsa-44 (100 executions)'")
        scheme, count = named[1], int(named[2])
        if not all(least <= mean <= most for mean, least, most in figures.values()):
            raise ValueError("a mean is not between its minimum and its maximum")
    elif kind == "hashing":
        figures = {f"{op} hash": figures[op] for op in family.operations}
        figures |= {op: [1000] for op in family.operations}
    elif kind == "size" and cells.get("totalbytes"):
        parts = [values[0] for values in figures.values()]
        if notation.whole(cells["totalbytes"]) != sum(parts):
            raise ValueError("the total is not the sum of .text, .data and .bss")
    return target(scheme, cells["implementation"], family), Measurement(figures, summary_of=count)


def _notation(rows: Iterable[list[str]]) -> Notation:
    cells: dict[bool, list[str]] = {False: [], True: []}  # by whether they are percentages
    shares = False
    for row in rows:
        if "implementation" in map(_key, row):
            shares = any("%" in cell for cell in row)
        cells[shares] += row
    return Notation(cells[False], cells[True])


def _unended_row(
    kind: str, family: Family, headings: list[str], row: list[str], notation: Notation
) -> tuple[Target, Measurement]:
    """With no line break after it, the last cell may have lost digits, so nothing rests on it."""
    try:
        return _row(kind, family, headings, row[:-1], notation)
    except ValueError as error:
        raise error if len(row) > len(headings) else ValueError(CUT_SHORT) from None


def read(path: Path) -> Found:
    """Headings say what a table holds. Titles and notes, which fill one cell, are passed over."""
    found, when = Found(), datetime.fromtimestamp(path.stat().st_mtime)
    kind, family, headings = "", SIGN, [""]
    seen: dict[tuple[Target, str], Measurement] = {}
    text = read_text(path, _LARGEST_FILE)
    rows = list(_rows(path, text))
    notation = _notation(row for _, row in rows)
    for number, row in rows:
        keys, filled = [_key(cell) for cell in row], [cell for cell in row if cell]
        try:
            if named := [one for one in FAMILIES.values() if _key(one.heading) in keys]:
                family = named[0]
            elif len(filled) < 2 or filled[0].startswith("#") or not _SECTIONS.isdisjoint(keys):
                continue
            elif {"scheme", "implementation"} <= set(keys):
                headings, kind = keys[: max(i for i, cell in enumerate(row) if cell) + 1], ""
                family = _family(headings, family)
                kind = _kind(headings, family)
            elif kind:
                ended = number != rows[-1][0] or text.endswith(("\n", "\r"))
                which, measurement = (_row if ended else _unended_row)(
                    kind, family, headings, row, notation
                )
                if seen.setdefault((which, kind), measurement) != measurement:
                    raise ValueError(f"{which} is in this table twice, and the first is kept")
        except ValueError as error:
            found.complaints.append(f"{path}:{number}: {error}")
    found.runs = [(which, when, kind, measurement) for (which, kind), measurement in seen.items()]
    return found
