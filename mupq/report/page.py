"""One web page with plots and sortable tables. It loads nothing."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from mupq.catalog import select
from mupq.catalog.families import SIGN
from mupq.report import plots, tables, tradeoffs
from mupq.report.rows import Row, Rows
from mupq.report.table import Table
from mupq.results.records import IMPORTED, Setup


def _table(table: Table) -> Iterator[str]:
    is_text = table.holds_text()

    def cell(tag: str, number: int, content: str) -> str:
        kind = "name" if is_text[number] else "figure"
        return f'<{tag} class="{kind}">{content}</{tag}>'

    heads = (cell("th", n, f"<button>{escape(c)}</button>") for n, c in enumerate(table.columns))
    yield f'<h2>{escape(table.title)}</h2>\n<div class="wide"><table>'
    yield f"<thead><tr>{''.join(heads)}</tr></thead><tbody>"
    for line in table.texts():
        yield f"<tr>{''.join(cell('td', n, escape(text)) for n, text in enumerate(line))}</tr>"
    yield "</tbody></table></div>"
    if table.notes:
        yield f'<p class="note">{escape(" ".join(table.notes))}</p>'


def _plots(scheme: str, setup: Setup, rows: Sequence[Row]) -> Iterator[str]:
    found = {name: tradeoffs.points(rows, name) for name in rows[0].family.names}
    panels = {f"{scheme}, {name}": points for name, (points, _) in found.items() if points}
    if panels:
        yield plots.pareto(panels, f"{setup}; {found['keygen'][1]}.")
    speeds = {r.implementation: s for r in rows if (s := r.get("speed")) and not s.summary_of}
    if speeds and rows[0].family is SIGN:
        yield plots.signing_times(speeds, f"{scheme}, signing time")


def _provenance(rows: Rows) -> Table:
    lines = [
        [row.scheme, row.implementation, row.result.time[:19], row.result.source, row.result.flags]
        for row in rows
    ]
    columns = ("scheme", "implementation", "time, UTC", "sources", "flags")
    return Table("Where the figures come from", columns, lines, name_columns=len(columns))


def _body(rows: Rows) -> Iterator[str]:
    yield "<h1>Lithe: cycles, RAM and code</h1>"
    yield from (f"<p>{escape(note)}</p>" for note in rows.notes)
    ours = select.schemes(round3=True)
    for (scheme, setup), group in rows.alike().items():
        # pqm4's own table has a hundred other schemes.
        if (setup.runner != IMPORTED or scheme in ours) and (
            drawn := [*_plots(scheme, setup, group)]
        ):
            yield f'<h2>{escape(scheme)}</h2>\n<p class="note">{escape(str(setup))}.</p>'
            yield from (f'<figure class="wide">{svg}</figure>' for svg in drawn)
    summaries_first = sorted(tables.everything(rows), key=lambda t: "summary" not in t.label)
    for table in (*summaries_first, _provenance(rows)):
        yield from _table(table)


def document(rows: Rows) -> str:
    style, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Lithe results</title>\n<style>\n{style}</style>\n</head>\n<body>",
        *_body(rows),
        f"<script>{script}</script>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)
