"""Holds implementations to a budget file, and turns such a file back into results."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base import files
from mupq.base.elf import ArmElf
from mupq.base.errors import LitheError
from mupq.base.paths import ROOT
from mupq.bench import budget, kinds
from mupq.bench.budget import Budget, Figures
from mupq.bench.firmware import ENLARGED_RAM
from mupq.bench.suites import SUITES, Suite
from mupq.catalog import boards, select, timing
from mupq.catalog.families import OPERATIONS
from mupq.catalog.scopes import SCOPES
from mupq.catalog.select import Target
from mupq.conformance import fips204
from mupq.images import build
from mupq.results.records import BALANCED_MEANS, Measurement, Result, Setup
from mupq.run import runners

_USUAL = Budget.suite
_SHIPPED = (
    "budget.json",
    "budget-m0plus.json",
    "budgets/m0plus-65-87.json",
    "budgets/elastic.json",
)

Choose = Callable[[str], list[Target]]  # the targets that the user has named, on a platform


def held_bytes(scheme: str) -> dict[str, int]:
    """What total RAM adds to each operation, at a level of ML-DSA."""
    s = next(s for s in fips204.SCHEMES if s.name.lower() == scheme.lower())
    return kinds.held_bytes(s.pk_bytes, s.sk_bytes, s.sig_bytes)


def shipped_results() -> list[Result]:
    """The figures that come with Lithe, as results that hold one value for each."""
    results = []
    for file in (budget.read(ROOT / name) for name in _SHIPPED):
        setup = Setup(
            file.platform, runners.Simulator.name, file.compiler, "", file.mhz, file.model
        )
        for name, row in file.rows.items():
            target = Target(*name.split(" - "))
            sized = {n.removeprefix("work "): [v] for n, v in row.items() if n.startswith("work ")}
            cycles = {op: [row[f"{op} cycles"]] for op in OPERATIONS}
            stack = {op: [row[f"{op} stack"]] for op in OPERATIONS}
            stack |= {f"{op} held": [size] for op, size in held_bytes(target.scheme).items()}
            code = {scope: [row[f"code, {scope}"]] for scope in SCOPES}
            measurements = {
                "speed": Measurement(cycles, inputs=BALANCED_MEANS),
                "stack": Measurement(stack | {"static": [0]}),
                "size": Measurement(code),
            }
            if sized:
                measurements["work"] = Measurement(sized, inputs=BALANCED_MEANS)
            results.append(Result(target, setup, "", "", measurements))
    return results


def _config(platform: str, mhz: int) -> build.Config:
    """A small part gets the RAM that pqm4's images need."""
    board = boards.find(platform)
    ram = ENLARGED_RAM if "resizable-ram" in board.features else None
    return build.Config(platform, ram=ram, clock=None if mhz in (0, board.mhz) else mhz)


def _targets(file: Budget, choose: Choose | None) -> list[Target]:
    """If the user names none: those of the file, and on the default board the main ones."""
    if choose:
        return choose(file.platform)
    listed = (name.partition(" - ") for name in file.rows)
    known = [target for scheme, _, row in listed for target in select.targets([scheme], [row])]
    usual = (file.platform, file.suite) == (boards.DEFAULT, _USUAL)
    return list(dict.fromkeys(known + (select.targets() if usual else [])))


def _check_no_fpu(config: build.Config, targets: Sequence[Target]) -> None:
    build.build(config, targets, build.KINDS)
    for path in (config.image(target, kind) for target in targets for kind in build.KINDS):
        image = ArmElf(path)
        for address in image.fp_instructions():
            where = f"{address:#010x}, in {image.function_at(address)}"
            raise LitheError(f"{path.name} holds a floating-point instruction at {where}")
    print(f"No floating-point instruction in {len(targets) * len(build.KINDS)} images.")


def _suite(path: Path, file: Budget) -> Suite:
    if file.suite not in SUITES:
        raise LitheError(f"{path}: unknown suite '{file.suite}'; choose from: {', '.join(SUITES)}")
    return SUITES[file.suite]


def _today(file: Budget, suite: Suite, config: build.Config) -> Budget:
    return replace(file, compiler=suite.compiler(config), mhz=config.mhz, model=timing.MODEL)


def _prepare(
    file: Budget, choose: Choose | None, clock: int | None
) -> tuple[build.Config, list[Target]]:
    config = _config(file.platform, clock or file.mhz)
    if not SUITES[file.suite].has_targets:
        return config, [Target(*name.partition(" - ")[::2]) for name in file.rows]
    targets = _targets(file, choose)
    if file.suite == _USUAL:
        _check_no_fpu(config, targets)
    return config, targets


def updated(path: Path, choose: Choose | None, workers: int, clock: int | None = None) -> Budget:
    """The file's budget, or a new one, with today's figures."""
    files.check_target(path)
    new = Budget(boards.DEFAULT, build.Config().compiler(), {})
    old = budget.read(path) if path.exists() and not files.is_stream(path) else new
    suite, (config, targets) = _suite(path, old), _prepare(old, choose, clock)
    today = _today(old, suite, config)
    budget.check_update(path, old, today, map(str, targets))
    return replace(today, rows=old.rows | suite.measure(config, targets, workers))


def check(path: Path, choose: Choose | None, workers: int, clock: int | None = None) -> None:
    allowed = budget.read(path)
    command = "lithe budget --update" + f" --file {path}" * (path != budget.FILE)
    if not any(allowed.rows.values()):
        raise LitheError(f"{path} holds no figure to check; `{command}` adds today's")
    suite, (config, targets) = _suite(path, allowed), _prepare(allowed, choose, clock)
    budget.check_basis(allowed, _today(allowed, suite, config), command)
    measured = suite.measure(config, targets, workers)

    # A target of the file that nothing measured has lost its guard, perhaps to a slip in its name.
    unmeasured: dict[str, Figures] = {} if choose else {name: {} for name in allowed.rows}
    budget.enforce(allowed, unmeasured | measured, command)
