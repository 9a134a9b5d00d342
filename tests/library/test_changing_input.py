"""A signature in storage that changes while it is verified."""

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44
from tests.support import rows
from tests.support.api import Code, Size
from tests.support.interrupts import interrupted
from tests.support.samples import sample


def forgery(x, first):
    """z = 0 under the challenge of `first`, and the c-tilde that a verifier then computes."""
    s = x.scheme
    t1 = fips204.each(lambda t: t << fips204.D, fips204.unpack_vector(x.pk[32:], 10))
    product = fips204.times_challenge(fips204.sample_in_ball(s, first), t1)
    w1 = fips204.each(lambda w: fips204.decompose(s, -w % fips204.Q)[0], product)
    z = fips204.pack_vector(fips204.zeros(s.ell), s.z_bits, top=s.gamma1)
    return first + z + bytes(s.omega + s.k), fips204.commit(s, x.mu, w1)


@pytest.mark.parametrize("name", ["lithe_verify_mu", "lithe_verify_hardened"])
def test_c_tilde_that_changes_midway_is_no_forgery(impl, name):
    lib, x = rows.shipped(impl), sample(ML_DSA_44)
    machine, work = lib.machine, bytes(lib.size(x.scheme, Size.VERIFY_WORK))
    shown, computed = forgery(x, bytes(range(x.scheme.c_bytes)))
    machine.release()
    words = [n for data in (shown, x.mu, x.pk, work) for n in (machine.alloc(data), len(data))]
    arguments = (name, machine.symbol("lithe_ml_dsa_44"), *words)
    cycles = machine.call(*arguments).cycles
    for when in range(cycles // 20, cycles, cycles // 10):
        machine.write(words[0], shown)
        with interrupted(machine, [when], lambda: machine.write(words[0], computed)):
            assert machine.call(*arguments).value == Code.SIGNATURE
        assert machine.read(words[0], len(computed)) == computed
