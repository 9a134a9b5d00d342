"""Turns each need of a page into a job for the pipeline."""

import dataclasses

from mupq.bench import host, kinds
from mupq.bench.jobs import Job
from mupq.catalog import boards, inputs
from mupq.papers import calls, shapoval_ds2, trace
from mupq.papers.needs import Need
from mupq.run import runners

_OWN = (calls.SEED, calls.PROFILE, calls.STEP_TIMES, calls.SMALL_KEY, trace.KIND, shapoval_ds2.KIND)
_KINDS = kinds.KINDS | {kind.name: kind for kind in _OWN}


def job(need: Need, iterations: int) -> Job:
    on_host = need.platform == boards.HOST
    kind = dataclasses.replace((host.KINDS if on_host else _KINDS)[need.kind], name=need.kind_name)
    runner = runners.Host() if on_host else runners.Simulator()
    chosen = () if need.kind == "size" else need.inputs(iterations)
    return Job(kind, need.config, need.target, chosen, inputs.SETS[0], runner)
