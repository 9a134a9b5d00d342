"""Each flasher, as a stand-in, with a simulated board behind a pty."""

import fnmatch
import json

import pytest

from mupq.base.errors import LitheError
from mupq.catalog import boards
from mupq.images import build
from mupq.results import store
from mupq.run import flash, runners
from tests.run.support import SELECTION, TARGET, run_program

PROGRAM = "program {/*.hex} verify reset exit"


def stack(folder):
    (file,) = folder.rglob("*.json")
    return json.loads(file.read_text())["measurements"]["stack"]["figures"]


@pytest.mark.audit
@pytest.mark.parametrize(
    ("platform", "options", "command"),
    [
        ("nucleo-l476rg", (), ["st-flash", "a b", "--reset", "write", "*.bin", "0x8000000"]),
        ("nucleo-l4r5zi", (), ["openocd", "-f", "*/nucleo-l4r5zi/openocd.cfg", "c", "-c", PROGRAM]),
        ("frdm-k64f", (), ["pyocd", "load", "--config", "*/pyocd.yaml", "--no-wait", "d", "*.hex"]),
        ("nucleo-wb55rg", ("--flasher", "pyocd"), ["pyocd", "load", "*", "*wb55*", "*", "d", "*"]),
    ],
)
def test_a_flashed_board_gives_the_simulators_figures(
    lithe, desk, tmp_path, monkeypatch, platform, options, command
):
    for name, words in (("ST_FLASH", "'a b'"), ("OPENOCD", "c"), ("PYOCD", "d")):
        monkeypatch.setenv(f"MUPQ_{name}_ARGS", words)
    config = build.Config(platform)
    desk.elf, desk.platform = config.image(TARGET, "stack"), platform
    run = ("stack", "-p", platform, *SELECTION)
    status, _, err = lithe(*run, *options, "-u", desk.uart, "--results", "board")
    assert status == 0, err

    assert all(map(fnmatch.fnmatch, desk.command, command)) and len(desk.command) == len(command)
    image_format = "binary" if command[0] == "st-flash" else "ihex"
    config.tool("objcopy", "-O", image_format, desk.elf, tmp_path / "expected")
    assert (desk.folder / "image").read_bytes() == (tmp_path / "expected").read_bytes()
    assert lithe(*run, "--results", "sim")[0] == 0
    assert stack(tmp_path / "board") == stack(tmp_path / "sim")


@pytest.mark.parametrize("name", flash.FLASHERS)
def test_a_failed_flash_is_shown_and_stores_no_figure(lithe, desk, tmp_path, name):
    desk.stand_in(name, "echo 'Error: no probe' >&2; exit 1")
    status, _, err = lithe("stack", *SELECTION, "--flasher", name, "-u", desk.uart)
    assert status == 1 and f"{name} failed with status 1:\nError: no probe" in err
    assert not store.latest(store.load(tmp_path / "benchmarks")[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("-p", "frdm-k64f", "--flasher", "st-flash"), "use pyocd or openocd"),
        (("-p", "nucleo-l4r5zi", "--flasher", "st-flash"), "ST's bootloader; use openocd or pyocd"),
        (("-p", "mps2-an386"), "only emulated"),
        (("--flasher", "pyocd"), "pyocd was not found; run `pipx install pyocd`"),
    ],
)
def test_a_flasher_that_cannot_work_says_why(lithe, desk, monkeypatch, options, message):
    (desk.folder / "pyocd").unlink()
    monkeypatch.setenv("PATH", str(desk.folder))
    status, _, err = lithe("stack", *SELECTION, *options, "-u", desk.uart)
    assert status == 1 and message in err


def test_a_flasher_without_a_port_is_not_quietly_simulated(lithe):
    status, _, err = lithe("stack", *SELECTION, "--flasher", "openocd")
    assert status == 1 and "--flasher needs --uart" in err


@pytest.mark.parametrize(
    ("platform", "advised"),
    [
        ("nucleo-g031k8", True),
        ("nucleo-l4r5zi", True),
        ("nucleo-wb55rg", True),
        ("nucleo-l476rg", False),
    ],
)
def test_a_silent_board_may_need_a_power_cycle(desk, platform, advised):
    desk.stand_in("openocd", "true")
    with pytest.raises(LitheError, match="no run started") as caught:
        run_program(platform, "tour", runner=runners.SerialBoard(desk.uart, 0.1, "openocd"))
    assert ("unplug the board" in str(caught.value)) == advised


def test_the_counter_runs_although_pyocd_has_stopped_it(lithe, desk):
    desk.platform = "frdm-k64f"
    desk.elf = build.Config(desk.platform, default_iterations=1).image(TARGET, "speed")
    run = ("bench", "-p", desk.platform, *SELECTION, "--nostack", "--nohashing", "--nosize", "-i1")
    status, _, err = lithe(*run, "-u", desk.uart)
    assert status == 0 and "did not hear the host" not in err


def test_openocd_does_not_reset_the_l4r5_by_its_pin():
    settings = (boards.find("nucleo-l4r5zi").folder / "openocd.cfg").read_text()
    assert settings.splitlines()[-1] == "reset_config none"  # last, so that it overrides
