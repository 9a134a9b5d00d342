"""Copies what the UART of a simulated board sends to standard output."""

import sys

from mupq.base.errors import LitheError
from mupq.run import backtrace
from mupq.sim import Halted, SimulatedPort, SimulationError


def _follow(port: SimulatedPort, most_rounds: int | None) -> str:
    line, rounds, reported_error = b"", 0, False
    try:
        while line.strip() != b"#" and rounds != most_rounds:
            line = port.readline()
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
            rounds += line.strip() == b"+"
            reported_error |= b"ERROR" in line
    except Halted as halted:
        ending = str(halted)
    else:
        ending = f"{port.cycles:,} modelled cycles"
    if port.fault:
        raise port.fault
    if reported_error:
        raise LitheError("the firmware reported an error")
    return ending


def follow(port: SimulatedPort, most_rounds: int | None) -> str:
    """Ends at the line `#`, after that many lines `+`, or when the firmware stops. Says which."""
    try:
        with port:
            return _follow(port, most_rounds)
    except SimulationError as error:
        backtrace.add(error, port.board.name, port.image.path, error.backtrace)
        raise
