"""Maps peripherals into a core's memory. An access that one refuses is a bus fault."""

from collections.abc import Mapping

from mupq.sim.cpu import Cpu
from mupq.sim.devices import Device
from mupq.sim.faults import Cause, Refused
from mupq.sim.mpu import Mpu


def attach(cpu: Cpu, devices: Mapping[int, Device], mpu: Mpu | None = None) -> None:
    def refuse(access: str, address: int, why: Refused) -> None:
        cpu.abort(cpu.fault(f"{access} {address:#010x}: {why}", Cause.BUS, address))

    def forbidden(access: str, address: int, *, writing: bool) -> bool:
        if mpu is None or not mpu.forbids(address, writing=writing):
            return False
        text = f"{access} {address:#010x}: the MPU forbids it"
        cpu.abort(cpu.fault(text, Cause.PROTECTED, address))
        return True

    def on_load(_uc: object, offset: int, size: int, base: int) -> int:
        if forbidden("read of", base + offset, writing=False):
            return 0
        try:
            return devices[base].load(offset, size)
        except Refused as why:
            refuse("read of", base + offset, why)
            return 0

    def on_store(_uc: object, offset: int, size: int, value: int, base: int) -> None:
        if forbidden("write to", base + offset, writing=True):
            return
        try:
            devices[base].store(offset, size, value)
        except Refused as why:
            refuse("write to", base + offset, why)

    for base, device in devices.items():
        cpu.uc.mmio_map(base, device.size, on_load, base, on_store, base)
