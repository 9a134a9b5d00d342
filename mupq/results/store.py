"""Results on disk: one JSON file for each run of a target, written whole or not at all."""

import dataclasses
import hashlib
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.base.formats import Format
from mupq.catalog import boards
from mupq.catalog.select import Target
from mupq.results.records import FIGURES, IMPORTED, Measurement, Result, Setup

DEFAULT_FOLDER = Path("benchmarks")


def _from_version_1(result: Result) -> Result:
    setup = result.setup
    mhz = 0 if setup.runner == IMPORTED else boards.usual_mhz(setup.platform)
    setup = dataclasses.replace(setup, mhz=mhz, model=1 if setup.modelled else 0)
    return dataclasses.replace(result, setup=setup)


FORMAT = Format("lithe-result", 2, Result, Result.check, {1: _from_version_1})


def save(folder: Path, result: Result) -> Path:
    """A file is named after its contents, so saving a result again adds nothing."""
    text = FORMAT.text(result)
    when, digest = re.sub(r"\D", "", result.time)[:14], hashlib.sha256(text.encode()).hexdigest()
    names = (result.target.scheme, result.target.implementation)
    safe = (re.sub(r"^\.|[^\w.+-]", "_", name, flags=re.ASCII)[:100] for name in names)
    path = folder.joinpath(*safe, f"{when}-{digest[:8]}.json")
    files.write(path, text)
    return path


def load(place: Path) -> tuple[list[Result], list[str]]:
    """The results of a folder or a file, oldest first, and a message for each bad file."""
    results, complaints = [], []
    for path in [place] if place.is_file() else sorted(place.rglob("[!.]*.json")):
        try:
            results.append(FORMAT.read(path))
        except (LitheError, OSError) as error:
            complaints.append(str(error))
    return sorted(results, key=lambda result: result.time), complaints


def _still_true(older: Result, newer: Result) -> dict[str, Measurement]:
    """The older measurements that were made of the same files as the newer ones."""
    if (older.source, older.toolchain, older.setup) != (newer.source, newer.toolchain, newer.setup):
        return {}
    read = {name: digest for m in newer.measurements.values() for name, digest in m.read.items()}
    return {
        kind: found
        for kind, found in older.measurements.items()
        if all(read.get(name, digest) == digest for name, digest in found.read.items())
    }


def _row(older: Result | None, newer: Result) -> Result:
    """After a failure the older figures stay, marked with it until its kinds are measured again."""
    if not older:
        return newer
    if newer.failed:
        return dataclasses.replace(older, time=newer.time, failed=older.failed | newer.failed)
    kept = _still_true(older, newer)
    failed = {k: why for k, why in older.failed.items() if k in kept.keys() - newer.measurements}
    return dataclasses.replace(newer, measurements=kept | newer.measurements, failed=failed)


def latest(
    results: Sequence[Result], kinds: Collection[str] = FIGURES, *, failures: bool = False
) -> list[Result]:
    """For each target and set-up, the newest measurement of each of these kinds, from the newest
    sources that have one. With `failures`, also those that have never given a figure."""
    rows: dict[tuple[Target, Setup], Result] = {}
    for result in results:
        found = {kind: m for kind, m in result.measurements.items() if kind in kinds}
        failed = {kind: why for kind, why in result.failed.items() if kind in kinds}
        if found or failed:
            # A run under a new model takes the place of the same run under an older one.
            key = result.target, dataclasses.replace(result.setup, model=0)
            own = dataclasses.replace(result, measurements=found, failed=failed)
            rows[key] = _row(rows.get(key), own)
    shown = (row for row in rows.values() if row.measurements or failures)
    return sorted(shown, key=lambda row: dataclasses.astuple(row.target))


def newest(place: Path, *, failures: bool = False) -> tuple[list[Result], list[str]]:
    """`latest` of what `load` gives. It is an error if that is nothing."""
    results, complaints = load(place)
    if results := latest(results, failures=failures):
        return results, complaints
    theirs = any(any((place / kind).glob("crypto_*/")) for kind in ("speed", "stack", "size"))
    cure = f"pqm4's are there: run `lithe import {place}`" if theirs else "run `lithe bench` first"
    raise LitheError("\n".join([*complaints, f"no results in {place}; {cure}"]))


def _keep(results: list[Result], what: str, given: Sequence[str]) -> list[Result]:
    def name(result: Result) -> str:
        return str(getattr(result.setup if what == "platform" else result.target, what)).lower()

    wanted, present = set(map(str.lower, given)), sorted(set(map(name, results)))
    for missing in sorted(wanted.difference(present)):
        raise LitheError(f"no results for the {what} '{missing}', only for: {', '.join(present)}")
    return [result for result in results if not wanted or name(result) in wanted]


def filtered(
    results: list[Result],
    schemes: Sequence[str] = (),
    implementations: Sequence[str] = (),
    platforms: Sequence[str] = (),
) -> list[Result]:
    """An empty list of names keeps all. A name that no result has is an error."""
    on_board = _keep(results, "platform", platforms)
    return _keep(_keep(on_board, "scheme", schemes), "implementation", implementations)
