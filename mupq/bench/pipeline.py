"""The one way to measure: build, split the inputs, run, join and store."""

import contextlib
import functools
import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base import compiling, files, parallel
from mupq.base.errors import DoesNotFit, LitheError
from mupq.bench import cluster
from mupq.bench.jobs import Job, Request
from mupq.bench.slices import Slices
from mupq.catalog import boards, timing
from mupq.catalog.select import Target
from mupq.images import build, frozen, sources
from mupq.images.build import Config
from mupq.report.staleness import Today
from mupq.results import journal, records, store
from mupq.results.journal import Entry
from mupq.results.records import Measurement, Result, Setup
from mupq.run import runners, valgrind

Outcome = Result | LitheError
Builds = Mapping[Config, frozen.Frozen]


@dataclass(frozen=True)
class How:
    """Nothing here changes a figure."""

    workers: int = 1
    results: Path | None = None  # the folder that stores them, and a run that is cut short
    scheduler: str = ""  # the address of a Dask cluster
    reuse: bool = False  # take a stored result that is current, in place of measuring again


@dataclass(frozen=True)
class _Task:
    """A request that is to be measured."""

    index: int
    jobs: Request
    start: Result  # all but its measurements


def setup(config: Config, runner: runners.Runner) -> Setup:
    compiler = valgrind.compiler() if config.platform == boards.HOST else config.compiler()
    model = timing.MODEL if isinstance(runner, runners.Simulator) else 0
    options, shared = config.options(), bool(config.shared_code)
    return Setup(config.platform, runner.name, compiler, options, config.mhz, model, shared)


def _toolchain(config: Config) -> str:
    on_host = config.platform == boards.HOST
    return compiling.identity(compiling.host_compiler()[0]) if on_host else config.toolchain()


def _build(tasks: Sequence[_Task], source: str, stack: contextlib.ExitStack) -> Builds:
    needs: defaultdict[Config, dict[Target, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for job in (job for task in tasks for job in task.jobs if job.files):
        needs[job.config][job.target] += job.files
    builds = {config: stack.enter_context(frozen.built(config, needs[config])) for config in needs}
    if sources.digest() != source:
        raise LitheError("the sources changed during the build; run this again")
    return builds


def _on_copies(task: _Task, builds: Builds) -> _Task:
    first = task.jobs[0]
    if not any(job.files for job in task.jobs):
        return task
    built = builds[first.config]
    jobs = [replace(job, config=built.config) for job in task.jobs]
    return _Task(task.index, jobs, replace(task.start, flags=built.flags[first.target]))


def _run_slices(
    slices: Slices, indexes: Sequence[int], how: How, far: cluster.Cluster | None, done: set[int]
) -> Iterator[tuple[int, Measurement | LitheError]]:
    """Runs those of the jobs at these indexes, but for the numbers that are done."""
    sent = {index for index in indexes if far and slices.jobs[index].kind.travels}
    for travels in (False, True):
        own = [index for index in indexes if (index in sent) == travels]
        left = ((n, slices[n]) for n in slices.numbers(own) if n not in done)
        if not (total := sum(n not in done for n in slices.numbers(own))):
            continue
        if far and travels:
            yield from far.run(left, total)
        else:
            yield from parallel.stream(left, total, workers=how.workers, title="Measuring")


def _ended(
    slices: Slices,
    failures: build.Failures,
    how: How,
    log: journal.Journal,
    far: cluster.Cluster | None,
) -> Iterator[tuple[int, Entry | LitheError]]:
    """Each slice's number and outcome: first those that need no run."""
    done = {number for number in log.entries if number < len(slices)}
    if done:
        print(f"Resuming: {len(done)} of {len(slices)} jobs were done before", file=sys.stderr)
    yield from ((number, log.entries.pop(number)) for number in sorted(done))
    left = []
    for index, job in enumerate(slices.jobs):
        unbuilt = build.first_failure(failures, job.files)
        numbers = (number for number in slices.numbers([index]) if number not in done)
        if isinstance(unbuilt, DoesNotFit):
            misfit = Measurement(does_not_fit=unbuilt.need)
            yield from ((number, log.add(number, job.kind.name, misfit)) for number in numbers)
        elif unbuilt:
            yield from ((number, unbuilt) for number in numbers)
        else:
            left.append(index)
    for number, outcome in _run_slices(slices, left, how, far, done):
        kind = slices.jobs[slices.index(number)].kind.name
        if isinstance(outcome, LitheError):
            yield number, LitheError(f"{kind}: {outcome}")
        else:
            yield number, log.add(number, kind, outcome)


def _joined(task: _Task, ended: Sequence[Entry | LitheError], builds: Builds) -> Result:
    """The slices alone decide the result, so a resumed run repeats no file."""
    parts: dict[str, list[Measurement]] = {}
    time = ""
    for entry in ended:
        if isinstance(entry, LitheError):
            raise entry
        parts.setdefault(entry.kind, []).append(entry.measurement)
        time = max(time, entry.time)
    measurements = {kind: records.join(slices) for kind, slices in parts.items()}
    for job in (job for job in task.jobs if job.files):
        read = builds[replace(job.config, copied_to=None)].read_by(job.files)
        measurements[job.kind.name] = replace(measurements[job.kind.name], read=read)
    result = replace(task.start, time=time, measurements=measurements)

    # A kind that needs no files of Make compiles as it goes, from sources that may have changed.
    if not all(job.files for job in task.jobs) and (change := Today().change_since(result)):
        raise LitheError(f"{change} during the run; run this again")
    return result


def _store(task: _Task, outcome: Outcome, how: How) -> None:
    """A failure is stored too, lest an older result pass for the newest run."""
    if not how.results:
        return
    if isinstance(outcome, LitheError):
        failed = {job.kind.name: records.one_line(str(outcome)) for job in task.jobs}
        outcome = replace(task.start, time=records.now(), failed=failed)
    store.save(how.results, outcome)


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def _journal_state(tasks: Sequence[_Task], builds: Builds) -> str:
    """A journal holds only while the same images would run."""
    images = [
        files.digest(sorted(built.read.keys() - built.failures.keys()), built.config.folder)
        for built in builds.values()
    ]
    read = [list(built.read.values()) for built in builds.values()]
    return _digest([task.start for task in tasks], images, read)


def _measure(tasks: Sequence[_Task], source: str, how: How) -> Iterator[tuple[int, Outcome]]:
    with contextlib.ExitStack() as stack:
        far = stack.enter_context(cluster.connect(how.scheduler)) if how.scheduler else None
        try:
            builds = _build(tasks, source, stack)
        except LitheError as error:
            for task in tasks:
                _store(task, error, how)
            raise
        tasks = [_on_copies(task, builds) for task in tasks]
        failures = {file: why for built in builds.values() for file, why in built.failures.items()}

        # The highest level takes longest, so it starts first.
        owners = [task for task in reversed(tasks) for _ in task.jobs]
        slices = Slices([job for task in reversed(tasks) for job in task.jobs])
        name, state = _digest(slices.jobs), _journal_state(tasks, builds)
        log = stack.enter_context(journal.kept(how.results, name, state))

        total: defaultdict[int, int] = defaultdict(int)
        for index, task in enumerate(owners):
            total[task.index] += slices.count(index)
        done: defaultdict[int, dict[int, Entry | LitheError]] = defaultdict(dict)
        again: list[_Task] = []
        for number, entry in _ended(slices, failures, how, log, far):
            task = owners[slices.index(number)]
            done[task.index][number] = entry
            if len(done[task.index]) == total[task.index]:
                ordered = [entry for _, entry in sorted(done.pop(task.index).items())]
                outcome = parallel.attempt(functools.partial(_joined, task, ordered, builds))
                wider = task.jobs[0].config.wider()
                if wider and isinstance(outcome, Result) and outcome.does_not_fit:
                    again.append(replace(task, jobs=[replace(j, config=wider) for j in task.jobs]))
                    continue
                _store(task, outcome, how)
                yield task.index, outcome
        if again:
            yield from _measure(sorted(again, key=lambda task: task.index), source, how)


def _covers(stored: Result, start: Result, request: Request) -> bool:
    def has(job: Job) -> bool:
        found = stored.measurements.get(job.kind.name)
        return bool(found and (found.does_not_fit or found.seeds == job.seeds))

    return stored.toolchain == start.toolchain and not stored.failed and all(map(has, request))


def run(requests: Sequence[Request], how: How) -> Iterator[tuple[int, Outcome]]:
    """Yields each request's index and outcome when all of it is measured and stored.

    One that fails does not stop the others. A run that is cut short leaves a journal in the folder
    of results, and the same requests resume from it.
    """
    if how.results:
        files.check_writable(how.results)
    kinds = {job.kind.name for request in requests for job in request}
    old = store.latest(store.load(how.results)[0], kinds) if how.results and how.reuse else []
    stored = {(result.target, result.setup): result for result in old}
    setup_of, toolchain_of = functools.cache(setup), functools.cache(_toolchain)
    today, tasks = Today(), []
    for index, request in enumerate(requests):
        job = request[0]
        try:
            found = setup_of(job.config, job.runner)
        except LitheError as error:
            # The host's tools are needed only for the host's figures.
            if job.config.platform != boards.HOST:
                raise
            yield index, error
            continue
        source = sources.of_target(today.source, job.target)
        start = Result(job.target, found, source, "", {}, toolchain=toolchain_of(job.config))
        earlier = stored.get((job.target, found))
        if earlier and _covers(earlier, start, request) and not today.change_since(earlier):
            yield index, earlier
        else:
            tasks.append(_Task(index, request, start))
    yield from _measure(tasks, today.source, how)


def results(requests: Sequence[Request], how: How) -> list[Result]:
    """In the order of the requests, all of which must succeed and fit."""
    outcomes, found = dict(run(requests, how)), []
    for index, request in enumerate(requests):
        if isinstance(outcome := outcomes[index], LitheError):
            raise LitheError(f"{request[0].target}: {outcome}")
        outcome.check_fits()
        found.append(outcome)
    return found
