"""The budget files: today's modelled figures, which a change may not make worse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.base.formats import Count, Format, Line
from mupq.base.paths import INSTALLED, ROOT
from mupq.catalog import boards, timing

FILE = (Path() if INSTALLED else ROOT) / "budget.json"
CYCLE_TOLERANCE_PERCENT = 1

Figures = dict[str, int]


@dataclass(frozen=True)
class Budget:
    platform: Line
    compiler: Line
    rows: dict[str, dict[str, Count]]  # by target
    cycles: Literal["modelled"] = "modelled"
    suite: Line = "bench"  # which figures it holds; see suites.py
    mhz: Count = 0
    model: Count = timing.MODEL


def _from_version_1(old: Budget) -> Budget:
    return replace(old, mhz=boards.usual_mhz(old.platform), model=1)


_FORMAT = Format("lithe-budget", 2, Budget, upgrades={1: _from_version_1})


def read(path: Path) -> Budget:
    if not path.exists():
        raise LitheError(f"{path} does not exist; `lithe budget --update` writes it")
    return _FORMAT.read(path)


def write(path: Path, budget: Budget) -> None:
    """Whatever the file held has been read as a budget."""
    files.write(path, _FORMAT.text(budget, indent=1))


def _basis(budget: Budget) -> str:
    return f"{budget.compiler} and {timing.label(budget.model, budget.mhz)}"


def check_update(path: Path, old: Budget, new: Budget, targets: Iterable[str]) -> None:
    """The figures of one file are all for one board, compiler, clock and timing model."""
    if new.platform != old.platform:
        raise LitheError(f"{path} is for {old.platform}, not {new.platform}")
    if _basis(new) != _basis(old) and old.rows.keys() - targets:
        raise LitheError(f"{path} is for {_basis(old)}; update all of it, or none")


def slack(name: str, allowed: int) -> int:
    """By how much a figure may pass its budget."""
    timed = name.endswith(("cycles", "instructions"))
    return allowed * CYCLE_TOLERANCE_PERCENT // 100 if timed else 0


def compare(allowed: Figures, measured: Figures) -> tuple[list[str], list[str]]:
    """Describes the figures that are over their budget, and those well under it."""
    worse, better = [f"{name} was not measured" for name in allowed if name not in measured], []
    for name, now in measured.items():
        if name not in allowed:
            worse.append(f"{name}: {now:,} has no budget")
            continue
        then = allowed[name]
        text = f"{name}: {then:,} -> {now:,} ({(now - then) / max(then, 1):+.2%})"
        if now > then + slack(name, then):
            worse.append(text)
        elif now < then - slack(name, then):
            better.append(text)
    return worse, better


def check_basis(budget: Budget, today: Budget, command: str) -> None:
    if _basis(today) != _basis(budget):
        raise LitheError(
            f"the budget holds for {_basis(budget)}, so it cannot be checked under "
            f"{_basis(today)}; `{command}` measures it anew"
        )


def enforce(budget: Budget, measured: Mapping[str, Figures], command: str) -> None:
    """Prints what has changed, and raises if any figure is worse. `command` updates the file."""
    if not any(measured.values()):
        raise LitheError("no figure was measured, so the budget is not checked")
    over = under = 0
    for name, figures in measured.items():
        worse, better = compare(budget.rows.get(name, {}), figures)
        for verdict, texts in (("over budget", worse), ("under budget", better)):
            for text in texts:
                print(f"{verdict}: {name}: {text}")
        over, under = over + len(worse), under + len(better)
    if over:
        raise LitheError(f"figures over budget: {over}; `{command}` accepts them")
    hint = f"; `{command}` keeps the gains" if under else ""
    print(f"All {len(measured)} targets are within budget{hint}.")
