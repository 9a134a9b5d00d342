"""The options that the commands that read keys share."""

import argparse
import codecs
import functools
import getpass
import os
import re
import sys
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.keys import library, reading

_PASSWORD = "LITHE_PASSWORD"


def identifier(word: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", word):
        raise argparse.ArgumentTypeError(f"'{word}' is not a name in C")
    return word


def _context(data: bytes) -> bytes:
    if len(data) > library.MAX_CONTEXT_BYTES:
        raise argparse.ArgumentTypeError(
            f"{len(data)} bytes, but a context has at most {library.MAX_CONTEXT_BYTES}"
        )
    return data


def _hex_context(word: str) -> bytes:
    try:
        return _context(bytes.fromhex(word.lower().removeprefix("0x").replace(":", " ")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{word}' is not pairs of hex digits") from None


def add_reading(
    parser: argparse.ArgumentParser,
    scheme_help: str = "refuse a key of another level; a bare seed needs it",
) -> None:
    parser.add_argument("-s", "--scheme", type=str.lower, choices=library.SCHEMES, help=scheme_help)
    parser.add_argument(
        "--password-file",
        type=Path,
        metavar="FILE",
        help=f"its first line opens an encrypted key (default: ${_PASSWORD}, or a prompt)",
    )


def _password(key: Path, file: Path | None) -> bytes:
    if file:
        with reading.naming(file):
            data = files.read(file, 1 << 20)
        # Text in UTF-8 is taken as it is, so that no guess at an encoding can change a password.
        if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = files.decode(data).encode()
        return next(iter(data.splitlines()), b"")
    if _PASSWORD in os.environ:
        return os.fsencode(os.environ[_PASSWORD])
    if sys.stdin is None or not sys.stdin.isatty():
        raise LitheError(f"an encrypted key; give --password-file FILE, or set {_PASSWORD}")
    try:
        return getpass.getpass(f"Password of {key}: ").encode()
    except EOFError:
        raise LitheError("an encrypted key, and no password was given") from None


def inputs(args: argparse.Namespace, *paths: Path | None) -> list[Path]:
    """All that the command reads, of which no two may be one stream."""
    found = list(filter(None, (*paths, args.password_file)))
    files.check_apart(*found)
    return found


def read(path: Path, args: argparse.Namespace) -> library.Key:
    password = functools.cache(lambda: _password(path, args.password_file))
    return reading.key(path, args.scheme, password)


def read_secret(path: Path, args: argparse.Namespace) -> library.Key:
    key = read(path, args)
    if key.secret is None:
        raise LitheError(f"{path}: a public key; signing needs the secret key")
    return key


def add_message(parser: argparse.ArgumentParser, key_help: str) -> None:
    parser.add_argument("key", type=Path, metavar="KEY", help=key_help)
    parser.add_argument("message", type=Path, metavar="MESSAGE", help="a file, or - for stdin")
    add_reading(parser)
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--context",
        type=lambda word: _context(os.fsencode(word)),
        metavar="TEXT",
        help="what the signature is for; signer and verifier must give the same",
    )
    group.add_argument("--context-hex", dest="context", type=_hex_context, metavar="HEX")
    parser.add_argument(
        "--prehash",
        type=str.lower,
        choices=list(library.HASHES),
        metavar="HASH",
        help=f"HashML-DSA, with one of: {', '.join(library.HASHES)}",
    )


def mu(key: library.Key, args: argparse.Namespace) -> bytes:
    if key.prehash and args.prehash not in (None, key.prehash):
        raise LitheError(f"{args.key}: a key for HashML-DSA with {key.prehash} alone")
    prehash = args.prehash or key.prehash
    return library.mu(key, reading.message(args.message), args.context or b"", prehash)
