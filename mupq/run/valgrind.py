"""Measures on this computer under Valgrind: instructions by callgrind, and RAM by massif."""

import contextlib
import functools
import os
import re
import shlex
import shutil
import struct
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from mupq.base import compiling, process
from mupq.base.errors import LitheError
from mupq.base.paths import FIRMWARE
from mupq.catalog import implementations
from mupq.catalog.families import OPERATIONS, SIGN
from mupq.catalog.header import LITHE
from mupq.catalog.inputs import Input, signer
from mupq.catalog.select import Target
from mupq.images import build, sources
from mupq.keys import library

SEED_OPERATIONS = ("seed keypair", "seed sign")

_PARTS = ("keccak.own-permutation", "aes.schemes", "aes.software")  # on host/keccak64.c
_NO_VALGRIND = "measuring on the host needs it (Debian: apt-get install valgrind)"


@functools.cache
def _record() -> struct.Struct:
    """As in common/host/measure.c: seed, message, rnd and its length, then the outputs."""
    seed, message, _ = SIGN.input_bytes
    items = ("signature", "public key", "secret key")
    signature, public, secret = (library.size(library.SCHEMES[-1], item) for item in items)
    rnd = LITHE["dilithium rnd bytes"]
    return struct.Struct(f"<{seed}s{message}s{rnd}sBH{signature}s{public + secret}x")


def compiler() -> str:
    """Its name, version and target. Fails if Valgrind is missing too."""
    if not shutil.which("valgrind"):
        raise LitheError(f"valgrind was not found; {_NO_VALGRIND}")
    macros = process.run(
        [*compiling.host_compiler(), "-dM", "-E", "-xc", os.devnull],
        timeout=60,
        cure=compiling.HOST_CURE,
    )
    name = "clang" if "__clang__" in macros else "gcc"
    version, machine = (
        process.run(
            [*compiling.host_compiler(), *flags], timeout=60, cure=compiling.HOST_CURE
        ).strip()
        for flags in (("-dumpfullversion", "-dumpversion"), ("-dumpmachine",))
    )
    return f"{name} {version} for {machine.partition('-')[0]}"


def _read_by(command: compiling.Command) -> sources.Read:
    """The files outside the tree that a user's flags bring in."""
    names = compiling.inputs(command, cure=compiling.HOST_CURE)
    system = sources.system_folders(compiling.host_compiler(), compiling.HOST_CURE)
    ours = set(map(os.path.realpath, sources.tree_with_folders()))
    theirs = (n for n in names if not (os.path.realpath(n) in ours or sources.is_below(n, system)))
    return sources.read(os.path.join(os.getcwd(), name) for name in theirs)


class Program:
    """common/host/measure.c, on one implementation."""

    def __init__(self, config: build.Config, target: Target) -> None:
        row = implementations.find(target.implementation)
        if not row.portable:
            raise LitheError(f"{row.name} has Arm assembly, which does not run on the host")
        extras = implementations.part_sources(*_PARTS)
        # Static, since the dynamic linker's own stack would hide that of the small rows.
        flags = [build.LEVELS.get(config.opt or "", row.opt), "-static", *SIGN.layout_flags()]
        flags += [*shlex.split(config.cflags), *(f"-I{folder}" for folder in row.includes())]
        code = [*sorted(FIRMWARE.glob("host/*.c")), *row.sources(), *extras]
        command: compiling.Command = [*compiling.host_compiler(), *flags, *code]
        self.read = _read_by(command) if config.cflags else {}
        self._path = compiling.built(
            row.name, command, cure=compiling.HOST_CURE, also=repr(self.read)
        )
        self._scheme, self._signer = target.scheme, signer(target.scheme, config.cflags)

    @contextlib.contextmanager
    def _records(self, items: Sequence[Input]) -> Iterator[Path]:
        """A file with the inputs. The program must leave the right signatures in it."""
        fields = ((item.seed, item.message, item.randomness(self._signer)) for item in items)
        with tempfile.TemporaryDirectory(prefix="lithe-") as folder:
            records = Path(folder) / "records"
            records.write_bytes(b"".join(_record().pack(*f, len(f[2]), 0, b"") for f in fields))
            yield records
            written = _record().iter_unpack(records.read_bytes())
        for item, (*_, length, signature) in zip(items, written, strict=True):
            item.check_signature(zlib.crc32(signature[:length] + item.message))

    def _valgrind(self, tool: str, options: str, records: Path, *operations: str) -> str:
        command = ["valgrind", "-q", "--vgdb=no", f"--tool={tool}", f"--{tool}-out-file=report"]
        command += [*options.split(), str(self._path), self._scheme, records.name]
        process.run([*command, *operations], timeout=1800, cure=_NO_VALGRIND, cwd=records.parent)
        return records.with_name("report").read_text(encoding="utf-8", errors="replace")

    def instructions(
        self, operations: Sequence[str], items: Sequence[Input]
    ) -> dict[str, list[int]]:
        options = "--toggle-collect=measured --dump-after=measured --combine-dumps=yes"
        with self._records(items) as records:
            report = self._valgrind("callgrind", options, records, *operations)
        counts = [int(n) for n in re.findall(r"^totals: ([1-9]\d*)", report, re.MULTILINE)]
        if len(counts) != len(operations) * len(items):
            raise LitheError(f"callgrind reported {len(counts)} calls, which is not what was run")
        return {name: counts[at :: len(operations)] for at, name in enumerate(operations)}

    def peaks(self, item: Input) -> dict[str, int]:
        """The deepest stack of each operation."""
        peaks, options = {}, "--stacks=yes --heap=no --peak-inaccuracy=0"
        with self._records([item]) as records:
            for operation in OPERATIONS:
                report = self._valgrind("massif", options, records, operation)
                depths = re.findall(r"^mem_stacks_B=(\d+)", report, re.MULTILINE)
                if not depths:
                    raise LitheError("massif took no snapshot")
                peaks[operation] = max(map(int, depths))
        return peaks
