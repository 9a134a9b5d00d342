"""The STM32U5A5's peripherals, as far as the firmware touches them (RM0456)."""

from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused
from mupq.sim.flash import Access
from mupq.sim.mpu import Armv8Mpu
from mupq.sim.stm32 import NEWER_USART, Gpio, Rcc, Rng, Uart, check_wait_states

_CR, _CFGR1, _PLL1CFGR, _PLL1DIVR = 0x00, 0x1C, 0x28, 0x34
_AHB2ENR1, _AHB3ENR, _APB2ENR, _CCIPR1 = 0x8C, 0x94, 0xA4, 0xE0
_VOSR, _BOOSTEN, _MOST_MHZ_UNBOOSTED = 0x0C, 18, 55

# By the field VOS, from range 4 to range 1: the most MHz, and those of each wait state.
_RANGES = ((24, 8), (55, 12.5), (110, 25), (160, 32))


class _Power(Device):
    def __init__(self, rcc: Rcc) -> None:
        super().__init__("PWR", {_VOSR: 0x8000}, rcc.bit(_AHB3ENR, 2))
        self._rcc = rcc

    @property
    def boosts(self) -> bool:
        """The booster takes its clock from the input of PLL1."""
        return bool(self.field(_VOSR, _BOOSTEN, 1) and self._rcc.field(_PLL1CFGR, 0, 2))

    def read(self, offset: int) -> int:
        return self.registers[offset] & ~(1 << 14) | 1 << 15 | self.boosts << 14


class _Clocks(Rcc):
    def __init__(self, wiring: Wiring) -> None:
        zeroed = dict.fromkeys((_CFGR1, _PLL1CFGR, _AHB3ENR, _APB2ENR, _CCIPR1), 0)
        resets = {_CR: 0x35, _PLL1DIVR: 0x101_0280, _AHB2ENR1: 0xC000_0000}
        oscillators = {_CR: {0: 2, 8: 10, 12: 13, 24: 25}}  # MSIS, HSI16, HSI48, PLL1
        super().__init__(zeroed | resets, oscillators, _CFGR1)
        self._wiring = wiring
        self.power = _Power(self)
        self.flash, self.cache = Device("FLASH", {0: 0}), Device("ICACHE", {0: 4, 4: 0})
        for device in (self, self.power, self.flash, self.cache):
            device.after_write = self._settle

    def hsi_mhz(self) -> float:
        return 16 * self.field(_CR, 8, 1)

    def _pll_mhz(self) -> float:
        given = self.hsi_mhz() * (self.field(_PLL1CFGR, 0, 2) == 2)
        given /= self.field(_PLL1CFGR, 8, 4) + 1
        vco, r = given * (self.field(_PLL1DIVR, 0, 9) + 1), self.field(_PLL1DIVR, 24, 7) + 1
        least, most = (8, 16) if self.field(_PLL1CFGR, 2, 2) == 3 else (4, 8)
        in_range = least <= given <= most and 128 <= vco <= 544 and (r == 1 or r % 2 == 0)
        return vco / r * in_range * self.field(_CR, 24, 1) * self.field(_PLL1CFGR, 18, 1)

    def core_mhz(self) -> float:
        return (4, self.hsi_mhz(), 0, self._pll_mhz())[self.field(_CFGR1, 0, 2)]

    def _settle(self) -> None:
        mhz, (limit, step) = self.core_mhz(), _RANGES[self.power.field(_VOSR, 16, 2)]
        limit = limit if self.power.boosts else min(limit, _MOST_MHZ_UNBOOSTED)
        if not 0 < mhz <= limit:
            raise Refused(f"as it is set up, the part runs at up to {limit} MHz, not {mhz:g}")
        cached = bool(self.cache.field(0, 0, 1))
        access = Access(self.flash.field(0, 0, 4), bool(self.flash.field(0, 8, 1)), cached, cached)
        check_wait_states(mhz, step, access)
        self._wiring.on_clock(mhz, access)


class _Rng(Rng):
    """Its words stay weak after a seed error until firmware has pulsed CONDRST."""

    _CONDRST = 1 << 30

    def write(self, offset: int, value: int) -> None:
        if offset != self._CR:
            super().write(offset, value)
            return
        if self.registers[offset] & ~value & self._CONDRST:
            self.registers[self._SR] &= ~self._SECS
            self._weak_words = 0
        self.registers[offset] = value

    def _recover(self, words: int) -> None:
        """Neither a restart nor reading helps."""


def u5a5(wiring: Wiring) -> dict[int, Device]:
    rcc = _Clocks(wiring)
    port = Gpio("GPIOA", rcc.bit(_AHB2ENR1, 0), 0xABFF_FFFF)
    pins = port.routes(9, 7), port.routes(10, 7)

    def uart_hz() -> float:
        return 1e6 * (rcc.core_mhz(), rcc.core_mhz(), rcc.hsi_mhz(), 0)[rcc.field(_CCIPR1, 0, 2)]

    return {
        0x4001_3800: Uart("USART1", NEWER_USART, rcc.bit(_APB2ENR, 14), pins, wiring, uart_hz),
        0x4002_2000: rcc.flash,
        0x4003_0400: rcc.cache,
        0x4202_0000: port,
        0x420C_0800: _Rng(rcc.bit(_AHB2ENR1, 18), rcc.bit(_CR, 12), wiring),
        0x4602_0800: rcc.power,
        0x4602_0C00: rcc,
        Armv8Mpu.BASE: Armv8Mpu(),
    }
