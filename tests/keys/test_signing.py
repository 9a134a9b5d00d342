"""lithe keygen, sign and verify with each other, with OpenSSL, and with the files round them."""

import base64
import ctypes
import hashlib
import json
import os
import stat
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as ser
from cryptography.hazmat.primitives.asymmetric import mldsa

from mupq.keys import library
from tests.ship.consumer import SCHEMES, SEED, prepared_key
from tests.support import oracles
from tests.support.toolchain import ROOT, WARNINGS, run

MESSAGE = b"\xef\xbb\xbfexact\r\nbytes\0\xff" * 9000  # several pieces
ENCODINGS = {
    "pem": (ser.Encoding.PEM, ser.load_pem_private_key, ser.load_pem_public_key),
    "der": (ser.Encoding.DER, ser.load_der_private_key, ser.load_der_public_key),
}


@pytest.fixture(autouse=True)
def files(lithe):
    Path("message").write_bytes(MESSAGE)
    Path("seed").write_bytes(b"\x80" * 32)
    lithe("keygen -s ml-dsa-44 --secret key.pem --public key.pub")


@pytest.mark.parametrize("ending", ENCODINGS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_openssl_reads_our_keys_and_signatures(lithe, scheme, ending):
    _, load_secret, load_public = ENCODINGS[ending]
    lithe(f"keygen -s {scheme} --secret s.{ending} --public p.{ending}")
    secret = load_secret(Path(f"s.{ending}").read_bytes(), None)
    public = load_public(Path(f"p.{ending}").read_bytes())
    assert type(public).__name__ == scheme.upper().replace("-", "") + "PublicKey"
    public.verify(lithe(f"sign s.{ending} message --context boot"), MESSAGE, b"boot")
    Path("sig").write_bytes(secret.sign(MESSAGE))
    lithe(f"verify p.{ending} message sig")


@pytest.mark.parametrize("ending", ENCODINGS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_we_read_the_keys_and_signatures_of_openssl(lithe, scheme, ending):
    encoding = ENCODINGS[ending][0]
    secret = getattr(mldsa, scheme.upper().replace("-", "") + "PrivateKey").generate()
    public = secret.public_key()
    Path("s").write_bytes(
        secret.private_bytes(encoding, ser.PrivateFormat.PKCS8, ser.NoEncryption())
    )
    Path("p").write_bytes(public.public_bytes(encoding, ser.PublicFormat.SubjectPublicKeyInfo))
    Path("sig").write_bytes(secret.sign(MESSAGE, b"\0\xff"))
    lithe("verify p message sig --context-hex 00FF")
    public.verify(lithe("sign s message"), MESSAGE)

    lithe(f"keygen --from s --secret s2 --public p2 --format {ending}")
    assert Path("s2").read_bytes() == Path("s").read_bytes()
    assert Path("p2").read_bytes() == Path("p").read_bytes()


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_forms_that_cryptography_lacks_are_those_of_rfc_9881(lithe, scheme):
    _, sk = oracles.dilithium_py_keygen(SCHEMES[scheme], b"\x80" * 32)
    n, arc = len(sk), 17 + list(SCHEMES).index(scheme)
    expanded = bytes.fromhex(f"0482{n:04x}") + sk
    both = bytes.fromhex(f"3082{n + 38:04x} 0420") + b"\x80" * 32 + expanded
    for form, inner in (("expanded", expanded), ("both", both)):
        lithe(f"keygen -s {scheme} --from seed --secret {form}.der --secret-form {form}")
        n = len(inner)
        head = f"3082{n + 20:04x} 020100 300b06096086480165030403{arc:x} 0482{n:04x}"
        assert Path(f"{form}.der").read_bytes() == bytes.fromhex(head) + inner


@pytest.mark.parametrize(
    "options",
    [
        *(
            f"--format {f} --secret-form {p}"
            for f in ENCODINGS
            for p in ("seed", "expanded", "both")
        ),
        *(
            f"--format {f} {part}"
            for f in ("raw", "hex", "base64url", "c")
            for part in ("", "--secret-form seed", "--prepared")
        ),
        "--format jwk",
        "--format cose",
    ],
)
def test_every_format_holds_the_same_key(lithe, options):
    lithe(f"keygen -s ml-dsa-44 --from seed --secret s --public p {options}")
    lithe("sign -s ML-DSA-44 s message --deterministic -o sig")
    s = SCHEMES["ml-dsa-44"]
    _, sk = oracles.dilithium_py_keygen(s, b"\x80" * 32)
    assert Path("sig").read_bytes() == oracles.dilithium_py_sign(s, sk, MESSAGE)
    assert lithe("verify p message sig") == b"valid ML-DSA-44 signature\n"


def test_c_arrays_compile_to_the_prepared_keys(lithe):
    Path("seed.hex").write_text(SEED.hex())
    lithe("keygen -s ml-dsa-44 --from seed.hex --secret my-key.h --public public.h --prepared")
    code = """#include "my-key.h"\n#include "public.h"
        const uint8_t *secret_at = my_key, *public_at = prepared_public_key;"""
    run(["gcc", "-std=c99", *WARNINGS, "-shared", "-fPIC", "-xc", "-", "-okeys.so"], stdin=code)
    s = SCHEMES["ml-dsa-44"]
    for kind, key in zip(("public", "secret"), oracles.dilithium_py_keygen(s, SEED), strict=True):
        address = ctypes.c_void_p.in_dll(
            ctypes.CDLL(os.path.abspath("keys.so")), f"{kind}_at"
        ).value
        expected = prepared_key(s, kind, key)
        assert ctypes.string_at(address, len(expected)) == expected
        assert address % 4 == 0


@pytest.mark.parametrize("name", library.HASHES)
def test_prehash_signs_the_digest_under_its_identifier(lithe, name):
    arcs = "sha2-256 sha2-384 sha2-512 sha2-224 sha2-512-224 sha2-512-256 sha3-224 sha3-256"
    arc = f"{arcs} sha3-384 sha3-512 shake-128 shake-256".split().index(name) + 1
    running = hashlib.new(name.replace("sha2-", "sha").replace("-", "_"), MESSAGE)
    digest = running.digest() if running.digest_size else running.digest(int(name[-3:]) // 4)
    public = ser.load_pem_public_key(Path("key.pub").read_bytes())
    tr = hashlib.shake_256(public.public_bytes_raw()).digest(64)
    encoded = bytes.fromhex("01 01 63 0609 6086480165030402") + bytes([arc]) + digest

    lithe(f"sign key.pem message --context c --prehash {name} -o sig")
    public.verify_mu(Path("sig").read_bytes(), hashlib.shake_256(tr + encoded).digest(64))
    lithe(f"verify key.pub message sig --context c --prehash {name}")


def test_jwk_and_cose_key_as_their_standard_spells_them(lithe):
    public = mldsa.MLDSA87PrivateKey.from_seed_bytes(b"\x80" * 32).public_key().public_bytes_raw()
    lithe("keygen -s ml-dsa-87 --from seed --secret s.cbor --public p.jwk")
    cose = bytes.fromhex("a4 0107 033831 20590a20") + public + b"\x21\x58\x20" + b"\x80" * 32
    assert Path("s.cbor").read_bytes() == cose
    words = base64.urlsafe_b64encode(public).decode()
    assert json.loads(Path("p.jwk").read_text()) == {"kty": "AKP", "alg": "ML-DSA-87", "pub": words}


def test_a_key_with_the_identifier_of_hash_ml_dsa_keeps_to_it(lithe):
    lithe("keygen --from key.pem --secret pure.der")
    Path("hash.der").write_bytes(Path("pure.der").read_bytes().replace(b"\4\3\x11", b"\4\3\x20", 1))
    lithe("keygen --from hash.der --public public.der")
    assert b"\4\3\x20" in Path("public.der").read_bytes()[:20]
    lithe("sign hash.der message -o sig")
    for key in ("key.pub", "public.der"):
        lithe(f"verify {key} message sig --prehash sha2-512")
    assert "sha2-512 alone" in lithe("sign hash.der message --prehash sha2-256", status=1)
    assert "no identifier" in lithe("keygen --from hash.der --public p.jwk", status=1)


def test_keys_and_signatures_are_random(lithe):
    lithe("keygen -s ml-dsa-44 --secret other.pem")
    assert Path("other.pem").read_bytes() != Path("key.pem").read_bytes()
    assert lithe("sign key.pem message") != lithe("sign key.pem message")


def test_anything_changed_is_not_valid(lithe):
    lithe("sign key.pem message -o sig")
    lithe("keygen -s ml-dsa-44 --secret other.pem")
    Path("longer").write_bytes(MESSAGE + b"\n")
    good = Path("sig").read_bytes()
    Path("bad").write_bytes(bytes([good[0] ^ 1]) + good[1:])
    for line in (
        "key.pub longer sig",
        "key.pub message bad",
        "other.pem message sig",
        "key.pub message sig --context x",
        "key.pub message sig --prehash sha2-256",
    ):
        assert "not valid" in lithe(f"verify {line}", status=1)


def test_a_message_streams_in_constant_memory(lithe):
    with open("large", "wb") as file:
        file.truncate(8 << 20)
    tracemalloc.start()
    lithe("sign key.pem large -o sig")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 << 20  # reading a key takes 1 MiB
    public = ser.load_pem_public_key(Path("key.pub").read_bytes())
    public.verify(Path("sig").read_bytes(), bytes(8 << 20))


@pytest.mark.parametrize("message", [b"", MESSAGE], ids=["empty", "long"])
def test_a_message_can_come_through_a_pipe(message):
    command = [sys.executable, "-m", "mupq", "sign", "key.pem", "-"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    signature = subprocess.check_output(command, input=message, env=environment)
    ser.load_pem_public_key(Path("key.pub").read_bytes()).verify(signature, message)


@pytest.mark.parametrize("name", ["s.pem", "s.der", "s.hex", "s.bin", "s.h", "s.jwk", "s.cbor"])
def test_a_secret_key_is_for_its_owner_alone(lithe, name):
    before = os.umask(0)
    try:
        lithe(f"keygen --secret {name}")
    finally:
        os.umask(before)
    assert stat.S_IMODE(os.stat(name).st_mode) == 0o600


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keygen --secret key.pem", "key.pem exists"),
        ("keygen --secret link", "link exists"),
        ("keygen --secret new --public key.pem", "key.pem exists"),
        ("keygen --from key.pem --public key.pem", "key.pem exists"),
        ("keygen --secret new --public no/folder", "cannot write no/folder"),
        ("keygen --secret new --public ./new", "the same file"),
        ("keygen --secret -", "only to a file"),
        ("keygen --public new", "give --secret"),
        ("keygen --from key.pub --secret new", "from a public key"),
        ("keygen --secret new.pem --prepared", "no PEM form"),
        ("keygen --secret new.hex --secret-form both", "only PEM and DER"),
        ("keygen --secret new.jwk --secret-form expanded", "always a seed"),
        ("sign key.pem message -o key.pem", "is no signature"),
        ("sign key.pem message -o message", "is the message"),
        ("sign key.pem missing -o sig", "cannot read missing"),
        ("sign key.pub message -o sig", "needs the secret key"),
        ("sign seed message -o sig", "give --scheme"),
    ],
)
def test_a_refusal_changes_no_file(lithe, line, message):
    def snapshot():
        return {path: path.exists() and path.read_bytes() for path in Path().iterdir()}

    lithe("sign key.pem message -o sig")
    Path("link").symlink_to("elsewhere")
    before = snapshot()
    assert message in lithe(line, status=1)
    assert snapshot() == before


@pytest.mark.parametrize("name", ["sig", "sig.hex", "sig.b64url", "sig.h"])
def test_a_signature_replaces_an_older_one(lithe, name):
    lithe(f"sign key.pem seed -o {name}")
    lithe(f"sign key.pem message -o {name}")
    lithe(f"verify key.pub message {name}")


def test_a_context_has_at_most_255_bytes(lithe):
    lithe("sign key.pem message --context", "x" * 255)
    assert "at most 255" in lithe("sign key.pem message --context", "x" * 256, status=2)
