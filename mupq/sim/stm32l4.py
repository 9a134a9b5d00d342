"""The STM32L476, L4R5 and WB55, which share a clock tree (RM0351, RM0432, RM0434).

The model works out the clocks, and refuses a speed that the flash or the regulator cannot take.
"""

from collections.abc import Callable

from mupq.sim import stm32_aes
from mupq.sim.devices import Device, Inert, Wiring
from mupq.sim.faults import Refused
from mupq.sim.mpu import Mpu
from mupq.sim.stm32 import (
    AHB_DIVIDERS,
    APB_DIVIDERS,
    NEWER_USART,
    Gpio,
    Rcc,
    Rng,
    Uart,
    check_wait_states,
    flash_access,
)

_CR, _CFGR, _PLLCFGR, _AHB1ENR, _AHB2ENR, _AHB3ENR = 0x00, 0x08, 0x0C, 0x48, 0x4C, 0x50
_APB1ENR1, _APB1ENR2, _APB2ENR, _CCIPR, _CRRCR, _EXTCFGR = 0x58, 0x5C, 0x60, 0x88, 0x98, 0x108
_RNG_PIPELINE = 12  # words
_MSI_MHZ = (0.1, 0.2, 0.4, 0.8, 1, 2, 4, 8, 16, 24, 32, 48)


class _Clocks(Rcc):
    """`limit` gives the fastest clock that the part can take as it is now set up, in MHz."""

    def __init__(self, mhz_per_wait_state: int, own: dict[int, int], wiring: Wiring) -> None:
        zeroed = (_CFGR, _AHB1ENR, _AHB2ENR, _APB1ENR1, _APB1ENR2, _APB2ENR, _CCIPR)
        super().__init__(
            dict.fromkeys(zeroed, 0) | {_CR: 0x63, _PLLCFGR: 0x1000} | own,
            {_CR: {0: 1, 8: 10, 16: 17, 24: 25}, _CRRCR: {0: 1}},  # MSI, HSI16, HSE, PLL; HSI48
            _CFGR,
        )
        self.flash = Device("FLASH", {0x00: 0x600})
        self.limit: Callable[[], int] = lambda: 80
        self._mhz_per_wait_state, self._wiring = mhz_per_wait_state, wiring
        self.after_write = self.flash.after_write = self._settle

    def _msi_mhz(self) -> float:
        step = self.field(_CR, 4, 4) if self.field(_CR, 3, 1) else 6
        return _MSI_MHZ[step] * self.field(_CR, 0, 1) if step < len(_MSI_MHZ) else 0

    def _hsi_mhz(self) -> float:
        return 16 * self.field(_CR, 8, 1)

    def _pll_divider(self) -> int:
        """0 if the output for the core is off."""
        return 2 * (self.field(_PLLCFGR, 25, 2) + 1) * self.field(_PLLCFGR, 24, 1)

    def _pll_mhz(self) -> float:
        source = {1: self._msi_mhz(), 2: self._hsi_mhz()}.get(self.field(_PLLCFGR, 0, 2), 0)
        vco = source / (self.field(_PLLCFGR, 4, 4) + 1) * self.field(_PLLCFGR, 8, 7)
        runs = self.field(_CR, 24, 1) and self._pll_divider() and 64 <= vco <= 344
        return vco / self._pll_divider() if runs else 0

    def _system_mhz(self) -> float:
        return (self._msi_mhz(), self._hsi_mhz(), 0, self._pll_mhz())[self.field(_CFGR, 0, 2)]

    def _core_mhz(self) -> float:
        return self._system_mhz() / AHB_DIVIDERS[self.field(_CFGR, 4, 4)]

    def _settle(self) -> None:
        mhz = self._core_mhz()
        if not mhz:
            raise Refused("the core's new clock is off, out of range or not modelled")
        if mhz > self.limit():
            raise Refused(f"as it is set up, the part runs at {self.limit()} MHz, not {mhz:g}")
        check_wait_states(mhz, self._mhz_per_wait_state, flash_access(self.flash))
        self._wiring.on_clock(mhz, flash_access(self.flash))

    def uart_hz(self, select_shift: int, bus_shift: int) -> Callable[[], float]:
        """The clock of a UART, by the places of its field in CCIPR and of its bus's in CFGR."""

        def hz() -> float:
            bus = self._core_mhz() / APB_DIVIDERS[self.field(_CFGR, bus_shift, 3)]
            sources = (bus, self._system_mhz(), self._hsi_mhz(), 0)
            return 1e6 * sources[self.field(_CCIPR, select_shift, 2)]

        return hz

    def has_48_mhz(self) -> bool:
        hsi48, msi48 = bool(self.field(_CRRCR, 0, 1)), self._msi_mhz() == 48
        return (hsi48, False, False, msi48)[self.field(_CCIPR, 26, 2)]


class _WirelessClocks(_Clocks):
    def __init__(self, wiring: Wiring) -> None:
        own = {_CFGR: 0x7_0000, _AHB3ENR: 0x208_0000, _CRRCR: 0, _EXTCFGR: 0x3_0000}
        super().__init__(18, own, wiring)
        self.limit = lambda: 64 if self.field(_EXTCFGR, 4, 4) else 32  # the radio's bus

    def _pll_divider(self) -> int:
        return (self.field(_PLLCFGR, 29, 3) + 1) * self.field(_PLLCFGR, 28, 1)


def l476(wiring: Wiring) -> dict[int, Device]:
    rcc = _Clocks(16, {}, wiring)
    port = Gpio("GPIOA", rcc.bit(_AHB2ENR, 0), 0xABFF_FFFF)
    pins = port.routes(2, 7), port.routes(3, 7)
    uart = Uart("USART2", NEWER_USART, rcc.bit(_APB1ENR1, 17), pins, wiring, rcc.uart_hz(2, 8))
    return {
        # Bank 2 takes this block up to RAM. We know of no promise that a write to it faults.
        0x1FFF_0000: Inert("system memory", 0x1_0000),
        0x4000_4400: uart,
        0x4002_1000: rcc,
        0x4002_2000: rcc.flash,
        0x4800_0000: port,
        0x5006_0800: Rng(rcc.bit(_AHB2ENR, 18), rcc.has_48_mhz, wiring),
        Mpu.BASE: Mpu(),
    }


def l4r5(wiring: Wiring) -> dict[int, Device]:
    rcc = _Clocks(20, {_AHB1ENR: 0x100, _APB1ENR1: 0x400, _CRRCR: 0}, wiring)
    pwr = Device("PWR", {0x00: 0x200, 0x04: 0, 0x14: 0, 0x80: 0x100}, rcc.bit(_APB1ENR1, 28))
    rcc.limit = lambda: 120  # that needs boost mode, but pqm4's images run without it
    port = Gpio("GPIOG", rcc.bit(_AHB2ENR, 6), 0xFFFF_FFFF)
    powered, tx, rx = pwr.bit(0x04, 9), port.routes(7, 8), port.routes(8, 8)  # IOSV feeds port G
    pins = (lambda: powered() and tx()), (lambda: powered() and rx())
    hz = rcc.uart_hz(10, 8)
    return {
        0x4000_7000: pwr,
        0x4000_8000: Uart(
            "LPUART1", NEWER_USART, rcc.bit(_APB1ENR2, 0), pins, wiring, lambda: 256 * hz()
        ),
        0x4002_1000: rcc,
        0x4002_2000: rcc.flash,
        0x4800_1800: port,
        0x5006_0800: Rng(rcc.bit(_AHB2ENR, 18), rcc.has_48_mhz, wiring, _RNG_PIPELINE),
        Mpu.BASE: Mpu(),
    }


def wb55(wiring: Wiring) -> dict[int, Device]:
    rcc = _WirelessClocks(wiring)
    port = Gpio("GPIOB", rcc.bit(_AHB2ENR, 1), 0xFFFF_FEBF)
    pins = port.routes(6, 7), port.routes(7, 7)
    uart = Uart("USART1", NEWER_USART, rcc.bit(_APB2ENR, 14), pins, wiring, rcc.uart_hz(0, 11))
    return {
        0x4001_3800: uart,
        0x4800_0400: port,
        stm32_aes.BASE: stm32_aes.Aes(wiring.now, wiring.on_change, rcc.bit(_AHB2ENR, 16)),
        0x5800_0000: rcc,
        0x5800_1000: Rng(rcc.bit(_AHB3ENR, 18), rcc.has_48_mhz, wiring, _RNG_PIPELINE),
        0x5800_4000: rcc.flash,
        Mpu.BASE: Mpu(),
    }
