"""A core with its memory and its clock: Unicorn, with the C engine hooked in."""

import contextlib
import ctypes
import mmap
import signal
import struct
import threading
from collections.abc import Iterator, Sequence

import unicorn
from unicorn import arm_const as arm
from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import uclib

from mupq.catalog.definitions import Region
from mupq.sim import armv6m, decode, native
from mupq.sim.boards import Board
from mupq.sim.faults import Cause, Fault, Hang, SimulationError
from mupq.sim.flash import Access
from mupq.sim.image import Image
from mupq.sim.native import Flag, Kind, Stop

REGISTERS = (
    *range(arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R12 + 1),
    arm.UC_ARM_REG_SP,
    arm.UC_ARM_REG_LR,
    arm.UC_ARM_REG_PC,
)
# Unicorn reads all the flags, GE included, under one name and writes them under another.
FLAGS_TO_READ, FLAGS_TO_WRITE = arm.UC_ARM_REG_CPSR, arm.UC_ARM_REG_APSR_NZCVQG
FP_REGISTERS = (*range(arm.UC_ARM_REG_S0, arm.UC_ARM_REG_S31 + 1), arm.UC_ARM_REG_FPSCR)
MAX_CYCLES = (
    4_000_000_000  # the default limit: far beyond any operation, and reached within a minute
)
_SLICE = 20_000_000  # cycles between returns to Python, which is where Ctrl-C is noticed
_TRANSLATION_BYTES = 64 << 20  # for translated code, in place of Unicorn's 1 GiB
_NEVER = 0xFFFF_FFFF  # pc is even, so Unicorn never stops here of its own accord
_ACCESSES = {
    const.UC_MEM_READ_UNMAPPED: "read of unmapped address",
    const.UC_MEM_WRITE_UNMAPPED: "write to unmapped address",
    const.UC_MEM_WRITE_PROT: "write to flash at",
}
_EXCEPTIONS = {  # by QEMU's numbers
    2: ("svc is not modelled", Cause.NONE),
    7: ("breakpoint", Cause.NONE),
    17: ("coprocessor instruction", Cause.NO_FPU),
}


def zeroed(size: int) -> tuple[mmap.mmap, int]:
    """Memory that costs nothing until it is touched, and its address."""
    block = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    return block, ctypes.addressof(ctypes.c_char.from_buffer(block))


def _check_address_space(memory: int) -> None:
    """Unicorn ends the process if it cannot map its buffers. Half as much again is for the rest."""
    size = (_TRANSLATION_BYTES + memory) * 3 // 2
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except OSError:
        raise SimulationError(
            f"the simulator needs {size >> 20} MiB more of address space; raise `ulimit -v`"
        ) from None


class Cpu:
    def __init__(
        self, image: Image, board: Board, strict: bool, extra_ram: Sequence[Region] = ()
    ) -> None:
        if (misfit := image.misfit(board)) is not None:
            raise SimulationError(
                f"{image.path} does not fit {board.name}: it needs {misfit.size} bytes at "
                f"{misfit.runs_at:#010x}"
            )
        self.image, self.board = image, board
        self.ram = (*board.ram, *extra_ram)
        self.pc = 0
        self._failure: BaseException | None = None

        _check_address_space(board.flash.size + sum(region.size for region in self.ram))

        # UC_MODE_MCLASS would force a Cortex-M33, whatever the model.
        self.uc = unicorn.Uc(const.UC_ARCH_ARM, const.UC_MODE_THUMB)
        self.uc.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        self.uc.ctl_set_cpu_model(board.core.unicorn_model)
        self.uc.ctl_set_tlb_mode(const.UC_TLB_VIRTUAL)
        if self.uc.ctl_get_cpu_model() != board.core.unicorn_model:
            raise SimulationError(f"this Unicorn does not emulate a {board.core.name}")
        self._map_memory()
        self._attach_engine(strict)

    def _map_memory(self) -> None:
        flash = self.board.flash
        self.uc.mem_map(flash.start, flash.size, const.UC_PROT_READ | const.UC_PROT_EXEC)
        self.write(flash.start, b"\xff" * flash.size)
        self.memory = {region: zeroed(region.size) for region in self.ram}
        access = const.UC_PROT_READ | const.UC_PROT_WRITE
        for region, (_, address) in self.memory.items():
            self.uc.mem_map_ptr(region.start, region.size, access, address)
        for segment in self.image.segments:
            if segment.data:
                self.write(segment.stored_at, segment.data)

        # Any memory hook that covers RAM, even one for errors, slows every store to it.
        kinds = const.UC_HOOK_MEM_READ_UNMAPPED | const.UC_HOOK_MEM_WRITE_UNMAPPED
        kinds |= const.UC_HOOK_MEM_WRITE_PROT
        start = 0
        for region in (*sorted(self.ram, key=lambda r: r.start), Region(1 << 32, 0)):
            if start < region.start:
                self.uc.hook_add(kinds, self._on_bad_access, begin=start, end=region.start - 1)
            start = region.end
        self.uc.hook_add(const.UC_HOOK_INTR, self._on_exception)

    def _attach_engine(self, strict: bool) -> None:
        flash = self.board.flash
        self.library = native.load(self.board.core.timing_model)
        self._table, table = zeroed(flash.size // 2 * ctypes.sizeof(native.Insn))
        self._insns = (native.Insn * (flash.size // 2)).from_address(table)
        self._banks, banks = zeroed(1 << 32 - native.BANK_SHIFT)
        self._number_bank(flash, native.FLASH_BANK)
        for region in self.ram:
            self._number_bank(region, native.FLASH_BANK + 1)
        self._flash = native.FlashState()
        self._slots = [
            zeroed(2 * (flash.size // self.board.chip.flash.line_bytes + 1)) for _ in "cd"
        ]
        self.engine = native.Engine(
            uc=self.uc._uch,
            reg_read=ctypes.cast(uclib.uc_reg_read, ctypes.c_void_p),
            reg_write=ctypes.cast(uclib.uc_reg_write, ctypes.c_void_p),
            emu_stop=ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p),
            decode=native.Decoder(self._on_decode),
            register_ids=(*REGISTERS, arm.UC_ARM_REG_XPSR, arm.UC_ARM_REG_EPSR),
            flash=flash.start,
            flash_size=flash.size,
            insns=table,
            banks=banks,
            strict=strict,
        )
        self._clock = self._hook(const.UC_HOOK_CODE, self.library.on_instruction, self.engine)
        self._hook(const.UC_HOOK_TLB_FILL, self.library.on_tlb_fill, self.engine)

    def _number_bank(self, region: Region, number: int) -> None:
        first, last = (at >> native.BANK_SHIFT for at in (region.start, region.end - 1))
        self._banks[first : last + 1] = bytes([number]) * (last + 1 - first)

    def use_banks(self) -> None:
        """Prices each of the board's banks as it is. Until then all RAM is one fast bank."""
        for number, bank in enumerate(self.board.banks, native.FLASH_BANK + 2):
            self._number_bank(bank.region, number | native.SLOW_BANK * bank.slow)

    def set_flash(self, access: Access) -> None:
        """Also empties the caches."""
        flash = self.board.chip.flash
        setting = native.FlashSetting(
            *(address for _, address in self._slots),
            wait_states=access.wait_states,
            line_shift=flash.line_bytes.bit_length() - 1,
            prefetches=access.prefetch,
            one_cache=flash.data_lines is None and access.data_cache,
            code_lines=flash.code_lines * access.code_cache,
            data_lines=(flash.data_lines or 0) * access.data_cache,
        )
        self.library.flash_set(self._flash, ctypes.byref(setting))
        self.engine.waits = ctypes.addressof(self._flash) if access.wait_states else None

    def _hook(self, kind: int, hook: object, state: ctypes.Structure) -> ctypes.c_size_t:
        # Unicorn's Python binding takes only Python callbacks. With exactly one code hook, it
        # calls that hook straight from translated code.
        handle, everywhere = ctypes.c_size_t(), (ctypes.c_uint64(1), ctypes.c_uint64(0))
        status = uclib.uc_hook_add(
            self.uc._uch, ctypes.byref(handle), kind, hook, ctypes.byref(state), *everywhere
        )
        if status != const.UC_ERR_OK:
            raise SimulationError(f"Unicorn refused a hook: {unicorn.UcError(status)}")
        return handle

    def replace_clock(self, hook: object, state: ctypes.Structure, *, by_block: bool) -> None:
        """Gives up cycles, traps and strict mode for another hook in C, which must stop each run.
        It is called before every instruction, or before every block of them."""
        uclib.uc_hook_del(self.uc._uch, self._clock)
        kind = const.UC_HOOK_BLOCK if by_block else const.UC_HOOK_CODE
        self._clock = self._hook(kind, hook, state)
        self.uc.ctl_flush_tb()

    def read(self, address: int, size: int) -> bytes:
        try:
            return bytes(self.uc.mem_read(address, size))
        except unicorn.UcError:
            raise SimulationError(f"cannot read {size} bytes at {address:#010x}") from None

    def write(self, address: int, data: bytes) -> None:
        try:
            self.uc.mem_write(address, bytes(data))
        except unicorn.UcError:
            raise SimulationError(f"cannot write {len(data)} bytes at {address:#010x}") from None

    def read_words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}I", self.read(address, 4 * count))

    def write_words(self, address: int, words: Sequence[int]) -> None:
        self.write(address, struct.pack(f"<{len(words)}I", *words))

    def get(self, register: int) -> int:
        """The value of a register, by Unicorn's number for it."""
        return int(self.uc.reg_read(register))

    def set(self, register: int, value: int) -> None:
        self.uc.reg_write(register, value)

    @property
    def in_thumb_state(self) -> bool:
        return bool(self.get(arm.UC_ARM_REG_XPSR) >> 24 & 1)

    def code_at(self, address: int) -> bytes:
        return self.read(address, decode.size_of(int.from_bytes(self.read(address, 2), "little")))

    def insn(self, address: int) -> native.Insn:
        """The engine's own record of an instruction."""
        if not self.board.flash.holds(address, 2):
            raise SimulationError(f"{address:#010x} is outside flash, where all code must be")
        insn: native.Insn = self._insns[(address - self.board.flash.start) // 2]
        if insn.kind == Kind.UNDECODED:
            self._insns[(address - self.board.flash.start) // 2] = decode.describe(
                self.code_at(address)
            )
            if self.board.core.is_armv6m:
                insn.flags |= Flag.ALIGNED
                insn.kind = Kind.TRAP if self._lacks(address) else insn.kind
                if armv6m.is_far_jump(self.image, address, self.code_at(address)):
                    insn.flags &= ~Flag.CALLS
            insn.function = self.image.function_index(address)
        return insn

    def _lacks(self, address: int) -> bool:
        return self.board.core.is_armv6m and not armv6m.has(self.code_at(address))

    def jump(self, address: int) -> None:
        """Continues at `address` with an empty pipeline."""
        self.pc = address & ~1
        self.library.engine_redirect(ctypes.byref(self.engine))

    def fault(self, what: str, cause: Cause, address: int = 0) -> Fault:
        """A fault of the current instruction."""
        pc = self.engine.pc
        fault = Fault(f"{what}, at pc {self.image.locate(pc)}", cause, pc, address, self.engine.sp)
        fault.backtrace = self.backtrace()
        return fault

    def backtrace(self) -> list[int]:
        """The current instruction, and an address within each call that has led to it."""
        engine = self.engine
        return [engine.pc, *(after - 2 for after, _ in engine.calls[: engine.open_calls][::-1])]

    def hang(self, what: str, kind: type[Hang] = Hang) -> Hang:
        hang = kind(f"{what}, at pc {self.image.locate(self.pc)}")
        hang.backtrace = self.backtrace()
        return hang

    def abort(self, failure: BaseException) -> None:
        """From inside a callback, makes `run` raise `failure`."""
        self._failure = self._failure or failure
        self.engine.deadline = 0

    def run(self, deadline: int) -> Stop:
        """Runs from `pc` until the clock reaches `deadline` or something needs attention.

        The answer is RUNNING if the program has jumped out of flash, which it does to return from
        an exception. `stray` gives the fault for any other such jump.
        """
        engine = self.engine
        engine.deadline = min(deadline, engine.cycles + _SLICE)
        engine.stop, engine.spinning = Stop.RUNNING, False
        error = const.UC_ERR_OK
        try:
            with self._interruptible():
                self.uc.emu_start(self.pc | 1, _NEVER)
        except unicorn.UcError as raised:
            error = raised.errno
        self.pc = self.get(arm.UC_ARM_REG_PC)
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

        stop = Stop(engine.stop)
        if stop == Stop.UNALIGNED:
            name = decode.disassemble(self.code_at(engine.pc))[0].removesuffix(".w")
            address = engine.fault_address
            raise self.fault(f"unaligned {name} at {address:#010x}", Cause.UNALIGNED, address)
        if stop == Stop.TRAPPED and self._lacks(engine.pc):
            text = " ".join(decode.disassemble(self.code_at(engine.pc), engine.pc)).strip()
            raise self.fault(f"ARMv6-M has no instruction `{text}`", Cause.UNDEFINED)
        if stop == Stop.NO_FPU:
            raise self.fault("FP instruction before CPACR enables the FPU", Cause.NO_FPU)
        if stop == Stop.DIVIDE_BY_ZERO:
            raise self.fault("division by zero", Cause.DIVIDE_BY_ZERO)
        if error == const.UC_ERR_INSN_INVALID and self.board.flash.holds(self.pc):
            if not self.in_thumb_state:
                raise self.fault(f"jump to {self.pc:#010x} without the Thumb bit", Cause.STATE)
            raise self.fault("undefined instruction", Cause.UNDEFINED)
        if error != const.UC_ERR_OK and self.board.flash.holds(self.pc):
            raise self.fault(str(unicorn.UcError(error)), Cause.NONE)
        return stop

    def stray(self) -> Fault:
        return self.fault(f"jump to {self.pc:#010x}, outside flash", Cause.FETCH, self.pc)

    @contextlib.contextmanager
    def _interruptible(self) -> Iterator[None]:
        """Ctrl-C would be raised in the next callback, where ctypes drops it. This keeps it."""
        usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if not usual or threading.current_thread() is not threading.main_thread():
            yield
            return
        signal.signal(signal.SIGINT, lambda *_: self.abort(KeyboardInterrupt()))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _on_decode(self, address: int) -> None:
        try:
            self.insn(address)
        except Exception as error:  # ctypes would print it and carry on
            self.abort(error)

    def _on_bad_access(self, _uc: object, access: int, address: int, *_: object) -> bool:
        self.abort(self.fault(f"{_ACCESSES[access]} {address:#010x}", Cause.BUS, address))
        return False

    def _on_exception(self, _uc: object, number: int, _data: object) -> None:
        if self.board.flash.holds(self.get(arm.UC_ARM_REG_PC)):
            what, cause = _EXCEPTIONS.get(number, (f"CPU exception {number}", Cause.UNDEFINED))
            self.abort(self.fault(what, cause))
        self.uc.emu_stop()
