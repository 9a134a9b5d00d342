"""Gives each value of an ordered program a register and a memory slot.

The loop must end with its values where it began, and the tail must put each word where the head
found it. That makes this a hard colouring problem, so it goes to a SAT solver. The solver is then
asked for one pair of short loads and stores after another, and keeps each that it can.
"""

from collections.abc import Container, Iterable, Sequence
from itertools import combinations, pairwise

from pysat.solvers import Cadical153  # type: ignore[import-not-found, import-untyped, unused-ignore]

from tools.keccak.generate import REGISTERS, is_short_register, is_short_slot
from tools.keccak.program import INPUTS, LOOP_TEST, OUTPUTS, Program
from tools.keccak.schedule import COMPUTE, LOAD, STORE, Step, Value

CONFLICT_BUDGET = 50_000
WISH_BUDGET = 300

Access = tuple[int, int]  # the lives in a register and in memory that a load or a store joins


class Lives:
    """Lives in one kind of storage, found by walking backwards, and the sets that overlap."""

    def __init__(self) -> None:
        self.count = 0
        self.live: dict[Value, int] = {}
        self.births: list[int] = []  # last first
        self.overlaps: list[list[int]] = []
        self.same: list[tuple[int, int]] = []
        self._grown = False

    def need(self, values: Iterable[Value]) -> None:
        for value in values:
            if value not in self.live:
                self.live[value] = self.count
                self.count += 1
                self._grown = True

    def write(self, value: Value) -> None:
        self.need([value])
        if self._grown:
            self.overlaps.append(list(self.live.values()))
            self._grown = False
        self.births.append(self.live.pop(value))


class Colouring:
    """Gives each life one of so many places. The `fixed` lives get 0, 1, 2 and so on."""

    def __init__(self, lives: Lives, colours: int, fixed: Sequence[int] = ()) -> None:
        self._lives, self._colours, self._solver = lives, colours, Cadical153()
        self._model: list[int] = []
        add, has = self._solver.add_clause, self._has
        clashes = {pair for each in lives.overlaps for pair in combinations(sorted(each), 2)}
        for life in range(lives.count):
            add([has(life, colour) for colour in range(colours)])
        for colour, life in enumerate(fixed):
            self.keep(self.barring([life], [colour]))
        for colour in range(colours):
            for one, other in sorted(clashes):
                add([-has(one, colour), -has(other, colour)])
            for one, other in lives.same:
                add([-has(one, colour), has(other, colour)])
                add([has(one, colour), -has(other, colour)])
            for each in lives.overlaps:
                if len(each) == colours:  # implied, but it speeds the solver up
                    add([has(life, colour) for life in each])

    def _has(self, life: int, colour: int) -> int:
        return 1 + life * self._colours + colour

    def barring(self, lives: Iterable[int], allowed: Container[int]) -> list[int]:
        barred = [colour for colour in range(self._colours) if colour not in allowed]
        return [-self._has(life, colour) for life in lives for colour in barred]

    def solve(self, budget: int, wishes: Sequence[int] = ()) -> bool:
        """A failure leaves the last solution in place."""
        if self._model and all(self._model[abs(wish) - 1] == wish for wish in wishes):
            return True
        self._solver.conf_budget(budget)
        solved = bool(self._solver.solve_limited(wishes))
        self._model = self._solver.get_model() if solved else self._model
        return solved

    def keep(self, wishes: Iterable[int]) -> None:
        for wish in wishes:
            self._solver.add_clause([wish])

    def of_births(self) -> list[int]:
        """In program order."""
        return [
            next(c for c in range(self._colours) if self._model[self._has(life, c) - 1] > 0)
            for life in reversed(self._lives.births)
        ]


def find_lives(program: Program) -> tuple[Lives, Lives, list[Access | None]]:
    """Also what each step joins. The loop's come first, since they count most."""
    registers, memory = Lives(), Lives()

    def walk(steps: list[Step]) -> list[Access | None]:
        accesses: list[Access | None] = [None]
        for step in reversed(steps):
            if step.action == COMPUTE and step.value == LOOP_TEST:
                registers.need([Value("k1", LOOP_TEST.round)])
            if step.action == STORE:
                memory.write(step.value)
            elif step.value.name != "q":
                registers.write(step.value)
            if step.action == LOAD:
                memory.need([step.value])
            registers.need(program.reads(step))
            if step.action == LOAD:
                accesses.append((registers.births[-1], memory.live[step.value]))
            elif step.action == STORE:
                accesses.append((registers.live[step.value], memory.births[-1]))
            else:
                accesses.append(None)
        return accesses

    memory.need(OUTPUTS)
    outputs = dict(memory.live)
    tail = walk(program.schedule.tail)
    for lives, carried in zip((registers, memory), program.carried(), strict=True):
        lives.need(value.later(2) for value in sorted(carried))
    bottoms = dict(registers.live), dict(memory.live)
    loop = walk(program.loop)
    for lives, bottom in zip((registers, memory), bottoms, strict=True):
        lives.same += [(life, bottom[value.later(2)]) for value, life in lives.live.items()]
    head = walk(program.schedule.head)
    memory.overlaps.append(list(memory.live.values()))
    memory.same += [(memory.live[a], outputs[b]) for a, b in zip(INPUTS, OUTPUTS, strict=True)]
    return registers, memory, loop + head + tail


def _shorten(
    registers: Colouring, memory: Colouring, slots: int, accesses: Sequence[Access | None]
) -> None:
    low = [number for number, name in enumerate(REGISTERS) if is_short_register(name)]
    near = list(filter(is_short_slot, range(slots)))
    paired = False
    for first, second in pairwise(accesses):
        if paired or not (first and second):
            paired = False
            continue
        in_registers = registers.barring([first[0], second[0]], low)
        in_memory = memory.barring([first[1], second[1]], near)
        paired = registers.solve(WISH_BUDGET, in_registers) and memory.solve(WISH_BUDGET, in_memory)
        if paired:
            registers.keep(in_registers)
            memory.keep(in_memory)


def allocate(program: Program, slots: int) -> bool:
    """Fills in the schedule's registers and slots, if the solver finds a way."""
    in_registers, in_memory, accesses = find_lives(program)
    if max(map(len, in_registers.overlaps)) > len(REGISTERS):
        return False
    if max(map(len, in_memory.overlaps)) > slots:
        return False
    memory = Colouring(in_memory, slots, range(len(OUTPUTS)))
    registers = Colouring(in_registers, len(REGISTERS))
    if not (memory.solve(CONFLICT_BUDGET) and registers.solve(CONFLICT_BUDGET)):
        return False
    _shorten(registers, memory, slots, accesses)
    program.schedule.slots = list(map(str, memory.of_births()))
    program.schedule.registers = [REGISTERS[colour] for colour in registers.of_births()]
    return True
