"""Measure cycles, stack, hashing share and code size, and store the results."""

import argparse
import sys

from mupq.base.errors import LitheError
from mupq.bench import driver, elastic, host, kinds
from mupq.catalog import boards, implementations, inputs
from mupq.commands import _options
from mupq.report import tables, terminal
from mupq.report.rows import Rows
from mupq.run import runners
from mupq.run.emulators import EMULATORS

_PHASES = ("stack", "speed", "hashing", "size")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser)
    _options.add_results(parser)
    add = parser.add_argument_group("measuring").add_argument
    _options.add_iterations(add)
    add("--inputs", choices=inputs.SETS, default=inputs.SETS[0], help="default: %(default)s")
    add("--prepared", action="store_true", help="also sign and verify under prepared keys")
    add(
        "--work",
        action="extend",
        type=_options.byte_sizes,
        default=[],
        metavar="SIZE[,SIZE]",
        help="also sign in workspaces of these sizes; without --impl, run the elastic ones",
    )
    add("--scheduler", metavar="ADDRESS", help="simulate on this Dask cluster, as tcp://HOST:8786")
    for phase in _PHASES:
        add(f"--no{phase}", action="store_true", help=f"leave out the {phase} phase")


def _kinds(args: argparse.Namespace, runner: str) -> list[str]:
    names = [phase for phase in _PHASES if not getattr(args, f"no{phase}")]
    simulated = not (args.uart or runner in EMULATORS)
    if args.platform == boards.HOST and not (names := [n for n in names if n in host.KINDS]):
        raise LitheError("nothing is left to measure: the host has only speed and stack")
    if runner in EMULATORS and {"speed", "hashing"} & set(names):
        print(f"note: {runner} counts no cycles; leaving out speed and hashing", file=sys.stderr)
        names = [name for name in names if name not in ("speed", "hashing")]
    for option in (o for o in ("prepared", "work") if getattr(args, o) and not simulated):
        raise LitheError(f"--{option} runs only on the simulator, not with --runner {runner}")
    if args.scheduler is not None and not (simulated and args.scheduler):
        raise LitheError("--scheduler needs an address, and runs only the simulator")
    if not (names or args.prepared or args.work):
        raise LitheError("nothing is left to measure: every phase is left out")
    return [*names, "prepared"] if args.prepared else names


def run(args: argparse.Namespace) -> int:
    config = _options.config(args, args.iterations, on_host=True)
    names = _kinds(args, args.runner or runners.usual(args.platform, args.uart))
    if args.work and not (args.impl or args.all):
        runs = boards.find(args.platform).cpu.runs
        args.impl = [
            row.name for row in implementations.load().values() if row.elastic and runs(row)
        ]
    targets, runner = _options.targets(args), _options.runner(args)
    timed = (args.inputs, args.iterations)
    requests = kinds.requests(config, targets, names, runner, *timed) if names else []
    if args.work:
        requests = elastic.added(requests, elastic.jobs(config, targets, args.work, *timed))
    results = driver.measure(requests, _options.how(args))
    terminal.show(*tables.briefly(Rows(results)))
    return int(len(results) < len(requests))
