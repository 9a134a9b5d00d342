"""A stored figure follows its source, and no gate passes on one that has not."""

import dataclasses
import os
import re
import shutil
from pathlib import Path

import pytest

from mupq.base import parallel
from mupq.base.paths import ROOT
from mupq.results import store
from tests.pqm4.toys import M4F, edit, hook
from tests.support.results import SETUP, made, save, stored

SPEED = ("--nostack", "--nohashing", "--nosize")
GATE = ("compare", "before", "after", "--max-cycles", "1.01")


@pytest.fixture
def folder(theirs):
    return theirs / M4F


@pytest.fixture
def bench(lithe, folder):
    def run(*words, status=0):
        which = ("--impl-dir", folder.parents[2], "Toy-1", "--impl=m4f")
        given = lithe("bench", "-j1", "-i1", *which, *words)
        assert given[0] == status, given[2]
        return given[2]

    return run


def backdated(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (1, 1))


def row():
    (only,) = store.newest(store.DEFAULT_FOLDER)[0]
    return only.measurements


def test_assembly_that_is_included_from_a_subfolder(bench, folder):
    edit(folder / "double.s", "    twice s0", '    .include "sub/more.i"\n    twice s0')
    backdated(folder / "sub/more.i", "")
    bench(*SPEED)
    before = row()["speed"].mean("keypair")
    backdated(folder / "sub/more.i", ".rept 500\nadds r0, #1\n.endr\n")
    bench(*SPEED)
    assert row()["speed"].mean("keypair") - before >= 490


def test_a_header_beside_the_folder(bench, lithe, folder):
    header = folder.parent / "room.h"
    backdated(header, "#define ROOM 100\n")
    edit(folder / "sign.c", '#include "aes.h"', '#include "../room.h"\n#include "aes.h"')
    hook(folder.parents[2], M4F, "volatile char room[ROOM]; room[0] = 1")
    bench("--nohashing", "--nosize")
    assert lithe("fit", "--ram", "5K")[0] == 0

    backdated(header, "#define ROOM 9000\n")
    status, out, _ = lithe("fit", "--ram", "5K")
    assert status == 3 and "m4f (stale)" in out and "fastest" not in out
    assert re.search(r"room\.h has changed", lithe("report", "md")[1])
    bench(*SPEED)
    assert set(row()) == {"speed"} and "stale" not in lithe("report", "md")[1]


@pytest.mark.parametrize("change", ["more.mk", "extra/math.h", "mk/crypto_sign_Toy-1_m4f.mk"])
def test_what_decides_a_folders_flags_and_headers(bench, lithe, folder, change):
    tree = folder.parents[2]
    backdated(tree / "extra/other.h", "")
    backdated(tree / "more.mk", "CPPFLAGS += -Iextra\n")
    with (folder / "config.mk").open("a") as file:
        file.write("include more.mk\n")
    bench(*SPEED)
    for harmless in (".sign.c.swp", "benchmarks/a.json", "report.html"):
        backdated(folder / harmless, "")
    assert "stale" not in lithe("report", "md")[1]
    backdated(tree / change, "\n")
    assert "m4f (stale)" in lithe("report", "md")[1]


def test_a_second_command_cannot_change_the_images_of_a_run(bench, folder, monkeypatch):
    bench(*SPEED, "--results", "alone")
    stream = parallel.stream

    def after_an_edit(*arguments, **options):
        monkeypatch.setattr(parallel, "stream", stream)
        hook(folder.parents[2], M4F, "for (volatile int n = 0; n < 9999; n++) {}")
        bench(*SPEED, "--results", "second")
        return stream(*arguments, **options)

    monkeypatch.setattr(parallel, "stream", after_an_edit)
    bench(*SPEED, "--results", "first")
    alone, first, second = (stored(Path(name))[0] for name in ("alone", "first", "second"))
    assert (first.source, first.measurements) == (alone.source, alone.measurements)
    assert second.source != first.source and second.measurements != first.measurements


def test_a_gate_on_real_runs(bench, lithe, folder):
    bench(*SPEED, "--results", "before")
    bench(*SPEED, "--results", "after")
    assert lithe(*GATE)[0] == 0

    assert "sent nothing for" in bench(*SPEED, "--results=after", "--timeout=0.0001", status=1)
    status, _, errors = lithe(*GATE)
    assert status == 3 and "its newest run failed: speed: " in errors
    assert "newest run of Toy-1 m4f (stale) failed" in lithe("report", "md", "--results=after")[1]
    bench(*SPEED, "--results", "after")
    assert lithe(*GATE)[0] == 0

    edit(folder / "sign.c", "/* A signed", "/* One signed")
    status, _, errors = lithe(*GATE)
    assert (
        status == 3 and "shared code): its figures are stale, as the sources have changed" in errors
    )
    bench(*SPEED, "--results", "after")
    assert lithe(*GATE)[0] == 0


def test_a_build_that_fails_is_the_newest_run(lithe):
    words = ("bench", "ml-dsa-44", "--impl", "tiny", *SPEED, "--cflags=--absent")
    assert lithe(*words, "--results", "after")[0] == 1
    (result,) = stored(Path("after"))
    assert "--absent" in result.failed["speed"] and not result.measurements


OTHER_FLAGS = dataclasses.replace(SETUP, options="--opt debug")


@pytest.mark.parametrize(
    ("year", "changes", "message"),
    [
        (2027, {"setup": OTHER_FLAGS}, "a in after (--opt debug): sign cycles: 19.0000 is over"),
        (2027, {"setup": OTHER_FLAGS, "measurements": {}, "failed": {"speed": "no"}}, "failed: no"),
        (2025, {"setup": OTHER_FLAGS}, ""),
        (2027, {"setup": dataclasses.replace(SETUP, platform="frdm-k64f")}, ""),
    ],
)
def test_the_newest_run_counts_whatever_its_flags(lithe, same_sources, year, changes, message):
    save(Path("before"), made("a"))
    save(Path("after"), made("a"), made("a", [19000], time=f"{year}-01-01T00:00:00", **changes))
    status, _, errors = lithe(*GATE)
    assert status == (3 if message else 0) and message in errors


def test_two_implementations_must_both_be_current(lithe, same_sources):
    save(Path("results"), made("a", source="older"), made("b"))
    status, _, errors = lithe("compare", "a", "b", "--results", "results", "--max-cycles=2")
    assert status == 3 and "a: its figures are stale" in errors


def test_another_compiler_of_the_same_version(bench, lithe, tmp_path, monkeypatch):
    bench(*SPEED)
    wrapper = tmp_path / "tools" / "arm-none-eabi-gcc"
    backdated(wrapper, f'#!/bin/sh\nexec {shutil.which(wrapper.name)} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    assert "another compiler of the same version" in lithe("report", "md")[1]


def test_a_response_file_on_the_host(lithe, tmp_path):
    words = ("stack", "-p", "host", "ml-dsa-44", "--impl", "tiny", f"--cflags=@{tmp_path}/flags")
    backdated(tmp_path / "flags", "-DNOTHING\n")
    assert lithe(*words)[0] == 0
    backdated(tmp_path / "flags", "--absent\n")
    assert "flags has changed" in lithe("report", "md")[1]
    assert "--absent" in lithe(*words)[2]


@pytest.mark.parametrize("file", ["crypto_sign/core/shake.c", "crypto_sign/toy/mine/api.h"])
def test_a_command_refuses_another_checkout_that_differs(lithe, tree, monkeypatch, file):
    shutil.copytree(ROOT / "libopencm3", tree.root / "libopencm3")
    monkeypatch.chdir(tree.root / "common")
    assert "no results" in lithe("report")[2]
    backdated(tree.root / file, "")
    status, _, errors = lithe("bench")
    assert status == 1 and "run `make setup` there" in errors
