"""Check that the target gives pqm4's test vectors, byte for byte."""

import argparse

from mupq.commands import _options
from mupq.conformance import correctness


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser)
    _options.add_unused_iterations(parser)
    _options.add_gdb(parser)


def run(args: argparse.Namespace) -> int:
    return _options.check(args, "testvectors", correctness.testvectors)
