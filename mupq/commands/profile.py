"""Show where an operation spends its modelled cycles and its stack.

Prints cycles by function and the call chain at the deepest stack. Figures are means over the
inputs; `-i 16` makes those for signing representative.

  lithe profile ml-dsa-65 m4-stack sign
  lithe profile ml-kem-768 ~/pqm4/crypto_kem/ml-kem-768/m4fspeed decaps
  lithe profile hqc-128 clean encaps --impl-dir ~/pqm4 -p nucleo-l4r5zi
"""

import argparse
import os

from mupq import output
from mupq.base.errors import LitheError
from mupq.bench import profiling
from mupq.catalog import boards, select, timing
from mupq.catalog.families import FAMILIES
from mupq.commands import _options
from mupq.images import build
from mupq.report import flame, profiles, terminal
from mupq.results.records import one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME", help="such as ml-dsa-65")
    parser.add_argument(
        "image",
        metavar="IMPL|FOLDER|ELF",
        help="an implementation or a pqm4 folder, which is then built, or a _test.elf",
    )
    names = dict.fromkeys(name for family in FAMILIES.values() for name in family.names)
    parser.add_argument("operation", choices=names)
    add = parser.add_argument_group("folders").add_argument
    _options.add_impl_dir(add)
    add("-p", "--platform", help=f"default: {boards.DEFAULT}")
    _options.add_shared_code(add)
    _options.add_timeout(add)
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


def _subject(args: argparse.Namespace) -> profiling.Subject:
    target = select.one_folder(args.scheme, args.image, args.impl_dir)
    if not target:
        for option in (o for o in ("platform", "shared_code") if getattr(args, o)):
            raise LitheError(f"--{option.replace('_', '-')} is for a folder")
        return profiling.of_image(args.scheme, args.image, args.opt, args.strict, args.clock)
    config = build.Config(
        boards.find(args.platform or boards.DEFAULT).id,
        args.opt,
        shared_code=_options.shared_code(args),
        clock=args.clock,
        outside=(target.folder,),
    )
    return profiling.of_folder(target, config, args.strict, args.timeout)


def run(args: argparse.Namespace) -> int:
    subject = _subject(args)
    machine, (given, inputs_name) = subject.machine, subject.inputs(args.inputs, args.iterations)
    elf = machine.image.path
    named = [path for path in (args.svg, args.folded) if path]
    if len({os.path.realpath(path) for path in named}) < len(named):
        raise LitheError("--svg and --folded name the same file")
    for path in named:
        output.check(path, [elf])
    profile, runs = profiling.record(subject, args.operation, given), len(given)
    summary = profiling.summary(profile, args.operation, given, inputs_name)
    title = f"{subject.target.scheme} {subject.target.implementation} {summary}"
    title += f"; {timing.label(timing.MODEL, machine.mhz, machine.board.name)}"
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
