"""Compare implementations or stored runs, input by input, with ratios to the first.

  lithe compare ml-dsa-65 m4-stack other.elf     runs them now on the simulator
  lithe compare m4-stack m4-tiny --results DIR   two implementations in stored results
  lithe compare before/ after/                   two stored runs: folders, or single files
  lithe compare --published [SCHEME] [IMPL]      stored runs beside imported rows of their names

Without SCHEME, it takes each ML-DSA level, or each scheme that is stored. Implementations that
run now must give the same bytes. The exit status is 3 if a limit is not met, and 1 for an error.
"""

import argparse
import dataclasses
import json
import math
import sys
from collections.abc import Collection
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench import comparing, side_by_side
from mupq.catalog import inputs
from mupq.commands import _options
from mupq.report import comparison, terminal
from mupq.results import store

_VERSION = 1
_LIMITS = ("cycles", "stack", "code")


def _ratio(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is no ratio such as 1.01")
    return value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [SCHEME] A B ... [options]"
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="A B",
        help="our implementations or _test.elf files, or else stored runs",
    )
    add("--results", type=Path, metavar="FOLDER", help="look the implementations up there")
    add("--published", action="store_true", help="take imported rows as the baselines")
    for what in _LIMITS:
        add(f"--max-{what}", type=_ratio, metavar="RATIO", help=f"fail above this ratio of {what}")
    add("--json", action="store_true", help="print every figure as JSON")
    _options.add_direct_calls(parser, inputs.SET_SIZE)
    _options.add_jobs(parser)


def _with_published(args: argparse.Namespace, limits: Collection[str]) -> comparing.Contest:
    if "cycles" in limits:
        raise LitheError("--max-cycles needs the same inputs, and a published row states none")
    return comparing.with_published(args.names, args.results or store.DEFAULT_FOLDER)


def _contest(args: argparse.Namespace, limits: Collection[str]) -> comparing.Contest:
    if args.clock and (args.published or comparing.is_stored(args.names, args.results)):
        raise LitheError("--clock is for what runs now; a stored result has its own")
    if args.published:
        return _with_published(args, limits)
    if not args.names:
        raise LitheError("name implementations or runs, or give --published")
    scheme, names = comparing.split(args.names, args.results)
    if limits and len(names) < 2 and not args.results:
        raise LitheError("a limit needs two implementations or runs")
    if args.results and len(set(names)) == 1:
        contest = _with_published(args, limits)
    elif comparing.is_stored(names, args.results):
        contest = comparing.from_store(scheme, names, args.results)
    elif "code" in limits:
        raise LitheError("--max-code needs stored results; run `lithe bench`, then add --results")
    else:
        settings = side_by_side.Settings(
            args.inputs, args.iterations, args.opt, args.strict, args.jobs, args.clock
        )
        contest = comparing.from_runs(scheme, names, settings)
    return dataclasses.replace(contest, facts={"scheme": scheme} | contest.facts)


def run(args: argparse.Namespace) -> int:
    limits = {what: limit for what in _LIMITS if (limit := getattr(args, f"max_{what}"))}
    contest = _contest(args, limits)
    entries = [comparison.against(one, group[0]) for group in contest.groups for one in group]
    breaches = [text for e in entries if e["baseline"] for text in comparison.breaches(e, limits)]
    if args.json:
        head = {"version": _VERSION, "scheme": None} | contest.facts
        print(json.dumps(head | {"images": entries, "breaches": breaches}, indent=2))
    else:
        terminal.show(comparison.table(entries, contest.notes))
    for text in breaches:
        print(f"limit not met: {text}", file=sys.stderr)
    return _options.OVER_LIMIT if breaches else 0
