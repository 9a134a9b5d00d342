"""JWK and COSE_Key, with the key type AKP that the IETF's "ML-DSA for JOSE and COSE" defines."""

import contextlib
import io
import json
import re
from collections.abc import Mapping

import cbor2

from mupq.base.errors import LitheError
from mupq.keys import library, text
from mupq.keys.library import Key

_KTY, _ALG, _PUB, _PRIV, _AKP = 1, 3, -1, -2, 7
_COSE_SCHEMES = dict(zip((-48, -49, -50), library.SCHEMES, strict=True))
_COSE_TYPES = {1: "Ed25519 or its kind", 2: "elliptic curves", 3: "RSA", 4: "a symmetric cipher"}
# A small map that opens with a label of a key, and names the type AKP.
_COSE_START = re.compile(rb"\x81?[\xa3-\xa9](?:\x02[\x40-\x58].{0,65})?\x01\x07", re.DOTALL)
_MAX_COSE_BYTES = 1 << 14


def _key(form: str, scheme: str | None, public: object, seed: object) -> Key:
    if scheme is None:
        raise LitheError(f"a {form} whose algorithm is not ML-DSA")
    if not isinstance(public, bytes) or not isinstance(seed, bytes | None):
        raise LitheError(f"a damaged {form}: its public key is missing, or a key is not bytes")
    if seed is None:
        return Key(scheme, library.sized(scheme, "public key", public))
    return library.matching(library.from_seed(scheme, library.sized(scheme, "seed", seed)), public)


def is_json(words: str) -> bool:
    """A C array opens with a brace too, but no quote follows it."""
    return bool(re.match(r'\s*[\["]?\s*\{(\s|\\[nrt])*\\?"', words))


def _from_base64(value: object) -> object:
    return text.from_base64(value) or value if isinstance(value, str) else value


def from_jwk(words: str) -> Key:
    """One JWK, or a set or a list that holds one. A CI system may have made a string of it."""
    try:
        jwk = json.loads(words)
        jwk = json.loads(jwk) if isinstance(jwk, str) else jwk
    except (ValueError, RecursionError):
        raise LitheError("a truncated or damaged JWK: it is not whole JSON") from None
    keys = jwk.get("keys", [jwk]) if isinstance(jwk, dict) else jwk
    if not isinstance(keys, list) or len(keys) != 1 or not isinstance(jwk := keys[0], dict):
        raise LitheError("a set of JWKs that does not hold exactly one; keep one key in each file")
    if "kty" not in jwk:
        raise LitheError("JSON with a JWK inside it; save the JWK alone")
    if jwk["kty"] != "AKP":
        known = jwk["kty"] in ("RSA", "EC", "OKP", "oct")
        raise LitheError(
            f"a JWK of {'the type ' + jwk['kty'] if known else 'another type'}, not ML-DSA"
        )
    scheme = next((s for s in library.SCHEMES if s.upper() == jwk.get("alg")), None)
    return _key("JWK", scheme, _from_base64(jwk.get("pub")), _from_base64(jwk.get("priv")))


def from_cose(data: bytes) -> Key | None:
    """One COSE_Key, or a set that holds one. None if it is neither."""
    found, stream = None, io.BytesIO(data)
    if len(data) <= _MAX_COSE_BYTES and re.match(rb"[\x81-\x89]?[\xa2-\xa9]", data):
        with contextlib.suppress(cbor2.CBORError, ValueError):
            found = cbor2.load(stream)
    key, *others = found if isinstance(found, list) else [found]
    is_alone = not others and not stream.read().strip(b"\r\n")
    kind = key.get(_KTY) if isinstance(key, Mapping) else None
    if isinstance(key, Mapping) and kind == _AKP and _PUB in key:
        if not is_alone:
            raise LitheError("a COSE_Key with more after it; keep one key in each file")
        scheme = next((s for alg, s in _COSE_SCHEMES.items() if alg == key.get(_ALG)), None)
        return _key("COSE_Key", scheme, key[_PUB], key.get(_PRIV))
    # Raw keys are random bytes, and may open in any way. So each message needs more than a start.
    if isinstance(kind, int) and kind in _COSE_TYPES and is_alone:
        raise LitheError(f"a COSE_Key for {_COSE_TYPES[kind]}, not ML-DSA")
    if _COSE_START.match(data) and re.search(rb"\x03\x38[\x2f-\x31]", data[:96]):
        raise LitheError("a truncated or damaged COSE_Key")
    return None


def to_jwk(key: Key, seed: bytes | None) -> bytes:
    key.check_pure("JWK has no identifier for that")
    jwk = {"kty": "AKP", "alg": key.scheme.upper(), "pub": text.to_base64url(key.public)}
    if seed:
        jwk["priv"] = text.to_base64url(seed)
    return f"{json.dumps(jwk)}\n".encode()


def to_cose(key: Key, seed: bytes | None) -> bytes:
    key.check_pure("COSE_Key has no identifier for that")
    alg = next(alg for alg, scheme in _COSE_SCHEMES.items() if scheme == key.scheme)
    secret = {_PRIV: seed} if seed else {}
    return cbor2.dumps({_KTY: _AKP, _ALG: alg, _PUB: key.public, **secret})
