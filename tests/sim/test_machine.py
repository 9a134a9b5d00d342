"""Calling functions, and the faults that silicon would raise."""

import pytest

from mupq.sim import Fault, Hang, Machine, SimulationError


def test_arguments_and_signed_result(link):
    source = "int f(int a, int b, int c, int d, int e, int g) { return a + b + c + d + e * g; }"
    assert Machine(link(source, ".c")).call("f", 1, 2, 3, 4, 5, -6).value == -20


def test_static_data_is_initialised(link):
    m = Machine(link("int n = 41, zero; int f(void) { return ++n + zero; }", ".c"))
    assert m.call("f").value == 42
    assert m.read(m.symbol("n"), 4) == bytes([42, 0, 0, 0])


def test_buffers(machine):
    m = machine("")
    first, odd = m.alloc(b"abc"), m.alloc(5, align=8, offset=3)
    assert (m.read(first, 3), odd % 8, m.read(odd, 5)) == (b"abc", 3, bytes(5))
    m.release()
    assert m.alloc(3) == first
    assert m.read(first, 3) == bytes(3)
    with pytest.raises(SimulationError, match="no room"):
        m.alloc(1 << 25)


def test_stack_counts_what_is_reserved_or_written(machine):
    assert machine("").call("f").stack == 0
    assert machine("sub sp, #200; add sp, #200").call("f").stack == 200
    result = machine("str r0, [sp, #-24]").call("f", 0x04030201)
    assert (result.stack, result.stack_bytes[:4]) == (24, bytes([1, 2, 3, 4]))


def test_one_call_leaves_nothing_on_the_stack_for_the_next(machine):
    m = machine("cbz r0, 1f; str r0, [sp, #-64]; 1:")
    assert [m.call("f", n).stack for n in (1, 0)] == [64, 0]


@pytest.mark.parametrize("touch", ["", "str r0, [sp]"])
def test_stack_overflow(machine, touch):
    with pytest.raises(Fault, match="stack overflow: f needs at least 135168 bytes"):
        machine(f"sub sp, #0x21000; {touch}; add sp, #0x21000").call("f")


def test_stack_must_not_reach_static_data(machine):
    with pytest.raises(Fault, match="has 65536 free"):
        machine(".lcomm table, 0x10000; sub sp, #0x11000; add sp, #0x11000").call("f")


@pytest.mark.parametrize(
    ("body", "register"),
    [("movs r4, #0", "r4"), ("mov r11, r10", "r11"), ("vmov s31, r0", "d15"), ("sub sp, #8", "sp")],
)
def test_callee_saved_registers(machine, body, register):
    with pytest.raises(Fault, match=f"register {register}$"):
        machine(body).call("f")


@pytest.mark.parametrize("offset", [1, 2, 3])
@pytest.mark.parametrize(
    "body",
    [
        "ldrd r2, r3, [r0]",
        "strd r2, r3, [r0, #8]",
        "ldm r0, {r1-r3}",
        "stmdb r0!, {r1-r3}",
        "vldr s0, [r0]",
        "vstm r0, {s0-s1}",
        "ldrex r1, [r0]",
        "cmp r0, r0; itt eq; ldrdeq r2, r3, [r0]; addeq r2, #1",
    ],
)
def test_unaligned_faults(machine, body, offset):
    m = machine(f"nop; {body}")
    middle = m.alloc(64) + 32
    m.call("f", middle)
    with pytest.raises(Fault, match=r"unaligned \w+ at 0x240000.., at pc 0x0800000. \(f\+") as info:
        m.call("f", middle + offset)
    assert info.value.address % 4 == offset
    m.call("f", middle)


def test_lenient_mode_lets_unaligned_ldrd_pass(machine):
    m = machine("ldrd r0, r1, [r0]", strict=False)
    assert m.call("f", m.alloc(b"\x07" + bytes(7), offset=1)).value == 7


@pytest.mark.parametrize(
    ("body", "argument", "message"),
    [
        ("ldr r0, [r0]", 0, "read of unmapped address 0x00000000"),
        ("ldr r0, [r0]", 0x2002_0000, "read of unmapped address 0x20020000"),
        ("strb r0, [r0]", 0x1001_0001, "write to unmapped address 0x10010001"),
        ("str r0, [r0]", 0x0800_1000, "write to flash at 0x08001000"),
        ("bx r0", 0x2000_0001, "jump to 0x20000000, outside flash"),
        ("bx r0", 0x5000_0001, "jump to 0x50000000, outside flash"),
        ("bx r0", 0x0800_0000, "Thumb bit"),
        ("udf #0", 0, "undefined instruction"),
        (".fpu fpv5-d16; vadd.f64 d0, d1, d2", 0, "undefined instruction"),
        ("bkpt #0", 0, "breakpoint"),
        ("svc #0", 0, "svc"),
    ],
)
def test_faults_name_cause_and_place(machine, body, argument, message):
    m = machine(f"{body}; function g; movs r0, #9")
    with pytest.raises(Fault, match=rf"{message}.*at pc 0x08000000 \(f\+0x0\)"):
        m.call("f", argument)
    assert m.call("g").value == 9


@pytest.mark.parametrize(
    ("body", "message"),
    [("b .", "for ever"), ("wfi", "for ever"), ("1: adds r0, #1; b 1b", "after 100,000 cycles")],
)
def test_hangs(machine, body, message):
    with pytest.raises(Hang, match=message):
        machine(body, max_cycles=100_000).call("f")


def test_a_loop_that_counts_in_fp_registers_is_not_idle(machine):
    m = machine(
        "vmov s0, r0; 1: vmov r1, s0; subs r1, #1; vmov s0, r1; mov.w r1, #0; bne 1b",
        max_cycles=1_000_000,
    )
    assert m.call("f", 1000).cycles == 1 + 6 * 1000 - 1 + 3


def test_first_touch_of_a_page_inside_an_it_block(machine):
    # Left alone, Unicorn makes the code after the branch conditional too.
    m = machine(
        "movs r2, #0; 1: cmp r0, r0; it eq; streq r2, [r0]; cmp r0, #0; b 2f; nop;"
        "2: add.w r2, #1; add r0, #0x400; subs r1, #1; bne 1b; mov r0, r2"
    )
    assert m.call("f", m.alloc(40 * 0x400), 40).value == 40


def test_code_at_address_zero(link):
    elf = link("function f\nadds r0, #1\nbx lr", flags=["-Wl,--defsym=flash_origin=0"])
    machine = Machine(elf, "mps2-an386")
    assert (machine.symbol("f") & ~1, machine.call("f", 1).value) == (0, 2)


def test_stub(machine):
    m = machine("push {lr}; bl g; adds r0, #1; pop {pc}; function g; udf #0")
    m.stub("g", lambda a, b, *_: a * b)
    assert m.call("f", 6, 7).value == 43


def test_register(machine):
    m = machine("vmov s3, r0; mov r12, r1")
    m.call("f", 5, 6)
    assert (m.register("s3"), m.register("r12")) == (5, 6)


def test_bad_input(link, tmp_path):
    elf = link("function f; bx lr")
    with pytest.raises(SimulationError, match="no symbol 'g'"):
        Machine(elf).call("g")
    with pytest.raises(SimulationError, match="choose from: stm32f4discovery"):
        Machine(elf, "arduino")
    with pytest.raises(SimulationError, match="cannot read"):
        Machine(tmp_path / "missing.elf")
    for size in (0, 10, 60, 3000):
        (tmp_path / "cut.elf").write_bytes(elf.read_bytes()[:size])
        with pytest.raises(SimulationError, match=r"cut\.elf"):
            Machine(tmp_path / "cut.elf")


def test_board_is_chosen_by_what_fits(link):
    elf = link("function f; bx lr; .lcomm table, 16", flags=["-Wl,-Tbss=0x20000000"])
    assert Machine(elf, None).board.name == "stm32f4discovery"
    elf = link(".word 0x200a0000; function f; bx lr")
    assert Machine(elf, None).board.name == "nucleo-l4r5zi"
