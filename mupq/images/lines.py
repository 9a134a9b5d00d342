"""Finds the source line of an address, from an image's debug information."""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mupq.base.paths import work
from mupq.images.build import Config


class Place(NamedTuple):
    function: str
    line: str  # FILE:NUMBER, or empty if the image does not say


def _line(text: str) -> str:
    line = os.path.normpath(text.partition(" (discriminator")[0]).removeprefix(f"{work()}/")
    return "" if line.startswith("??") or line.endswith(":?") else line


def of(config: Config, elf: Path, addresses: Sequence[int]) -> dict[int, list[Place]]:
    """For each address, its function and then those that it is inlined into."""
    said = config.tool("addr2line", "-afie", elf, *map(hex, addresses)).splitlines()
    starts = [number for number, line in enumerate(said) if line.startswith("0x")]
    return {
        int(said[start], 16): [Place(said[n], _line(said[n + 1])) for n in range(start + 1, end, 2)]
        for start, end in itertools.pairwise([*starts, len(said)])
    }
