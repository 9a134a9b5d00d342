"""Write the stored results as a web page, as tables or as a plot.

  html     one page with plots and sortable tables, in report.html (the default)
  md, csv  pqm4's four tables
  table    every figure, for the terminal
  tex      the same tables in LaTeX, with a choice of --table, --columns and --units
  svg      RAM against cycles with the Pareto front, a panel for each scheme and --op
  paper    the tables of one paper, as `lithe tables` stored them

Each row is the newest run of its target and set-up. Runs are never pooled.
"""

import argparse
import functools
import sys
from pathlib import Path

from mupq import output
from mupq.base import files
from mupq.base.errors import LitheError
from mupq.commands import _options
from mupq.papers import pages
from mupq.report import choosing, document, formats, tables, terminal, tradeoffs
from mupq.report.rows import Rows
from mupq.report.staleness import Today
from mupq.results import store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "format",
        nargs="?",
        choices=(*formats.TEXTS, "table", "tex", "svg", "paper"),
        default="html",
    )
    add(
        "--output",
        type=_options.output_file,
        metavar="FILE",
        help="- is standard output (default: report.html for html, or else -)",
    )
    add(
        "--op", action="append", choices=tradeoffs.CHOICES, help="for svg (default: sign or encaps)"
    )
    listing = functools.partial(add, action="extend", type=_options.names, default=[])
    listing("--table", metavar="NAME[,NAME]", help="for tex: only these, such as summary")
    listing("--columns", metavar="WORDS[,WORDS]", help="for tex: such as 'sign cycles,stack'")
    listing("--units", metavar="UNIT[,UNIT]", help=f"for tex: of {', '.join(choosing.UNITS)}")
    add("name", nargs="?", help=f"for paper: {', '.join(pages.PAPERS)}")
    add("--latex", action="store_true", help="for paper: LaTeX, not Markdown")
    _options.add_filters(parser)
    _options.add_results(parser)


def _check(args: argparse.Namespace) -> None:
    if (args.table or args.columns or args.units) and args.format != "tex":
        raise LitheError("--table, --columns and --units are for the format tex")
    if args.format == "paper":
        if not args.name:
            raise LitheError(f"name a paper: {', '.join(pages.PAPERS)}")
        for option in (o for o in ("op", "scheme", "impl", "platform") if getattr(args, o)):
            raise LitheError(f"--{option} is not for the format paper")
    elif args.name or args.latex:
        raise LitheError("a name and --latex are for the format paper")
    elif args.op and args.format != "svg":
        raise LitheError("--op is for the format svg")
    elif args.output not in (None, files.STANDARD) and args.format == "table":
        raise LitheError("the format table is for the terminal; redirect it in place of --output")


def _emit(text: str, path: Path | None) -> None:
    if not path or path == files.STANDARD:
        print(text, end="")
    else:
        output.write(path, text)
        print(f"Wrote {path}.", file=sys.stderr if files.is_stream(path) else sys.stdout)


def run(args: argparse.Namespace) -> int:
    _check(args)
    if args.format == "paper":
        page, complaints = pages.stored(args.name, args.results)
        _emit(
            document.latex(page) if args.latex else document.markdown(page, pictures=False),
            args.output,
        )
        return _options.complain(complaints)
    results, complaints = store.newest(args.results)
    status = _options.complain(complaints)
    results = store.filtered(results, args.scheme, args.impl, args.platform)
    rows = Rows(results, Today(), for_paper=args.format == "tex")
    if args.format == "table":
        terminal.show(*tables.everything(rows))
    elif args.format == "tex":
        _emit(formats.in_latex(rows, args.table, args.columns, args.units), args.output)
    elif args.format == "svg":
        _emit(formats.plot(rows, args.op or []), args.output)
    else:
        usual = Path("report.html") if args.format == "html" else None
        _emit(formats.TEXTS[args.format](rows), args.output or usual)
    return status
