"""The calls that need no buffer for a key or a signature: their bytes, and their arguments."""

import pytest

from mupq.conformance.fips204 import ML_DSA_44
from tests.support import edge_keys, residue, rows
from tests.support.api import FILL, STREAMING, Buffer, Code, Size
from tests.support.samples import sample

each_call = pytest.mark.parametrize("name", STREAMING)


def is_clear(work):
    return set(work) <= {0, *FILL}


@pytest.mark.parametrize("name", ["keygen_to", "verify_from", "verify_from_hardened"])
def test_good_call(lib, s, name):
    x = sample(s)
    result = lib.call(name, s, **x.inputs(name))
    assert (result.code, result.outputs) == (STREAMING[name].success, x.outputs(name))
    assert not any(result.work)


def test_each_form_of_key_signs_to_a_sink(lib, s):
    x = sample(s, attempts=2)
    for inputs in x.forms("sign_to", lib):
        result = lib.call("sign_to", s, **inputs)
        assert (result.code, result.outputs) == (Code.OK, {"sig": x.sig}), len(inputs["sk"])
        assert is_clear(result.work)


def test_each_form_of_key_signs_in_place(lib, s):
    x = sample(s, attempts=2)
    for spare, inputs in enumerate(x.forms("sign_in_place", lib)):
        work = (lib.scratch("sign_in_place", s) | inputs)["work"] + FILL * spare
        result = lib.call("sign_in_place", s, **inputs | {"work": work})
        assert (result.code, result.work) == (Code.OK, x.sig.ljust(len(work), b"\0")), spare


@pytest.mark.parametrize("absent", ["pk", "sk"])
def test_either_sink_of_keys_may_be_null(lib, absent):
    x = sample(ML_DSA_44)
    result = lib.call("keygen_to", x.scheme, seed=x.seed, **{absent: Buffer(b"", null=True)})
    assert (result.code, result.outputs) == (Code.OK, x.outputs("keygen_to") | {absent: b""})


@each_call
def test_bad_arguments(lib, name):
    s, function = ML_DSA_44, STREAMING[name]
    given = lib.scratch(name, s) | sample(s).inputs(name)

    def code(scheme=s, **changes):
        result = lib.call(name, scheme, **given | changes)
        assert is_clear(result.work)
        assert name != "sign_in_place" or "work" in changes or not any(result.work)
        return result.code

    assert code(None) == Code.ARGUMENT
    assert code(work=given["work"][:-1]) == Code.WORKSPACE
    assert code(work=Buffer(given["work"] + FILL * 4, 2)) == Code.WORKSPACE
    for argument, data in given.items():
        if name != "keygen_to" or argument not in function.streams:
            assert code(**{argument: Buffer(data, null=True)}) == Code.ARGUMENT, argument
        if argument != "work":
            short = Code.KEY if argument == "sk" else Code.ARGUMENT
            short = Code.IO if argument in function.streams else short
            assert code(**{argument: data[:-1]}) == short, argument


def test_a_seed_takes_its_own_workspace(lib):
    x = sample(ML_DSA_44)
    for name in ("sign_to", "sign_in_place"):
        seeded = x.forms(name, lib)[1]
        result = lib.call(name, x.scheme, **seeded | {"work": seeded["work"][:-1]})
        assert result.code == Code.WORKSPACE


@each_call
def test_unaligned_inputs(impl, name):
    x = sample(ML_DSA_44)
    moved = {key: Buffer(data, 1 + n) for n, (key, data) in enumerate(x.inputs(name).items())}
    result = rows.shipped(impl).call(name, x.scheme, **moved)
    assert (result.code, result.outputs) == (STREAMING[name].success, x.outputs(name))


@pytest.mark.parametrize("name", ["sign_to", "keygen_to"])
def test_a_failing_sink_leaves_no_secret(impl, name):
    x, sink = sample(ML_DSA_44, attempts=2), STREAMING[name].streams[-1]
    result = rows.shipped(impl).call(name, x.scheme, **x.inputs(name), **{sink: bytes(1000)})
    assert result.code == Code.IO and not any(result.work)
    assert residue.find(x, result.stack + result.registers) == []


def test_keys_with_extreme_secrets(lib, s):
    """The second making of z, and its second test, must agree with the first at the edges too."""
    keys, msg = edge_keys.with_one_transcript(s)
    for sk in keys:
        state = lib.call("mu_init", s, key=sk).work
        state = lib.call("mu_update", s, state=state, piece=msg).work
        mu = lib.output("mu_finish", s, state=state)
        assert lib.output("sign_to", s, mu=mu, sk=sk) == lib.output("sign", s, msg=msg, sk=sk)


@pytest.mark.parametrize("name", ["verify_from", "verify_from_hardened"])
def test_verifying_another_mu_or_under_another_key(lib, name):
    x, other = sample(ML_DSA_44), sample(ML_DSA_44, 1, "other")

    def code(**changes):
        return lib.call(name, x.scheme, **x.inputs(name) | changes).code

    assert code(mu=other.mu) == Code.SIGNATURE
    assert code(tr=x.tr[:-1] + bytes([x.tr[-1] ^ 1])) == Code.KEY
    # This is a valid signature under the key that the source shows.
    assert code(sig=other.sig, mu=other.mu, pk=other.pk) == Code.KEY


def test_tr_of_every_form_of_key(lib, s):
    x = sample(s)
    for key in (x.seed, x.pk, x.sk, x.prepared_pk, x.prepared_sk, x.tr):
        assert lib.output("tr_of_key", s, seed=key) == x.tr, len(key)


def test_mu_from_tr(lib, s):
    x = sample(s)
    state = lib.call("mu_init", s, ctx=x.ctx, key=x.tr).work
    state = lib.call("mu_update", s, state=state, piece=x.msg).work
    assert lib.output("mu_finish", s, state=state) == x.mu
    digest = {"hash": (1).to_bytes(4, "little"), "digest": bytes(32)}
    assert len({lib.output("mu_of_digest", s, key=key, **digest) for key in (x.tr, x.pk)}) == 1


def test_the_workspace_of_signing_serves_a_sink(lib, s):
    assert lib.size(s, Size.SIGN_TO_WORK) == lib.size(s, Size.SIGN_WORK)
