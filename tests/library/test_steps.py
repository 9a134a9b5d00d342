"""Signing one attempt to a call. Each call gets a copy of the workspace that the last one left."""

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, ML_DSA_65
from tests.support.api import FILL, Buffer, Code
from tests.support.samples import sample


def started(lib, x, **changes):
    result = lib.call("sign_start", x.scheme, **x.inputs("sign_start") | changes)
    assert result.code == Code.OK
    return result.work


def assert_ended(lib, x, work):
    assert set(work) <= {0, *FILL}
    result = lib.call("sign_step", x.scheme, sk=x.sk, work=work)
    assert result.code == Code.STATE and not any(result.outputs["sig"])


def test_one_attempt_to_a_call(lib, s):
    x = sample(s, attempts=2)
    first = lib.call("sign_step", s, sk=x.sk, work=started(lib, x))
    assert first.code == Code.AGAIN and not any(first.outputs["sig"])
    second = lib.call("sign_step", s, sk=Buffer(x.sk, offset=3), work=first.work)
    assert (second.code, second.outputs["sig"]) == (Code.OK, x.sig)
    assert_ended(lib, x, second.work)


def test_a_workspace_that_was_never_started(lib):
    x = sample(ML_DSA_44)
    assert_ended(lib, x, lib.scratch("sign_step", x.scheme)["work"])


def test_abort(lib):
    x = sample(ML_DSA_44)
    result = lib.call("sign_abort", None, work=started(lib, x))
    assert result.code == Code.OK
    assert_ended(lib, x, result.work)
    assert lib.call("sign_abort", None, work=Buffer(b"", null=True)).code == Code.OK
    assert lib.call("sign_abort", None, work=Buffer(FILL, null=True)).code == Code.ARGUMENT


def test_a_bad_start_ends_what_was_running(lib):
    x = sample(ML_DSA_44)
    work = started(lib, x)
    for change, code in [
        ({"mu": x.mu[:-1]}, Code.ARGUMENT),
        ({"rnd": x.rnd[:-1]}, Code.ARGUMENT),
        ({"sk": Buffer(x.sk, null=True)}, Code.ARGUMENT),
        ({"sk": x.sk[:-1]}, Code.KEY),
        ({"sk": x.sk[:128] + b"\xff" + x.sk[129:]}, Code.KEY),
    ]:
        result = lib.call("sign_start", x.scheme, **x.inputs("sign_start") | change, work=work)
        assert result.code == code, list(change)
        assert_ended(lib, x, result.work)


def test_a_bad_step_ends_it(lib):
    x = sample(ML_DSA_44)
    work = started(lib, x)
    for change, code in [
        ({"sk": fips204.keygen(x.scheme, bytes(32))[1]}, Code.KEY),
        ({"sk": x.sk[:-1]}, Code.KEY),
        ({"sk": Buffer(x.sk, null=True)}, Code.ARGUMENT),
        ({"sig": x.sig[:-1]}, Code.OUTPUT),
    ]:
        result = lib.call("sign_step", x.scheme, **{"sk": x.sk} | change, work=work)
        assert result.code == code and not any(result.outputs["sig"]), list(change)
        assert_ended(lib, x, result.work)


def test_the_scheme_cannot_change(lib):
    low, high = sample(ML_DSA_44), sample(ML_DSA_65)
    work = started(lib, low, **lib.scratch("sign_start", high.scheme))
    result = lib.call("sign_step", high.scheme, sk=high.sk, work=work)
    assert result.code == Code.STATE
    assert_ended(lib, low, result.work)


def test_an_error_clears_the_state_of_any_scheme(lib):
    low, high = sample(ML_DSA_44), sample(ML_DSA_65)
    for running, asked in ((high, low), (low, high)):
        result = lib.call("sign_step", asked.scheme, sk=asked.sk, work=started(lib, running))
        assert result.code in (Code.STATE, Code.WORKSPACE)
        assert not any(result.work) and not any(result.outputs["sig"])


def test_success_leaves_the_rest_of_a_larger_workspace_alone(lib):
    x, spare = sample(ML_DSA_44), FILL * 64
    work = started(lib, x, work=lib.scratch("sign_start", x.scheme)["work"] + spare)
    result = lib.call("sign_step", x.scheme, sk=x.sk, work=work)
    assert (result.code, result.work.lstrip(b"\0")) == (Code.OK, spare)


def test_any_change_to_the_state_ends_it(lib):
    x = sample(ML_DSA_44, attempts=2)
    work = lib.call("sign_step", x.scheme, sk=x.sk, work=started(lib, x)).work
    places = [*range(0, len(work), len(work) // 40 + 1), *range(len(work) - 20, len(work))]
    changed = [work[:at] + bytes([work[at] ^ 1 << at % 8]) + work[at + 1 :] for at in places]
    # Without the seed of y the signature would be valid, and give s1 away.
    for state in [work[:64] + bytes(64) + work[128:], *changed]:
        result = lib.call("sign_step", x.scheme, sk=x.sk, work=state)
        assert result.code == Code.STATE
        assert not any(result.work) and not any(result.outputs["sig"])


def test_any_change_to_the_key_ends_it(lib):
    x = sample(ML_DSA_44)
    work = started(lib, x)
    for at in (0, 32, 127, 128, 600, len(x.sk) - 1):
        sk = x.sk[:at] + bytes([x.sk[at] ^ 1]) + x.sk[at + 1 :]
        result = lib.call("sign_step", x.scheme, sk=sk, work=work)
        assert result.code == Code.KEY
        assert not any(result.work) and not any(result.outputs["sig"])


def test_short_and_misaligned_workspaces(lib, s):
    x = sample(s)
    work = started(lib, x)
    for name in ("sign_start", "sign_step"):
        for bad in (work[:-1], Buffer(work, offset=2)):
            result = lib.call(name, s, **x.inputs(name), work=bad)
            assert result.code == Code.WORKSPACE and not any(b"".join(result.outputs.values()))
