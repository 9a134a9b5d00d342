"""`lithe calibrate`, on the model alone and through the board on the desk."""

import dataclasses
import re

import pytest

from mupq.images import build
from mupq.sim import boards as models
from tests.run.support import BOARDS


def cells(page):
    rows = re.findall(r"^\| (.+) \|$", page, re.MULTILINE)
    return {name: rest for name, *rest in (row.split(" | ") for row in rows)}


def test_a_board_that_differs_from_the_model_shows_where(lithe, desk):
    model = models.find("stm32f4discovery")
    all_fast = tuple(dataclasses.replace(bank, slow=False) for bank in model.banks)
    desk.platform = dataclasses.replace(model, banks=all_fast)
    desk.elf = build.Config().folder / "elf" / "calibrate.elf"
    status, out, err = lithe("calibrate", "-u", desk.uart)
    assert status == 0, err
    assert "measured on a board" in out and "with model 2" in out and "at 24 MHz" in out
    found = cells(out)
    assert found["delay loop"] == ["3.00", "3.00", "+0.0%"]
    assert found["4 lone loads in SRAM2"] == ["19.00", "15.00", "+26.7%"]
    assert found["4 lone loads, each with a store in SRAM1"] == ["15.00", "15.00", "+0.0%"]
    wrong = [name for name, row in found.items() if re.fullmatch(r"[-+](?!0\.0%).+%", row[-1])]
    assert {"NTT in SRAM2", "Keccak-f[1600] in SRAM2"} < set(wrong)
    assert all(name.endswith("SRAM2") for name in wrong)


def test_keccak_outgrows_the_flash_cache_and_the_probes_do_not(lithe):
    slow, fast = (cells(lithe("calibrate", *clock)[1]) for clock in ((), ("--clock", "168")))
    keccak = [int(page["Keccak-f[1600] in SRAM1"][0].replace(",", "")) for page in (slow, fast)]
    assert keccak[1] > 1.3 * keccak[0] and fast["4 literal loads"] == slow["4 literal loads"]


@pytest.mark.audit
@pytest.mark.parametrize("platform", BOARDS)
def test_every_board_has_the_probes(lithe, platform):
    status, out, err = lithe("calibrate", "-p", platform)
    assert status == 0 and cells(out)["delay loop"] == ["3.00"], err


@pytest.mark.parametrize(
    ("words", "message"),
    [(("-p", "virt-rv32"), "cannot be simulated"), (("--clock", "169"), "choose from: 24, 30")],
)
def test_what_cannot_be_calibrated_is_refused(lithe, words, message):
    status, out, err = lithe("calibrate", *words)
    assert (status, out) == (1, "") and message in err
