"""Different secrets give one sequence of instructions and addresses, on the simulated cores."""

import functools
import random
import struct
from dataclasses import replace
from pathlib import Path

import pytest

from mupq.bench.workloads import WORKLOADS, Workload
from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, SCHEMES, Q, noise
from mupq.run.calls import Caller
from mupq.sim import Machine
from tests.evidence.bounds import SHIPPED
from tests.support import rows, stubs, toolchain
from tests.support.core import CoreLibrary
from tests.support.traces import Tracing, whole_calls

# Between them they hold every kernel set, as each is compiled and linked for its core.
KERNEL_ROWS = ["m4-stack", "m4-boot", "m0-stack", "m3-stack", "low-memory"]
SECRET_KERNELS = [workload for workload in WORKLOADS if workload.kernel != "sample_uniform"]
PLANTED = Path(__file__).with_name("c") / "planted_leaks.S"


def traces(machine, workloads):
    tracing = Tracing(machine)
    for seed, workload in enumerate(workloads):
        workload.call(Caller(tracing), seed)
    return set(tracing.traces)


def extreme(workload, end):
    """The same call, where every random choice falls at one end of its range."""

    class Extreme(random.Random):
        def randint(self, a, b):
            return end(a, b)

        def randbytes(self, n):
            return bytes([end(0, 255)]) * n

    def fixed(given):
        return given if isinstance(given, int) else lambda _: given(Extreme())

    return replace(workload, arguments=tuple(map(fixed, workload.arguments)))


def variety(workload):
    return [workload, workload, extreme(workload, min), extreme(workload, max)]


@pytest.mark.parametrize("impl", KERNEL_ROWS)
def test_kernels(impl):
    machine = rows.shipped(impl).machine
    assert [w for w in SECRET_KERNELS if len(traces(machine, variety(w))) != 1] == []


@pytest.mark.parametrize("impl", ["low-memory", "m0-stack"])
def test_the_portable_keccak(impl):
    machine = rows.shipped(impl, keccak="portable").machine
    for workload in (w for w in WORKLOADS if w.kernel.startswith("keccak")):
        assert len(traces(machine, variety(workload))) == 1, workload


def in_memory(machine, name, *buffers):
    """Buffers are bytes; the rest is passed as it is."""
    machine.release()
    machine.call(
        name,
        *(machine.alloc(b) if isinstance(b, bytes) else b for b in buffers),
        Caller(machine).new_trail(),
    )


def derive_mask_seed(machine, scheme, mu, k, rnd):
    machine.release()
    job = struct.pack(
        "<8I", 2**32 - 1, 2**32 - 1, scheme, 0, 0, 0, machine.alloc(mu + bytes(268)), 0
    )
    machine.call("lithe_derive_mask_seed", *map(machine.alloc, (job, k, rnd)), len(rnd))


def traces_round_the_kernels(machine, s):
    """Steps whose inputs two whole calls cannot vary, because a hash of them decides a path."""
    scheme = machine.symbol("lithe_" + s.name.lower().replace("-", "_"))
    seen = set()
    for rng in map(random.Random, range(3)):

        def poly(bound, rng=rng):
            return struct.pack("<256i", *(rng.randint(-bound, bound) for _ in range(256)))

        secret, tracing = rng.randbytes, Tracing(machine)
        call = functools.partial(in_memory, tracing)
        s2 = fips204.pack((rng.randint(0, 2 * s.eta) for _ in range(256)), s.eta_bits)
        call("lithe_expand_seed", scheme, bytes(204), secret(32), bytes(32), bytes(64))
        derive_mask_seed(tracing, scheme, secret(64), secret(32), secret(32))
        call("lithe_round_t", scheme, poly(Q // 2), bytes(4) + s2, bytes(416), bytes(128))
        # Only where the hints are may show, so these have none.
        call("lithe_make_hints", scheme, bytes(4627), 0, poly(s.gamma2 // 2), poly(Q // 5), 256)
        call("lithe_differ", bytes(64), secret(64) if seen else bytes(64), 64)
        seen.add(tuple(tracing.traces))
    return seen


@pytest.mark.parametrize("s", SCHEMES, ids=str)
@pytest.mark.parametrize("impl", SHIPPED)
def test_the_c_round_the_kernels(impl, s):
    assert len(traces_round_the_kernels(rows.shipped(impl).machine, s)) == 1


@pytest.mark.parametrize("impl", ["m4-speed", "m4-stack", "m0-stack", "m3-stack"])
def test_signing(impl):
    assert whole_calls(rows.shipped(impl), ML_DSA_44, ["sign"]) == {"sign": 1}


@pytest.mark.audit
@pytest.mark.parametrize("s", SCHEMES[:2], ids=str)
@pytest.mark.parametrize("impl", SHIPPED)
def test_whole_calls(impl, s):
    names = ["sign", "sign_prepared", "prepare_secret_key", "check_secret_key"]
    names = names if s is ML_DSA_44 else ["sign"]
    assert whole_calls(rows.shipped(impl), s, names) == dict.fromkeys(names, 1)


@pytest.mark.audit
@pytest.mark.parametrize(
    ("impl", "level"), [("m0-stack", "-Os"), ("m0-tiny", "-O2"), ("m3-stack", "-O3")]
)
def test_under_clang(impl, level):
    """ARMv6-M has no conditional move, so there every choice is a branch."""
    lib, names = CoreLibrary(impl, [level], compiler="clang"), ["sign", "check_secret_key"]
    assert [w for w in SECRET_KERNELS if len(traces(lib.machine, variety(w))) != 1] == []
    assert whole_calls(lib, ML_DSA_44, names) == dict.fromkeys(names, 1)
    assert len(traces_round_the_kernels(lib.machine, ML_DSA_44)) == 1


@pytest.mark.parametrize("leak", ["by_branch", "by_load", "by_store", "by_condition"])
def test_leaks_that_cycles_cannot_see_are_caught(leak):
    machine = Machine(toolchain.compile_arm([PLANTED]))
    inputs = variety(Workload(leak, "", (lambda rng: rng.randbytes(8),)))
    assert len({workload.call(Caller(machine)).cycles for workload in inputs}) == 1
    assert len(traces(machine, inputs)) == 2


@pytest.mark.parametrize("leak", ["BY_BRANCH", "BY_ADDRESS"])
def test_a_leak_planted_in_the_library_is_caught(leak):
    machine = Tracing(CoreLibrary("m4-stack", stub=stubs.planted_leak(leak)).machine)
    for label in "abcdefgh":
        scheme = machine.symbol("lithe_ml_dsa_44")
        derive_mask_seed(machine, scheme, bytes(64), noise(label, 32), bytes(32))
    assert len(set(machine.traces)) == 2
