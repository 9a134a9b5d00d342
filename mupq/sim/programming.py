"""A model of flash programming on the STM32F4, WB and G0 (RM0090, RM0434 and RM0444).

A file, the store, stands for the two banks of common/drivers/flash.h.
Writes take no time. A sequence that the real controller would reject is refused.
"""

import os
from dataclasses import dataclass, replace
from typing import BinaryIO

from mupq.catalog.definitions import Region
from mupq.sim import boards
from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused

_KEYS = (0x45670123, 0xCDEF89AB)
_PROGRAM, _ERASE, _START, _LOCK = 1, 2, 1 << 16, 1 << 31
_OPERATION_ERROR = 1 << 1


@dataclass(frozen=True)
class Layout:
    controller: int
    keyr: int
    sr: int
    cr: int
    psize: int  # what bits 8 and 9 of CR must hold, where they give the size of a write
    write_bytes: int
    unit_mask: int  # of the number in CR of what is to be erased
    units: dict[int, range]  # by that number, the bytes of the store that it erases
    banks: tuple[int, int]
    bank_bytes: int = 32768


LAYOUTS = {
    "stm32f4discovery": Layout(
        0x4002_3C00, 0x04, 0x0C, 0x10, 2, 4, 0xF,
        {10 + i: range(32768 * i, 32768 * (i + 1)) for i in range(2)},
        (0x080C_0000, 0x080E_0000),
    ),
    "nucleo-wb55rg": Layout(
        0x5800_4000, 0x08, 0x10, 0x14, 0, 8, 0xFF,
        {112 + i: range(4096 * i, 4096 * (i + 1)) for i in range(16)},
        (0x0807_0000, 0x0807_8000),
    ),
    "nucleo-g031k8": Layout(
        0x4002_2000, 0x08, 0x10, 0x14, 0, 8, 0x3F,
        {24 + i: range(2048 * i, 2048 * (i + 1)) for i in range(8)},
        (0x0800_C000, 0x0800_E000), 8192,
    ),
}  # fmt: skip


class Controller(Device):
    """Adds programming to the board's own model of the controller, which keeps ACR."""

    def __init__(self, layout: Layout, plain: Device, file: BinaryIO) -> None:
        own = {layout.keyr: 0, layout.sr: 0, layout.cr: _LOCK}
        super().__init__(plain.name, plain.registers | own)
        self._layout, self._plain, self._file, self._own = layout, plain, file, set(own)
        self._keys_seen = 0
        self._half = b""
        self.cells = bytearray(os.pread(file.fileno(), 2 * layout.bank_bytes, 0))

    def read(self, offset: int) -> int:
        return self.registers[offset] if offset in self._own else self._plain.read(offset)

    def write(self, offset: int, value: int) -> None:
        if offset == self._layout.keyr:
            self._take_key(value)
        elif offset == self._layout.sr:
            self.registers[offset] &= ~value
        elif offset == self._layout.cr:
            self._control(value)
        else:
            self._plain.write(offset, value)

    def _take_key(self, value: int) -> None:
        if value != _KEYS[self._keys_seen] or not self.registers[self._layout.cr] & _LOCK:
            raise Refused("a wrong key locks the flash until reset")
        self._keys_seen ^= 1
        if self._keys_seen == 0:
            self.registers[self._layout.cr] = 0

    def _control(self, value: int) -> None:
        layout = self._layout
        if self.registers[layout.cr] & _LOCK or self._half:
            raise Refused("the flash is locked, or waits for half of a double word")
        self.registers[layout.cr] = value & ~_START
        if value & _START:
            self._require(_ERASE)
            unit = layout.units.get(value >> 3 & layout.unit_mask)
            if unit is None:
                raise Refused("only the store may be erased")
            self._change(unit.start, b"\xff" * len(unit))
        if value & _LOCK:
            os.fsync(self._file.fileno())

    def _require(self, mode: int) -> None:
        control, psize = self.registers[self._layout.cr], self._layout.psize
        if control & (_LOCK | _PROGRAM | _ERASE) != mode or (psize and control >> 8 & 3 != psize):
            raise Refused("the flash controller is not set up for this operation")

    def program(self, at: int, data: bytes) -> None:
        self._require(_PROGRAM)
        width = self._layout.write_bytes
        if len(data) != 4 or at % width != len(self._half):
            raise Refused(f"flash is written in aligned groups of {width} bytes, word by word")
        self._half += data
        if len(self._half) == width:
            data, self._half, at = self._half, b"", at + 4 - width
            if self.cells[at : at + width] != b"\xff" * width:
                raise Refused("these bytes of flash are not erased")
            self._change(at, data)

    def _change(self, at: int, data: bytes) -> None:
        try:
            written = os.pwrite(self._file.fileno(), data, at)
        except OSError:
            written = 0
        self.cells[at : at + written] = data[:written]
        if written != len(data):
            self.registers[self._layout.sr] |= _OPERATION_ERROR


class _Bank(Device):
    def __init__(self, controller: Controller, number: int, size: int) -> None:
        super().__init__("the store", {})
        self._controller, self._start, self.size = controller, number * size, size

    def load(self, offset: int, size: int) -> int:
        at = self._start + offset
        return int.from_bytes(self._controller.cells[at : at + size], "little")

    def store(self, offset: int, size: int, value: int) -> None:
        self._controller.program(self._start + offset, value.to_bytes(size, "little"))


def with_store(platform: str, file: BinaryIO, ram: int | None = None) -> boards.Board:
    """The board, with the file in place of the flash from the store's first bank on."""
    board, layout = boards.find(platform, ram), LAYOUTS[platform]

    def devices(wiring: Wiring) -> dict[int, Device]:
        plain = board.chip.devices(wiring)
        controller = Controller(layout, plain[layout.controller], file)
        banks = {
            base: _Bank(controller, i, layout.bank_bytes) for i, base in enumerate(layout.banks)
        }
        return {**plain, layout.controller: controller, **banks}

    code = Region(board.flash.start, layout.banks[0] - board.flash.start)
    return replace(board, flash=code, chip=replace(board.chip, devices=devices))
