"""The hardened calls without a glitch. tests/faults gives them one."""

import pytest

from mupq.conformance.fips204 import ML_DSA_44
from tests.support import prepared
from tests.support.api import Code
from tests.support.samples import sample


def secret_forms(x):
    """Each with the plain call whose workspace it takes."""
    old = prepared.secret_key(x.scheme, x.sk, 1)
    return (
        (x.sk, "sign"),
        (x.seed, "sign_seed"),
        (x.prepared_sk, "sign_prepared"),
        (old, "sign_prepared"),
    )


def test_signing_with_each_form_of_key(lib, s):
    x = sample(s, attempts=2)
    for key, plain in secret_forms(x):
        work = lib.scratch(plain, s)["work"]
        result = lib.call("sign_hardened", s, mu=x.mu, sk=key, rnd=x.rnd, work=work)
        assert (result.code, result.outputs["sig"]) == (Code.OK, x.sig), plain
        assert not any(result.work)
        result = lib.call("sign_hardened", s, mu=x.mu, sk=key, rnd=x.rnd, work=work[:-1])
        assert result.code == Code.WORKSPACE and not any(result.outputs["sig"]), plain


@pytest.mark.parametrize("version", [None, 1, 2])
def test_verifying_with_each_form_of_key(lib, s, version):
    x = sample(s)
    good = {
        "sig": x.sig,
        "mu": x.mu,
        "pk": prepared.public_key(s, x.pk, version) if version else x.pk,
    }
    assert lib.accepts("verify_hardened", s, **good)
    assert not lib.accepts("verify_hardened", s, **good | {"mu": bytes(64)})
    for at in (0, s.c_bytes - 1, s.c_bytes, len(x.sig) - 1):
        sig = x.sig[:at] + bytes([x.sig[at] ^ 0x80]) + x.sig[at + 1 :]
        assert not lib.accepts("verify_hardened", s, **good | {"sig": sig}), at


def test_keys_of_the_other_kind_are_refused(lib):
    x = sample(ML_DSA_44)
    for key in (x.pk, x.prepared_pk):
        assert lib.call("sign_hardened", x.scheme, mu=x.mu, sk=key).code == Code.KEY
    for key in (x.sk, x.seed, x.prepared_sk):
        assert lib.call("verify_hardened", x.scheme, sig=x.sig, mu=x.mu, pk=key).code == Code.KEY
