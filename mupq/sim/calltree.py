"""Records where one call spends its cycles and its stack."""

import ctypes
from collections import Counter
from dataclasses import dataclass, field

from mupq.sim import decode, native
from mupq.sim.cpu import Cpu, zeroed
from mupq.sim.faults import SimulationError

Chain = tuple[str, ...]  # function names, outermost first


@dataclass
class Profile:
    cycles: Counter[Chain] = field(default_factory=Counter)  # in the chain's last function itself
    calls: Counter[Chain] = field(default_factory=Counter)
    deepest: list[tuple[str, int]] = field(default_factory=list)  # functions and frame sizes
    # A digest of one call's sequence of instructions and data addresses. An instruction that an
    # IT block skips counts, since it is fetched and issued; its access does not.
    trace: int = 0
    # These two are by function, address and disassembly.
    instruction_cycles: Counter[tuple[str, int, str]] = field(default_factory=Counter)
    instruction_runs: Counter[tuple[str, int, str]] = field(default_factory=Counter)

    @property
    def stack(self) -> int:
        return sum(size for _, size in self.deepest)

    def inside(self, function: str) -> int:
        """The cycles of a function, with those of all that it calls."""
        return sum(cycles for chain, cycles in self.cycles.items() if function in chain)

    def calls_of(self, function: str) -> int:
        return sum(calls for chain, calls in self.calls.items() if chain[-1] == function)

    def add(self, other: "Profile") -> None:
        """Sums the counts, and keeps the deeper stack."""
        self.cycles.update(other.cycles)
        self.calls.update(other.calls)
        self.instruction_cycles.update(other.instruction_cycles)
        self.instruction_runs.update(other.instruction_runs)
        if other.stack > self.stack or not self.deepest:
            self.deepest = other.deepest


class Recorder:
    """Attaches to a core that is about to enter a function, which will return to `exit_address`."""

    def __init__(self, cpu: Cpu, exit_address: int) -> None:
        self._cpu = cpu
        self._tree = native.Profile(node_count=1, charged=cpu.engine.cycles)
        self._spent, cpu.engine.spent = zeroed(cpu.board.flash.size * 8)
        cpu.engine.profile = ctypes.addressof(self._tree)
        self.follow(call=True)
        self._tree.stack[1].return_address = exit_address
        cpu.library.profile_deepest(ctypes.byref(cpu.engine))

    def follow(self, *, call: bool) -> None:
        """Notes a jump that Python has made."""
        cpu = self._cpu
        target = ctypes.byref(cpu.insn(cpu.pc))
        cpu.library.profile_enter(ctypes.byref(cpu.engine), target, cpu.pc, call)

    def finish(self) -> Profile:
        cpu, tree, profile = self._cpu, self._tree, Profile()
        cpu.library.profile_charge(ctypes.byref(cpu.engine))
        if tree.overflowed:
            raise SimulationError("the call tree is too deep or too large to profile")

        profile.trace = tree.trace
        chains: list[Chain] = [()]
        for node in tree.nodes[1 : tree.node_count]:
            chains.append((*chains[node.parent], cpu.image.functions[node.function]))
            profile.cycles[chains[-1]] += node.cycles
            profile.calls[chains[-1]] += node.calls

        frames = tree.deepest[1 : tree.deepest_depth + 1]
        ends = [*(frame.entry_sp for frame in frames[1:]), cpu.engine.lowest_sp]
        for frame, end in zip(frames, ends, strict=True):
            profile.deepest.append((chains[frame.node][-1], frame.entry_sp - end))

        self._add_instructions(profile)
        return profile

    def _add_instructions(self, profile: Profile) -> None:
        cpu, flash = self._cpu, self._cpu.board.flash
        spent = memoryview(self._spent).cast("Q")  # two counts for each two bytes of flash
        for segment in cpu.image.segments:
            if flash.holds(segment.runs_at):
                start = (segment.runs_at - flash.start) & ~1
                for offset in range(start, start + segment.size, 2):
                    if spent[offset + 1]:
                        address = flash.start + offset
                        function = cpu.image.functions[cpu.image.function_index(address)]
                        text = " ".join(decode.disassemble(cpu.code_at(address), address))
                        profile.instruction_cycles[function, address, text] = spent[offset]
                        profile.instruction_runs[function, address, text] = spent[offset + 1]
