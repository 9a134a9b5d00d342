"""Records where one operation spends its modelled cycles and its stack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench import side_by_side
from mupq.catalog import inputs, select
from mupq.catalog.inputs import Input
from mupq.catalog.select import Target
from mupq.conformance.device import Device
from mupq.images import build
from mupq.run.signing import Signer
from mupq.sim import Machine, Result
from mupq.sim.calltree import Profile


@dataclass(frozen=True)
class Subject:
    target: Target
    machine: Machine
    round: Callable[[Input, str], dict[str, Result]]  # by the names of operations; it records one

    def inputs(self, name: str, count: int) -> tuple[Sequence[Input], str]:
        """With the name of their set. Only ML-DSA has the same attempts in every folder."""
        if self.target.folder and self.target.scheme not in select.schemes():
            name = "random"
        return inputs.choose(self.target.scheme, name, count, self.target.family), name


def of_image(scheme: str, name: str, opt: str | None, strict: bool, clock: int | None) -> Subject:
    """One of our implementations, or a _test.elf."""
    target = Target(select.targets([scheme])[0].scheme, Path(name).name)
    (elf,) = side_by_side.images(target.scheme, [name], opt)
    signer = Signer(elf, strict=strict, clock=clock)
    return Subject(target, signer.machine, lambda one, op: signer.run(one, profile=op).results)


def of_folder(target: Target, config: build.Config, strict: bool, timeout: float) -> Subject:
    elf = config.linked(target, "entries")
    build.make(config, [elf], target)
    device = Device(Machine(elf, config.platform, strict, max_cycles=config.cycles_in(timeout)))
    return Subject(target, device.machine, lambda one, op: device.round(one, profile=op))


def record(subject: Subject, operation: str, given: Sequence[Input]) -> Profile:
    """The sum over the inputs."""
    if operation not in (names := subject.target.family.names):
        scheme = subject.target.scheme
        raise LitheError(f"{scheme} has no operation {operation}; choose from: {', '.join(names)}")
    total = Profile()
    for one in given:
        recorded = subject.round(one, operation)[operation].profile
        assert recorded is not None
        total.add(recorded)
    return total


def summary(profile: Profile, operation: str, given: Sequence[Input], inputs_name: str) -> str:
    runs, attempts = len(given), [one.attempts for one in given if one.attempts]
    text = f"{operation}: {profile.cycles.total() / runs:,.0f} modelled cycles, "
    text += f"mean of {runs} {inputs_name} {'input' if runs == 1 else 'inputs'}"
    if operation == "sign" and len(attempts) == runs:
        text += f" that take {sum(attempts) / runs:.2f} attempts"
    return text
