"""Each rule of the Cortex-M4 model, as docs/timing.md states it."""

import pytest

RETURN = 3  # bx lr

# r0 and r1 point at words that hold r0's own value. Code starts on a word boundary.
RULES = {
    "nothing": ("", 0),
    "alu": ("adds r2, #1; eor r2, r3, r2, ror #7; ubfx r3, r2, #1, #4", 3),
    "multiplies": ("mul r2, r3, r2; smlal r2, r3, r0, r1; umaal r2, r3, r0, r1", 3),
    "dsp": ("smlad r2, r0, r1, r2; uadd8 r2, r0, r1; pkhbt r2, r0, r1", 3),
    "vmov of one": ("vmov s0, r0; vmov r2, s0", 2),
    "vmov of two": ("vmov s0, s1, r0, r1; vmov r2, r3, d0", 4),
    "fp arithmetic": ("vadd.f32 s0, s1, s2; vmla.f32 s3, s1, s2; vdiv.f32 s4, s1, s2", 18),
    "load": ("ldr r2, [r0]", 2),
    "loads overlap": ("ldr r2, [r0]; ldrb r3, [r1]; ldrh r2, [r0, #4]", 4),
    "fp loads overlap": ("vldr s0, [r0]; vldr s1, [r0, #4]", 3),
    "load of an address": ("ldr r2, [r0]; ldr r3, [r2]", 4),
    "write-back on one base": ("ldr r2, [r0], #4; ldr r3, [r0], #4", 4),
    "write-back on two bases": ("ldr r2, [r0], #4; ldr r3, [r1], #4", 3),
    "straddling load": ("ldr r2, [r0]; ldr.w r3, [r1]", 3),
    "loads from two memories": ("mov r3, #0x08000000; nop; ldr r2, [r0]; ldr r2, [r3]", 6),
    "store": ("str r2, [r0]; strb r2, [r0, #4]; str r2, [r1], #4", 3),
    "store with an index": ("movs r3, #4; nop; str r2, [r0, r3]", 4),
    "store after a load": ("ldr r2, [r0]; str r2, [r1]", 2),
    "load after a store": ("str r2, [r1]; ldr r2, [r0]", 4),
    "ldm after a store": ("str r2, [r1]; ldm r0!, {r2, r3}", 5),
    "stm after a store": ("str r2, [r1]; stm r0!, {r2, r3}", 4),
    "stores on one base": ("str r2, [r0], #4; str r2, [r0], #4", 3),
    "fresh base": ("adds r0, #4; ldr r2, [r0]", 4),
    "fresh index": ("movs r3, #4; ldr r2, [r0, r3]", 4),
    "fresh index from a high word": ("movs r3, #0; umull r2, r3, r3, r3; ldr r2, [r0, r3]", 5),
    "fresh data": ("adds r2, #4; str r2, [r0]", 2),
    "compare writes nothing": ("cmp r0, #4; ldr r2, [r0]", 3),
    "ldrd and strd": ("ldr.w r2, [r0]; ldrd r2, r3, [r0]; strd r2, r3, [r1]", 8),
    "push and pop": ("push {r4-r7}; pop {r4-r7}", 10),
    "vpush and vpop": ("vpush {d8-d9}; vpop {s16-s19}", 10),
    "literal": ("ldr r2, =0x12345678", 2),
    "15 loads from flash": (".rept 15; ldr r2, =0x12345678; .endr", 16),
    "16 loads from flash": (".rept 16; ldr r2, =0x12345678; .endr", 18),
    "a branch restarts that count": (".rept 16; ldr r2, =0x12345678; b 1f; 1:; .endr", 64),
    "table in flash": ("mov r3, #0x08000000; nop; ldm r3!, {r1, r2}", 5),
    "word at 1": ("ldr r2, [r0, #1]", 4),
    "word at 2": ("ldr r2, [r0, #2]", 3),
    "word at 3": ("str r2, [r0, #3]", 3),
    "halfword at 1": ("ldrsh r2, [r0, #1]", 3),
    "halfword at 2": ("ldrh r2, [r0, #2]", 2),
    "byte at 1": ("ldrsb r2, [r0, #1]", 2),
    "scaled index": ("movs r3, #1; nop; ldr r2, [r0, r3, lsl #1]", 5),
    "post-index is not an offset": ("ldr r2, [r0], #1", 2),
    "pre-index is": ("ldr r2, [r0, #1]!", 4),
    "branch": ("b 1f; nop; 1:", 2),
    "branch to the next instruction": ("b 1f; 1:", 2),
    "branch not taken": ("cbz r0, 1f; nop; 1:", 2),
    "branch taken": ("cbnz r0, 1f; nop; 1:", 2),
    "straddling target": ("b 1f; 1: mov.w r2, #0", 4),
    "call and return": ("mov r3, lr; bl 1f; mov lr, r3; b 2f; 1: bx lr; 2:", 9),
    "pop into pc": ("mov r3, lr; bl 1f; mov lr, r3; b 2f; 1: push {lr}; pop {pc}; 2:", 13),
    "table branch": ("movs r2, #0; nop; tbb [pc, r2]; .byte 1, 1", 8),
    "it folds": ("cmp r0, #0; it ne; addne r2, #1", 2),
    "it after a wide one": ("cmp.w r0, #0; it ne; addne r2, #1", 3),
    "skipped": ("cmp r0, #0; ittt eq; ldreq r2, [r0]; ldmeq r0!, {r2, r3}; bxeq lr", 4),
    "then and else": ("cmp r0, #0; ite eq; ldreq r2, [r0]; ldrne r2, [r1]", 4),
    "nop after a load": ("ldr r2, [r0]; nop", 2),
    "many straddling": ("nop; .rept 9; add.w r2, #1; .endr", 10),
    "many aligned": (".rept 9; add.w r2, #1; .endr", 9),
}  # fmt: skip


@pytest.mark.parametrize("rule", RULES)
def test_rule(machine, rule):
    body, cycles = RULES[rule]
    m = machine(body)
    first, second = m.alloc(16), m.alloc(16)
    # The first call decodes, the second takes the short cuts, and a profiled one takes none.
    for profile in (False, False, True):
        m.write(first, first.to_bytes(4, "little"))
        assert m.call("f", first, second, profile=profile).cycles == cycles + RETURN


# Each moves r2 on from r0 to r0 + 1, which r3, s0 and the word at r1 + 4 hold.
@pytest.mark.parametrize(
    "change",
    [
        "adds r2, #1",
        "ldr r2, [r1, #4]",
        "ldrd r3, r2, [r1]",
        "ldm r1, {r0, r2}",
        "ldrb r3, [r2], #1",
        "strb r3, [r2, #1]!",
        "movs r0, #1; umull r2, r0, r3, r0",
        "vmov r2, s0",
        "vmov r0, r2, s0, s1",
        "bfi r2, r3, #0, #2",
        "movs r0, #1; udiv r2, r3, r0",
        "cmp r0, r0; it eq; moveq r2, r3",
    ],
)
def test_short_cuts_see_a_base_change(machine, change):
    setup = "adds r3, r0, #1; vmov s0, s1, r3, r3; str r3, [r1, #4]; mov r2, r0; ldr ip, [r2]"
    m = machine(f"{setup}; {change}; ldr ip, [r2]")
    first, second = m.alloc(16), m.alloc(16)
    cycles = {m.call("f", first, second, profile=on).cycles for on in (False, False, True)}
    assert len(cycles) == 1


@pytest.mark.parametrize(
    ("name", "dividend", "divisor", "cycles"),
    [
        ("udiv", 1, 2, 2),
        ("udiv", 5, 0, 2),
        ("udiv", 7, 7, 4),
        ("udiv", -1, 1, 12),
        ("sdiv", -1, 1, 4),
    ],
)
def test_division_time_follows_the_operands(machine, name, dividend, divisor, cycles):
    assert machine(f"{name} r0, r0, r1").call("f", dividend, divisor).cycles == cycles + RETURN


@pytest.mark.parametrize("laps", [1, 2, 1000, 12_000_000])
def test_loop_of_known_length(machine, laps):
    # The longest crosses the points where the engine hands back to Python.
    assert machine("1: subs r0, #1; bne 1b").call("f", laps).cycles == 3 * laps - 1 + RETURN


def test_lenient_mode_does_not_price_unaligned_accesses(machine):
    m = machine("ldr r2, [r0, #1]", strict=False)
    assert m.call("f", m.alloc(8)).cycles == 2 + RETURN
