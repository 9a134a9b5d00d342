"""The MK64F's peripherals, as far as the firmware touches them (K64P144M120SF5RM)."""

from collections.abc import Callable

from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused
from mupq.sim.flash import Access

_SCGC4, _SCGC5, _SCGC6, _CLKDIV1 = 0x34, 0x38, 0x3C, 0x44
_RESET_HZ, _EXTERNAL_HZ = 20_971_520, 50_000_000


class _Narrow(Device):
    """A block whose registers have `width` bytes."""

    width = 1

    def _check(self, offset: int, size: int) -> None:
        if offset not in self.registers or size != self.width:
            raise Refused(f"{self.name} has no modelled register of this size here")
        if not self.clocked():
            raise Refused(f"the clock of {self.name} is off")

    def load(self, offset: int, size: int) -> int:
        self._check(offset, size)
        return self.read(offset)

    def store(self, offset: int, size: int, value: int) -> None:
        self._check(offset, size)
        self.write(offset, value & (1 << 8 * size) - 1)


class _Watchdog(_Narrow):
    width = 2
    _STCTRLH, _UNLOCK, _KEYS, _WINDOW_CYCLES = 0x0, 0xE, (0xC520, 0xD928), 256
    _ALLOWUPDATE = 1 << 4

    def __init__(self, wiring: Wiring) -> None:
        super().__init__("WDOG", {self._STCTRLH: 0x1D3, self._UNLOCK: 0xD928})
        self._wiring, self._keys_seen = wiring, 0
        self._opened_at: int | None = 0  # at reset or by a key; None once it has been set up

    @property
    def running(self) -> bool:
        return bool(self.registers[self._STCTRLH] & 1)

    def write(self, offset: int, value: int) -> None:
        if self._opened_at is None:
            if not self.registers[self._STCTRLH] & self._ALLOWUPDATE:
                raise Refused("the watchdog was set up without ALLOWUPDATE")
            self._opened_at = self._wiring.now()
        if self._wiring.now() - self._opened_at > self._WINDOW_CYCLES:
            raise Refused("the watchdog must be set up within 256 cycles of reset or unlocking")
        if offset == self._UNLOCK and value == self._KEYS[self._keys_seen % 2]:
            self._keys_seen += 1
        elif offset == self._STCTRLH and self._keys_seen == 2:
            super().write(offset, value)
            self._keys_seen, self._opened_at = 0, None
        else:
            raise Refused("the watchdog needs its two keys, in order")


class _Mcg(_Narrow):
    _C1, _C2, _C5, _C6, _S = 0, 1, 4, 5, 6
    _FLL, _INTERNAL, _EXTERNAL, _PLL = range(4)
    _LIMITS = ((28, "core", 120), (24, "bus", 60), (20, "FlexBus", 50), (16, "flash", 25))  # MHz

    def __init__(self, sim: Device, wiring: Wiring) -> None:
        resets = {self._C1: 0x04, self._C2: 0x80, self._C5: 0, self._C6: 0, self._S: 0}
        super().__init__("MCG", resets)
        self._sim, self._wiring = sim, wiring
        self.after_write = sim.after_write = self._settle

    def _source(self) -> int:
        return self.registers[self._C1] >> 6 or self._PLL * (self.registers[self._C6] >> 6 & 1)

    def _output_hz(self) -> float:
        reference = _EXTERNAL_HZ / ((self.registers[self._C5] & 31) + 1)
        pll = reference * ((self.registers[self._C6] & 31) + 24) if 2e6 <= reference <= 4e6 else 0
        fll = _RESET_HZ if self.registers[self._C1] & 4 else 0
        return (fll, 0, _EXTERNAL_HZ, pll)[self._source()]

    def hz(self, divider_shift: int = 28) -> float:
        return self._output_hz() / ((self._sim.registers[_CLKDIV1] >> divider_shift & 15) + 1)

    def read(self, offset: int) -> int:
        if offset != self._S:
            return self.registers[offset]
        internal, pll = self.registers[self._C1] >> 2 & 1, self.registers[self._C6] >> 6 & 1
        return self._source() << 2 | internal << 4 | pll * 0x60

    def _settle(self) -> None:
        if not self._output_hz():
            raise Refused("the core's new clock is out of range or not modelled")
        for shift, name, mhz in self._LIMITS:
            if self.hz(shift) > mhz * 1e6:
                raise Refused(f"the {name} clock would pass {mhz} MHz")
            if (self._sim.field(_CLKDIV1, shift, 4) + 1) % (self._sim.field(_CLKDIV1, 28, 4) + 1):
                raise Refused(f"the {name} clock must divide the core's")
        # A read takes one cycle of the flash's own clock. Its cache and prefetch are on from reset.
        self._wiring.on_clock(self.hz() / 1e6, Access(round(self.hz() / self.hz(16)) - 1))


class _Uart(_Narrow):
    _BDH, _BDL, _C2, _S1, _D, _C4 = 0, 1, 3, 4, 7, 0xA
    _RE, _TE, _RDRF, _IDLE_STATUS = 1 << 2, 1 << 3, 1 << 5, 0xC0
    _RX_PIN, _TX_PIN = 0x40, 0x44

    def __init__(
        self, sim: Device, port: Device, mcg: _Mcg, watchdog: _Watchdog, wiring: Wiring
    ) -> None:
        zeroed = dict.fromkeys((self._BDH, self._C2, self._S1, self._D, self._C4), 0)
        super().__init__("UART0", zeroed | {self._BDL: 4}, sim.bit(_SCGC4, 10))
        self._port, self._mcg, self._watchdog, self._wiring = port, mcg, watchdog, wiring

    def _works(self, direction: int, pin: int) -> bool:
        return bool(self.registers[self._C2] & direction) and self._port.read(pin) >> 8 & 7 == 3

    def read(self, offset: int) -> int:
        has_input = bool(self._wiring.incoming) and self._works(self._RE, self._RX_PIN)
        if offset == self._S1:
            if not has_input:
                self._wiring.on_empty_poll()
            return self._IDLE_STATUS | has_input * self._RDRF
        if offset == self._D and has_input:
            self.registers[offset] = self._wiring.take()
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        if offset != self._D:
            super().write(offset, value)
            return
        whole = (self.registers[self._BDH] & 31) << 8 | self.registers[self._BDL]
        if not whole or not self._works(self._TE, self._TX_PIN):
            raise Refused("UART0 needs TE, a baud rate and its pin to send")
        if self._watchdog.running:
            raise Refused("the watchdog is still running, and would reset the chip")
        self._wiring.baud = self._mcg.hz() / (16 * whole + (self.registers[self._C4] & 31) / 2)
        self._wiring.on_send(value)


class _Rnga(Device):
    _CR, _SR, _OR = 0x0, 0x4, 0xC

    def __init__(self, clocked: Callable[[], bool], wiring: Wiring) -> None:
        super().__init__("RNGA", dict.fromkeys((self._CR, self._SR, self._OR), 0), clocked)
        self._wiring = wiring

    def read(self, offset: int) -> int:
        ready = self.registers[self._CR] & 0x11 == 1  # GO, and not SLP
        if offset == self._SR:
            return 0x1_0000 | ready << 8
        if offset == self._OR:
            self._wiring.on_change()
            return self._wiring.entropy.getrandbits(32) if ready else 0
        return self.registers[offset]


def k64f(wiring: Wiring) -> dict[int, Device]:
    resets = {_SCGC4: 0xF010_0030, _SCGC5: 0x4_0182, _SCGC6: 0x4000_0001, _CLKDIV1: 0x1_0000}
    sim = Device("SIM", resets)
    port = Device("PORTB", dict.fromkeys(range(0, 0x80, 4), 0), sim.bit(_SCGC5, 10))
    mcg, watchdog = _Mcg(sim, wiring), _Watchdog(wiring)
    return {
        0x4002_9000: _Rnga(sim.bit(_SCGC6, 9), wiring),
        0x4004_8000: sim,
        0x4004_A000: port,
        0x4005_2000: watchdog,
        0x4006_4000: mcg,
        0x4006_5000: _Narrow("OSC", {0: 0}),
        0x4006_A000: _Uart(sim, port, mcg, watchdog, wiring),
    }
