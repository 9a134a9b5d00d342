"""Writes a table as LaTeX."""

import itertools
import re
from collections.abc import Callable, Iterable

from mupq.report import escape
from mupq.report.table import Table

PACKAGES = "% Needs \\usepackage{booktabs,graphicx}.\n"

_PAGE_LINES = 36
_SYMBOLS = {"\N{CHECK MARK}": r"$\surd$", "\N{MIDDLE DOT}": r"$\cdot$", "\N{SECTION SIGN}": r"\S{}"}


def from_markdown(text: str) -> str:
    """For our own text, which may hold `code`, **bold** and [links](to)."""
    pieces = re.split(r"(`[^`]+`|\*\*[^*]+\*\*)", re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text))
    for at, piece in enumerate(pieces):
        command = {"`": "texttt", "*": "textbf"}[piece[0]] if at % 2 else ""
        plain = escape.latex(piece.strip("`*") if command else piece)
        pieces[at] = f"\\{command}{{{plain}}}" if command else plain
    return "".join(pieces).translate(str.maketrans(_SYMBOLS))


def _heads(table: Table, text: Callable[[str], str]) -> list[str]:
    """Neighbours of one group and unit share a heading, with a rule under it."""
    names = table.columns[: len(table.columns) - len(table.measures)]
    if not table.measures:
        halves = [column.rpartition("\n") for column in table.columns]
        levels = ([half[0] for half in halves], [half[2] for half in halves])
        return [_line(map(text, level)) for level in levels if any(level)]
    upper, rules, column = [""] * len(names), [], len(names) + 1
    for (group, unit), own in itertools.groupby(table.measures, lambda m: (m.group, m.unit)):
        width, title = len(list(own)), f"{group} ({unit})" if group and unit else group or unit
        upper.append(rf"\multicolumn{{{width}}}{{c}}{{{text(title)}}}")
        rules += [rf"\cmidrule(lr){{{column}-{column + width - 1}}}"] * bool(title)
        column += width
    lower = [*(name.replace("\n", " ") for name in names), *(m.name for m in table.measures)]
    return [_line(upper), " ".join(rules), _line(map(text, lower))]


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def floating(table: Table) -> str:
    """One that is too wide for the page shrinks, and one that is too long goes on in another."""
    text = from_markdown if table.marked_up else escape.latex
    alignment = "".join("l" if is_text else "r" for is_text in table.holds_text())
    title = text(table.title)
    body, lines = [_line(map(text, cells)) for cells in table.texts()], []
    for start in range(0, len(body), _PAGE_LINES):
        label = rf"\label{{tab:lithe-{table.label}}}" * bool(table.label and not start)
        lines += [
            r"\begin{table}[htbp]\centering",
            rf"\caption{{{title}{' (continued)' * bool(start)}}}{label}\smallskip",
            rf"\sbox0{{\small\begin{{tabular}}{{{alignment}}}",
            *(r"\toprule", *_heads(table, text), r"\midrule"),
            *body[start : start + _PAGE_LINES],
            r"\bottomrule",
            r"\end{tabular}}",
            r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi",
            rf"\par\smallskip{{\footnotesize\raggedright {text(' '.join(table.notes))}\par}}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"
