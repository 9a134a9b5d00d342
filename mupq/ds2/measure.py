"""Measures DS2: signer and verifier on the simulated board, passes and traffic on the host.

All randomness but that of `traffic` is seeded, so figures repeat exactly.
"""

import random
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.ds2 import firmware, library, rounds, store
from mupq.ds2.library import Coordinator, Kind, LocalSigner, Shape, Size
from mupq.ds2.link import Link
from mupq.ds2.ports import BoardPort, ProcessPort
from mupq.images.build import Config
from mupq.run.calls import Caller
from mupq.sim import Machine
from mupq.sim.calltree import Profile

MESSAGE = bytes(range(256))

_USUAL = Config()


@dataclass(frozen=True)
class SignerCost:
    ram: int  # of the whole firmware: static data, and the deepest stack since reset
    flash: int
    keygen: int  # cycles
    commit: int
    respond: int  # where it accepts

    @property
    def cycles(self) -> int:
        return self.commit + self.respond


@dataclass(frozen=True)
class VerifierCost:
    valid: bool
    ram: int  # its memory and stack
    flash: int
    cycles: int


def seeded_signers(shape: Shape, seed: int = 0) -> list[LocalSigner]:
    size = shape.size(Size.FAST_SIGNER)
    return [LocalSigner(size, random.Random(f"{seed} {i}").randbytes) for i in range(shape.n)]


class _Timed:
    def __init__(self, port: BoardPort) -> None:
        self._port, self._link = port, Link(port, seed=0)
        self.cycles: dict[int, int] = {}  # of the last request of each kind

    def exchange(self, kind: int, request: bytes) -> bytes:
        before = self._port.cycles
        reply = self._link.exchange(kind, request)
        self.cycles[kind] = self._port.cycles - before
        return reply


def signer(shape: Shape, build: str, config: Config = _USUAL) -> SignerCost:
    """Makes a key and a signature, with the firmware as signer 0.

    Cycles run from a request's first byte to the reply's last, framing included, with a UART and a
    flash that never keep it waiting.
    """
    elf = firmware.made(config, firmware.signer(shape.set, build))
    with tempfile.TemporaryDirectory() as folder:
        store.create(path := Path(folder, "store"))
        with BoardPort(elf, config.platform, path, seed=0, clock=config.mhz) as port:
            assert isinstance(port, BoardPort)
            board = _Timed(port)
            signers: list[rounds.Signer] = [board, *seeded_signers(shape)[1:]]
            group = rounds.run(Coordinator.keygen(shape), signers).result
            keygen = sum(cycles for kind, cycles in board.cycles.items() if kind != Kind.STATUS)
            signature = rounds.run(Coordinator.sign(group, MESSAGE), signers).result
    if not library.verify(signature, MESSAGE, library.public_key(group)):
        raise LitheError(f"{elf.name} took part in a signature that is not valid")
    image = Elf(elf)
    commit, respond = board.cycles[Kind.MESSAGE], board.cycles[Kind.CHALLENGE]
    return SignerCost(
        image.static_bytes + port.stack_bytes, image.flash_bytes, keygen, commit, respond
    )


def verify_on_board(
    signature: bytes, message: bytes, key: bytes, config: Config = _USUAL
) -> VerifierCost:
    caller = Caller(Machine(firmware.made(config, firmware.VERIFIER), config.platform))
    size = Shape.of(key).size(Size.VERIFIER)
    result = caller.call("lithe_ds2_verify", signature, message, key, caller.buffer(size, align=8))
    return VerifierCost(
        result.value == 0, size + result.stack, caller.machine.image.flash_bytes, result.cycles
    )


def verifier(shape: Shape, config: Config = _USUAL) -> VerifierCost:
    signers = seeded_signers(shape)
    group = rounds.run(Coordinator.keygen(shape), signers).result
    signature = rounds.run(Coordinator.sign(group, MESSAGE), signers).result
    cost = verify_on_board(signature, MESSAGE, library.public_key(group), config)
    if not cost.valid:
        raise LitheError(f"the verifier refuses a valid signature on {config.platform}")
    return cost


def expected_passes(shape: Shape) -> float:
    """M^n, where M = 2^(Lambda / 4^g)."""
    bound = {4: 660, 6: 870, 8: 1130}[shape.k]
    g = 14 + (shape.k > 4) + (shape.n > 4)
    return float(2 ** (shape.n * (12 * bound * 2**g + bound**2) / 4**g))


def mean_passes(shape: Shape, signatures: int, seed: int = 0) -> float:
    signers = seeded_signers(shape, seed)
    group = rounds.run(Coordinator.keygen(shape), signers).result
    return statistics.fmean(
        rounds.run(Coordinator.sign(group, MESSAGE), signers).passes for _ in range(signatures)
    )


@dataclass(frozen=True)
class Traffic:
    """Bytes on one signer's line, both ways, framing included."""

    keygen: int
    accepted_pass: int


def traffic(shape: Shape) -> Traffic:
    """Counts a host signer's frames. Escapes make the count vary by a few bytes."""
    with tempfile.TemporaryDirectory() as folder:
        store.create(path := Path(folder, "store"))
        link = Link(ProcessPort(path, timeout=60))
        totals = []

        def watch(answer: rounds.Answer) -> None:
            if answer.signer == 0:
                totals.append(link.sent + link.received)

        try:
            signers: list[rounds.Signer] = [link, *seeded_signers(shape)[1:]]
            group = rounds.run(Coordinator.keygen(shape), signers, watch=watch).result
            keygen = totals[-1]
            rounds.run(Coordinator.sign(group, MESSAGE), signers, watch=watch)
        finally:
            link.port.close()
    return Traffic(keygen, totals[-1] - totals[-3])


@dataclass(frozen=True)
class ProductCost:
    cycles: int
    ram: int  # its memory and stack, without the result
    result: bytes
    profile: Profile | None


def thesis_product(
    k: int, stored: bool, config: Config = _USUAL, *, profile: bool = False
) -> ProductCost:
    """The thesis's commitment product, k x 69 by 69 x k, sampling included."""
    caller = Caller(Machine(firmware.made(config, firmware.THESIS_PRODUCT), config.platform))
    memory = caller.buffer(caller.call("thesis_memory_bytes", k, stored).value)
    out, seeds = caller.buffer(736 * k * k), caller.buffer(random.Random(k).randbytes(32 * (k + 1)))
    name = "thesis_stored" if stored else "thesis_streamed"
    result = caller.call(name, out.address, k, seeds.address, memory.address, profile=profile)
    return ProductCost(result.cycles, memory.size + result.stack, caller.read(out), result.profile)
