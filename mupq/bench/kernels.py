"""Single kernels on a simulated core: portable C beside the assembly."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mupq.base import compiling
from mupq.base.errors import LitheError
from mupq.base.paths import LIBRARY
from mupq.bench.jobs import Job, Kind, Request
from mupq.bench.workloads import KERNELS, WORKLOADS, Workload
from mupq.catalog import boards
from mupq.catalog.implementations import Implementation
from mupq.catalog.select import Target
from mupq.images import build
from mupq.report.table import Cell, Table
from mupq.results.records import Measurement, Result
from mupq.run.calls import Caller
from mupq.sim import Machine

# The parts of crypto_sign/parts.txt in each set.
SETS = {
    "portable": ("keccak.portable", "ring.portable", "storage.w24"),
    "armv7em": ("keccak.armv7em", "ring.armv7em", "storage.w24-armv7em"),
    "armv6m": ("keccak.armv6m", "ring.armv6m", "storage.w24-armv6m"),
}

# Cycles run from the first instruction to the end of the return. Code is all that the kernel links
# by itself, tables included.
_FIGURES = {"modelled_cycles": "cycles", "code_bytes": "code", "stack_bytes": "stack"}
_JSON_VERSION = 1


def _image(job: Job, kernel: str) -> Path:
    board, name = boards.find(job.config.platform), job.target.implementation
    parts = Implementation(name, SETS[name], build.LEVELS[job.config.opt or "speed"], main=False)
    compiler = [f"{job.config.cross_prefix}-gcc", *board.cpu.flags]
    includes = [f"-I{path}" for path in (LIBRARY, LIBRARY / "include", *parts.includes())]
    objects = compiling.objects(
        [*compiler, parts.opt, "-ffunction-sections", "-fdata-sections", *includes],
        [*parts.sources(), *sorted(LIBRARY.glob("arch/*.c"))],
        cure=board.cpu.architecture.cure,
    )
    layout = f"-Wl,--gc-sections,-Ttext={board.flash.start:#x},--entry=lithe_{kernel}"
    link = [*compiler, "-nostartfiles", layout]
    return compiling.built(f"{kernel}.elf", [*link, *objects], cure=board.cpu.architecture.cure)


def _workloads(kernels: Sequence[str]) -> list[Workload]:
    return [workload for workload in WORKLOADS if workload.kernel in kernels]


def _measure(job: Job) -> Measurement:
    found: dict[str, list[int]] = {}
    for kernel in job.options:
        machine = Machine(_image(job, kernel), job.config.platform, clock=job.config.mhz)
        for workload in _workloads([kernel]):
            call = workload.call(Caller(machine))
            values = (call.cycles, machine.image.flash_bytes, call.stack)
            found |= {f"{workload}: {n}": [v] for n, v in zip(_FIGURES, values, strict=True)}
    return Measurement(found)


KIND = Kind("kernels", _measure)


def requests(config: build.Config, names: Sequence[str]) -> list[Request]:
    """One for portable C and one for the core's assembly. No names mean every kernel."""
    kernels = tuple(name.removeprefix("lithe_") for name in names) or KERNELS
    for name in (name for name in kernels if name not in KERNELS):
        raise LitheError(f"unknown kernel '{name}'; choose from: {', '.join(KERNELS)}")
    sets = ("portable", boards.find(config.platform).cpu.keccak)
    return [[Job(KIND, config, Target("kernels", name), options=kernels)] for name in sets]


def figures(result: Result) -> dict[Workload, dict[str, int]]:
    found = result.measurements[KIND.name]
    measured = (w for w in WORKLOADS if f"{w}: code_bytes" in found.figures)
    return {w: {name: found.most(f"{w}: {name}") for name in _FIGURES} for w in measured}


def as_json(results: Sequence[Result], level: str) -> dict[str, Any]:
    sets = {result.target.implementation: figures(result) for result in results}
    entries = [
        {"kernel": workload.kernel, "workload": workload.label, "set": name} | own[workload]
        for workload in figures(results[0])
        for name, own in sets.items()
    ]
    setup = results[0].setup
    head = {"version": _JSON_VERSION, "compiler": setup.compiler, "opt": level}
    return head | {
        "platform": setup.platform,
        "mhz": setup.mhz,
        "model": setup.model,
        "results": entries,
    }


def table(results: Sequence[Result], level: str) -> Table:
    columns = [f"{r.target.implementation}\n{word}" for r in results for word in _FIGURES.values()]
    sets = list(map(figures, results))
    lines: list[list[Cell]] = [
        [w.kernel, w.label, *(value for own in sets for value in own[w].values())] for w in sets[0]
    ]
    core = boards.find(results[0].setup.platform).cpu.name
    title = f"Modelled {core} cycles; code and stack in bytes; C at {level}"
    return Table(title, ["kernel", "workload", *columns], lines, [f"{results[0].setup}."])
