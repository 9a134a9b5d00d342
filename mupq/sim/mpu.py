"""The memory protection unit, as far as a guard below the stack takes it."""

from collections.abc import Iterable

from mupq.catalog.definitions import Region
from mupq.sim.devices import Device
from mupq.sim.faults import Refused

_TYPE, _CTRL, _RNR, _RBAR, _RASR = range(0, 0x14, 4)  # ARMv8-M has RLAR in place of RASR
_ENABLE, _PRIVDEFENA, _VALID, _READ_ONLY = 1, 4, 1 << 4, 1 << 2
_ACCESS_AND_SUBREGIONS = 0x0700_FF00
_REGIONS, _LEAST_BYTES = 8, 256  # ARMv6-M has no smaller region


class Mpu(Device):
    """Regions without any access, over the default map. A chip that has one lists it at BASE."""

    BASE, size = 0xE000_ED90, 0x14

    def __init__(self) -> None:
        super().__init__("the MPU", {_TYPE: _REGIONS << 8, _CTRL: 0, _RNR: 0, _RBAR: 0, _RASR: 0})
        self._regions = [{_RBAR: 0, _RASR: 0} for _ in range(_REGIONS)]
        self._guarded: list[Region] = []

    def forbids(self, address: int, *, writing: bool) -> bool:
        return any(region.holds(address) for region in self._guarded)

    def check_spares(self, memories: Iterable[Region]) -> None:
        """Accesses to flash and RAM do not pass through this model."""
        if any(m.start < g.end and g.start < m.end for m in memories for g in self._guarded):
            raise Refused("a region of the MPU over flash or RAM is not modelled")

    def read(self, offset: int) -> int:
        return self._regions[self.registers[_RNR]].get(offset, self.registers[offset])

    def write(self, offset: int, value: int) -> None:
        if offset == _RNR and value >= _REGIONS:
            raise Refused(f"the MPU has only {_REGIONS} regions")
        if offset in (_RBAR, _RASR):
            self._regions[self.registers[_RNR]][offset] = value
        elif offset != _TYPE:
            self.registers[offset] = value
        self._guarded = []
        if self.registers[_CTRL] & _ENABLE:
            if not self.registers[_CTRL] & _PRIVDEFENA:
                raise Refused("the MPU without the default map is not modelled")
            enabled = (region for region in self._regions if region[_RASR] & _ENABLE)
            self._guarded = [self._span(region[_RBAR], region[_RASR]) for region in enabled]

    def _span(self, rbar: int, rasr: int, /) -> Region:
        size = 2 << (rasr >> 1 & 31)
        if rasr & _ACCESS_AND_SUBREGIONS or size < _LEAST_BYTES:
            raise Refused(f"only closed regions of {_LEAST_BYTES} bytes or more are modelled")
        if rbar & _VALID:
            raise Refused("choosing a region through RBAR is not modelled")
        if (rbar & ~31) % size:
            raise Refused("a region of the MPU must be aligned to its size")
        return Region(rbar & ~31, size)


class Armv8Mpu(Mpu):
    """Its regions have a base and a limit, and can always be read."""

    def forbids(self, address: int, *, writing: bool) -> bool:
        return writing and super().forbids(address, writing=writing)

    def _span(self, rbar: int, rlar: int, /) -> Region:
        if not rbar & _READ_ONLY:
            raise Refused("only read-only regions are modelled")
        start, end = rbar & ~31, (rlar | 31) + 1
        return Region(start, max(0, end - start))
