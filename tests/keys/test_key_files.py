"""Key files as people save them, and as they break."""

import base64
import datetime
import json
import random
import textwrap
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization as ser
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem, rsa

from mupq.base.errors import LitheError
from mupq.keys import der, library, reading, shapes, text
from tests.ship.consumer import SCHEMES, prepared_key
from tests.support import oracles

SEED = bytes(range(200, 232))
SCHEME = SCHEMES["ml-dsa-44"]
PK, SK = oracles.dilithium_py_keygen(SCHEME, SEED)
KEY = mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED)
DER, PEM = ser.Encoding.DER, ser.Encoding.PEM


def secret(key, encoding=PEM, layout=ser.PrivateFormat.PKCS8, password=None):
    cipher = ser.BestAvailableEncryption(password) if password else ser.NoEncryption()
    return key.private_bytes(encoding, layout, cipher)


def public(key, encoding=PEM):
    return key.public_key().public_bytes(encoding, ser.PublicFormat.SubjectPublicKeyInfo)


def tlv(tag, *parts):
    body = b"".join(parts)
    length = bytes([len(body)]) if len(body) < 128 else b"\x82" + len(body).to_bytes(2, "big")
    return bytes([tag]) + length + body


def wrapped(data):
    return tlv(4, data)


def pkcs8(inner, *rest, version=0, arc=17, parameters=b""):
    algorithm = tlv(0x30, bytes.fromhex("06096086480165030403"), bytes([arc]), parameters)
    return tlv(0x30, tlv(2, bytes([version])), algorithm, tlv(4, inner), *rest)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def certificate(encoding, key=None):
    key, day = key or ed25519.Ed25519PrivateKey.generate(), datetime.datetime(2025, 1, 1)
    builder = x509.CertificateBuilder(NAME, NAME, key.public_key(), 1, day, day)
    return builder.sign(key, None).public_bytes(encoding)


def b64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def jwk(**changes):
    return json.dumps(JWK | changes).encode()


NAME = x509.Name.from_rfc4514_string("CN=test")
REQUEST = x509.CertificateSigningRequestBuilder(NAME).sign(KEY, None)
JWK = {"kid": "a", "kty": "AKP", "alg": "ML-DSA-44", "pub": b64url(PK)}
COSE = bytes.fromhex("a3 0107 03382f 20590520") + PK


def read(folder, data, scheme=None):
    (folder / "key").write_bytes(data)
    return reading.key(folder / "key", scheme)


TEXTS = {
    "secret pem": secret(KEY).decode(),
    "public pem": public(KEY).decode(),
    "both pems": (public(KEY) + secret(KEY)).decode(),
    "pem after a certificate": (certificate(PEM) + secret(KEY)).decode(),
    "pem under text": f"Bag Attributes\n    friendlyName: {'ключ' * 50}\n{secret(KEY).decode()}end",
    "indented pem": public(KEY).decode().replace("\n", "  \n\t"),
    "pem on one line": public(KEY).decode().replace("\n", " "),
    "hex": SK.hex() + "\n",
    "upper spaced hex": PK.hex(" ").upper(),
    "wrapped hex": "# release key\n" + PK.hex("\n", 30),
    "colons": PK.hex(":"),
    "0x": "0x" + PK.hex(),
    "c array": "uint8_t k[] = { /* key */\n" + ", ".join(map(hex, PK)) + "\n}; // end\n",
    "hex of der": secret(KEY, DER).hex(),
    "base64": base64.encodebytes(public(KEY, DER)).decode(),
    "base64url": b64url(PK),
    "chain": (certificate(PEM, KEY) + certificate(PEM)).decode(),
    "request": REQUEST.public_bytes(PEM).decode(),
    "jwk": json.dumps(JWK, indent=2),
    "secret jwk in a set": json.dumps({"keys": [JWK | {"priv": b64url(SEED)}]}),
    "jwk in a list": json.dumps([JWK]),
    "jwk as a json string": json.dumps(json.dumps(JWK, indent=1)),
    "cose in a set": b64url(b"\x81" + COSE),
    "cose in hex": COSE.hex(),
    "escaped pem": secret(KEY).decode().replace("\n", "\\n"),
    "pem as a json string": json.dumps(secret(KEY).decode().replace("\n", "\r\n")),
    "pem in base64": base64.encodebytes(secret(KEY)).decode(),
    "jwk in base64": b64url(jwk()),
}
SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-be"),
    "code page": lambda text: text.encode("cp1251"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_text_is_read_however_it_was_saved(tmp_path, name):
    for save in SAVED.values():
        assert read(tmp_path, save(TEXTS[name])).public == PK


@pytest.mark.parametrize(
    "data",
    [
        pkcs8(tlv(0x80, SEED), tlv(0xA0, tlv(0x30, tlv(6, b"\x55\x1d\x0f"), tlv(0x31)))),
        pkcs8(tlv(0x80, SEED), tlv(0x81, b"\0" + PK), version=1),
        pkcs8(tlv(4, SK)) + b"\r\n",
        *(pkcs8(wrap(inner)) for inner in (SEED, SK, SK + PK) for wrap in (bytes, wrapped)),
        SK + PK,
        b"\xa4" + COSE[1:] + b"\x21\x58\x20" + SEED,
    ],
    ids=lambda data: f"{len(data)} bytes",
)
def test_every_layout_of_a_secret_key(tmp_path, data):
    assert read(tmp_path, data).secret == SK
    assert shapes.may_hold_secret(data) and shapes.may_hold_secret(b64url(data).encode())


@pytest.mark.parametrize("data", [certificate(DER, KEY), REQUEST.public_bytes(DER), COSE], ids=len)
def test_every_holder_of_a_public_key(tmp_path, data):
    assert read(tmp_path, data) == library.Key("ml-dsa-44", PK)
    assert not shapes.may_hold_secret(data)


@pytest.mark.parametrize("start", ["63c//", "ab//", "//", "0x"])
def test_base64_that_opens_as_hex_does(tmp_path, start):
    for width in (64, 9999):
        words = start + base64.b64encode(KEY.sign(b"")).decode()[len(start) :]
        (tmp_path / "sig").write_text(textwrap.fill(words, width))
        assert reading.signature(tmp_path / "sig") == base64.b64decode(words)


def test_a_raw_key_may_start_like_der(tmp_path):
    data = b"\x30\x82\x05\x1c" + PK[4:]
    assert read(tmp_path, data).public == data


RSA = rsa.generate_private_key(65537, 1024)
EC = ec.generate_private_key(ec.SECP256R1())
ED25519 = ed25519.Ed25519PrivateKey.generate()
OLD = ser.PrivateFormat.TraditionalOpenSSL
RSA_NAME = tlv(0x30, bytes.fromhex("06092a864886f70d010101"), tlv(5))
PEM_LINES = public(KEY).splitlines(keepends=True)

REFUSED = {
    "empty": (b"", "empty"),
    "cut raw": (PK[:-1], "truncated key.* 1311 bytes.* 1312"),
    "cut hex": (PK.hex()[:-1].encode(), "truncated: an odd number"),
    "half a hex seed": (SEED.hex()[:32].encode(), "truncated key.* 16 bytes"),
    "cut der": (public(KEY, DER)[:-1], "truncated"),
    "der cut to a raw length": (public(KEY, DER)[:1312], "truncated"),
    "der cut to a seed's length": (secret(KEY, DER)[:32], "truncated"),
    "cut pem": (public(KEY)[:-40], "truncated"),
    "pem without a line": (b"".join(PEM_LINES[:5] + PEM_LINES[6:]), "truncated"),
    "pem without a letter": (public(KEY)[:100] + public(KEY)[101:], "truncated"),
    "cut prepared": (prepared_key(SCHEME, "public", PK)[:-4], "truncated"),
    "raw and newline": (PK + b"\n", "line break"),
    "der and more": (public(KEY, DER) + b"more", "4 more bytes"),
    "slip in hex": (b"O" + PK.hex()[1:].encode(), "hex with other characters"),
    "mislabelled": (pkcs8(tlv(4, SK), arc=18), "labelled ML-DSA-65.*wrong level"),
    "damaged t0": (flipped(SK, 2559), "damaged"),
    "damaged prepared": (flipped(prepared_key(SCHEME, "public", PK), 9000), "damaged prepared"),
    "newer prepared": (flipped(prepared_key(SCHEME, "public", PK), 4), "does not know"),
    "both disagree": (pkcs8(tlv(0x30, tlv(4, SEED), tlv(4, flipped(SK, 40)))), "does not give"),
    "other public": (pkcs8(tlv(4, SK), tlv(0x81, b"\0" + PK[::-1]), version=1), "not its own"),
    "parameters": (pkcs8(tlv(0x80, SEED), parameters=tlv(5)), "forbids"),
    "no layout": (pkcs8(SK + PK[1:]), "in no layout of ML-DSA-44"),
    "other public appended": (pkcs8(tlv(4, SK + PK[::-1])), "not its own"),
    "long seed": (pkcs8(tlv(0x80, SEED + b"!")), "too long, or the wrong level"),
    "between lengths": (SK + b"more", "not the length of a key.* 2564 bytes"),
    "other der": (tlv(0x30, tlv(4, PK[:200]), tlv(5)), "DER that is no key"),
    "cut certificate": (certificate(DER, KEY)[:1312], "truncated"),
    "cut jwk": (json.dumps(JWK).encode()[:-9], "truncated or damaged JWK"),
    "jwk without a key": (jwk(pub=None), "public key is missing"),
    "jwk of another seed": (jwk(priv=b64url(SEED[::-1])), "not its own"),
    "jwk of another level": (jwk(alg="ML-DSA-65"), "wrong level"),
    "jwk of slh-dsa": (jwk(alg="SLH-DSA-SHA2-128s"), "not ML-DSA"),
    "jwk of a curve": (jwk(kty="EC"), "type EC, not ML-DSA"),
    "two cose keys": (COSE * 2, "keep one key"),
    "a set of two cose keys": (b"\x82" + COSE * 2, "keep one key"),
    "der as long as a raw key": (tlv(0x30, tlv(4, PK[:1304])), "DER that is no key"),
    "rsa as long as a raw key": (tlv(0x30, RSA_NAME, tlv(3, b"\0" + PK[:1288])), "RSA"),
    "two jwks": (json.dumps({"keys": [JWK, JWK]}).encode(), "keep one key"),
    "other json": (b'{"a": 1}', "no JWK"),
    "cut cose": (COSE[:1312], "truncated or damaged COSE_Key"),
    "cose of a curve": (b"\xa3\x01\x02\x20\x01\x21\x58\x20" + SEED, "COSE_Key for elliptic"),
    "hex cut to a seed in base64": (SEED.hex()[:43].encode(), "odd number"),
    "two keys": (secret(KEY) + public(mldsa.MLDSA44PrivateKey.generate()), "2 keys that differ"),
    "encrypted pem": (secret(KEY, password=b"word"), "encrypted"),
    "encrypted der": (secret(KEY, DER, password=b"word"), "encrypted"),
    "certificate pem": (certificate(PEM), "Ed25519"),
    "certificate der": (certificate(DER), "Ed25519"),
    "rsa": (secret(RSA), "RSA"),
    "rsa public": (public(RSA, DER), "RSA"),
    "rsa pkcs1 pem": (secret(RSA, PEM, OLD), "RSA"),
    "rsa pkcs1 der": (secret(RSA, DER, OLD), "RSA"),
    "ec": (secret(EC, DER), "elliptic"),
    "ec sec1 pem": (secret(EC, PEM, OLD), "elliptic"),
    "ec sec1 der": (secret(EC, DER, OLD), "elliptic"),
    "ed25519": (public(ED25519), "Ed25519"),
    "openssh": (secret(ED25519, PEM, ser.PrivateFormat.OpenSSH), "OPENSSH"),
    "ml-kem": (public(mlkem.MLKEM768PrivateKey.generate()), "ML-KEM"),
    "slh-dsa": (pkcs8(bytes(64), arc=20), "SLH-DSA"),
    "ds2": (bytes([4, 4, 2]) + PK, "lithe ds2 verify"),
    "signature": (KEY.sign(b""), "as long as a signature"),
    "long list": (b"\x30\x83\x0c\0\0" + b"\2\1\1" * (1 << 18), "too long to be a key"),
    "large": (public(KEY).ljust((1 << 20) + 1), "over 1 MiB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_key_is_named_as_such(tmp_path, name):
    data, message = REFUSED[name]
    with pytest.raises(LitheError) as caught:
        read(tmp_path, data)
    caught.match(f"/key: .*{message}")


def test_the_limit_is_exact_and_needs_no_end_of_file(tmp_path):
    assert read(tmp_path, public(KEY).ljust(1 << 20)).public == PK
    with pytest.raises(LitheError, match="over 1 MiB"):
        reading.key(Path("/dev/zero"))


@pytest.mark.parametrize("data", [PK, SK, secret(KEY)], ids=["public", "secret", "pem"])
def test_the_wrong_level_is_named(tmp_path, data):
    with pytest.raises(LitheError, match="wrong level: a key for ML-DSA-44, not ML-DSA-87"):
        read(tmp_path, data, "ml-dsa-87")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (mldsa.MLDSA65PrivateKey.generate().sign(b""), "wrong level.*ML-DSA-65.*ML-DSA-44"),
        (KEY.sign(b"")[:-5], "truncated signature.*2415.*2420"),
        (KEY.sign(b"") + bytes(5), "too long to be a signature.*2425.*2420"),
        (public(KEY), "arguments in order"),
        (public(KEY, DER), "a key or a certificate, not a signature"),
        (KEY.sign(b"message") + b"message", "too long.*a signed message"),
        (f"eyJhIjoxfQ.YQ.{b64url(KEY.sign(b''))}".encode(), "a whole JWS"),
    ],
    ids=["level", "cut", "long", "key", "der", "signed message", "jws"],
)
def test_a_bad_signature_file_is_named_as_such(tmp_path, data, message):
    (tmp_path / "sig").write_bytes(data)
    with pytest.raises(LitheError, match=message):
        reading.signature(tmp_path / "sig", "ml-dsa-44")


def test_damaged_der_gives_the_key_or_an_error(tmp_path):
    generator = random.Random(9881)
    good = pkcs8(tlv(0x30, tlv(4, SEED), tlv(4, SK)), tlv(0x81, b"\0" + PK), version=1)
    structure = [*range(32), *range(62, 66), *range(2626, 2632)]
    refused = 0
    for _ in range(400):
        data = bytearray(good)
        for at in generator.sample(structure, generator.randint(1, 3)):
            data[at] = generator.choice([0, 0x30, 0x80, 0x88, 0xFF, generator.randrange(256)])
        try:
            assert read(tmp_path, data).secret == SK
        except LitheError:
            refused += 1
    assert refused > 350


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("Kl\xed\u010d pro s\xed\u0165", "cp1250"),
        ("Schl\xfcssel", "cp850"),
        ("\u9375\u3002", "shift_jis"),
    ],
)
def test_a_comment_in_any_code_page(tmp_path, line, encoding):
    key = library.from_seed("ml-dsa-44", bytes(range(32)))
    for body in (text.to_pem("PUBLIC KEY", der.encode_public(key)), key.public.hex()):
        (tmp_path / "key").write_bytes(f"# {line}\n{body}".encode(encoding))
        assert reading.key(tmp_path / "key").public == key.public
