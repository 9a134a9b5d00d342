"""What a user does with DS2: make a key, sign a file, verify it, and ask the signers."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.catalog import timing
from mupq.ds2 import keys, library, measure, progress, rounds, signers, store
from mupq.ds2.library import Coordinator, Shape
from mupq.ds2.signers import Where
from mupq.images.build import Config

_LONGEST_MESSAGE = 1 << 20


def read_message(path: Path) -> bytes:
    try:
        return files.read(path, _LONGEST_MESSAGE)
    except files.TooLarge:
        raise LitheError(
            f"{path} is over 1 MiB, and a message goes to every signer in every pass; "
            "sign a manifest that holds its hash"
        ) from None


def check_output(output: Path, message: Path, folder: Path, *, replace: bool) -> None:
    """A signature may replace only another signature."""
    if not output.parent.is_dir() or output.is_dir():
        raise LitheError(f"cannot write a file at {output}")
    files.check_target(output)
    if output.is_file() and not files.is_stream(output):
        if any(map(output.samefile, [message, *keys.files(folder)])):
            raise LitheError(f"{output} is the message, or part of the key")
        if output.stat().st_size not in (0, *library.signature_lengths()):
            raise LitheError(f"{output} exists and is no DS2 signature, so it is left alone")
        if not replace:
            raise LitheError(f"{output} exists; --force replaces it")


def make_key(folder: Path, shape: Shape, where: Where) -> None:
    print(f"{shape.n} signers at {shape.set}, on {where}", file=sys.stderr)
    with keys.creating(folder, on_boards=bool(where.uarts)) as draft:
        for index in range(0 if where.uarts else shape.n):
            store.create(keys.store_path(draft, index))
        with signers.connect(where, shape, draft) as members, progress.showing(shape.n) as watch:
            rounds.run(
                Coordinator.keygen(shape),
                members.links,
                names=members.names,
                watch=watch,
                save_group=lambda group: keys.save_group(draft, group),
            )


def sign(folder: Path, message: bytes, where: Where) -> rounds.Outcome:
    coordinator = Coordinator.sign(keys.load_group(folder), message)
    shape = coordinator.shape
    with signers.connect(where, shape, folder) as found, progress.showing(shape.n) as watch:
        members = found.by_share() if where.uarts else found
        return rounds.run(coordinator, members.links, names=members.names, watch=watch)


def describe(outcome: rounds.Outcome) -> str:
    passes = f"{outcome.passes} pass{'es' * (outcome.passes > 1)}"
    return f"a signature of {len(outcome.result):,} bytes, in {passes}"


def verify(signature: bytes, message: bytes, key: bytes, runner: str, config: Config) -> str:
    """Raises unless it is valid. `runner` is "sim" or "host"."""
    shape, how = Shape.of(key), ""
    if runner == "sim":
        cost = measure.verify_on_board(signature, message, key, config)
        valid, basis = cost.valid, timing.label(timing.MODEL, config.mhz, config.platform)
        how = f" ({cost.cycles:,} modelled cycles, {cost.ram:,} bytes of RAM; {basis})"
    else:
        valid = library.verify(signature, message, key)
    if not valid:
        raise LitheError("the signature is not valid for this key and this message")
    return f"valid: signed by all {shape.n} signers at {shape.set}{how}"


def statuses(folder: Path | None, where: Where) -> Iterator[str]:
    """A line for each signer."""
    if where.uarts:
        connection = signers.on_ports(where)
    elif folder:
        shape = Shape.of(library.public_key(keys.load_group(folder)))
        connection = signers.connect(where, shape, folder)
    else:
        raise LitheError("name the key's folder, or a board with -u")
    with connection as members:
        for place, status in zip(members.places, members.statuses(), strict=True):
            text = status and (
                f"signer {status.index} of {status.shape.n} at {status.shape.set}, "
                f"passes {status.passes:,}, tr {status.tr.hex()}"
            )
            yield f"{place and place + ': '}{text or 'no key'}"


def demo(shape: Shape, where: Where) -> Iterator[str]:
    """A line for each step of the round trip."""
    started, message = time.monotonic(), b"Signed by every microcontroller, or by none."
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "keys")
        make_key(folder, shape, where)
        outcome = sign(folder, message, where)
        key = keys.load_public_key(folder)
    yield f"a public key of {len(key):,} bytes, and {describe(outcome)}"
    yield verify(
        outcome.result, message, key, where.runner, Config(where.platform, clock=where.clock)
    )
    if library.verify(outcome.result, message + b"!", key):
        raise LitheError("the signature also fits a changed message")
    yield f"a changed message is refused; {time.monotonic() - started:.0f} s in all"
