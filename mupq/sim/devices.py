"""The parts that peripheral models are made of."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from mupq.sim.faults import Refused
from mupq.sim.flash import Access


@dataclass
class Wiring:
    """What a board's peripherals are connected to."""

    entropy: random.Random
    on_send: Callable[[int], None]
    on_empty_poll: Callable[[], None]  # the UART's status was read with nothing to receive
    on_change: Callable[[], None]  # a read had a side effect, so the program is not idling
    now: Callable[[], int]  # the core's cycles since reset
    on_clock: Callable[[float, Access], None] = lambda _mhz, _access: None  # either was set
    incoming: deque[int] = field(default_factory=deque)
    baud: float | None = None  # of the last byte sent, if the board's model knows its clocks

    def take(self) -> int:
        """The next byte for the UART to receive."""
        self.on_change()
        return self.incoming.popleft()


class Device:
    """A block of 32-bit registers that keep what is written. Subclasses add behaviour."""

    size = 0x400

    def __init__(
        self, name: str, registers: dict[int, int], clocked: Callable[[], bool] = lambda: True
    ) -> None:
        self.name = name
        self.registers = dict(registers)  # by offset, starting at their reset values
        self.clocked = clocked
        self.after_write: Callable[[], None] = lambda: None  # may refuse what has been set up

    def field(self, offset: int, shift: int, width: int) -> int:
        return self.registers.get(offset, 0) >> shift & (1 << width) - 1

    def bit(self, offset: int, number: int) -> Callable[[], bool]:
        """A test of one bit, such as another device's clock enable."""
        return lambda: bool(self.registers[offset] >> number & 1)

    def read(self, offset: int) -> int:
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        self.registers[offset] = value
        self.after_write()

    def load(self, offset: int, size: int) -> int:
        self._check(offset, size)
        return self.read(offset & ~3) >> 8 * (offset & 3) & (1 << 8 * size) - 1

    def store(self, offset: int, size: int, value: int) -> None:
        self._check(offset, size)
        shift = 8 * (offset & 3)
        lanes = (1 << 8 * size) - 1 << shift
        self.write(offset & ~3, self.registers[offset & ~3] & ~lanes | value << shift & lanes)

    def _check(self, offset: int, size: int) -> None:
        if offset & ~3 not in self.registers:
            raise Refused(f"this register of {self.name} is not modelled")
        if offset % size:
            raise Refused("the access is unaligned")
        if not self.clocked():
            raise Refused(f"the clock of {self.name} is off")


class Inert(Device):
    """Addresses that take any access without a fault, and keep nothing."""

    def __init__(self, name: str, size: int) -> None:
        super().__init__(name, {})
        self.size = size

    def load(self, offset: int, size: int) -> int:
        return 0

    def store(self, offset: int, size: int, value: int) -> None:
        pass
