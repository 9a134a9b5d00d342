"""The options that the drivers share, and what they select."""

import argparse
import contextlib
import dataclasses
import functools
import math
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from mupq.base import files, process
from mupq.base.errors import LitheError
from mupq.bench import driver, pipeline
from mupq.catalog import boards, implementations, inputs, select
from mupq.images import build
from mupq.results import store
from mupq.run import flash, runners
from mupq.run.emulators import EMULATORS

# The exit status when all went well, but the answer is no.
OVER_LIMIT = 3

_LEAST_STACK = 512  # as in common/cpu/stack.ld
_MOST_WORK = 64 << 10  # more than any implementation can use

# The options that only a board or its build can follow.
_FOR_BOARDS = (
    *("uart", "runner", "flasher", "lto", "stack_bytes", "ram", "clock", "opencm3", "impl_dir"),
    *("prepared", "work", "scheduler", "shared_code"),
)


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"'{text}' is no whole number from 1 to 1000000")
    return int(text)


def positive(text: str) -> int:
    if not text.replace("_", "").isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def flags(text: str) -> str:
    """Words as a shell would split them, though none ever runs or expands them."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r}: {error}") from None
    if not "".join(words).isprintable():
        raise argparse.ArgumentTypeError(f"{text!r} holds a control character")
    plain = " ".join(text.split())
    return plain if shlex.split(plain) == words else shlex.join(words)


def output_file(text: str) -> Path:
    if text.endswith("/") or not text:
        raise argparse.ArgumentTypeError(f"'{text}' is no name of a file")
    return Path(text)


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= 86400:
        raise argparse.ArgumentTypeError(f"'{text}' is no number of seconds up to 86400")
    return value


def byte_size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,10}(?:\.\d+)?) *(?:([km])i?)?b?", text.strip().lower())
    size = float(match[1]) * {None: 1, "k": 1 << 10, "m": 1 << 20}[match[2]] if match else 0
    if size < 1 or (match and "." in match[1] and not match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is no size such as 8192, 8K or 6.5KiB")
    return int(size)


def byte_sizes(text: str) -> list[int]:
    sizes = [byte_size(name) for name in names(text)]
    if max(sizes) > _MOST_WORK:
        raise argparse.ArgumentTypeError(f"'{text}' holds a size over {_MOST_WORK >> 10}K")
    return sizes


def ram_size(text: str) -> int:
    size = byte_size(text)
    if size % 1024 or size > 1 << 24:
        raise argparse.ArgumentTypeError(f"'{text}' is no whole number of KiB up to 16M")
    return size


def add_selection(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "schemes",
        nargs="*",
        metavar="SCHEME",
        help=f"default: {', '.join(select.schemes())}; also dilithium2, 3, 5 and their -aes forms",
    )
    add("--exclude", action="store_true", help="run every scheme but those named")
    help_text = "default: the main ones"
    add("--impl", action="extend", type=names, default=[], metavar="NAME[,NAME]", help=help_text)
    help_text = "run every implementation, and round 3.1 unless schemes are named"
    add("--all", action="store_true", help=help_text)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    help_text = "simulations at a time (default: one for each core)"
    parser.add_argument("-j", "--jobs", type=count, default=process.cores(), help=help_text)


def megahertz(text: str) -> int:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,3})(?:\.0*)? *(?:mhz)?", text.strip().lower())):
        raise argparse.ArgumentTypeError(f"'{text}' is no whole number of MHz, such as 168")
    return int(match[1])


def add_clock(add: Callable[..., object], default: str = "the board's benchmark clock") -> None:
    help_text = f"the core's clock, with the wait states that flash then needs (default: {default})"
    add("--clock", type=megahertz, metavar="MHZ", help=help_text)


def add_impl_dir(add: Callable[..., object]) -> None:
    help_text = "a pqm4 or PQClean folder SCHEME/IMPL, or all those of a scheme or a checkout"
    add("--impl-dir", action="append", default=[], type=Path, metavar="FOLDER", help=help_text)


def add_shared_code(add: Callable[..., object]) -> None:
    help_text = "build folders with the Keccak, SHA-2 and AES of this pqm4 (default: Lithe's)"
    add("--shared-code", type=Path, metavar="CHECKOUT", help=help_text)


def shared_code(args: argparse.Namespace) -> str:
    given = args.shared_code
    if given and not (str(given).isprintable() and (given / "mk/crypto.mk").is_file()):
        raise LitheError(f"--shared-code {str(given)!r} is no checkout of pqm4")
    return str(given.resolve()) if given else ""


def add_building(parser: argparse.ArgumentParser) -> None:
    """What to run and how to build it."""
    add_selection(parser)
    add_impl_dir(parser.add_argument)
    add = parser.add_argument_group("building").add_argument
    add("-p", "--platform", default=boards.DEFAULT, help="default: %(default)s")
    add_clock(add)
    add(
        "-o",
        "--opt",
        choices=build.OPTS,
        help="-O3, -Os or -O0 (default: the implementation's own)",
    )
    add("-l", "--lto", action="store_true", help="link-time optimisation")
    add("--no-aio", action="store_true", help="accepted as in pqm4; files always compile apart")
    add("--keccak", choices=("platform", "portable"), default="platform", help="default: platform")
    add("--aes", choices=("platform", "software"), default="platform", help="default: platform")
    add("--cflags", type=flags, default="", help="for the compiler, as in --cflags=-DX")
    add("--stack-bytes", type=byte_size, metavar="SIZE", help="give the stack only this much")
    add("--ram", type=ram_size, metavar="SIZE", help="stand for a part with this much RAM")
    add("--opencm3", type=Path, metavar="FOLDER", help="take the drivers from this libopencm3")
    add_shared_code(add)


def add_board(add: Callable[..., object]) -> None:
    add("-u", "--uart", metavar="PORT", help="flash a board and read this port (default: simulate)")
    add("--flasher", choices=flash.FLASHERS, help="with --uart (default: the board's usual one)")
    add_timeout(add)


def add_timeout(add: Callable[..., object]) -> None:
    add(
        "--timeout",
        type=seconds,
        default=runners.DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the longest silence, in the board's own time (default: %(default)g)",
    )


def add_target(parser: argparse.ArgumentParser) -> None:
    """What to run, how to build it and where to run it."""
    add_building(parser)
    add = parser.add_argument_group("running").add_argument
    add_board(add)
    add("--runner", choices=("sim", "board", *EMULATORS), help="default: the board's usual one")
    add_jobs(parser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 0xFFFF:
        raise argparse.ArgumentTypeError(f"'{text}' is no port from 0 to 65535")
    return int(text)


def add_gdb(parser: argparse.ArgumentParser) -> None:
    help_text = "wait for gdb on this port of 127.0.0.1; 0 takes any free one"
    parser.add_argument("--gdb", type=_port, metavar="PORT", help=help_text)


def add_iterations(add: Callable[..., object]) -> None:
    help_text = "inputs to time (default: %(default)s, one balanced set; more add random ones)"
    add("-i", "--iterations", type=count, default=inputs.SET_SIZE, metavar="N", help=help_text)


def add_unused_iterations(parser: argparse.ArgumentParser) -> None:
    help_text = "accepted as in pqm4; it affects only benchmarks"
    parser.add_argument("-i", "--iterations", type=count, metavar="N", help=help_text)


def add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--results",
        type=Path,
        default=store.DEFAULT_FOLDER,
        metavar="FOLDER",
        help="where results are stored (default: %(default)s)",
    )


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-strict",
        dest="strict",
        action="store_false",
        help="ignore data addresses: no alignment faults or penalties, and no check of CPACR",
    )


def add_direct_calls(parser: argparse.ArgumentParser, iterations: int) -> None:
    """For the commands that call into a _test.elf."""
    add = parser.add_argument
    help_text = f"how many inputs to run (default: {iterations}; a set has {inputs.SET_SIZE})"
    add("-i", "--iterations", type=count, default=iterations, help=help_text)
    add("--inputs", choices=inputs.SETS, default=inputs.SETS[0], help="default: %(default)s")
    add("-o", "--opt", choices=build.OPTS, help="for what is built (default: its own level)")
    add_clock(add, "that of each image")
    add_strict(parser)


def add_filters(parser: argparse.ArgumentParser) -> None:
    """For the commands that read stored results."""
    listing = functools.partial(parser.add_argument, action="extend", type=names, default=[])
    for option in ("--scheme", "--impl"):
        listing(option, metavar="NAME[,NAME]", help="only these")
    listing("-p", "--platform", help="only this board")


def talking_beside(outputs: Sequence[Path]) -> contextlib.AbstractContextManager[object]:
    """What is printed in the block stays out of an output that may be standard output."""
    shared = any(map(files.is_stream, outputs))
    return contextlib.redirect_stdout(sys.stderr if shared else sys.stdout)


def status(verdict: driver.Verdict) -> int:
    return {"passed": 0, "failed": 1, "nothing fits": OVER_LIMIT}[verdict]


def complain(messages: Sequence[str]) -> int:
    """Prints each as an error. Returns the exit status."""
    for message in messages:
        print(f"error: {message}", file=sys.stderr)
    return int(bool(messages))


def targets(args: argparse.Namespace, platform: str | None = None) -> list[select.Target]:
    platform, every_row = platform or args.platform, args.all
    if platform == boards.HOST:
        chosen = select.targets(
            args.schemes, args.impl, exclude=args.exclude, every_row=every_row, papers=every_row
        )
        return [t for t in chosen if args.impl or implementations.find(t.implementation).portable]
    rows = functools.partial(
        select.targets,
        exclude=args.exclude,
        every_row=every_row,
        papers=every_row,
        platform=platform,
    )
    if "impl_dir" not in args:
        return rows(args.schemes, args.impl)
    return select.with_folders(
        args.schemes, args.impl, args.impl_dir, exclude=args.exclude, every_row=every_row, rows=rows
    )


def config(args: argparse.Namespace, iterations: int = 1, *, on_host: bool = False) -> build.Config:
    if args.platform == boards.HOST and on_host:
        for option in (option for option in _FOR_BOARDS if getattr(args, option, None)):
            raise LitheError(f"--{option.replace('_', '-')} does not go with -p {boards.HOST}")
        return build.Config(boards.HOST, args.opt, cflags=args.cflags)
    if args.ram:
        boards.find(args.platform).check_resizable_ram()
    room = args.ram or boards.find(args.platform).ram.size
    if args.stack_bytes and not _LEAST_STACK <= args.stack_bytes <= room:
        raise LitheError(f"--stack-bytes must be from {_LEAST_STACK} to {room:,} on this board")
    if args.opencm3 and not (str(args.opencm3).isprintable() and (args.opencm3 / "lib").is_dir()):
        raise LitheError(f"--opencm3 {str(args.opencm3)!r} is no folder of a built libopencm3")
    return build.Config(
        platform=boards.find(args.platform).id,
        opt=args.opt,
        lto=args.lto,
        portable_keccak=args.keccak == "portable",
        software_aes=args.aes == "software",
        opencm3=str(args.opencm3.resolve()) if args.opencm3 else "",
        shared_code=shared_code(args),
        cflags=args.cflags,
        stack_bytes=args.stack_bytes,
        ram=args.ram,
        clock=args.clock,
        outside=tuple(str(place.resolve()) for place in getattr(args, "impl_dir", ())),
        default_iterations=iterations if args.uart else 1,
    )


def runner(args: argparse.Namespace) -> runners.Runner:
    if args.platform == boards.HOST:
        return runners.Host()
    return runners.choose(args.runner, args.platform, args.uart, args.flasher, args.timeout)


def check(args: argparse.Namespace, kind: str, test: driver.Check) -> int:
    """Runs a test on each target's image of a kind. Returns the exit status."""
    built, chosen, where = config(args), targets(args), runner(args)
    if args.gdb is not None:
        if not isinstance(where, runners.Simulator) or len(chosen) > 1:
            raise LitheError("--gdb needs the simulator, and one implementation of one scheme")
        where = dataclasses.replace(where, gdb=args.gdb)
    workers = 1 if args.gdb is not None else how(args).workers
    return status(driver.check(built, chosen, where, kind, test, workers))


def how(args: argparse.Namespace) -> pipeline.How:
    """A board runs one job at a time."""
    workers = 1 if getattr(args, "uart", None) else args.jobs
    return pipeline.How(
        workers, getattr(args, "results", None), getattr(args, "scheduler", "") or ""
    )
