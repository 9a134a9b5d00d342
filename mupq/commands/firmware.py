"""Measure whole firmware on a small part: one image for each operation, with keys in flash.

RAM counts the stack, an exception frame, static data and every buffer. Where an image with buffers
does not fit, one that streams over the UART is tried. In the simulator, what still does not fit is
timed again with the RAM enlarged, and is marked so.
"""

import argparse

from mupq.bench import firmware
from mupq.catalog import boards, inputs
from mupq.catalog.families import SIGN
from mupq.commands import _options
from mupq.report import terminal

_BOARD = "nucleo-g031k8"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser)
    _options.add_results(parser)
    parser.set_defaults(platform=_BOARD)
    parser.epilog = (
        "Without --impl or --all, it runs the implementations made for the board's core."
    )
    parser.add_argument(
        "--op", action="append", choices=firmware.KINDS, help="default: keygen, sign and verify"
    )
    parser.add_argument(
        "-i",
        "--iterations",
        type=_options.count,
        default=inputs.SET_SIZE,
        metavar="N",
        help="balanced inputs to time (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    if not args.impl and not args.all:
        args.impl = boards.find(args.platform).cpu.implementations
    config, targets, runner = _options.config(args), _options.targets(args), _options.runner(args)
    jobs = firmware.jobs(config, targets, args.op or SIGN.names, runner, args.iterations)
    table, errors = firmware.survey(jobs, _options.how(args))
    terminal.show(table)
    return _options.complain(errors)
