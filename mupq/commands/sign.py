"""Sign a file with an ML-DSA secret key.

  lithe sign secret.pem firmware.bin -o firmware.sig

The signature is raw bytes, as OpenSSL writes it, unless the file ends in .hex, .b64url, .h or .c.
"""

import argparse
import secrets
import sys
from pathlib import Path

from mupq import output
from mupq.base import files
from mupq.base.errors import LitheError
from mupq.commands import _keys
from mupq.keys import library, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _keys.add_message(parser, "a secret key or a seed, in any format")
    parser.add_argument(
        "-o", "--output", type=Path, default=files.STANDARD, metavar="FILE", help="default: stdout"
    )
    parser.add_argument(
        "--format", choices=writing.PLAIN_FORMATS, help="default: by the file's ending, else raw"
    )
    parser.add_argument(
        "--name", type=_keys.identifier, help="of a C array (default: that of its file)"
    )
    parser.add_argument(
        "--deterministic", action="store_true", help="the same signature each time; default: hedged"
    )


def run(args: argparse.Namespace) -> int:
    inputs = _keys.inputs(args, args.key, args.message)
    key = _keys.read_secret(args.key, args)
    form = writing.format_of(args.output, args.format, "raw")
    if form == "raw" and args.output == files.STANDARD and sys.stdout.isatty():
        raise LitheError("a raw signature is not for a terminal; give -o FILE or --format hex")
    writing.check_signature_target(args.output, args.message)

    rnd = b"" if args.deterministic else secrets.token_bytes(library.RND_BYTES)
    signature = library.sign(key, _keys.mu(key, args), rnd)
    data = writing.plain(signature, form, args.output, "signature", key.scheme, args.name)
    output.write(args.output, data, inputs)
    return 0
