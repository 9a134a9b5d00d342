"""Encrypted PKCS#8 and PKCS#12, and the ways to give their password."""

import base64
import getpass
import hashlib
import hmac
import os
import sys
from pathlib import Path

import pytest
from Crypto.IO import PKCS8

from mupq.keys import locked, shapes
from tests.keys.test_key_files import DER, KEY, PEM, PK, SEED, SK, flipped, secret, tlv

WORD = "wörd".encode()
SHOW = "keygen --from key --public - --format raw"


def as_openssl_does(password):
    """Its keys hold the seed and the expanded key, which `cryptography` cannot read."""
    inner = tlv(0x30, tlv(4, SEED), tlv(4, SK))
    cipher = "PBKDF2WithHMAC-SHA256AndAES256-CBC"
    options = {"protection": cipher, "prot_params": {"iteration_count": 2048}, "key_params": None}
    return PKCS8.wrap(inner, "2.16.840.1.101.3.4.3.17", password, **options)


def pfx(*keys, password=WORD, bag=2):
    """RFC 7292, with one iteration of SHA-256 for the key of its MAC. Bag 1 is unencrypted."""

    def data(inner):
        return tlv(0x30, bytes.fromhex("06092a864886f70d010701"), tlv(0xA0, tlv(4, inner)))

    kind = bytes.fromhex("060b2a864886f70d010c0a01") + bytes([bag])
    safe = tlv(0x30, data(tlv(0x30, *(tlv(0x30, kind, tlv(0xA0, key)) for key in keys))))
    salt, wide = bytes(8), f"{password.decode()}\0".encode("utf-16-be")
    mac_key = hashlib.sha256(b"\3" * 64 + salt * 8 + (wide * 64)[:64]).digest()
    sha256 = tlv(0x30, bytes.fromhex("0609608648016503040201"), tlv(5))
    mac = tlv(0x30, sha256, tlv(4, hmac.digest(mac_key, safe, "sha256")))
    return tlv(0x30, tlv(2, b"\3"), data(safe), tlv(0x30, mac, tlv(4, salt)))


FILES = {
    "pem": secret(KEY, PEM, password=WORD),
    "der": secret(KEY, DER, password=WORD),
    "der with both forms": as_openssl_does(WORD),
    "pkcs#12": pfx(secret(KEY, DER, password=WORD)),
    "pkcs#12 with both forms": pfx(as_openssl_does(WORD)),
    "pkcs#12 in base64": base64.encodebytes(pfx(secret(KEY, DER, password=WORD))),
}


@pytest.fixture(autouse=True)
def no_password(monkeypatch):
    monkeypatch.delenv("LITHE_PASSWORD", raising=False)


@pytest.mark.parametrize("name", FILES)
def test_only_the_right_password_opens_it(lithe, monkeypatch, name):
    Path("key").write_bytes(FILES[name])
    assert shapes.may_hold_secret(FILES[name])
    assert "give --password-file FILE, or set LITHE_PASSWORD" in lithe(SHOW, status=1)
    monkeypatch.setenv("LITHE_PASSWORD", "word")
    assert "password is wrong" in lithe(SHOW, status=1)
    monkeypatch.setenv("LITHE_PASSWORD", WORD.decode())
    assert lithe(SHOW) == PK


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["", "\n", "\r\nmore\r\n"])
def test_a_password_file_however_it_was_saved(lithe, encoding, end):
    Path("key").write_bytes(FILES["pem"])
    Path("word").write_bytes(f"{WORD.decode()}{end}".encode(encoding))
    assert lithe(f"{SHOW} --password-file word") == PK


def test_a_terminal_is_asked_once(lithe, monkeypatch):
    answers = [WORD.decode()]
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(getpass, "getpass", lambda _: answers.pop())
    Path("key").write_bytes(FILES["pem"] * 2)
    assert lithe(SHOW) == PK


def test_pkcs12_without_a_password_asks_for_none(lithe):
    Path("key").write_bytes(pfx(secret(KEY, DER), password=b"", bag=1))
    assert lithe(SHOW) == PK


def test_damage_never_gives_another_key(lithe, monkeypatch):
    """A changed seed is still a seed, so only the file's own check can tell."""
    monkeypatch.setenv("LITHE_PASSWORD", WORD.decode())
    inner = secret(KEY, DER, password=WORD)
    whole = pfx(inner)
    end = whole.index(inner) + len(inner)
    for at in range(end - 64, end, 5):
        Path("key").write_bytes(flipped(whole, at))
        assert "damaged" in lithe(SHOW, status=1), at
    Path("key").write_bytes(FILES["pkcs#12 with both forms"][:1312])
    assert "truncated" in lithe(SHOW, status=1)


def test_limits(lithe, monkeypatch):
    monkeypatch.setenv("LITHE_PASSWORD", WORD.decode())
    Path("key").write_bytes(pfx(as_openssl_does(WORD), as_openssl_does(WORD)))
    assert "2 secret keys" in lithe(SHOW, status=1)
    monkeypatch.setattr(locked, "MAX_ITERATIONS", 2047)
    for name in ("der with both forms", "pkcs#12 with both forms"):
        Path("key").write_bytes(FILES[name])
        assert "iterations" in lithe(SHOW, status=1)


@pytest.mark.parametrize("password", [b"w\xf6rd", "word".encode("utf-16-le")])
def test_a_password_that_is_no_text_is_named_and_not_shown(lithe, password):
    Path("key").write_bytes(FILES["pkcs#12"])
    Path("word").write_bytes(password)
    assert lithe(f"{SHOW} --password-file word", status=1).endswith("must be text in UTF-8\n")


def test_the_password_file_is_an_input_like_any_other(lithe):
    Path("key").write_bytes(FILES["pem"])
    Path("word").write_bytes(WORD)
    assert "is an input" in lithe("mcuboot trust key --password-file word -o word", status=1)
    os.mkfifo("pipe")
    assert "one stream" in lithe("sign key pipe --password-file pipe -o sig", status=1)
