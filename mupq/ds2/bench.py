"""DS2's kinds of measurement, their table and their budget."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.base.paths import INSTALLED, ROOT
from mupq.bench import budget
from mupq.bench.jobs import Job, Kind, Request
from mupq.catalog.select import Target
from mupq.ds2 import firmware, library, measure
from mupq.ds2.library import Shape
from mupq.images.build import Config
from mupq.report.table import Cell, Table
from mupq.results.records import Measurement, Result

BUDGET = ROOT / "budgets" / "ds2.json"
SIGNERS = 5  # by default
_VERIFIER = "verifier"


def _shape(target: Target) -> Shape:
    _, name, signers = target.scheme.split("-")
    return Shape(library.SETS[name], int(signers.removeprefix("n")))


def _files(config: Config, target: Target) -> list[Path]:
    if target.implementation == _VERIFIER:
        return [config.folder / firmware.VERIFIER]
    return [config.folder / firmware.signer(_shape(target).set, target.implementation)]


def _measure(job: Job) -> Measurement:
    shape, build = _shape(job.target), job.target.implementation
    if build == _VERIFIER:
        check = measure.verifier(shape, job.config)
        return Measurement({"RAM": [check.ram], "cycles": [check.cycles], "flash": [check.flash]})
    cost = measure.signer(shape, build, job.config)
    figures = {"RAM": cost.ram, "cycles": cost.cycles, "keygen cycles": cost.keygen}
    return Measurement({name: [n] for name, n in (figures | {"flash": cost.flash}).items()})


_KIND = Kind("ds2", _measure, _files)


def requests(shapes: Sequence[Shape], config: Config) -> list[Request]:
    return [
        [Job(_KIND, config, Target(f"ds2-{shape.set}-n{shape.n}", build))]
        for shape in shapes
        for build in (*firmware.BUILDS, _VERIFIER)
    ]


def _figures(results: Sequence[Result]) -> dict[str, budget.Figures]:
    found = {str(result.target): result.measurements[_KIND.name] for result in results}
    return {target: {name: m.most(name) for name in m.figures} for target, m in found.items()}


def table(results: Sequence[Result]) -> Table:
    columns = ("RAM", "cycles", "keygen cycles", "flash")
    lines: list[list[Cell]] = [
        [_shape(r.target).set, r.target.implementation, *(own.get(name, "") for name in columns)]
        for r, own in zip(results, _figures(results).values(), strict=True)
    ]
    title = f"DS2 with {_shape(results[0].target).n} signers: bytes and modelled cycles"
    notes = [f"{results[0].setup}.", "A signer's cycles are those of an accepted pass."]
    return Table(title, ["set", "build", *columns], lines, notes)


def _as_budget(results: Sequence[Result]) -> budget.Budget:
    setup = results[0].setup
    return budget.Budget(setup.platform, setup.compiler, _figures(results), mhz=setup.mhz)


def update_budget(results: Sequence[Result]) -> None:
    if INSTALLED:
        raise LitheError("--update is for a checkout of Lithe")
    old, today = budget.read(BUDGET), _as_budget(results)
    budget.check_update(BUDGET, old, today, today.rows)
    budget.write(BUDGET, replace(today, rows=old.rows | today.rows))
    print(f"Wrote {BUDGET}.")


def check_budget(results: Sequence[Result]) -> None:
    allowed, today = budget.read(BUDGET), _as_budget(results)
    usual, command = _shape(results[0].target).n == SIGNERS, "lithe ds2 bench --update"
    if (allowed.platform, allowed.mhz) != (today.platform, today.mhz) or (
        not usual and today.rows.keys().isdisjoint(allowed.rows)
    ):
        print(f"{BUDGET.name} has no budget for this board, clock and number of signers.")
    else:
        budget.check_basis(allowed, today, command)
        budget.enforce(allowed, today.rows, command)
