"""Clocks, banks and the model's version, from the command line to the tables."""

import dataclasses
import json
from pathlib import Path

import pytest

from mupq.base.elf import Elf
from mupq.bench import budget
from mupq.catalog import boards, timing
from mupq.catalog.select import Target
from mupq.images import build
from mupq.results import store
from tests.support.results import BENCH, SETUP, made, save, stored

RELEASE_1 = Path(__file__).with_name("release_1_result.json")
OLD = dataclasses.replace(SETUP, model=1)


@pytest.mark.audit
def test_a_clock_reaches_the_firmware_the_direct_calls_and_the_table(lithe):
    for clock in ((), ("--clock", "168MHz")):
        assert lithe(*BENCH, "-i1", "--prepared", *clock)[0] == 0
    slow, fast = stored(store.DEFAULT_FOLDER)
    assert [(r.setup.mhz, r.setup.model) for r in (slow, fast)] == [(24, 2), (168, 2)]
    for kind in ("speed", "prepared"):
        assert fast.measurements[kind].mean("sign") > 1.15 * slow.measurements[kind].mean("sign")
    out = lithe("report", "md")[1]
    assert "with model 2; stm32f4discovery at 24 MHz;" in out and "at 168 MHz;" in out


def test_an_image_is_run_and_compared_at_any_clock(lithe):
    config, target = build.Config(), Target("ml-dsa-44", "m4-speed")
    build.build(config, [target], ["speed"])
    cycles = []
    for mhz in (24, 168):
        _, out, err = lithe("run", config.image(target, "speed"), "--seed=1", "--clock", mhz)
        assert f"model 2 at {mhz} MHz" in err
        _, text, _ = lithe("compare", "ml-dsa-44", "m4-speed", "-i1", "--json", "--clock", mhz)
        (image,) = json.loads(text)["images"]
        assert f"at {mhz} MHz" in image["setup"]
        cycles.append(int(out.split("keypair cycles:")[1].split()[0]))
        assert image["keygen"]["mean_cycles"] == pytest.approx(cycles[-1], rel=0.04)
    assert cycles[1] > 1.3 * cycles[0]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ((*BENCH, "--clock", "25"), 1, "stm32f4discovery cannot run at 25 MHz; choose from: 24,"),
        ((*BENCH, "--clock", "0"), 2, "no whole number of MHz"),
        ((*BENCH, "--clock", "168000000"), 2, "no whole number of MHz"),
        ((*BENCH, "-p", "host", "--clock", "24"), 1, "--clock does not go with -p host"),
        (("compare", "a", "b", "--results", RELEASE_1, "--clock", "24"), 1, "has its own"),
        (("ds2", "demo", "--runner", "host", "--clock", "24"), 1, "needs --runner sim"),
        (("kernels", "--clock", "169"), 1, "cannot run at 169"),
        (("profile", "ml-dsa-44", "m4-speed", "sign", "--clock", "169"), 1, "cannot run at 169"),
    ],
)
def test_a_clock_that_cannot_be_had_is_refused(lithe, words, status, message):
    found, _, err = lithe(*words)
    assert found == status and message in err


def test_a_model_that_nothing_confirms_is_labelled():
    def labelled(platform, mhz, runner="sim"):
        return "confirms" in str(
            dataclasses.replace(SETUP, platform=platform, mhz=mhz, runner=runner)
        )

    assert labelled("frdm-k64f", 120) and labelled("nucleo-l4r5zi", 24)
    assert not labelled("stm32f4discovery", 168) and not labelled("nucleo-l4r5zi", 20)
    assert not labelled("frdm-k64f", 120, "board")


@pytest.mark.audit
@pytest.mark.parametrize(
    ("row", "stack_bytes", "top", "slow"),
    [
        ("m4-speed", None, None, ""),
        ("m4-speed", 100 << 10, 0x2001_9000, ""),
        ("m4-speed", 120 << 10, 0x2001_E000, "SRAM2"),
        ("reference", None, 0x2002_0000, "SRAM2"),
    ],
)
def test_only_an_image_that_needs_it_leaves_the_fast_bank(row, stack_bytes, top, slow):
    config, target = build.Config(stack_bytes=stack_bytes), Target("ml-dsa-87", row)
    build.build(config, [target], ["speed"])
    image = Elf(config.image(target, "speed"))
    assert boards.find(config.platform).slow_banks_of(image.ram) == slow
    if top:
        assert image.stack == range(0x2000_0000, top)
    else:
        assert all(0x2000_0000 <= part.start < part.stop <= 0x2001_C000 for part in image.ram)


def test_a_result_of_release_1_opens_whole_as_one_of_its_own_model(lithe):
    old, record = store.FORMAT.read(RELEASE_1), json.loads(RELEASE_1.read_text())
    assert dataclasses.asdict(old.setup) == record["setup"] | {
        "mhz": 24,
        "model": 1,
        "pqm4_shared": False,
    }
    for kind, measurement in record["measurements"].items():
        assert measurement.items() <= dataclasses.asdict(old.measurements[kind]).items()
    out = lithe("report", "table", "--results", RELEASE_1)[1]
    assert "with model 1; stm32f4discovery at 24 MHz" in out and "timing model has changed" in out


def test_a_budget_of_release_1_opens_and_asks_to_be_measured_anew(lithe, tmp_path):
    rows = {"kernels - portable": {"ntt cycles": 1}}
    record = {"format": "lithe-budget", "version": 1, "platform": "stm32f4discovery", "rows": rows}
    file = tmp_path / "old.json"
    file.write_text(
        json.dumps(record | {"compiler": build.Config().compiler(), "suite": "kernels"})
    )
    old = budget.read(file)
    assert (old.rows, old.mhz, old.model) == (rows, 24, 1)
    status, _, err = lithe("budget", "--file", file)
    assert status == 1 and "model 1 at 24 MHz, so it cannot be checked" in err
    assert lithe("budget", "--file", file, "--update")[0] == 0
    assert budget.read(file).model == timing.MODEL


@pytest.mark.usefixtures("same_sources")
def test_cycles_of_two_models_get_no_ratio(lithe):
    save(Path("before"), made("a", setup=OLD))
    save(Path("after"), made("a", [500], ram=1000))
    status, out, err = lithe("compare", "before", "after", "--json", "--max-cycles=2")
    sign = json.loads(out)["images"][1]["sign"]
    assert (sign["mean_cycles"], sign["cycles_ratio"], sign["stack_ratio"]) == (500, None, 0.5)
    assert status == 3 and "of different timing models" in err
    assert "get no ratio" in lithe("compare", "before", "after")[1]


def test_a_run_under_the_new_model_replaces_all_of_the_old_one():
    speed = {"speed": made("a").measurements["speed"]}
    new = made("a", measurements=speed, time="2026-02-01T00:00:00+00:00")
    assert store.latest([made("a", setup=OLD), new]) == [new]


def test_a_table_without_a_set_up_is_labelled_too():
    assert "confirms" in timing.label(2, 120, "frdm-k64f")
    assert timing.label(2, 168, "stm32f4discovery") == "model 2 at 168 MHz"
