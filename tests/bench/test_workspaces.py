"""`--work`, total RAM, and what `lithe fit` makes of both."""

import itertools
import re

import pytest

from mupq import cli
from mupq.bench import gate
from mupq.results import store
from mupq.results.records import Measurement

QUICK = ("-i", "1", "--nohashing", "--nosize")


def numbers(out, start):
    line = next(line for line in out.splitlines() if re.match(start, " ".join(line.split())))
    return [int(word.replace(",", "")) for word in line.split() if re.fullmatch(r"[\d,]+", word)]


def test_from_the_bench_to_the_workspace_to_pass(lithe, tmp_path):
    arguments = ("ml-dsa-44", "--impl", "m4-elastic,m4-stack", "--work", "20K,1K", "--work", "9K")
    status, out, _ = lithe("bench", *arguments, *QUICK, "--results", tmp_path)
    assert status == 0
    kinds = {r.target.implementation: r.measurements for r in store.newest(tmp_path)[0]}
    assert kinds["m4-elastic"]["work"].work_sizes == [9216, 20480]
    assert "work" not in kinds["m4-stack"]
    _, _, ram = numbers(out, "ml-dsa-44 m4-elastic 9,216")
    keygen, keygen_total, sign, sign_total, verify, verify_total = numbers(
        out, "ml-dsa-44 m4-stack [0-9]"
    )
    assert (keygen_total - keygen, sign_total - sign, verify_total - verify) == (3872, 2420, 2420)

    out = lithe("fit", "--ram", "16K", "--op", "sign", "--results", tmp_path)[1]
    size = 16384 - (ram - 9216)
    assert f"m4-elastic is the fastest that fits, with a workspace of {size:,} bytes" in out
    assert "workspace of 20,480 bytes" in lithe("fit", "--ram", "30K", "--results", tmp_path)[1]
    assert "--work" in lithe("fit", "--impl", "m4-stack", "--ram", "9K", "--results", tmp_path)[1]
    assert "workspace of" not in lithe("fit", "--ram", "6K", "--results", tmp_path)[1]


@pytest.mark.audit
def test_workspaces_alone(lithe):
    phases = ("--nospeed", "--nostack", *QUICK)
    status, out, _ = lithe("bench", "ml-dsa-44", "--impl", "m4-elastic", "--work", "9K", *phases)
    assert status == 0 and numbers(out, "ml-dsa-44 m4-elastic 9,216")


def test_fit_names_a_workspace_from_the_shipped_figures(lithe):
    status, out, _ = lithe("fit", "ml-dsa-65", "--ram", "24K")
    found = re.search(r"m4-elastic is the fastest that fits, with a workspace of ([\d,]+)", out)
    assert status == 0 and 24576 - 512 < int(found[1].replace(",", "")) < 24576


def test_the_shipped_curves_never_rise():
    curves = [r.measurements for r in gate.shipped_results() if "work" in r.measurements]
    assert len(curves) == 6
    for found in curves:
        sized = (found["work"].mean(f"{size} cycles") for size in found["work"].work_sizes)
        assert all(a >= b for a, b in itertools.pairwise([found["speed"].mean("sign"), *sized]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--impl", "m4-stack", "--work", "9K"], "choose from: elastic, m4-elastic"),
        (["--work", "9K", "-p", "host"], "--work does not go with"),
        (["ml-dsa-44", "--impl", "m4-elastic", "--work", "4K", *QUICK], "at least 4,588 bytes"),
    ],
)
def test_bad_choices(lithe, arguments, cause):
    status, _, err = lithe("bench", *arguments)
    assert status == 1 and cause in err


@pytest.mark.parametrize("sizes", ["", "9K,", "lots", "0", "65K"])
def test_bad_sizes(capsys, sizes):
    with pytest.raises(SystemExit):
        cli.main(["bench", "--work", sizes])
    assert "--work" in capsys.readouterr().err


@pytest.mark.parametrize("names", [["9216 cycles"], ["9216 cycles", "9216 stack", "other"], []])
def test_stored_workspaces_must_be_whole(names):
    with pytest.raises(ValueError, match="'work'"):
        Measurement({name: [1] for name in names}).check("work")
