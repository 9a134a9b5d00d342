"""The one way to call C on the simulated core, with no firmware round it."""

import struct
from dataclasses import dataclass

from mupq.base.errors import LitheError
from mupq.run import backtrace
from mupq.sim import Machine, Result, SimulationError

_GUARD = bytes(range(0xC1, 0xE1)) * 2


@dataclass(frozen=True)
class Buffer:
    address: int
    size: int


NOTHING = Buffer(0, 0)

# An int is one word. A Buffer is two, its address and its length, and so are bytes.
Argument = int | bytes | Buffer


class Caller:
    """Places buffers between guard bytes, and fails a call that changes those.

    Without guards the buffers follow each other, so that a stray store finds something to harm.
    """

    def __init__(self, machine: Machine, *, guarded: bool = True) -> None:
        self.machine = machine
        self.drawn = 0  # bytes of randomness that the last call asked for
        self._randomness = b""
        self._guard = _GUARD if guarded else b""
        self._buffers: list[Buffer] = []

    def buffer(self, contents: int | bytes, *, align: int = 4, offset: int = 0) -> Buffer:
        """Holds the bytes, or so many zeros, `offset` past a multiple of `align`."""
        data, guard = bytes(contents), self._guard
        address = self.machine.alloc(guard + data + guard, align, offset) + len(guard)
        self._buffers.append(Buffer(address, len(data)))
        return self._buffers[-1]

    def read(self, buffer: Buffer) -> bytes:
        return self.machine.read(buffer.address, buffer.size)

    def number(self, buffer: Buffer) -> int:
        return int.from_bytes(self.read(buffer), "little")

    def release(self) -> None:
        """Frees every buffer."""
        self._buffers.clear()
        self.machine.release()

    def serve_randomness(self, function: str) -> None:
        """Replaces a randombytes. It gives what each call brings, and then zeros."""

        def draw(out: int, length: int, _r2: int, _r3: int) -> int:
            # A faulty caller can ask for any number of bytes.
            length = min(length, 1 << 20)
            self.machine.write(out, self._randomness[self.drawn :][:length].ljust(length, b"\0"))
            self.drawn += length
            return 0

        self.machine.stub(function, draw)

    def _words(self, arguments: tuple[Argument, ...]) -> list[int]:
        placed = (self.buffer(a) if isinstance(a, bytes) else a for a in arguments)
        return [w for a in placed for w in ((a.address, a.size) if isinstance(a, Buffer) else (a,))]

    def enter(self, function: str, *arguments: Argument) -> Machine:
        """Sets the call up, and runs none of it."""
        self.machine.enter(function, *self._words(arguments))
        return self.machine

    def call(
        self, function: str, *arguments: Argument, randomness: bytes = b"", profile: bool = False
    ) -> Result:
        self._randomness, self.drawn = randomness, 0
        try:
            result = self.machine.call(function, *self._words(arguments), profile=profile)
        except SimulationError as error:
            backtrace.add(error, self.machine.board.name, self.machine.image.path, error.backtrace)
            raise
        size = len(self._guard)
        for buffer in self._buffers if size else ():
            edges = {"before": buffer.address - size, "past": buffer.address + buffer.size}
            for side, address in edges.items():
                if self.machine.read(address, size) != self._guard:
                    end = "start" if side == "before" else "end"
                    raise LitheError(f"{function} wrote {side} the {end} of a buffer")
        return result

    def stream(self, function: str, buffer: Buffer) -> int:
        """A lithe_sink or lithe_source over a buffer, with a callback of programs/streams.h."""
        user = self.buffer(struct.pack("<2I", buffer.address, buffer.size)).address
        return self.buffer(struct.pack("<2I", self.machine.symbol(function) | 1, user)).address

    def new_trail(self) -> int:
        """The last argument of every function inside the library: see crypto_sign/arch/trail.h."""
        return self.buffer(b"\xff" * 8).address
