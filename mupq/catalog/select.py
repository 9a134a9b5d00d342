"""Chooses what to run."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.base.formats import Line
from mupq.base.paths import FIRMWARE
from mupq.catalog import boards, cores, folders, implementations
from mupq.catalog.families import FAMILIES, SIGN, Family


@dataclass(frozen=True)
class Target:
    scheme: Line
    implementation: Line
    folder: str = ""  # where it is, if it was written for pqm4 or PQClean; our rows have none
    family_id: str = SIGN.id

    def __post_init__(self) -> None:
        if self.family_id not in FAMILIES:
            raise ValueError(f"unknown family {self.family_id!r}")

    @classmethod
    def of_folder(cls, path: Path) -> "Target":
        return cls(path.parent.name, path.name, str(path), folders.family(path).id)

    @property
    def family(self) -> Family:
        return FAMILIES[self.family_id]

    @property
    def stem(self) -> str:
        """pqm4's NAME, which starts the names of images and archives."""
        if self.folder:
            return folders.stem(Path(self.folder), self.family)
        return f"{SIGN.folder}_{self.scheme}_{self.implementation}"

    def __str__(self) -> str:
        return f"{self.scheme} - {self.implementation}"


def schemes(*, round3: bool = False) -> list[str]:
    """Those that run by default, and after them those of round 3.1 if asked for."""
    names = sorted(header.parent.name for header in FIRMWARE.glob("adapter/*/api.h"))
    old = [name for name in names if name.startswith("dilithium")]
    return [name for name in names if name not in old] + (old if round3 else [])


def _known(what: str, names: Iterable[str], choices: Sequence[str]) -> set[str]:
    chosen = {name.lower() for name in names}
    for name in sorted(chosen - {choice.lower() for choice in choices}):
        listed = ", ".join(dict.fromkeys(choices))
        hint = ". For one in pqm4's folders, give --impl-dir" * (what == "scheme")
        raise LitheError(f"unknown {what} '{name}'; choose from: {listed}{hint}")
    return chosen


def targets(
    scheme_names: Sequence[str] = (),
    implementation_names: Sequence[str] = (),
    *,
    exclude: bool = False,
    every_row: bool = False,
    papers: bool = False,
    platform: str = boards.DEFAULT,
) -> list[Target]:
    """The named schemes (or all, or all others) in the named implementations (or the main ones).

    Round 3.1 and the rows of the papers come only by name, or with `papers`. So do the rows for
    a small core, except on that core, where they are main ones.
    """
    rows, core, small = implementations.load(), boards.find(platform).cpu, cores.for_small_cores()
    named_schemes = _known("scheme", scheme_names, schemes(round3=True))
    named_rows = _known("implementation", implementation_names, list(rows))
    for name in sorted(named_rows):
        core.check_runs(rows[name])
    rows = {name: row for name, row in rows.items() if core.runs(row)}
    wider = [
        row.name
        for row in rows.values()
        if (core.small and row.name in core.implementations)
        or (papers if row.paper or row.name in small else every_row)
    ]
    chosen = [
        Target(scheme, row.name)
        for scheme in schemes(round3=papers or bool(named_schemes and not exclude))
        if not named_schemes or (scheme in named_schemes) != exclude
        for row in rows.values()
        if (row.name in named_rows if named_rows else row.main or row.name in wider)
    ]
    if not chosen:
        raise LitheError("nothing is left to run: every scheme is excluded")
    return chosen


def _check_folders(chosen: Sequence[Target]) -> None:
    taken = {(scheme, row): "" for scheme in schemes(round3=True) for row in implementations.load()}
    for target in chosen:
        folders.check(Path(target.folder))
        other = taken.setdefault((target.scheme, target.implementation), target.folder)
        if other != target.folder:
            raise LitheError(
                f"{target.folder} and {other or 'one of ours'} are both '{target}'; "
                "rename the folder, or link to it under another name"
            )


def with_folders(
    scheme_names: Sequence[str],
    implementation_names: Sequence[str],
    places: Sequence[Path],
    *,
    exclude: bool,
    every_row: bool,
    rows: Callable[[Sequence[str], Sequence[str]], list[Target]],
) -> list[Target]:
    """Adds folders to our rows, which `rows` picks by the names of schemes and implementations.

    The folders are those under `places`, or else those dropped into the checkout. With places,
    our rows come only by name or with `every_row`, and a folder that is a place needs no name.
    """
    paths = [path for place in places for path in folders.under(place)] or folders.dropped()
    found = [Target.of_folder(path) for path in dict.fromkeys(paths)]
    our_schemes, our_rows = schemes(round3=True), list(implementations.load())
    named_schemes = _known("scheme", scheme_names, our_schemes + [t.scheme for t in found])
    named = _known(
        "implementation", implementation_names, our_rows + [t.implementation for t in found]
    )
    pointed_at = {str(folders.absolute(place)) for place in places}
    theirs = [
        target
        for target in found
        if not named_schemes or (target.scheme.lower() in named_schemes) != exclude
        if not named or target.implementation.lower() in named or target.folder in pointed_at
    ]
    _check_folders(theirs)

    row_schemes, row_names = named_schemes & set(our_schemes), named & set(our_rows)
    wants_rows = bool(row_names) if named else every_row or not places
    left = set(schemes()) - row_schemes if exclude else row_schemes or not named_schemes
    ours = rows(sorted(row_schemes), sorted(row_names)) if wants_rows and left else []
    if not ours and not theirs:
        why = "every scheme is excluded" if exclude else "no implementation fits those names"
        raise LitheError(f"nothing is left to run: {why}")
    return ours + theirs


def one_folder(scheme: str, name: str, places: Sequence[Path]) -> Target | None:
    """The folder that a path or a name stands for. None if it is a file, or one of our rows."""
    if name.lower() in implementations.load() or name.endswith(".elf") or Path(name).is_file():
        return None
    is_path = (Path(name) / "api.h").exists() or os.sep in name
    if not (is_path or places or folders.dropped()):
        return None
    names, places = ([], [Path(name)]) if is_path else ([name], places)
    found = with_folders([scheme], names, places, exclude=False, every_row=False, rows=targets)
    if len(found) > 1:
        listed = ", ".join(target.implementation for target in found)
        raise LitheError(f"{name} holds several implementations; name one of: {listed}")
    return found[0]
