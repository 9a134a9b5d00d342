"""The C library on this computer, behind keys that have been checked."""

import functools
import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from mupq.base import compiling
from mupq.base.errors import LitheError
from mupq.catalog import header, implementations
from mupq.catalog.header import LITHE

SCHEMES = ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")
SEED_BYTES, RND_BYTES = LITHE["seed bytes"], LITHE["rnd bytes"]
MAX_CONTEXT_BYTES = LITHE["max context bytes"]

# The hashes of HashML-DSA, with hashlib's name for each.
HASHES = {
    name.replace("_", "-"): name.replace("sha2_", "sha")
    for name in map(str.lower, LITHE.constants("HASH_"))
}
_SHAKE_BYTES = {"shake-128": (32,), "shake-256": (64,)}
_PREPARED_HEADER_BYTES = 16


@functools.cache
def _library() -> Any:
    row = implementations.find("reference")
    sources = [*row.sources(), *implementations.part_sources("keccak.portable")]
    return LITHE.ffi.dlopen(str(compiling.shared_library("mldsa", sources, row.includes())))


@functools.cache
def _scheme(name: str) -> Any:
    return LITHE.ffi.addressof(_library(), header.scheme_symbol(name))


def size(scheme: str, item: str) -> int:
    """`item` names one of the LITHE_SIZE_ constants, such as "public key"."""
    return int(_library().lithe_size(_scheme(scheme), LITHE[f"size {item}"]))


def _new(scheme: str, item: str) -> bytearray:
    return bytearray(size(scheme, item))


def _work(scheme: str, item: str) -> bytearray:
    return _new(scheme, f"{item} work")


def _call(name: str, *arguments: object, allow: Collection[str] = ()) -> str:
    """Bytes are passed as a pointer and a length. Returns the error, if it is one of `allow`."""
    words: list[object] = []
    for argument in arguments:
        if isinstance(argument, bytes | bytearray):
            words += LITHE.ffi.from_buffer("uint8_t[]", argument), len(argument)
        else:
            words.append(argument)
    status = getattr(_library(), name)(*words)
    errors = {LITHE["ok"]: ""} | {LITHE[f"err {error}"]: error for error in allow}
    if status not in errors:
        text = LITHE.ffi.string(_library().lithe_error_text(status)).decode()
        raise LitheError(f"{name} failed: {text}")
    return errors[status]


@dataclass(frozen=True)
class Key:
    """A public key, with as much of its secret as is known."""

    scheme: str
    public: bytes
    secret: bytes | None = field(default=None, repr=False)
    seed: bytes | None = field(default=None, repr=False)
    prehash: str | None = None  # the hash of HashML-DSA, if the key's identifier ties it to one

    def check_pure(self, reason: str) -> None:
        if self.prehash:
            raise LitheError(f"the key is tied to HashML-DSA, and {reason}")


def _length(scheme: str, item: str) -> int:
    return SEED_BYTES if item == "seed" else size(scheme, item)


def wrong_length(scheme: str, item: str, data: bytes) -> LitheError:
    wanted = _length(scheme, item)
    cause = "a truncated key" if len(data) < wanted else "a key that is too long"
    return LitheError(
        f"labelled {scheme.upper()}, whose {item} has {wanted:,} bytes, but holds "
        f"{len(data):,}: {cause}, or the wrong level"
    )


def sized(scheme: str, item: str, data: bytes) -> bytes:
    """For a part of a file that names its scheme."""
    if len(data) != _length(scheme, item):
        raise wrong_length(scheme, item, data)
    return data


def matching(key: Key, public: bytes | None) -> Key:
    """`public` stood beside the secret key in its file."""
    if public is not None and sized(key.scheme, "public key", public) != key.public:
        raise LitheError("a damaged secret key: the public key in it is not its own")
    return key


def from_seed(scheme: str, seed: bytes) -> Key:
    public, secret = _new(scheme, "public key"), _new(scheme, "secret key")
    _call("lithe_keygen", _scheme(scheme), public, secret, seed, _work(scheme, "keygen"))
    return Key(scheme, bytes(public), bytes(secret), seed)


def from_secret(scheme: str, secret: bytes) -> Key:
    public = _new(scheme, "public key")
    arguments = (_scheme(scheme), public, secret, _work(scheme, "key"))
    if _call("lithe_public_from_secret", *arguments, allow=["key"]):
        raise LitheError(
            f"a damaged or truncated secret key: it has the length of {scheme.upper()}'s, "
            "but its parts do not agree"
        )
    return Key(scheme, bytes(public), secret)


def from_any_secret(scheme: str, data: bytes) -> Key | None:
    """A seed, a secret key, or one with its public key after it. None for any other length."""
    secret = size(scheme, "secret key")
    if len(data) in (secret, secret + size(scheme, "public key")):
        return matching(from_secret(scheme, data[:secret]), data[secret:] or None)
    return from_seed(scheme, data) if len(data) == SEED_BYTES else None


def from_prepared(scheme: str, kind: str, prepared: bytes) -> Key:
    """`kind` is "public key" or "secret key", here and below."""
    arguments = (_scheme(scheme), prepared, _work(scheme, "prepare"))
    status = _call("lithe_check_prepared_key", *arguments, allow=("key", "version"))
    if status == "version":
        raise LitheError("a prepared key in a format that this release does not know")
    if status:
        raise LitheError(f"a damaged prepared {kind}, or one that is not for {scheme.upper()}")
    inner = prepared[_PREPARED_HEADER_BYTES:][: size(scheme, kind)]
    return Key(scheme, inner) if kind == "public key" else from_secret(scheme, inner)


def prepare(scheme: str, kind: str, key: bytes) -> bytes:
    prepared = _new(scheme, f"prepared {kind}")
    name = "lithe_prepare_" + kind.replace(" ", "_")
    if _call(name, _scheme(scheme), prepared, key, _work(scheme, "prepare"), allow=["key"]):
        raise LitheError(f"the {kind} is blank or damaged, so it was not prepared")
    return bytes(prepared)


def check_public(key: Key) -> None:
    if _call("lithe_check_public_key", _scheme(key.scheme), key.public, allow=["key"]):
        raise LitheError("the public key is partly blank, or is that of a blank seed")


def tr(key: Key) -> bytes:
    out = bytearray(LITHE["tr bytes"])
    _call("lithe_tr_of_key", _scheme(key.scheme), out, key.public, _work(key.scheme, "keygen to"))
    return bytes(out)


def mu(key: Key, pieces: Iterable[bytes], context: bytes, prehash: str | None = None) -> bytes:
    """The representative of a message, which is never held whole."""
    state = LITHE.ffi.new("lithe_mu_state *")
    scheme, result = _scheme(key.scheme), bytearray(LITHE["mu bytes"])
    if prehash is None:
        _call("lithe_mu_init", state, scheme, context, key.public)
        for piece in pieces:
            _call("lithe_mu_update", state, piece)
        _call("lithe_mu_finish", state, result)
        return bytes(result)

    try:
        running = hashlib.new(HASHES[prehash])
    except ValueError:
        raise LitheError(f"this Python was built without {prehash}") from None
    for piece in pieces:
        running.update(piece)
    number, digest = LITHE[f"hash {prehash}"], running.digest(*_SHAKE_BYTES.get(prehash, ()))
    _call("lithe_mu_of_digest", state, scheme, result, number, digest, context, key.public)
    return bytes(result)


def sign(key: Key, representative: bytes, rnd: bytes) -> bytes:
    """Verifies what it signs, since a faulty signature can give the key away."""
    assert key.secret is not None
    signature, work = _new(key.scheme, "signature"), _work(key.scheme, "sign")
    _call("lithe_sign_mu", _scheme(key.scheme), signature, representative, key.secret, rnd, work)
    if not verify(key, representative, bytes(signature)):
        raise LitheError("the new signature did not verify, and was withheld")
    return bytes(signature)


def sign_counting(key: Key, representative: bytes, rnd: bytes) -> tuple[bytes, int]:
    """The signature and the attempts that it took, for benchmarks."""
    scheme, signature = _scheme(key.scheme), _new(key.scheme, "signature")
    work, attempts = _work(key.scheme, "sign steps"), 1
    _call("lithe_sign_start", scheme, representative, key.secret, rnd, work)
    while _call("lithe_sign_step", scheme, signature, key.secret, work, allow=["again"]):
        attempts += 1
    return bytes(signature), attempts


def verify(key: Key, representative: bytes, signature: bytes) -> bool:
    arguments = (signature, representative, key.public, _work(key.scheme, "verify"))
    status = _call("lithe_verify_mu", _scheme(key.scheme), *arguments, allow=("signature", "key"))
    if status == "key":
        raise LitheError("the public key is all 0x00 or all 0xFF, so anyone can sign under it")
    return not status
