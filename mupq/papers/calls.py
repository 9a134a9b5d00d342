"""The papers' own kinds of measurement, which call the library's functions without firmware."""

import functools
from collections import Counter
from pathlib import Path

from mupq.base import dwarf
from mupq.bench.jobs import Job, Kind, by_figure
from mupq.catalog.families import OPERATIONS
from mupq.catalog.select import Target
from mupq.images.build import Config
from mupq.results.records import Measurement
from mupq.run.calls import Buffer
from mupq.run.library import Library, Round
from mupq.sim import Result

# Functions whose calls and cycles, callees included, a profile keeps.
PERMUTATION, SMALL_START, SMALL_ADD = "lithe_keccak_permute", "lithe_small_start", "lithe_small_add"

# Each operation's function, its workspace, and the buffers of a Round that it takes.
_CALLS = {
    "keypair": ("keygen", "keygen work", "pk sk seed"),
    "sign": ("sign", "sign work", "sig message context sk rnd"),
    "verify": ("verify", "verify work", "sig message context pk"),
    "seed keypair": ("public_from_seed", "key work", "pk seed"),
    "seed sign": ("sign_seed", "sign seed work", "sig message context seed rnd"),
}


def files(scope: str, config: Config, target: Target) -> list[Path]:
    """mk/papers.mk has the scopes."""
    return [config.linked(target, f"{target.scheme}-{scope}")]


def workspace(one: Round, operation: str) -> Buffer:
    return one.library.new(_CALLS[operation][1])


def call(one: Round, operation: str, work: Buffer, *, profile: bool = False) -> Result:
    function, _, buffers = _CALLS[operation]
    arguments = (getattr(one, name) for name in buffers.split())
    result = one.library.run(function, *arguments, work, profile=profile)
    if operation.endswith("sign"):
        one.check_signature()
    return result


def _seed(job: Job) -> Measurement:
    """Cycles and RAM under a secret key that is kept as its seed, and the linked code."""
    lib, rounds = Library(job.machine(), job.target.scheme), []
    image = lib.machine.image
    code = image.flash_bytes - image.symbol("lithe_size").size  # only the bench calls it
    for item in job.inputs:
        one, figures = Round(lib, job.target.scheme, item), {"code": code}
        for operation in ("seed keypair", "seed sign"):
            work = workspace(one, operation)
            result = call(one, operation, work)
            figures |= {operation: result.cycles, f"{operation} stack": result.stack + work.size}
        rounds.append(figures)
    return job.measured(by_figure(rounds))


def _spent(operation: str, result: Result) -> dict[str, int]:
    assert result.profile
    figures = Counter({operation: result.cycles})
    for function in (PERMUTATION, SMALL_START, SMALL_ADD):
        cycles, calls = result.profile.cycles.items(), result.profile.calls.items()
        figures[f"{operation} {function}"] = sum(n for chain, n in cycles if function in chain)
        figures[f"{operation} {function} calls"] = sum(n for c, n in calls if c[-1] == function)
    return figures


def _profile(job: Job) -> Measurement:
    """Where each operation's cycles go, and the scratch bytes of each way to compute c * s."""
    lib, rounds = Library(job.machine(), job.target.scheme), []
    scratch = dwarf.fields(lib.machine.image, "core/product/w_intt.c", "lithe_small_state")
    for item in job.inputs:
        one = Round(lib, job.target.scheme, item)
        figures = {f"scratch {name}": len(span) for name, span in scratch.items()}
        for operation in OPERATIONS:
            result = call(one, operation, workspace(one, operation), profile=True)
            figures |= _spent(operation, result)
        rounds.append(figures)
    return job.measured(by_figure(rounds))


SEED = Kind("seed", _seed, functools.partial(files, "seed"))
PROFILE = Kind("profile", _profile, functools.partial(files, "calls"))
