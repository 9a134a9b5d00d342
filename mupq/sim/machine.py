"""Calls single functions of an ELF file, without its start-up code or any peripheral but AES."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field

from unicorn import arm_const as arm

from mupq.catalog.definitions import Region
from mupq.sim import boards, bus, calltree, stm32_aes
from mupq.sim.cpu import MAX_CYCLES, REGISTERS, Cpu
from mupq.sim.faults import Cause, Clobbered, Fault, SimulationError
from mupq.sim.image import Image
from mupq.sim.native import LR, SP, Kind, Stop

# Buffers get memory of their own on the SRAM bus, which leaves the board's RAM to the stack.
_BUFFERS = Region(0x2400_0000, 16 << 20)
_PAINT = b"\xa5"
_WORD = 0xFFFF_FFFF
_SCRATCH = (*REGISTERS[:4], REGISTERS[12])
_SAVED = {f"r{n}": REGISTERS[n] for n in range(4, 12)}
_SAVED_FP = {f"d{n}": arm.UC_ARM_REG_D0 + n for n in range(8, 16)}


@dataclass(frozen=True)
class Result:
    value: int  # r0, signed
    cycles: int  # from the first instruction to the end of the return
    stack: int  # bytes below the caller's sp that were reserved or written
    stack_bytes: bytes = field(repr=False)  # what those bytes hold afterwards, lowest first
    profile: calltree.Profile | None = field(default=None, repr=False)


class Machine:
    """A core with a program loaded, its static data initialised and the FPU on."""

    def __init__(
        self,
        elf: str | os.PathLike[str],
        board: str | None = "stm32f4discovery",
        strict: bool = True,
        *,
        max_cycles: int = MAX_CYCLES,
        ram: int | None = None,
        clock: int | None = None,
        peripherals: bool = True,
        checks_fp_registers: bool = True,
    ) -> None:
        """`board=None` picks the first board that fits. `max_cycles` limits each call. `clock`, in
        MHz, sets the flash's wait states; by default it is the one that the image was built for."""
        self.image = Image(elf)
        self.board = boards.find(board or self.image.guess_board().name, ram)
        self.mhz = clock or self.image.clock_on(self.board)
        self.board.check_clock(clock)
        self.max_cycles = max_cycles
        self.cpu = cpu = Cpu(self.image, self.board, strict, [_BUFFERS])
        self._free = _BUFFERS.start
        self.stubs: dict[int, Callable[[int, int, int, int], int]] = {}
        self._saved = _SAVED | (_SAVED_FP if self.board.core.has_fpu else {})
        self._checked = self._saved if checks_fp_registers else _SAVED
        cpu.engine.fpu_enabled = self.board.core.has_fpu

        if self.board.has_aes and peripherals:
            engine = cpu.engine
            aes = stm32_aes.Aes(lambda: int(engine.cycles), lambda: setattr(engine, "quiet", 0))
            bus.attach(cpu, {stm32_aes.BASE: aes})

        # stack.ld puts static data above the stack. Other layouts put it below, or elsewhere.
        ram_0 = self.board.ram[0]
        self._top = self.image.symbols.get("link_stack_limit", ram_0.end)
        own = Region(ram_0.start, self._top - ram_0.start)
        self.floor = own.start
        for segment in self.image.segments:
            if segment.data:
                cpu.write(segment.runs_at, segment.data)
                if own.holds(segment.runs_at):
                    self.floor = max(self.floor, segment.runs_at + segment.size)
            # A section that ends where RAM does only reserves the stack.
            elif own.holds(segment.runs_at) and segment.runs_at + segment.size < own.end:
                self.floor = max(self.floor, segment.runs_at + segment.size)
        self.exit = self.board.flash.end - 4
        cpu.write(self.exit, b"\xfe\xe7")  # b .
        cpu.insn(self.exit).kind = Kind.TRAP

    def symbol(self, name: str) -> int:
        """A symbol's address; for a function, without the Thumb bit."""
        return self.image.symbol(name).address

    def alloc(self, size_or_bytes: int | bytes, align: int = 4, offset: int = 0) -> int:
        """A new buffer, zeroed or with the given contents, `offset` past a multiple of `align`."""
        data = bytes(size_or_bytes)
        address = -(-self._free // align) * align + offset
        if not _BUFFERS.holds(address, len(data)):
            raise SimulationError(f"no room for {len(data)} more bytes of buffers; call release()")
        self.write(address, data)
        self._free = address + len(data)
        return address

    def release(self) -> None:
        """Frees every buffer."""
        self._free = _BUFFERS.start

    def read(self, address: int, size: int) -> bytes:
        return self.cpu.read(address, size)

    def write(self, address: int, data: bytes) -> None:
        self.cpu.write(address, data)

    def register(self, name: str) -> int:
        """What the last call left in a register such as "r12" or "s3"."""
        number = getattr(arm, f"UC_ARM_REG_{name.upper()}", None)
        if number is None:
            raise SimulationError(f"no register '{name}'")
        return self.cpu.get(number)

    def stub(self, name: str, function: Callable[[int, int, int, int], int]) -> None:
        """Replaces a function by one that takes r0 to r3, returns r0 and costs no cycles."""
        address = self.symbol(name) & ~1
        self.stubs[address] = function
        self.cpu.insn(address).kind = Kind.TRAP

    @property
    def buffers(self) -> Region:
        """The memory that `alloc` has given out."""
        return Region(_BUFFERS.start, self._free - _BUFFERS.start)

    def enter(self, name: str, *args: int) -> dict[int, int]:
        """Sets up a call that returns to `exit`, and runs nothing. Gives the registers it set."""
        cpu, engine = self.cpu, self.cpu.engine
        entry = self.symbol(name) & ~1
        words = [arg & _WORD for arg in args]
        sp = (self._top - 4 * len(words[4:])) & ~7
        cpu.write(self.floor, _PAINT * (sp - self.floor))
        cpu.write_words(sp, words[4:])

        # Every register gets a value of its own, so that no call depends on the one before.
        marks = {r: 0xC0DE_0001 + (r << 8) for r in (*_SCRATCH, *self._saved.values())}
        marks |= dict(zip(REGISTERS, words[:4], strict=False))
        marks |= {REGISTERS[SP]: sp, REGISTERS[LR]: self.exit | 1}
        for register, value in marks.items():
            cpu.set(register, value)
        cpu.set(arm.UC_ARM_REG_XPSR_NZCVQG, 1 << 24)
        engine.cycles, engine.lowest_sp, engine.open_calls = 0, sp, 0
        cpu.set_flash(self.board.chip.flash.at(self.mhz))
        cpu.jump(entry)
        return marks

    def serve_stub(self) -> None:
        """Runs the stub at pc, and returns from it."""
        cpu = self.cpu
        value = self.stubs[cpu.pc](*map(cpu.get, REGISTERS[:4]))
        cpu.set(REGISTERS[0], value & _WORD)
        cpu.jump(cpu.get(REGISTERS[LR]))

    def call(self, name: str, *args: int, profile: bool = False) -> Result:
        """Calls a function with 32-bit arguments, and checks that it obeys the AAPCS."""
        cpu, engine = self.cpu, self.cpu.engine
        marks = self.enter(name, *args)
        entry, sp = cpu.pc, marks[REGISTERS[SP]]
        recorder = calltree.Recorder(cpu, self.exit) if profile else None
        try:
            self._run(name, recorder)
            recorded = recorder.finish() if recorder else None
        except Fault:
            self._check_stack(name, sp)
            raise
        finally:
            engine.profile = engine.spent = None
        self._check_stack(name, sp)

        for label, register in (self._checked | {"sp": REGISTERS[SP]}).items():
            if cpu.get(register) != marks[register]:
                message = f"{name} did not preserve the callee-saved register {label}"
                raise Clobbered(message, pc=entry)
        below = cpu.read(self.floor, sp - self.floor)
        written = -(-len(below.lstrip(_PAINT)) // 4) * 4
        depth = max(sp - engine.lowest_sp, written)
        value = (cpu.get(REGISTERS[0]) ^ 1 << 31) - (1 << 31)
        return Result(value, engine.cycles, depth, below[len(below) - depth :], recorded)

    def _check_stack(self, name: str, sp: int) -> None:
        lowest = self.cpu.engine.lowest_sp
        if lowest < self.floor:
            raise Fault(
                f"stack overflow: {name} needs at least {sp - lowest} bytes, down to "
                f"{lowest:#010x}, and {self.board.name} has {sp - self.floor} free",
                Cause.STACKING,
                self.cpu.engine.pc,
                address=lowest,
                sp=lowest,
            )

    def _run(self, name: str, recorder: calltree.Recorder | None) -> None:
        cpu = self.cpu
        while True:
            stop = cpu.run(self.max_cycles)
            if stop == Stop.TRAPPED:
                if cpu.pc == self.exit:
                    return
                self.serve_stub()
                if recorder:
                    recorder.follow(call=False)
            elif stop == Stop.RUNNING:
                raise cpu.stray()
            elif stop == Stop.ASLEEP or cpu.engine.spinning:
                raise cpu.hang(f"{name} waits for ever")
            elif cpu.engine.cycles >= self.max_cycles:
                raise cpu.hang(f"{name} has not returned after {self.max_cycles:,} cycles")
