"""Finds what the names given to `lithe compare` stand for: stored results, or images to run now."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mupq.base.errors import LitheError
from mupq.bench import side_by_side
from mupq.catalog import folders, implementations, select, timing
from mupq.report.comparison import Entrant, mixes_models
from mupq.report.staleness import Today
from mupq.results import store
from mupq.results.records import IMPORTED, Result

_NEEDS_SCHEME = "an ELF file is of one scheme; name that first, such as ml-dsa-65"
_FOR_FOLDERS = "For pqm4 folders, run `lithe bench`; then give their names and --results benchmarks"

Group = list[Entrant]  # the first is the baseline


@dataclass(frozen=True)
class Contest:
    groups: list[Group]
    notes: list[str]
    facts: dict[str, Any]  # for --json


def _is_run(name: str) -> bool:
    """An implementation's name wins over a folder of that name, which ./ selects."""
    return name.endswith(".json") or (Path(name).is_dir() and name not in implementations.load())


def split(words: list[str], folder: Path | None) -> tuple[str | None, list[str]]:
    """The scheme, if the first word is one, and the names."""
    first, *rest = words
    if folder:
        stored = {r.target.scheme.lower() for r in store.newest(folder, failures=True)[0]}
        return (first, rest) if rest and first.lower() in stored else (None, words)
    if rest and first.lower() in select.schemes(round3=True):
        return first.lower(), rest
    if _is_run(first) or first.lower() in implementations.load():
        return None, words
    if any(map(_is_run, rest)):
        return (first, rest) if len(rest) > 1 else (None, words)
    if first.endswith(".elf") or Path(first).is_file():
        raise LitheError(_NEEDS_SCHEME)
    known = ", ".join([*select.schemes(round3=True), *implementations.load()])
    raise LitheError(
        f"unknown scheme, implementation or run '{first}'; choose from: {known}. {_FOR_FOLDERS}"
    )


def _entrant(result: Result, name: str, today: Today | None) -> Entrant:
    """Without `today`, its figures may be of an earlier tree."""
    facts = {"setup": str(result.setup), "runner": result.setup.runner, "source": result.source}
    doubt = next((f"its newest run failed: {why}" for why in result.failed.values()), "")
    if not doubt and today and (change := today.change_since(result)):
        doubt = f"its figures are stale, as {change}"
    facts |= {"shared_code": result.shared_code} if result.shared_code else {}
    shared = [f"({result.shared_code} shared code)"] * bool(result.shared_code)
    target, name = result.target, " ".join([name, *result.remarks, *shared])
    return Entrant(
        target.scheme, name, result.measurements, facts, doubt, result.setup.model, target.family
    )


def _newer_set_ups(
    first: Result, firsts: Sequence[Result], side: Sequence[Result], other: Result | None
) -> list[Result]:
    """Runs on the same board and clock, after `other` and with options that the first lacks."""

    def place(result: Result) -> tuple[str, str, str, int]:
        return result.target.scheme, result.setup.platform, result.setup.runner, result.setup.mhz

    taken = {r.setup for r in firsts if r.target.scheme == first.target.scheme}
    later = (r for r in side if other and r.time > other.time and r.setup not in taken)
    return [result for result in later if place(result) == place(first)]


def _counterpart(first: Result, side: Sequence[Result], place: str) -> Result | None:
    """Of the side's results for a scheme, the newest of the same set-up, or else the only one."""
    found = [r for r in side if r.target.scheme == first.target.scheme]
    found = sorted((r for r in found if r.setup == first.setup), key=lambda r: r.time)[-1:] or found
    if len(found) > 1:
        raise LitheError(
            f"{place} has {len(found)} results to set against {first.target}, none of its set-up; "
            "store the one that you mean in a folder of its own"
        )
    return found[0] if found else None


def _baselines(side: Sequence[Result]) -> list[Result]:
    """A set-up that never gave a figure counts only if it is its target's newest run."""
    newest = {result.target: result for result in sorted(side, key=lambda result: result.time)}
    return [result for result in side if result.measurements or newest[result.target] is result]


def _newest(place: Path) -> list[Result]:
    try:
        results, damaged = store.newest(place, failures=True)
    except LitheError:
        if folders.found_in(place):
            raise LitheError(f"{place} holds sources, not results. {_FOR_FOLDERS}") from None
        raise
    if damaged:
        cure = "a damaged file may hold the newest run; mend or remove it"
        raise LitheError("\n".join([*damaged, cure]))
    return results


def _published_groups(names: Sequence[str], folder: Path) -> list[Group]:
    """Each imported row, with the runs of the same name. `names` choose schemes and rows."""
    results, today = _newest(folder), Today()
    schemes = {result.target.scheme.lower() for result in results}
    rows = {result.target.implementation.lower() for result in results}
    for name in (name for name in names if name.lower() not in schemes | rows):
        raise LitheError(f"{folder} has no results for a scheme or an implementation '{name}'")
    results = store.filtered(
        results,
        [name for name in names if name.lower() in schemes],
        [name for name in names if name.lower() not in schemes],
    )
    runs = [result for result in results if result.setup.runner != IMPORTED]
    groups = []
    for published in (result for result in results if result.setup.runner == IMPORTED):
        name = published.target.implementation
        own = [_entrant(r, name, today) for r in runs if str(r.target) == str(published.target)]
        groups += [[_entrant(published, f"{name}, published", None), *own]] * bool(own)
    if not groups:
        raise LitheError(
            f"{folder} has no run with an imported row of the same name; "
            "it needs both `lithe import` and `lithe bench`"
        )
    return groups


def _stored_groups(scheme: str | None, names: list[str], folder: Path | None) -> list[Group]:
    """Each result of the first side, with its counterparts. One that is lacking has no figures."""
    if len(names) < 2:
        raise LitheError("name two implementations or runs")
    sides = []
    for name in names:
        results = _newest(folder or Path(name))
        sides.append(store.filtered(results, [scheme] if scheme else [], [name] if folder else []))
    # Runs are matched row by row, unless each is of one implementation.
    by_row = not folder and any(len({r.target.implementation for r in s}) > 1 for s in sides)

    def label(name: str, result: Result) -> str:
        return result.target.implementation + ("" if folder else f" in {name}")

    def of_row(side: Sequence[Result], row: str) -> list[Result]:
        return [r for r in side if r.target.implementation == row or not by_row]

    # An earlier run is the baseline because it is of an earlier tree.
    groups, today = [], Today()
    for first in _baselines(sides[0]):
        row = first.target.implementation
        baseline = _entrant(first, label(names[0], first), today if folder else None)
        groups.append([baseline])
        for name, side in zip(names[1:], sides[1:], strict=True):
            other = _counterpart(first, of_row(side, row), name)
            lacking = Entrant(first.target.scheme, name if folder else f"{row} in {name}", {})
            groups[-1].append(_entrant(other, label(name, other), today) if other else lacking)
            for newer in _newer_set_ups(first, of_row(sides[0], row), of_row(side, row), other):
                options = newer.setup.options or newer.setup.compiler
                groups[-1].append(_entrant(newer, f"{label(name, newer)} ({options})", today))
    if not any(entrant.facts for group in groups for entrant in group[1:]):
        raise LitheError(f"{' and '.join(names)} have no scheme and implementation in common")
    return groups


def _setup_notes(entrants: Sequence[Entrant]) -> list[str]:
    users: dict[str, list[str]] = {}
    for entrant in (entrant for entrant in entrants if entrant.facts):
        users.setdefault(entrant.facts["setup"], []).append(entrant.name)
    if len(users) == 1:
        return [f"{setup}." for setup in users]
    notes = [f"{', '.join(dict.fromkeys(names))}: {setup}." for setup, names in users.items()]
    return [*notes, "The set-ups differ, and ratios across them include that difference."]


def is_stored(names: Sequence[str], folder: Path | None) -> bool:
    return bool(folder or any(map(_is_run, names)))


def from_store(scheme: str | None, names: list[str], folder: Path | None) -> Contest:
    return _contest(_stored_groups(scheme, names, folder))


def with_published(names: Sequence[str], folder: Path) -> Contest:
    return _contest(_published_groups(names, folder))


def _contest(groups: list[Group]) -> Contest:
    entrants = [entrant for group in groups for entrant in group if entrant.facts]
    notes = _setup_notes(entrants)
    if len({entrant.facts["source"] for entrant in entrants}) > 1:
        notes.append("They were measured from different sources.")
    if any(mixes_models(entrant, group[0]) for group in groups for entrant in group):
        notes.append("Cycles of different timing models get no ratio.")
    notes += dict.fromkeys(f"{e.scheme} {e.name}: {e.doubt}." for e in entrants if e.doubt)
    modelled = all(entrant.facts["runner"] == "sim" for entrant in entrants)
    return Contest(groups, notes, {"modelled": modelled})


def from_runs(scheme: str | None, names: list[str], settings: side_by_side.Settings) -> Contest:
    if not scheme and any(name.lower() not in implementations.load() for name in names[1:]):
        select.targets([], [name for name in names if not name.endswith(".elf")])
        raise LitheError(_NEEDS_SCHEME)
    schemes = [scheme] if scheme else select.schemes()
    groups = [side_by_side.entrants(one, names, settings) for one in schemes]
    name, count = settings.inputs_name, settings.iterations
    facts = {"modelled": True, "strict": settings.strict, "inputs": name, "iterations": count}
    notes = _setup_notes([entrant for group in groups for entrant in group])
    notes += [f"Each ran {count} {name} inputs. All outputs agree."]
    return Contest(groups, notes, facts | {"model": timing.MODEL})
