"""Run any firmware image on a simulated board, and print what its UART sends.

The run ends at the line `#`, which closes pqm4's protocol, or when the firmware stops. A fault, a
hang, or a run that reports ERROR before its `#` gives exit status 1.
"""

import argparse
import sys
from pathlib import Path

from mupq.base import files
from mupq.catalog import timing
from mupq.commands import _options
from mupq.run import console
from mupq.sim import BOARDS, SimulatedPort
from mupq.sim.cpu import MAX_CYCLES

_MOST_SENT = 16 << 20  # over an hour of the UART


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE.elf")
    parser.add_argument(
        "-p", "--platform", choices=list(BOARDS), help="default: the first that the image fits"
    )
    parser.add_argument(
        "--ram", type=_options.ram_size, metavar="SIZE", help="change the RAM's size"
    )
    _options.add_clock(parser.add_argument, "whatever the firmware sets")
    parser.add_argument("--seed", type=int, help="make the RNG peripheral repeatable")
    parser.add_argument(
        "--send", type=Path, metavar="FILE", help="up to 16 MiB for the UART to receive"
    )
    parser.add_argument(
        "--rounds", type=_options.positive, metavar="N", help="end after the Nth line `+`"
    )
    parser.add_argument(
        "--max-cycles",
        type=_options.positive,
        default=MAX_CYCLES,
        metavar="N",
        help=f"cycles without output that count as a hang (default: {MAX_CYCLES:,})",
    )
    _options.add_strict(parser)
    _options.add_gdb(parser)


def run(args: argparse.Namespace) -> int:
    sent = files.read(args.send, _MOST_SENT) if args.send else b""
    port = SimulatedPort(
        args.image,
        args.platform,
        seed=args.seed,
        strict=args.strict,
        max_cycles=args.max_cycles,
        ram=args.ram,
        clock=args.clock,
        gdb=args.gdb,
    )
    port.write(sent)
    ending = console.follow(port, args.rounds)
    how = f"simulated with {timing.label(timing.MODEL, round(port.mhz), port.board.name)}"
    print(f"{port.board.name}, {how}: {ending}", file=sys.stderr)
    return 0
