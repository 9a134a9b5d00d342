"""Adds the calls that led to a crash to its message."""

from collections.abc import Sequence
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.images import lines
from mupq.images.build import Config

_MOST_FRAMES = 24


def add(error: LitheError, platform: str, elf: Path, addresses: Sequence[int]) -> None:
    """`addresses` are those of the failing instruction and of the calls, innermost first."""
    if not addresses:
        return
    try:
        places = lines.of(Config(platform), elf, addresses)
    except LitheError as why:
        error.args = (f"{error}\n  no backtrace: {why}",)
        return
    frames = [
        f"{address:#010x} in {function}" + f" at {line}" * bool(line)
        for address in addresses
        for function, line in places[address]
    ]
    shown = [f"  #{number} {frame}" for number, frame in enumerate(frames[:_MOST_FRAMES])]
    more = [f"  and {len(frames) - _MOST_FRAMES} more"] * (len(frames) > _MOST_FRAMES)
    error.args = ("\n".join([str(error), *shown, *more]),)
