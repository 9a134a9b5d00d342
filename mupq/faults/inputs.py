"""What a campaign signs and verifies, made with the Python models of the schemes.

Each bad signature fails one check alone, or would pass if one step of verification dropped out.
Some are made with the secret key, which an attacker lacks: they stand for those that could be
found without it, once the check were gone.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from mupq.conformance import fips204, round3
from mupq.conformance.fips204 import Attempt, Commitment, N, SecretKey, Vector, noise

SCHEMES = {s.name.lower(): s for s in (*fips204.SCHEMES, *round3.SCHEMES)}
SEED = noise("faults: seed", 32)
MESSAGE = b"a message"
_LATER_ATTEMPTS = 160  # more than a run has the patience for


@dataclass(frozen=True)
class Claim:
    """What verification is given."""

    name: str
    pk: bytes
    message: bytes
    signature: bytes
    valid_by_the_standard: bool = False  # so a call that accepts it with no skip is not at fault
    shown_pk: bytes | None = None  # what a source gives in place of the key


@dataclass(frozen=True)
class Request:
    """What signing is given, besides the key."""

    name: str
    message: bytes
    rnd: bytes


class Model:
    """One key pair of a scheme."""

    def __init__(self, name: str, seed: bytes = SEED) -> None:
        self.scheme = s = SCHEMES[name]
        self.is_round3 = s in round3.SCHEMES
        if self.is_round3:
            self.pk, self.key = round3.keygen(s, seed)
        else:
            self.pk, sk = fips204.keygen(s, seed)
            self.key = SecretKey.decode(s, sk)

    def mu(self, pk: bytes, message: bytes) -> bytes:
        framed = message if self.is_round3 else fips204.pure_message(message)
        return fips204.shake256(fips204.shake256(pk, len(self.key.tr)) + framed, 64)

    def attempt(self, request: Request, number: int) -> Attempt:
        commitment = round3.commitment if self.is_round3 else fips204.commitment
        mu = self.mu(self.pk, request.message)
        return fips204.respond(self.key, commitment(self.key, mu, request.rnd, number))


@functools.cache
def model(scheme: str) -> Model:
    return Model(scheme)


@functools.cache
def _signature(scheme: str, request: Request, number: int) -> bytes | None:
    return model(scheme).attempt(request, number).signature


def sound_signatures(scheme: str, request: Request) -> Iterator[bytes]:
    """The right signature, and then those of later attempts, which leak no more than it does."""
    return filter(None, (_signature(scheme, request, n) for n in range(_LATER_ATTEMPTS)))


@functools.cache
def requests(scheme: str, *, hedged: bool) -> list[Request]:
    """Messages that take few attempts: one, or two after a rejection for a single cause."""
    m = model(scheme)
    rnd = noise("faults: rnd", 32) if hedged and not m.is_round3 else b""
    names = {
        frozenset[str](): "first attempt accepted",
        frozenset({"z"}): "first attempt fails on z",
        frozenset({"r0"}): "first attempt fails on r0",
    }
    found: dict[frozenset[str], Request] = {}
    for number in itertools.count():
        request = Request("", MESSAGE + b" %d" % number, rnd)
        causes = m.attempt(request, 0).causes
        wanted = causes in names and causes not in found
        if wanted and (not causes or m.attempt(request, 1).signature):
            found[causes] = replace(request, name=names[causes])
        if len(found) == len(names):
            break
    return [found[causes] for causes in names]


def flipped(data: bytes, at: int) -> bytes:
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def _mask(m: Model, number: int) -> Vector:
    """Small enough that z is always within its bound."""
    y = fips204.expand_mask(m.scheme, noise("faults: mask", 64), number)
    return fips204.each(lambda x: x // 2, y)


def _commit(m: Model, rho: bytes, mu: bytes, y: Vector) -> tuple[Vector, bytes]:
    w = fips204.times_matrix(fips204.expand_a(m.scheme, rho), y)
    w1 = fips204.each(lambda x: fips204.decompose(m.scheme, x)[0], w)
    return w, fips204.commit(m.scheme, mu, w1)


def _signed(
    m: Model,
    mu: bytes,
    change: Callable[[bytes], bytes] = bytes,
    large_at: tuple[int, int] | None = None,
) -> bytes:
    """A signature that answers the challenge of a changed c-tilde, or has one z too large."""
    s = m.scheme
    for number in itertools.count():
        y = _mask(m, number)
        if large_at:
            y[large_at[0]][large_at[1]] = s.gamma1 - s.beta // 2
        w, c_tilde = _commit(m, m.key.rho, mu, y)
        c_tilde = change(c_tilde)
        made = fips204.respond(m.key, Commitment(y, w, c_tilde, fips204.sample_in_ball(s, c_tilde)))
        if made.causes == ({"z"} if large_at else set()) and fips204.norm(made.z) < s.gamma1:
            break
    return fips204.encode_signature(s, c_tilde, made.z, made.hints)


@functools.cache
def claims(scheme: str) -> list[Claim]:
    """A good signature, and then the bad ones."""
    m = model(scheme)
    s, mu, z = m.scheme, m.mu(m.pk, MESSAGE), _mask(m, 0)

    def keyless(c_tilde: bytes) -> bytes:
        return fips204.encode_signature(s, c_tilde, z, fips204.zeros(s.k))

    def without_t1(pk: bytes) -> bytes:
        return keyless(_commit(m, pk[:32], m.mu(pk, MESSAGE), z)[1])

    good = _signed(m, mu)
    hints_at = s.sig_bytes - s.omega - s.k
    body, hints = good[:hints_at], good[hints_at:]
    bad = {
        "forged without c*t1": without_t1(m.pk),
        "forged without w1": keyless(fips204.shake256(mu, s.c_bytes)),
        "c-tilde of zeros": keyless(bytes(s.c_bytes)),
        "signed without mu": _signed(m, b""),
        "signed for a mu of zeros": _signed(m, bytes(64)),
        "first byte of c-tilde": _signed(m, mu, lambda c: flipped(c, 0)),
        "last byte of c-tilde": _signed(m, mu, lambda c: flipped(c, -1)),
        "first of z too large": _signed(m, mu, large_at=(0, 0)),
        "last of z too large": _signed(m, mu, large_at=(s.ell - 1, N - 1)),
        "hints out of order": body + hints[1::-1] + hints[2:],
        "hints badly padded": body + flipped(hints, s.omega - 1),
        "one byte too long": good + b"\0",
    }
    blank = {"key of zeros": bytes(s.pk_bytes), "t1 of zeros": m.pk[:32].ljust(s.pk_bytes, b"\0")}
    return [
        Claim("good", m.pk, MESSAGE, good),
        Claim("changed message", m.pk, flipped(MESSAGE, -1), good),
        *(Claim(name, m.pk, MESSAGE, signature) for name, signature in bad.items()),
        *(Claim(name, pk, MESSAGE, without_t1(pk), True) for name, pk in blank.items()),
    ]


def source_claims(scheme: str) -> list[Claim]:
    """The same for sources, which have no length, and which can show another key.

    A skip in a source can mend bad padding. It then shows a valid signature, which is no harm.
    """
    m, other = model(scheme), Model(scheme, noise("faults: another seed", 32))
    signature = _signed(other, m.mu(m.pk, MESSAGE))
    return [
        *(
            claim
            for claim in claims(scheme)
            if claim.name not in ("one byte too long", "hints badly padded")
        ),
        Claim("under another key", m.pk, MESSAGE, signature, shown_pk=other.pk),
    ]
