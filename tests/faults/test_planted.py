"""Campaigns on small programs whose harmful instructions are known.

Each program returns 0 unless a skip does harm. Labels name the instructions that the tests expect.
"""

import pytest

from mupq.base.errors import LitheError
from mupq.faults import campaign, player
from mupq.faults.hooks import Reason
from mupq.faults.player import Stage
from mupq.faults.sites import Plan
from mupq.sim import Machine

PATIENCE = 10_000


@pytest.fixture
def skip(link):
    def run(body, board="stm32f4discovery", may_sleep=False, **plan):
        elf = link(f"function f\n{body}\nudf #0")
        symbols = Machine(elf).image.symbols

        def stage():
            machine = Machine(elf, board)
            machine.enter("f", 0, 0, 0, machine.alloc(16))
            return Stage(
                machine, lambda: "bad" if machine.register("r0") else "", may_sleep=may_sleep
            )

        tally = campaign.run(campaign.Trial("none", elf, stage, PATIENCE), Plan(**plan))
        names = {address: name for name, address in symbols.items() if name.startswith("x_")}
        found = [(names.get(f.site.address), f.site.execution) for f in tally.findings]
        return found, tally.outcomes

    return run


@pytest.mark.parametrize("board", ["stm32f4discovery", "nucleo-g031k8"])
def test_each_outcome_is_counted_apart(skip, board):
    found, outcomes = skip(
        """
        movs r0, #1
        x_clear: movs r0, #0
        b 2f
        1: b 1b
        2: bx lr
        """,
        board,
    )
    assert found == [("x_clear", 1)]
    assert outcomes == {"harmless": 1, "harmful": 1, "hung": 1, "crashed": 1}


def test_a_return_without_the_thumb_bit_is_a_crash(skip):
    found, outcomes = skip("subs r1, lr, #1\nadds r1, #1\nbx r1")
    assert (found, outcomes) == ([], {"crashed": 3})


def test_a_core_that_sleeps_has_hung_and_wakes_for_the_next_run(skip):
    found, outcomes = skip("b 1f\nwfi\n1: movs r0, #1\nx_clear: movs r0, #0\nbx lr")
    assert (found, outcomes["hung"]) == ([("x_clear", 1)], 1)


@pytest.mark.parametrize(("halt", "harmful"), [("b .", [("x_halt", 1)]), ("b .\nb .", [])])
def test_the_branch_in_which_a_bootloader_halts_is_skipped_too(skip, halt, harmful):
    found, outcomes = skip(f"x_halt: {halt}\nmovs r0, #1\nbx lr", may_sleep=True)
    assert (found, outcomes.total()) == (harmful, 1)


def test_a_skip_in_an_it_block_uses_up_its_place(skip):
    # Without its place, each later instruction would get the condition of the one before it.
    found, outcomes = skip(
        """
        movs r0, #3
        cmp r1, #0
        x_it: itete eq
        x_first: subeq r0, #1
        addne r0, #16
        x_third: subeq.w r0, r0, #2
        addne r0, #64
        it eq
        moveq r2, #1
        bx lr
        """
    )
    assert [name for name, _ in found] == [None, None, "x_it", "x_first", "x_third"]
    assert outcomes == {"harmful": 5, "harmless": 2, "crashed": 1}


def test_later_instructions_of_an_it_block_keep_their_conditions(skip):
    found, _ = skip("x_cmp: cmp r1, #0\nx_it: ite eq\nmoveq r2, #1\nmovne r0, #1\nbx lr")
    assert found == [("x_cmp", 1), ("x_it", 1)]


@pytest.mark.parametrize(("lost", "harmful"), [(1, [1, 2, 3]), (2, []), (3, [])])
def test_a_skip_in_an_it_block_lasts_for_one_execution(skip, lost, harmful):
    found, _ = skip(
        f"""
        movs r1, #3
        1: cmp r1, r1
        it eq
        x_add: addeq r2, #1
        subs r1, #1
        bgt 1b
        cmp r2, #3 - {lost}
        it eq
        moveq r0, #1
        bx lr
        """,
        executions=3,
    )
    assert [execution for name, execution in found if name] == harmful


def test_flags_and_fp_registers_survive_the_copy(skip):
    found, _ = skip(
        """
        x_ones: mvn r1, #0
        x_save: vmov s20, r1
        x_ge: uadd8 r2, r1, r1
        nop
        x_load: vmov r2, s20
        x_sel: sel r1, r2, r0
        adds r0, r1, #1
        bx lr
        """
    )
    assert [name for name, _ in found] == ["x_ones", "x_save", "x_ge", "x_load"]


LOOP = """
    movs r1, #9
    1: x_store: strb r1, [r3, r1]
    subs r1, #1
    bgt 1b
    ldrb r2, [r3, #5]
    cbnz r2, 2f
    movs r0, #1
    2: bx lr
"""


def test_more_executions_reach_the_middle_of_a_loop_and_memory_is_rewound(skip):
    assert ("x_store", 5) not in skip(LOOP)[0]
    for executions in (3, 9, 1000):
        found, _ = skip(LOOP, executions=executions)
        assert [execution for name, execution in found if name] == [5]


CALLS = """
    push {r4, lr}
    bl g
    movs r0, #1
    bl g
    bl g
    pop {r4, pc}
    function g
    x_clear: movs r0, #0
    orrs r1, r0
    mov r0, r1
    bx lr
"""


def test_callers_tell_executions_apart(skip):
    assert skip(CALLS, callers=0, only=("g",))[0] == []
    assert skip(CALLS, callers=1, only=("g",))[0] == [("x_clear", 2)]


def test_unrolled_arithmetic_can_be_left_out(skip):
    body = ".rept 40\nadds r1, #1\n.endr\nbx lr"
    assert skip(body)[1].total() == 41
    assert skip(body, unrolled=False)[1].total() == 1


def test_a_run_ends_early_only_if_all_its_state_has_converged(skip, monkeypatch):
    reasons, run = [], player.Player.run

    def spy(self, limit):
        reasons.append(run(self, limit))
        return reasons[-1]

    monkeypatch.setattr(player.Player, "run", spy)
    found, _ = skip(
        """
        nop
        x_one: movs r1, #1
        x_buffer: str r1, [r3]
        sub sp, #8
        x_stack: str r1, [sp]
        movs r1, #0
        b g
        function g
        ldr r1, [r3]
        ldr r2, [sp]
        add sp, #8
        adds r1, r2
        subs r0, r1, #2
        bx lr
        """,
        only=("f",),
    )
    assert {"x_one", "x_buffer", "x_stack"} <= {name for name, _ in found}
    assert Reason.CONVERGED in reasons


def test_harm_with_no_skip_is_an_error(skip):
    with pytest.raises(LitheError, match="even with no skip"):
        skip("movs r0, #1\nbx lr")
