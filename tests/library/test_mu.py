"""The message representative, from a message in pieces or from its digest."""

import itertools

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, ML_DSA_65
from tests.support import prepared, vectors
from tests.support.api import FILL, Buffer, Code
from tests.support.samples import noise, sample


def key_forms(x):
    old = prepared.public_key(x.scheme, x.pk, 1), prepared.secret_key(x.scheme, x.sk, 1)
    return x.pk, x.sk, x.prepared_pk, x.prepared_sk, *old


def opened(lib, x, key=None):
    result = lib.call("mu_init", x.scheme, ctx=x.ctx, key=key or x.pk)
    assert result.code == Code.OK
    return result.work


def finish(lib, state, pieces=()):
    for piece in pieces:
        result = lib.call("mu_update", None, state=state, piece=piece)
        assert result.code == Code.OK
        state = result.work
    return lib.call("mu_finish", None, state=state, mu=FILL * 64)


def assert_ended(lib, state):
    assert lib.call("mu_update", None, state=state, piece=b"more").code == Code.STATE
    result = finish(lib, state)
    assert (result.code, result.outputs["mu"]) == (Code.STATE, bytes(64))


def digest_call(x, name="SHA2-256"):
    number, digest = vectors.prehash(name, x.msg)
    return {"hash": number.to_bytes(4, "little"), "digest": digest, "ctx": x.ctx, "key": x.pk}


def test_every_form_of_a_key_gives_one_mu(lib, s):
    x = sample(s)
    for key in key_forms(x):
        result = finish(lib, opened(lib, x, Buffer(key, offset=1)), [x.msg])
        assert (result.code, result.outputs["mu"]) == (Code.OK, x.mu), len(key)
        assert not any(result.work)


@pytest.mark.parametrize("lengths", [(1,), (7,), (8,), (136,), (59, 0, 137), (3, 300)], ids=str)
def test_pieces_of_any_length_and_alignment(lib, lengths):
    x, message = sample(ML_DSA_44), noise("pieces", 420)
    ends = itertools.accumulate(itertools.cycle(lengths))
    cuts = [0, *itertools.takewhile(lambda end: end < len(message), ends), len(message)]
    pieces = [Buffer(message[a:b], b % 8, null=a == b) for a, b in itertools.pairwise(cuts)]
    expected = fips204.mu_from_pk(x.pk, fips204.pure_message(message, x.ctx))
    assert finish(lib, opened(lib, x), pieces).outputs["mu"] == expected


def test_a_state_that_is_not_open_is_refused(lib):
    state = opened(lib, sample(ML_DSA_44))
    for closed in (bytes(len(state)), FILL * len(state), finish(lib, state).work):
        assert_ended(lib, closed)


def test_any_change_to_the_state_ends_it(lib):
    state = opened(lib, sample(ML_DSA_44))
    for at in range(len(state)):
        assert_ended(lib, state[:at] + bytes([state[at] ^ 1 << at % 8]) + state[at + 1 :])


def test_any_error_ends_the_state(lib):
    """So a caller that ignores an error cannot sign part of a message."""
    x = sample(ML_DSA_44)
    s, state, good = x.scheme, opened(lib, x), {"ctx": x.ctx, "key": x.pk}
    later_version = x.prepared_pk[:4] + b"\x03" + x.prepared_pk[5:]
    errors = [
        ("mu_init", None, good, Code.ARGUMENT),
        ("mu_init", s, good | {"ctx": bytes(256)}, Code.CONTEXT),
        ("mu_init", s, good | {"ctx": Buffer(x.ctx, null=True)}, Code.ARGUMENT),
        ("mu_init", s, good | {"key": Buffer(x.pk, null=True)}, Code.ARGUMENT),
        ("mu_init", s, good | {"key": later_version}, Code.VERSION),
        *(("mu_init", s, good | {"key": key[:-1]}, Code.KEY) for key in key_forms(x)),
        *(("mu_init", s, good | {"key": key}, Code.KEY) for key in (b"", b"LTH", b"LTHP")),
        *(("mu_init", ML_DSA_65, good | {"key": key}, Code.KEY) for key in key_forms(x)),
        ("mu_update", None, {"piece": Buffer(b"lost", null=True)}, Code.ARGUMENT),
        ("mu_finish", None, {"mu": Buffer(FILL * 64, null=True)}, Code.ARGUMENT),
        ("mu_finish", None, {"mu": FILL * 63}, Code.OUTPUT),
    ]
    for number, (name, scheme, arguments, code) in enumerate(errors):
        result = lib.call(name, scheme, state=state, **arguments)
        assert result.code == code, number
        assert code != Code.OUTPUT or not any(result.outputs["mu"])
        assert_ended(lib, result.work)


def test_null_state(lib):
    x = sample(ML_DSA_44)
    null = Buffer(opened(lib, x), null=True)
    for name, arguments in {
        "mu_init": {"key": x.pk},
        "mu_update": {"piece": x.msg},
        "mu_finish": {},
        "mu_of_digest": digest_call(x),
    }.items():
        result = lib.call(name, x.scheme, state=null, **arguments)
        assert result.code == Code.ARGUMENT and not any(b"".join(result.outputs.values())), name


@pytest.mark.parametrize("name", vectors.HASHES)
def test_digests(lib, name):
    x = sample(ML_DSA_44)
    m_prime = fips204.prehashed_message(*vectors.prehash(name, x.msg), x.ctx)
    for key in key_forms(x):
        mu = lib.output("mu_of_digest", x.scheme, **digest_call(x, name) | {"key": key})
        assert mu == fips204.mu_from_pk(x.pk, m_prime), len(key)


def test_bad_calls_with_a_digest(lib):
    x = sample(ML_DSA_44)
    good, unknown = digest_call(x), (0, 13, 257, 2**31, 2**32 - 1)
    errors = [
        *(({"hash": n.to_bytes(4, "little")}, Code.ARGUMENT) for n in unknown),
        ({"hash": bytes(4), "digest": b""}, Code.ARGUMENT),
        *(({"digest": bytes(length)}, Code.ARGUMENT) for length in (0, 31, 33, 64)),
        ({"digest": Buffer(bytes(32), null=True)}, Code.ARGUMENT),
        ({"ctx": bytes(256)}, Code.CONTEXT),
        ({"key": x.pk[:-1]}, Code.KEY),
        ({"mu": FILL * 63}, Code.OUTPUT),
    ]
    for number, (change, code) in enumerate(errors):
        result = lib.call("mu_of_digest", x.scheme, **good | change)
        assert result.code == code and not any(result.outputs["mu"]), number
        assert_ended(lib, result.work)
