"""Verify the ML-DSA signature of a file.

  lithe verify public.pem firmware.bin firmware.sig

The exit status is 0 only for a valid signature.
"""

import argparse
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.commands import _keys
from mupq.keys import library, reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _keys.add_message(parser, "a public key, a certificate or a secret key, in any format")
    parser.add_argument("signature", type=Path, metavar="SIGNATURE", help="raw, hex or Base64")


def run(args: argparse.Namespace) -> int:
    _keys.inputs(args, args.key, args.message, args.signature)
    key = _keys.read(args.key, args)
    signature = reading.signature(args.signature, key.scheme)
    if not library.verify(key, _keys.mu(key, args), signature):
        raise LitheError("the signature is not valid for this message, key and context")
    print(f"valid {key.scheme.upper()} signature")
    return 0
