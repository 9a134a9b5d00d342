"""Every Keccak on the simulated Cortex-M4, through the seam in arch/keccak.h.

Every call also checks the callee-saved registers: Machine does that itself.
"""

import hashlib
import random
import struct

import pytest

from mupq.sim import Machine
from tests.support import toolchain

LANES = 25
STATE_BYTES = 8 * LANES
SPANS = [(first, count) for first in range(LANES) for count in range(1, LANES + 1 - first)]
CALLED = ("arch/portable/ring/sample.c", "arch/zero.c", "core/shake.c")
Q = 8380417
GUARD = b"\x5a" * 16


class Keccak:
    """One state, between guard bytes."""

    def __init__(self, name, opt="-O2"):
        sources = [*toolchain.keccak_sources(name), *(toolchain.LIBRARY / file for file in CALLED)]
        flags = [opt, *toolchain.includes("low-memory")]
        self.machine = Machine(toolchain.compile_arm(sources, flags=flags))
        self.state = self.guarded(bytes(STATE_BYTES))

    def guarded(self, data, offset=0):
        return self.machine.alloc(GUARD + data + GUARD, offset=offset) + len(GUARD)

    def contents(self, address, size):
        data = self.machine.read(address - len(GUARD), size + 2 * len(GUARD))
        assert data[: len(GUARD)] == data[-len(GUARD) :] == GUARD
        return data[len(GUARD) : -len(GUARD)]

    def raw(self):
        return self.contents(self.state, STATE_BYTES)

    def load(self, data):
        self.machine.write(self.state, bytes(STATE_BYTES))
        self.xor(0, data)

    def permute(self):
        return self.machine.call("lithe_keccak_permute", self.state)

    def xor(self, first, data, offset=0):
        source = self.guarded(data, offset)
        count = len(data) // 8
        result = self.machine.call("lithe_keccak_xor_lanes", self.state, first, source, count)
        assert self.contents(source, len(data)) == data
        return result

    def read_into(self, first, out, count):
        return self.machine.call("lithe_keccak_read_lanes", self.state, first, out, count)

    def read(self, first=0, count=LANES):
        out, before = self.guarded(b"\xc3" * 8 * count), self.raw()
        self.read_into(first, out, count)
        assert self.raw() == before
        return self.contents(out, 8 * count)


@pytest.fixture(
    params=[
        ("armv7em", "-O2"),
        ("compact", "-Os"),
        ("armv6m", "-O2"),
        ("portable", "-Os"),
        ("portable", "-O2"),
        ("portable", "-O3"),
    ],
    ids="".join,
)
def keccak(request):
    return Keccak(*request.param)


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


@pytest.mark.parametrize(("shake", "rate"), [(hashlib.shake_128, 168), (hashlib.shake_256, 136)])
def test_a_sponge_gives_shake(keccak, shake, rate):
    message = noise(3 * rate - 1)
    padded = message + b"\x9f"
    for start in range(0, len(padded), rate):
        keccak.xor(0, padded[start : start + rate])
        keccak.permute()
    output = b""
    for _ in range(4):
        output += keccak.read(0, rate // 8)
        keccak.permute()
    assert output == shake(message).digest(len(output))


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize(("shake", "length"), [(hashlib.shake_128, 32), (hashlib.shake_256, 64)])
def test_a_stream_is_the_shake_of_its_seed_and_nonce(keccak, shake, length, offset):
    stream, out, trail = (keccak.guarded(b"\xff" * size) for size in (204, 400, 8))
    seed = keccak.guarded(noise(length), offset)
    keccak.machine.call("lithe_shake_stream_start", stream, seed, length, 0xFE81, trail)
    keccak.machine.call("lithe_shake_read", stream, out, 50, trail)
    assert keccak.contents(out, 400) == shake(noise(length) + b"\x81\xfe").digest(400)
    keccak.contents(stream, 204)


@pytest.mark.parametrize("used", range(0, 169, 24))
@pytest.mark.parametrize("wanted", [1, 8, 9, 32, 130])
def test_the_matrix_is_sampled_by_eights_from_any_group_of_a_block(keccak, used, wanted):
    rng = random.Random(used + wanted)
    edges = [rng.choice((Q - 1, Q, 2**23 - 1, rng.randrange(Q))) for _ in range(56)]
    first = b"".join((x | rng.getrandbits(1) << 23).to_bytes(3, "little") for x in edges)
    keccak.load(first + noise(32))
    shake, stream = keccak.guarded(keccak.raw() + struct.pack("<2H", 168, used)), b""
    for _ in range(4):
        stream += keccak.read(0, 21)
        keccak.permute()
    expected, at = [], used
    while len(expected) < wanted:
        eight = (int.from_bytes(stream[n : n + 3], "little") % 2**23 for n in range(at, at + 24, 3))
        expected, at = expected + [x for x in eight if x < Q], at + 24

    room = 4 * (wanted + 7)
    out, trail = keccak.guarded(bytes(room)), keccak.guarded(b"\xff" * 8)
    end = keccak.machine.call("lithe_shake_sample", shake, out, out + 4 * wanted, trail).value
    assert keccak.contents(out, room)[: end - out] == struct.pack(f"<{len(expected)}I", *expected)
    assert keccak.contents(shake, 204)[200:] == struct.pack("<2H", 168, (at - 1) % 168 + 1)
    assert struct.unpack("<2I", keccak.contents(trail, 8))[1] < keccak.machine.register("sp")


@pytest.mark.parametrize("name", ["armv7em", "compact"])
def test_the_keccaks_agree_on_whole_states(name):
    ours, portable = Keccak(name), Keccak("portable")
    one_bit = [(1 << 65 * lane).to_bytes(STATE_BYTES, "little") for lane in range(LANES)]
    random_states = [noise(STATE_BYTES, seed) for seed in range(20)]
    for state in [bytes(STATE_BYTES), b"\xff" * STATE_BYTES, *one_bit, *random_states]:
        for keccak in (ours, portable):
            keccak.load(state)
            keccak.permute()
        assert ours.read() == portable.read() != state


def test_all_zeros_is_the_initial_state(keccak):
    assert keccak.read() == bytes(STATE_BYTES)


def test_every_span_is_read(keccak):
    state = noise(STATE_BYTES)
    keccak.load(state)
    for first, count in SPANS:
        assert keccak.read(first, count) == state[8 * first : 8 * (first + count)], (first, count)


@pytest.mark.parametrize("offset", range(4))
def test_every_span_is_added_from_any_alignment(keccak, offset):
    expected = 0
    for seed, (first, count) in enumerate(SPANS):
        data = noise(8 * count, seed)
        keccak.xor(first, data, offset)
        expected ^= int.from_bytes(data, "little") << 64 * first
        assert keccak.read() == expected.to_bytes(STATE_BYTES, "little"), (first, count)


def test_time_and_what_stays_on_the_stack_do_not_depend_on_the_data(keccak):
    out = keccak.guarded(bytes(STATE_BYTES))
    seen = set()
    for state in [bytes(STATE_BYTES), b"\xff" * STATE_BYTES, noise(STATE_BYTES)]:
        keccak.load(state)
        added = keccak.machine.call("lithe_keccak_xor_lanes", keccak.state, 2, out, 23)
        results = (added, keccak.permute(), keccak.read_into(0, out, LANES))
        seen.add(tuple((result.cycles, result.stack_bytes) for result in results))
    assert len(seen) == 1


def test_the_assembly_fits_its_stack():
    keccak = Keccak("armv7em")
    assert keccak.permute().stack <= 80
    assert keccak.xor(0, bytes(8)).stack <= 8
    assert keccak.read_into(0, keccak.guarded(bytes(8)), 1).stack <= 8
