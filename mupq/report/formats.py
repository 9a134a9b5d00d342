"""The stored results in each format of `lithe report`."""

import dataclasses
from collections.abc import Sequence

from mupq.base.errors import LitheError
from mupq.report import choosing, latex, page, plots, pqm4, tables, tradeoffs
from mupq.report.rows import ADVICE, BANK_NOTES, Rows
from mupq.report.table import Table
from mupq.results.records import IMPORTED

_MOST_PANELS = 4


# A caption names no column or unit, since those can be chosen. Each has a note on its figures.
_CAPTIONS = {
    "signing": ("Distribution of the cost of signing", ""),
    "hashing": ("Share of hashing in each operation", ""),
    "code": ("Code size", ""),
    "prepared": ("Cost under prepared keys in flash", "Cycles are means."),
    "workspaces": ("Cost of signing in a larger workspace", "Cycles are means."),
    "ram": ("RAM of each operation", ""),
    "summary": ("Cost of each implementation", "Cycles are means, and stack is all working RAM."),
}


def _for_paper(table: Table, rows: Rows) -> Table:
    """It says how its own rows were measured, since it may be used alone."""
    label, _, family = table.label.partition("-")
    caption, note = _CAPTIONS[label]
    names = " ".join(str(line[1]) for line in table.lines)
    unused = tuple(f"{mark} " for mark in rows.marks if mark not in names)
    remarks = {"(stale)": rows.why_stale, "(with ": BANK_NOTES}
    unused += tuple(note for word, own in remarks.items() if word not in names for note in own)
    notes = dict.fromkeys(filter(None, [note, *table.notes, *rows.notes]))
    return dataclasses.replace(
        table,
        title=f"{caption}{f' ({family.upper()}s)' * bool(family)}.",
        notes=[note for note in notes if note not in ADVICE and not note.startswith(unused)],
    )


def in_latex(
    rows: Rows, labels: Sequence[str], columns: Sequence[str], units: Sequence[str]
) -> str:
    chosen = choosing.chosen(tables.everything(rows), labels, columns, units)
    return "\n".join([latex.PACKAGES, *(latex.floating(_for_paper(t, rows)) for t in chosen)])


TEXTS = {"html": page.document, "md": pqm4.markdown, "csv": pqm4.comma_separated}


def plot(rows: Rows, choices: Sequence[str]) -> str:
    """A panel for each scheme and each of tradeoffs.CHOICES, by default its second operation."""
    panels, captions, setups = {}, [], set()
    groups = rows.alike()
    # No option can pick a run from beside the imported row of its name.
    measured = {key: group for key, group in groups.items() if key[1].runner != IMPORTED}
    for (scheme, setup), group in (measured or groups).items():
        for name in choices or group[0].family.names[1:2]:
            points, basis = tradeoffs.points(group, name)
            if points:
                panels[f"{scheme}, {name}"] = points
                captions += [str(setup), basis]
                setups.add(setup)
    if not panels:
        raise LitheError("no result has both cycles and stack; run `lithe bench`")
    if len(setups) > 1:
        raise LitheError("one plot shows one set-up; pick with --platform, --impl or --results")
    if len(panels) > _MOST_PANELS:
        raise LitheError(f"{len(panels)} panels are more than {_MOST_PANELS}; pick with --scheme")
    return plots.pareto(panels, "; ".join(dict.fromkeys(captions)) + ".")
