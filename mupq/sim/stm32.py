"""STM32 peripherals, as far as a benchmark's firmware touches them (RM0090).

Everything is ready at once. A set-up that would leave a real board silent is refused.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused
from mupq.sim.mpu import Mpu


class Rcc(Device):
    def __init__(
        self, registers: dict[int, int], oscillators: dict[int, dict[int, int]], configuration: int
    ) -> None:
        """`oscillators` gives, by register, the number of each enable bit and of its ready bit."""
        super().__init__("RCC", registers)
        self._oscillators = oscillators
        self._configuration = configuration

    def read(self, offset: int) -> int:
        value = self.registers[offset]
        if offset == self._configuration:
            return value & ~0xC | (value & 3) << 2  # SWS follows SW
        for enable, ready in self._oscillators.get(offset, {}).items():
            value = value & ~(1 << ready) | (value >> enable & 1) << ready
        return value


class Gpio(Device):
    MODER, IDR, ODR, BSRR, AFRL = 0x00, 0x10, 0x14, 0x18, 0x20

    def __init__(self, name: str, clocked: Callable[[], bool], moder: int = 0) -> None:
        super().__init__(name, dict.fromkeys(range(0, 0x28, 4), 0) | {self.MODER: moder}, clocked)

    def read(self, offset: int) -> int:
        return self.registers[self.ODR if offset == self.IDR else offset]

    def write(self, offset: int, value: int) -> None:
        if offset == self.BSRR:
            offset, value = self.ODR, self.registers[self.ODR] & ~(value >> 16) | value & 0xFFFF
        super().write(offset, value)

    def routes(self, pin: int, function: int) -> Callable[[], bool]:
        """A test of whether a pin is given to an alternate function."""
        return lambda: (
            self.registers[self.MODER] >> 2 * pin & 3 == 2
            and self.registers[self.AFRL + pin // 8 * 4] >> pin % 8 * 4 & 15 == function
        )


@dataclass(frozen=True)
class UartLayout:
    offsets: tuple[int, ...]
    status: int
    receive: int
    transmit: int
    baud: int
    control: int
    enable: int  # UE, in the control register
    idle_status: int


_USART = UartLayout(tuple(range(0, 0x1C, 4)), 0x00, 0x04, 0x04, 0x08, 0x0C, 1 << 13, 0xC0)


class Uart(Device):
    _RE, _TE, _RXNE = 1 << 2, 1 << 3, 1 << 5

    def __init__(
        self,
        name: str,
        layout: UartLayout,
        clocked: Callable[[], bool],
        pins: tuple[Callable[[], bool], Callable[[], bool]],
        wiring: Wiring,
        hz: Callable[[], float] | None = None,
    ) -> None:
        """`hz` gives the clock that the baud rate register divides."""
        super().__init__(name, dict.fromkeys(layout.offsets, 0), clocked)
        self._layout, self._wiring, self._hz = layout, wiring, hz
        self._tx_routed, self._rx_routed = pins

    def _enabled(self, direction: int) -> bool:
        needed = self._layout.enable | direction
        control = self.registers[self._layout.control]
        return control & needed == needed and self.registers[self._layout.baud] != 0

    def _has_input(self) -> bool:
        return bool(self._wiring.incoming) and self._enabled(self._RE) and self._rx_routed()

    def read(self, offset: int) -> int:
        if offset == self._layout.status:
            if self._has_input():
                return self._layout.idle_status | self._RXNE
            self._wiring.on_empty_poll()
            return self._layout.idle_status
        if offset == self._layout.receive and self._has_input():
            self.registers[offset] = self._wiring.take()
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        if offset != self._layout.transmit:
            super().write(offset, value)
        elif not self._enabled(self._TE):
            raise Refused(f"{self.name} needs UE, TE and a baud rate to send")
        elif not self._tx_routed():
            raise Refused(f"the TX pin is not routed to {self.name}")
        else:
            self._wiring.baud = self._hz() / self.registers[self._layout.baud] if self._hz else None
            self._wiring.on_send(value & 0xFF)


class Rng(Device):
    """After a seed error its words are weak until firmware has cleared SEIS, and then either has
    restarted it (RM0090) or, if it has a `pipeline`, has read that many words (RM0440)."""

    _CR, _SR, _DR, _RNGEN = 0x0, 0x4, 0x8, 1 << 2
    _DRDY, _SECS, _SEIS = 1, 1 << 2, 1 << 6
    WEAK_BITS = 16

    def __init__(
        self,
        clocked: Callable[[], bool],
        source_runs: Callable[[], bool],
        wiring: Wiring,
        pipeline: int = 0,
    ) -> None:
        super().__init__("RNG", {self._CR: 0, self._SR: 0, self._DR: 0}, clocked)
        self._source_runs, self._wiring, self._pipeline = source_runs, wiring, pipeline
        self._weak_words = 0

    def seed_error(self, *, stops: bool) -> None:
        """Unless it `stops`, the noise recovers at once, and only SEIS tells of the error."""
        self.registers[self._SR] = self._SEIS | stops * self._SECS
        self._weak_words = self._pipeline or 1

    def _recover(self, words: int) -> None:
        if not self.registers[self._SR] & self._SEIS:
            self._weak_words = max(0, self._weak_words - words)
            if not self._weak_words:
                self.registers[self._SR] = 0

    def read(self, offset: int) -> int:
        errors = self.registers[self._SR]
        runs = bool(self.registers[self._CR] & self._RNGEN) and self._source_runs()
        ready = runs and not errors & self._SECS
        if offset == self._SR:
            return errors | ready * self._DRDY
        if offset == self._DR:
            self._wiring.on_change()
            bits = self.WEAK_BITS if self._weak_words else 32
            self._recover(1 if self._pipeline else 0)
            return self._wiring.entropy.getrandbits(bits) if ready else 0
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        if offset == self._SR:
            self.registers[offset] &= value | ~self._SEIS
        elif offset == self._CR:
            self.registers[offset] = value
            self._recover(0 if self._pipeline or value & self._RNGEN else 1)


def f407(wiring: Wiring) -> dict[int, Device]:
    cr, cfgr, ahb1enr, ahb2enr, apb1enr, apb2enr = 0x00, 0x08, 0x30, 0x34, 0x40, 0x44
    rcc = Rcc(
        {cr: 0x83, 0x04: 0x2400_3010, cfgr: 0, 0x0C: 0}
        | {ahb1enr: 0x10_0000, ahb2enr: 0, apb1enr: 0, apb2enr: 0},
        {cr: {0: 1, 16: 17, 24: 25}},  # HSI, HSE, PLL
        cfgr,
    )
    ports = [
        Gpio(f"GPIO{letter}", rcc.bit(ahb1enr, n), {"A": 0xA800_0000, "B": 0x280}.get(letter, 0))
        for n, letter in enumerate("ABCDE")
    ]
    pins = ports[0].routes(2, 7), ports[0].routes(3, 7)
    return {
        0x4000_4400: Uart("USART2", _USART, rcc.bit(apb1enr, 17), pins, wiring),
        0x4000_7000: Device("PWR", {0x00: 0x4000, 0x04: 0x4000}, rcc.bit(apb1enr, 28)),
        **{0x4002_0000 + 0x400 * n: port for n, port in enumerate(ports)},
        0x4002_3800: rcc,
        0x4002_3C00: Device("FLASH", {0x00: 0}),
        0x5006_0800: Rng(rcc.bit(ahb2enr, 6), rcc.bit(cr, 24), wiring),
        Mpu.BASE: Mpu(),
    }
