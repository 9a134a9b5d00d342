"""Firmware from reset: peripherals, exceptions and the serial port."""

import struct
from concurrent.futures import ProcessPoolExecutor

import pytest

from mupq.sim import Fault, Halted, Hang, SimulatedPort, SimulationError

RNG_ON = "poke RCC_CR, 0x1000001; poke RCC_AHB2ENR, 0x40; poke RNG_CR, 4"
FPU_ON = "poke CPACR, 0xf00000"
ECHO = "1: peek r0, USART_SR; tst r0, #0x20; beq 1b; peek r0, USART_DR; adds r0, #1; str r0, [r11]"
FAULT_REPORT = "mrs r0, ipsr; send r0; report CFSR; report HFSR; report BFAR; b ."


def words(port, count):
    return list(struct.unpack(f"<{count}I", port.read(4 * count)))


def test_output_comes_before_the_halt(boot):
    port = boot("ldr r0, =0x640a6261; send r0; wfi")
    assert [port.read(1), port.readline(), port.readline()] == [b"a", b"b\n", b"d"]
    with pytest.raises(Halted, match=r"stopped, at pc .*main"):
        port.read()


def test_receive_and_timeout(boot):
    port = boot(f"{ECHO}; b 1b", timeout=0.5)
    assert port.read() == b""
    assert 12_000_000 <= port.cycles < 12_100_000
    assert port.write(b"HAL") == 3
    assert port.read(100) == b"IBM"
    port.timeout = None
    with pytest.raises(Hang, match="for input"):
        port.read()


def test_busy_silence_is_a_hang(boot):
    with pytest.raises(Hang, match="sent nothing for 100,000 cycles"):
        boot("1: adds r0, #1; b 1b", max_cycles=100_000).read()


def test_closed_port(boot):
    with boot("") as port:
        assert port.is_open
    with pytest.raises(SimulationError, match="closed"):
        port.read()


def test_image_without_vectors(link):
    with pytest.raises(SimulationError, match="not firmware"):
        SimulatedPort(link("function f; nop; nop; bx lr"), "stm32f4discovery")


def test_ram_is_not_cleared_at_reset(boot):
    assert 0 not in words(boot("report 0x20000000; report 0x10000000"), 2)


def test_clocks_report_ready(boot):
    port = boot(
        "poke RCC_CR + 4, 0x4433008; poke RCC_CR, 0x1010001; report RCC_CR;"
        "poke RCC_CR + 8, 2; report RCC_CR + 8"
    )
    assert words(port, 2) == [0x3030003, 0xA]


def test_rng(boot):
    body = f"{RNG_ON}; report RNG_SR; report RNG_DR; report RNG_DR"
    first, again, other, *unseeded = (
        words(boot(body, seed=seed), 3) for seed in (1, 1, 2, None, None)
    )
    assert first[0] == 1
    assert first[1] != first[2]
    assert first == again != other
    assert unseeded[0] != unseeded[1]


def test_rng_needs_the_pll(boot):
    assert words(boot(f"{RNG_ON}; poke RCC_CR, 1; report RNG_SR; report RNG_DR"), 2) == [0, 0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("peek r0, 0x40000000", "read of unmapped address 0x40000000"),
        ("poke RCC_CR + 0x70, 1", "write to 0x40023870: this register of RCC is not modelled"),
        ("peek r0, RNG_SR", "read of 0x50060804: the clock of RNG is off"),
        ("poke USART_CR1, 0x2004; send r0", "USART2 needs UE, TE"),
        ("poke GPIOA_AFRL, 0; send r0", "TX pin is not routed"),
        ("poke ICSR, 0x10000000", "PendSV"),
        ("vmov s0, r0", "before CPACR"),
        (f"{FPU_ON}; vmov s0, r0; poke CPACR, 0; nop; vmov s0, r0", "before CPACR"),
        ("poke CCR, 0x208; ldr r0, [sp, #-7]", "unaligned ldr at 0x2001fff9"),
        ("poke CCR, 0x210; movs r0, #0; udiv r0, r1, r0", "division by zero"),
    ],
)
def test_refusals(boot, body, message):
    with pytest.raises(Fault, match=rf"{message}.*\(main\+"):
        boot(body).read()


def test_fpu_runs_once_enabled_or_when_lenient(boot):
    body = "movs r0, #7; vmov s0, r0; vmov r1, s0; send r1"
    assert words(boot(f"{FPU_ON}; {body}"), 1) == words(boot(body, strict=False), 1) == [7]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("peek r0, 0x30000004", [3, 0x8200, 1 << 30, 0x30000004]),
        ("poke SHCSR, 0x20000; peek r0, 0x30000004", [5, 0x8200, 0, 0x30000004]),
        ("udf #0", [3, 1 << 16, 1 << 30, 0]),
        ("poke SHCSR, 0x40000; udf #0", [6, 1 << 16, 0, 0]),
        ("vmov s0, r0", [3, 1 << 19, 1 << 30, 0]),
        ("ldr r0, =0x20000002; ldm r0!, {r1, r2}", [3, 1 << 24, 1 << 30, 0]),
        ("ldr r0, =0x30000001; bx r0", [3, 1 << 8, 1 << 30, 0]),
        (
            "mov sp, r11; mov r0, #0x20000000; mov sp, r0; push {r0}",
            [3, 0x9200, 1 << 30, 0x1FFFFFFC],
        ),
    ],
)
def test_fault_handler_reports_before_the_fault_is_raised(boot, body, status):
    port = boot(body, fault=FAULT_REPORT)
    assert words(port, 4) == status
    with pytest.raises(Fault):
        port.read()


def test_fault_frame_holds_the_faulting_pc(boot):
    port = boot(
        "adr r0, 1f; .balign 4; 1: udf #0", fault="ldr r1, [sp, #24]; send r0; send r1; b ."
    )
    expected, stacked = words(port, 2)
    assert stacked == expected == port.fault.pc


def test_fault_in_the_handler_reports_the_first(boot):
    with pytest.raises(Fault, match="undefined instruction"):
        boot("udf #0", fault="peek r0, 0x30000000").read()


def test_handler_may_recover(boot):
    skip = "ldr r0, [sp, #24]; adds r0, #2; str r0, [sp, #24]; bx lr"
    port = boot("movs r1, #5; udf #0; send r1", fault=skip)
    assert words(port, 1) == [5]
    with pytest.raises(Halted):
        port.read()


@pytest.mark.parametrize(("control", "divider"), [(5, 1), (1, 8)])
def test_systick_and_dwt_time_a_known_loop(boot, control, divider):
    lap = "ldr r1, [r4]; nop; 1: subs r0, #1; bne 1b; .rept 8; nop; .endr; ldr r2, [r4]"
    port = boot(
        f"systick 0xffffff, {control}; poke DEMCR, 0x1000000; poke DWT_CTRL, 1;"
        f"ldr r4, =SYST_CVR; movs r0, #200; .rept 8; nop; .endr; {lap}; subs r1, r2; send r1;"
        f"ldr r4, =DWT_CYCCNT; movs r0, #200; {lap}; subs r2, r1; send r2"
    )
    cycles = (3 * 200 - 1) + 8 + 2
    assert words(port, 2) == [cycles // divider, cycles]


def test_the_dwt_stands_still_once_demcr_is_cleared(boot):
    port = boot(
        "poke DEMCR, 0x1000000; poke DWT_CTRL, 1; poke DEMCR, 0;"
        "report DWT_CYCCNT; report DWT_CYCCNT"
    )
    first, second = words(port, 2)
    assert 0 < first == second


def test_countflag_clears_when_read(boot):
    port = boot(
        "systick 9999999, 5; 1: peek r0, SYST_CSR; tst r0, #0x10000; beq 1b; report SYST_CSR"
    )
    assert words(port, 1) == [5]
    assert port.cycles >= 10_000_000


def test_masked_systick_stays_pending(boot):
    port = boot(
        "movs r5, #0; cpsid i; systick 999, 7; wfi; poke SYST_CSR, 0; report ICSR; send r5;"
        "cpsie i; send r5; report ICSR",
        systick="adds r5, #1; bx lr",
    )
    assert words(port, 4) == [1 << 26, 0, 1, 0]


@pytest.mark.parametrize("wait", ["nop", "wfi", "str r5, [sp, #-64]"])
def test_waiting_for_ticks_takes_the_right_time(boot, wait):
    # The first two are skipped over, and the third is run in full.
    port = boot(
        f"movs r5, #0; systick 99999, 7; 1: {wait}; cmp r5, #10; bne 1b; report SYST_CVR;"
        "poke USART_DR, 10",
        systick="adds r5, #1; bx lr",
    )
    assert 99_940 < words(port, 1)[0] < 99_999
    assert port.cycles // 100_000 == 10


def test_skipping_idle_laps_changes_no_count(boot):
    # Each takes one cycle, but a store keeps the loop from being skipped.
    def run(filler):
        port = boot(
            f"mov r6, sp; subs r6, #64; movs r5, #0; systick 100002, 7; 1: {filler}; cmp r5, #7;"
            "bne 1b; report SYST_CVR",
            systick="adds r5, #1; bx lr",
        )
        return words(port, 1), port.cycles

    assert run("nop") == run("str r5, [r6]")


def test_long_waits_are_skipped(boot):
    # 2^34 cycles, which would take minutes to run one by one.
    port = boot(
        "movs r5, #0; systick 0xffffff, 7; 1: cmp r5, #1024; bne 1b; send r5; poke USART_DR, 10",
        systick="adds r5, #1; bx lr",
        max_cycles=1 << 35,
    )
    assert words(port, 1) == [1024]
    assert port.cycles >> 24 == 1024


@pytest.mark.parametrize("process_stack", [False, True])
@pytest.mark.parametrize("skew", [0, 4])
def test_interrupts_preserve_the_program(boot, process_stack, skew):
    switch = "ldr r0, =0x20010000; msr psp, r0; movs r0, #2; msr control, r0; isb;"
    port = boot(
        f"{FPU_ON}; {switch * process_stack} sub sp, #{skew}; movs r5, #0; movs r1, #0;"
        "vmov s0, r1; mov r0, #3000; systick 210, 7;"
        "1: uadd8 r3, r5, r5; tst r0, #1; ite eq; addeq r1, #2; addne r1, #5;"
        "vmov r2, s0; add r2, r1; vmov s0, r2; subs r0, #1; bne 1b;"
        "poke SYST_CSR, 0; send r1; send r2; send sp; send r5; send r6; send r7",
        systick="adds r5, #1; mov r6, sp; mov r7, lr; movs r0, #0; movs r1, #0; vmov s0, r0; bx lr",
    )
    sums = [sum(5 if i % 2 else 2 for i in range(n)) for n in range(1, 3001)]
    total, nested, sp, ticks, handler_sp, link = words(port, 6)
    assert (total, nested) == (sums[-1], sum(sums))
    assert ticks > 100
    if process_stack:
        assert (sp, handler_sp, link) == (0x20010000 - skew, 0x20020000, 0xFFFFFFED)
    else:
        assert (sp, handler_sp, link) == (
            0x20020000 - skew,
            0x20020000 - 104 - 2 * skew,
            0xFFFFFFE9,
        )


def _transcript(job):
    elf, chunk = job
    port = SimulatedPort(elf, "stm32f4discovery", seed=3)
    return b"".join(port.read(chunk) for _ in range(400 // chunk))


def test_figures_repeat_under_load_however_they_are_read(firmware):
    elf = firmware(
        f"{RNG_ON}; systick 77776, 7; 1: peek r0, RNG_DR; lsrs r0, #18; adds r0, #1;"
        "2: subs r0, #1; bne 2b; report SYST_CVR; b 1b"
    )
    with ProcessPoolExecutor(4) as pool:
        (only,) = set(pool.map(_transcript, [(elf, chunk) for chunk in (1, 4, 100, 400)]))
    assert len(set(struct.unpack("<100I", only))) > 90


def test_l4r5_uart_needs_power_on_port_g(link):
    def image(iosv):
        pokes = {
            0x40021058: 1 << 28, 0x4002105C: 1, 0x4002104C: 1 << 6, 0x40007004: iosv << 9,
            0x48001800: 2 << 14, 0x48001820: 8 << 28, 0x4000800C: 0x20000, 0x40008000: 9,
            0x40008028: ord("x"),
        }  # fmt: skip
        body = "".join(f"ldr r0, ={a}; ldr r1, ={v}; str r1, [r0];" for a, v in pokes.items())
        return link(f".word 0x200a0000, go, stop, stop; function go; {body} function stop; b .")

    assert SimulatedPort(image(1), None).read() == b"x"
    with pytest.raises(Fault, match="not routed to LPUART1"):
        SimulatedPort(image(0), None).read()
