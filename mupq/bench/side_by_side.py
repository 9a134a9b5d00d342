"""Runs images side by side on the simulator, and checks that they agree."""

import functools
import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base import parallel
from mupq.base.errors import LitheError
from mupq.catalog import inputs, select, timing
from mupq.catalog.families import NAMES
from mupq.catalog.inputs import Input
from mupq.images import build
from mupq.report.comparison import Entrant
from mupq.results.records import Measurement, Setup
from mupq.run.runners import Simulator
from mupq.run.signing import Round, Signer
from mupq.sim import Machine


@dataclass(frozen=True)
class Settings:
    inputs_name: str
    iterations: int
    opt: str | None  # for what is built
    strict: bool
    workers: int
    clock: int | None = None  # for every image; None leaves each its own


def images(scheme: str, names: Sequence[str], opt: str | None) -> list[Path]:
    """The ELF file for each name. One of our implementations is built."""
    config = build.Config(opt=opt)
    ours = {
        name: select.targets([scheme], [name])[0]
        for name in names
        if not (name.endswith(".elf") or os.sep in name or Path(name).is_file())
    }
    if ours:
        build.build(config, list(ours.values()), ["test"])
    return [config.image(ours[name], "test") if name in ours else Path(name) for name in names]


def setup(machine: Machine) -> Setup:
    return Setup(machine.board.name, Simulator.name, "", "", machine.mhz, timing.MODEL)


def _measure(elf: Path, given: Sequence[Input], settings: Settings) -> tuple[Setup, list[Round]]:
    signer = Signer(elf, strict=settings.strict, clock=settings.clock)
    return setup(signer.machine), [signer.run(one) for one in given]


def _check_agreement(first: Sequence[Round], other: Sequence[Round], who: str) -> None:
    for number, (expected, got) in enumerate(zip(first, other, strict=True)):
        for what, data in expected.outputs.items():
            if got.outputs[what] != data:
                pairs = enumerate(zip(data, got.outputs[what], strict=False))
                at = next((i for i, (a, b) in pairs if a != b), None)
                raise LitheError(
                    f"{who} disagree on the {what} of input {number}, "
                    + ("in its length" if at is None else f"first at byte {at}")
                )


def _measurements(rounds: Sequence[Round], given: Sequence[Input]) -> dict[str, Measurement]:
    cycles = {op: [r.results[name].cycles for r in rounds] for op, name in NAMES.items()}
    stack = {op: [r.results[name].stack for r in rounds] for op, name in NAMES.items()}
    speed = Measurement(cycles, seeds=[item.number for item in given])
    return {"speed": speed, "stack": Measurement(stack | {"static": [0]})}


def entrants(scheme: str, wanted: Sequence[str], settings: Settings) -> list[Entrant]:
    given = inputs.choose(scheme, settings.inputs_name, settings.iterations)
    files = images(scheme, wanted, settings.opt)
    short = [Path(name).name for name in wanted]
    names = short if len(set(short)) == len(short) else wanted

    jobs = [functools.partial(_measure, elf, given, settings) for elf in files]
    done, setups = {}, {}
    for index, outcome in parallel.run(jobs, workers=settings.workers, title=f"Comparing {scheme}"):
        if isinstance(outcome, LitheError):
            raise LitheError(f"{names[index]}: {outcome}")
        setups[index], done[index] = outcome
    found = []
    for index, (name, elf) in enumerate(zip(names, files, strict=True)):
        _check_agreement(done[0], done[index], f"{name} and {names[0]}")
        facts = {
            "sha256": hashlib.sha256(elf.read_bytes()).hexdigest(),
            "setup": str(setups[index]),
        }
        found.append(Entrant(scheme, name, _measurements(done[index], given), facts))
    return found
