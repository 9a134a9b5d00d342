"""Time, stack painting, faults and the string functions."""

import itertools

import pytest

from mupq.base.errors import DoesNotFit, LitheError
from mupq.base.paths import FIRMWARE
from mupq.sim import Machine
from tests.support import toolchain

OFFSETS = 192


@pytest.fixture(scope="module")
def times(run_program):
    return run_program("time")


@pytest.mark.parametrize("label", ["step:", "masked step:"])
def test_time_runs_on_at_every_offset_round_a_wrap(times, label):
    assert all(0 < step < 1200 for step in times.values(label, 4 * OFFSETS))
    assert set(times.values("wraps:", 2 * OFFSETS)) == {1}


def test_time_counts_several_wraps_with_interrupts_masked(times):
    (cycles,) = times.values("masked for long:", 1)
    assert 2 << 24 < cycles < 4 << 24


def test_time_passes_32_bits(times):
    assert 0 <= times.values("after 257 wraps:", 1)[0] - (257 << 24) < 200


def test_a_counter_at_zero_is_time_zero(times):
    assert times.values("at counter 0:", 1) == [0]


def test_a_loop_of_known_length(times):
    # subs takes one cycle and a taken branch two.
    assert times.values("long loop:", 1)[0] - times.values("short loop:", 1)[0] == 3 * 100_000


def test_painting_is_exact_and_disturbs_nothing(run_program):
    run = run_program("frames")
    assert run.values("used:", 5) == [8, 24, 1000, 114000, 0]
    assert run.values("bss:", 1) == run.values("primask:", 1) == [0]
    assert run.values("data:", 1) == [0x600DDA7A]


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (1, r"access to a bad address, pc 0x0800.*address 0x60000004.*\n  #0 \w+ in main at "),
        (2, r"undefined instruction, pc 0x0800.*\n  #0 \w+ in main at "),
        (4, r"sent nothing for 24,000,000 cycles.*main"),
    ],
)
def test_a_fault_or_a_hang_is_named(run_program, case, message):
    with pytest.raises(LitheError, match=message):
        run_program("failures", case, timeout=1)


def test_an_overflow_gives_the_bytes_needed(run_program):
    with pytest.raises(DoesNotFit, match=r"at least 196,6\d\d bytes of stack, and has 114,6\d\d"):
        run_program("failures", 3)


def test_memcpy_and_memset_at_every_length_and_alignment():
    source = FIRMWARE / "cpu" / "cortex-m" / "string_armv7m.S"
    machine = Machine(toolchain.compile_arm([source], flags=[f"-I{FIRMWARE}"]))
    pattern = bytes(range(1, 101))
    origin, buffer = machine.alloc(pattern), machine.alloc(100)
    for length, offset in itertools.product(range(72), range(1, 5)):
        skew = (length + offset) % 3
        for name, argument, expected in (
            ("memcpy", origin + skew, pattern[skew : skew + length]),
            ("memset", 0x1234C3, b"\xc3" * length),
        ):
            machine.write(buffer, bytes(100))
            result = machine.call(name, buffer + offset, argument, length)
            assert (result.value, result.stack) == (buffer + offset, 0)
            assert machine.read(buffer, 100) == (bytes(offset) + expected).ljust(100, b"\0")
