"""examples/secure_boot, from its Makefile to the simulated board."""

import re
import struct
import sys

import pytest

from mupq.base.process import ToolFailed
from mupq.sim import SimulatedPort
from mupq.sim.mpu import Mpu
from tests.faults.support import findings
from tests.run.desk import leave_as_pyocd
from tests.run.support import altered
from tests.support.manual import results_section
from tests.support.toolchain import ROOT, run

LITHE = f"LITHE=env PYTHONPATH={ROOT} {sys.executable} -m mupq"
SMALL_PART = ("PLATFORM=nucleo-g031k8", "IMPLEMENTATION=m0-tiny", "RAM_BYTES=4096")
HEADER_AT, APPLICATION_AT, APPLICATION_BYTES = 5108, 5120, 8192


def make(out, *settings):
    return run(["make", "-C", ROOT / "examples/secure_boot", LITHE, f"OUT={out}", *settings])


def check_demonstration(output, application_bytes):
    _, good, tampered, overlong = output.split("\n\n")
    assert f"good image of {APPLICATION_AT + application_bytes} bytes" in good
    assert "boot: accepted\n" in good
    assert "application: running" in good
    assert "refused: bad signature" in tampered
    assert "refused: bad length" in overlong
    assert "application" not in tampered + overlong


def check_the_results_page(output, part):
    line = re.search(rf"(?m)^\| {part}.*", results_section("Secure boot"))[0]
    *_, flash, ram, millions, ms = line.replace(",", "").strip("|").split("|")
    assert f"bootloader: {int(flash)} bytes of flash" in output
    found = re.search(r"(\d+) cycles, (\d+) ms.*RAM: (\d+) bytes of stack, (\d+) static", output)
    assert int(ram) == int(found[3]) + int(found[4])
    # Each build has a new key.
    measured = pytest.approx((int(found[1]) / 1e6, int(found[2])), rel=0.02)
    assert (float(millions), int(ms)) == measured


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("boot")
    make(out, f"APPLICATION_BYTES={APPLICATION_BYTES}", out / "good.elf")
    return out


def boot(out, image):
    """What the board prints with other bytes in the slot."""
    elf, good = (out / "good.elf").read_bytes(), (out / "good.image").read_bytes()
    assert elf.count(good) == 1
    (out / "case.elf").write_bytes(elf.replace(good, image))
    port, lines = SimulatedPort(out / "case.elf", "stm32f4discovery"), []
    while (line := port.readline().decode()) != "#\n":
        lines.append(line)
    return "".join(lines)


def test_only_the_signed_image_boots(built):
    good = (built / "good.image").read_bytes()
    assert "application: running" in boot(built, good)

    def changed(at, data):
        return good[:at] + data + good[at + len(data) :]

    def length(value):
        return changed(HEADER_AT + 8, struct.pack("<I", value))

    flips = (0, 4626, 4627, HEADER_AT - 1, APPLICATION_AT, APPLICATION_AT + 4, len(good) - 1)
    lengths = (0, 7, APPLICATION_BYTES + 1, 2**31, 2**32 - APPLICATION_AT, 2**32 - 493, 2**32 - 1)
    cases = [
        (b"\xff" * len(good), "no image"),
        (changed(HEADER_AT + 4, b"\2"), "unknown format"),
        *((changed(at, bytes([good[at] ^ 1])), "bad signature") for at in flips),
        *((length(value), "bad signature") for value in (8, APPLICATION_BYTES - 1)),
        *((length(value), "bad length") for value in lengths),
    ]
    for image, reason in cases:
        output = boot(built, image)
        assert f"boot: refused: {reason}\n" in output
        assert "application" not in output

    with pytest.raises(ToolFailed, match="the slot is not inside the flash"):
        make(built, "APPLICATION_BYTES=1048576")
    output = make(built)
    check_demonstration(output, 256 * 1024)
    check_the_results_page(output, "STM32F407")


@pytest.mark.audit
def test_it_runs_on_a_cortex_m0plus_with_4_kib(tmp_path):
    output = make(tmp_path, *SMALL_PART, "APPLICATION_BYTES=16384")
    check_demonstration(output, 16384)
    stack, static = re.search(r"RAM: (\d+) bytes of stack, (\d+) static", output).groups()
    assert 1024 < int(stack) + int(static) <= 4096
    check_the_results_page(output, "STM32G031")


def test_the_bootloader_turns_the_mpu_off_before_it_starts_the_application(built):
    enabled = []

    class Watched(Mpu):
        def write(self, offset, value):
            super().write(offset, value)
            if offset == 4:  # CTRL
                enabled.append(value & 1)

    board = altered("stm32f4discovery", lambda devices, _: devices.update({Mpu.BASE: Watched()}))
    port = SimulatedPort(built / "good.elf", board)
    assert b"application: running\n" in iter(port.readline, b"#\n")
    assert enabled == [1, 0, 1]  # our application sets a guard of its own


def test_the_k64f_keeps_counting_when_pyocd_leaves(tmp_path):
    elf = tmp_path / "good.elf"
    make(tmp_path, "PLATFORM=frdm-k64f", "APPLICATION_BYTES=4096", elf)
    port = SimulatedPort(elf, "frdm-k64f")
    while port.cycles < 1_000_000:
        port._system.step(1_000_000)
    assert not port.in_waiting
    leave_as_pyocd(port)
    assert port.readline() == b"boot: accepted\n"
    assert int(port.readline().split()[1]) > port.cycles - 1_000_000 > 1_000_000
    assert port.readline() == b"application: running\n"


def campaign(out, *settings):
    output = make(out, "faults", *settings)
    assert "good.elf: boot SUCCESSFUL" in output


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param(["ARGS=-j1 --only main,check*,start"], id="the decision and the jump"),
        pytest.param(["ARGS=-j1 --quick --callers 0"], id="all of it", marks=pytest.mark.audit),
        pytest.param(
            [*SMALL_PART, "ARGS=-j1 --only main,check*,start,hash,verify,memcmp"],
            id="a small part",
            marks=pytest.mark.audit,
        ),
    ],
)
def test_no_skip_starts_a_bad_image(tmp_path, settings):
    campaign(tmp_path, *settings)


@pytest.mark.parametrize(
    ("defence", "without", "function"),
    [
        pytest.param(" ^ wrong", " + 0 * wrong", "main", id="one test of the verdict"),
        pytest.param(
            "hash(again, slot, body_len)",
            "memcpy(again, mu, sizeof mu)",
            "lithe_shake_absorb",
            id="one hash",
            marks=pytest.mark.audit,
        ),
    ],
)
def test_a_naive_bootloader_is_caught(tmp_path, defence, without, function):
    source = (ROOT / "examples/secure_boot/boot.c").read_text()
    assert source.count(defence) == 1
    (tmp_path / "naive.c").write_text(source.replace(defence, without))
    with pytest.raises(ToolFailed, match="boot FAILED") as caught:
        campaign(tmp_path, f"BOOT={tmp_path / 'naive.c'}", f"ARGS=-j1 --only {function}")
    assert {row["result"] for row in findings(str(caught.value))} == {"started the image"}
