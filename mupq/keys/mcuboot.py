"""Images of MCUboot, and the ML-DSA signatures in them. ports/mcuboot/README.md has the format."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.catalog import header
from mupq.keys import library, reading, text
from mupq.keys.library import Key

MAX_BYTES = 256 << 20
# An image does not state its trailer. This is that of an encrypted swap of 128 sectors, at 3 writes
# of 8 bytes each.
TRAILER_BYTES = 128 * 3 * 8 + 128

_MAGIC = 0x96F3B83D
_HEADER = struct.Struct("<IIHHII")  # magic, address, and the sizes; then flags
_TLV = struct.Struct("<HH")  # a type and a length; or, before an area, a magic and its size
_PROTECTED_MAGIC, _UNPROTECTED_MAGIC = 0x6908, 0x6907
_ENCRYPTED = 0x04 | 0x08
_HASHES = {0x10: "sha256", 0x11: "sha384", 0x12: "sha512"}
_SIGNATURE_TLV, _PURE_TLV = 0x21, 0x25
_LABEL = b"Lithe MCUboot v1"
_KEY_ID_BYTES = 8
_PURE = "an image's signature is pure ML-DSA"


@dataclass(frozen=True)
class Image:
    payload: bytes  # what the hash covers: the header, the code and the protected TLVs
    tlvs: Sequence[tuple[int, bytes]]  # the unprotected ones
    rest: bytes  # the padding and the trailer of `imgtool --pad`
    digest: bytes
    is_encrypted: bool

    def mu(self, key: Key) -> bytes:
        key.check_pure(_PURE)
        return library.mu(key, [self.digest], _LABEL)

    def signatures(self, key: Key) -> list[bytes]:
        start = _start(key)
        ours = (value for kind, value in self.tlvs if kind == _SIGNATURE_TLV)
        return [value.removeprefix(start) for value in ours if value.startswith(start)]

    def signed(self, key: Key, signature: bytes, trailer: int) -> bytes:
        """With the signature in place of any earlier one by the same key."""
        start = _start(key)
        kept = (tlv for tlv in self.tlvs if not tlv[1].startswith(start))
        area = _area([*kept, (_SIGNATURE_TLV, start + signature)])
        grown = len(area) - len(_area(self.tlvs))
        # A padded image fills its slot, and must keep its trailer where it is.
        if self.rest and (
            len(self.rest) < grown + trailer or len(set(self.rest[: max(grown, 0)])) > 1
        ):
            raise LitheError(
                f"the slot has no room: {len(self.rest):,} bytes follow the image, and the "
                f"signature takes {grown:,} and the trailer {trailer:,}; see --trailer"
            )
        rest = self.rest[grown:] if grown >= 0 else self.rest[:1] * -grown + self.rest
        return self.payload + area + rest


def _start(key: Key) -> bytes:
    """All of a signature's TLV that comes before the signature."""
    return _LABEL + library.tr(key)[:_KEY_ID_BYTES] + key.public


def _area(tlvs: Sequence[tuple[int, bytes]]) -> bytes:
    body = b"".join(_TLV.pack(kind, len(value)) + value for kind, value in tlvs)
    if _TLV.size + len(body) > 0xFFFF:
        raise LitheError("the image's TLVs have no room for another signature: they hold 64 KiB")
    return _TLV.pack(_UNPROTECTED_MAGIC, _TLV.size + len(body)) + body


def _tlvs(data: bytes, at: int, magic: int) -> Iterator[tuple[int, bytes]]:
    found, size = _TLV.unpack_from(data, at)
    end, at = at + size, at + _TLV.size
    while found == magic and at < end:
        kind, length = _TLV.unpack_from(data, at)
        at += _TLV.size + length
        yield kind, struct.unpack_from(f"{length}s", data, at - length)[0]
    if found != magic or at != end:
        raise LitheError("a damaged image: its TLVs do not fill the area that they claim")


def _parse(data: bytes) -> Image:
    if data[:4] != _MAGIC.to_bytes(4, "little"):
        if data[:4] == _MAGIC.to_bytes(4, "big"):
            raise LitheError("a big-endian image, and Lithe reads only little-endian ones")
        kinds = {b":": "Intel HEX", b"\x7f": "an ELF file"}
        what = f"{kinds[data[:1]]}, not" if data[:1] in kinds else "not"
        raise LitheError(
            f"{what} an image of MCUboot; give the .bin file that `imgtool sign` makes"
        )
    _, _, header_bytes, protected_bytes, code_bytes, flags = _HEADER.unpack_from(data)
    end = header_bytes + code_bytes + protected_bytes
    if protected_bytes:
        list(_tlvs(data, end - protected_bytes, _PROTECTED_MAGIC))
    tlvs = list(_tlvs(data, end, _UNPROTECTED_MAGIC))
    hashes = [(_HASHES[kind], value) for kind, value in tlvs if kind in _HASHES]
    if len(hashes) != 1 or any(kind == _PURE_TLV for kind, _ in tlvs):
        raise LitheError("the image must have one hash, and must not be made with --pure")
    (name, digest), is_encrypted = hashes[0], bool(flags & _ENCRYPTED)
    if not is_encrypted and hashlib.new(name, data[:end]).digest() != digest:
        raise LitheError("the image was changed after imgtool made it: its hash is wrong")
    return Image(data[:end], tlvs, data[end + len(_area(tlvs)) :], digest, is_encrypted)


def read(path: Path) -> Image:
    with reading.naming(path):
        try:
            return _parse(files.read(path, MAX_BYTES))
        except files.TooLarge:
            raise LitheError(f"over {MAX_BYTES >> 20} MiB, so no image") from None
        except struct.error:
            raise LitheError("a truncated image: it ends before its TLVs do") from None


def check(image: Image, key: Key) -> None:
    """Fails unless the bootloader's check of ML-DSA and of the hash would both pass."""
    found = image.signatures(key)
    if not found:
        labels = {value[: len(_LABEL)] for kind, value in image.tlvs if kind == _SIGNATURE_TLV}
        if _LABEL in labels:
            raise LitheError("the image is signed with ML-DSA, but not by this key")
        if any(label.startswith(_LABEL[:-1]) for label in labels):
            raise LitheError("the image's signature is in a format that this release does not know")
        raise LitheError("the image has no ML-DSA signature")
    if not any(library.verify(key, image.mu(key), signature) for signature in found):
        raise LitheError("the signature is not valid for this image and key")
    if image.is_encrypted:
        raise LitheError(
            "the signature of the hash is valid, but the image is encrypted, so only the device "
            "can check that it has that hash"
        )


def key_table(keys: Sequence[Key]) -> str:
    """The C file that defines the trusted keys."""
    lines = [
        "/* The keys that MCUboot trusts, written by lithe. */",
        '#include "lithe_mcuboot.h"',
        "",
    ]
    lines.append("const lithe_mcuboot_key lithe_mcuboot_keys[] = {")
    for key in keys:
        key.check_pure(_PURE)
        library.check_public(key)
        lines += [f"    {{&{header.scheme_symbol(key.scheme)}, {{"]
        lines += [f"    {row}" for row in text.array_rows(library.tr(key))] + ["    }},"]
    return "\n".join([*lines, "};", f"const size_t lithe_mcuboot_key_count = {len(keys)};\n"])
