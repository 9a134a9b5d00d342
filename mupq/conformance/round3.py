"""Dilithium round 3.1 and its AES forms, as changes to the model of FIPS 204.

tests/variants/test_round3.py checks this file against the published vectors.
"""

import dataclasses
import itertools
from collections.abc import Iterator

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mupq.conformance import fips204
from mupq.conformance.fips204 import Attempt, Commitment, D, N, Scheme, SecretKey, each, shake256


def aes_stream(seed_and_nonce: bytes, length: int) -> bytes:
    key, nonce = seed_and_nonce[:32], seed_and_nonce[-2:]
    cipher = Cipher(algorithms.AES(key), modes.CTR(nonce + bytes(14)))
    return cipher.encryptor().update(bytes(length))


def _like(s: Scheme, level: int, aes: bool) -> Scheme:
    return dataclasses.replace(
        s,
        name=f"Dilithium{level}" + "-AES" * aes,
        id=s.id + (6 if aes else 3),
        c_bytes=32,
        sk_bytes=s.sk_bytes - 32,
        sig_bytes=s.sig_bytes - s.c_bytes + 32,
        matrix_xof=aes_stream if aes else fips204.shake128,
    )


SCHEMES = tuple(
    _like(s, level, aes)
    for aes in (False, True)
    for s, level in zip(fips204.SCHEMES, (2, 3, 5), strict=True)
)
BY_NAME = {s.name.lower(): s for s in SCHEMES}


def _stream(s: Scheme, seed: bytes, nonce: int, length: int) -> bytes:
    expand = aes_stream if s.matrix_xof is aes_stream else shake256
    return expand(seed + nonce.to_bytes(2, "little"), length)


def keygen(s: Scheme, seed: bytes) -> tuple[bytes, SecretKey]:
    expanded = shake256(seed, 128)
    rho, limit = expanded[:32], {2: 15, 4: 9}[s.eta]
    streams = (fips204.unpack(_stream(s, expanded[32:96], n, 544), 4) for n in range(s.ell + s.k))
    small = [[s.eta - x % (2 * s.eta + 1) for x in xs if x < limit][:N] for xs in streams]
    s1, s2 = small[: s.ell], small[s.ell :]
    t = each(int.__add__, fips204.times_matrix(fips204.expand_a(s, rho), s1), s2)
    t0 = each(lambda x: fips204.centred(x % fips204.Q, 1 << D), t)
    pk = rho + fips204.pack_vector(each(lambda x, low: (x % fips204.Q - low) >> D, t, t0), 10)
    return pk, SecretKey(s, rho, expanded[96:], shake256(pk, 32), s1, s2, t0)


def commitment(sk: SecretKey, mu: bytes, rnd: bytes, attempt: int) -> Commitment:
    """`rnd` is empty or the 64-byte seed of y."""
    s, seed = sk.scheme, rnd or shake256(sk.key + mu, 64)
    packed = b"".join(_stream(s, seed, s.ell * attempt + j, 32 * s.z_bits) for j in range(s.ell))
    y = fips204.unpack_vector(packed, s.z_bits, top=s.gamma1)
    w = fips204.times_matrix(fips204.expand_a(s, sk.rho), y)
    c_tilde = fips204.commit(s, mu, each(lambda x: fips204.decompose(s, x)[0], w))
    return Commitment(y, w, c_tilde, fips204.sample_in_ball(s, c_tilde))


def attempts(sk: SecretKey, message: bytes, rnd: bytes = b"") -> Iterator[Attempt]:
    """Every attempt, up to the one that is accepted."""
    mu = shake256(sk.tr + message, 64)
    for number in itertools.count():
        attempt = fips204.respond(sk, commitment(sk, mu, rnd, number))
        yield attempt
        if attempt.signature:
            return


def sign(sk: SecretKey, message: bytes, rnd: bytes = b"") -> bytes:
    signature = list(attempts(sk, message, rnd))[-1].signature
    assert signature
    return signature
