"""Run each operation on the target, with tampered input, wrong keys and canaries."""

import argparse
import functools

from mupq.commands import _options
from mupq.conformance import correctness


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser)
    _options.add_unused_iterations(parser)
    _options.add_gdb(parser)
    parser.add_argument(
        "--rounds",
        type=_options.count,
        default=correctness.TEST_ROUNDS,
        metavar="N",
        help="rounds under the right key, and as many under a wrong one (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    test = functools.partial(correctness.test, rounds=args.rounds)
    return _options.check(args, "test", test)
