"""Measures, checks or builds targets, and prints a line for each, as pqm4's scripts do."""

import functools
import itertools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from mupq import output
from mupq.base import files, parallel
from mupq.base.errors import DoesNotFit, LitheError
from mupq.bench import pipeline
from mupq.bench.jobs import Request
from mupq.catalog.select import Target
from mupq.images import build
from mupq.images.build import Config
from mupq.results.records import BOARD_INPUTS, Result
from mupq.run.runners import Runner

Check = Callable[[Runner, Config, Target], str]  # returns a note, which may be empty


Verdict = Literal["passed", "failed", "nothing fits"]


def _announce(target: Target, outcome: str | LitheError | None) -> Verdict:
    if isinstance(outcome, DoesNotFit):
        print(f"{target} {outcome}", flush=True)
        return "nothing fits"
    if isinstance(outcome, LitheError):
        print(f"{target} FAILED", flush=True)
        print(f"error: {target}: {outcome}", file=sys.stderr)
        return "failed"
    print(f"{target} SUCCESSFUL" + (f"\n  {outcome}" if outcome else ""), flush=True)
    return "passed"


def _overall(verdicts: Sequence[Verdict]) -> Verdict:
    """Not to fit the board is a result and no failure, unless it leaves nothing done."""
    return (
        "failed" if "failed" in verdicts else "passed" if "passed" in verdicts else "nothing fits"
    )


def measure(requests: Sequence[Request], how: pipeline.How) -> list[Result]:
    """The results of those that did not fail, in the order of the requests."""
    results = {}
    for index, outcome in pipeline.run(requests, how):
        if isinstance(outcome, LitheError):
            _announce(requests[index][0].target, outcome)
            continue
        results[index] = outcome
        _announce(outcome.target, DoesNotFit(need) if (need := outcome.does_not_fit) else None)
    if any(m.inputs == BOARD_INPUTS for r in results.values() for m in r.measurements.values()):
        print(
            "warning: the board did not hear the host, so it used random inputs of its own; "
            "wire its RX pin for balanced ones",
            file=sys.stderr,
        )
    return [results[index] for index in sorted(results)]


def _noting_more_ram(test: Check, runner: Runner, config: Config, target: Target) -> str:
    own = f"It needs all of the RAM: build it with --stack-bytes {config.stack_bytes}."
    return "\n  ".join(filter(None, (test(runner, config, target), own)))


def check(
    config: Config, targets: Sequence[Target], runner: Runner, kind: str, test: Check, workers: int
) -> Verdict:
    """Builds each target's image of a kind, and tests it."""
    images = {target: config.image(target, kind) for target in targets}
    failures = build.make_each(config, {target: [image] for target, image in images.items()})
    wider, verdicts, again = config.wider(), [], []
    built = [target for target in targets if images[target] not in failures]
    jobs = [functools.partial(test, runner, config, target) for target in built]
    unbuilt = ((t, failures[image]) for t, image in images.items() if image in failures)
    tested = (
        (built[n], found) for n, found in parallel.run(jobs, workers=workers, title="Testing")
    )
    for target, outcome in itertools.chain(unbuilt, tested):
        if wider and isinstance(outcome, DoesNotFit):
            again.append(target)
        else:
            verdicts.append(_announce(target, outcome))
    if wider and again:
        names = ", ".join(map(str, again))
        print(f"Trying again with all of the RAM: {names}", file=sys.stderr)
        noting = functools.partial(_noting_more_ram, test)
        verdicts.append(check(wider, again, runner, kind, noting, workers))
    return _overall(verdicts)


def _with_raw(config: Config, image: Path) -> tuple[Path, Path]:
    return image, config.folder / "bin" / f"{image.stem}.bin"


def deliver(config: Config, targets: Sequence[Target], folder: Path) -> Verdict:
    """Builds every image, into elf/ and bin/ of the folder."""
    if folder == files.STANDARD:
        raise LitheError("the images go into a folder, and cannot go to standard output")
    images = {target: [config.image(target, kind) for kind in build.KINDS] for target in targets}
    with files.alone_in(config.folder):
        failures = build.make_each(config, images)
        raws = {
            t: [_with_raw(config, i)[1] for i in images[t] if i not in failures] for t in images
        }
        failures |= build.make_each(config, raws)
        for image in (image for own in images.values() for image in own):
            for file in _with_raw(config, image):
                copy = folder / file.relative_to(config.folder)
                if image in failures:
                    output.check(copy)
                    copy.unlink(missing_ok=True)  # an older image must not pass for this one
                else:
                    output.write(copy, file.read_bytes())
    return _overall([_announce(t, build.first_failure(failures, own)) for t, own in images.items()])
