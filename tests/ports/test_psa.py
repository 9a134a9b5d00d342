"""The PSA driver against OpenSSL, with the headers of MBEDTLS_DIR or else those of the system."""

import functools
import hashlib
import os
from pathlib import Path

import cffi
import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

from tests.support import manual, toolchain

PORT = toolchain.ROOT / "ports" / "psa"

# The numbers of PSA Crypto API 1.5.
PAIR, PUBLIC, HEDGED, DETERMINISTIC = 0x7002, 0x4002, 0x06004400, 0x06004500
HEDGED_HASH, DETERMINISTIC_HASH, ECDSA = 0x06004600, 0x06004700, 0x06000609
UNSUPPORTED, INVALID, TOO_SMALL, NO_ENTROPY, BAD_SIGNATURE = -134, -135, -138, -148, -149
LEVELS = {128: mldsa.MLDSA44PrivateKey, 192: mldsa.MLDSA65PrivateKey, 256: mldsa.MLDSA87PrivateKey}
# By the last byte of PSA's identifier: hashlib's name, and the last byte of NIST's.
HASHES = {
    0x08: ("sha224", 4),
    0x09: ("sha256", 1),
    0x0A: ("sha384", 2),
    0x0B: ("sha512", 3),
    0x0C: ("sha512_224", 5),
    0x0D: ("sha512_256", 6),
    0x10: ("sha3_224", 7),
    0x11: ("sha3_256", 8),
    0x12: ("sha3_384", 9),
    0x13: ("sha3_512", 10),
    0x15: ("shake_256", 12),
    0x16: ("shake_128", 11),
}
SEED, MESSAGE = bytes(range(100, 132)), b"a message"

ffi = cffi.FFI()
_HEADER = (PORT / "lithe_psa.h").read_text(encoding="utf-8")
ffi.cdef(
    """typedef int32_t psa_status_t;
    typedef uint32_t psa_algorithm_t;
    typedef struct attributes psa_key_attributes_t;
    extern psa_status_t (*draw)(uint8_t *, size_t);
    extern size_t (*digest)(psa_algorithm_t, const uint8_t *, size_t, uint8_t *);
    const psa_key_attributes_t *attributes(uint16_t, size_t, uint32_t);"""
    + _HEADER[_HEADER.index("int lithe_psa_takes") : _HEADER.rindex("#ifdef")]
)


def digest(number, message):
    running = hashlib.new(HASHES[number][0], message)
    return running.digest() if running.digest_size else running.digest(64 >> number - 0x15)


@ffi.callback("psa_status_t(uint8_t *, size_t)")
def _draw(out, size):
    ffi.memmove(out, os.urandom(size), size)
    return 0


@ffi.callback("size_t(psa_algorithm_t, const uint8_t *, size_t, uint8_t *)")
def _digest(alg, message, length, out):
    made = digest(alg - 0x02000000, ffi.buffer(message, length)[:])
    ffi.memmove(out, made, len(made))
    return len(made)


HEADERS = [f"-isystem{os.environ['MBEDTLS_DIR']}/include"] if os.environ.get("MBEDTLS_DIR") else []


@functools.cache
def loaded(max_bits):
    flags = [*toolchain.row_flags("low-memory"), *HEADERS, f"-DLITHE_PSA_MAX_BITS={max_bits}"]
    sources = [*sorted(PORT.glob("*.c")), Path(__file__).with_name("c") / "psa_core.c"]
    files = toolchain.objects(toolchain.HOST, sources, flags)
    files += toolchain.library_objects(toolchain.HOST, "low-memory", "portable")
    c = ffi.dlopen(str(toolchain.link_host(files, flags=["-shared"], name="psa.so")))
    c.draw, c.digest = _draw, _digest
    return c


def call(name, kind, bits, *arguments, room=None, lifetime=0, max_bits=256):
    """Bytes go in with their length. With `room`, the output is returned, or else the status."""
    c, out, length = loaded(max_bits), ffi.new("uint8_t[]", room or 1), ffi.new("size_t *")
    words = [w for a in arguments for w in ((a, len(a)) if isinstance(a, bytes) else (a,))]
    words += [] if room is None else [out, room, length]
    found = ffi.new("size_t *")
    words += [found] * (name == "import_key")
    status = getattr(c, f"lithe_psa_{name}")(c.attributes(kind, bits, lifetime), *words)
    if status or room is None:
        assert length[0] == 0
        return status
    data = ffi.buffer(out, length[0])[:]
    return (data, found[0]) if name == "import_key" else data


@pytest.mark.parametrize("bits", LEVELS)
def test_keys_go_both_ways(bits):
    seed = call("generate_key", PAIR, bits, room=32)
    assert seed != call("generate_key", PAIR, bits, room=32)
    public = LEVELS[bits].from_seed_bytes(seed).public_key().public_bytes_raw()
    assert call("export_public_key", PAIR, bits, seed, room=len(public)) == public
    assert call("export_public_key", PUBLIC, bits, public, room=3000) == public
    assert call("import_key", PAIR, bits, seed, room=32) == (seed, bits)
    for stated in (0, bits):
        assert call("import_key", PUBLIC, stated, public, room=len(public)) == (public, bits)


@pytest.mark.parametrize("context", [None, b"", b"boot", bytes(255)])
@pytest.mark.parametrize("bits", LEVELS)
def test_signatures_go_both_ways(bits, context):
    theirs = LEVELS[bits].from_seed_bytes(SEED)
    public = theirs.public_key()
    suffix, more = ("", ()) if context is None else ("_with_context", (context,))
    for alg, different in ((HEDGED, 2), (DETERMINISTIC, 1)):
        sign = functools.partial(call, f"sign_message{suffix}", PAIR, bits, SEED, alg, room=5000)
        made = {sign(MESSAGE, *more) for _ in range(2)}
        assert len(made) == different
        public.verify(made.pop(), MESSAGE, context)
        for kind, key in ((PAIR, SEED), (PUBLIC, public.public_bytes_raw())):
            verify = functools.partial(call, f"verify_message{suffix}", kind, bits, key, alg)
            assert verify(MESSAGE, *more, theirs.sign(MESSAGE, context)) == 0
            assert verify(MESSAGE, *more, theirs.sign(MESSAGE, b"other")) == BAD_SIGNATURE


@pytest.mark.parametrize("number", HASHES)
def test_hash_ml_dsa(number):
    theirs = LEVELS[128].from_seed_bytes(SEED)
    public, hashed = theirs.public_key().public_bytes_raw(), digest(number, MESSAGE)

    def mu(context):
        oid = bytes.fromhex("06096086480165030402") + bytes([HASHES[number][1]])
        framed = bytes([1, len(context)]) + context + oid + hashed
        return hashlib.shake_256(hashlib.shake_256(public).digest(64) + framed).digest(64)

    for suffix, more, context in (("", (), b""), ("_with_context", (b"c",), b"c")):
        made = []
        for name, given in (("hash", hashed), ("message", MESSAGE)):
            for alg in (HEDGED_HASH | number, DETERMINISTIC_HASH | number):
                inputs = (alg, given, *more)
                made.append(call(f"sign_{name}{suffix}", PAIR, 128, SEED, *inputs, room=2420))
                theirs.public_key().verify_mu(made[-1], mu(context))
                signature = theirs.sign_mu(mu(context))
                assert call(f"verify_{name}{suffix}", PUBLIC, 128, public, *inputs, signature) == 0
        assert made[1] == made[3] and len(set(made)) == 3


PK = LEVELS[128].from_seed_bytes(SEED).public_key().public_bytes_raw()
SIG = LEVELS[128].from_seed_bytes(SEED).sign(MESSAGE)
ERRORS = {
    "another type": (UNSUPPORTED, "sign_message", 0x7112, 256, SEED, ECDSA, MESSAGE, 5000),
    "another algorithm": (INVALID, "sign_message", PAIR, 128, SEED, ECDSA, MESSAGE, 5000),
    "public key signs": (INVALID, "sign_message", PUBLIC, 128, PK, HEDGED, MESSAGE, 5000),
    "pure hash": (INVALID, "sign_hash", PAIR, 128, SEED, HEDGED, SEED, 5000),
    "any hash": (INVALID, "sign_hash", PAIR, 128, SEED, HEDGED_HASH | 0xFF, SEED, 5000),
    "sha-1": (UNSUPPORTED, "sign_hash", PAIR, 128, SEED, HEDGED_HASH | 5, bytes(20), 5000),
    "short hash": (INVALID, "sign_hash", PAIR, 128, SEED, HEDGED_HASH | 9, SEED[1:], 5000),
    "no room": (TOO_SMALL, "sign_message", PAIR, 128, SEED, HEDGED, MESSAGE, 2419),
    "context": (INVALID, "sign_message_with_context", PAIR, 128, SEED, HEDGED, b"", PK[:256], 5000),
    "cut": (BAD_SIGNATURE, "verify_message", PUBLIC, 128, PK, HEDGED, MESSAGE, SIG[:-1], None),
    "empty": (BAD_SIGNATURE, "verify_message", PUBLIC, 128, PK, HEDGED, MESSAGE, b"", None),
    "generate public": (INVALID, "generate_key", PUBLIC, 128, 5000),
    "generate 44 bits": (INVALID, "generate_key", PAIR, 44, 32),
    "generate no room": (TOO_SMALL, "generate_key", PAIR, 128, 31),
    "seed without bits": (INVALID, "import_key", PAIR, 0, SEED, 32),
    "expanded key": (INVALID, "import_key", PAIR, 128, bytes(2560), 5000),
    "wrong level": (INVALID, "import_key", PUBLIC, 192, PK, 5000),
    "half erased": (INVALID, "import_key", PUBLIC, 128, PK[:700].ljust(1312, b"\xff"), 5000),
    "import no room": (TOO_SMALL, "import_key", PUBLIC, 128, PK, 1311),
    "export no room": (TOO_SMALL, "export_public_key", PAIR, 128, SEED, 1311),
}


@pytest.mark.parametrize("case", ERRORS)
def test_errors_are_those_of_psa(case):
    expected, *arguments, room = ERRORS[case]
    assert call(*arguments, room=room) == expected


def test_keys_that_the_driver_leaves_to_others():
    assert call("generate_key", PAIR, 128, room=32, lifetime=0x101) == UNSUPPORTED
    assert call("generate_key", PAIR, 192, room=32, max_bits=128) == UNSUPPORTED
    signed = call("sign_message", PAIR, 128, SEED, HEDGED, MESSAGE, room=2420, max_bits=128)
    assert call("verify_message", PAIR, 128, SEED, HEDGED, MESSAGE, signed, max_bits=128) == 0


def test_without_entropy_nothing_is_made(monkeypatch):
    failing = ffi.callback("psa_status_t(uint8_t *, size_t)", lambda *_: NO_ENTROPY)
    monkeypatch.setattr(loaded(256), "draw", failing)
    assert call("generate_key", PAIR, 128, room=32) == NO_ENTROPY
    assert call("sign_message", PAIR, 128, SEED, HEDGED, MESSAGE, room=2420) == NO_ENTROPY
    assert len(call("sign_message", PAIR, 128, SEED, DETERMINISTIC, MESSAGE, room=2420)) == 2420


def test_the_example_of_the_manual_compiles(tmp_path):
    ((_, code),) = manual.blocks(PORT / "README.md", "c")
    (tmp_path / "example.c").write_text(code)
    flags = [*HEADERS, "-include", str(PORT / "lithe_psa_values.h")]
    (made,) = toolchain.objects(toolchain.HOST, [tmp_path / "example.c"], flags)
    assert b"psa_sign_message" in made.read_bytes()


def test_it_compiles_against_an_export(lithe, tmp_path):
    """That has no header of the library under its own name but lithe.h."""
    assert lithe("export", "low-memory", tmp_path / "lithe")[0] == 0
    flags = [f"-I{tmp_path / 'lithe'}", *HEADERS]
    made = toolchain.objects(toolchain.HOST, sorted(PORT.glob("*.c")), flags)
    assert b"lithe_psa_sign_message" in made[-1].read_bytes()
