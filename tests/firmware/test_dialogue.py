"""The firmware's side of the protocol, with a host that is absent or garbled."""

import re
import struct

import pytest

from mupq.catalog import inputs
from mupq.catalog.select import Target
from mupq.images import build
from mupq.run import protocol
from mupq.sim import SimulatedPort

TARGET = Target("ml-dsa-44", "reference")
ORDER = struct.pack("<I", 1) + b"abcd"
INPUT = bytes(inputs.balanced("ml-dsa-44")[0])


def output(kind, replies=None):
    """Runs an image, answering each request with the next reply listed for it."""
    config, replies = build.Config(), replies or {}
    build.build(config, [TARGET], [kind])
    port, text = SimulatedPort(config.image(TARGET, kind), config.platform, seed=1), b""
    while not text.endswith(b"\n#\n"):
        line = port.readline()
        text += line
        if line.startswith(b"want") and replies.get(int(line[5:])):
            port.write(replies[int(line[5:])].pop(0))
    return text.decode()


@pytest.mark.parametrize("kind", ["speed", "hashing", "stack"])
def test_with_only_tx_wired_the_output_suits_pqm4s_reader(kind):
    before, body = output(kind).split("=" * 26 + "\n")
    assert before == "want 0\n" * 6
    assert (body.count("#"), body.count("+"), body.count("=")) == (1, int(kind != "stack"), 0)
    assert "ERROR" not in body and "OK" not in body and "token" not in body
    label = {"speed": "cycles", "hashing": "hash cycles", "stack": "stack usage"}[kind]
    found = re.findall(rf"^(keypair|sign|verify) {label}:\n[1-9]\d+$", body, re.MULTILINE)
    assert found == ["keypair", "sign", "verify"]
    assert re.search(r"^input [0-9a-f]{246}$", body, re.MULTILINE)


def test_damaged_and_repeated_answers_are_ignored():
    order, good = protocol.answer(0, ORDER), protocol.answer(1, INPUT)
    changed = good[:9] + (b"1" if good[9:10] == b"0" else b"0") + good[10:]
    bad = [order, changed, good[:40], protocol.answer(2, bytes(123))]
    text = output("speed", {0: [b"\xff\x00junk" + order], 1: [*bad, good]})
    assert text.count("want 1\n") == 5
    assert "token 61626364\nrounds 1\nwant 1\n" in text
    assert f"input {INPUT.hex()}\n" in text


def test_a_host_that_leaves_midway_ends_the_run():
    text = output("speed", {0: [protocol.answer(0, ORDER)]})
    assert "ERROR the host has stopped answering" in text and "cycles" not in text


def trickled(data, seconds):
    """The first line after `want 0`, if a byte comes every so many seconds, and the bytes sent."""
    config = build.Config()
    build.build(config, [TARGET], ["speed"])
    port = SimulatedPort(config.image(TARGET, "speed"), config.platform, seed=1, timeout=seconds)
    assert port.readline() == b"want 0\n"
    for sent, byte in enumerate(data, 1):
        port.write(bytes([byte]))
        if line := port.readline():
            return line, sent
    return b"", len(data)


def test_a_slow_answer_is_not_cut_off():
    order = protocol.answer(0, ORDER)
    line, sent = trickled(order, 0.03)
    assert line.startswith(b"=") and sent == len(order)


def test_endless_noise_that_looks_like_an_answer_does_not_hold_the_board():
    assert trickled(b"0123\n" * 100, 0.003)[0] == b"want 0\n"
