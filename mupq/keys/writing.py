"""Writes keys and signatures, and never over a file that could not be made again."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.keys import der, labelled, library, reading, text
from mupq.keys.library import Key

PLAIN_FORMATS = ("raw", "hex", "base64url", "c")
_LABELLED = {"jwk": labelled.to_jwk, "cose": labelled.to_cose}
FORMATS = ("pem", "der", *_LABELLED, *PLAIN_FORMATS)
SECRET_FORMS = ("seed", "expanded", "both")

_SUFFIXES = {".bin": "raw", ".h": "c", ".b64url": "base64url", ".cbor": "cose"}
_SUFFIXES |= {f".{name}": name for name in FORMATS}


@dataclass(frozen=True)
class File:
    path: Path  # "-" is standard output
    data: bytes = field(repr=False)
    secret: bool = False


def format_of(path: Path, chosen: str | None, default: str) -> str:
    return chosen or _SUFFIXES.get(path.suffix.lower(), default)


def plain(data: bytes, form: str, path: Path, what: str, scheme: str, name: str | None) -> bytes:
    """`data` in one of PLAIN_FORMATS. A C array is named after its file, unless `name` is given."""
    if form not in PLAIN_FORMATS:
        raise LitheError(
            f"a {what} has no {form.upper()} form; use --format raw, hex, base64url or c"
        )
    if form == "raw":
        return data
    if form == "hex":
        return f"{data.hex()}\n".encode()
    if form == "base64url":
        return f"{text.to_base64url(data)}\n".encode()
    if name is None:
        stem = re.sub(r"\W", "_", path.stem, flags=re.ASCII)
        usable = stem[:1].isalpha() and stem not in ("public", "private")  # keywords of C++
        name = stem if usable else what.replace(" ", "_")
    return text.to_array(name, f"An {scheme.upper()} {what}", data).encode()


def _key(key: Key, kind: str, raw: bytes, path: Path, form: str, name: str | None) -> bytes:
    if kind.startswith("prepared "):
        raw = library.prepare(key.scheme, kind.removeprefix("prepared "), raw)
    return plain(raw, form, path, kind, key.scheme, name)


def _wrapped(label: str, data: bytes, form: str) -> bytes:
    return text.to_pem(label, data).encode() if form == "pem" else data


def public_key(key: Key, path: Path, chosen: str | None, prepared: bool, name: str | None) -> File:
    form = format_of(path, chosen, "raw" if prepared else "pem")
    if form in PLAIN_FORMATS or prepared:
        kind = "prepared public key" if prepared else "public key"
        return File(path, _key(key, kind, key.public, path, form, name))
    if form in _LABELLED:
        return File(path, _LABELLED[form](key, None))
    return File(path, _wrapped("PUBLIC KEY", der.encode_public(key), form))


def secret_key(
    key: Key, path: Path, chosen: str | None, prepared: bool, name: str | None, part: str | None
) -> File:
    """`part` is one of SECRET_FORMS."""
    if key.secret is None:
        raise LitheError("a secret key cannot be made from a public key")
    if path == files.STANDARD:
        raise LitheError("a secret key goes only to a file, which is created with mode 0600")
    if part in ("seed", "both") and prepared:
        raise LitheError(f"a prepared key holds no seed; leave out --secret-form {part}")
    if part in ("seed", "both") and key.seed is None:
        raise LitheError("an expanded key does not give its seed back; use --secret-form expanded")

    form = format_of(path, chosen, "raw" if prepared else "pem")
    if form in _LABELLED and not prepared:
        if key.seed is None or part not in (None, "seed"):
            raise LitheError(f"a secret key in {form.upper()} is always a seed")
        return File(path, _LABELLED[form](key, key.seed), secret=True)
    if form not in PLAIN_FORMATS and not prepared:
        encoded = der.encode_secret(key, part or ("seed" if key.seed else "expanded"))
        return File(path, _wrapped("PRIVATE KEY", encoded, form), secret=True)
    if part == "both":
        raise LitheError("only PEM and DER hold both the seed and the expanded key")
    if part == "seed" and key.seed:
        return File(path, _key(key, "seed", key.seed, path, form, name), secret=True)
    kind = "prepared secret key" if prepared else "secret key"
    return File(path, _key(key, kind, key.secret, path, form, name), secret=True)


def create(new: Sequence[File]) -> None:
    """Creates all of the files or none."""
    with contextlib.ExitStack() as undo:
        for file in new:
            files.write(file.path, file.data, new_mode=0o600 if file.secret else 0o666)
            if file.path != files.STANDARD:
                undo.callback(file.path.unlink)
        undo.pop_all()


def check_signature_target(path: Path, message: Path) -> None:
    """A signature may replace only an empty file or another signature."""
    files.check_target(path)
    if not path.parent.is_dir():
        raise LitheError(f"cannot write {path}: there is no folder {path.parent}")
    if files.is_stream(path) or not path.exists():
        return
    if message.exists() and path.samefile(message):
        raise LitheError(f"{path} is the message; choose another name for the signature")
    if path.stat().st_size:
        try:
            reading.signature(path)
        except LitheError:
            raise LitheError(f"{path} exists and is no signature, so it is left alone") from None
