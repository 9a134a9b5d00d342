"""Chooses which executions of which instructions to skip, from a trace of the clean run."""

import ctypes
import fnmatch
import itertools
from dataclasses import dataclass

from mupq.base.errors import LitheError
from mupq.faults import hooks
from mupq.faults.hooks import Mark, Reason
from mupq.faults.player import Player
from mupq.sim.cpu import zeroed
from mupq.sim.native import Flag, Kind

MAX_STEPS = 1 << 28  # of a clean run; its trace takes 4 bytes for each
UNROLLED_LENGTH = 32  # so many instructions in a row without a branch are unrolled arithmetic
_LANDMARK_CALLS = 32  # a function that is called more often is too costly a place to compare states
_CHECKPOINTS = 48


@dataclass(frozen=True)
class Plan:
    executions: int = 2  # of each instruction in each context, evenly from the first to the last
    callers: int = 1  # how many of the innermost calls tell contexts apart
    only: tuple[str, ...] = ()  # patterns for the names of functions
    unrolled: bool = True  # whether to skip in unrolled arithmetic too


@dataclass(frozen=True)
class Site:
    step: int  # instructions before it in the clean run
    address: int
    execution: int  # of this address, from 1
    executions: int


class Trace:
    """Runs the call to its end, and keeps the address of every instruction."""

    def __init__(self, scout: Player) -> None:
        self._scout, watch = scout, scout.watch
        self._block, watch.trace = zeroed(4 * (MAX_STEPS + 2))
        self._start = ctypes.c_void_p(watch.trace)
        if scout.run(MAX_STEPS) != Reason.TRAPPED:
            raise LitheError(f"with no skip, the call sleeps or runs over {MAX_STEPS:,} steps")
        watch.trace, self.steps = None, watch.done
        self._addresses = memoryview(self._block).cast("I")
        # The call stops before the branch in which it ends, but a skip of that one goes on.
        if scout.spins:
            self._addresses[self.steps] = scout.cpu.pc
            self.steps += 1

        counts = self._counters()
        hooks.load().count_executions(ctypes.byref(watch), self._start, self.steps, counts)
        ran = itertools.compress(itertools.count(), counts)
        self._counts = {watch.flash + 2 * index: counts[index] for index in ran}

    def _counters(self) -> "ctypes.Array[ctypes.c_uint32]":
        return (ctypes.c_uint32 * len(self._scout.marks))()

    def _mark_instructions(self, plan: Plan) -> None:
        cpu, straight = self._scout.cpu, list[int]()
        for address in self._counts:
            straight.append(address)
            insn = cpu.insn(address)
            if not insn.flags & Flag.JUMPS and address + insn.size in self._counts:
                continue
            # A branch keeps its contexts, even at the end of unrolled arithmetic.
            for member in straight:
                unrolled = len(straight) > UNROLLED_LENGTH and member != address
                insn = cpu.insn(member)
                name = cpu.image.functions[insn.function]
                named = not plan.only or any(fnmatch.fnmatchcase(name, p) for p in plan.only)
                mark = Mark.WIDE * (insn.size == 4) | Mark.CALLS * bool(insn.flags & Flag.CALLS)
                mark |= Mark.WANTED * (named and (plan.unrolled or not unrolled))
                self._scout.mark(member, mark | Mark.UNROLLED * unrolled)
            straight = []

    def sites(self, plan: Plan) -> list[Site]:
        self._mark_instructions(plan)
        block, chosen = zeroed(8 * (self.steps + 1))
        count = hooks.load().choose_sites(
            ctypes.byref(self._scout.watch), self._start, self.steps, plan.callers,
            plan.executions, self._counters(), ctypes.c_void_p(chosen),
        )  # fmt: skip
        if count < 0:
            raise LitheError("the call has too many contexts; lower --callers")
        words = memoryview(block).cast("I")[: 2 * count]
        return [
            Site(step, self._addresses[step], execution, self._counts[self._addresses[step]])
            for step, execution in zip(words[::2], words[1::2], strict=True)
        ]

    def landmarks(self) -> list[int]:
        """Steps, spread over the run, at which a function that is seldom called begins."""
        steps = []
        for entry in self._scout.cpu.image.starts:
            if self._counts.get(entry, 0) <= _LANDMARK_CALLS:
                word, at = bytes(ctypes.c_uint32(entry)), -1
                for _ in range(self._counts.get(entry, 0)):
                    at = self._block.find(word, at + 1)
                    steps += [at // 4] * (at % 4 == 0)
        return sorted({step * _CHECKPOINTS // self.steps: step for step in sorted(steps)}.values())

    def it_block(self, site: Site) -> tuple[int, range] | None:
        """The step of the `it` that governs the site, and the addresses from it to its end."""
        cpu = self._scout.cpu
        for step in range(site.step - 1, max(site.step - 5, -1), -1):
            start = self._addresses[step]
            if cpu.insn(start).kind == Kind.IT:
                end = start + 2
                for _ in range(cpu.insn(start).count):
                    end += cpu.insn(end).size
                return (step, range(start, end)) if start < site.address < end else None
        return None
