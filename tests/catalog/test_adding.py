"""A board, a core and an implementation, each added as docs/architecture.md shows."""

import re
import shutil

import pytest

from mupq.base.paths import ROOT

PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def example(heading):
    return re.search(rf"(?s)## {heading}\n.*?```\w*\n(.*?)```", PAGE)[1]


def add_board(tree, settings):
    folder = tree.root / "common/boards/made-up"
    folder.mkdir()
    (folder / "board.mk").write_text(settings)
    shutil.copy(tree.root / "common/boards/nucleo-l476rg/board.c", folder)


def lithe_in(tree, *words):
    return tree.script("-m", "mupq", *words)


@pytest.mark.audit
def test_a_board_is_one_folder_and_an_implementation_one_line(tree):
    add_board(tree, example("Adding a board"))
    with (tree.root / "crypto_sign/implementations.txt").open("a") as table:
        table.write(example("Adding an implementation"))
    done = lithe_in(tree, "stack", "ml-dsa-65", "--impl", "m4-small,reference", "-p", "made-up")
    assert done.returncode == 0, done.stderr
    assert "ml-dsa-65 - m4-small SUCCESSFUL" in done.stdout
    # Its 64 KiB are too few for this one, and the 96 of the board that it copies are enough.
    assert "ml-dsa-65 - reference does not fit" in done.stdout
    assert "made-up at 16 MHz" in lithe_in(tree, "report", "md").stdout


def test_a_board_on_a_core_without_a_model_names_the_core(tree):
    add_board(tree, example("Adding a board").replace("cortex-m4", "cortex-m3"))
    done = lithe_in(tree, "stack", "-p", "made-up")
    assert done.returncode == 1 and "no model of the core 'cortex-m3'" in done.stderr


def test_a_core_is_one_folder(tree):
    (folder := tree.root / "common/cores/made-up").mkdir()
    (folder / "core.mk").write_text(example("Adding a core").replace("Cortex-M3", "Made-up"))
    done = lithe_in(tree, "cores", "made-up", "-i", "1")
    assert done.returncode == 0, done.stderr
    assert re.search("Made-up +mps2-an385 +m3-stack +ml-dsa-87", done.stdout)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("board_mhz", "board_speed", "there is no setting board_speed"),
        ("board_macro := STM32L4\n", "", "missing required field `macro`"),
        (":= rng", ":= trng", "'trng'"),
        ("0x20000000 64", "0x20000000 64K", "board_ram"),
        ("0x20000000 64", "64", "board_ram"),
    ],
)
def test_a_mistake_in_a_definition_is_named(tree, old, new, cause):
    add_board(tree, example("Adding a board").replace(old, new))
    done = lithe_in(tree, "stack", "-p", "made-up")
    assert done.returncode == 1 and "made-up/board.mk" in done.stderr and cause in done.stderr
