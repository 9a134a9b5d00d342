"""What an importer finds, and the results that it becomes."""

import dataclasses
import hashlib
import os
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.catalog.families import Family
from mupq.catalog.select import Target
from mupq.results.records import IMPORTED, Measurement, Result, Setup

CUT_SHORT = "the last line seems cut short; if it is whole, end it with a line break"


@dataclass
class Found:
    runs: list[tuple[Target, datetime, str, Measurement]] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)  # each names a file or a line

    def results(self, origin: Path, platform: str, mhz: int = 0) -> list[Result]:
        """One for each target and time. pqm4's stack leaves out static data, which its size has."""
        where = "".join(c if c.isprintable() else "?" for c in f"from {origin}")
        setup = Setup(platform, IMPORTED, "", where, mhz)
        source = hashlib.sha256(os.fsencode(origin.resolve())).hexdigest()[:16]
        runs = sorted(self.runs, key=lambda run: run[1])
        static = {t: m.most("data") + m.most("bss") for t, _, kind, m in runs if kind == "size"}
        results: dict[tuple[Target, datetime], Result] = {}
        for target, when, kind, found in runs:
            time = when.astimezone(timezone.utc).isoformat(timespec="microseconds")
            result = results.setdefault((target, when), Result(target, setup, source, time, {}))
            more = {"static": [static.get(target, 0)] * found.count} if kind == "stack" else {}
            result.measurements[kind] = dataclasses.replace(found, figures=found.figures | more)
        return list(results.values())


def target(scheme: str, implementation: str, family: Family) -> Target:
    if not (scheme and implementation and (scheme + implementation).isprintable()):
        raise ValueError(f"{scheme!r} and {implementation!r} are no scheme and implementation")
    return Target(scheme, implementation, family_id=family.id)


def checked(value: int) -> int:
    if value >= 1 << 63:
        raise ValueError(f"{value} is a timer that ran backwards, as pqm4's does under QEMU")
    return value


def read_text(path: Path, limit: int) -> str:
    data = files.read(path, limit)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise LitheError(f"{path}: a workbook or an archive; save the sheet as CSV")
    return files.decode(data).lstrip("\ufeff").rstrip("\x1a\0")
