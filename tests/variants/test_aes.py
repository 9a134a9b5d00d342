"""The software AES-256-CTR, against OpenSSL's."""

from pathlib import Path

import pytest

from mupq.conformance import round3
from tests.support import toolchain, vectors
from tests.support.api import FILL
from tests.support.samples import noise
from tests.variants.libraries import AES, on_core

STREAM_BYTES = 204


def stream(impl, seed, nonce, reads, offset=0):
    """The bytes of several reads, and the cycles of each call."""
    machine = on_core(impl).machine
    machine.release()
    state, key = machine.alloc(FILL * (STREAM_BYTES + 8)), machine.alloc(seed, offset=offset)
    cycles = [machine.call("lithe_aes_stream_start", state, key, len(seed), nonce).cycles]
    machine.write(key, bytes(len(seed)))
    data = b""
    for lanes in reads:
        out = machine.alloc(FILL * (8 * lanes + 8))
        cycles.append(machine.call("lithe_aes_stream_read", state, out, lanes).cycles)
        assert machine.read(out + 8 * lanes, 8) == FILL * 8
        data += machine.read(out, 8 * lanes)
    assert machine.read(state + STREAM_BYTES, 8) == FILL * 8
    return data, cycles


@pytest.mark.parametrize("impl", ["low-memory", "reference", "m0-tiny"])
@pytest.mark.parametrize(("seed_bytes", "nonce", "offset"), [(32, 0, 0), (64, 0xFEDC, 1)])
def test_reads_of_any_length_past_block_256(impl, seed_bytes, nonce, offset):
    seed, reads = noise("aes", seed_bytes), [1, 1, 3, 2, 4, 9, 7, 500]
    expected = round3.aes_stream(seed + nonce.to_bytes(2, "little"), 8 * sum(reads))
    assert stream(impl, seed, nonce, reads, offset)[0] == expected


@pytest.mark.parametrize("impl", ["low-memory", "reference", "m0-tiny"])
def test_modelled_cycles_do_not_depend_on_the_key(impl):
    keys = (bytes(64), b"\xff" * 64, noise("aes", 64))
    assert len({tuple(stream(impl, key, 7, [5, 6])[1]) for key in keys}) == 1


@pytest.mark.parametrize("level", ["-Os", "-O3"])
def test_under_valgrind(level):
    sources = [
        Path(__file__).with_name("c") / "aes_secret_key.c",
        toolchain.LIBRARY / "core/wipe.c",
        *toolchain.keccak_sources("portable"),
    ]
    sources += [source for source in AES if source.name != "schemes.c"]
    files = toolchain.objects(toolchain.HOST, sources, [*toolchain.includes("low-memory"), level])
    program = toolchain.link_host(files, flags=["-Wl,--gc-sections"])
    assert toolchain.run(["valgrind", "-q", "--error-exitcode=9", program]) == ""


@pytest.mark.parametrize("impl", ["reference", "low-memory", "m4-speed", "m4-tiny", "m0-stack"])
def test_leaves_no_more_behind_than_shake(impl):
    def depths(name):
        s = round3.BY_NAME[name]
        case = vectors.round3_cases(s)[0]
        calls = {"keygen": {"seed": case["zeta"]}, "sign": {"msg": b"", "sk": case["sk"]}}
        results = [on_core(impl).call(call, s, **inputs) for call, inputs in calls.items()]
        assert not any(any(result.work) for result in results)
        return [len(result.stack.lstrip(b"\0" + FILL)) for result in results]

    for aes, shake in zip(depths("dilithium2-aes"), depths("dilithium2"), strict=True):
        assert aes <= shake
