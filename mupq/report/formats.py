"""The stored results in each format of `lithe report`."""

import dataclasses
from collections.abc import Sequence

from mupq.base.errors import LitheError
from mupq.report import choosing, latex, page, plots, pqm4, tables, tradeoffs
from mupq.report.rows import Rows

_MOST_PANELS = 4


def in_latex(
    rows: Rows, labels: Sequence[str], columns: Sequence[str], units: Sequence[str]
) -> str:
    """Each table says how it was measured, since it may be used alone."""
    parts = [latex.PACKAGES]
    for table in choosing.chosen(tables.everything(rows), labels, columns, units):
        notes = list(dict.fromkeys([*table.notes, *rows.notes]))
        parts.append(latex.floating(dataclasses.replace(table, notes=notes)))
    return "\n".join(parts)


TEXTS = {"html": page.document, "md": pqm4.markdown, "csv": pqm4.comma_separated}


def plot(rows: Rows, choices: Sequence[str]) -> str:
    """A panel for each scheme and each of tradeoffs.CHOICES, by default its second operation."""
    panels, captions, setups = {}, [], set()
    for (scheme, setup), group in rows.alike().items():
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
