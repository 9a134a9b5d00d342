"""One function's frame and calls, from every path through its code. C and assembly are alike."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mupq.depth.program import NoBound, Program
from mupq.depth.values import Sort, State, Value
from mupq.sim import decode
from mupq.sim.native import LR, PC, SP, Flag, Kind

_SCRATCH = (0, 1, 2, 3, 12, LR)
# GCC's helpers for a switch on ARMv6-M, whose table follows the call.
_CASE_HELPER = re.compile(r"__gnu_thumb1_case_([su])([qh])i")
# Clang at -Oz gives this name to code that functions share. One that is jumped to may be the end of
# its caller, and release that frame.
_OUTLINED = "OUTLINED_FUNCTION_"

Path = tuple[int, State]


class Call(NamedTuple):
    site: int
    depth: int  # of the caller's frame at that point
    target: Value  # a constant or a field


@dataclass
class Routine:
    frame: int = 0
    calls: set[Call] = field(default_factory=set)
    pointers: set[int] = field(default_factory=set)  # the functions whose address it takes
    marks: bool = False  # it copies sp, as lithe_reach does
    bottom: int = 0  # the depth of the lowest address on the stack that it returns


def analyse(program: Program, entry: int) -> Routine:
    return _Walk(program, entry).run()


class _Walk:
    def __init__(self, program: Program, entry: int) -> None:
        self.program, self.entry, self.routine = program, entry, Routine()
        self._constants: set[int] = set()

    def run(self) -> Routine:
        known: dict[int, State] = {}
        pending: list[Path] = [(self.entry, State())]
        while pending:
            address, state = pending.pop()
            if address in known:
                state = known[address].common(state)
                if state == known[address]:
                    continue
            known[address] = state
            pending += self._step(address, state.copy())
        self.routine.pointers = {c - 1 for c in self._constants} & self.program.functions.keys()
        return self.routine

    def _refuse(self, address: int, reason: str) -> NoBound:
        return NoBound(f"no bound: {self.program.image.locate(address)} {reason}")

    def _depth(self, address: int, state: State) -> int:
        sp = state.registers.get(SP)
        if sp is None or sp.sort != Sort.STACK:
            raise self._refuse(address, "has a frame whose size is not constant")
        return -sp.number

    def _step(self, address: int, state: State) -> Iterator[Path]:
        """Where control may go next within the function."""
        code, name, operands = self.program.instruction(address)
        insn, after = decode.describe(code), address + len(code)
        self._depth(address, state)
        if insn.kind == Kind.IT:
            yield from self._block(after, "t" + name[2:], state)
        elif name in ("tbb", "tbh"):
            yield from self._table(after, 1 if name == "tbb" else 2, False, state)
        elif insn.kind == Kind.BRANCH:
            yield from self._branch(address, after, state)
        elif name != "udf":
            state.execute(self.program, address)
            self.routine.marks |= name == "mov" and operands.endswith(", sp")
            self.routine.frame = max(self.routine.frame, self._depth(address, state))
            self._note_constants(state)
            target = state.registers.pop(PC, None)
            if not insn.flags & Flag.JUMPS:
                yield after, state
            elif target in (None, Value(Sort.FIELD)) and (cases := self._cases(address, after)):
                yield from ((to, state.copy()) for to in cases)
            else:
                self._leave(address, target, state)

    def _cases(self, address: int, after: int) -> set[int]:
        """A switch by a table of addresses, which follows the jump or was named by a constant."""
        program, cases = self.program, set()
        function = program.image.function_index(address)
        for table in {after + 3 & ~3, *self._constants}:
            with contextlib.suppress(NoBound):  # most constants are no addresses
                for to in (program.number(at) & ~1 for at in itertools.count(table, 4)):
                    if program.image.function_index(to) != function or not program.is_code(to):
                        break
                    cases.add(to)
        return cases

    def _note_constants(self, state: State) -> None:
        for sort, number in state.registers.values():
            if sort == Sort.CONSTANT:
                self._constants.add(number % 2**32)

    def _block(self, address: int, pattern: str, state: State) -> Iterator[Path]:
        """An IT block runs either its "t" or its "e" instructions, until one sets the flags."""
        for side in "te":
            yield from self._side(address, pattern, side, state.copy())

    def _side(self, address: int, pattern: str, side: str, state: State) -> Iterator[Path]:
        code, name, _ = self.program.instruction(address)
        after, rest = address + len(code), pattern[1:]
        runs = pattern[0] == side
        sets_flags = name in ("cmp", "cmn", "tst", "teq") or (len(code) == 4 and name[-1] == "s")
        for to, then in self._step(address, state) if runs else [(after, state)]:
            if not rest:
                yield to, then
            elif runs and sets_flags:
                yield from self._block(to, rest, then)
            else:
                yield from self._side(to, rest, side, then)

    def _table(self, start: int, width: int, signed: bool, state: State) -> Iterator[Path]:
        if self.program.is_code(start):
            raise self._refuse(start, "has a table of jumps that is not marked as data")
        at = start
        while not self.program.is_code(at):
            to = start + 2 * int.from_bytes(self.program.read(at, width), "little", signed=signed)
            if self.program.is_code(to):  # padding points at the table itself
                yield to, state.copy()
            at += width

    def _branch(self, address: int, after: int, state: State) -> Iterator[Path]:
        code, _, operands = self.program.instruction(address)
        flags, functions = decode.describe(code).flags, self.program.functions
        if flags & Flag.CONDITIONAL:
            yield after, state.copy()
        if flags & Flag.INDIRECT:
            target = state.registers.get(decode.REGISTERS[operands])
        else:
            to = int(operands.rpartition("#")[2], 0)
            target = Value(Sort.CONSTANT, to)
            if helper := _CASE_HELPER.fullmatch(functions.get(to, "")):
                self.routine.frame = max(self.routine.frame, self._depth(address, state) + 8)
                yield from self._table(after, 1 if helper[2] == "q" else 2, helper[1] == "s", state)
                return
            # ARMv6-M code also jumps with `bl`, where `b` does not reach.
            index = self.program.image.function_index
            within = index(to) == index(address) and to not in functions
            is_other = to in functions and to != self.entry and _OUTLINED not in functions[to]
            if within or not (flags & Flag.CALLS or is_other):
                if flags & Flag.CALLS:
                    state.registers.pop(LR, None)
                yield to, state
                return

        if not flags & Flag.CALLS:
            self._leave(address, target, state)
            return
        self._call(address, target, state)
        for register in _SCRATCH:
            state.registers.pop(register, None)
        if self.program.is_code(after) and after not in functions:  # or else it never returns
            yield after, state

    def _leave(self, address: int, target: Value | None, state: State) -> None:
        """A return or a tail call."""
        if target != Value(Sort.RETURN):
            self._call(address, target, state)
        elif self._depth(address, state) > 0:
            raise self._refuse(address, "returns without releasing its frame")
        elif (value := state.registers.get(0)) and value.sort == Sort.STACK:
            self.routine.bottom = max(self.routine.bottom, -value.number)

    def _call(self, address: int, target: Value | None, state: State) -> None:
        if target is None or target.sort not in (Sort.CONSTANT, Sort.FIELD):
            raise self._refuse(address, "jumps through a pointer of unknown origin")
        self.routine.calls.add(Call(address, self._depth(address, state), target))
