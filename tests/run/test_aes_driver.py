"""The WB55's driver behind the stream seam, against the model of its peripheral."""

import dataclasses
import itertools

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mupq.base.elf import Elf
from mupq.catalog import inputs
from mupq.catalog.select import Target
from mupq.images import build
from mupq.run import protocol
from mupq.sim import Machine, SimulatedPort, boards, stm32_aes

PLATFORM = "nucleo-wb55rg"


def run(target, software):
    """The run, and the peripheral as the run leaves it."""
    config = build.Config(PLATFORM, software_aes=software)
    build.build(config, [target], ["speed"])
    image, model, kept = Elf(config.image(target, "speed")), boards.find(PLATFORM), {}

    def devices(wiring):
        kept.update(model.chip.devices(wiring))
        return kept

    board = dataclasses.replace(model, chip=dataclasses.replace(model.chip, devices=devices))
    (item,) = chosen = inputs.balanced(target.scheme)[:1]
    with SimulatedPort(image.path, board, seed=0) as port:
        said = protocol.converse(port, protocol.Order(1, chosen), build_id=image.build_id)
    item.check_signature(int(said.fields("signature")[0], 16))
    (aes,) = (device for device in kept.values() if isinstance(device, stm32_aes.Aes))
    return said, aes


@pytest.mark.parametrize(
    "target",
    [
        Target("dilithium2-aes", "m4-stack"),
        pytest.param(Target("dilithium3-aes", "regenerate"), marks=pytest.mark.audit),
        pytest.param(Target("dilithium5-aes", "m4-tiny"), marks=pytest.mark.audit),
    ],
    ids=str,
)
def test_the_peripheral_signs_as_software_does_and_keeps_no_key(target):
    (fast, used), (slow, unused) = run(target, False), run(target, True)
    assert fast.fields("signature") == slow.fields("signature")
    assert used.registers[0] != 0 and not any(unused.registers.values())
    assert not any(used.registers[at] for at in (*range(0x10, 0x20, 4), *range(0x30, 0x40, 4)))
    assert fast.values("keypair cycles:", 1) < slow.values("keypair cycles:", 1)


def test_two_streams_in_turn_give_the_key_streams_of_aes_ctr():
    config, target = build.Config(PLATFORM), Target("dilithium2-aes", "m4-stack")
    build.build(config, [target], ["speed"])
    machine = Machine(config.image(target, "speed"), PLATFORM)
    keys = {0x1234: bytes(range(32)), 0xFF00: bytes(range(100, 132))}
    streams, got = {nonce: machine.alloc(204) for nonce in keys}, dict.fromkeys(keys, b"")
    for nonce, key in keys.items():
        seed = machine.alloc(key + bytes(32), offset=1)
        machine.call("lithe_aes_stream_start", streams[nonce], seed, 64, nonce)
        machine.write(seed, bytes(32))
    for lanes, nonce in itertools.product((1, 2, 17, 1, 45, 600), keys):
        out = machine.alloc(8 * lanes)
        machine.call("lithe_aes_stream_read", streams[nonce], out, lanes)
        got[nonce] += machine.read(out, 8 * lanes)
    for nonce, key in keys.items():
        cipher = Cipher(algorithms.AES(key), modes.CTR(nonce.to_bytes(16, "little")))
        assert got[nonce] == cipher.encryptor().update(bytes(8 * 666))
