"""The smallest real run of each kind of measurement."""

import dataclasses
import re
from xml.etree import ElementTree

import pytest

from mupq.base.errors import LitheError
from mupq.bench import pipeline
from mupq.catalog import boards
from mupq.images.build import Config
from mupq.papers import calls, jobs, pictures, plan, records, shapoval_ds2, trace
from mupq.papers.figures import Figures
from mupq.papers.needs import Need
from mupq.report.table import Table
from mupq.results import store

SCHEME, ROW = "dilithium2", "low-memory"


def measured(*needs):
    results = pipeline.results([[jobs.job(need, 1)] for need in needs], pipeline.How())
    figures = Figures(dict(zip(needs, map(records.of, needs, results), strict=True)))
    assert not figures.gaps
    return figures


def test_direct_calls_agree_with_the_firmware():
    speed, profile, seed = (Need(kind, SCHEME, ROW) for kind in ("speed", "profile", "seed"))
    f = measured(speed, profile, seed)
    assert f.thousands(profile) == pytest.approx(f.thousands(speed), rel=0.01)
    # Each of the 16 entries of A takes five blocks or more.
    assert f.mean(profile, f"verify {calls.PERMUTATION} calls") > 16 * 5
    assert f.mean(profile, f"sign {calls.SMALL_START} calls") == 4 + 4
    assert f.mean(profile, "scratch ntt") == 2 * (256 + 128)
    assert f.mean(seed, "seed sign") > f.mean(speed, "sign") + 0.9 * f.mean(seed, "seed keypair")


def test_the_small_key_gives_the_known_signatures_for_more_time():
    small, whole = (Need(kind, SCHEME, "regenerate") for kind in ("small-key", "speed"))
    f = measured(small, whole)
    assert (f.most(small, "key"), f.most(small, "whole key")) == (1824, 2528)
    assert f.mean(small, "sign") > f.mean(whole, "sign") + 8 * 8000  # a permutation for each s


def test_a_chart_gives_each_cell_to_the_value_that_fills_it_most():
    lives = [(0, 0, 26, "a"), (0, 27, 39, "b"), (trace.ROW_BYTES, 50, 50, "a")]
    runs = trace.chart(lives, 10 * trace.COLUMNS - 1)
    assert runs == {"a": [0, 0, 2, 1, 5, 5], "b": [0, 3, 3]}


@pytest.mark.audit
def test_the_lifetimes_show_the_real_workspace(tmp_path):
    f = measured(plan.LIFETIMES)
    pictures.lifetimes(f, "sign", "Signing", tmp_path / "sign.svg")
    text = "".join(ElementTree.parse(tmp_path / "sign.svg").getroot().itertext())
    for label in ("row (1,024)", "w[3] (768)", "a polynomial of y", "c·t0", "hints"):
        assert label in text
    assert "w[4]" not in text


def test_the_host_under_valgrind(lithe, tmp_path):
    status, out, err = lithe("bench", "-p", "host", SCHEME, "--impl", ROW, "-i", 3, "-j", 1)
    assert status == 0, err
    assert "callgrind" in out
    (result,), _ = store.load(tmp_path / "benchmarks")
    speed, stack = result.measurements["speed"], result.measurements["stack"]
    assert speed.attempts == [4, 4, 6]
    assert speed.figures["sign"][2] > 1.2 * speed.figures["sign"][0] > speed.most("verify")
    w_bytes = 4 * 768
    assert w_bytes + 1024 < stack.most("sign") < 12 * 1024
    assert stack.most("verify") < stack.most("keypair") < stack.most("sign")

    status, out, _ = lithe("stack", "-p", "host", SCHEME, "--impl", ROW, "-j", 1)
    assert status == 0
    assert "working" in out


def test_the_host_keeps_no_figure_for_a_wrong_signature():
    need = Need("seed", SCHEME, ROW, platform=boards.HOST)
    wrong = [dataclasses.replace(item, checksum=0) for item in need.inputs(1)]
    with pytest.raises(LitheError, match="not the known one"):
        dataclasses.replace(jobs.job(need, 1), inputs=wrong)()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("--impl", "m4-stack"), "Arm assembly"),
        (("--lto",), "--lto does not go with -p host"),
        (("--nospeed", "--nostack"), "nothing is left"),
    ],
)
def test_what_the_host_cannot_do(lithe, words, complaint):
    status, _, err = lithe("bench", "-p", "host", *words)
    assert status == 1
    assert complaint in err


def test_the_command_stores_and_writes(lithe, tmp_path, monkeypatch):
    need = Need("stack", SCHEME, ROW, platform=boards.DEFAULT)
    monkeypatch.setitem(plan.NEEDS, "bos", [need])
    status, out, err = lithe("tables", "bos", "-j", 1)
    assert (status, out) == (0, "docs/papers/bos.md\n"), err
    page = (tmp_path / "docs/papers/bos.md").read_text(encoding="utf-8")
    assert re.search(r"Dilithium2 sign, RAM in bytes \| 5,120 \| \d,\d{3} \| yes", page)
    assert lithe("report", "paper", "bos")[1] == page


@pytest.mark.audit
def test_the_tables_of_ds2():
    measured = shapoval_ds2.single(shapoval_ds2.figures(Config(), most_signatures=2))
    found = [block for block in shapoval_ds2.blocks(measured) if isinstance(block, Table)]
    assert "missing" not in repr([found, shapoval_ds2.conclusions(measured)])
    assert [len(table.lines) for table in found] == [9, 3, 11, 2, 12]
    assert all(len(line) == len(table.columns) for table in found for line in table.lines)


def test_resuming_keeps_a_size(tmp_path):
    requests = [[jobs.job(plan.size(SCHEME, ROW), 1)]]
    how = pipeline.How(results=tmp_path, reuse=True)
    assert pipeline.results(requests, how) == pipeline.results(requests, how)
