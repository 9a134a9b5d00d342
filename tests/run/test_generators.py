"""The drivers of the random generators, on models that are made to fail."""

import itertools

import pytest

from mupq.run import protocol
from mupq.sim import SimulatedPort
from mupq.sim.stm32 import Rng
from tests.run.support import altered, program

DATA = 0x8

# After a seed error, one restarts, one drains its pipeline and one resets its conditioning.
each_kind = pytest.mark.parametrize(
    "platform", ["stm32f4discovery", "nucleo-l4r5zi", "nucleo-u5a5zj-q"]
)


def random_words(platform, alter):
    image = program(platform, "tour")[1]
    port = SimulatedPort(image.path, altered(platform, alter), seed=1)
    return protocol.converse(port, protocol.Order(1), build_id=image.build_id).values("random:", 4)


def spoiling(reads, spoil):
    """Calls `spoil` between the driver's poll and each of these reads. It may give the word."""

    def alter(devices, _wiring):
        (rng,) = (device for device in devices.values() if isinstance(device, Rng))
        read, numbers = rng.read, itertools.count()

        def spoilt(offset):
            word = spoil(rng) if offset == DATA and next(numbers) in reads else None
            return read(offset) if word is None else word

        rng.read = spoilt

    return alter


@each_kind
@pytest.mark.parametrize("at", [0, 3])
@pytest.mark.parametrize(
    "spoil",
    [lambda rng: rng.seed_error(stops=True), lambda rng: rng.seed_error(stops=False), lambda _: 0],
    ids=["a present error", "a latched error", "a zero word"],
)
def test_no_word_that_a_seed_error_has_spoilt_is_used(platform, at, spoil):
    words = random_words(platform, spoiling({at}, spoil))
    assert len(set(words)) == 4 and min(words) >= 1 << Rng.WEAK_BITS


@each_kind
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rng: rng.seed_error(stops=False), "keeps reporting seed errors"),
        (lambda _: 7, "stuck"),
    ],
)
def test_a_generator_that_does_not_recover_ends_the_run(platform, spoil, message):
    with pytest.raises(protocol.DeviceError, match=message):
        random_words(platform, spoiling(range(3, 1000), spoil))


def test_the_k64f_takes_one_bit_from_each_word():
    expected = [0x0123_4567, 0x89AB_CDEF, 0xFFFF_0000, 0x8000_0001]

    def alter(_devices, wiring):
        bits = enumerate("".join(f"{word:032b}" for word in expected), 1)
        words = (number * 0x0102_0306 % 2**32 | int(bit) for number, bit in bits)
        wiring.entropy.getrandbits = lambda _: next(words)

    assert random_words("frdm-k64f", alter) == expected
