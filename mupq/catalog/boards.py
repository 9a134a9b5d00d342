"""The boards, each a folder of common/boards."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from mupq.base.errors import LitheError
from mupq.base.paths import FIRMWARE
from mupq.catalog import cores, definitions
from mupq.catalog.definitions import Region

DEFAULT = "stm32f4discovery"
HOST = "host"  # this computer, in place of a board
BAUD = 38400


@dataclass(frozen=True)
class Bank:
    """A block of RAM with a port of its own on the bus."""

    name: str
    region: Region
    slow: bool = False


@dataclass(frozen=True)
class Board:
    id: str
    core: str
    macro: str  # defined for all code, as in pqm4
    mhz: int  # the benchmark clock, unless the user chooses one of `clocks`
    flash: Region
    ram: Region
    clocks: tuple[int, ...] = ()  # in MHz, rising, if its HAL can set more than one
    confirmed_mhz: int = 0  # above it, no published figure confirms the model of its flash
    banks: tuple[Annotated[str, msgspec.Meta(pattern=r"^\w+=[1-9]\d*$")], ...] = ()  # NAME=KIB
    fast_kib: int = 0  # if only so much of `ram`, from its start, is fast
    data_ram: Region | None = None  # holds static data when the stack needs all of `ram`
    program_kib: int = 0  # if a program may take only the start of the flash
    features: tuple[Literal["rng", "aes", "resizable-ram"], ...] = ()
    drivers: tuple[str, ...] = ()
    timer: Literal["", "dwt"] = ""  # in place of its architecture's usual one
    flasher: str = ""  # the usual one
    model: str = ""  # its chip's name in the simulator

    def __post_init__(self) -> None:
        if self.clocks and (
            self.mhz not in self.clocks or list(self.clocks) != sorted(self.clocks)
        ):
            raise ValueError("board_clocks must rise, and hold board_mhz")
        ends = [bank.region.end - self.ram.start for bank in self.ram_banks]
        if ends[-1] != self.ram.size or (self.fast_kib and self.fast_kib * 1024 not in ends):
            raise ValueError(
                "board_banks must add up to board_ram, and board_fast_kib end with one"
            )

    @property
    def ram_banks(self) -> list[Bank]:
        found, start = [], self.ram.start
        for name, kib in (bank.split("=") for bank in self.banks):
            slow = 0 < self.fast_kib * 1024 <= start - self.ram.start
            found.append(Bank(name, Region(start, int(kib) * 1024), slow))
            start = found[-1].region.end
        return found or [Bank("RAM", self.ram)]

    def slow_banks_of(self, used: Sequence[range]) -> str:
        """The names of those that hold any of these addresses."""
        return ", ".join(
            bank.name
            for bank in self.ram_banks
            if bank.slow
            and any(r.start < bank.region.end and bank.region.start < r.stop for r in used)
        )

    def check_clock(self, mhz: int) -> None:
        if mhz not in (choices := self.clocks or (self.mhz,)):
            listed = ", ".join(map(str, choices))
            raise LitheError(f"{self.id} cannot run at {mhz} MHz; choose from: {listed}")

    @property
    def program_bytes(self) -> int:
        return self.program_kib * 1024 or self.flash.size

    @property
    def folder(self) -> Path:
        return FIRMWARE / "boards" / self.id

    @property
    def cpu(self) -> cores.Core:
        return cores.find(self.core)

    def check_resizable_ram(self) -> None:
        if "resizable-ram" not in self.features:
            others = (name for name, board in load().items() if "resizable-ram" in board.features)
            raise LitheError(f"the RAM of {self.id} is fixed; try -p {' or '.join(others)}")


@functools.cache
def load() -> dict[str, Board]:
    """The default comes first."""
    found = definitions.load("boards", "board", Board)
    return {DEFAULT: found[DEFAULT]} | found


def usual_mhz(name: str) -> int:
    """The clock of a figure that names none, as those of release 1 do. 0 if it is no board."""
    return load()[name].mhz if name in load() else 0


def find(name: str) -> Board:
    if name not in load():
        raise LitheError(f"unknown platform '{name}'; choose from: {', '.join(load())}")
    return load()[name]


def with_room(platform: str, *, flash: int = 0, ram: int = 0) -> str:
    """Words to follow "does not fit": the other simulated boards that have so many bytes.

    Code for one core may not suit another, so only those with the same core count, if there are
    any. The need is a lower bound, and is for one memory alone, so the largest board comes first.
    """
    board = find(platform)
    roomy = [
        other
        for other in load().values()
        if other.model and other is not board and other.cpu.cpu == board.cpu.cpu
        if other.program_bytes >= flash and other.ram.size >= ram
    ]
    roomy = [other for other in roomy if other.core == board.core] or roomy
    roomy.sort(
        key=lambda other: (other.program_bytes if flash else 0, other.ram.size), reverse=True
    )
    names = ", ".join(other.id for other in roomy)
    return (
        f"; boards with that much, from the largest: {names}"
        if names
        else "; no other board has that much"
    )
