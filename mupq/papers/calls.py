"""The papers' own kinds of measurement, which call the library's functions without firmware."""

import functools
import hashlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from mupq.base import dwarf
from mupq.base.elf import Elf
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

# The steps that Shapoval's time models count. The last four are those of the AES stream.
# A function that ends in a tail call, as read_aes does, is not charged for its callee.
STEPS = {
    "multiply": "lithe_dot",
    "pass": "lithe_to_residues",
    "ntt": "lithe_ntt",
    "unpack": "lithe_unpack",
    "secrets": "lithe_sample_secrets",
    "start": "lithe_aes_stream_start",
    "read": "lithe_aes_stream_read",
    "mask": "read_aes",
    "sample": "sample_aes",
}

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


def _spent(operation: str, result: Result, functions: Iterable[str]) -> dict[str, int]:
    assert result.profile
    figures = Counter({operation: result.cycles})
    for function in functions:
        figures[f"{operation} {function}"] = result.profile.inside(function)
        figures[f"{operation} {function} calls"] = result.profile.calls_of(function)
    return figures


def _profiled(job: Job, functions: Iterable[str]) -> dict[str, list[int]]:
    lib, rounds = Library(job.machine(), job.target.scheme), []
    for item in job.inputs:
        one, figures = Round(lib, job.target.scheme, item), dict[str, int]()
        for operation in OPERATIONS:
            result = call(one, operation, workspace(one, operation), profile=True)
            figures |= _spent(operation, result, functions)
        rounds.append(figures)
    return by_figure(rounds)


def _profile(job: Job) -> Measurement:
    """Where each operation's cycles go, and the scratch bytes of each way to compute c * s."""
    scratch = dwarf.fields(Elf(job.files[0]), "core/product/w_intt.c", "lithe_small_state")
    sizes = {f"scratch {name}": [len(span)] * len(job.inputs) for name, span in scratch.items()}
    return job.measured(sizes | _profiled(job, (PERMUTATION, SMALL_START, SMALL_ADD)))


def _steps(job: Job) -> Measurement:
    return job.measured(_profiled(job, (PERMUTATION, *STEPS.values())))


def _small_key(job: Job) -> Measurement:
    """Signing under round 3.1 with the key of research/plain/by-use/small_key.c."""
    lib, rounds = Library(job.machine(), job.target.scheme), []
    t0_bytes = (lib.size("public key") - 32) // 10 * 13  # t1 has 10 bits, and t0 has 13
    for item in job.inputs:
        one = Round(lib, job.target.scheme, item)
        one.keygen()
        sk, seed_of_s = lib.read(one.sk), hashlib.shake_256(item.seed).digest(96)[32:]
        key, work = sk[:96] + seed_of_s + sk[-t0_bytes:], workspace(one, "sign")
        result = lib.run("sign_small_key", one.sig, one.message, key, work)
        one.check_signature()
        rounds.append({"sign": result.cycles, "key": len(key), "whole key": len(sk)})
    return job.measured(by_figure(rounds))


SEED = Kind("seed", _seed, functools.partial(files, "seed"))
PROFILE = Kind("profile", _profile, functools.partial(files, "calls"))
STEP_TIMES = Kind("steps", _steps, functools.partial(files, "calls"))
SMALL_KEY = Kind("small-key", _small_key, functools.partial(files, "shrunk"))
