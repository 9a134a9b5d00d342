"""The one peripheral of Arm's MPS2 that the firmware touches: the CMSDK UART (DDI 0479)."""

from mupq.sim.devices import Device, Inert, Wiring
from mupq.sim.faults import Refused
from mupq.sim.mpu import Mpu

_DATA, _STATE, _CTRL, _BAUDDIV = 0x00, 0x04, 0x08, 0x10
_TX, _RX = 1, 2  # in both STATE and CTRL
_HZ, _LEAST_DIVISOR = 25_000_000, 16


class _Uart(Device):
    def __init__(self, wiring: Wiring) -> None:
        super().__init__("UART0", dict.fromkeys((_DATA, _STATE, _CTRL, _BAUDDIV), 0))
        self._wiring = wiring

    def _works(self, direction: int) -> bool:
        return self.registers[_CTRL] & direction > 0 and self.registers[_BAUDDIV] >= _LEAST_DIVISOR

    def read(self, offset: int) -> int:
        has_input = bool(self._wiring.incoming) and self._works(_RX)
        if offset == _STATE:
            if not has_input:
                self._wiring.on_empty_poll()
            return has_input * _RX
        if offset == _DATA and has_input:
            self.registers[offset] = self._wiring.take()
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        if offset != _DATA:
            super().write(offset, value)
        elif not self._works(_TX):
            raise Refused("UART0 needs its transmitter enabled, and a divisor of 16 or more")
        else:
            self._wiring.baud = _HZ / self.registers[_BAUDDIV]
            self._wiring.on_send(value & 0xFF)


def an386(wiring: Wiring) -> dict[int, Device]:
    return {
        0x1F00_0000: Inert("the reserved addresses below RAM", 0x100_0000),
        0x4000_4000: _Uart(wiring),
        Mpu.BASE: Mpu(),
    }
