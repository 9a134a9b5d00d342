"""Our images on other people's models of the boards."""

import os
import select
import signal
import subprocess
import sys

import pytest

from mupq.base.errors import LitheError
from mupq.base.paths import ROOT
from mupq.images import build
from mupq.run import runners
from mupq.run.emulators import Qemu, Renode
from tests.run.support import SELECTION, program, run_program, transcript

MPS2, RV32 = "mps2-an386", "virt-rv32"
QEMU = ("-p", MPS2, "--runner", "qemu", *SELECTION)
RUNS = [
    pytest.param(Qemu(120), MPS2, id="qemu"),
    pytest.param(Renode(120), "stm32f4discovery", marks=pytest.mark.audit, id="renode-discovery"),
    pytest.param(Renode(120), "frdm-k64f", marks=pytest.mark.audit, id="renode-k64f"),
]


@pytest.mark.parametrize(("emulator", "platform"), RUNS)
def test_the_same_image_gives_our_simulators_outputs_and_stack(emulator, platform):
    config = build.Config(platform)
    theirs = transcript(emulator, config, "stack")
    assert theirs == transcript(runners.Simulator(), config, "stack")
    assert theirs.count("sign stack usage:") == 2
    assert sum(line.startswith("signature ") for line in theirs) == 2


@pytest.mark.parametrize(("emulator", "platform"), RUNS)
def test_the_test_vectors(lithe, emulator, platform):
    status, out, err = lithe("testvectors", "-p", platform, "--runner", emulator.name, *SELECTION)
    assert status == 0 and "SUCCESSFUL" in out, err


@pytest.mark.parametrize(
    ("emulator", "platform"),
    [
        *RUNS,
        pytest.param(Qemu(120), RV32, id="qemu-rv32"),
        pytest.param(Renode(120), "nucleo-g031k8", marks=pytest.mark.audit, id="renode-g031"),
    ],
)
def test_painting_time_and_randomness(emulator, platform):
    run = run_program(platform, "tour", runner=emulator)
    assert run.heard_host
    assert run.values("used:", 3) == [8, 1000, *run.values("room:", 1)]
    assert run.values("canaries:", 1) == [16]
    short, long = run.values("loop:", 2)
    assert 0 <= short < long < 1 << 24
    assert len(set(run.values("random:", 4))) == 4


def test_qemu_passes_the_test(lithe):
    status, out, err = lithe("test", *QEMU)
    assert status == 0 and "SUCCESSFUL" in out, err


@pytest.mark.parametrize("command", ["test", "testvectors"])
def test_risc_v_runs_the_same_programs(lithe, command):
    status, out, err = lithe(command, "-p", RV32, "ml-dsa-44", "--impl", "low-memory")
    assert status == 0 and "SUCCESSFUL" in out, err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("test", "--impl", "m4-stack"), "does not run on rv32imc"),
        (("test", "--runner", "sim"), "no model of the core"),
        (("faults", "--impl", "tiny"), "no model of the core"),
    ],
)
def test_what_risc_v_cannot_run_is_named(lithe, words, message):
    status, _, err = lithe(*words, "-p", RV32, "ml-dsa-44")
    assert status == 1 and message in err


@pytest.mark.parametrize(("platform", "instructions_per_tick"), [(MPS2, 40), (RV32, 1)])
def test_qemus_timer_follows_instructions_and_not_the_host(platform, instructions_per_tick):
    for _ in range(3):
        short, long = run_program(platform, "tour", runner=Qemu(120)).values("loop:", 2)
        assert abs(long - short - 200_000 // instructions_per_tick) <= 1


@pytest.mark.parametrize("words", [QEMU, ("-p", RV32, "ml-dsa-44", "--impl", "low-memory")])
def test_no_tick_of_an_emulator_is_stored_or_shown_as_a_cycle(lithe, tmp_path, words):
    assert "only on the simulator" in lithe("bench", "--prepared", *words)[2]
    status, out, err = lithe("bench", *words)
    assert status == 0 and "leaving out speed and hashing" in err
    assert "Run on QEMU" in out and "randomness from the host" in out
    assert not any("speed" in file.read_text() for file in tmp_path.rglob("*.json"))
    assert "Run on QEMU" in lithe("report", "table")[1]


@pytest.mark.parametrize(("platform", "address"), [(MPS2, "0x70000000"), (RV32, "0xf0000000")])
def test_qemu_names_a_fault_and_an_overflow(platform, address):
    with pytest.raises(LitheError, match=rf"bad address.*{address}.*\n  #0 \w+ in main at "):
        run_program(platform, "tour", 3, Qemu(120))
    with pytest.raises(runners.DoesNotFit):
        run_program(platform, "tour", 2, Qemu(120))


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "qemu").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "qemu").chmod(0o755)
        monkeypatch.setenv("LITHE_QEMU", str(tmp_path / "qemu"))

    return install


@pytest.mark.parametrize(
    ("script", "timeout", "message"),
    [("echo no machine; exit 3", 60, "status 3:\nno machine"), ("sleep 600", 0.2, "sent nothing")],
)
def test_an_emulator_that_fails_or_hangs(stand_in, script, timeout, message):
    stand_in(script)
    with pytest.raises(LitheError, match=message):
        run_program(MPS2, "tour", runner=Qemu(timeout))


def test_an_emulator_ends_with_a_killed_driver(stand_in, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "alive")
    stand_in(f"exec sleep 600 > {tmp_path}/alive")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    program(MPS2, "tour")
    code = f"from tests.run.test_emulators import *; run_program({MPS2!r}, 'tour', 1, Qemu(600))"
    with (
        subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as driver,
        (tmp_path / "alive").open("rb") as alive,
    ):
        driver.send_signal(signal.SIGKILL)
        assert select.select([alive], [], [], 30)[0] and alive.read() == b""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--runner", "qemu"), "needs -p mps2-an386 or virt-rv32, not stm32f4discovery"),
        (("--runner", "renode", "-p", MPS2), "needs -p stm32f4discovery or frdm-k64f"),
        (("--runner", "renode"), "absent was not found; install Renode"),
        (("--runner", "board"), "needs --uart"),
        (("--runner", "qemu", "-u", "port"), "no other runner takes it"),
    ],
)
def test_a_runner_that_cannot_work_says_why(lithe, monkeypatch, options, message):
    monkeypatch.setenv("LITHE_RENODE", "absent")
    status, _, err = lithe("test", *options, *SELECTION)
    assert status == 1 and message in err


def test_renode_is_given_nothing_to_download(tmp_path, monkeypatch):
    (tmp_path / "platforms" / "cpus").mkdir(parents=True)
    stock = "sysbus:\n    init:\n        ApplySVD @https://example.invalid/part.svd.gz\n"
    (tmp_path / "platforms" / "cpus" / "nxp-k6xf.repl").write_text(stock)
    (tmp_path / "renode").write_text(f"#!/bin/sh\ncp board.repl {tmp_path}/given\n")
    (tmp_path / "renode").chmod(0o755)
    monkeypatch.setenv("LITHE_RENODE", str(tmp_path / "renode"))
    with pytest.raises(LitheError, match="ended with status 0"):
        run_program("frdm-k64f", "tour", runner=Renode(60))
    given = (tmp_path / "given").read_text()
    assert "init:" in given and "https" not in given and "using" not in given
