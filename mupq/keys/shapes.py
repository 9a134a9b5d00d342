"""Tells a secret key by its shape alone, so that one counts though it is damaged or encrypted.

Every command that writes a file asks, so this needs neither a compiler nor a parser of ASN.1.
"""

import re

from mupq.base.errors import LitheError
from mupq.keys import text

MAX_FILE_BYTES = 1 << 20
PREPARED = {b"LTHP": "public key", b"LTHS": "secret key"}
ROUND_3_SECRET_BYTES = (2528, 4000, 4864)

# A seed, the secret keys, and those with their public keys.
_SECRET_BYTES = (32, 2560, 4032, 4896, 3872, 5984, 7488, *ROUND_3_SECRET_BYTES)
_SECRET_JWK = re.compile(r'"(priv|d)\\?"\s*:\s*\\?"[\w-]{20}')

_SEQUENCE = rb"\x30(?:[\0-\x80]|\x81.|\x82..|\x83...)"
_VERSIONED = re.compile(_SEQUENCE + rb"\x02\x01[\0-\3]", re.DOTALL)  # PKCS#1, #8 and #12
# The start of the identifiers of PKCS#5, #7 and #12, which encrypted keys open with.
_LOCKED = re.compile(_SEQUENCE + rb".{2,12}\x2a\x86\x48\x86\xf7\x0d\x01[\5\7\x0c]", re.DOTALL)
# A map of CBOR with 32 bytes under the label -2.
_SECRET_COSE = re.compile(rb"[\x81-\x89]?[\xa3-\xaf](?=.*\x01\x07).*\x21\x58\x20", re.DOTALL)


def is_locked(data: bytes) -> bool:
    """Whether it starts as encrypted PKCS#8 or PKCS#12 does."""
    return bool(_LOCKED.match(data))


def _secret_shaped(data: bytes) -> bool:
    shaped = any(shape.match(data[:8192]) for shape in (_VERSIONED, _LOCKED, _SECRET_COSE))
    return shaped or len(data) in _SECRET_BYTES or PREPARED.get(data[:4]) == "secret key"


def may_hold_secret(data: bytes) -> bool:
    words = text.decode(data)
    if words is None:
        return any(_secret_shaped(data.removesuffix(end)) for end in (b"", b"\n", b"\r\n"))
    if "PRIVATE KEY" in words or _SECRET_JWK.search(words):
        return True

    def take(inner: bytes) -> bool:
        if _secret_shaped(inner) or (len(inner) < len(data) and may_hold_secret(inner)):
            return True
        raise LitheError("no secret in this reading")

    try:
        return text.read(words, take)
    except LitheError:
        return False
