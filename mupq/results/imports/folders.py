"""pqm4's benchmarks/KIND/FAMILY/SCHEME/IMPL/TIME[_N]: a file for each iteration."""

import re
from datetime import datetime
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.catalog.families import FAMILIES, Family
from mupq.catalog.select import Target
from mupq.results.imports.found import CUT_SHORT, Found, checked, read_text, target
from mupq.results.records import Measurement, figures_of

_LARGEST_FILE = 16 << 20
_NAME = re.compile(r"(\d{14})(?:_(\d+))?(?:\.txt)?", re.ASCII)
_NOT_OURS = ("thumbs.db", "desktop.ini")

Figures = dict[str, list[int]]


def _labels(family: Family) -> dict[str, dict[str, str]]:
    """For each kind, the label of each figure."""
    timed = figures_of(family)
    return {
        **{
            kind: {name: f"{name} cycles:" for name in timed[kind]} for kind in ("speed", "hashing")
        },
        "stack": {name: f"{name} stack usage:" for name in family.operations},
        "size": {name: f".{name} bytes:" for name in ("text", "data", "bss")},
    }


def _figures(path: Path, labels: dict[str, str]) -> Figures:
    """A file may hold several iterations, as the raw output of a run does."""
    text = read_text(path, _LARGEST_FILE)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if lines[-2:-1] and lines[-2] in labels.values() and not text[-1].isspace():
        raise ValueError(CUT_SHORT)
    for line in lines:
        if "ERROR" in line:
            raise ValueError(f"the run failed: {line[:80]!r}")
    figures = {}
    for name, label in labels.items():
        values = [b for a, b in zip(lines, [*lines[1:], ""], strict=False) if a == label]
        if not values:
            raise ValueError(f"it lacks the line '{label}'")
        for value in values:
            if not re.fullmatch(r"[0-9]{1,20}", value):
                raise ValueError(f"{value[:80]!r} under '{label}' is no whole number")
        figures[name] = [checked(int(value)) for value in values]
    if len({len(values) for values in figures.values()}) > 1:
        raise ValueError("its last iteration is cut short")
    return figures


def _time_and_index(path: Path) -> tuple[datetime, int]:
    """pqm4 names a file by the local time, but for what make writes under QEMU."""
    if named := _NAME.fullmatch(path.name):
        return datetime.strptime(named[1], "%Y%m%d%H%M%S"), int(named[2] or 0)
    if path.name == "frommake":
        return datetime.fromtimestamp(path.stat().st_mtime), 0
    raise ValueError("its name is no time such as 20240131235959_0")


def read(root: Path, *, pool: bool = False) -> Found:
    """A run is the files of one time. With `pool`, it is all those of an implementation."""
    found = Found()
    if (root / "benchmarks").is_dir():
        root = root / "benchmarks"
    runs: dict[tuple[Target, str, datetime | None], list[tuple[datetime, int, Figures]]] = {}
    parts = ((f, kind, labels) for f in FAMILIES.values() for kind, labels in _labels(f).items())
    for family, kind, labels in parts:
        for path in sorted((root / kind).glob(f"**/{family.folder}/*/*/[!.]*")):
            if path.name.lower() in _NOT_OURS:
                continue
            try:
                which = target(path.parent.parent.name, path.parent.name, family)
                (when, index), figures = _time_and_index(path), _figures(path, labels)
                key = (which, kind, None if pool else when)
                runs.setdefault(key, []).append((when, index, figures))
            except ValueError as error:
                found.complaints.append(f"{path}: {error}")
            except (LitheError, OSError) as error:
                found.complaints.append(str(error))
    for (which, kind, _), files in runs.items():
        files.sort(key=lambda file: file[:2])
        joined = {name: [v for file in files for v in file[2][name]] for name in files[0][2]}
        found.runs.append((which, files[-1][0], kind, Measurement(joined)))
    return found
