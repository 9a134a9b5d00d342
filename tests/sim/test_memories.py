"""What banks of RAM and the flash's wait states cost, as docs/timing.md states it."""

import pytest

from mupq.sim import Machine
from mupq.sim.flash import Access

F4, U5 = "stm32f4discovery", "nucleo-u5a5zj-q"
SRAM1, SRAM2 = 0x2000_0000, {F4: 0x2001_C000, U5: 0x200C_0000}


@pytest.mark.parametrize(
    ("body", "on_m4", "on_m33"),
    [
        ("ldr r2, [r0]", 1, 1),
        ("ldr r2, [r0]; ldr r3, [r0, #4]; ldm r0!, {r2, r3}", 1, 1),
        ("ldr r2, [r0]; adds r1, #1; ldr r3, [r0]", 2, 2),
        ("str r2, [r0]", 0, 1),
        ("str r2, [r0]; str r2, [r0, #4]; str r2, [r0, #8]", 1, 1),
        ("strd r2, r3, [r0]", 0, 1),
        ("ldr r2, [r0]; str r3, [r0, #4]", 1, 2),
    ],
)
def test_a_slow_bank_costs_a_cycle_for_each_run(machine, body, on_m4, on_m33):
    for board, more in ((F4, on_m4), (U5, on_m33)):
        m = machine(body, board=board)
        fast = m.call("f", SRAM1).cycles
        assert m.call("f", SRAM2[board]).cycles == fast
        m.cpu.use_banks()
        assert [m.call("f", at).cycles for at in (SRAM2[board] - 16, SRAM2[board])] == [
            fast,
            fast + more,
        ]


def test_loads_overlap_only_within_a_bank(machine):
    m = machine("ldr r2, [r0]; ldr r3, [r1]")
    m.cpu.use_banks()
    assert m.call("f", SRAM1, 0x1000_0000).cycles == m.call("f", SRAM1, SRAM1).cycles + 1


def each_lap(link, body, access=None, **options):
    """The cycles of one more turn of a loop that starts a line of flash."""
    loop = f".balign 16\nfunction f\n1: {body}\nsubs r0, #1\nbne.w 1b\nbx lr"
    m = Machine(link(loop), **options)

    def cycles(laps):
        m.enter("f", laps, m.board.flash.start)
        if access:
            m.cpu.set_flash(access)
        m.cpu.run(10**7)
        return m.cpu.engine.cycles

    return (cycles(12) - cycles(10)) / 2


def lines(count):
    """Four cycles for each line of 16 bytes. The loop's own end takes one more line."""
    return f".rept {4 * count}; add.w r2, #1; .endr"


@pytest.mark.parametrize(("clock", "each_line"), [(24, 4), (120, 4), (150, 5), (168, 6)])
def test_straight_code_waits_only_if_it_outruns_the_prefetch(link, clock, each_line):
    long, longer = (each_lap(link, lines(n), clock=clock) for n in (100, 200))
    assert longer - long == 100 * each_line


def test_a_loop_is_free_of_waits_only_while_the_cache_holds_all_of_it(link):
    assert each_lap(link, lines(63), clock=168) == each_lap(link, lines(63))
    assert each_lap(link, lines(64), clock=168) > 64 * 5.9


def test_without_prefetch_and_cache_each_line_waits_in_full(link):
    bare = Access(5, prefetch=False, code_cache=False)
    assert each_lap(link, lines(9), bare) == each_lap(link, lines(9)) + 10 * 5


@pytest.mark.parametrize(("count", "waits"), [(8, 0), (9, 9 * 5)])
def test_the_data_cache_holds_eight_lines(link, count, waits):
    body = "; ".join(f"ldr r2, [r1, #{16 * n}]" for n in range(count))
    assert each_lap(link, body, clock=168) == each_lap(link, body) + waits


def test_short_cuts_and_earlier_calls_change_no_count(link):
    body = f"{lines(70)}; ldr r2, =0x12345678; cmp r0, #0; it eq; addeq.w r2, #1"
    m = Machine(link(f"function f\n{body}\nbx lr"), clock=168)
    assert len({m.call("f", 1, profile=profile).cycles for profile in (False, False, True)}) == 1
