"""What a folder's output is held to beyond the test that runs on the board."""

import contextlib
import dataclasses
import re
from pathlib import Path

from mupq.base import process
from mupq.base.errors import DoesNotFit, LitheError
from mupq.catalog import folders
from mupq.catalog.rounds import ROUND_3_OF
from mupq.catalog.select import Target
from mupq.conformance import registers, round3, suite
from mupq.conformance.device import Device
from mupq.images import build
from mupq.sim import Machine
from mupq.sim.boards import BOARDS as MODELLED

_SEED = bytes(range(32))
# Stands in for a board of which the simulator has no model.
_ROOMY_BOARD = "nucleo-l4r5zi"


def _entries(config: build.Config, target: Target) -> tuple[build.Config, Path]:
    """The folder's functions, built for a board that the simulator has."""
    if config.platform not in MODELLED:
        config = dataclasses.replace(config, platform=_ROOMY_BOARD, ram=None, stack_bytes=None)
    elf = config.linked(target, "entries")
    build.make(config, [elf], target)
    return config, elf


def check_registers(config: build.Config, target: Target, timeout: float) -> None:
    """A folder that is too large for the simulator is left to the board."""
    with contextlib.suppress(DoesNotFit):
        config, elf = _entries(config, target)
        registers.check(elf, config, timeout, floating_point=True)


def older_than_standard(scheme: str) -> LitheError:
    return LitheError(f"it is another version of {scheme}: its keys are older than FIPS 204")


def check_standard(config: build.Config, target: Target, timeout: float) -> str:
    """Holds an ML-DSA to FIPS 204, always on the simulator. Returns what was checked."""
    if target.scheme.lower() not in suite.SCHEMES:
        return ""
    try:
        config, elf = _entries(config, target)
    except DoesNotFit as error:
        raise LitheError(f"the checks of FIPS 204 cannot run: their image {error.need}") from None
    cycles = config.cycles_in(timeout)
    device = Device(Machine(elf, config.platform, ram=config.ram, max_cycles=cycles))
    try:
        return suite.run(device, suite.SCHEMES[target.scheme.lower()])
    except LitheError:
        # The draft makes the public keys of round 3.1, and has secret keys of the standard's size.
        older = round3.BY_NAME[ROUND_3_OF[target.scheme.lower()]]
        if (device.keypair(_SEED) or [b""])[0] == round3.keygen(older, _SEED)[0]:
            raise older_than_standard(target.scheme) from None
        raise


def host_vectors(
    config: build.Config, target: Target, timeout: float, version: str
) -> tuple[Path, list[str]]:
    """The scheme's portable implementation, and the test vectors that it gives on the host."""
    reference = folders.reference(Path(target.folder))
    if not reference:
        raise LitheError(
            f"no test vectors are known for {version}, and it has no folder named "
            "clean, ref, opt or opt-ct to make them"
        )
    folders.check(reference)
    portable = Target.of_folder(reference)
    program = config.folder / "bin-host" / f"{portable.stem}_testvectors"
    build.make(config, [program], portable)
    lines = process.run([program], timeout=timeout, cure="run this again").splitlines()
    # The code may print, which on a board comes to nothing.
    vectors = [line for line in lines if re.fullmatch("[0-9a-f]+", line)]
    if lines[-1:] != ["#"] or any(line.startswith("ERROR") for line in lines):
        raise LitheError(f"{reference} fails on the host: {lines[-3:][:1]}")
    return reference, vectors
