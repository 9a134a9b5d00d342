"""Our versions of pqm4's headers on the simulated core, against hashlib and cryptography."""

import functools
import hashlib
import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mupq.base.paths import ROOT
from mupq.conformance.fips204 import noise
from mupq.images import build
from mupq.sim import Machine

CONFIGS = {
    "m4": build.Config(),
    "portable": build.Config(portable_keccak=True),
    "m0": build.Config(platform="nucleo-g031k8"),
}
RATES = {"shake128": 168, "shake256": 136, "sha3_256": 136, "sha3_384": 104, "sha3_512": 72}
GUARD = b"\xee" * 8


class Shared:
    def __init__(self, machine):
        self.machine = machine

    def context(self, size):
        return self.machine.alloc(b"\xff" * size, align=8)

    def call(self, name, *arguments):
        """Byte strings are passed at odd addresses."""
        place = functools.partial(self.machine.alloc, offset=1)
        return self.machine.call(name, *(x if isinstance(x, int) else place(x) for x in arguments))

    def output(self, length, name, *arguments):
        out = self.machine.alloc(bytes(length) + GUARD, offset=3)
        self.call(name, out, *arguments)
        assert self.machine.read(out + length, len(GUARD)) == GUARD
        return self.machine.read(out, length)


@pytest.fixture(
    scope="module",
    params=["m4", *(pytest.param(n, marks=pytest.mark.audit) for n in ("portable", "m0"))],
)
def shared(request, tmp_path_factory):
    config, elf = CONFIGS[request.param], tmp_path_factory.mktemp("shared") / "shared.elf"
    archive = config.folder / "obj/pqm4/libshared.a"
    build.make(config, [archive])
    core = "cortex-m0plus" if request.param == "m0" else "cortex-m4"
    script = ROOT / "tests/support/image.ld"
    flags = [f"-mcpu={core}", "-mthumb", "-nostartfiles", f"-T{script}", "-eshake128"]
    whole = ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]
    config.tool("gcc", *flags, *whole, "-Wl,--unresolved-symbols=ignore-all", "-o", elf)
    return Shared(Machine(elf, config.platform))


def shake(name, data, length):
    return hashlib.new(name.replace("e", "e_"), data).digest(length)


def lengths(block):
    return (
        0,
        1,
        7,
        8,
        13,
        block - 17,
        block - 16,
        block - 9,
        block - 8,
        block - 1,
        block,
        2 * block + 5,
    )


@pytest.mark.parametrize("name", ["shake128", "shake256"])
def test_shake(shared, name):
    rate = RATES[name]
    for length in lengths(rate):
        data = noise(name, length)
        assert shared.output(length, name, length, data, length) == shake(name, data, length)

    state, copy = shared.context(200), shared.context(200)
    shared.call(f"{name}_absorb", state, data, len(data))
    first = shared.output(rate, f"{name}_squeezeblocks", 1, state)
    shared.call(f"{name}_ctx_clone", copy, state)
    shared.call(f"{name}_ctx_release", state)
    rest = shared.output(2 * rate, f"{name}_squeezeblocks", 2, copy)
    assert first + rest == shake(name, data, 3 * rate)


@pytest.mark.parametrize("name", RATES)
def test_incremental_sponges_and_their_count(shared, name):
    rate, state, copy, data = RATES[name], shared.context(208), shared.context(208), b""

    def count(context):
        return int.from_bytes(shared.machine.read(context + 200, 8), "little")

    shared.call(f"{name}_inc_init", state)
    for length in (rate, 3, rate - 3, *lengths(rate)):
        shared.call(f"{name}_inc_absorb", state, noise("in", length), length)
        data += noise("in", length)
        assert count(state) == len(data) % rate
    shared.call(f"{name}_inc_ctx_clone", copy, state)
    if name.startswith("sha3"):
        digest = hashlib.new(name, data).digest()
        assert shared.output(len(digest), f"{name}_inc_finalize", copy) == digest
        assert shared.output(len(digest), name, data, len(data)) == digest
        return
    shared.call(f"{name}_inc_finalize", copy)
    out = b""
    for length in (0, 3, rate - 3, *lengths(rate)):
        out += shared.output(length, f"{name}_inc_squeeze", length, copy)
        assert count(copy) == -len(out) % rate
    assert out == shake(name, data, len(out))


@pytest.mark.parametrize("shared", ["m4"], indirect=True)
def test_lanes_are_bit_interleaved(shared):
    def interleaved(data):
        bits = (f"{lane:064b}" for (lane,) in struct.iter_unpack("<Q", data))
        return b"".join(struct.pack("<II", int(b[1::2], 2), int(b[::2], 2)) for b in bits)

    state, data = shared.machine.alloc(200, align=8), noise("lanes", 150)
    block = (data + b"\x1f").ljust(167, b"\0") + b"\x80"
    for start, end in ((0, 5), (5, 6), (6, 101), (101, 168)):
        shared.call("KeccakF1600_StateXORBytes", state, block[start:end], start, end - start)
    assert shared.machine.read(state, 200) == interleaved(block.ljust(200, b"\0"))

    shared.call("KeccakF1600_StatePermute", state)
    expected, out = shake("shake128", data, 168), shared.machine.alloc(90)
    assert shared.machine.read(state, 168) == interleaved(expected)
    shared.call("KeccakF1600_StateExtractBytes", state, out, 13, 90)
    assert shared.machine.read(out, 90) == expected[13:103]


# NIST's samples for SP 800-185: the input 00 01 02 03, customised with "Email Signature".
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("shake128", "c1c36925b6409a04f1b504fcbca9d82b"),
        ("shake256", "d008828e2b80ac9d2218ffee1d070c48"),
    ],
)
def test_cshake(shared, name, start):
    data = bytes(range(4))

    def general(custom):
        return shared.output(16, f"c{name}", 16, b"", 0, custom, len(custom), data, 4)

    assert general(b"Email Signature").hex() == start
    assert general(b"") == shake(name, data, 16)
    assert shared.output(16, f"c{name}_simple", 16, 0x0102, data, 4) == general(b"\2\1")


@pytest.mark.parametrize(
    ("name", "block"), [("sha224", 64), ("sha256", 64), ("sha384", 128), ("sha512", 128)]
)
def test_sha2(shared, name, block):
    head, size = noise("head", 3 * block), 8 + block // 2
    state, copy = (shared.machine.alloc(bytes(size) + GUARD, offset=1) for _ in range(2))
    shared.call(f"{name}_inc_init", state)
    shared.call(f"{name}_inc_blocks", state, head, 3)
    for length in lengths(block):
        data = noise(name, length)
        alone, joined = (hashlib.new(name, text).digest() for text in (data, head + data))
        assert shared.output(len(alone), name, data, length) == alone
        shared.call(f"{name}_inc_ctx_clone", copy, state)
        assert shared.output(len(joined), f"{name}_inc_finalize", copy, data, length) == joined
    assert shared.machine.read(state + size, 8) == shared.machine.read(copy + size, 8) == GUARD


@pytest.mark.parametrize(
    ("bits", "suffix", "words"),
    [
        *((bits, "", words) for bits, words in ((128, 88), (192, 104), (256, 120))),
        *((bits, "_publicinputs", words) for bits, words in ((128, 44), (192, 52), (256, 60))),
    ],
)
def test_aes(shared, bits, suffix, words):
    key, nonce, data = noise("key", bits // 8), noise("nonce", 12), noise("data", 16 * 41)
    state = shared.machine.alloc(bytes(4 * words) + GUARD)

    def encrypted(mode, text):
        return Cipher(algorithms.AES(key), mode).encryptor().update(text)

    shared.call(f"aes{bits}_ecb_keyexp{suffix}", state, key)
    for blocks in (0, 1, 2, 41):
        out = shared.output(16 * blocks, f"aes{bits}_ecb{suffix}", data, blocks, state)
        assert out == encrypted(modes.ECB(), data[: 16 * blocks])
    shared.call(f"aes{bits}_ctr_keyexp{suffix}", state, key)
    for length in (0, 1, 16, 31, 32, 33, 16 * 257 + 3):
        out = shared.output(length, f"aes{bits}_ctr{suffix}", length, nonce, state)
        assert out == encrypted(modes.CTR(nonce + bytes(4)), bytes(length))
    assert shared.machine.read(state + 4 * words, len(GUARD)) == GUARD


def test_the_seed_expander(shared):
    seed, limit, state = noise("seed", 32), 5000, shared.context(128)
    counter = b"diverse!" + limit.to_bytes(4, "big") + bytes(4)
    stream = Cipher(algorithms.AES(seed), modes.CTR(counter)).encryptor().update(bytes(limit))
    shared.call("seedexpander_init", state, seed, b"diverse!", limit)
    out, read = shared.machine.alloc(limit), b""
    for length in (0, 5, 11, 16, 1, 4966):
        assert shared.call("seedexpander", state, out, length).value == 0
        read += shared.machine.read(out, length)
    assert read == stream[:-1]
    assert shared.call("seedexpander", state, out, 1).value == -3


def test_the_aes_for_secrets_takes_one_path_whatever_they_are(shared):
    machine = shared.machine
    state, key, block = map(machine.alloc, (480, 32, 16))
    traces = set()
    for name in ("one", "another"):
        machine.write(key, noise(name, 32))
        machine.write(block, noise(name, 48)[32:])
        calls = (("aes256_ecb_keyexp", state, key), ("aes256_ecb", block, block, 1, state))
        traces.add(tuple(machine.call(*call, profile=True).profile.trace for call in calls))
    assert len(traces) == 1
