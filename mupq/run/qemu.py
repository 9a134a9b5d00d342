"""Runs library calls on QEMU's cores, through common/programs/jobs.c."""

import enum
import struct
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base import compiling, process
from mupq.base.errors import LitheError
from mupq.base.paths import FIRMWARE
from mupq.catalog import implementations
from mupq.catalog.cores import Core

SCHEMES = ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")

_PROGRAM = FIRMWARE / "programs" / "jobs.c"
_CURE = "run `make setup-check`"
_KIB = 1024
_PROGRAM_BYTES = 64 * _KIB
_JOB_BYTES = 192 * _KIB  # with the program, the flash of the smallest machine
_MOST_INPUTS = 4


class Operation(enum.IntEnum):
    """Each takes the inputs of the library's function of its name, in their order."""

    KEYGEN = 1
    SIGN = 2
    SIGN_MU = 3
    VERIFY = 4
    VERIFY_MU = 5


@dataclass(frozen=True)
class Job:
    operation: Operation
    scheme: str
    inputs: Sequence[bytes]

    def __bytes__(self) -> bytes:
        lengths = [*map(len, self.inputs), *[0] * (_MOST_INPUTS - len(self.inputs))]
        head = struct.pack("<6I", self.operation, SCHEMES.index(self.scheme), *lengths)
        return head + b"".join(self.inputs) + bytes(-sum(lengths) % 4)


@dataclass(frozen=True)
class Reply:
    result: int
    stack: int  # with the workspace
    output: bytes  # a signature, or a public key and then its secret key


def image(core: Core, implementation: str) -> Path:
    assert core.qemu_ram
    row, cpu = implementations.find(implementation), core.architecture
    layout = {
        "code": core.qemu_code,
        "jobs": core.qemu_code + _PROGRAM_BYTES,
        "ram": core.qemu_ram.start,
        "stack_top": core.qemu_ram.end,
    }
    command: list[str | Path] = [
        *(f"{cpu.cross_prefix}-gcc", *core.flags, "-nostartfiles"),
        *(cpu.folder / "semihosted.S", cpu.folder / core.string),
        *(row.opt, "-std=gnu99", "-Wall", "-Wextra", "-ffunction-sections", "-fdata-sections"),
        "-DLITHE_INTERRUPT_BYTES=0",  # as in every figure of the bench
        *(f"-I{folder}" for folder in (*row.includes(), FIRMWARE, *cpu.folder.glob("include"))),
        _PROGRAM,
        *row.sources(),
        *implementations.part_sources(f"keccak.{row.keccak_beside(core.keccak)}"),
        *(f"-Wl,--defsym=link_{name}={address:#x}" for name, address in layout.items()),
        *cpu.libraries,
        *("-Wl,--gc-sections", "-T", _PROGRAM.with_suffix(".ld")),
    ]
    return compiling.built(f"{core.qemu}_{row.name}.elf", command, cure=_CURE)


def _batches(jobs: Sequence[Job]) -> Iterator[bytes]:
    end, batch = bytes(4), b""
    for job in map(bytes, jobs):
        if len(job + end) > _JOB_BYTES:
            raise LitheError(f"a call's inputs take {len(job):,} bytes, and {_JOB_BYTES:,} fit")
        if len(batch + job + end) > _JOB_BYTES:
            yield batch + end
            batch = b""
        batch += job
    yield batch + end


def _replies(data: bytes) -> Iterator[Reply]:
    at = 0
    while at < len(data):
        result, stack, length = struct.unpack_from("<iII", data, at)
        at += 12 + length
        yield Reply(result, stack, data[at - length : at])


def run(core: Core, elf: Path, jobs: Sequence[Job]) -> list[Reply]:
    command = [
        core.architecture.qemu,
        *core.qemu_options,
        *("-machine", core.qemu, "-nodefaults", "-display", "none", "-kernel", str(elf)),
        *("-semihosting-config", "enable=on,target=native"),
        *("-device", f"loader,file=jobs,force-raw=on,addr={core.qemu_code + _PROGRAM_BYTES:#x}"),
    ]
    replies: list[Reply] = []
    for batch in _batches(jobs):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "jobs").write_bytes(batch)
            written = Path(scratch, "replies")
            try:
                process.run(command, timeout=600, cure=_CURE, cwd=Path(scratch))
            except LitheError as error:
                if not written.exists():
                    raise
                job = jobs[min(len(jobs) - 1, len([*replies, *_replies(written.read_bytes())]))]
                what = f"{job.scheme} {job.operation.name.lower()}"
                raise LitheError(f"{what} faulted, hung or ran out of stack; {error}") from None
            replies += _replies(written.read_bytes())
    return replies
