"""Folders written for pqm4 and PQClean, through the commands."""

import argparse
import os
import re

import pytest

from mupq.commands import _options
from mupq.images import build
from mupq.results import store
from tests.pqm4.toys import CLEAN, LINKED, M4F, edit, hook

ONLY_STACK = ("--nospeed", "--nohashing", "--nosize")


@pytest.fixture
def run(lithe, theirs):
    return lambda command, *words: lithe(command, "-j1", "--impl-dir", theirs, *words)


def measured(run, *words):
    status, _, err = run("bench", "-i2", "Toy-1", "--impl", "m4f", *words)
    assert status == 0, err
    return store.load(store.DEFAULT_FOLDER)[0][-1].measurements


def test_every_folder_passes(run):
    status, out, err = run("test")
    names = ("Toy-1 - m4f", "toy-2 - m4f", "Toy-1 - clean")
    assert (status, out) == (0, "".join(f"{name} SUCCESSFUL\n" for name in names)), err


@pytest.mark.audit
def test_vectors_are_those_of_the_portable_folder_on_the_host(run, theirs):
    status, out, err = run("testvectors")
    assert out.count(f"SUCCESSFUL\n  the same as {theirs / CLEAN} on the host") == 2
    assert status == 1 and "no test vectors are known for toy-2" in err

    edit(theirs / M4F / "macros.i", "vadd", "vmul")
    status, _, err = run("testvectors", "toy-1", "--impl", "m4f")
    assert status == 1 and "first differ in the public key of vector" in err


def test_benchmarks_are_stored_and_go_stale_with_the_folder(run, lithe, theirs):
    figures = measured(run, "--prepared")
    assert set(figures) == {"stack", "speed", "hashing", "size"}
    assert figures["speed"].inputs == "random" and figures["speed"].count == 2
    hashing, size = figures["hashing"], figures["size"]
    assert 0.5 < hashing.mean("keypair hash") / hashing.mean("keypair") < 1  # SHA-2 and AES
    assert 5000 < hashing.mean("verify hash") - 1000000 < hashing.mean("verify")  # its own probe
    assert size.most("text") < size.most("verify only") < size.most("one level")
    assert size.most("verify only without keccak") < size.most("verify only") - 2000

    assert re.search(r"Toy-1 .*\| m4f \| AVG", lithe("report", "md")[1])
    assert "stale" not in lithe("report", "table")[1]
    edit(theirs / M4F / "config.h", "16", "20")
    assert "m4f (stale)" in lithe("report", "md")[1]


@pytest.mark.audit
def test_a_folder_that_outgrows_the_fast_bank_gets_the_slow_one_too(run, lithe, theirs):
    assert measured(run, *ONLY_STACK)["stack"].slow_banks == ""
    hook(theirs, M4F, "volatile char deep[115000]; deep[0] = 1; (void)deep[0]")
    stack = measured(run, *ONLY_STACK)["stack"]
    assert stack.slow_banks == "SRAM2" and stack.most("sign") > 115000
    assert "m4f (with SRAM2)" in lithe("report", "md")[1]
    status, out, _ = run("test", "Toy-1", "--impl", "m4f")
    assert status == 0 and "SUCCESSFUL\n  It needs all" in out and "--stack-bytes 131072" in out


def test_the_heap_counts_as_working_ram(run, theirs):
    before = measured(run, *ONLY_STACK)["stack"]
    # The second block takes the place of the first, and the last outlives the stack's deepest use.
    hook(
        theirs,
        M4F,
        "void *volatile a = malloc(9000), *volatile b = calloc(10, 100); free(a); "
        "a = malloc(5000); *(char *)b = 7; b = realloc(b, 10000); assert(*(char *)b == 7); "
        'printf("ERROR %d", 1); free(a); free(b)',
    )
    after = measured(run, *ONLY_STACK)["stack"]
    assert 20000 <= after.most("sign") - before.most("sign") < 21500
    assert after.most("verify") == before.most("verify")

    hook(theirs, M4F, "void *volatile a = malloc(200000); (void)a")
    need = measured(run, *ONLY_STACK)["stack"].does_not_fit
    assert "stack" in need and "nucleo-l4r5zi" in need and "nucleo-l476rg" not in need


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("nonsense", "sign.c.*'nonsense' undeclared"),
        ("assert(mlen == 1)", r"assertion failed at .*sign\.c:\d+: mlen == 1"),
        ("exit(3)", "called exit"),
        ("for (;;) {}", "toy_sign"),
        ("return -1", "signing failed"),
        ("sm[CRYPTO_BYTES + mlen] = 0", "canary"),
    ],
)
def test_a_broken_folder_fails_alone(run, theirs, code, message):
    hook(theirs, LINKED, code)
    status, out, err = run("test", "--impl", "m4f", "--rounds", "1")
    assert status == 1 and "toy-2 - m4f FAILED" in out and "Toy-1 - m4f SUCCESSFUL" in out
    assert re.search(message, err, re.DOTALL), err


@pytest.mark.parametrize("command", ["test", "bench"])
def test_assembly_that_does_not_restore_a_register_fails(run, theirs, command):
    edit(theirs / M4F / "double.s", "    bx lr", "    mov r11, #0\n    bx lr")
    status, _, err = run(command, "toy-2")
    assert status == 1 and "did not preserve the callee-saved register r11" in err


def test_firmware_that_goes_on_past_its_rounds_fails(run, theirs):
    hook(theirs, LINKED, 'void hal_send_str(const char *); for (;;) { hal_send_str("+"); }')
    status, _, err = run("test", "toy-2", "--rounds", "3", "--timeout", "1")
    assert status == 1 and "past the 3 rounds that it announced" in err


def test_a_verifier_that_ignores_the_message_fails(run, theirs):
    edit(theirs / M4F / "sign.c", "text, sizeof text", "text, 33")
    status, _, err = run("test", "toy-2")
    assert status == 1 and "a changed message was accepted" in err


def test_a_flood_of_warnings_neither_blocks_nor_buries_an_error(run, theirs):
    flood = theirs / LINKED / "flood.c"
    flood.write_text(f"#warning {'w' * 200}\n" * 1000)
    assert run("test", "toy-2", "--rounds", "1")[0] == 0
    flood.write_text(f"{flood.read_text()}#error the cause\n{flood.read_text()}")
    status, _, err = run("test", "toy-2")
    assert status == 1 and "#error the cause" in err and len(err) < 20000


def test_a_link_turned_to_an_older_file_rebuilds(run, theirs):
    older = theirs / "older.c"
    older.write_text("#error the older file\n")
    os.utime(older, (1, 1))
    assert run("test", "toy-2", "--rounds", "1")[0] == 0
    (theirs / LINKED / "sign.c").unlink()
    (theirs / LINKED / "sign.c").symlink_to(older)
    assert "the older file" in run("test", "toy-2")[2]


def test_iterations_need_no_rebuild(run, theirs):
    speed = ("--nostack", "--nohashing", "--nosize")
    measured(run, *speed)
    folder = build.Config(outside=(str(theirs.resolve()),)).folder
    image = folder / "elf/crypto_sign_Toy-1_m4f_speed.elf"
    built = image.stat().st_mtime_ns
    assert measured(run, *speed, "-i5")["speed"].count == 5
    assert image.stat().st_mtime_ns == built


def test_build_everything_leaves_no_image_of_broken_code(run, theirs, tmp_path):
    assert run("build", "toy-2")[:2] == (0, "toy-2 - m4f SUCCESSFUL\n")
    names = {f"crypto_sign_toy-2_m4f_{kind}" for kind in build.KINDS}
    for suffix in ("elf", "bin"):
        assert {path.stem for path in tmp_path.glob(f"{suffix}/*.{suffix}")} == names
    hook(theirs, LINKED, "nonsense")
    assert run("build", "toy-2")[:2] == (1, "toy-2 - m4f FAILED\n")
    assert not list(tmp_path.glob("*/*"))


def chosen(*words):
    parser = argparse.ArgumentParser()
    _options.add_target(parser)
    return [str(t) for t in _options.targets(parser.parse_intermixed_args(list(map(str, words))))]


def test_selection(theirs):
    one, scheme = ("--impl-dir", theirs / M4F), ("--impl-dir", (theirs / CLEAN).parent)
    assert chosen(*one) == chosen(*one, *one) == ["Toy-1 - m4f"]
    assert chosen(*scheme) == ["Toy-1 - clean"]
    assert chosen("--impl-dir", theirs, "--exclude", "toy-1") == ["toy-2 - m4f"]
    assert chosen("--impl-dir", theirs, "--impl", "clean") == ["Toy-1 - clean"]
    assert chosen(*one, "--impl", "tiny", "toy-1") == ["Toy-1 - m4f"]
    both = chosen(*one, "--impl", "tiny", "toy-1", "ml-dsa-44")
    assert both == ["ml-dsa-44 - tiny", "Toy-1 - m4f"]


@pytest.mark.parametrize(
    ("made", "given", "message"),
    [
        (None, "absent", "absent is no folder"),
        (None, ".", "holds no implementation"),
        ("toy/my copy", "toy", "rename 'my copy'"),
        ("ml-dsa-44/tiny", "ml-dsa-44/tiny", "one of ours are both 'ml-dsa-44 - tiny'"),
        ("Toy-1/m4f", "Toy-1", "are both 'Toy-1 - m4f'"),
    ],
)
def test_a_bad_folder_is_named(run, tmp_path, made, given, message):
    if made:
        (tmp_path / made).mkdir(parents=True)
        (tmp_path / made / "api.h").touch()
    status, out, err = run("test", "--impl-dir", given)
    assert (status, out) == (1, "") and message in err
