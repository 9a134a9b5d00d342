"""Storing results, and pqm4's tables from them."""

import csv
import dataclasses
import json
import os

import pytest

from mupq.catalog import timing
from mupq.catalog.select import Target
from mupq.images import sources
from mupq.results import store
from mupq.results.records import FIGURES, Measurement, Result, Setup

SETUP = Setup("stm32f4discovery", "sim", "arm-none-eabi-gcc 12.2.1", "", 24, timing.MODEL)


def speed(*signing):
    others = [1000] * len(signing)
    return Measurement({"keypair": others, "sign": [*signing], "verify": others}, inputs="random")


def result(day=1, name="m4-stack", **changes):
    measurements = {
        "speed": speed(3_000_000, 4_000_001),
        "stack": Measurement({name: [2000, 2048] for name in FIGURES["stack"]}),
        "hashing": Measurement({n: [1, 1] if "hash" in n else [2, 4] for n in FIGURES["hashing"]}),
        "size": Measurement({name: [1500] for name in FIGURES["size"]}),
    }
    time = f"2026-01-{day:02}T00:00:00+00:00"
    made = Result(Target("ml-dsa-44", name), SETUP, sources.digest(), time, measurements)
    return dataclasses.replace(made, **changes)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "benchmarks"


def test_markdown_has_pqm4s_shape(lithe, folder):
    store.save(folder, result())
    status, out, _ = lithe("report", "md")
    lines = out.splitlines()
    assert status == 0 and "" not in lines
    titles = [line for line in lines if line.startswith("# ")]
    assert titles == [f"# {name} Evaluation" for name in ("Speed", "Memory", "Hashing", "Size")]
    assert lines[1].startswith("Cycles are modelled")
    assert "| scheme | implementation | key generation [cycles] | sign [cycles] |" in out
    assert "| ml-dsa-44 (2 executions) | m4-stack | AVG: 1,000 <br /> MIN" in out
    assert "| AVG: 3,500,000 <br /> MIN: 3,000,000 <br /> MAX: 4,000,001 |" in out
    assert "| ml-dsa-44 | m4-stack | 2,048 | 2,048 | 2,048 |" in lines
    assert "| ml-dsa-44 | m4-stack | 37.5% | 37.5% | 37.5% |" in lines
    assert "| ml-dsa-44 | m4-stack | 1,500 | 1,500 | 1,500 | 4,500 |" in lines


def test_csv_has_pqm4s_shape(lithe, folder):
    store.save(folder, result())
    out = lithe("report", "csv")[1]
    assert {line.count(",") for line in out.splitlines()} == {10} and '"' not in out
    assert "Scheme,Implementation,Key Generation [cycles] (mean),Key Generation [cycles] (m" in out
    assert "ml-dsa-44 (2 executions),m4-stack,1000,1000,1000,3500000,3000000,4000001,1000" in out
    assert "ml-dsa-44,m4-stack,37.5,37.5,37.5,,,,,," in out and "modelled" in out


def test_names_stay_text(lithe, folder):
    store.save(folder, result(name="=1+1,[red]|<b>"))
    assert r"| =1+1,[red]\|\<b\> |" in lithe("report", "md")[1]
    rows = csv.reader(lithe("report", "csv")[1].splitlines())
    assert "'=1+1,[red]|<b>" in {row[1] for row in rows}
    assert "=1+1,[red]|<b>" in lithe("report", "table")[1]


def test_runs_are_never_pooled(lithe, folder):
    store.save(folder, result(2, measurements={"speed": speed(222)}))
    store.save(folder, result(1))
    on_board = dataclasses.replace(SETUP, runner="board")
    store.save(folder, result(3, setup=on_board, measurements={"speed": speed(333)}))
    out = lithe("report", "md")[1]
    assert "[1] Cycles are modelled" in out and "[2] Cycles are measured on a board" in out
    assert "MAX: 222 " in out and "MAX: 333 " in out and "4,000,001" not in out
    assert "| m4-stack [1] | 2,048 " in out and "| m4-stack [2] | 2,048 " not in out


def test_other_sources_never_share_a_row(lithe, folder):
    store.save(folder, result(1, source="old"))
    assert "m4-stack (stale)" in lithe("report", "md")[1]
    store.save(folder, result(2, measurements={"speed": speed(222)}))
    out = lithe("report", "md")[1]
    assert "stale" not in out and "2,048" not in out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "has version 3, and this release reads 1 and 2"),
        ('"lithe-result"', '"other"', "format is not"),
        ("}\n", "", "not valid JSON"),
        ("3000000", '"3,000,000"', "Expected `int`, got `str`"),
        ("3000000, ", "", "differ in length"),
        ('"sim"', '"guess"', "unknown runner"),
        ('"setup"', '"set-up"', "missing required field `setup`"),
        ('"verify": [1000', '"verity": [1000', "'verify' is missing"),
        ('"tiny"', '"ti\\u001bny"', "target.implementation"),
        ('"tiny"', '"ti\\u202eny"', "Expected printable text"),
        ("3000000", "-3000000", "Expected `int` >= 0"),
        ("3000000", str(1 << 63), "Expected `int` <="),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_read(lithe, folder, old, new, message):
    store.save(folder, result())
    bad = store.save(folder, result(name="tiny"))
    bad.write_text(bad.read_text().replace(old, new))
    status, out, err = lithe("report", "md")
    assert status == 1 and bad.name in err and message in err
    assert "m4-stack" in out and "tiny" not in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor(folder, encoding):
    path = store.save(folder, result())
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert store.FORMAT.read(path) == result()


def test_an_interrupted_write_leaves_nothing(folder, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        store.save(folder, result())
    assert not [path for path in folder.rglob("*") if path.is_file()]


def test_a_name_that_the_locale_cannot_print(tree, folder):
    store.save(folder, result(name="caf\xe9"))
    code = "import sys, mupq.cli; sys.stdout.reconfigure(encoding='ascii'); mupq.cli.main()"
    assert r"caf\xe9" in tree.script("-c", code, "report", "md", "--results", folder).stdout


def test_no_results(lithe):
    status, out, err = lithe("report", "md")
    assert (status, out) == (1, "") and "no results in benchmarks" in err
