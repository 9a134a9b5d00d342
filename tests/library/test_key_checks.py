"""The checks of imported keys, on keys that should fail them."""

from dataclasses import replace

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44
from tests.support import prepared
from tests.support.api import CALLS, FILL, Code
from tests.support.samples import sample


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def changed(vector, row, at):
    """Another value, and still in range."""
    copy = [list(poly) for poly in vector]
    copy[row][at] = 0 if copy[row][at] else 1
    return copy


@pytest.mark.parametrize("part", ["rho", "tr", "s1", "s2", "t0"])
def test_a_secret_key_whose_parts_disagree(lib, s, part):
    key = fips204.SecretKey.decode(s, sample(s).sk)
    value = getattr(key, part)
    if isinstance(value, bytes):
        first, last = flipped(value, 0), flipped(value, len(value) - 1)
    else:
        first, last = changed(value, 0, 0), changed(value, -1, -1)
    for name, damaged in (("check_secret_key", first), ("public_from_secret", last)):
        result = lib.call(name, s, sk=replace(key, **{part: damaged}).encode())
        assert result.code == Code.KEY and not any(b"".join(result.outputs.values())), name


@pytest.mark.parametrize(
    "k",
    [bytes(32), b"\xff" * 32, bytes(range(24)) + b"\xff" * 8],
    ids=["zeroed", "erased", "partly"],
)
def test_no_call_takes_a_secret_key_whose_k_is_blank(lib, k):
    """Anyone could compute the mask of a deterministic signature, and from that s1."""
    x = sample(ML_DSA_44)
    sk = x.sk[:32] + k + x.sk[64:]
    keys = {"sk": sk, "prepared": prepared.secret_key(x.scheme, sk)}
    for name, function in CALLS.items():
        takes = [key for key in keys if key in function.inputs]
        if takes and not name.startswith(("verify", "sign_step", "sign_unhashed")):
            result = lib.call(name, x.scheme, **x.inputs(name) | {takes[0]: keys[takes[0]]})
            untouched = FILL[0] if function.streams else 0
            assert result.code == Code.KEY, name
            assert set(b"".join(result.outputs.values())) <= {untouched}, name


def test_keys_of_two_pairs(lib):
    x = sample(ML_DSA_44)
    other = fips204.keygen(x.scheme, bytes(32))[0]
    assert lib.call("test_key_pair", x.scheme, pk=other, sk=x.sk).code == Code.KEY


def test_a_checked_signature_that_is_wrong_is_withheld(lib):
    x = sample(ML_DSA_44)
    result = lib.call(
        "sign_checked", x.scheme, **x.inputs("sign_checked") | {"sk": flipped(x.sk, 0)}
    )
    assert result.code == Code.FAULT and not any(result.outputs["sig"])
