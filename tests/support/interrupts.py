"""Stops a call on the simulated core at chosen cycles, as an interrupt or another master would."""

import contextlib

from mupq.sim.cpu import REGISTERS
from mupq.sim.native import SP

FRAME_BYTES = 208


@contextlib.contextmanager
def interrupted(machine, times, action):
    cpu, pending = machine.cpu, sorted(times, reverse=True)
    usual = cpu.run

    def run(deadline):
        if pending and cpu.engine.cycles >= pending[-1]:
            pending.pop()
            action()
        return usual(min([deadline, *pending[-1:]]))

    cpu.run = run
    try:
        yield
    finally:
        del cpu.run


def push_registers(machine):
    """Fills the frame of an exception and a context switch with every integer register."""
    cpu = machine.cpu
    values = [cpu.get(register) for register in REGISTERS[:SP]] * 4
    cpu.write_words(cpu.get(REGISTERS[SP]) - FRAME_BYTES, values)
