"""Runs the ring and storage kernels on the simulated core, between canaries."""

import functools
import itertools
import struct

from mupq.catalog.implementations import Implementation
from mupq.run.calls import Caller
from mupq.sim import Machine
from tests.support import toolchain

PARTS = {
    "armv7em": ("ring.armv7em", "storage.w24-armv7em"),
    "armv6m": ("ring.armv6m", "storage.w24-armv6m"),
    "compact": ("ring.compact", "storage.w24"),
    "mul32": ("ring.mul32", "storage.w24"),
    "portable": ("ring.portable", "storage.w24"),
}
STACK_LIMIT = 64  # for the ARMv7E-M assembly


def words(numbers):
    return struct.pack(f"<{len(numbers)}I", *(number & 0xFFFF_FFFF for number in numbers))


def edge_patterns(rng, count, low, high):
    """Inputs at a bound: constant, alternating with each period, of random signs, and random."""
    yield [low] * count
    yield [high] * count
    for bit in range((count - 1).bit_length()):
        yield [high if i >> bit & 1 else low for i in range(count)]
    yield [rng.choice((low, high)) for _ in range(count)]
    yield [rng.randint(low, high) for _ in range(count)]


def largest(numbers):
    return max(map(abs, numbers))


@functools.cache
def image(name):
    kernels = Implementation(name, PARTS[name], "-O2", main=False)
    sources = [*kernels.sources(), *sorted(toolchain.LIBRARY.glob("arch/*.c"))]
    return toolchain.compile_arm(sources, flags=[f"-I{folder}" for folder in kernels.includes()])


class Core(Caller):
    def __init__(self, name):
        super().__init__(Machine(image(name)))
        self.name = name
        self._inputs = {}

    def _place(self, data, offset, writable):
        buffer = self.buffer(words(data) if isinstance(data, list) else bytes(data), offset=offset)
        if not writable:
            self._inputs[buffer] = self.read(buffer)
        return buffer.address

    def input(self, data, offset=0):
        """Bytes or a list of words that no call may change, `offset` past a multiple of 4."""
        return self._place(data, offset, False)

    def output(self, data, offset=0):
        """As input, for a call to change. A number asks for so many bytes of junk."""
        if isinstance(data, int):
            data = bytes(itertools.islice(itertools.cycle(b"\x5b\xe7\x93"), data))
        return self._place(data, offset, True)

    def bytes(self, address, count):
        return self.machine.read(address, count)

    def numbers(self, address, count):
        return list(struct.unpack(f"<{count}i", self.bytes(address, 4 * count)))

    def release(self):
        self._inputs.clear()
        super().release()

    def kernel(self, name, *arguments):
        result = self.call(f"lithe_{name}", *arguments, self.new_trail())
        assert all(self.read(buffer) == data for buffer, data in self._inputs.items())
        assert self.name != "armv7em" or result.stack <= STACK_LIMIT
        return result
