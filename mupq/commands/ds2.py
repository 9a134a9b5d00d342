"""Make and check n-of-n DS2 signatures among microcontrollers (research code).

Research code with no published proof, and no NIST category: obtain an independent
review before you protect anything of value. It is designed so that a malicious
coordinator and n - 1 corrupt signers cannot sign what the last signer never approved.
The signers here approve every message. It differs from Shapoval's thesis in its
parameters, its narrow commitment key and a UART in place of the radio, and works with
neither that nor ML-DSA. See docs/ds2.md.
"""

import argparse
import sys
from pathlib import Path

from mupq import output
from mupq.base import files
from mupq.base.errors import LitheError
from mupq.bench import pipeline
from mupq.catalog import boards
from mupq.commands import _actions, _options
from mupq.ds2 import (
    bench,
    firmware,
    keys,
    library,
    sessions,
    signers,
    store,
)
from mupq.ds2.library import Shape
from mupq.images.build import Config
from mupq.report import terminal

_DEFAULT_SIGNERS = 3
_CAUTION = "Research code with no published proof; see `lithe ds2 --help` and docs/ds2.md."


def _add_platform(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-p",
        "--platform",
        choices=store.BOARDS,
        default=boards.DEFAULT,
        help="the simulated board (default: %(default)s)",
    )
    _options.add_clock(parser.add_argument, "the benchmark clock where cycles are shown")


def _add_where(parser: argparse.ArgumentParser, *, uarts: bool = True) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--runner",
        choices=("sim", "host"),
        default="sim",
        help="run the signers on simulated boards (the default) or as processes",
    )
    if uarts:
        help_text = "a board that runs the signer firmware; give one for each signer"
        either.add_argument("-u", "--uart", action="append", metavar="PORT", help=help_text)
    _add_platform(parser)
    add = parser.add_argument
    add("--build", choices=firmware.BUILDS, default="small", help="to simulate (default: small)")
    add(
        "--timeout",
        type=_options.seconds,
        default=signers.DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the longest silence of a board or process (default: %(default)g)",
    )


def _add_shape(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    help_text = f"2 to 16, or to 10 at 4x4 (default: one for each port, or {_DEFAULT_SIGNERS})"
    add("-n", "--signers", type=_options.count, metavar="N", help=help_text)
    add("--set", choices=library.SETS, default="4x4", help="(k, l) (default: %(default)s)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = _actions.of(parser, _CAUTION)
    parser.set_defaults(uart=None)

    sub = action(_keygen)
    sub.add_argument("keys", type=Path, metavar="KEYS", help="a new folder")
    _add_shape(sub)
    _add_where(sub)

    sub = action(_sign)
    sub.add_argument("keys", type=Path, metavar="KEYS", help="the folder from keygen")
    sub.add_argument("message", type=Path, metavar="FILE", help="every pass sends all of it")
    sub.add_argument("-o", "--output", type=Path, metavar="SIGNATURE", help="default: FILE.sig")
    sub.add_argument("-f", "--force", action="store_true", help="replace an existing SIGNATURE")
    _add_where(sub)

    sub = action(_verify)
    sub.add_argument("key", type=Path, metavar="KEY", help=f"{keys.PUBLIC_KEY}, or its folder")
    sub.add_argument("message", type=Path, metavar="FILE")
    sub.add_argument(
        "signature", type=Path, nargs="?", metavar="SIGNATURE", help="default: FILE.sig"
    )
    help_text = "verify on this computer (the default) or on a simulated board"
    sub.add_argument("--runner", choices=("host", "sim"), default="host", help=help_text)
    _add_platform(sub)

    sub = action(_status)
    sub.add_argument("keys", type=Path, nargs="?", metavar="KEYS", help="not needed with -u")
    _add_where(sub)

    sub = action(_demo)
    _add_shape(sub)
    _add_where(sub, uarts=False)

    sub = action(_bench)
    sub.add_argument(
        "-n",
        "--signers",
        type=_options.count,
        default=bench.SIGNERS,
        metavar="N",
        help="default: %(default)s",
    )
    sub.add_argument("--set", choices=library.SETS, action="append", help="default: all")
    sub.add_argument("--update", action="store_true", help="write today's figures to the budget")
    _options.add_results(sub)
    _options.add_jobs(sub)
    _add_platform(sub)


def run(args: argparse.Namespace) -> int:
    if args.clock and (args.uart or getattr(args, "runner", "sim") != "sim"):
        raise LitheError("--clock sets the clock of simulated boards, so it needs --runner sim")
    return int(args.action(args))


def _where(args: argparse.Namespace) -> signers.Where:
    return signers.Where(
        args.uart or (), args.runner, args.platform, args.build, args.timeout, args.clock
    )


def _shape(args: argparse.Namespace) -> Shape:
    return Shape(library.SETS[args.set], args.signers or len(args.uart or ()) or _DEFAULT_SIGNERS)


def _signature_path(given: Path | None, message: Path) -> Path:
    return given or Path(f"{message}.sig")


def _keygen(args: argparse.Namespace) -> int:
    """Relay key generation among the signers."""
    sessions.make_key(args.keys, _shape(args), _where(args))
    print(f"public key: {args.keys / keys.PUBLIC_KEY}")
    print(f"tr: {library.key_hash(keys.load_public_key(args.keys)).hex()}")
    return 0


def _sign(args: argparse.Namespace) -> int:
    """Coordinate passes until every signer has accepted one."""
    message, path = sessions.read_message(args.message), _signature_path(args.output, args.message)
    sessions.check_output(path, args.message, args.keys, replace=args.force)
    outcome = sessions.sign(args.keys, message, _where(args))
    output.write(path, outcome.result)
    print(f"{path}: {sessions.describe(outcome)}", file=sys.stderr)
    return 0


def _verify(args: argparse.Namespace) -> int:
    """Check a signature. The exit status is 0 only if it is valid."""
    path = _signature_path(args.signature, args.message)
    files.check_apart(args.key, args.message, path)
    key, message = keys.load_public_key(args.key), sessions.read_message(args.message)
    signature = keys.load_signature(path, Shape.of(key))
    print(
        sessions.verify(
            signature, message, key, args.runner, Config(args.platform, clock=args.clock)
        )
    )
    return 0


def _status(args: argparse.Namespace) -> int:
    """Ask signers for their share's index, their passes and tr, the hash of their public key."""
    print(*sessions.statuses(args.keys, _where(args)), sep="\n")
    return 0


def _demo(args: argparse.Namespace) -> int:
    """Make a key, restart the signers, sign and verify, in a temporary folder."""
    print(_CAUTION, file=sys.stderr)
    for line in sessions.demo(_shape(args), _where(args)):
        print(line)
    return 0


def _bench(args: argparse.Namespace) -> int:
    """Measure signer and verifier on the simulated board. Fails if a figure is over its budget."""
    shapes = [
        Shape(library.SETS[name], args.signers) for name in dict.fromkeys(args.set or library.SETS)
    ]
    config = Config(args.platform, clock=args.clock)
    results = pipeline.results(bench.requests(shapes, config), _options.how(args))
    terminal.show(bench.table(results))
    (bench.update_budget if args.update else bench.check_budget)(results)
    return 0
