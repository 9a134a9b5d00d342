"""Reads keys, signatures and messages. A file's contents decide its format, never its name."""

import contextlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.keys import der, labelled, library, locked, shapes, text
from mupq.keys.library import SCHEMES, Key

_PIECE_BYTES = 1 << 16

_KINDS = ("public key", "secret key")
_DS2_PUBLIC_BYTES = {b"\4\4": 1315, b"\6\5": 1955, b"\10\7": 2595}  # by the k and l that open one
_JWS = re.compile(r"\s*ey[\w-]+\.[\w-]*\.[\w-]+\s*")

_KEY_LABELS = ("PUBLIC KEY", "PRIVATE KEY", "ENCRYPTED PRIVATE KEY")
_CERTIFICATE_LABELS = (
    "CERTIFICATE",
    "X509 CERTIFICATE",
    "CERTIFICATE REQUEST",
    "NEW CERTIFICATE REQUEST",
)
# By a word in a PEM label.
_FOREIGN = {
    "TRUSTED": "a certificate with OpenSSL's trust settings; `openssl x509` writes it without",
    "EC": "a key for elliptic curves, not ML-DSA",
    **{name: f"a key for {name}, not ML-DSA" for name in ("RSA", "DSA", "OPENSSH", "PGP")},
}


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LitheError(f"cannot read {path}: {error.strerror}") from None
    except LitheError as error:
        raise LitheError(f"{path}: {error}") from None


def _read(path: Path) -> bytes:
    try:
        data = files.read(path, shapes.MAX_FILE_BYTES)
    except files.TooLarge:
        raise LitheError(
            "over 1 MiB, so no key or signature; are the arguments in order?"
        ) from None
    if not data:
        raise LitheError("empty")
    return data


def _fitting(data: bytes, item: str) -> str | None:
    """The scheme whose `item` has this length."""
    return next((s for s in SCHEMES if library.size(s, item) == len(data)), None)


def _misfit(data: bytes, what: str, items: tuple[str, ...], scheme: str | None) -> LitheError:
    if any(_fitting(data.removesuffix(end), item) for item in items for end in (b"\n", b"\r\n")):
        return LitheError(f"a raw {what} with a line break added; save it as binary, or as hex")
    sizes = {
        item: [library.size(s, item) for s in ([scheme] if scheme else SCHEMES)] for item in items
    }
    lengths = (f"a {item} has " + " or ".join(map(str, each)) for item, each in sizes.items())
    advice = ""
    if len(data) < min(map(min, sizes.values())):
        cause = f"a truncated {what}, or none"
    elif len(data) < max(map(max, sizes.values())):
        cause = f"not the length of a {what}"
    else:
        cause = f"too long to be a {what}"
        advice = "; is it a signed message?" if "signature" in items else ""
    return LitheError(
        f"{cause} for {(scheme or 'ML-DSA').upper()}: "
        f"it has {len(data)} bytes, where {', and '.join(lengths)}{advice}"
    )


def _from_prepared(data: bytes) -> Key:
    kind = shapes.PREPARED[data[:4]]
    scheme = _fitting(data, f"prepared {kind}")
    if scheme is None:
        raise LitheError("a prepared key that is truncated, or from another release")
    return library.from_prepared(scheme, kind, data)


def _no_password() -> bytes:
    raise LitheError("an encrypted key, which needs its password")


@dataclass(frozen=True)
class _Reader:
    scheme: str | None
    password: locked.Password

    def _from_der(self, data: bytes) -> Key | None:
        return der.decode(data) or locked.decode(data, self.password)

    def _from_raw(self, data: bytes) -> Key | None:
        if data[:4] in shapes.PREPARED and len(data) > library.size(SCHEMES[-1], "secret key"):
            return _from_prepared(data)
        if found := _fitting(data, "public key"):
            return Key(found, data)
        if len(data) == library.SEED_BYTES and self.scheme is None:
            raise LitheError("a bare seed does not tell its level; give --scheme")
        schemes = [self.scheme] if len(data) == library.SEED_BYTES else SCHEMES
        return next(filter(None, (library.from_any_secret(str(s), data) for s in schemes)), None)

    def _from_bytes(self, data: bytes) -> Key:
        if key := labelled.from_cose(data) or self._from_der(data):
            return key
        # A structure, or what is left of one, could have the length of a raw key.
        is_der = der.names_ml_dsa(data) or shapes.is_locked(data) or der.is_whole(data)
        if not is_der and (key := self._from_raw(data)):
            return key
        if _fitting(data, "signature") and not is_der:
            raise LitheError("as long as a signature, not a key; are the arguments in order?")
        if is_der:
            raise LitheError(der.fault(data))
        if len(data) in shapes.ROUND_3_SECRET_BYTES:
            raise LitheError("a secret key of Dilithium round 3, by its length, or a truncated key")
        if _DS2_PUBLIC_BYTES.get(data[:2]) == len(data):
            raise LitheError("a key for DS2, not ML-DSA; use `lithe ds2 verify`")
        raise _misfit(data, "key", _KINDS, self.scheme)

    def _from_block(self, body: str) -> Key:
        data = text.from_base64(body)
        if data is None:
            raise LitheError("a truncated or damaged key: its PEM is not whole Base64")
        if key := self._from_der(data):
            return key
        raise LitheError(der.fault(data))

    def _from_pem(self, blocks: list[tuple[str, str]]) -> Key:
        keys = [self._from_block(body) for label, body in blocks if label in _KEY_LABELS]
        if len({key.public for key in keys}) > 1:
            raise LitheError(f"{len(keys)} keys that differ; keep one in each file")
        if keys:
            return max(keys, key=lambda key: (key.secret is not None, key.seed is not None))
        # A chain starts with the certificate that it is for.
        for label, body in blocks:
            if label in _CERTIFICATE_LABELS:
                return self._from_block(body)
        label = blocks[0][0]
        known = (_FOREIGN[word] for word in label.split() if word in _FOREIGN)
        raise LitheError(
            next(known, f"PEM labelled {label}, which is no key or certificate that Lithe reads")
        )

    def _from_armour(self, words: str) -> Key | None:
        if labelled.is_json(words) and "kty" in words:
            return labelled.from_jwk(words)
        if blocks := text.pem_blocks(words):
            return self._from_pem(blocks)
        if labelled.is_json(words):
            raise LitheError('JSON, but no JWK: it has no "kty"')
        return None

    def _from_decoded(self, data: bytes) -> Key:
        """PEM or a JWK may be wrapped in Base64."""
        return self._from_armour(text.decode(data) or "") or self._from_bytes(data)

    def key(self, data: bytes) -> Key:
        words = text.decode(data)
        if words is None:
            return self._from_bytes(data)
        if words.lstrip().startswith(("ssh-", "ecdsa-sha2-")):
            raise LitheError(_FOREIGN["OPENSSH"])
        return self._from_armour(words) or text.read(words, self._from_decoded)


def key(path: Path, scheme: str | None = None, password: locked.Password = _no_password) -> Key:
    """A checked key in any format. It must be for `scheme`, if that is given."""
    library.size(SCHEMES[0], "signature")  # a failure to build is not this file's fault
    with naming(path):
        found = _Reader(scheme, password).key(_read(path))
        if scheme not in (None, found.scheme):
            raise LitheError(
                f"the wrong level: a key for {found.scheme.upper()}, not {str(scheme).upper()}"
            )
    return found


def signature(path: Path, scheme: str | None = None) -> bytes:
    def take(data: bytes) -> bytes:
        found = _fitting(data, "signature")
        if der.names_ml_dsa(data) or (not found and _fitting(data, "public key")):
            raise LitheError("a key or a certificate, not a signature; are the arguments in order?")
        if found is None:
            raise _misfit(data, "signature", ("signature",), scheme)
        if scheme not in (None, found):
            raise LitheError(
                f"the wrong level: as long as a signature of {found.upper()}, "
                f"but the key is for {str(scheme).upper()}"
            )
        return data

    with naming(path):
        data = _read(path)
        words = text.decode(data)
        if words is None:
            return take(data)
        if text.pem_blocks(words) or labelled.is_json(words):
            raise LitheError("PEM or JSON, not a signature; are the arguments in order?")
        if _JWS.fullmatch(words):
            raise LitheError("a whole JWS; its signature is the part after the last dot")
        return text.read(words, take)


def message(path: Path) -> Iterator[bytes]:
    """The exact bytes of a file, in pieces; "-" is standard input."""
    with naming(path), contextlib.ExitStack() as stack:
        file = sys.stdin.buffer if path == files.STANDARD else stack.enter_context(path.open("rb"))
        while piece := file.read(_PIECE_BYTES):
            yield piece
