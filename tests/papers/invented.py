"""Results with round figures, so that what a page says can be worked out by hand."""

import dataclasses
import itertools

from mupq.catalog import timing
from mupq.catalog.families import OPERATIONS
from mupq.papers import calls, plan
from mupq.results import store
from mupq.results.records import FIGURES, Measurement, Result, Setup
from mupq.run import valgrind

_PROFILED = (calls.PERMUTATION, calls.SMALL_START, calls.SMALL_ADD, *calls.STEPS.values())
_DS2 = (
    *(f"signer {k} small {what}" for k in (4, 6, 8) for what in ("ram", "commit", "respond")),
    *(f"product {k} {way} cycles" for k in range(2, 7) for way in ("stored", "streamed")),
    *(f"step {name}" for name in ("uniform", "gaussian", "product")),
)
_CLOCK = itertools.count()


def figures(need):
    """An operation takes 1,000 kcycles and 2 KiB, and an attempt 500 kcycles."""
    each = {"speed": 1_000_000, "stack": 2048, "size": 9000}
    made = {name: [each.get(need.kind)] for name in FIGURES.get(need.kind, ())}
    if need.kind == "speed":
        made["sign"] = [1_000_000 + 500_000 * item.attempts for item in need.inputs(16)]
    if need.kind == "stack":
        made["static"] = [0]
    if need.kind == "seed":
        made = {name: [4096] for name in (*valgrind.SEED_OPERATIONS, "code", "seed sign stack")}
    if need.kind == "small-key":
        signing = [1_000_000 + 600_000 * item.attempts for item in need.inputs(16)]
        made = {"sign": signing, "key": [1824], "whole key": [2528]}
    if need.kind == "ds2":
        made = dict.fromkeys(_DS2, (1000,))
    if need.kind in ("profile", "steps"):
        made = {f"scratch {member}": [512] for member in plan.PRODUCTS.values()}
        for operation in OPERATIONS:
            made[operation] = [1_000_000]
            made |= {f"{operation} {name}": [800_000] for name in _PROFILED}
            made |= {f"{operation} {name} calls": [100] for name in _PROFILED}
    return made


def save(folder, need, source, compiler="gcc 1", toolchain="", **changes):
    """Each is newer than the one before."""
    found = Measurement(figures(need), seeds=[item.number for item in need.inputs(16)])
    setup = Setup(
        need.platform, "sim", compiler, need.config.options(), need.config.mhz, timing.MODEL
    )
    measurements = {need.kind_name: dataclasses.replace(found, **changes)}
    time = f"{next(_CLOCK):014}"
    return store.save(folder, Result(need.target, setup, source, time, measurements, "", toolchain))
