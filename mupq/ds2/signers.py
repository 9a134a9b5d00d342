"""Opens the links to a key's signers, wherever they run."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.catalog import boards
from mupq.ds2 import firmware, keys, rounds
from mupq.ds2.library import Kind, Shape, Status
from mupq.ds2.link import Link, Port
from mupq.ds2.ports import BoardPort, ProcessPort
from mupq.images.build import Config
from mupq.run import runners

DEFAULT_TIMEOUT = 10.0  # erasing a sector can take an STM32F4 two seconds


@dataclass(frozen=True)
class Where:
    """On the serial ports if there are any, else on the runner: "sim" or "host"."""

    uarts: Sequence[str] = ()
    runner: str = "sim"
    platform: str = boards.DEFAULT
    build: str = "small"
    timeout: float = DEFAULT_TIMEOUT
    clock: int | None = None  # of simulated boards

    def __str__(self) -> str:
        if self.uarts:
            return "serial ports"
        if self.runner == "host":
            return "processes on this computer"
        return f"simulated {self.platform} boards, {self.build} build"


@dataclass(frozen=True)
class Signers:
    links: list[Link]
    places: list[str]  # a serial port, or nothing

    @property
    def names(self) -> list[str]:
        return [f"signer {i}{place and f' ({place})'}" for i, place in enumerate(self.places)]

    def statuses(self) -> list[Status | None]:
        names = [place or name for place, name in zip(self.places, self.names, strict=True)]
        replies = dict(rounds.ask(self.links, [(Kind.STATUS, b"")] * len(self.links), names))
        return [Status.parse(replies[index]) for index in range(len(self.links))]

    def by_share(self) -> "Signers":
        """In the order of their shares, since ports change their names as they are plugged in."""
        shares = [status and status.index for status in self.statuses()]
        if set(shares) != set(range(len(shares))):
            return self  # the coordinator will say which is wrong
        order = [shares.index(share) for share in range(len(shares))]
        return Signers([self.links[i] for i in order], [self.places[i] for i in order])


@contextlib.contextmanager
def on_ports(where: Where) -> Iterator[Signers]:
    if len({Path(uart).resolve() for uart in where.uarts}) != len(where.uarts):
        raise LitheError("a serial port is named twice")
    with contextlib.ExitStack() as stack:
        ports = [
            stack.enter_context(runners.SerialBoard(uart, where.timeout).connect())
            for uart in where.uarts
        ]
        yield Signers([Link(port) for port in ports], list(where.uarts))


@contextlib.contextmanager
def connect(where: Where, shape: Shape, folder: Path) -> Iterator[Signers]:
    if where.uarts:
        if len(where.uarts) != shape.n:
            raise LitheError(f"{shape.n} signers need {shape.n} ports, not {len(where.uarts)}")
        with on_ports(where) as signers:
            yield signers
        return

    stores = [keys.store_path(folder, index) for index in range(shape.n)]
    for path in stores:
        if not path.is_file():
            raise LitheError(f"{path} is missing; if the signers are boards, name each with -u")
    name = firmware.signer(shape.set, where.build)
    elf = (
        firmware.made(Config(where.platform, clock=where.clock), name)
        if where.runner == "sim"
        else None
    )
    with contextlib.ExitStack() as stack:
        links = []
        for path in stores:
            port: Port = (
                BoardPort(elf, where.platform, path) if elf else ProcessPort(path, where.timeout)
            )
            stack.callback(port.close)
            links.append(Link(port))
        yield Signers(links, [""] * shape.n)
