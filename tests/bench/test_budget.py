"""The check against the budget file, and the check for floating-point instructions."""

import json

import pytest

from mupq.base.elf import ArmElf
from mupq.bench import budget
from tests.support import toolchain

ONE = ("ml-dsa-44", "--impl", "m4-speed", "--file", "budget.json", "-j1")


@pytest.mark.parametrize(
    ("name", "now", "worse", "better"),
    [
        ("sign cycles", 10100, 0, 0),
        ("sign cycles", 10101, 1, 0),
        ("sign cycles", 9899, 0, 1),
        ("sign stack", 10000, 0, 0),
        ("sign stack", 10001, 1, 0),
        ("code, one level", 10001, 1, 0),
        ("a new figure", 1, 1, 0),
    ],
)
def test_tolerances(name, now, worse, better):
    allowed = dict.fromkeys(("sign cycles", "sign stack", "code, one level"), 10000)
    assert [len(found) for found in budget.compare(allowed, allowed | {name: now})] == [
        worse,
        better,
    ]


def test_a_figure_that_was_not_measured_fails():
    assert budget.compare({"sign stack": 1}, {}) == (["sign stack was not measured"], [])


@pytest.mark.parametrize(
    ("suite", "message"), [("cores", "no core is meant to run reference"), ("x", "unknown suite")]
)
def test_a_suite_that_cannot_measure_its_targets_fails(lithe, tmp_path, suite, message):
    rows = {"ml-dsa-44 - reference": {}}
    budget.write(tmp_path / "b.json", budget.Budget("stm32f4discovery", "gcc", rows, suite=suite))
    status, _, err = lithe("budget", "--file", "b.json", "--update")
    assert status == 1 and message in err


def test_update_then_check(lithe, tmp_path):
    file = tmp_path / "budget.json"
    assert "does not exist" in lithe("budget", *ONE)[2]
    assert lithe("budget", *ONE, "--update")[0] == 0
    record = json.loads(file.read_text())
    record["rows"]["ml-dsa-44 - m4-speed"]["verify stack"] -= 4
    file.write_text(json.dumps(record))
    status, out, _ = lithe("budget", *ONE)
    assert status == 1 and out.count("budget:") == 1
    assert "over budget: ml-dsa-44 - m4-speed: verify stack" in out

    file.write_text(json.dumps(record | {"compiler": "arm-none-eabi-gcc 4.8"}))
    status, _, err = lithe("budget", *ONE)
    assert status == 1 and "cannot be checked under" in err
    assert "update all of it" in lithe("budget", "ml-dsa-65", *ONE[1:], "--update")[2]


def test_a_row_that_no_longer_exists_is_named(lithe, tmp_path):
    rows = {"ml-dsa-44 - gone": {"sign cycles": 1}}
    budget.write(tmp_path / "old.json", budget.Budget("stm32f4discovery", "gcc", rows))
    status, _, err = lithe("budget", "--file", "old.json")
    assert status == 1 and "unknown implementation 'gone'" in err


def test_fp_instructions_are_found_in_code_and_not_in_data(tmp_path):
    source = tmp_path / "fp.S"
    source.write_text(
        ".syntax unified\n.thumb\n.fpu fpv4-sp-d16\n"
        "nop\nvmov s0, r0\nvpush {d8}\nsmlal r0, r1, r2, r3\n.word 0x0a10ee00\nvldr s1, [r0]\n"
    )
    found = ArmElf(toolchain.compile_arm([source])).fp_instructions()
    assert [address - 0x08000000 for address in found] == [2, 6, 18]


@pytest.mark.audit
def test_an_fp_instruction_fails_the_check(tree):
    line = "    wipe(rnd, sizeof rnd);"
    planted = '    __asm__ volatile(".inst.w 0xee000a10");'
    tree.edit("common/adapter/crypto_sign.c", line, planted)
    done = tree.script("-m", "mupq", "budget", "ml-dsa-44", "--impl", "low-memory", "--update")
    assert done.returncode == 1 and "floating-point instruction at 0x" in done.stderr
