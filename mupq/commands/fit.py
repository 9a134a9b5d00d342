"""Name the fastest implementation that fits the RAM and flash you can spare.

The limit is on working RAM. Total RAM, with keys and signature, stands beside it. For an elastic
implementation, the verdict names the workspace to pass.

Flash is the linked code of one level with Keccak, or of verification alone for --op verify. The
figures are the stored results, or else those that come with Lithe. Stale figures never count. The
exit status is 3 if nothing fits.
"""

import argparse

from mupq.base.errors import LitheError
from mupq.bench import gate
from mupq.catalog import boards
from mupq.commands import _options
from mupq.report import fitting, terminal, tradeoffs
from mupq.report.rows import Rows
from mupq.report.staleness import Today
from mupq.results import store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("schemes", nargs="*", metavar="SCHEME", help="default: all that have results")
    add("--ram", type=_options.byte_size, metavar="SIZE", help="such as 6K (default: any)")
    add("--flash", type=_options.byte_size, metavar="SIZE", help="such as 24K (default: any)")
    add("--op", choices=tradeoffs.CHOICES, default="all", help="default: all, by their sum")
    add("--shipped", action="store_true", help="rank the figures that come with Lithe")
    _options.add_filters(parser)
    _options.add_results(parser)


def run(args: argparse.Namespace) -> int:
    if args.shipped and args.results != store.DEFAULT_FOLDER:
        raise LitheError("give either --shipped or --results")
    results, complaints = ([], []) if args.shipped else store.load(args.results)
    if args.results == store.DEFAULT_FOLDER and not store.latest(results) and not complaints:
        print("These are the figures that come with Lithe.")
        results, today, platforms = gate.shipped_results(), None, args.platform or [boards.DEFAULT]
    else:
        print(f"These are the results in {args.results} alone; --shipped ranks Lithe's own.")
        results, today, platforms = store.newest(args.results)[0], Today(), args.platform
    status = _options.complain(complaints)
    schemes = [name for word in args.schemes for name in _options.names(word)] + args.scheme
    rows = Rows(store.filtered(results, schemes, args.impl, platforms), today)
    verdicts = fitting.verdicts(rows, args.op, args.ram, args.flash)
    terminal.show(*(verdict.table for verdict in verdicts))
    print("", *verdicts, sep="\n")
    return status or (0 if any(verdict.best for verdict in verdicts) else _options.OVER_LIMIT)
