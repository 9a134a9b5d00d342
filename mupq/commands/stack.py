"""Measure the RAM of each operation, and say whether it fits a limit."""

import argparse

from mupq.bench import driver, kinds
from mupq.commands import _options
from mupq.report import tables, terminal
from mupq.report.rows import Rows, working_ram

_SHOWN_LIMIT = 8192


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser)
    _options.add_results(parser)
    _options.add_unused_iterations(parser)
    help_text = "the exit status is 3 if no operation is within it (default: only show 8K)"
    parser.add_argument("--limit", type=_options.byte_size, metavar="SIZE", help=help_text)


def run(args: argparse.Namespace) -> int:
    config, targets = _options.config(args, on_host=True), _options.targets(args)
    requests = kinds.requests(config, targets, ["stack"], _options.runner(args))
    results = driver.measure(requests, _options.how(args))
    rows = Rows(results)
    terminal.show(tables.ram(rows, args.limit or _SHOWN_LIMIT))
    if len(results) < len(targets):
        return 1
    stacks = (stack for _, stack in rows.having("stack"))
    sizes = (working_ram(stack, op) for stack in stacks for op in stack.family.operations)
    return 0 if any(size <= (args.limit or size) for size in sizes) else _options.OVER_LIMIT
