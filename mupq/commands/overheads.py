"""Measure the calls without buffers, seeds, steps, hardened calls and prepared keys' checksum.

Each is set against the plain call on the same inputs, and must give its bytes. Cycles are modelled.
RAM is the stack plus the workspace. The longest step includes lithe_sign_start.
"""

import argparse

from mupq.bench import overheads, pipeline
from mupq.catalog import inputs, select
from mupq.commands import _options
from mupq.images import build
from mupq.report import terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("schemes", nargs="*", metavar="SCHEME", help="default: the three of ML-DSA")
    add(
        "--impl",
        type=_options.names,
        default="m4-speed,m4-stack,m4-tiny",
        metavar="A,B",
        help="default: %(default)s",
    )
    add(
        "-i",
        "--iterations",
        type=_options.count,
        default=inputs.SET_SIZE,
        help="how many balanced inputs to run (default: %(default)s)",
    )
    _options.add_clock(add)
    _options.add_results(parser)
    _options.add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    targets = select.targets(args.schemes, args.impl)
    requests = overheads.requests(build.Config(clock=args.clock), targets, args.iterations)
    results = pipeline.results(requests, _options.how(args))
    figures = {result.target: overheads.figures(result) for result in results}
    terminal.show(*overheads.tables(figures, str(results[0].setup)))
    return 0
