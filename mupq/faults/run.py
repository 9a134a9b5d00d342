"""Runs the trials of several calls on all cores."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace

from mupq.base import parallel
from mupq.base.errors import LitheError
from mupq.catalog.families import SIGN
from mupq.catalog.select import Target
from mupq.faults import campaign, folder, library
from mupq.faults.campaign import Tally, Trial
from mupq.faults.sites import Plan
from mupq.images import build, frozen
from mupq.sim import boards as models

Subject = tuple[str, str]  # what was built, and its call
Trials = Sequence[Trial] | LitheError


def prepare(
    config: build.Config, targets: Sequence[Target], calls: Sequence[str], copies: ExitStack
) -> Iterator[tuple[Subject, Trials]]:
    """Builds the targets, whose images last as long as `copies`.

    With no calls named, each gets its usual ones.
    """
    models.find(config.platform)
    # The state of an AES peripheral could not be rewound.
    config = replace(config, software_aes=True)
    kinds = {target: folder if target.folder else library for target in targets}
    needs = {target: [kind.file(config, target)] for target, kind in kinds.items()}
    built = copies.enter_context(frozen.built(config, needs))
    config = built.config

    def trials(target: Target, call: str) -> list[Trial]:
        if failure := built.failures.get(kinds[target].file(config, target)):
            raise failure
        if target.family is not SIGN:
            raise LitheError("only the harm to a signature scheme is known, and this is a KEM")
        if call not in kinds[target].CALLS:
            raise LitheError(f"a folder has only the calls {' and '.join(folder.CALLS)}")
        if target.folder and config.lto:
            raise LitheError("a folder's calls are linked without LTO; leave out --lto")
        return (folder.trials if target.folder else library.trials)(config, target, call)

    for target in targets:
        for call in calls or kinds[target].USUAL_CALLS:
            yield (str(target), call), parallel.attempt(functools.partial(trials, target, call))


def campaigns(
    subjects: Mapping[Subject, Trials], plan: Plan, workers: int
) -> dict[Subject, Tally | LitheError]:
    """Unrolled arithmetic does the same whatever the input, so only a call's first skips in it."""
    owners, jobs = [], []
    for subject, trials in subjects.items():
        for number, trial in enumerate(() if isinstance(trials, LitheError) else trials):
            owners.append(subject)
            own = replace(plan, unrolled=plan.unrolled and number == 0)
            jobs.append(functools.partial(campaign.run, trial, own))
    outcomes = dict(parallel.run(jobs, workers=workers, title="Skipping"))

    results = {s: t if isinstance(t, LitheError) else Tally() for s, t in subjects.items()}
    for index, subject in enumerate(owners):
        outcome, tally = outcomes[index], results[subject]
        if isinstance(outcome, LitheError):
            results[subject] = outcome
        elif isinstance(tally, Tally):
            tally.add(outcome)
    nothing = LitheError("no instruction was skipped; check --only")
    return {
        s: nothing if isinstance(r, Tally) and not r.outcomes else r for s, r in results.items()
    }
