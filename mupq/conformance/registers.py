"""Checks that a folder keeps the callee-saved registers, before firmware relies on them."""

from pathlib import Path

from mupq.base.errors import LitheError
from mupq.catalog import inputs
from mupq.conformance.device import Device
from mupq.images.build import Config
from mupq.sim import Machine
from mupq.sim.faults import Clobbered


def check(entries: Path, config: Config, timeout: float, *, floating_point: bool) -> None:
    """Runs each operation once. The harness keeps nothing in floating-point registers."""
    machine = Machine(
        entries,
        config.platform,
        ram=config.ram,
        max_cycles=config.cycles_in(timeout),
        checks_fp_registers=floating_point,
    )
    try:
        device = Device(machine)
        device.round(inputs.derive("registers", 0, family=device.family))
    except Clobbered as error:
        raise LitheError(str(error).replace("entry_", "the call to ")) from None
    except LitheError:
        return  # the firmware meets any other failure too, and reports it better
