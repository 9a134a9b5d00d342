"""Make an ML-DSA key pair, or write a key again in another format.

  lithe keygen -s ml-dsa-65 --secret secret.pem --public public.pem
  lithe keygen --from public.pem --public public_key.h --prepared

A file's ending picks its format: .pem, .der, .jwk, .cbor, .hex, .b64url, .bin or .raw, and .h or
.c for a C array.
No file is ever replaced, and a secret key gets mode 0600.
"""

import argparse
import secrets
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.commands import _keys
from mupq.keys import library, writing

_DEFAULT_SCHEME = "ml-dsa-65"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _keys.add_reading(parser, f"default: {_DEFAULT_SCHEME}, or that of --from")
    parser.add_argument("--secret", type=Path, metavar="FILE", help="where the secret key goes")
    parser.add_argument(
        "--public", type=Path, metavar="FILE", help="where the public key goes; - for stdout"
    )
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="KEY", help="use this key or seed"
    )
    parser.add_argument(
        "--format", choices=writing.FORMATS, help="default: by the file's ending, else pem"
    )
    parser.add_argument(
        "--secret-form",
        choices=writing.SECRET_FORMS,
        help="default: seed in PEM and DER if it is known, else expanded",
    )
    parser.add_argument(
        "--prepared", action="store_true", help="write prepared keys: raw, hex or a C array"
    )
    parser.add_argument(
        "--name", type=_keys.identifier, help="of a C array (default: that of its file)"
    )


def run(args: argparse.Namespace) -> int:
    if not args.source and not args.secret:
        raise LitheError("give --secret FILE for a new key, or --from KEY for one that you have")
    if not args.secret and not args.public:
        raise LitheError("give --public FILE, --secret FILE or both")
    if args.secret and args.public and args.secret.resolve() == args.public.resolve():
        raise LitheError("--secret and --public name the same file")

    if args.source:
        _keys.inputs(args, args.source)
        key = _keys.read(args.source, args)
    else:
        seed = secrets.token_bytes(library.SEED_BYTES)
        key = library.from_seed(args.scheme or _DEFAULT_SCHEME, seed)
    style = (args.format, args.prepared, args.name)
    files = [writing.secret_key(key, args.secret, *style, args.secret_form)] if args.secret else []
    files += [writing.public_key(key, args.public, *style)] if args.public else []
    writing.create(files)
    return 0
