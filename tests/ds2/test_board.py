"""The signer firmware and the verifier on the simulated boards."""

import random
from dataclasses import replace

import pytest

from mupq.conformance import fips204
from mupq.ds2 import firmware, measure, store
from mupq.ds2.library import Kind, Shape, Status
from mupq.ds2.link import Link
from mupq.ds2.ports import BoardPort
from mupq.images.build import Config
from mupq.sim import programming, stm32
from tests.ds2 import model, support
from tests.ds2.support import MESSAGE, PAIR, SLOTS, bank, refused

DISCOVERY = "stm32f4discovery"
every_board = pytest.mark.parametrize("platform", store.BOARDS)


def boot(path, platform=DISCOVERY, seed=None, build="fast"):
    elf = firmware.made(Config(platform), firmware.signer("4x4", build))
    return BoardPort(elf, platform, path, seed=seed)


def passes(port):
    return Status.parse(Link(port).exchange(Kind.STATUS, b"")).passes


@every_board
def test_a_key_made_before_a_reset_signs_after_it(tmp_path, platform):
    path, other = support.new_store(tmp_path), support.fresh_signers(PAIR)[0]
    with boot(path, platform, seed=1) as port:
        group = support.keygen([other, Link(port)])
    with boot(path, platform, seed=2, build="small") as port:
        support.assert_signs(group, [other, Link(port)])


@every_board
def test_a_generator_that_repeats_after_every_reset_repeats_no_commitment(pair, tmp_path, platform):
    """Nor when the store changes bank, which erases one that is full."""
    record = pair.signers[1].record
    full = bank(record, range(SLOTS)) + bank(record, range(SLOTS, 2 * SLOTS - 1))
    path, commitments = support.new_store(tmp_path, full), set()
    for step in range(3):
        with boot(path, platform, seed=0) as port:
            assert passes(port) == 2 * SLOTS - 2 + step
            commitments.add(Link(port).exchange(Kind.MESSAGE, MESSAGE))
    assert len(commitments) == 3
    assert path.read_bytes()[: store.BANK_BYTES] == bank(record, [2 * SLOTS, 2 * SLOTS + 1])


def test_the_counter_is_in_flash_before_the_first_byte_of_the_commitment(pair, tmp_path):
    path = support.new_store(tmp_path, pair.signers[1].record)
    with boot(path) as port:
        link, stores = Link(port), []
        link.exchange(Kind.STATUS, b"")
        wiring = port._system.wiring
        send, wiring.on_send = wiring.on_send, lambda b: (stores.append(path.read_bytes()), send(b))
        link.exchange(Kind.MESSAGE, MESSAGE)
    assert stores[0] == path.read_bytes() and stores[0][192:196] == b"DS2S"


def test_boards_draw_real_randomness(tmp_path):
    path, hashes = support.new_store(tmp_path), set()
    for _ in range(2):
        with boot(path) as port:
            hashes.add(Link(port).exchange(Kind.KEYGEN, bytes([4, 4, 2, 0])))
    assert len(hashes) == 2


def test_a_generator_that_sticks_halts_the_board_with_a_reason(pair, tmp_path, monkeypatch):
    path = support.new_store(tmp_path, pair.signers[1].record)
    with boot(path) as port, monkeypatch.context() as patch:
        assert passes(port) == 0
        patch.setattr(stm32.Rng, "read", lambda _self, _offset: 1)
        with refused(0, "^signer 1: it halted: .*random generator is stuck"):
            support.sign(pair.group, [pair.signers[0], Link(port)])
    with boot(path) as port:
        assert passes(port) == 0


def test_flash_that_fails_within_a_record_lets_no_commitment_out(pair, tmp_path, monkeypatch):
    path, write = support.new_store(tmp_path, pair.signers[1].record), programming.os.pwrite
    with boot(path, seed=0) as port:
        with monkeypatch.context() as patch, refused("SAVE", "could not be written"):
            patch.setattr(
                programming.os, "pwrite", lambda fd, b, at: write(fd, b, at) if at < 300 else 0
            )
            Link(port).exchange(Kind.MESSAGE, MESSAGE)
        support.assert_signs(pair.group, [pair.signers[0], Link(port)])
        count = passes(port)
    with boot(path) as port:
        assert passes(port) == count > 1


def test_an_image_refuses_a_set_that_it_has_no_room_for(tmp_path):
    with boot(support.new_store(tmp_path), build="small") as port, refused("MEMORY"):
        Link(port).exchange(Kind.KEYGEN, bytes([6, 5, 2, 0]))


@pytest.mark.audit
def test_ram_does_not_grow_with_the_signers():
    assert measure.signer(Shape(6, 2), "small").ram == measure.signer(Shape(6, 16), "small").ram


@every_board
def test_the_verifier(pair, platform):
    signature = support.sign(pair.group, pair.signers)
    assert measure.verify_on_board(signature, MESSAGE, pair.pk, Config(platform)).valid
    assert not measure.verify_on_board(support.flipped(signature, -1), MESSAGE, pair.pk).valid


@pytest.mark.audit
def test_the_thesis_product_is_the_models():
    seeds = random.Random(2).randbytes(96)
    matrix = fips204.expand_a(replace(fips204.ML_DSA_44, k=2, ell=69), seeds[:32])
    columns = [[model.gauss(9, seeds[i : i + 32], j, 14) for j in range(69)] for i in (32, 64)]
    expected = b"".join(model.pack_residues(fips204.times_matrix(matrix, c)) for c in columns)
    assert [measure.thesis_product(2, stored).result for stored in (True, False)] == [expected] * 2
