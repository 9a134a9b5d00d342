"""The STM32G031's peripherals, as far as the firmware touches them (RM0444). It has no RNG."""

from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Refused
from mupq.sim.mpu import Mpu
from mupq.sim.stm32 import NEWER_USART, Gpio, Uart, check_wait_states, flash_access

_CR, _CFGR, _PLLCFGR, _IOPENR, _APBENR1 = 0x00, 0x08, 0x0C, 0x34, 0x3C
_HSI_MHZ, _MHZ_PER_WAIT_STATE = 16, 24


class _Rcc(Device):
    _PLLON, _PLLREN, _FROM_HSI, _SW_PLL = 1 << 24, 1 << 28, 2, 2

    def __init__(self, flash: Device, wiring: Wiring) -> None:
        super().__init__("RCC", {_CR: 0x500, _CFGR: 0, _PLLCFGR: 0x1000, _IOPENR: 0, _APBENR1: 0})
        self._flash, self._wiring = flash, wiring
        self.after_write = flash.after_write = self._settle

    def read(self, offset: int) -> int:
        value = self.registers[offset]
        if offset == _CR:
            return value & ~(1 << 25) | (value & self._PLLON) << 1  # PLLRDY follows PLLON
        return value & ~0x38 | (value & 7) << 3 if offset == _CFGR else value  # SWS follows SW

    def _settle(self) -> None:
        check_wait_states(self.mhz(), _MHZ_PER_WAIT_STATE, flash_access(self._flash))
        self._wiring.on_clock(self.mhz(), flash_access(self._flash))

    def mhz(self) -> float:
        if self.field(_CFGR, 0, 3) != self._SW_PLL:
            return _HSI_MHZ
        plan = self.registers[_PLLCFGR]
        if not (self.registers[_CR] & self._PLLON and plan & self._PLLREN):
            raise Refused("the PLL's R output is off")
        vco = _HSI_MHZ / ((plan >> 4 & 7) + 1) * (plan >> 8 & 0x7F)
        mhz = vco / ((plan >> 29) + 1)
        if plan & 3 != self._FROM_HSI or not 96 <= vco <= 344 or plan >> 29 == 0 or mhz > 64:
            raise Refused("the PLL's settings are out of range")
        return mhz


def g031(wiring: Wiring) -> dict[int, Device]:
    flash = Device("FLASH", {0x00: 0x4_0600})
    rcc = _Rcc(flash, wiring)
    port = Gpio("GPIOA", rcc.bit(_IOPENR, 0), 0xEBFF_FFFF)
    pins = port.routes(2, 1), port.routes(3, 1)
    return {
        0x4000_4400: Uart(
            "USART2", NEWER_USART, rcc.bit(_APBENR1, 17), pins, wiring, lambda: 1e6 * rcc.mhz()
        ),
        0x4002_1000: rcc,
        0x4002_2000: flash,
        0x5000_0000: port,
        Mpu.BASE: Mpu(),
    }
