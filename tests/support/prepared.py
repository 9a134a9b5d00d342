"""The format of prepared keys, built from its description."""

import functools
import struct

from mupq.conformance import fips204
from mupq.conformance.fips204 import Scheme, Vector
from tests.support.checksum import checksum

HEADER_BYTES = 16
VERSION_AT = 4
SCHEME_AT = 5


def _header(magic: bytes, s: Scheme) -> bytes:
    return (magic + bytes([1, s.id])).ljust(HEADER_BYTES, b"\0")


def sound_rows(pk: bytes) -> int:
    def has_blank(data):
        return any(data[at : at + 8] in (bytes(8), b"\xff" * 8) for at in range(0, len(data), 8))

    rows = [pk[at : at + 320] for at in range(32, len(pk), 320)]
    sound = [not has_blank(row) and len(set(fips204.unpack(row, 10))) >= 144 for row in rows]
    domains = (b"\4\4", b"\6\5", b"\10\7", b"")
    known = [fips204.shake256(fill * 32 + d, 8) for fill in (b"\0", b"\xff") for d in domains]
    return 0 if has_blank(pk[:32]) or pk[:8] in known else sum(sound)


def sealed(key: bytes, rows: int | None = None) -> bytes:
    """A key of either version as version 2, with a checksum of whatever it now holds."""
    start = key[:4] + bytes([2, key[SCHEME_AT], key[6] if rows is None else rows, 0])
    body = key[HEADER_BYTES:]
    return start + checksum(start + body).to_bytes(8, "little") + body


def _residues(vector: Vector) -> bytes:
    return b"".join(struct.pack("<256I", *poly) for poly in vector)


def _transformed(vector: Vector) -> bytes:
    return _residues([fips204.ntt(poly) for poly in vector])


def _matrix(s: Scheme, rho: bytes) -> bytes:
    return b"".join(_residues(row) for row in fips204.expand_a(s, rho))


@functools.lru_cache(maxsize=16)
def public_regions(s: Scheme, pk: bytes) -> dict[str, bytes]:
    t1 = fips204.unpack_vector(pk[32:], 10)
    return {
        "header": _header(b"LTHP", s),
        "rho": pk[:32],
        "t1": pk[32:],
        "tr": fips204.shake256(pk, 64),
        "A-hat": _matrix(s, pk[:32]),
        "t1-hat": _transformed(fips204.each(lambda x: x << fips204.D, t1)),
    }


@functools.lru_cache(maxsize=16)
def secret_regions(s: Scheme, sk: bytes) -> dict[str, bytes]:
    key = fips204.SecretKey.decode(s, sk)
    s2_at = 128 + 32 * s.eta_bits * s.ell
    t0_at = s2_at + 32 * s.eta_bits * s.k
    return {
        "header": _header(b"LTHS", s),
        "rho": key.rho,
        "K": key.key,
        "tr": key.tr,
        "s1": sk[128:s2_at],
        "s2": sk[s2_at:t0_at],
        "t0": sk[t0_at:],
        "A-hat": _matrix(s, key.rho),
        "s1-hat": _transformed(key.s1),
        "s2-hat": _transformed(key.s2),
        "t0-hat": _transformed(key.t0),
    }


@functools.lru_cache(maxsize=16)
def public_key(s: Scheme, pk: bytes, version: int = 2) -> bytes:
    first = b"".join(public_regions(s, pk).values())
    return first if version == 1 else sealed(first, sound_rows(pk))


@functools.lru_cache(maxsize=16)
def secret_key(s: Scheme, sk: bytes, version: int = 2) -> bytes:
    first = b"".join(secret_regions(s, sk).values())
    return first if version == 1 else sealed(first)
