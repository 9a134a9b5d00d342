"""Builds the C half of the simulator on first use, and mirrors engine.h for ctypes."""

import ctypes as c
import enum
import functools
from pathlib import Path

from mupq.base import compiling
from mupq.base.errors import LitheError

_FOLDER = Path(__file__).parent

SP, LR, PC = 13, 14, 15
NO_REGISTER = 255
BANK_SHIFT, FLASH_BANK, SLOW_BANK = 14, 1, 128


class Kind(enum.IntEnum):
    UNDECODED = 0
    ALU = 1
    NOP = 2
    IT = 3
    BRANCH = 4
    DIVIDE = 5
    SYSTEM = 6
    SLEEP = 7
    TRAP = 8
    LOAD = 9
    LOAD_MANY = 10
    STORE = 11
    STORE_MANY = 12


class Flag(enum.IntEnum):
    JUMPS = 1
    CONDITIONAL = 2
    INDIRECT = 4
    CALLS = 8
    MOVES_SP = 16
    ALIGNED = 32
    FLOAT = 64
    SIGNED = 128


class Trait(enum.IntEnum):
    LATE = 1
    SETS_FLAGS = 2
    LATE_FLAGS = 4


class Stop(enum.IntEnum):
    RUNNING = 0
    DEADLINE = 1
    TRAPPED = 2
    ASLEEP = 3
    UNALIGNED = 4
    NO_FPU = 5
    DIVIDE_BY_ZERO = 6


def _each(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class Insn(c.Structure):
    _fields_ = (
        *_each(c.c_uint8, "kind size flags count base index shift width traits"),
        ("offset", c.c_int16),
        *_each(c.c_uint16, "needs writes results function"),
    )


class Node(c.Structure):
    _fields_ = (
        *_each(c.c_uint64, "cycles calls"),
        *_each(c.c_uint32, "function parent child sibling"),
    )


class Frame(c.Structure):
    _fields_ = _each(c.c_uint32, "node entry_sp return_address")


class Profile(c.Structure):
    _fields_ = (
        *_each(c.c_uint64, "charged trace"),
        *_each(c.c_uint32, "node_count depth deepest_depth overflowed"),
        *_each(Frame * 256, "stack deepest"),
        ("nodes", Node * 65536),
    )


class FlashSetting(c.Structure):
    _fields_ = (
        *_each(c.c_void_p, "code_slots data_slots"),
        *_each(c.c_uint32, "wait_states line_shift prefetches one_cache code_lines data_lines"),
    )


FlashState = c.c_uint64 * 4200  # room for a `struct flash`, which is C's own

Decoder = c.CFUNCTYPE(None, c.c_uint32)


class Engine(c.Structure):
    _fields_ = (
        *_each(c.c_void_p, "uc reg_read reg_write emu_stop"),
        ("decode", Decoder),
        ("register_ids", c.c_int32 * 18),
        *_each(c.c_uint32, "flash flash_size"),
        *_each(c.c_void_p, "insns banks waits profile spent"),
        *_each(c.c_uint64, "cycles deadline"),
        *_each(c.c_uint32, "stop pc fault_address sp lowest_sp quiet"),
        *_each(c.c_bool, "strict fpu_enabled fpu_used trap_unaligned trap_divide"),
        *_each(c.c_bool, "interrupt_waits spinning"),
        ("open_calls", c.c_uint32),
        ("calls", c.c_uint32 * 2 * 256),
        ("private", c.c_uint64 * 32),
    )


@functools.cache
def load(timing_model: str) -> c.CDLL:
    """The engine with one core's timing model, from the user's cache if it is there."""
    flags = ["-std=c11", f'-DTIMING_MODEL="{timing_model}"']
    library = c.CDLL(
        str(compiling.shared_library("engine", sorted(_FOLDER.glob("*.c")), flags=flags))
    )
    *sizes, engine, flash = (c.c_size_t * 5).in_dll(library, "engine_sizes")
    mirrored = sizes == [c.sizeof(Insn), c.sizeof(Profile), Engine.private.offset]
    if not mirrored or engine > c.sizeof(Engine) or flash > c.sizeof(FlashState):
        raise LitheError(f"{__file__} does not match engine.h")
    return library
