"""Keys behind a password: encrypted PKCS#8 and PKCS#12.

`cryptography` opens a file only if its key is a seed. OpenSSL writes the seed and the expanded key,
so PyCryptodome does the decryption.
"""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

from Crypto import IncorrectPassphraseError, KdfLimitError
from Crypto.IO import PKCS8
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import pkcs12
from pyasn1.codec.der import encoder
from pyasn1.type import univ
from pyasn1_modules import rfc5652, rfc5958, rfc7292

from mupq.base.errors import LitheError
from mupq.keys import der
from mupq.keys.library import Key

Password = Callable[[], bytes]  # asked only when a file needs it

MAX_ITERATIONS = 10_000_000

_WRONG = "the password is wrong, or the file is damaged"
_COSTLY = f"its password takes over {MAX_ITERATIONS:,} iterations or 256 MiB to check"


def _decrypt(data: bytes, password: bytes) -> Key:
    try:
        found = PKCS8.unwrap(data, password, MAX_ITERATIONS)
    except KdfLimitError:
        raise LitheError(_COSTLY) from None
    except IncorrectPassphraseError:
        raise LitheError(_WRONG) from None
    except ValueError:
        raise LitheError(
            "encrypted with a cipher that Lithe lacks; encrypt it again with AES, "
            "by `openssl pkey` or `openssl pkcs12`"
        ) from None
    oid, inner, parameters = found
    return der.from_pkcs8(oid, parameters is not None, inner, found.public_key)


def _contents(info: Any, spec: Any) -> Any:
    """What a ContentInfo holds in the clear, or nothing."""
    is_clear = info["contentType"] == rfc5652.id_data
    octets = der.parse(bytes(info["content"]), univ.OctetString()) if is_clear else None
    return (None if octets is None else der.parse(bytes(octets), spec)) or ()


def _key_bags(pfx: Any) -> Iterator[bytes]:
    for info in _contents(pfx["authSafe"], rfc7292.AuthenticatedSafe()):
        for bag in _contents(info, rfc7292.SafeContents()):
            if bag["bagId"] in (rfc7292.id_keyBag, rfc7292.id_pkcs8ShroudedKeyBag):
                yield bytes(bag["bagValue"])


def _open(data: bytes, pfx: Any, password: bytes) -> Key | None:
    """None if the password fails the file's own check, which `cryptography` makes first."""
    if b"\0" in password or password.decode(errors="replace").encode() != password:
        raise LitheError("the password of PKCS#12 must be text in UTF-8")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of files in BER, as Java writes them
            whole = pkcs12.load_pkcs12(data, password or None)
    except (ValueError, UnsupportedAlgorithm) as error:
        if str(error).startswith("Invalid password"):
            return None
        whole = None
    keys = list(_key_bags(pfx))
    if len(keys) > 1:
        raise LitheError(f"PKCS#12 with {len(keys)} secret keys; keep one in each file")
    as_der = serialization.Encoding.DER
    if whole and whole.key:
        layout = serialization.PrivateFormat.PKCS8
        return der.decode(whole.key.private_bytes(as_der, layout, serialization.NoEncryption()))
    if keys:
        return der.decode(keys[0]) or _decrypt(keys[0], password)
    if whole and whole.additional_certs:
        return der.decode(whole.additional_certs[0].certificate.public_bytes(as_der))
    raise LitheError("PKCS#12 that holds no key")


def decode(data: bytes, password: Password) -> Key | None:
    """None if it is neither of the two."""
    if (info := der.parse(data, rfc5958.EncryptedPrivateKeyInfo())) is not None:
        return _decrypt(encoder.encode(info), password())
    if (pfx := der.parse(data, rfc7292.PFX())) is None:
        return None
    if pfx["macData"].isValue and pfx["macData"]["iterations"] > MAX_ITERATIONS:
        raise LitheError(_COSTLY)
    if key := (pfx["macData"].isValue and _open(data, pfx, b"")) or _open(data, pfx, password()):
        return key
    raise LitheError(_WRONG)
