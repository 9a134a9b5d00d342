"""Time small probes on a board, and print its cycles beside the model's, as Markdown.

Please send us the page: it shows which rules of the model hold on your chip. Without --uart it has
the model's figures alone.
"""

import argparse

from mupq.bench import calibration
from mupq.catalog import boards
from mupq.commands import _options
from mupq.images.build import Config
from mupq.report import document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-p", "--platform", default=boards.DEFAULT, help="default: %(default)s")
    _options.add_clock(add)
    _options.add_board(add)
    parser.set_defaults(runner=None)


def run(args: argparse.Namespace) -> int:
    config = Config(boards.find(args.platform).id, clock=args.clock)
    print(document.markdown(calibration.page(config, _options.runner(args))), end="")
    return 0
