"""The models of cores and chips, and the boards of the catalogue that have both."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from unicorn import arm_const

from mupq.catalog import boards as catalogue
from mupq.catalog.boards import Bank
from mupq.catalog.definitions import Region
from mupq.sim import kinetis, mps2, stm32, stm32g0, stm32l4, stm32u5
from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import SimulationError
from mupq.sim.flash import Flash

KIB = 1024
MAX_RAM = 16384 * KIB


@dataclass(frozen=True)
class Core:
    name: str
    unicorn_model: int
    timing_model: str  # a header in native/
    cpuid: int
    has_fpu: bool
    entry_cycles: int  # of an exception
    return_cycles: int
    is_armv6m: bool = False


@dataclass(frozen=True)
class Chip:
    devices: Callable[[Wiring], Mapping[int, Device]]  # by base address
    flash: Flash


@dataclass(frozen=True)
class Board:
    name: str
    core: Core
    chip: Chip
    mhz: int
    flash: Region
    ram: tuple[Region, ...]  # the first is where Machine puts the stack
    banks: tuple[Bank, ...] = ()  # those of the first RAM
    has_aes: bool = False  # the one peripheral that the library itself may use

    def check_clock(self, mhz: int | None) -> None:
        if mhz:
            catalogue.find(self.name).check_clock(mhz)


_CORTEX_M4 = Core(
    "Cortex-M4",
    arm_const.UC_CPU_ARM_CORTEX_M4,
    "cortex_m4.h",
    cpuid=0x410FC241,
    has_fpu=True,
    entry_cycles=12,
    return_cycles=10,
)

_CORTEX_M33 = Core(
    "Cortex-M33",
    arm_const.UC_CPU_ARM_CORTEX_M33,
    "cortex_m33.h",
    cpuid=0x410FD214,
    has_fpu=True,
    entry_cycles=12,
    return_cycles=10,
)

_CORTEX_M0PLUS = Core(
    "Cortex-M0+",
    arm_const.UC_CPU_ARM_CORTEX_M0,
    "cortex_m0plus.h",
    cpuid=0x410CC601,
    has_fpu=False,
    entry_cycles=15,
    return_cycles=11,  # the manual gives none; this is what popping the frame would take
    is_armv6m=True,
)

# By the `model` of a core.mk.
_CORES = {"cortex-m4": _CORTEX_M4, "cortex-m33": _CORTEX_M33, "cortex-m0plus": _CORTEX_M0PLUS}

# By the `model` of a board.mk. They share nothing with our drivers.
_CHIPS = {
    "stm32f407": Chip(stm32.f407, Flash(16, 30, code_lines=64, data_lines=8)),
    "stm32l4r5": Chip(stm32l4.l4r5, Flash(8, 20, code_lines=128, data_lines=32)),
    "stm32l476": Chip(stm32l4.l476, Flash(8, 16, code_lines=128, data_lines=32)),
    "stm32wb55": Chip(stm32l4.wb55, Flash(8, 18, code_lines=128, data_lines=32)),
    "stm32g031": Chip(stm32g0.g031, Flash(8, 24, code_lines=2)),
    "stm32u5a5": Chip(stm32u5.u5a5, Flash(16, 32, code_lines=2048, data_lines=None)),
    "mk64f": Chip(kinetis.k64f, Flash(16, 25, code_lines=16, data_lines=None)),
    "mps2-an386": Chip(mps2.an386, Flash(16, math.inf)),  # SRAM stands in for it
}

BOARDS = {
    name: Board(
        name,
        _CORES[board.cpu.model],
        _CHIPS[board.model],
        board.mhz,
        board.flash,
        (board.ram, *filter(None, [board.data_ram])),
        tuple(board.ram_banks) if board.banks else (),
        "aes" in board.features,
    )
    for name, board in catalogue.load().items()
    if board.model in _CHIPS and board.cpu.model in _CORES
}


def find(name: str, ram: int | None = None) -> Board:
    """`ram` gives the first region of RAM another size, to stand for another part."""
    if (known := catalogue.load().get(name)) and known.cpu.model not in _CORES:
        raise SimulationError(f"no model of the core '{known.core}', so {name} cannot be simulated")
    if name not in BOARDS:
        raise SimulationError(f"no model of the board '{name}'; choose from: {', '.join(BOARDS)}")
    board = BOARDS[name]
    if ram is None:
        return board
    if ram % KIB or not KIB <= ram <= MAX_RAM:
        raise SimulationError(f"RAM must be a whole number of KiB, from 1 to {MAX_RAM // KIB}")
    return replace(board, ram=(Region(board.ram[0].start, ram), *board.ram[1:]))
