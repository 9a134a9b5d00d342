"""Measure single kernels: portable C beside the Cortex-M4 assembly.

Cycles are modelled, for one call on aligned buffers; the workload counts coefficients unless it
says otherwise. Code is all that a kernel links by itself, tables included, so kernels that share
code each count it.
"""

import argparse
import json

from mupq.bench import kernels, pipeline
from mupq.bench.workloads import KERNELS
from mupq.commands import _options
from mupq.images import build
from mupq.report import terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("kernels", nargs="*", metavar="KERNEL", help=f"default: {', '.join(KERNELS)}")
    add(
        "-o",
        "--opt",
        choices=("speed", "size"),
        default="speed",
        help="-O3 (default) or -Os, for the C",
    )
    _options.add_clock(add)
    add("--json", action="store_true", help="print JSON instead of a table")
    _options.add_results(parser)
    _options.add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    requests, level = (
        kernels.requests(build.Config(opt=args.opt, clock=args.clock), args.kernels),
        build.LEVELS[args.opt],
    )
    results = pipeline.results(requests, _options.how(args))
    if args.json:
        print(json.dumps(kernels.as_json(results, level), indent=2))
    else:
        terminal.show(kernels.table(results, level))
    return 0
