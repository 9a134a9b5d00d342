"""What the tests of integration share: a user's sources, and the checks of what they build."""

import functools
import subprocess
from pathlib import Path

from mupq.conformance import fips204
from mupq.sim import Machine
from tests.support import oracles, prepared

C = Path(__file__).with_name("c")
CONSUMER = C / "consumer.c"
OWN = {"own-permutation": C / "own_permutation.c", "own": C / "own_keccak.c"}
SEED = b"thirty-two bytes of a test seed."
SCHEMES = {s.name.lower(): s for s in fips204.SCHEMES}


def prepared_key(s, kind, key):
    return (prepared.public_key if kind == "public" else prepared.secret_key)(s, key)


@functools.cache
def _expected():
    output = b""
    for s in SCHEMES.values():
        pk, sk = oracles.dilithium_py_keygen(s, SEED)
        sig = oracles.dilithium_py_sign(s, sk, b"message", b"ctx")
        output += pk + sk + sig + sig + prepared_key(s, "secret", sk) + sig
        output += prepared_key(s, "public", pk)
    return output


def check_consumer(*command):
    """Runs a build of consumer.c, and compares every byte with dilithium-py's."""
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    same = done.stdout == _expected()
    assert same


def check_firmware(elf, board="stm32f4discovery", **options):
    """Runs the known-answer test of an image that keeps it, on the simulated core."""
    machine = Machine(elf, board, **options)
    scheme = machine.symbol("lithe_ml_dsa_44")
    size = machine.call("lithe_size", scheme, 15).value
    assert machine.call("lithe_self_test", scheme, machine.alloc(size), size).value == 0
