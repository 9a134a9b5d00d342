"""A whole board: the core from reset, with its exceptions and peripherals."""

import random

from unicorn import arm_const as arm

from mupq.sim import bus, exceptions
from mupq.sim.boards import Board
from mupq.sim.control import HARD_FAULT, SYSTICK, CycleCounter, SystemControl
from mupq.sim.cpu import REGISTERS, Cpu
from mupq.sim.devices import Device, Wiring
from mupq.sim.faults import Cause, Fault, SimulationError
from mupq.sim.flash import Access
from mupq.sim.gdb import Debugger, Signal
from mupq.sim.image import Image
from mupq.sim.mpu import Mpu
from mupq.sim.native import LR, SP, Stop

# Firmware that reads the UART's status this often without sending is waiting for the host. Each
# further read stands for many, so that its time-outs pass quickly.
_POLLS_TO_LISTEN = 16
_CYCLES_PER_POLL = 20_000
_INTERRUPT_CYCLES = 10_000  # ample for a handler to run, and for its idle loop to be seen again


class System:
    def __init__(
        self,
        image: Image,
        board: Board,
        seed: int | bytes | None,
        strict: bool,
        clock: int | None = None,
    ) -> None:
        """With `clock`, flash is priced as at that many MHz, whatever the firmware sets."""
        self.cpu = cpu = Cpu(image, board, strict)
        cpu.use_banks()
        self.mhz: float = clock or board.mhz
        self._pinned, self._access = bool(clock), board.chip.flash.at(clock or 0)
        cpu.set_flash(self._access)
        self.output = bytearray()
        self.sent_at = 0  # the clock at the last byte sent
        self.fault: Fault | None = None  # the first, while its handler has not returned
        self._idle_at: int | None = None
        self._polls = 0
        self.asleep = False
        self.debugger: Debugger | None = None

        entropy = random.SystemRandom() if seed is None else random.Random(seed)
        self.wiring = Wiring(
            entropy,
            self._on_send,
            self._on_empty_poll,
            self._on_change,
            lambda: self.cycles,
            self._on_clock,
        )
        devices = dict(board.chip.devices(self.wiring))
        mpu = devices.pop(Mpu.BASE, None)  # its registers lie among the core's
        assert mpu is None or isinstance(mpu, Mpu)
        self._control = control = SystemControl(cpu, mpu)
        own: dict[int, Device] = {control.BASE: control}
        if not board.core.is_armv6m:
            own[CycleCounter.BASE] = CycleCounter(cpu, control)
        bus.attach(cpu, devices | own, mpu)

        sp, reset = cpu.read_words(board.flash.start, 2)
        if not any(region.holds(sp - 1) for region in board.ram):
            raise SimulationError(
                f"{image.path} is not firmware for {board.name}: its initial stack pointer, "
                f"{sp:#010x}, is outside RAM"
            )
        # RAM powers up with junk, so start-up code that forgets to clear .bss must fail here too.
        for region in board.ram:
            cpu.write(region.start, b"\xcd" * region.size)
        cpu.set(REGISTERS[SP], sp)
        cpu.set(REGISTERS[LR], 0xFFFF_FFFF)
        cpu.jump(reset)

    @property
    def cycles(self) -> int:
        return int(self.cpu.engine.cycles)

    @property
    def listening(self) -> bool:
        return self._polls >= _POLLS_TO_LISTEN

    @property
    def idle(self) -> bool:
        """Whether the core sleeps or spins in a loop that changes nothing, interrupts aside."""
        recently = self._idle_at is not None and self.cycles - self._idle_at < _INTERRUPT_CYCLES
        return self.asleep or recently

    def receive(self, data: bytes) -> None:
        self.wiring.incoming.extend(data)
        self._on_change()

    def step(self, deadline: int) -> None:
        """Runs until `deadline` or sooner: an event, the end of a line, or a wait for input."""
        self._advance(self.cycles + 1 if self._stepping else deadline)
        if self.debugger:
            self.debugger.poll()

    @property
    def _stepping(self) -> bool:
        return bool(self.debugger and self.debugger.stepping)

    def _advance(self, deadline: int) -> None:
        cpu, tick = self.cpu, self._control.systick
        tick.advance(self.cycles)
        if tick.pending:
            self.asleep = False
            if not (self._masked() or self._stepping):
                tick.pending = False
                if not exceptions.enter(cpu, self._control, SYSTICK, cpu.pc):
                    self._raise(cpu.fault("stack overflow on exception entry", Cause.STACKING))
        cpu.engine.interrupt_waits = tick.pending
        cpu.engine.quiet = 0
        deadline = min(deadline, tick.next_zero() or deadline)
        if self.asleep:
            self._idle_at = cpu.engine.cycles = max(deadline, self.cycles)
            return
        try:
            self._attend(cpu.run(deadline))
        except Fault as fault:
            self._raise(fault)

    def _attend(self, stop: Stop) -> None:
        cpu = self.cpu
        self.asleep = stop == Stop.ASLEEP
        if cpu.engine.spinning:
            self._idle_at = self.cycles
        if self.asleep:
            cpu.engine.cycles += 1
            cpu.jump(cpu.pc + cpu.insn(cpu.pc).size)
        elif stop == Stop.TRAPPED and self.debugger:
            if cpu.pc != cpu.engine.pc:
                cpu.jump(cpu.pc)  # Unicorn has gone on to the end of an IT block
            self.debugger.stepping = True  # so this stop is reported as the end of a step is
        elif stop == Stop.RUNNING:
            if not self._control.active or cpu.pc < exceptions.EXC_RETURN:
                raise cpu.stray()
            exceptions.leave(cpu, self._control)
            if set(self._control.active) <= {SYSTICK}:
                self.fault = None

    def _masked(self) -> bool:
        cpu, threshold = self.cpu, self.cpu.get(arm.UC_ARM_REG_BASEPRI)
        return bool(
            self._control.active
            or cpu.get(arm.UC_ARM_REG_PRIMASK)
            or cpu.get(arm.UC_ARM_REG_FAULTMASK)
            or 0 < threshold <= self._control.systick_priority
        )

    def _raise(self, fault: Fault) -> None:
        """Gives a fault to the firmware's handler, or raises it if the core locks up."""
        cpu, control = self.cpu, self._control
        self.fault, self._idle_at = self.fault or fault, None
        at = cpu.pc if fault.cause in (Cause.FETCH, Cause.STATE) else fault.pc
        if self.debugger:
            cpu.pc = at
            self.debugger.halt(Signal.of(fault))
        if HARD_FAULT in control.active:
            raise self.fault
        number = control.record(fault, masked=bool(cpu.get(arm.UC_ARM_REG_PRIMASK)))
        if not exceptions.enter(cpu, control, number, at):
            control.record(Fault("", Cause.STACKING), masked=False)

    def _on_send(self, byte: int) -> None:
        self.output.append(byte)
        self.sent_at, self._polls = self.cycles, 0
        if byte == ord("\n"):
            self.cpu.engine.deadline = 0

    def _on_clock(self, mhz: float, access: Access) -> None:
        if self._pinned:
            return
        if access != self._access:
            self.cpu.set_flash(access)
        self.mhz, self._access = mhz, access

    def _on_change(self) -> None:
        self.cpu.engine.quiet = self._polls = 0

    def _on_empty_poll(self) -> None:
        engine = self.cpu.engine
        engine.quiet = 0
        self._polls += 1
        if self._polls == _POLLS_TO_LISTEN:
            engine.deadline = 0
        elif self.listening:
            engine.cycles += max(0, min(_CYCLES_PER_POLL, engine.deadline - engine.cycles))
