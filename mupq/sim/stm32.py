"""STM32 peripherals, as far as a benchmark's firmware touches them (RM0090).

Everything is ready at once. A set-up that would leave a real board silent is refused.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused
from mupq.sim.flash import Access
from mupq.sim.mpu import Mpu

AHB_DIVIDERS = (*[1] * 8, 2, 4, 8, 16, 64, 128, 256, 512)
APB_DIVIDERS = (1, 1, 1, 1, 2, 4, 8, 16)


def flash_access(flash: Device) -> Access:
    """From FLASH_ACR of the F4, G0, L4 and WB."""
    return Access(flash.field(0, 0, 4), *(bool(flash.field(0, bit, 1)) for bit in (8, 9, 10)))


def check_wait_states(mhz: float, mhz_per_wait_state: float, access: Access) -> None:
    if mhz > mhz_per_wait_state * (access.wait_states + 1):
        raise Refused(f"flash needs more wait states at {mhz:g} MHz")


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
NEWER_USART = UartLayout(tuple(range(0, 0x30, 4)), 0x1C, 0x24, 0x28, 0x0C, 0x00, 1, 0x6000C0)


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


class _F4Clocks(Rcc):
    """On a board with an 8 MHz crystal, at 2.7 V or more."""

    _CR, _PLLCFGR, _CFGR = 0x00, 0x04, 0x08

    def __init__(self, enables: dict[int, int], wiring: Wiring) -> None:
        resets = {self._CR: 0x83, self._PLLCFGR: 0x2400_3010, self._CFGR: 0, 0x0C: 0}
        oscillators = {self._CR: {0: 1, 16: 17, 24: 25}}  # HSI, HSE, PLL
        super().__init__(resets | enables, oscillators, self._CFGR)
        self._wiring = wiring
        self.flash = Device("FLASH", {0x00: 0})
        self.power = Device("PWR", {0x00: 0x4000, 0x04: 0x4000}, self.bit(0x40, 28))
        for device in (self, self.flash, self.power):
            device.after_write = self._settle

    def _oscillators_mhz(self) -> tuple[int, int]:
        return 16 * self.field(self._CR, 0, 1), 8 * self.field(self._CR, 16, 1)

    def _vco_mhz(self) -> float:
        """0 if the PLL is off or out of range."""
        source = self._oscillators_mhz()[self.field(self._PLLCFGR, 22, 1)]
        given = source / max(self.field(self._PLLCFGR, 0, 6), 1)
        vco = given * self.field(self._PLLCFGR, 6, 9)
        return vco * (1 <= given <= 2 and 100 <= vco <= 432) * self.field(self._CR, 24, 1)

    def _core_mhz(self) -> float:
        pll = self._vco_mhz() / (2 * self.field(self._PLLCFGR, 16, 2) + 2)
        system = (*self._oscillators_mhz(), pll, 0)[self.field(self._CFGR, 0, 2)]
        return system / AHB_DIVIDERS[self.field(self._CFGR, 4, 4)]

    def bus_mhz(self, number: int) -> float:
        return self._core_mhz() / APB_DIVIDERS[self.field(self._CFGR, 7 + 3 * number, 3)]

    def feeds_generator(self) -> bool:
        """Its clock may be at most 48 MHz, and no less than a 16th of the core's."""
        return (
            self._core_mhz() / 16
            <= self._vco_mhz() / max(self.field(self._PLLCFGR, 24, 4), 1)
            <= 48
        )

    def _settle(self) -> None:
        mhz, limit = self._core_mhz(), 168 if self.power.field(0, 14, 1) else 144
        if not 0 < mhz <= limit:
            raise Refused(f"as it is set up, the part runs at up to {limit} MHz, not {mhz:g}")
        for bus in (1, 2):
            if self.bus_mhz(bus) > 42 * bus:
                raise Refused(f"APB{bus} would pass {42 * bus} MHz")
        check_wait_states(mhz, 30, flash_access(self.flash))
        self._wiring.on_clock(mhz, flash_access(self.flash))


def f407(wiring: Wiring) -> dict[int, Device]:
    ahb1enr, ahb2enr, apb1enr, apb2enr = 0x30, 0x34, 0x40, 0x44
    rcc = _F4Clocks({ahb1enr: 0x10_0000, ahb2enr: 0, apb1enr: 0, apb2enr: 0}, wiring)
    ports = [
        Gpio(f"GPIO{letter}", rcc.bit(ahb1enr, n), {"A": 0xA800_0000, "B": 0x280}.get(letter, 0))
        for n, letter in enumerate("ABCDE")
    ]
    pins = ports[0].routes(2, 7), ports[0].routes(3, 7)
    return {
        0x4000_4400: Uart(
            "USART2", _USART, rcc.bit(apb1enr, 17), pins, wiring, lambda: 1e6 * rcc.bus_mhz(1)
        ),
        0x4000_7000: rcc.power,
        **{0x4002_0000 + 0x400 * n: port for n, port in enumerate(ports)},
        0x4002_3800: rcc,
        0x4002_3C00: rcc.flash,
        0x5006_0800: Rng(rcc.bit(ahb2enr, 6), rcc.feeds_generator, wiring),
        Mpu.BASE: Mpu(),
    }
