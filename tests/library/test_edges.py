"""Keys and signatures on the edges of the algorithm, which random inputs almost never reach."""

import itertools
from dataclasses import replace

import pytest

from mupq.conformance import edge_signatures, fips204
from mupq.conformance.fips204 import ML_DSA_87, SCHEMES, N
from tests.support import edge_keys, prepared, rows
from tests.support.samples import sample


def signing_cases():
    # ML-DSA-87 has the eta of one level and the gammas of the other, so the simulator may skip it.
    for impl, s in itertools.product(rows.ALL, SCHEMES):
        marks = [pytest.mark.audit] if impl in rows.ASSEMBLY and s is ML_DSA_87 else []
        yield from (pytest.param(impl, s, edge, marks=marks) for edge in edge_keys.recipes(s))


@pytest.mark.parametrize(("impl", "s", "edge"), list(signing_cases()), ids=str)
def test_signing(lib, s, edge):
    sk, msg = edge_keys.build(s, edge)
    assert lib.output("sign", s, msg=msg, sk=sk) == fips204.sign(s, sk, msg)


@pytest.mark.parametrize("impl", rows.AUDIT_ASSEMBLY)
def test_signing_with_a_prepared_key(lib, s):
    for edge in edge_keys.recipes(s):
        sk, msg = edge_keys.build(s, edge)
        sig = lib.output("sign_prepared", s, msg=msg, prepared=prepared.secret_key(s, sk))
        assert sig == fips204.sign(s, sk, msg), edge


@pytest.mark.parametrize("family", edge_signatures.FAMILIES)
@pytest.mark.parametrize("name", ["verify", "verify_prepared"])
def test_verification(lib, s, name, family):
    pk = edge_signatures.public_key(s)
    key = {"pk": pk} if name == "verify" else {"prepared": prepared.public_key(s, pk)}
    for case, sig, valid in edge_signatures.build(s, family):
        assert lib.accepts(name, s, sig=sig, msg=edge_signatures.MESSAGE, **key) == valid, case


@pytest.mark.parametrize("sign", [1, -1])
def test_largest_secrets_stay_within_stated_bounds(impl, s, sign):
    x = sample(s)
    small = [[sign * s.eta] * N]
    t0 = [[4096 if sign > 0 else -4095] * N, *fips204.zeros(s.k - 1)]
    key = replace(fips204.SecretKey.decode(s, x.sk), s1=small * s.ell, s2=small * s.k, t0=t0)
    sig = rows.sanitized(impl).output("sign_mu", s, mu=x.mu, sk=key.encode(), rnd=x.rnd)
    assert sig == fips204.sign_mu(s, key.encode(), x.mu, x.rnd)


def test_largest_t1_and_z_stay_within_stated_bounds(impl, s):
    lib, pk = rows.sanitized(impl), bytes(32) + b"\xff" * (s.pk_bytes - 32)
    for case, sig, valid in edge_signatures.build(s, "norm-of-z"):
        if valid:
            assert not lib.accepts("verify", s, sig=sig, msg=b"", pk=pk), case


@pytest.mark.parametrize("impl", rows.ASSEMBLY)
def test_c_of_the_assembly_rows_under_the_sanitizer(impl, s):
    x = sample(s, attempts=2)
    for name in ("keygen", "sign", "verify", "sign_prepared", "verify_prepared", "sign_seed"):
        output = rows.sanitized(impl).output(name, s, **x.inputs(name))
        assert output == b"".join(x.outputs(name).values()), name
