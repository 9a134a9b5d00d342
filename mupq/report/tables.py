"""The tables of stored results."""

import dataclasses
import itertools
from collections.abc import Callable, Iterable, Sequence

from mupq.catalog.families import FAMILIES, SIGN, Family
from mupq.catalog.scopes import KECCAKS, SCOPES
from mupq.report.rows import (
    MARGIN_NOTE,
    TOTAL_NOTES,
    Row,
    Rows,
    hashing_shares,
    total_ram,
    working_ram,
)
from mupq.report.table import MISSING, Cell, Measure, Table
from mupq.results.records import Measurement

# With fewer inputs, the 99th percentile is just the slowest.
TAIL_INPUTS = 100


Columns = Sequence[tuple[str, Measure]]  # each with a heading that can stand alone


def _table(
    title: str,
    columns: Columns,
    lines: Iterable[tuple[Row, Sequence[Cell]]],
    notes: Sequence[str] = (),
) -> Table:
    listed = list(lines)
    shared = any(row.result.shared_code for row, _ in listed)
    named = [
        [row.scheme, row.implementation, *[row.result.shared_code or MISSING] * shared, *cells]
        for row, cells in listed
    ]
    names = ["scheme", "implementation", *["shared\ncode"] * shared]
    measures = [measure for _, measure in columns]
    return Table(
        title, [*names, *(head for head, _ in columns)], named, notes, len(names), measures=measures
    )


def _signing_line(speed: Measurement) -> list[Cell]:
    median, attempts = speed.percentile("sign", 50), speed.attempts
    tail = speed.percentile("sign", 99) if speed.count >= TAIL_INPUTS else None
    spread = (speed.least("sign"), median or MISSING, speed.mean("sign"), tail or MISSING)
    tries: Sequence[Cell] = [MISSING] * 2
    if attempts:
        tries = (f"{sum(attempts) / len(attempts):.2f}", max(attempts))
    return [f"{speed.count} {speed.inputs}".strip(), *spread, speed.most("sign"), *tries]


def _signing(rows: Rows, family: Family) -> Table:
    spread = ("least", "median", "mean", "99th\npercentile", "most")
    columns = [("inputs", Measure("inputs"))]
    columns += [(name, Measure(name.replace("\n", " "), "Time", "cycles")) for name in spread]
    columns += [(f"{name}\nattempts", Measure(name, "Attempts")) for name in ("mean", "most")]
    speeds = rows.having("speed") if family is SIGN else []
    lines = ((row, _signing_line(speed)) for row, speed in speeds)
    few = any(speed.count < TAIL_INPUTS for _, speed in speeds)
    notes = [f"The 99th percentile needs {TAIL_INPUTS} inputs or more."] if few else []
    return _table("Signing, in cycles", columns, lines, notes)


def _hashing(rows: Rows, family: Family) -> Table:
    lines = (
        (row, [f"{share:.1f}%" for share in hashing_shares(hashing)])
        for row, hashing in rows.having("hashing")
    )
    columns = [(name, Measure(name, "Hashing")) for name in family.names]
    return _table("Share of hashing", columns, lines, rows.hashing_notes())


def _most(found: Measurement | None, name: str) -> Cell:
    return found.most(name) if found and name in found.figures else MISSING


def _sizes(rows: Rows, family: Family) -> Table:
    names = ["text", *(scope + keccak for scope in SCOPES for keccak in KECCAKS)]
    columns = [("pqm4's\nway", Measure("pqm4's way", "Code", "bytes"))]
    for scope in SCOPES:
        title = scope.replace("verify", family.names[-1])
        heads = {"linked": title, "no Keccak": "no Keccak", "portable Keccak": "portable Keccak"}
        columns += [
            (head.replace(" ", "\n"), Measure(name, title.capitalize(), "bytes"))
            for name, head in heads.items()
        ]
    lines = ((row, [_most(size, name) for name in names]) for row, size in rows.having("size"))
    notes = [
        "pqm4's way counts every object, used or not, but no permutation. The others are linked;",
        "each is followed by its size without Keccak and sponge, and with the portable Keccak.",
    ]
    return _table("Code, in bytes", columns, lines, notes)


def _prepared(rows: Rows, _: Family) -> Table:
    columns = [(f"{op}\ncycles", Measure(op, "Time", "cycles")) for op in ("sign", "verify")]
    columns += [(f"{op}\nRAM", Measure(op, "RAM", "bytes")) for op in ("sign", "verify")]
    columns += [(f"{key}\nkey", Measure(key, "Key", "bytes")) for key in ("secret", "public")]
    most = ("sign stack", "verify stack", "secret key", "public key")
    lines = (
        (row, [found.mean("sign"), found.mean("verify"), *map(found.most, most)])
        for row, found in rows.having("prepared")
    )
    return _table("Under prepared keys in flash", columns, lines, [MARGIN_NOTE])


def _workspaces(rows: Rows, _: Family) -> Table:
    lines = (
        (row, [size, found.mean(f"{size} cycles"), found.most(f"{size} stack")])
        for row, found in rows.having("work")
        for size in found.work_sizes
    )
    columns = [
        ("workspace", Measure("workspace", "RAM", "bytes")),
        ("sign\ncycles", Measure("sign", "Time", "cycles")),
        ("working\nRAM", Measure("working", "RAM", "bytes")),
    ]
    return _table("Signing in a larger workspace", columns, lines, [MARGIN_NOTE])


def _totals(rows: Rows, family: Family) -> Table:
    columns = [
        (f"{name}\n{kind}", Measure(kind, f"{name.capitalize()} RAM", "bytes"))
        for name in family.names
        for kind in ("working", "total")
    ]
    rams, operations = (working_ram, total_ram), family.operations
    lines = (
        (row, [ram(stack, op) or MISSING for op in operations for ram in rams])
        for row, stack in rows.having("stack")
        if total_ram(stack, operations[0])
    )
    return _table("Working RAM and total RAM, in bytes", columns, lines, TOTAL_NOTES)


def _summary_line(row: Row) -> list[Cell]:
    speed, stack, operations = row.get("speed"), row.get("stack"), row.family.operations
    cells: list[Cell] = [speed.mean(op) if speed else MISSING for op in operations]
    cells += [working_ram(stack, op) if stack else MISSING for op in operations]
    return [*cells, _most(row.get("size"), "one level")]


def _summary(rows: Rows, family: Family) -> Table:
    columns = [(f"{name}\ncycles", Measure(name, "Time", "cycles")) for name in family.names]
    columns += [(f"{name}\nstack", Measure(name, "Stack", "bytes")) for name in family.names]
    columns += [("linked\ncode", Measure("linked", "Code", "bytes"))]
    lines = ((row, _summary_line(row)) for row in rows)
    title = "Mean cycles; stack (all working RAM) and linked code, in bytes"
    return _table(title, columns, lines, [*rows.notes, MARGIN_NOTE, *rows.misfits()])


_TABLES: dict[str, Callable[[Rows, Family], Table]] = {
    "signing": _signing,
    "hashing": _hashing,
    "code": _sizes,
    "prepared": _prepared,
    "workspaces": _workspaces,
    "ram": _totals,
    "summary": _summary,
}


def _made(rows: Rows, labels: Iterable[str]) -> list[Table]:
    """Each family has tables of its own. Empty ones are left out."""
    found = []
    for label, family in itertools.product(labels, FAMILIES.values()):
        table = dataclasses.replace(_TABLES[label](rows.of(family), family), label=label)
        if family is not SIGN:
            title = f"{family.heading}: {table.title[0].lower()}{table.title[1:]}"
            table = dataclasses.replace(table, title=title, label=f"{label}-{family.id}")
        found += [table] * bool(table.lines)
    return found


def briefly(rows: Rows) -> list[Table]:
    """What a run ends with: the summary, after total RAM and whatever else was asked for."""
    made = _made(rows, ("prepared", "workspaces", "ram", "summary"))
    rest = "`lithe report table` shows signing times, hashing and code sizes in full."
    return made[:-1] + [dataclasses.replace(t, notes=[*t.notes, rest]) for t in made[-1:]]


def everything(rows: Rows) -> list[Table]:
    """The details, then the summary."""
    return _made(rows, _TABLES)


def _ram_lines(row: Row, limit: int) -> Iterable[tuple[Row, Sequence[Cell]]]:
    stack = row.get("stack")
    if not stack:
        yield row, [MISSING] * 7
        return
    for operation, name in row.family.named.items():
        cells: list[Cell] = [name]
        firmware = _most(stack, f"{operation} firmware")
        for size in (working_ram(stack, operation), total_ram(stack, operation), firmware):
            cells += (
                [size, "yes" if size <= limit else "no"] if isinstance(size, int) else [MISSING] * 2
            )
        yield row, cells


def ram(rows: Rows, limit: int) -> Table:
    heads = ("operation", "working\nRAM", "fits", "total\nRAM", "fits", "firmware\nRAM", "fits")
    columns = [(head, Measure(head)) for head in heads]
    notes = [
        "Working RAM is the stack and the library's static data.",
        *TOTAL_NOTES,
        "Firmware RAM adds to working RAM the operation's keys, the message and the harness.",
        MARGIN_NOTE,
    ]
    lines = (line for row in rows for line in _ram_lines(row, limit))
    title = f"RAM in bytes, against a limit of {limit:,}"
    return _table(title, columns, lines, [*notes, *rows.misfits()])
