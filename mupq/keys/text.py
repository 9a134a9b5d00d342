"""Bytes as text: PEM, hex, Base64 and C arrays. Errors never quote a file, which may be secret."""

import base64
import contextlib
import re
import textwrap
from collections.abc import Callable
from typing import TypeVar

from mupq.base import files
from mupq.base.errors import LitheError

_T = TypeVar("_T")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))  # the last ends a file under DOS
_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 -]{1,40}?)-----")
_COMMENT = re.compile(r"/\*(?s:.*?)(?:\*/|\Z)|(?://|#)[^\r\n]*")


def decode(data: bytes) -> str | None:
    """The text of a file, or None if it is binary."""
    text = files.decode(data).translate(_INVISIBLE)
    # Random bytes are 38% printable, so 32 of them pass about once in 10^11.
    is_plain = text and len(re.findall(r"[ -~\s]", text)) >= 0.95 * len(text)
    return text if is_plain or _BEGIN.search(text) else None


def _unescaped(text: str) -> str:
    """A CI system's secret often has a backslash and a letter in place of each line break."""
    return re.sub(r"\\+[rn]", "\n", text).replace("\\/", "/")


def from_base64(text: str) -> bytes | None:
    """In either alphabet, with or without padding and quotes."""
    letters = "".join(_unescaped(text).split()).strip("\"'").rstrip("=")
    try:
        return base64.b64decode(letters + "=" * (-len(letters) % 4), b"-_", validate=True)
    except ValueError:
        return None


def to_base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def pem_blocks(text: str) -> list[tuple[str, str]]:
    """The label and the body of each block. Text round them is ignored."""
    _, *pieces = _BEGIN.split(text)
    blocks = []
    for label, rest in zip(pieces[::2], pieces[1::2], strict=True):
        body, end, _ = rest.partition(f"-----END {label}-----")
        if not end:
            raise LitheError(f"truncated: the line -----END {label}----- is missing")
        blocks.append((label, body))
    return blocks


def _strays(text: str) -> float:
    """The share of characters that are no hex digits."""
    return len(re.findall(r"[^0-9a-fA-F\s]", text)) / max(len("".join(text.split())), 1)


def _from_hex(text: str) -> bytes:
    """Hex with any separators, or the bytes of a C array."""
    code = _COMMENT.sub(" ", text)
    if "{" in code:
        code, end, rest = code.partition("{")[2].partition("}")
        if not end or "{" in rest:
            raise LitheError("not exactly one whole C array")
        code = re.sub(r"\b0[xX](?=\w\b)", "0x0", code)
    digits = re.sub(r"\b0[xX]|[\s:,]", "", code)
    if _strays(digits) > 0.1:
        raise LitheError("text, but not PEM, JWK, hex, Base64 or a C array")
    if _strays(digits):
        raise LitheError("hex with other characters in it; put # before a line of comment")
    if len(digits) % 2:
        raise LitheError(f"truncated: an odd number of hex digits, {len(digits):,}")
    return bytes.fromhex(digits)


def read(text: str, take: Callable[[bytes], _T]) -> _T:
    """What `take` makes of the bytes that the text spells. Base64 may open as hex and a comment do,
    so each reading is tried until `take` accepts one."""
    # One slip in a file of hex must not turn it into Base64, where two in three are strays.
    data = from_base64(text) if _strays(text) > 0.25 else None
    if data is None:
        return take(_from_hex(text))
    try:
        return take(data)
    except LitheError:
        with contextlib.suppress(LitheError):
            return take(_from_hex(text))
        raise


def to_pem(label: str, data: bytes) -> str:
    lines = textwrap.wrap(base64.b64encode(data).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])


def array_rows(data: bytes) -> list[str]:
    rows = (data[at : at + 16] for at in range(0, len(data), 16))
    return ["    " + " ".join(f"{byte:#04x}," for byte in row) for row in rows]


def to_array(name: str, description: str, data: bytes) -> str:
    """A header. Prepared keys are read fastest when aligned."""
    return "\n".join(
        [
            f"/* {description}, written by lithe. */",
            "#include <stdint.h>",
            "",
            "#ifdef __GNUC__",
            "__attribute__((aligned(4)))",
            "#endif",
            f"static const uint8_t {name}[{len(data)}] = {{",
            *array_rows(data),
            "};\n",
        ]
    )
