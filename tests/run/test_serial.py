"""The board runner, over a pty with the simulator behind it and a stand-in for st-flash."""

import json

import pytest

from mupq.catalog.select import Target
from mupq.images import build
from mupq.results import store
from mupq.sim.stm32 import Rcc
from tests.run.support import altered

TARGET = Target("ml-dsa-44", "reference")
SPEED = ("bench", "ml-dsa-44", "--impl", "reference", "--nostack", "--nohashing", "--nosize", "-i2")


@pytest.fixture
def board(desk):
    desk.elf = build.Config(default_iterations=2).image(TARGET, "speed")
    return desk


def stored(folder):
    (file,) = folder.rglob("*.json")
    return json.loads(file.read_text())


def test_a_board_gives_the_simulators_figures(lithe, board, tmp_path):
    board.noise = b"\x00\xff17\n+\n#\n"
    status, out, err = lithe(*SPEED, "-u", board.uart, "--results", "board")
    assert status == 0, err
    assert "measured on a board" in out and "modelled" not in out
    assert "did not hear the host" not in err

    assert lithe(*SPEED, "--results", "sim")[0] == 0
    real, modelled = (stored(tmp_path / name)["measurements"]["speed"] for name in ("board", "sim"))
    assert real["figures"] == modelled["figures"]


def test_a_board_with_only_tx_wired(lithe, board, tmp_path):
    board.hears = False
    status, _, err = lithe(*SPEED, "-u", board.uart)
    assert status == 0 and "did not hear the host" in err
    speed = stored(tmp_path / "benchmarks")["measurements"]["speed"]
    assert (speed["inputs"], len(speed["figures"]["sign"])) == ("the board's own", 2)


def assert_fails(lithe, tmp_path, message, *options):
    status, _, err = lithe(*SPEED, *options)
    assert status == 1 and message in err
    assert not store.latest(store.load(tmp_path / "benchmarks")[0])


def test_a_flasher_that_hangs(lithe, board, tmp_path, monkeypatch):
    monkeypatch.setattr("mupq.run.flash.TIMEOUT", 0.3)
    board.stand_in("st-flash", "sleep 600")
    assert_fails(lithe, tmp_path, "did not end within 0.3 s", "-u", board.uart)


def test_a_flasher_that_does_nothing(lithe, board, tmp_path):
    board.stand_in("st-flash", "true")
    assert_fails(lithe, tmp_path, "it sent nothing", "-u", board.uart, "--timeout", "0.3")


def test_a_board_that_falls_silent(lithe, board, tmp_path):
    board.lines = 5
    assert_fails(lithe, tmp_path, "fell silent", "-u", board.uart, "--timeout", "5")


def test_a_dead_crystal_is_reported_without_waiting_for_the_timeout(lithe, board, tmp_path):
    def stop_crystal(devices, _wiring):
        (rcc,) = (device for device in devices.values() if isinstance(device, Rcc))
        read = rcc.read
        rcc.read = lambda offset: read(offset) & ~(1 << 17 if offset == 0 else 0)  # HSERDY

    board.platform = altered("stm32f4discovery", stop_crystal)
    message = "the target reports: the 8 MHz crystal did not start"
    assert_fails(lithe, tmp_path, message, "-u", board.uart)


def test_no_such_port(lithe, tmp_path):
    assert_fails(lithe, tmp_path, "No such file", "-u", tmp_path / "ttyUSB9")
