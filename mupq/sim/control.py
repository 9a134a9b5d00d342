"""The core's own registers: SysTick, the System Control Block and the cycle counter."""

from collections.abc import Callable

from mupq.sim import armv6m
from mupq.sim.cpu import Cpu
from mupq.sim.devices import Device
from mupq.sim.faults import Cause, Fault, Refused
from mupq.sim.mpu import Mpu

HARD_FAULT, MEMORY_FAULT, BUS_FAULT, USAGE_FAULT, SYSTICK = 3, 4, 5, 6, 15

_CSR, _RVR, _CVR = 0x010, 0x014, 0x018
_CPUID, _ICSR, _VTOR, _AIRCR, _SCR, _CCR = range(0xD00, 0xD18, 4)
_SHPR1, _SHPR2, _SHPR3, _SHCSR, _CFSR, _HFSR, _DFSR, _MMFAR, _BFAR = range(0xD18, 0xD3C, 4)
_CPACR, _MPU_TYPE, _DEMCR, _FPCCR = 0xD88, 0xD90, 0xDFC, 0xF34

_ENABLE, _TICKINT, _CLKSOURCE, _COUNTFLAG = 1, 2, 4, 1 << 16
_PENDSTCLR, _PENDSTSET = 1 << 25, 1 << 26


class SysTick:
    """The 24-bit down counter, worked out from the clock when someone looks."""

    def __init__(self) -> None:
        self.control = self.reload = self.value = 0
        self.counted = self.pending = False
        self._time = 0  # when `value` was true

    @property
    def _divider(self) -> int:
        return 1 if self.control & _CLKSOURCE else 8  # STM32 parts feed it HCLK / 8

    def next_zero(self) -> int | None:
        """When the counter next steps from 1 to 0."""
        if not self.control & _ENABLE or self.value == self.reload == 0:
            return None
        return self._time + (self.value or self.reload + 1) * self._divider

    def advance(self, now: int) -> None:
        zero = self.next_zero()
        if zero is None:
            self._time = now
            return
        if now >= zero:
            self.counted = True
            self.pending |= bool(self.control & _TICKINT)
        ticks = (now - self._time) // self._divider
        self._time += ticks * self._divider
        self.value -= ticks
        if self.value < 0:
            self.value %= self.reload + 1


class SystemControl(Device):
    size = 0x1000
    BASE = 0xE000_E000

    def __init__(self, cpu: Cpu, mpu: Mpu | None = None) -> None:
        zeroed = (_CSR, _RVR, _CVR, *range(_ICSR, _BFAR + 4, 4), _CPACR, _MPU_TYPE, _DEMCR)
        resets = {_CPUID: cpu.board.core.cpuid, _AIRCR: 0xFA05_0000, _CCR: 0x200}
        resets[_FPCCR] = 0xC000_0000
        super().__init__("the system control space", dict.fromkeys(zeroed, 0) | resets)
        self._cpu, self._mpu = cpu, mpu
        self.before_tracing_changes: Callable[[], None] = lambda: None
        self.systick = SysTick()
        self.active: list[int] = []  # exception numbers, innermost last

    @property
    def vector_table(self) -> int:
        return self.registers[_VTOR] or self._cpu.board.flash.start  # flash boots at address 0

    @property
    def systick_priority(self) -> int:
        return self.registers[_SHPR3] >> 24

    @property
    def tracing(self) -> bool:
        return bool(self.registers[_DEMCR] >> 24 & 1)

    def record(self, fault: Fault, masked: bool) -> int:
        """Sets the fault status registers, and returns the exception to take."""
        self.registers[_CFSR] |= fault.cause
        if fault.cause == Cause.BUS:
            self.registers[_BFAR] = fault.address
        number, enable = (USAGE_FAULT, 18) if fault.cause >> 16 else (BUS_FAULT, 17)
        if fault.cause == Cause.PROTECTED:
            self.registers[_MMFAR] = fault.address
            number, enable = MEMORY_FAULT, 16
        if fault.cause and self.registers[_SHCSR] >> enable & 1 and not (masked or self.active):
            return number
        self.registers[_HFSR] |= 1 << 30  # FORCED
        return HARD_FAULT

    def load(self, offset: int, size: int) -> int:
        if self._mpu and 0 <= offset - _MPU_TYPE < Mpu.size:
            return self._mpu.load(offset - _MPU_TYPE, size)
        return super().load(offset, size)

    def store(self, offset: int, size: int, value: int) -> None:
        if self._mpu and 0 <= offset - _MPU_TYPE < Mpu.size:
            self._mpu.store(offset - _MPU_TYPE, size, value)
            self._mpu.check_spares((self._cpu.board.flash, *self._cpu.ram))
        else:
            super().store(offset, size, value)

    def _check(self, offset: int, size: int) -> None:
        if self._cpu.board.core.is_armv6m and offset & ~3 in armv6m.ABSENT_REGISTERS:
            raise Refused("ARMv6-M has no such register")
        super()._check(offset, size)

    def _tick(self) -> None:
        engine, was_pending = self._cpu.engine, self.systick.pending
        self.systick.advance(engine.cycles)
        if self.systick.pending and not was_pending:
            engine.deadline = 0

    def read(self, offset: int) -> int:
        tick = self.systick
        self._tick()
        if offset == _CSR:
            counted, tick.counted = tick.counted, False
            if counted:
                self._cpu.engine.quiet = 0
            return tick.control | counted * _COUNTFLAG
        if offset == _CVR:
            self._cpu.engine.quiet = 0
            return tick.value
        if offset == _ICSR:
            return tick.pending * _PENDSTSET | (self.active[-1] if self.active else 0)
        return self.registers[offset]

    def write(self, offset: int, value: int) -> None:
        tick, engine = self.systick, self._cpu.engine
        self._tick()
        engine.deadline = 0  # the next event may have moved
        if offset == _DEMCR:
            self.before_tracing_changes()
        if offset == _CVR:
            tick.value, tick.counted = 0, False
        elif offset == _ICSR:
            if value & (1 << 28 | 1 << 31):
                raise Refused("PendSV and NMI are not modelled")
            tick.pending = bool(value & _PENDSTSET or (tick.pending and not value & _PENDSTCLR))
        elif offset in (_CFSR, _HFSR, _DFSR):
            self.registers[offset] &= ~value
        elif offset == _AIRCR:
            if value & 4:
                raise Refused("a system reset is not modelled")
        elif offset != _CPUID:
            self.registers[offset] = value & 0xFF_FFFF if offset == _RVR else value
        tick.control, tick.reload = self.registers[_CSR] & 7, self.registers[_RVR]
        engine.fpu_enabled = (
            self._cpu.board.core.has_fpu and self.registers[_CPACR] >> 20 & 5 == 5  # CP10, CP11
        )
        engine.trap_unaligned = bool(self.registers[_CCR] & 8)
        engine.trap_divide = bool(self.registers[_CCR] & 16)


class CycleCounter(Device):
    """DWT_CTRL and DWT_CYCCNT. Without TRCENA in DEMCR it stands still, and takes no write."""

    BASE = 0xE000_1000
    _CTRL, _CYCCNT = 0, 4

    def __init__(self, cpu: Cpu, control: SystemControl) -> None:
        super().__init__("DWT", {self._CTRL: 0x4000_0000, self._CYCCNT: 0})
        self._engine, self._control, self._time = cpu.engine, control, 0
        control.before_tracing_changes = self._advance

    def _advance(self) -> None:
        if self.registers[self._CTRL] & 1 and self._control.tracing:
            count = self.registers[self._CYCCNT] + self._engine.cycles - self._time
            self.registers[self._CYCCNT] = count & 0xFFFF_FFFF
        self._time, self._engine.quiet = self._engine.cycles, 0

    def read(self, offset: int) -> int:
        self._advance()
        return super().read(offset)

    def write(self, offset: int, value: int) -> None:
        if not self._control.tracing:
            raise Refused("the clock of DWT is off")
        self._advance()
        super().write(offset, value)
