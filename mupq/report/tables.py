"""The tables of stored results."""

import dataclasses
from collections.abc import Iterable, Sequence

from mupq.catalog.families import NAMES, OPERATIONS
from mupq.catalog.scopes import KECCAKS, SCOPES
from mupq.report.rows import (
    HASHING_NOTE,
    MARGIN_NOTE,
    TOTAL_NOTE,
    Row,
    Rows,
    hashing_shares,
    total_ram,
    working_ram,
)
from mupq.report.table import MISSING, Cell, Table
from mupq.results.records import Measurement

# With fewer inputs, the 99th percentile is just the slowest.
TAIL_INPUTS = 100


def _table(
    title: str,
    columns: Sequence[str],
    lines: Iterable[tuple[Row, Sequence[Cell]]],
    notes: Sequence[str] = (),
) -> Table:
    named = [[row.scheme, row.implementation, *cells] for row, cells in lines]
    return Table(title, ["scheme", "implementation", *columns], named, notes)


def _signing_line(speed: Measurement) -> list[Cell]:
    median, attempts = speed.percentile("sign", 50), speed.attempts
    tail = speed.percentile("sign", 99) if speed.count >= TAIL_INPUTS else None
    spread = (speed.least("sign"), median or MISSING, speed.mean("sign"), tail or MISSING)
    tries: Sequence[Cell] = [MISSING] * 2
    if attempts:
        tries = (f"{sum(attempts) / len(attempts):.2f}", max(attempts))
    return [f"{speed.count} {speed.inputs}".strip(), *spread, speed.most("sign"), *tries]


def _signing(rows: Rows) -> Table:
    columns = ["inputs", "least", "median", "mean", "99th\npercentile", "most"]
    columns += ["mean\nattempts", "most\nattempts"]
    lines = ((row, _signing_line(speed)) for row, speed in rows.having("speed"))
    few = any(speed.count < TAIL_INPUTS for _, speed in rows.having("speed"))
    notes = [f"The 99th percentile needs {TAIL_INPUTS} inputs or more."] if few else []
    return _table("Signing, in cycles", columns, lines, notes)


def _hashing(rows: Rows) -> Table:
    lines = (
        (row, [f"{share:.1f}%" for share in hashing_shares(hashing)])
        for row, hashing in rows.having("hashing")
    )
    return _table("Share of hashing", list(NAMES.values()), lines, [HASHING_NOTE])


def _most(found: Measurement | None, name: str) -> Cell:
    return found.most(name) if found and name in found.figures else MISSING


def _sizes(rows: Rows) -> Table:
    names = ["text", *(scope + keccak for scope in SCOPES for keccak in KECCAKS)]
    columns = ["pqm4's\nway"]
    for scope in SCOPES:
        columns += [scope.replace(" ", "\n"), "no\nKeccak", "portable\nKeccak"]
    lines = ((row, [_most(size, name) for name in names]) for row, size in rows.having("size"))
    notes = [
        "pqm4's way counts every object, used or not, but no permutation. The others are linked;",
        "each is followed by its size without Keccak and sponge, and with the portable Keccak.",
    ]
    return _table("Code, in bytes", columns, lines, notes)


def _prepared(rows: Rows) -> Table:
    columns = ["sign\ncycles", "verify\ncycles", "sign\nRAM", "verify\nRAM"]
    columns += ["secret\nkey", "public\nkey"]
    most = ("sign stack", "verify stack", "secret key", "public key")
    lines = (
        (row, [found.mean("sign"), found.mean("verify"), *map(found.most, most)])
        for row, found in rows.having("prepared")
    )
    return _table("Under prepared keys in flash", columns, lines, [MARGIN_NOTE])


def _workspaces(rows: Rows) -> Table:
    lines = (
        (row, [size, found.mean(f"{size} cycles"), found.most(f"{size} stack")])
        for row, found in rows.having("work")
        for size in found.work_sizes
    )
    columns = ["workspace", "sign\ncycles", "working\nRAM"]
    return _table("Signing in a larger workspace", columns, lines, [MARGIN_NOTE])


def _totals(rows: Rows) -> Table:
    columns = [f"{name}\n{kind}" for name in NAMES.values() for kind in ("working", "total")]
    lines = (
        (row, [ram(stack, op) or MISSING for op in OPERATIONS for ram in (working_ram, total_ram)])
        for row, stack in rows.having("stack")
        if total_ram(stack, OPERATIONS[0])
    )
    return _table("Working RAM and total RAM, in bytes", columns, lines, [TOTAL_NOTE])


def _summary_line(row: Row) -> list[Cell]:
    speed, stack = row.get("speed"), row.get("stack")
    cells: list[Cell] = [speed.mean(op) if speed else MISSING for op in OPERATIONS]
    cells += [working_ram(stack, op) if stack else MISSING for op in OPERATIONS]
    return [*cells, _most(row.get("size"), "one level")]


def _summary(rows: Rows) -> Table:
    columns = [f"{name}\n{unit}" for unit in ("cycles", "stack") for name in NAMES.values()]
    lines = ((row, _summary_line(row)) for row in rows)
    title = "Mean cycles; stack (all working RAM) and linked code, in bytes"
    return _table(
        title, [*columns, "linked\ncode"], lines, [*rows.notes, MARGIN_NOTE, *rows.misfits()]
    )


def briefly(rows: Rows) -> list[Table]:
    """What a run ends with: the summary, after total RAM and whatever else was asked for."""
    summary = _summary(rows)
    rest = "`lithe report table` shows signing times, hashing and code sizes in full."
    last = dataclasses.replace(summary, notes=[*summary.notes, rest])
    return [_prepared(rows), _workspaces(rows), _totals(rows), last]


def everything(rows: Rows) -> list[Table]:
    """The details, then the summary. Empty ones are left out."""
    made = (
        make(rows)
        for make in (_signing, _hashing, _sizes, _prepared, _workspaces, _totals, _summary)
    )
    return [table for table in made if table.lines]


def _ram_lines(row: Row, limit: int) -> Iterable[tuple[Row, Sequence[Cell]]]:
    stack = row.get("stack")
    if not stack:
        yield row, [MISSING] * 7
        return
    for operation, name in NAMES.items():
        cells: list[Cell] = [name]
        firmware = _most(stack, f"{operation} firmware")
        for size in (working_ram(stack, operation), total_ram(stack, operation), firmware):
            cells += (
                [size, "yes" if size <= limit else "no"] if isinstance(size, int) else [MISSING] * 2
            )
        yield row, cells


def ram(rows: Rows, limit: int) -> Table:
    columns = ("operation", "working\nRAM", "fits", "total\nRAM", "fits", "firmware\nRAM", "fits")
    notes = [
        "Working RAM is the stack and the library's static data.",
        TOTAL_NOTE,
        "Firmware RAM adds to working RAM the operation's keys, the message and the harness.",
        MARGIN_NOTE,
    ]
    lines = (line for row in rows for line in _ram_lines(row, limit))
    title = f"RAM in bytes, against a limit of {limit:,}"
    return _table(title, columns, lines, [*notes, *rows.misfits()])
