"""A call on the simulated core that can be stopped, copied and rewound."""

import ctypes
import re
from collections.abc import Callable
from dataclasses import dataclass

from mupq.catalog.definitions import Region
from mupq.faults import hooks
from mupq.faults.hooks import Mark, Reason
from mupq.sim import Machine
from mupq.sim.cpu import FLAGS_TO_READ, FLAGS_TO_WRITE, FP_REGISTERS, REGISTERS
from mupq.sim.faults import Cause
from mupq.sim.native import PC, SP

_PAGE = 4096
_BRANCH_TO_ITSELF = b"\xfe\xe7"


@dataclass(frozen=True)
class Stage:
    """A machine that has entered its call, and the meaning of the way that the call ends."""

    machine: Machine
    harm: Callable[[], str]  # what is wrong now that the call has ended, or ""
    forbidden: Region | None = None  # flash in which the call ends as soon as it runs there
    may_sleep: bool = False  # whether `wfi` or a branch to itself is an end like any other


@dataclass(frozen=True)
class Snapshot:
    pc: int
    registers: bytes
    memory: list[bytes]


class Player:
    """With `exact`, it counts instructions and can stop at any outside an IT block. Without, it
    is faster, counts their bytes, and stops at a checkpoint whose state it shares."""

    def __init__(self, stage: Stage, *, exact: bool) -> None:
        self.stage, self.cpu = stage, stage.machine.cpu
        machine, cpu, flash = stage.machine, self.cpu, stage.machine.board.flash
        self.marks = (ctypes.c_uint8 * (flash.size // 2))()
        for address in (machine.exit, *machine.stubs):
            self.mark(address, Mark.TRAP)
        if stage.may_sleep:
            for found in re.finditer(_BRANCH_TO_ITSELF, cpu.read(flash.start, flash.size)):
                if found.start() % 2 == 0:
                    self.mark(flash.start + found.start(), Mark.TRAP)
        if stage.forbidden:
            first = ctypes.byref(self.marks, (stage.forbidden.start - flash.start) // 2)
            ctypes.memset(first, Mark.TRAP, stage.forbidden.size // 2)

        ids = (*REGISTERS[:PC], *(FP_REGISTERS if machine.board.core.has_fpu else ()))
        self.watch = hooks.Watch(
            uc=cpu.engine.uc,
            reg_read=cpu.engine.reg_read,
            reg_write=cpu.engine.reg_write,
            emu_stop=cpu.engine.emu_stop,
            marks=ctypes.addressof(self.marks),
            flash=flash.start,
            flash_size=flash.size,
            read_ids=(*ids, FLAGS_TO_READ),
            write_ids=(*ids, FLAGS_TO_WRITE),
            register_count=len(ids) + 1,
        )
        hook = hooks.load().on_instruction if exact else hooks.load().on_block
        cpu.replace_clock(hook, self.watch, by_block=not exact)
        # This undoes what a crash leaves in the core. Unicorn cannot restore it into another core.
        self._context = cpu.uc.context_save()

        # A snapshot must hold all that a stray store can reach, so unused buffers are taken away.
        self._memory: list[tuple[Region, int]] = []
        for region, (_, host) in cpu.memory.items():
            size = region.size
            if region.start == machine.buffers.start:
                size = (machine.buffers.size // _PAGE + 1) * _PAGE
                cpu.uc.mem_unmap(region.start + size, region.size - size)
            self._memory.append((Region(region.start, size), host))

    @property
    def spins(self) -> bool:
        """Whether the call has ended at a branch to itself."""
        return self.stage.may_sleep and self.cpu.read(self.cpu.pc, 2) == _BRANCH_TO_ITSELF

    def mark(self, address: int, mark: int) -> None:
        self.marks[(address - self.cpu.board.flash.start) // 2] |= mark

    def save(self) -> Snapshot:
        memory = [ctypes.string_at(host, region.size) for region, host in self._memory]
        hooks.load().read_registers(ctypes.byref(self.watch))
        return Snapshot(self.cpu.pc, bytes(self.watch.registers), memory)

    def restore(self, snapshot: Snapshot) -> None:
        """The snapshot may come from another player of the same call."""
        for (_, host), data in zip(self._memory, snapshot.memory, strict=True):
            ctypes.memmove(host, data, len(data))
        self.cpu.uc.context_restore(self._context)
        hooks.load().write_registers(ctypes.byref(self.watch), snapshot.registers)
        self.cpu.pc = snapshot.pc

    def checkpoint(self) -> hooks.Checkpoint:
        """The present state, but for the free part of the stack."""
        hooks.load().read_registers(ctypes.byref(self.watch))
        floor, sp = self.stage.machine.floor, self.watch.registers[SP]
        live = [(ctypes.addressof(self.watch.registers), ctypes.sizeof(self.watch.registers))]
        for region, host in self._memory:
            if region.holds(floor, sp - floor) and floor <= sp:
                live += [(host + sp - region.start, region.end - sp), (host, floor - region.start)]
            else:
                live.insert(1, (host, region.size))  # the buffers come last, and differ most often
        spans = (hooks.Span(at, ctypes.string_at(at, size), size) for at, size in live)
        return hooks.Checkpoint(self.cpu.pc, len(live), tuple(spans))

    def run(self, limit: int) -> Reason:
        """Runs until `watch.done` reaches the limit, or the call ends, which gives TRAPPED.
        NONE means that the core sleeps. A crash raises SimulationError."""
        cpu, watch, machine = self.cpu, self.watch, self.stage.machine
        watch.limit = limit
        while True:
            watch.reason = Reason.NONE
            cpu.run(0)
            # The hook on blocks runs before the core has refused such a jump.
            if watch.reason == Reason.TRAPPED and not cpu.in_thumb_state:
                raise cpu.fault(f"jump to {cpu.pc:#010x} without the Thumb bit", Cause.STATE)
            if watch.reason == Reason.TRAPPED and cpu.pc in machine.stubs:
                machine.serve_stub()
            elif watch.reason != Reason.NONE:
                return Reason(watch.reason)
            elif not machine.board.flash.holds(cpu.pc):
                raise cpu.stray()
            else:
                return Reason.TRAPPED if self.stage.may_sleep else Reason.NONE
