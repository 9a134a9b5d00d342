"""Backtraces, and a real gdb on the simulator."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

from mupq.images import build
from tests.pqm4.toys import LINKED, hook
from tests.support.results import start

SOURCE = Path(__file__).with_name("programs") / "crash.c"


def line(comment):
    lines = SOURCE.read_text().splitlines()
    return f"crash.c:{next(n for n, text in enumerate(lines, 1) if comment in text)}"


@pytest.fixture(scope="module")
def image():
    config = build.Config(cflags="-DCRASH")
    build.make(config, [elf := config.folder / "elf/program.elf"], program=SOURCE)
    return elf


def debugged(words, *commands, cwd=None):
    """What gdb printed, and the command's status, output and errors."""
    with start(*words, "--gdb", 0, cwd=cwd) as board:
        try:
            waiting = next(text for text in board.stderr if text.startswith("Waiting"))
            pattern = r"load (.*), then `(.*)` and `target remote (.*)`"
            elf, sources, address = re.search(pattern, waiting).groups()
            assert address.startswith("127.0.0.1:")
            steps = (sources, f"target remote {address}", *commands)
            gdb = ["gdb-multiarch", "-nx", "-batch", elf, *(f"-ex={step}" for step in steps)]
            done = subprocess.run(gdb, capture_output=True, text=True, timeout=120)
            out, err = board.communicate(timeout=120)
        finally:
            board.kill()
    return done.stdout + done.stderr, board.returncode, out, err


def test_a_crash_names_its_functions_and_lines(lithe, image):
    status, _, err = lithe("run", image)
    frames = re.findall(r"#\d+ 0x\w+ in (\w+) at \S*?(\w+\.c:\d+)", err)
    assert status == 1 and "write to unmapped address 0x30000000" in err
    assert frames[:3] == [
        ("store", line("crashes")),
        ("inner", line("is inlined")),
        ("main", line("is called")),
    ]


@pytest.mark.parametrize("code", ["*(volatile int *)0x30000000 = 1", "abort()", "for (;;) {}"])
def test_a_folder_that_crashes_or_hangs_gets_a_backtrace(lithe, theirs, code):
    hook(theirs, LINKED, code)
    status, _, err = lithe("test", "--impl-dir", theirs, "toy-2", "-j1", "--timeout", 1)
    assert status == 1 and re.search(r"in toy_sign at \S*sign\.c:\d+\n.*in main at", err, re.DOTALL)


def test_breakpoints_steps_registers_and_memory(image):
    said, status, out, _ = debugged(
        ("run", image),
        *("break *add", "continue", "print $r0", "set $r0 = 5", "set var total = 100"),
        *("stepi", "print $pc - (char *)add > 0", "finish", "print total", "delete"),
        *("x/1wx 0x40004400", "set var place = &total", "break inner", "continue", "next"),
        *("backtrace", "info registers fpscr", "continue"),
    )
    assert re.findall(r"\$\d = (\d+)", said) == ["40", "1", "105", "105"], said
    assert "Cannot access memory at address 0x40004400" in said
    assert re.search(rf"#\d.* main \(\) at \S*{line('is called')}", said)
    assert "fpscr" in said and "exited normally" in said
    assert status == 0 and "total:\n105\n" in out


def test_a_fault_stops_where_it_happens_and_debugging_costs_no_cycles(lithe, image):
    # Each step leaves a breakpoint on the instruction ahead, on which the next one's time depends.
    steps = ["break *$pc", "stepi"] * 5
    said, status, out, err = debugged(
        ("run", image), "tbreak *add", "continue", *steps, "delete", "continue", "bt", "detach"
    )
    assert "SIGSEGV" in said and re.search(rf"#0 .*store .*{line('crashes')}", said), said
    assert status == 1 and "write to unmapped address" in err
    assert out == lithe("run", image)[1]


def test_a_test_runs_under_gdb_with_its_host(theirs, tmp_path):
    words = ("test", "--impl-dir", theirs, "toy-2", "--rounds", 1)
    said, status, out, _ = debugged(words, "break toy_sign", "continue", "detach", cwd=tmp_path)
    assert "mlen=32" in said.replace("mlen@entry=", "")
    assert (status, out) == (0, "toy-2 - m4f SUCCESSFUL\n")


def test_what_gdb_cannot_be_given(lithe, image):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen for gdb" in lithe("run", image, "--gdb", taken.getsockname()[1])[2]
    assert "no port" in lithe("run", image, "--gdb", "0.0.0.0:3333")[2]
    assert "one implementation of one scheme" in lithe("test", "--gdb", 0)[2]
