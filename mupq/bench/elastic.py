"""Signing in workspaces of several sizes, for the implementations that use what they are given."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench import kinds
from mupq.bench.jobs import Job, Kind, Request, by_figure
from mupq.catalog import implementations, inputs
from mupq.catalog.select import Target
from mupq.images.build import Config
from mupq.results.records import Measurement
from mupq.run.library import Library, Round


def _files(config: Config, target: Target) -> list[Path]:
    return [config.linked(target, f"{target.scheme}-work")]


def _measure(job: Job) -> Measurement:
    """A size below the least that the scheme takes is left out."""
    job, scheme = kinds.with_answers(job), job.target.scheme
    lib = Library(job.machine(), scheme)
    least = lib.size("sign work")
    if not (sizes := [size for size in map(int, job.options) if size >= least]):
        raise LitheError(f"signing takes a workspace of at least {least:,} bytes")

    def sign(item: inputs.Input) -> dict[str, int]:
        one = Round(lib, scheme, item)
        figures: dict[str, int] = {}
        one.keygen()
        largest = lib.buffer(max(sizes))
        for size in sizes:
            work = replace(largest, size=size)
            call = one.sign("sign", work, one.message, one.context, one.sk)
            figures |= {f"{size} cycles": call.cycles, f"{size} stack": call.stack + size}
        return figures

    return job.measured(by_figure(map(sign, job.inputs)))


KIND = Kind("work", _measure, _files, travels=True)


def jobs(
    config: Config, targets: Sequence[Target], sizes: Sequence[int], name: str, iterations: int
) -> list[Job]:
    """One for each elastic target, on the inputs of that name."""
    rows = [row.name for row in implementations.load().values() if row.elastic]
    options = tuple(map(str, sorted(set(sizes))))
    if not (chosen := [t for t in targets if not t.folder and t.implementation in rows]):
        raise LitheError(f"--work needs an elastic implementation; choose from: {', '.join(rows)}")
    return [
        Job(KIND, config, t, inputs.choose(t.scheme, name, iterations), name, options=options)
        for t in chosen
    ]


def added(requests: Sequence[Request], more: Sequence[Job]) -> list[Request]:
    """The requests, each with any further job for its target."""
    by_target = {request[0].target: request for request in requests}
    for job in more:
        by_target[job.target] = [*by_target.get(job.target, ()), job]
    return list(by_target.values())
