"""Writes permute.S from schedule.txt: python -m tools.keccak.generate"""

from pathlib import Path

from tools.keccak.graph import ROUNDS
from tools.keccak.program import INPUTS, LOOP_TEST, OUTPUTS, Program, state_frame, stored_constant
from tools.keccak.schedule import COMPUTE, LOAD, STORE, Schedule, Step, Value

OUTPUT = Path(__file__).resolve().parents[2] / "crypto_sign/arch/armv7em/keccak/permute.S"
STATE_WORDS = len(INPUTS)
REGISTERS = [f"r{number}" for number in range(1, 13)] + ["lr"]  # r0 holds the state's address

TEMPLATE = """\
/* Written by tools/keccak/generate.py from schedule.txt. Do not edit.
 *
 * Keccak-f[1600] on the bit-interleaved state that interleave.inc describes. tools/keccak/README.md
 * explains the method. A comment names the value, as in graph.py, and its round. */
#include "arch/keccak.h"
#include "arch/armv7em/asm.inc"

/* iota's constants for the loop's rounds. Bits 8 to 31 are the odd half, as the state holds it.
 * The even half is 0 or 1; bit 7 is its inverse, which the shift by 8 leaves in the carry flag.
 * Bit 0 is clear in the last. */
    .section .rodata.keccak_round_constants, "a", %progbits
    .balign 4
    .type keccak_round_constants, %object
keccak_round_constants:
{constants}
    .size keccak_round_constants, . - keccak_round_constants

/* void lithe_keccak_permute(uint32_t state[50])
 * r0 stays the state's address. The frame holds {spills} spilled words, which are wiped, and above
 * them the address of the word before the next constant. */
function lithe_keccak_permute
    address r1, keccak_round_constants - 4
    push.w  {{r1, r4-r11, lr}}
    sub.w   sp, sp, #{frame}
{head}
.Ltwo_rounds:
{loop}
    bne.w   .Ltwo_rounds
{tail}
    movs    r1, #0
{wipe}
    add     sp, #{frame} + 4
    pop     {{r4-r11, pc}}
end_function lithe_keccak_permute

/* uintptr_t lithe_keccak_bottom(void) */
function lithe_keccak_bottom
    mov     r0, sp
    subs    r0, #40 + {frame}
    bx      lr
end_function lithe_keccak_bottom
"""


def _line(mnemonic: str, operands: str, comment: str = "") -> str:
    code = f"    {mnemonic:<8}{operands}"
    return f"{code:<40}/* {comment} */" if comment else code


def is_short_register(register: str) -> bool:
    """Whether a 16-bit load or store can name it."""
    return register in REGISTERS[:7]


def is_short_slot(slot: int) -> bool:
    """Such an instruction reaches 32 words from r0, and all of the frame."""
    return not 32 <= slot < STATE_WORDS


def _table_entry(index: int) -> int:
    odd, even = stored_constant(index, 1), stored_constant(index, 0)
    assert odd < 1 << 24
    assert even < 2
    return odd << 8 | (1 - even) << 7 | (index < ROUNDS - 2)


class Writer:
    """Turns steps into instructions, and tracks what each register and slot holds, so that a wrong
    schedule is an error and not wrong code."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.spills = max(map(int, program.schedule.slots)) + 1 - STATE_WORDS
        self.registers: dict[str, Value] = {}
        self.slots = dict(enumerate(INPUTS))
        self.frames = {value: state_frame(value.name) for value in INPUTS}
        self._next_register = iter(program.schedule.registers)
        self._next_slot = map(int, program.schedule.slots)
        self._carry_round = 0
        self._loaded: dict[Value, str] = {}

    def _register(self, value: Value) -> str:
        register = self._loaded.get(value, "")
        if self.registers.get(register) != value:
            raise ValueError(f"{value} is in no register")
        return register

    def _address(self, slot: int) -> str:
        if slot < STATE_WORDS:
            return f"[r0, #{4 * slot}]"
        return f"[sp, #{4 * (slot - STATE_WORDS)}]"

    def _slot(self, value: Value) -> int:
        for slot, held in self.slots.items():
            if held == value:
                return slot
        raise ValueError(f"{value} is in no slot")

    def _arithmetic(self, step: Step) -> tuple[str, str]:
        op, wanted = self.program.ops[step.value], self.program.wanted_frames[step.value]
        operands = [
            (self._register(source), (self.frames[source] + operand.rotation) % 32)
            for source, operand in zip(self.program.reads(step), op.operands, strict=True)
        ]
        if op.kind == "eor" and operands[0][1] != wanted == operands[1][1]:
            operands.reverse()
        lead, frame = operands[0]
        self.frames[step.value] = wanted if op.kind == "rotate" else frame
        if op.kind == "rotate":
            turn = (wanted - frame) % 32
            return ("ror.w", f"{lead}, #{turn}") if turn else ("mov.w", lead)
        if op.kind == "flip":
            return "eor.w", f"{lead}, #{op.bits:#x}"
        other, turn = operands[1][0], (frame - operands[1][1]) % 32
        return f"{op.kind}.w", f"{lead}, {other}" + (f", ror #{turn}" if turn else "")

    def _source(self, step: Step) -> tuple[str, str]:
        """The mnemonic and the operands after the destination."""
        if step.action == LOAD:
            return "ldr.w", self._address(self._slot(step.value))
        kind, value = self.program.ops[step.value].kind, step.value
        if kind in ("eor", "bic", "rotate", "flip"):
            return self._arithmetic(step)
        self.frames[value] = state_frame(value.name)
        operands = ", ".join(map(self._register, self.program.reads(step)))
        if kind == "pointer":
            return "ldr.w", self._address(STATE_WORDS + self.spills)
        if kind == "constant":
            return "ldr.w", f"[{operands}, #4]" if value.round % 2 else f"[{operands}, #8]!"
        if value.name == "a001":
            self._carry_round = value.round
            return "eors.w", f"{operands}, lsr #8"
        if self._carry_round != value.round:
            raise ValueError(f"{value} comes before its round's constant")
        return ("sbc.w", "r0, r0") if kind == "carry" else ("eor.w", f"{operands}, lsr #31")

    def _instruction(self, step: Step) -> str:
        value = step.value
        comment = f"{value.name}:{value.round}"
        if step.action == STORE:
            slot = next(self._next_slot)
            self.slots[slot] = value
            return _line("str.w", f"{self._register(value)}, {self._address(slot)}", comment)
        if value.name == "q" and value.round % 2:
            return ""  # the second round of a turn moves the pointer for both
        if value.name == "q":
            pointer = self._register(Value("p", value.round))
            return _line("str.w", f"{pointer}, {self._address(STATE_WORDS + self.spills)}", comment)
        mnemonic, operands = self._source(step)
        register = next(self._next_register)
        self.registers[register], self._loaded[value] = value, register
        text = _line(mnemonic, f"{register}, {operands}", comment)
        if step.action == COMPUTE and value == LOOP_TEST:
            constant = self._register(Value("k1", value.round))
            text += "\n" + _line("tst.w", f"{constant}, #1", "the last turn? Keeps the carry")
        return text

    def write(self, steps: list[Step]) -> str:
        """Short instructions save reads of flash. They come in pairs, so that the long ones stay
        aligned."""
        lines: list[str] = []
        waiting = False  # whether the last line could be the first of a pair
        for step in steps:
            lines.append(self._instruction(step))
            short = step.action != COMPUTE and (
                is_short_register(self._register(step.value))
                and is_short_slot(self._slot(step.value))
            )
            if short and waiting:
                lines[-2:] = (line.replace(".w", ".n") for line in lines[-2:])
            waiting = short and not waiting
        return "\n".join(filter(None, lines))

    def places(self, rounds: int) -> list[tuple[str | int, int]]:
        """Where the values that the loop carries are, `rounds` after its top, and their frames."""
        in_registers, in_memory = (
            [v.later(rounds) for v in sorted(s)] for s in self.program.carried()
        )
        return [(self._register(value), self.frames[value]) for value in in_registers] + [
            (self._slot(value), self.frames[value]) for value in in_memory
        ]


def render(schedule: Schedule) -> str:
    program = Program(schedule)
    writer = Writer(program)
    head = writer.write(schedule.head)
    top = writer.places(0)
    loop = writer.write(program.loop)
    if writer.places(2) != top:
        raise ValueError("the loop does not end as it began")
    tail = writer.write(schedule.tail)
    for slot, value in enumerate(OUTPUTS):
        if writer.slots[slot] != value or writer.frames[value] != state_frame(value.name):
            raise ValueError(f"{value} does not end in its place and frame")
    wipe = (_line("str", f"r1, [sp, #{4 * word}]") for word in range(writer.spills))
    constants = (_line(".word", f"{_table_entry(index):#010x}") for index in range(1, ROUNDS - 1))
    return TEMPLATE.format(
        spills=writer.spills,
        frame=4 * writer.spills,
        head=head,
        loop=loop,
        tail=tail,
        wipe="\n".join(wipe),
        constants="\n".join(constants),
    )


if __name__ == "__main__":
    OUTPUT.write_text(render(Schedule.read()))
