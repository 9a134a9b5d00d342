"""Round 3.1 and its AES forms, byte for byte in every row."""

import hashlib
import re

import pytest
from dilithium_py import dilithium, ml_dsa

from mupq.conformance import fips204, round3
from tests.support import toolchain, vectors
from tests.support.api import FILL, Code
from tests.variants.libraries import fastest, on_core, symbol

ROWS = toolchain.implementations()
each_scheme = pytest.mark.parametrize("s", round3.SCHEMES, ids=str)
SELF_TEST_WORK = 15
UNHASHED = "sign_unhashed_for_test_vectors"


def check_case(lib, s, case):
    """Returns the keys and both signatures, as the row made them."""
    pk, sk = lib.keygen(s, case["zeta"])
    assert (pk, sk) == (case["pk"], case["sk"]), case
    signatures = [
        lib.output(name, s, msg=case["message"], sk=sk, rnd=rnd)
        for name, rnd in (("sign", b""), (UNHASHED, case["rhoPrime"]))
    ]
    assert signatures == [case["signature"], case["signatureRandomized"]], case
    assert lib.accepts("verify", s, sig=signatures[0], msg=case["message"], pk=pk), case
    assert not lib.accepts("verify", s, sig=signatures[1], msg=case["message"] + b"x", pk=pk), case
    return pk, sk, signatures


def check_nist_digests(lib, s):
    record, digests = vectors.round3_digests(s)
    pk, sk, signatures = check_case(lib, s, vectors.round3_cases(s)[0])
    for name, sig in zip(("nistkatSha256", "nistkatSha256Randomized"), signatures, strict=True):
        signed = sig + record["message"]
        fields = {"count": 0, "seed": record["seed"], "mlen": 33, "msg": record["message"]}
        fields |= {"pk": pk, "sk": sk, "smlen": len(signed), "sm": signed}
        text = "".join(
            f"{key} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
            for key, value in fields.items()
        )
        assert hashlib.sha256(text.encode()).hexdigest() == digests[name]


@pytest.mark.parametrize(
    "name", [pytest.param("dilithium3", marks=pytest.mark.audit), "dilithium2-aes"]
)
@pytest.mark.parametrize("impl", ROWS)
def test_two_schemes_in_every_row(impl, name):
    check_nist_digests(on_core(impl), round3.BY_NAME[name])


@each_scheme
@pytest.mark.parametrize(
    "impl",
    [row if row == "reference" else pytest.param(row, marks=pytest.mark.audit) for row in ROWS],
)
def test_the_published_cases(impl, s):
    check_nist_digests(fastest(impl), s)
    # The simulator is too slow for all ten, so rows with assembly take three.
    for case in vectors.round3_cases(s)[1 : None if toolchain.is_portable(impl) else 3]:
        check_case(fastest(impl), s, case)


@each_scheme
def test_the_model(s):
    case = vectors.round3_cases(s)[0]
    pk, key = round3.keygen(s, case["zeta"])
    assert (pk, key.encode()) == (case["pk"], case["sk"])
    assert round3.sign(key, case["message"]) == case["signature"]
    assert round3.sign(key, case["message"], case["rhoPrime"]) == case["signatureRandomized"]


@each_scheme
def test_refuses_a_context_and_the_randomness_of_ml_dsa(s):
    lib, case = fastest("reference"), vectors.round3_cases(s)[0]
    msg, sk, pk = case["message"], case["sk"], case["pk"]
    assert lib.call("sign", s, msg=msg, sk=sk, ctx=b"x").code == Code.CONTEXT
    assert lib.call("sign", s, msg=msg, sk=sk, rnd=bytes(32)).code == Code.ARGUMENT
    assert (
        lib.call("verify", s, sig=case["signature"], msg=msg, pk=pk, ctx=b"x").code == Code.CONTEXT
    )


@each_scheme
def test_randomness_is_hashed_with_the_key_and_the_message(s):
    """So a stuck generator never gives two messages one mask."""
    lib, stuck = fastest("reference"), bytes(64)
    pk, key = round3.keygen(s, bytes(32))
    for msg in (b"one", b"another"):
        mu = fips204.shake256(key.tr + msg, 64)
        expected = round3.sign(key, msg, fips204.shake256(key.key + stuck + mu, 64))
        assert lib.output("sign", s, msg=msg, sk=key.encode(), rnd=stuck) == expected
        assert lib.output("sign_seed", s, msg=msg, seed=bytes(32), rnd=stuck) == expected
        assert lib.output("sign_hardened", s, mu=mu, sk=key.encode(), rnd=stuck) == expected
        assert lib.accepts("verify", s, sig=expected, msg=msg, pk=pk)


def test_the_unhashed_form_is_for_randomised_round_3_alone():
    lib, s = fastest("reference"), round3.SCHEMES[0]
    sk = round3.keygen(s, bytes(32))[1].encode()
    assert lib.call(UNHASHED, s, msg=b"", sk=sk).code == Code.ARGUMENT
    sk = fips204.keygen(fips204.ML_DSA_44, bytes(32))[1]
    for rnd in (bytes(32), bytes(64)):
        assert lib.call(UNHASHED, fips204.ML_DSA_44, msg=b"", sk=sk, rnd=rnd).code == Code.ARGUMENT


def test_prepared_keys_under_aes():
    lib, s = on_core("m4-stack"), round3.BY_NAME["dilithium2-aes"]
    case = vectors.round3_cases(s)[0]
    secret = lib.output("prepare_secret_key", s, sk=case["sk"])
    public = lib.output("prepare_public_key", s, pk=case["pk"])
    sig = lib.output("sign_prepared", s, msg=case["message"], prepared=secret)
    assert sig == case["signature"]
    assert lib.accepts("verify_prepared", s, sig=sig, msg=case["message"], prepared=public)
    other = round3.BY_NAME["dilithium2"]
    assert lib.call("sign_prepared", other, msg=b"", prepared=secret).code == Code.KEY


def self_test_outputs(s):
    """From dilithium-py, or from our model for the AES forms, which that lacks."""
    if s in fips204.SCHEMES:
        signer = getattr(ml_dsa, symbol(s).removeprefix("lithe_").upper())
        pk, sk = signer.key_derive(bytes(32))
        return signer.sign(sk, b"", deterministic=True) + sk + pk
    pk, key = round3.keygen(s, bytes(32))
    if s.name.endswith("AES"):
        return round3.sign(key, b"") + key.encode() + pk
    return getattr(dilithium, s.name).sign(key.encode(), b"") + key.encode() + pk


@pytest.mark.parametrize("s", fips204.SCHEMES + round3.SCHEMES, ids=str)
def test_the_answers_of_the_self_test(s):
    source = (toolchain.LIBRARY / "api" / "assurance.c").read_text()
    table = bytes.fromhex("".join(re.findall(r"0x(\w\w)\b", source)))
    assert len(table) == 9 * 16
    assert table[16 * (s.id - 1) :][:16] == fips204.shake256(self_test_outputs(s), 16)

    lib = on_core("m4-stack")
    machine, size = lib.machine, lib.size(s, SELF_TEST_WORK)
    work = machine.alloc(FILL * size)
    assert machine.call("lithe_self_test", machine.symbol(symbol(s)), work, size).value == 0
