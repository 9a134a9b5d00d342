"""Add an ML-DSA signature to an image of MCUboot, or check one.

  lithe mcuboot trust public.pem -o lithe_keys.c
  lithe mcuboot sign secret.pem app.signed.bin -o app.pq.bin
  lithe mcuboot verify public.pem app.pq.bin

The image comes from `imgtool sign`. See ports/mcuboot/README.md.
"""

import argparse
import secrets
from pathlib import Path

from mupq import output
from mupq.base.errors import LitheError
from mupq.commands import _actions, _keys, _options
from mupq.keys import library, mcuboot, reading


def _add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", required=True, help="- for stdout"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = _actions.of(parser)
    sub = action(_trust)
    sub.add_argument(
        "keys", type=Path, nargs="+", metavar="KEY", help="a public key, in any format"
    )
    _keys.add_reading(sub)
    _add_output(sub)

    for function in (_sign, _mu, _verify):
        sub = action(function)
        sub.add_argument("key", type=Path, metavar="KEY", help="in any format")
        sub.add_argument("image", type=Path, metavar="IMAGE", help="a .bin file from imgtool")
        _keys.add_reading(sub)
        if function is not _verify:
            _add_output(sub)
        if function is _sign:
            help_text = "what another signer made of mu; KEY may then be the public key"
            sub.add_argument("--signature", type=Path, metavar="FILE", help=help_text)
            sub.add_argument(
                "--trailer",
                type=_options.positive,
                default=mcuboot.TRAILER_BYTES,
                metavar="BYTES",
                help="what MCUboot needs at the end of a padded image (default: %(default)s)",
            )


def _trust(args: argparse.Namespace) -> int:
    """Write the C file of the keys that the bootloader trusts."""
    inputs = _keys.inputs(args, *args.keys)
    table = mcuboot.key_table([_keys.read(path, args) for path in args.keys])
    output.write(args.output, table, inputs)
    return 0


def _sign(args: argparse.Namespace) -> int:
    """Add a signature to an image, beside those of other keys."""
    inputs = _keys.inputs(args, args.key, args.image, args.signature)
    key = (_keys.read if args.signature else _keys.read_secret)(args.key, args)
    image = mcuboot.read(args.image)
    if args.signature:
        signature = reading.signature(args.signature, key.scheme)
        if not library.verify(key, image.mu(key), signature):
            raise LitheError(f"{args.signature} is not valid for this image and key")
    else:
        signature = library.sign(key, image.mu(key), secrets.token_bytes(library.RND_BYTES))
    output.write(args.output, image.signed(key, signature, args.trailer), inputs)
    return 0


def _mu(args: argparse.Namespace) -> int:
    """Write the 64 bytes of mu, for a signer that holds the secret key elsewhere."""
    inputs = _keys.inputs(args, args.key, args.image)
    key = _keys.read(args.key, args)
    output.write(args.output, mcuboot.read(args.image).mu(key), inputs)
    return 0


def _verify(args: argparse.Namespace) -> int:
    """Check an image's hash, and its signature under a key."""
    _keys.inputs(args, args.key, args.image)
    key, image = _keys.read(args.key, args), mcuboot.read(args.image)
    mcuboot.check(image, key)
    print(f"valid {key.scheme.upper()} signature")
    return 0


def run(args: argparse.Namespace) -> int:
    status: int = args.action(args)
    return status
