"""What a budget file can hold. The file names one of these suites."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mupq.base import parallel
from mupq.base.errors import LitheError
from mupq.bench import driver, elastic, exported, firmware, kernels, kinds, overheads, pipeline
from mupq.bench.budget import Figures
from mupq.bench.jobs import Request
from mupq.catalog import cores
from mupq.catalog.families import OPERATIONS
from mupq.catalog.inputs import SET_SIZE, SETS
from mupq.catalog.scopes import KECCAKS, SCOPES
from mupq.catalog.select import Target
from mupq.conformance import known_answers
from mupq.images import build
from mupq.images.build import Config
from mupq.report.rows import working_ram
from mupq.results.records import Result
from mupq.run import emulators, runners

Rows = dict[str, Figures]  # by target

_UNPREPARED = ("stack", "speed", "size")  # for a board whose flash cannot hold a prepared key
_KINDS = (*_UNPREPARED, "prepared")
_QEMU_SECONDS = 600

# Workspaces that show the bends of each level's curve.
_USUAL_WORK_KIB = (9, 12, 18, 23, 26, 29, 33)
_WORK_KIB = {"ml-dsa-44": (7, 9, 12, 14, 17, 20), "ml-dsa-87": (11, 15, 22, 32, 43, 50, 56)}
_MAIN_KERNELS = ("keccak_permute", "ntt", "intt")


@dataclass(frozen=True)
class Suite:
    measure: Callable[[Config, Sequence[Target], int], Rows]  # the last is the number of workers
    compiler: Callable[[Config], str] = Config.compiler
    has_targets: bool = True  # or it measures the same things whatever is named


def _rows(requests: Sequence[Request], figures: Callable[[Result], Figures], workers: int) -> Rows:
    results = driver.measure(requests, pipeline.How(workers))
    if len(results) < len(requests):
        raise LitheError("not every implementation could be measured")
    for result in results:
        result.check_fits()
    return {str(result.target): figures(result) for result in results}


def _bench_figures(result: Result) -> Figures:
    stack, size = result.measurements["stack"], result.measurements["size"]
    figures = _speed_figures(result) | {f"{op} stack": working_ram(stack, op) for op in OPERATIONS}
    if prepared := result.measurements.get("prepared"):
        figures |= {f"prepared {op} cycles": prepared.mean(op) for op in ("sign", "verify")}
        figures |= {
            f"prepared {op} stack": prepared.most(f"{op} stack") for op in ("sign", "verify")
        }
    scopes = (*SCOPES, "all levels without keccak")
    return figures | {f"code, {scope}": size.most(scope) for scope in scopes}


def _bench(
    config: Config, targets: Sequence[Target], workers: int, names: Sequence[str] = _KINDS
) -> Rows:
    requests = kinds.requests(config, targets, names, runners.Simulator())
    return _rows(requests, _bench_figures, workers)


def _elastic_figures(result: Result) -> Figures:
    found, figures = result.measurements[elastic.KIND.name], _bench_figures(result)
    for size in found.work_sizes:
        figures[f"work {size} cycles"] = found.mean(f"{size} cycles")
        figures[f"work {size} stack"] = found.most(f"{size} stack")
    return figures


def _elastic(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    sized = []
    for target in targets:
        sizes = [1024 * kib for kib in _WORK_KIB.get(target.scheme, _USUAL_WORK_KIB)]
        sized += elastic.jobs(config, [target], sizes, SETS[0], SET_SIZE)
    requests = kinds.requests(config, targets, _KINDS, runners.Simulator())
    return _rows(elastic.added(requests, sized), _elastic_figures, workers)


def _speed_figures(result: Result) -> Figures:
    return {f"{op} cycles": result.measurements["speed"].mean(op) for op in OPERATIONS}


def _speed(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    requests = kinds.requests(config, targets, ["speed"], runners.Simulator())
    return _rows(requests, _speed_figures, workers)


def _portable_sizes(result: Result) -> Figures:
    size = result.measurements["size"]
    return {f"code, {scope}": size.most(scope + KECCAKS[2]) for scope in SCOPES}


def _portable_keccak(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    requests = kinds.requests(config, targets, ["size"], runners.Simulator())
    return _rows(requests, _portable_sizes, workers)


def _overheads(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    return _rows(overheads.requests(config, targets, SET_SIZE), overheads.figures, workers)


def _firmware_figures(result: Result) -> Figures:
    figures: Figures = {}
    for op, kind in firmware.KINDS.items():
        found = result.measurements[kind.name]
        figures |= {f"{op} stack": found.most("stack"), f"{op} ram": firmware.firmware_ram(found)}
        figures |= {f"{op} flash": found.most("flash"), f"{op} cycles": found.mean("cycles")}
    return figures


def _firmware(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    runner = runners.Simulator()
    requests = [firmware.jobs(config, [t], list(firmware.KINDS), runner, SET_SIZE) for t in targets]
    return _rows(requests, _firmware_figures, workers)


def _exported_figures(result: Result) -> Figures:
    found = result.measurements[exported.KIND.name]
    sizes = {f"verify {name}": found.most(name) for name in ("stack", "flash")}
    return {"verify cycles": found.mean("cycles"), **sizes}


def _exported(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    return _rows([exported.request(config, t) for t in targets], _exported_figures, workers)


def _instructions(config: Config, targets: Sequence[Target], workers: int) -> Rows:
    """For a board whose timer, under QEMU, ticks once for each instruction."""
    kind = replace(kinds.KINDS["speed"], name="instructions", travels=False)
    timed = kinds.requests(config, targets, ["speed"], emulators.Qemu(_QEMU_SECONDS))

    def figures(result: Result) -> Figures:
        return {f"{op} instructions": result.measurements[kind.name].mean(op) for op in OPERATIONS}

    return _rows([[replace(job, kind=kind)] for (job,) in timed], figures, workers)


def _cores(_: Config, targets: Sequence[Target], workers: int) -> Rows:
    rows: Rows = {str(target): {} for target in targets}
    names = {target.implementation for target in targets}
    pairs = [(c, n) for c in cores.on_qemu().values() for n in c.implementations if n in names]
    for name in sorted(names - {name for _, name in pairs}):
        raise LitheError(f"no core is meant to run {name} under QEMU")
    jobs = [functools.partial(known_answers.check, *pair, known_answers.INPUTS) for pair in pairs]
    outcomes = dict(parallel.run(jobs, workers=workers, title="Measuring"))
    for index, (core, name) in enumerate(pairs):
        if isinstance(outcome := outcomes[index], LitheError):
            raise LitheError(f"{name} on {core.qemu}: {outcome}")
        for scheme, stack in outcome.items():
            if (row := str(Target(scheme, name))) in rows:
                rows[row] |= {f"{core.id} {op} stack": depth for op, depth in stack.items()}
    return rows


def _kernel_cycles(result: Result) -> Figures:
    measured = kernels.figures(result).items()
    return {f"{workload.kernel} cycles": own["modelled_cycles"] for workload, own in measured}


def _kernels(config: Config, _: Sequence[Target], workers: int) -> Rows:
    return _rows(kernels.requests(config, _MAIN_KERNELS), _kernel_cycles, workers)


def _compilers_of_cores(_: Config) -> str:
    architectures = {core.architecture for core in cores.on_qemu().values()}
    return " and ".join(sorted(map(build.compiler, architectures)))


SUITES = {
    "bench": Suite(_bench),
    "unprepared": Suite(functools.partial(_bench, names=_UNPREPARED)),
    "elastic": Suite(_elastic),
    "speed": Suite(_speed),
    "portable keccak": Suite(_portable_keccak),
    "overheads": Suite(_overheads),
    "firmware": Suite(_firmware),
    "exported": Suite(_exported),
    "instructions": Suite(_instructions),
    "kernels": Suite(_kernels, has_targets=False),
    "cores": Suite(_cores, _compilers_of_cores),
}
