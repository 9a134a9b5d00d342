"""Compilers, levels, cores and flags: each build must be right, wipe, and run in constant time."""

import itertools

import pytest

from mupq.conformance.fips204 import ML_DSA_44
from mupq.depth.graph import CallGraph
from tests.support import toolchain, wiping
from tests.support.api import Code
from tests.support.core import CoreLibrary
from tests.support.samples import sample
from tests.support.traces import whole_calls

COMPILERS = ("gcc", "clang", "clang-22")
LEVELS = ("-O0", "-O1", "-O2", "-O3", "-Os")

# An implementation, its Keccak and its core. Between them they hold every schedule and kernel set.
TARGETS = {
    "m4-stack": ("m4-stack", "armv7em", toolchain.ARM),
    "low-memory": ("low-memory", "portable", toolchain.ARM),
    "m4-speed": ("m4-speed", "armv7em", toolchain.ARM),
    "m0-tiny": ("m0-tiny", "armv6m", toolchain.ARMV6M),
    "reference": ("reference", "armv7em", toolchain.ARM),
    "tiny-on-m0": ("tiny", "portable", toolchain.ARMV6M),
    "m3-stack": ("m3-stack", "portable", toolchain.ARMV7M),
}

# Flags that change frames in ways that no macro shows.
UNUSUAL = [
    ("m4-stack", "gcc", "-O2 -fno-inline -fno-omit-frame-pointer -fno-optimize-sibling-calls"),
    ("low-memory", "gcc", "-Og"),
    ("low-memory", "gcc", "-O3 -funroll-loops -fipa-cp-clone -flto"),
    ("m0-tiny", "clang", "-Oz"),
    ("m4-stack", "clang-22", "-Oz -flto"),
]
USUAL = ("m4-stack", "gcc", "-O2 -flto")
CALLS = ["keygen", "prepare_secret_key", "sign", "sign_seed", "sign_hardened", "check_secret_key"]
CALLS += ["keygen_to", "sign_to"]


def builds(every):
    """Each compiler at each level, with and without LTO. The targets take turns, two at a time."""
    turns = itertools.cycle(TARGETS)
    for compiler, level, lto in itertools.product(COMPILERS, LEVELS, ("", " -flto")):
        for target in TARGETS if every else itertools.islice(turns, 2):
            yield target, compiler, level + lto
    yield from UNUSUAL


def pytest_generate_tests(metafunc):
    chosen = dict.fromkeys([USUAL, *builds(metafunc.config.getoption("--whole-matrix"))])
    cases = [pytest.param(*b, marks=[] if b == USUAL else pytest.mark.audit) for b in chosen]
    metafunc.parametrize(("target", "compiler", "flags"), cases)


def test_a_build(target, compiler, flags):
    impl, keccak, core = TARGETS[target]
    lib = CoreLibrary(impl, flags.split(), keccak=keccak, compiler=compiler, core=core)
    assert lib.call("self_test", ML_DSA_44).code == Code.OK
    # Unoptimised, the portable Keccak is too slow to simulate for long.
    brief = keccak == "portable" and "-O0" in flags
    assert wiping.faults(lib, CALLS[:1] if brief else CALLS) == []
    assert whole_calls(lib, ML_DSA_44, ["sign"]) == {"sign": 1}

    graph, x = CallGraph(lib.machine.image.path), sample(ML_DSA_44)
    for name in ("keygen", "verify", "keygen_to", "verify_from"):
        assert len(lib.call(name, x.scheme, **x.inputs(name)).stack) <= graph.bound(name).bytes
