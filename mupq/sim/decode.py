"""Describes a Thumb instruction for the timing model, from Capstone's disassembly.

An instruction is decoded alone, so its mnemonic never carries the condition of an IT block.
"""

import functools
import re

import capstone

from mupq.sim.native import LR, NO_REGISTER, PC, SP, Flag, Insn, Kind, Trait

_CAPSTONE = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)

REGISTERS = {f"r{n}": n for n in range(13)} | {
    "sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": SP, "lr": LR, "pc": PC
}  # fmt: skip
_ADDRESS = re.compile(
    r"\[(?P<base>\w+)(?:, (?:#(?P<offset>-?\w+)|(?P<index>\w+)(?:, lsl #(?P<shift>\d))?))?\]"
    r"(?P<writeback>!|, #)?"
)
_CONDITIONAL = re.compile(r"cbn?z|b(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)")
_MULTIPLE = re.compile(r"v?(ldm|stm)(ia|db)?|v?push|v?pop")
_TWO_RESULTS = re.compile(r"[su]mull|umlal|umaal|smlal(bb|bt|tb|tt|dx?)?|smlsldx?")
_NO_RESULT = {"cmp", "cmn", "tst", "teq"}
_OF_TWO = re.compile(r"(add|adc|sub|sbc|rsb|and|orr|orn|eor|bic|lsl|lsr|asr|ror|mul)s?")
_SETS_FLAGS = re.compile(rf"{_OF_TWO.pattern[:-1]}|(mov|mvn|rrx)s")
_ACCUMULATES_LAST = re.compile(r"ml[as]|smla([bt][bt]|w[bt]|dx?)|smlsdx?|smml[as]r?|usada8")
_SHIFTED = re.compile(r", (lsl|lsr|asr|ror) #|, rrx")
_TWO_STAGES = re.compile(r"mul|ml[as]|[su]m|[su]xta|pkh|q|[su]sat|usad|[su][qh]?(add|sub|asx|sax)")
_FP_CYCLES = dict.fromkeys(("vdiv", "vsqrt"), 14) | dict.fromkeys(
    ("vmla", "vmls", "vnmla", "vnmls", "vfma", "vfms", "vfnma", "vfnms"), 3
)


def size_of(first_halfword: int) -> int:
    return 4 if first_halfword >= 0xE800 else 2


def disassemble(code: bytes, address: int = 0) -> tuple[str, str]:
    """The mnemonic and operands of one instruction."""
    for _, _, mnemonic, operands in _CAPSTONE.disasm_lite(code, address, 1):
        if mnemonic.startswith("it"):
            # Capstone remembers an open IT block between calls. Four nops close it.
            list(_CAPSTONE.disasm_lite(b"\x00\xbf" * 4, 0))
        return mnemonic, operands
    return "udf", ""


def _mask(names: list[str]) -> int:
    return sum({1 << REGISTERS[name] for name in names if name in REGISTERS})


def _words(names: list[str]) -> int:
    return sum(2 if name.startswith("d") else 1 for name in names)


def _multiple(insn: Insn, name: str, operands: str) -> None:
    head, _, tail = operands.partition("{")
    moved = re.findall(r"\w+", tail)
    loads = "ldm" in name or "pop" in name
    insn.kind = Kind.LOAD_MANY if loads else Kind.STORE_MANY
    insn.count, insn.width = _words(moved), 4
    insn.base = REGISTERS[head.strip("!, ")] if head else SP
    insn.needs = 1 << insn.base
    insn.flags |= Flag.ALIGNED
    if "push" in name or name.endswith("db"):
        insn.offset = -4 * insn.count
    if loads:
        insn.writes, insn.results, insn.traits = _mask(moved), _mask(moved[-1:]), Trait.LATE
    if not head or "!" in head:
        insn.writes |= 1 << insn.base


def _single(insn: Insn, name: str, operands: str, address: re.Match[str]) -> None:
    moved = re.findall(r"\w+", operands[: address.start()])
    stores = "str" in name
    insn.base = REGISTERS[address["base"]]
    insn.needs = _mask([address["base"], address["index"]])
    insn.offset = int(address["offset"] or "0", 0)
    insn.index = REGISTERS.get(address["index"], NO_REGISTER)
    insn.shift = int(address["shift"] or 0)
    insn.width = {"b": 1, "h": 2}.get(name.removesuffix("t")[-1], 4)
    insn.kind = Kind.STORE if stores else Kind.LOAD
    if not stores:
        insn.writes, insn.results, insn.traits = _mask(moved), _mask(moved[-1:]), Trait.LATE
    if "ex" in name or name.startswith("v"):
        insn.flags |= Flag.ALIGNED
    if name.startswith("strex"):
        insn.writes = _mask(moved[:1])
    elif _words(moved) == 2:
        insn.kind = Kind.STORE_MANY if stores else Kind.LOAD_MANY
        insn.count = 2
        insn.flags |= Flag.ALIGNED
    elif name in ("tbb", "tbh"):
        insn.kind, insn.count, insn.writes = Kind.LOAD_MANY, 2, 1 << PC  # the load, then an add
    if address["writeback"]:
        insn.writes |= 1 << insn.base


def _branch(insn: Insn, name: str, names: list[str]) -> None:
    insn.kind, insn.needs = Kind.BRANCH, _mask(names)
    insn.flags |= Flag.JUMPS
    if name in ("bl", "blx"):
        insn.flags |= Flag.CALLS
    if name in ("bx", "blx"):
        insn.flags |= Flag.INDIRECT
    if _CONDITIONAL.fullmatch(name):
        insn.flags |= Flag.CONDITIONAL


def _floating(insn: Insn, name: str, names: list[str]) -> None:
    core = [register for register in names if register in REGISTERS]
    insn.count = 2 if len(core) == 2 else _FP_CYCLES.get(name, 1)
    if names and names[0] in REGISTERS:
        insn.writes = insn.results = _mask(core)
        insn.traits = Trait.LATE if len(core) == 1 else 0


def _is_shifted_constant(code: bytes) -> bool:
    """Armv7-M, A5.3.2: a modified immediate is rotated unless it is a byte or a pattern of one."""
    first, second = int.from_bytes(code[:2], "little"), int.from_bytes(code[2:], "little")
    modified = first & 0xFA00 == 0xF000 and not second & 0x8000
    return modified and bool(first & 0x0400 or second & 0x4000)


def _arithmetic(insn: Insn, name: str, operands: str, code: bytes) -> None:
    names = re.findall(r"\w+", operands)
    written = 0 if name in _NO_RESULT else 2 if _TWO_RESULTS.fullmatch(name) else 1
    sources = names[written:]
    if _ACCUMULATES_LAST.fullmatch(name):
        sources = sources[:-1]
    elif name.startswith(("sxta", "uxta")):
        sources = sources[1:]
    elif name in ("bfi", "bfc", "movt") or (len(names) == 2 and _OF_TWO.fullmatch(name)):
        sources = names
    insn.writes = insn.results = _mask(names[:written])
    insn.needs = _mask(sources)

    sets_flags = name in _NO_RESULT or bool(_SETS_FLAGS.fullmatch(name))
    shifted = _is_shifted_constant(code) and not name.startswith(("mov", "mvn"))
    if sets_flags and (shifted or name == "muls"):
        insn.traits = Trait.LATE_FLAGS
    elif shifted or _TWO_STAGES.match(name) or (_SHIFTED.search(operands) and "xt" not in name):
        insn.traits = Trait.LATE
    insn.traits |= Trait.SETS_FLAGS * sets_flags


@functools.cache
def describe(code: bytes) -> Insn:
    """The record of one instruction. It is shared, so copy it to change it."""
    mnemonic, operands = disassemble(code)
    name = mnemonic.partition(".")[0]
    names = re.findall(r"\w+", operands)
    insn = Insn(kind=Kind.ALU, size=len(code), count=1, base=NO_REGISTER, index=NO_REGISTER)
    if name.startswith("v"):
        insn.flags = Flag.FLOAT

    if _MULTIPLE.fullmatch(name):
        _multiple(insn, name, operands)
    elif name.startswith(("ldr", "str", "vldr", "vstr", "tb")) and (
        address := _ADDRESS.search(operands)
    ):
        _single(insn, name, operands, address)
    elif name in ("b", "bl", "bx", "blx") or _CONDITIONAL.fullmatch(name):
        _branch(insn, name, names)
    elif name.startswith("it"):
        insn.kind, insn.count = Kind.IT, len(name) - 1
    elif name == "nop":
        insn.kind = Kind.NOP
    elif name in ("wfi", "wfe"):
        insn.kind = Kind.SLEEP
    elif name in ("cpsie", "cpsid", "msr"):
        insn.kind, insn.writes = Kind.SYSTEM, 1 << SP  # msr may set sp, or switch stacks
    elif name in ("sdiv", "udiv"):
        insn.kind, insn.writes = Kind.DIVIDE, _mask(names[:1])
        insn.base, insn.index = REGISTERS[names[1]], REGISTERS[names[2]]
        insn.needs = _mask(names[1:])
        insn.flags = Flag.SIGNED if name == "sdiv" else 0
    elif name.startswith("v"):
        _floating(insn, name, names)
    else:
        _arithmetic(insn, name, operands, code)

    if insn.writes >> SP & 1:
        insn.flags |= Flag.MOVES_SP
    if insn.writes >> PC:
        insn.flags |= Flag.JUMPS | Flag.INDIRECT
    return insn
