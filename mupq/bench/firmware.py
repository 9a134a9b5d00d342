"""Whole firmware with one operation (common/programs/alone/): its RAM, its cycles, its answers."""

import functools
import struct
import tempfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.bench import pipeline
from mupq.bench.jobs import Job, Kind
from mupq.catalog import boards, inputs
from mupq.catalog.families import SIGN
from mupq.catalog.inputs import Input
from mupq.catalog.select import Target
from mupq.images import build
from mupq.keys import library
from mupq.report.table import Cell, Table
from mupq.results.records import Measurement, Result
from mupq.run import runners
from mupq.run.emulators import Emulator
from mupq.run.protocol import Order, Transcript

EXCEPTION_FRAME = 36  # eight registers, and a word that aligns them
ENLARGED_RAM = 128 * 1024  # enough for every row

# For each operation, the image that needs no buffer for a key or a signature.
STREAMING = {"keygen": "keygen-to", "sign": "sign-to", "verify": "verify-from"}

_STACK, _CYCLES = 1, 2  # as in alone.h


def place(elf: Path, contents: Mapping[str, bytes], output: Path) -> None:
    """Copies an image, with each of its constants `placed_NAME` filled in."""
    output.write_bytes(Elf(elf).with_contents({f"placed_{n}": v for n, v in contents.items()}))


def _received(run: Transcript, name: str) -> bytes:
    """A key or a signature, from pieces that must hold each of its bytes once."""
    whole = b""
    for piece in sorted(run.fields(name)):
        if int(piece[:8], 16) != len(whole):
            raise LitheError(f"the target's pieces of '{name}' overlap, or leave a gap")
        whole += bytes.fromhex(piece[8:])
    return whole


@dataclass(frozen=True)
class _Firmware:
    """Each input has its own key, so the image is flashed again for each."""

    operation: str
    job: Job

    def figures(self) -> dict[str, list[int]]:
        job, image = self.job, Elf(self.job.files[0])
        painted = self._checked(_STACK, job.inputs[0])
        end = image.symbol("link_ram_end").address
        static = end - image.symbol("link_stack_limit").address
        return {
            "stack": painted.values("stack usage:", 1),  # of the operation, with its workspace
            "other": [static + painted.values("harness stack usage:", 1)[0] + EXCEPTION_FRAME],
            "ram": [end - image.stack.start],  # the size of the RAM that it ran in
            "flash": [image.flash_bytes],
            "cycles": [self._checked(_CYCLES, i).values("cycles:", 1)[0] for i in job.inputs],
        }

    def _run(self, measure: int, item: Input, held: bytes = b"", **contents: bytes) -> Transcript:
        with tempfile.TemporaryDirectory() as folder:
            elf = Path(folder, self.job.files[0].name)
            place(self.job.files[0], contents | {"measure": struct.pack("<I", measure)}, elf)
            order = Order(1, [item], held=held)
            run = runners.run(self.job.runner, self.job.config, Elf(elf), order)
        if run.fields("input") != [bytes(item).hex()]:
            raise LitheError("the target used another input than it was sent")
        return run

    def _checked(self, measure: int, item: Input) -> Transcript:
        key = library.from_seed(self.job.target.scheme, item.seed)
        secret = key.secret or b""
        if self.operation.startswith("keygen"):
            run = self._run(measure, item)
            if (_received(run, "pk"), _received(run, "sk")) != (key.public, secret):
                raise LitheError("the target's keys are not those of FIPS 204")
            return run

        mu = library.mu(key, [item.message], b"")
        if self.operation.startswith("sign"):
            run = self._run(measure, item, secret_key=secret)
            signature = _received(run, "signature")
            if not library.verify(key, mu, signature):
                raise LitheError("the host refuses the target's signature")
            item.check_signature(zlib.crc32(signature + item.message))
            return run

        signature, placed = library.sign(key, mu, item.rnd), {"public_key": key.public}
        if self.operation == "verify":
            placed["signature"] = signature
        else:
            placed |= {"held": signature, "tr": library.tr(key)}
        run = self._run(measure, item, **placed)
        if run.fields("valid") != ["1"]:
            raise LitheError("the target refused a good signature")
        if measure == _STACK:
            forged = replace(item, message=item.message[::-1])
            if self._run(measure, forged, **placed).fields("valid") != ["0"]:
                raise LitheError("the target accepted the signature of another message")
        return run


def _measure(operation: str, job: Job) -> Measurement:
    return job.measured(_Firmware(operation, job).figures())


def _files(operation: str, config: build.Config, target: Target) -> list[Path]:
    return [config.image(target, operation)]


KINDS = {
    name: Kind(
        f"firmware {name}",
        functools.partial(_measure, name),
        functools.partial(_files, name),
        splits=False,
    )
    for name in (*SIGN.names, *STREAMING.values())
}


def firmware_ram(found: Measurement) -> int:
    return found.most("stack") + found.most("other")


def _cells(found: Measurement, fits: bool, mhz: float | None) -> list[Cell]:
    if found.does_not_fit:
        return ["no"]
    cells: list[Cell] = ["yes" if fits else "no*", found.most("stack"), found.most("other")]
    cells += [firmware_ram(found), found.most("flash")]
    return cells + ([found.mean("cycles"), round(found.mean("cycles") / mhz / 1000)] if mhz else [])


def _fits(outcome: pipeline.Outcome) -> bool:
    """A failure counts as fitting, since no other image would cure it."""
    if isinstance(outcome, LitheError):
        return True
    (found,) = outcome.measurements.values()
    return not found.does_not_fit and firmware_ram(found) <= found.most("ram")


def _operation(job: Job) -> str:
    return job.kind.name.split()[1]


def survey(wanted: Sequence[Job], how: pipeline.How) -> tuple[Table, list[str]]:
    """The table of jobs that share a configuration and a runner, and a message for each failure.

    An image that does not fit gives way to its streaming form, if that fits. On the simulator, what
    still does not fit is timed again with the RAM enlarged.
    """
    config, runner, jobs = wanted[0].config, wanted[0].runner, list(wanted)
    outcomes = dict(pipeline.run([[job] for job in jobs], how))
    large = [
        n for n, job in enumerate(jobs) if _operation(job) in STREAMING and not _fits(outcomes[n])
    ]
    smaller = [replace(jobs[n], kind=KINDS[STREAMING[_operation(jobs[n])]]) for n in large]
    for index, outcome in pipeline.run([[job] for job in smaller], how) if smaller else ():
        if _fits(outcome):
            jobs[large[index]], outcomes[large[index]] = smaller[index], outcome
    again = [n for n, found in outcomes.items() if isinstance(found, Result) and found.does_not_fit]
    if again and isinstance(runner, runners.Simulator):
        enlarged = [[replace(jobs[n], config=replace(config, ram=ENLARGED_RAM))] for n in again]
        outcomes |= {again[index]: found for index, found in pipeline.run(enlarged, how)}

    # An emulator counts no cycles.
    mhz = None if isinstance(runner, Emulator) else config.mhz
    lines: list[list[Cell]] = []
    errors = []
    for number, job in enumerate(jobs):
        operation, outcome = _operation(job), outcomes[number]
        if isinstance(outcome, LitheError):
            errors.append(f"{job.target}: {outcome}")
            continue
        found = outcome.measurements[job.kind.name]
        fits = number not in again and _fits(outcome)
        names = (job.target.scheme, job.target.implementation, operation)
        lines.append([*names, *_cells(found, fits, mhz)])
    notes = [
        f"{pipeline.setup(config, runner)}.",
        "Other RAM is static data, buffers, the caller's stack and "
        f"{EXCEPTION_FRAME} bytes for an exception.",
    ]
    if any(line[2] in STREAMING.values() for line in lines):
        notes.append(
            "An operation with -to or -from streams over the UART, whose time is left out."
        )
    if any(line[3] == "no*" for line in lines):
        notes.append("* Timed with the RAM enlarged, or with no room left for an exception.")
    columns = ["scheme", "implementation", "operation", "fits", "stack", "other RAM", "all RAM"]
    return Table(
        "Whole firmware, in bytes", [*columns, "flash", "cycles", "ms"], lines, notes, 4
    ), errors


def jobs(
    config: build.Config,
    targets: Sequence[Target],
    operations: Sequence[str],
    runner: runners.Runner,
    iterations: int,
) -> list[Job]:
    boards.find(config.platform).check_resizable_ram()
    chosen = [target for target in targets if target.scheme in library.SCHEMES]
    if not chosen:
        raise LitheError("these images are for ML-DSA only")
    name = inputs.SETS[0]
    return [
        Job(KINDS[op], config, t, inputs.choose(t.scheme, name, iterations), name, runner)
        for t in chosen
        for op in dict.fromkeys(operations)
    ]
