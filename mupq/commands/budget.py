"""Check implementations against the budget file, or rewrite that file.

By default it runs the main targets and those in the file; name others with --update to add them.
Cycles may grow by 1%; stack and code may not grow at all. The figures hold only for the compiler,
clock and timing model that the file names, and under others the check fails. No image may hold a
floating-point instruction.
"""

import argparse
import functools
from pathlib import Path

from mupq.bench import budget, gate
from mupq.commands import _options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_selection(parser)
    _options.add_jobs(parser)
    _options.add_clock(parser.add_argument, "the file's")
    parser.add_argument("--update", action="store_true", help="write today's figures to the file")
    parser.add_argument("--file", type=Path, default=budget.FILE, help="default: budget.json")


def run(args: argparse.Namespace) -> int:
    named = args.schemes or args.impl or args.all
    choose = functools.partial(_options.targets, args) if named else None
    if not args.update:
        gate.check(args.file, choose, args.jobs, args.clock)
        return 0
    with _options.talking_beside([args.file]):
        new = gate.updated(args.file, choose, args.jobs, args.clock)
    budget.write(args.file, new)
    with _options.talking_beside([args.file]):
        print(f"Wrote {args.file}.")
    return 0
