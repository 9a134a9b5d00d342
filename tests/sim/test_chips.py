"""The peripheral models, driven register by register."""

import random

import pytest

from mupq.catalog.definitions import Region
from mupq.sim import boards
from mupq.sim.devices import Wiring
from mupq.sim.faults import Refused
from mupq.sim.mpu import Armv8Mpu, Mpu
from mupq.sim.stm32 import Rng


class Bus:
    def __init__(self, platform):
        self.cycles = 0
        wiring = Wiring(random.Random(0), print, lambda: None, lambda: None, lambda: self.cycles)
        self.wiring, self.devices = wiring, boards.find(platform).chip.devices(wiring)

    def read(self, address):
        return self.devices[address & ~0x3FF].load(address & 0x3FF, 4)

    def write(self, address, *values, size=4):
        for value in values:
            self.devices[address & ~0x3FF].store(address & 0x3FF, size, value)


AES_CR, AES_SR, AES_DINR, AES_DOUTR = range(0x5006_0000, 0x5006_0010, 4)
CTR_256, EN, CCFC = 0x4_0040, 1, 0x80

# NIST SP 800-38A, F.5.5.
KEY = "603deb10 15ca71be 2b73aef0 857d7781 1f352c07 3b6108d7 2d9810a3 0914dff4"
COUNTER = "f0f1f2f3 f4f5f6f7 f8f9fafb fcfdfeff"
BLOCKS = {
    "6bc1bee2 2e409f96 e93d7e11 7393172a": "601ec313 775789a5 b7a7f504 bbf3d228",
    "ae2d8a57 1e03ac9c 9eb76fac 45af8e51": "f443e3ca 4d62b59a ca84e990 cacaf5c5",
}


def words(text):
    return [int(word, 16) for word in text.split()]


@pytest.fixture
def aes():
    bus = Bus("nucleo-wb55rg")
    bus.write(0x5800_004C, 1 << 16)
    bus.write(AES_CR, CTR_256)
    offsets = (0x3C, 0x38, 0x34, 0x30, 0x1C, 0x18, 0x14, 0x10, 0x2C, 0x28, 0x24, 0x20)
    for offset, word in zip(offsets, words(f"{KEY} {COUNTER}"), strict=True):
        bus.write(AES_CR + offset, word)
    bus.write(AES_CR, CTR_256 | EN)
    return bus


def test_aes_gives_the_standards_blocks_after_75_cycles(aes):
    for plain, cipher in BLOCKS.items():
        aes.write(AES_DINR, *words(plain))
        aes.cycles += 74
        assert aes.read(AES_SR) == 0
        aes.cycles += 1
        assert aes.read(AES_SR) == 1
        assert [aes.read(AES_DOUTR) for _ in range(4)] == words(cipher)
        aes.write(AES_CR, CTR_256 | EN | CCFC)


def test_aes_encrypts_one_block_under_a_short_key_in_51_cycles(aes):
    aes.write(AES_CR, 0)
    for offset in range(0x10, 0x20, 4):
        aes.write(AES_CR + offset, 0)
    aes.write(AES_CR, EN)
    aes.write(AES_DINR, 0, 0, 0, 0)
    aes.cycles += 51
    assert [aes.read(AES_DOUTR) for _ in range(4)] == words("66e94bd4 ef8a2c3b 884cfa59 ca342b2e")


@pytest.mark.parametrize(
    ("misuse", "reason"),
    [
        (lambda bus: bus.read(AES_DOUTR), "no output ready"),
        (lambda bus: bus.write(AES_DINR, 0), "takes input only"),
        (lambda bus: bus.write(AES_CR + 0x10, 0), "only while AES1 is disabled"),
        (lambda bus: bus.write(AES_CR, EN), "keeps its mode"),
        (lambda bus: bus.write(AES_CR, 1 << 4), "not modelled"),
        (lambda bus: bus.write(AES_DINR, 0, size=1), "whole words"),
    ],
)
def test_a_busy_aes_refuses_misuse(aes, misuse, reason):
    aes.write(AES_DINR, 0, 0, 0, 0)
    with pytest.raises(Refused, match=reason):
        misuse(aes)


@pytest.mark.parametrize(
    ("platform", "rcc", "pll", "reason"),
    [
        ("nucleo-l476rg", 0x4002_1000, 0x0100_0A02, "more wait states at 80 MHz"),
        ("nucleo-l476rg", 0x4002_1000, 0x0100_0F02, "runs at 80 MHz, not 120"),
        ("nucleo-l4r5zi", 0x4002_1000, 0x0000_0F02, "clock is off"),
        ("nucleo-wb55rg", 0x5800_0000, 0x3000_0802, "runs at 32 MHz, not 64"),
    ],
)
def test_a_clock_that_the_part_cannot_take_is_refused(platform, rcc, pll, reason):
    bus = Bus(platform)
    bus.write(rcc + 0x0C, pll)
    bus.write(rcc, 0x0100_0101)
    with pytest.raises(Refused, match=reason):
        bus.write(rcc + 0x08, 3)


F4_CR, F4_PLL, F4_CFGR, F4_ACR, F4_PWR = (
    0x4002_3800,
    0x4002_3804,
    0x4002_3808,
    0x4002_3C00,
    0x4000_7000,
)
U5_RCC, U5_ACR, U5_VOSR = 0x4602_0C00, 0x4002_2000, 0x4602_080C

# Each board's way to its full clock.
WAYS = {
    "stm32f4discovery": {
        0x4002_3840: 1 << 28,
        F4_PWR: 0x4000,
        F4_PLL: 0x0740_5408,
        F4_CR: 0x0101_0001,
        F4_ACR: 5,
        F4_CFGR: 0x9402,
    },
    "nucleo-u5a5zj-q": {
        U5_RCC + 0x94: 4,
        U5_RCC + 0x28: 0x4_000E,
        U5_VOSR: 0x7_0000,
        U5_RCC + 0x34: 9,
        U5_RCC: 0x0100_0101,
        U5_ACR: 4,
        U5_RCC + 0x1C: 3,
    },
}


@pytest.mark.parametrize(
    ("platform", "register", "value", "reason"),
    [
        ("stm32f4discovery", F4_ACR, 4, "more wait states at 168 MHz"),
        ("stm32f4discovery", F4_PWR, 0, "up to 144 MHz, not 168"),
        ("stm32f4discovery", F4_CFGR, 0x9002, "APB1 would pass 42 MHz"),
        ("stm32f4discovery", F4_CFGR, 0x1402, "APB2 would pass 84 MHz"),
        ("stm32f4discovery", F4_CR, 0x0100_0001, "not 0"),
        ("nucleo-u5a5zj-q", U5_ACR, 3, "more wait states at 160 MHz"),
        ("nucleo-u5a5zj-q", U5_VOSR, 0x6_0000, "up to 110 MHz"),
        ("nucleo-u5a5zj-q", U5_VOSR, 0x3_0000, "up to 55 MHz"),
        ("nucleo-u5a5zj-q", U5_RCC + 0x34, 6, "not 0"),
    ],
)
def test_the_full_clock_needs_every_setting(platform, register, value, reason):
    bus = Bus(platform)
    for address, right in WAYS[platform].items():
        bus.write(address, right)
    with pytest.raises(Refused, match=reason):
        bus.write(register, value)


def test_the_k64f_refuses_a_late_watchdog_and_a_fast_flash_clock():
    bus = Bus("frdm-k64f")
    with pytest.raises(Refused, match="two keys"):
        bus.write(0x4005_2000, 0x1D2, size=2)
    bus.cycles = 257
    with pytest.raises(Refused, match="within 256 cycles"):
        bus.write(0x4005_200E, 0xC520, size=2)
    bus.write(0x4004_8044, 0)
    with pytest.raises(Refused, match="flash clock would pass 25 MHz"):
        bus.write(0x4006_4000, 0xB8, size=1)


def test_the_k64fs_watchdog_is_set_up_again_only_if_it_allows_updates():
    bus = Bus("frdm-k64f")
    for control in (0x1D2, 0x1C2):
        bus.write(0x4005_200E, 0xC520, 0xD928, size=2)
        bus.write(0x4005_2000, control, size=2)
        bus.cycles += 1000
    with pytest.raises(Refused, match="without ALLOWUPDATE"):
        bus.write(0x4005_200E, 0xC520, size=2)


RNG_CR, RNG_SR, RNG_DR = range(0, 12, 4)
RNGEN, SECS, SEIS = 4, 4, 0x40


def restart(rng):
    rng.store(RNG_CR, 4, 0)
    rng.store(RNG_CR, 4, RNGEN)


def drain(rng):
    for _ in range(12):
        rng.load(RNG_DR, 4)


@pytest.mark.parametrize(("pipeline", "cure", "other"), [(0, restart, drain), (12, drain, restart)])
def test_a_seed_error_lasts_until_the_manuals_steps_are_taken(pipeline, cure, other):
    rng = Rng(lambda: True, lambda: True, Bus("stm32f4discovery").wiring, pipeline)
    restart(rng)
    rng.seed_error(stops=True)
    cure(rng)
    assert (rng.load(RNG_SR, 4), rng.load(RNG_DR, 4)) == (SEIS | SECS, 0)
    rng.store(RNG_SR, 4, 0)
    other(rng)
    assert rng.load(RNG_SR, 4) == SECS
    cure(rng)
    assert rng.load(RNG_SR, 4) == 1 and rng.load(RNG_DR, 4) >> Rng.WEAK_BITS


MPU_CTRL, MPU_RNR, MPU_RBAR, MPU_RASR = range(4, 0x14, 4)


def guard(mpu, rbar, rasr, control=5):
    for offset, value in ((MPU_RBAR, rbar), (MPU_RASR, rasr), (MPU_CTRL, control)):
        mpu.store(offset, 4, value)
    return mpu


@pytest.mark.parametrize(
    ("kind", "rbar", "rasr", "readable"),
    [(Mpu, 0x1000, 7 << 1 | 1, False), (Armv8Mpu, 0x1005, 0x10E1, True)],
)
def test_an_mpu_guards_its_region_and_no_more(kind, rbar, rasr, readable):
    mpu = guard(kind(), rbar, rasr)
    forbidden = [mpu.forbids(at, writing=True) for at in (0xFFF, 0x1000, 0x10FF, 0x1100)]
    assert forbidden == [False, True, True, False]
    assert mpu.forbids(0x1000, writing=False) != readable
    with pytest.raises(Refused, match="over flash or RAM"):
        mpu.check_spares([Region(0x10FF, 1)])
    mpu.store(MPU_CTRL, 4, 0)
    assert not mpu.forbids(0x1000, writing=True)


@pytest.mark.parametrize(
    ("misuse", "reason"),
    [
        (lambda: guard(Mpu(), 0x1100, 8 << 1 | 1), "aligned to its size"),
        (lambda: guard(Mpu(), 0x1000, 3 << 24 | 8 << 1 | 1), "only closed regions"),
        (lambda: guard(Mpu(), 0x1010, 8 << 1 | 1), "through RBAR"),
        (lambda: guard(Mpu(), 0x1000, 8 << 1 | 1, control=1), "without the default map"),
        (lambda: guard(Armv8Mpu(), 0x1000, 0x10E1), "only read-only regions"),
        (lambda: Mpu().store(MPU_RNR, 4, 8), "only 8 regions"),
    ],
)
def test_an_mpu_refuses_what_is_wrong_or_not_modelled(misuse, reason):
    with pytest.raises(Refused, match=reason):
        misuse()
