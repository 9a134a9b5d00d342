"""Store pqm4's results beside ours: its benchmarks folder, or its benchmarks.csv.

A bad file or line is named, the rest are read, and the exit status is 1.
"""

import argparse
from pathlib import Path

from mupq.base import files
from mupq.commands import _options
from mupq.results.imports import storing


def _board(text: str) -> str:
    if not text.isprintable():
        raise argparse.ArgumentTypeError(f"{text!r} holds a control character")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a folder of results or a CSV file")
    add("-p", "--platform", type=_board, default="unknown board", help="where they were measured")
    add("--clock", type=_options.megahertz, default=0, metavar="MHZ", help="and at what clock")
    add("--pool", action="store_true", help="join a folder's runs of different times, as pqm4 does")
    _options.add_results(parser)


def run(args: argparse.Namespace) -> int:
    files.check_writable(args.results)
    each = (
        storing.take(path, args.results, args.platform, args.clock, pool=args.pool)
        for path in args.paths
    )
    return _options.complain([complaint for complaints in each for complaint in complaints])
