"""Show where an operation spends its modelled cycles and its stack.

Prints cycles by function and the call chain at the deepest stack. Figures are means over the
inputs; `-i 16` makes those for signing representative.
"""

import argparse
import os
from pathlib import Path

from mupq import output
from mupq.base.errors import LitheError
from mupq.bench import profiling, side_by_side
from mupq.catalog import inputs, select, timing
from mupq.catalog.families import SIGN
from mupq.commands import _options
from mupq.report import flame, profiles, terminal
from mupq.results.records import one_line
from mupq.run.signing import Signer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME", help="such as ml-dsa-65")
    parser.add_argument(
        "image",
        metavar="IMPL|ELF",
        help="a _test.elf, or one of our implementations, which is then built",
    )
    parser.add_argument("operation", choices=SIGN.names)
    _options.add_direct_calls(parser, 2)
    parser.add_argument(
        "--top", type=_options.positive, default=25, metavar="N", help="functions to list (25)"
    )
    parser.add_argument(
        "--annotate",
        action="append",
        default=[],
        metavar="FUNCTION",
        help="list a function's instructions with their cycles; may be repeated",
    )
    parser.add_argument(
        "--svg", type=_options.output_file, metavar="FILE", help="write a flame graph"
    )
    parser.add_argument(
        "--folded",
        type=_options.output_file,
        metavar="FILE",
        help="write call stacks for speedscope and the like",
    )


def run(args: argparse.Namespace) -> int:
    scheme = select.targets([args.scheme])[0].scheme
    given = inputs.choose(scheme, args.inputs, args.iterations)
    (elf,) = side_by_side.images(scheme, [args.image], args.opt)
    named = [path for path in (args.svg, args.folded) if path]
    if len({os.path.realpath(path) for path in named}) < len(named):
        raise LitheError("--svg and --folded name the same file")
    for path in named:
        output.check(path, [elf])
    signer = Signer(elf, strict=args.strict, clock=args.clock)
    profile, runs = profiling.record(signer, args.operation, given), len(given)
    summary = profiling.summary(profile, args.operation, given, args.inputs)
    title = f"{scheme} {Path(args.image).name} {summary}"
    title += f"; {timing.label(timing.MODEL, signer.machine.mhz, signer.machine.board.name)}"
    means = {chain: round(cycles / runs) for chain, cycles in profile.cycles.items()}
    if args.svg:
        output.write(args.svg, flame.svg(means, one_line(title)), [elf])
    if args.folded:
        output.write(args.folded, flame.folded(means), [elf])
    with _options.talking_beside(named):
        print(title)
        terminal.show(profiles.functions(profile, runs, args.top), profiles.deepest_stack(profile))
        terminal.show(*(profiles.instructions(profile, runs, name) for name in args.annotate))
    return 0
