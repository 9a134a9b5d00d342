"""Each rule of the Cortex-M33 model, as docs/timing.md states it."""

import pytest

BOARD = "nucleo-u5a5zj-q"
END, END_CYCLES = "nop.w", 3  # with `bx lr`, which cannot pair with it

# r0 points at a word that holds r0's own value.
RULES = {
    "alu": ("adds r2, #1; eor r2, r3, r2; uxtb r2, r3, ror #8; adds r2, #1", 4),
    "loads and stores": ("ldr r2, [r0]; str r3, [r0, #4]; ldr r3, [r0]; str r1, [r0, #4]", 4),
    "use of a load": ("ldr r2, [r0]; adds r2, #1", 3),
    "load of an address": ("ldr r2, [r0]; ldr r3, [r2]", 3),
    "store of a load": ("ldr r2, [r0]; str r2, [r0, #4]", 2),
    "written-back base": ("ldr r2, [r0], #4; ldr r3, [r0], #4", 2),
    "fresh base": ("adds r0, #4; ldr r2, [r0]", 2),
    "several words": ("ldrd r2, r3, [r0]; strd r2, r3, [r0]; push {r4-r7}; pop {r4-r7}", 12),
    "shifted operand": ("eor r2, r3, r2, ror #7; adds r2, #1", 3),
    "shifted operand, unused": ("eor r2, r3, r2, ror #7; adds r3, #1", 2),
    "shifted constant": ("eor r2, r3, #0x1fc0; adds r2, #1", 3),
    "constant pattern": ("eor r2, r3, #0x1b1b1b1b; adds r2, #1", 2),
    "flags of a shifted constant": ("eors r2, r3, #0x1fc0", 2),
    "muls": ("muls r2, r3", 2),
    "product": ("smull r2, r3, r0, r1; adds r3, #1", 3),
    "accumulators chain": ("smlal r2, r3, r0, r1; smlal r2, r3, r0, r1; mla r2, r0, r1, r2", 3),
    "dsp": ("uadd8 r2, r0, r1; pkhbt r2, r2, r1", 3),
    "vmov to the core": ("vmov r2, s0; adds r2, #1", 3),
    "unaligned": ("ldr r2, [r0, #1]", 3),
    "branch alone": ("mov.w r2, #0; b 1f; nop; 1:", 3),
    "branch in a pair": ("mov r2, r3; b 1f; nop; 1:", 2),
    "branch in a pair with its flags": ("cmp r0, #0; bne 1f; nop; 1:", 3),
    "branch not taken": ("cmp r0, #0; beq 1f; 1:", 1),
    "it in a pair": ("cmp r0, #0; it ne; addne r2, #1", 2),
    "only two pair": ("mov r2, r3; nop; nop", 2),
}  # fmt: skip


@pytest.mark.parametrize("rule", RULES)
def test_rule(machine, rule):
    body, cycles = RULES[rule]
    m = machine(f"{body}; {END}", board=BOARD)
    words = m.alloc(16)
    for profile in (False, False, True):
        m.write(words, words.to_bytes(4, "little"))
        assert m.call("f", words, profile=profile).cycles == cycles + END_CYCLES
