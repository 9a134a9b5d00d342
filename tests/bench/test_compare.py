"""`lithe compare` on stored runs, and `lithe fit`."""

import dataclasses
import json
from pathlib import Path

import pytest

from mupq.results import store
from mupq.results.records import Measurement
from tests.support.results import SETUP, made, save

pytestmark = pytest.mark.usefixtures("same_sources")

RESULTS = store.DEFAULT_FOLDER


def test_ratios_are_paired_on_the_shared_inputs(lithe):
    a = made("a", [9000, 100, 300], seeds=[1, 2, 3])
    save(RESULTS, a, made("b", [330, 50, 7], ram=3000, code=9000, seeds=[3, 2, 8]))
    status, out, _ = lithe("compare", "a", "b", "--results", RESULTS, "--json")
    other = json.loads(out)["images"][1]
    assert status == 0 and (other["baseline"], other["code_ratio"]) == ("a", 0.9)
    assert other["sign"] == {
        "mean_cycles": 190,
        "cycles_ratio": 0.95,
        "pairs": 2,
        "least_ratio": 0.5,
        "most_ratio": 1.1,
        "cycles": [330, 50],
        "stack": 3000,
        "stack_ratio": 1.5,
    }
    table = lithe("compare", "ml-dsa-44", "a", "b", "--results", RESULTS)[1]
    assert "0.950  0.500 to 1.100" in table and "modelled" in table


@pytest.mark.parametrize(
    ("after", "limit", "message"),
    [
        ({"signing": [1010]}, "--max-cycles=1.01", ""),
        ({"signing": [1011]}, "--max-cycles=1.01", "a in after: sign cycles: 1.0110 is over 1.01"),
        ({"signing": [1011]}, "--max-stack=1", ""),
        ({"ram": 2001}, "--max-stack=1", "sign stack: 1.0005 is over 1"),
        ({"code": 10_001}, "--max-code=1", "code: 1.0001 is over 1"),
        ({"seeds": [77]}, "--max-cycles=2", "share no inputs"),
        ({"measurements": {"stack": Measurement(does_not_fit="no")}}, "--max-stack=2", "no figure"),
        (
            {"scheme": "ml-dsa-65"},
            "--max-cycles=2",
            "ml-dsa-44 a in after: keygen cycles: one side",
        ),
    ],
)
def test_limits_decide_the_exit_status(lithe, after, limit, message):
    save(Path("before"), made("a"), made("b"))
    save(Path("after"), made("a", **after), made("b"))
    status, _, errors = lithe("compare", "before", "after", limit)
    assert status == (3 if message else 0) and message in errors and " b in " not in errors
    assert lithe("compare", "before", "after")[0] == 0


def test_two_files_of_unlike_set_ups(lithe):
    board = dataclasses.replace(SETUP, runner="board")
    files = save(RESULTS, made("a"), made("b", [500], setup=board))
    out = lithe("compare", *files)[1]
    assert "0.500" in out and "measured on a board" in out and "set-ups differ" in out
    assert json.loads(lithe("compare", *files, "--json")[1])["modelled"] is False


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("one", "name two"),
        ("one two", "no scheme and implementation in common"),
        ("one absent", "no results in absent"),
        ("one damaged", "a damaged file"),
        ("a z --results one", "no results for the implementation 'z', only for: a"),
        ("m4-stack m4-stak", "unknown implementation 'm4-stak'"),
        ("m4-stack x.elf", "name that first"),
        ("m4-stack --max-cycles 1", "a limit needs two"),
        ("m4-stack m4-tiny --max-code 1", "needs stored results"),
        ("one two --max-cycles nan", "no ratio"),
    ],
)
def test_what_cannot_be_compared(lithe, words, message):
    save(Path("one"), made("a"))
    save(Path("two"), made("a", scheme="ml-dsa-87"))
    save(Path("damaged"), made("a"))[0].with_name("cut.json").write_text("{")
    status, out, errors = lithe("compare", *words.split())
    assert status in (1, 2) and not out and message in errors


def test_two_rows_run_now(lithe, monkeypatch):
    monkeypatch.setattr("mupq.catalog.select.schemes", lambda round3=False: ["ml-dsa-44"])
    words = ("compare", "m4-speed", "m4-stack", "-i1", "-j1", "--max-stack=1", "--max-cycles=1.05")
    status, out, errors = lithe(*words)
    assert status == 3 and "All outputs agree" in out
    assert "m4-stack: sign cycles" in errors and " stack: " not in errors


@pytest.mark.parametrize(
    ("words", "winner"),
    [
        ("", "fast"),
        ("--ram 6K --op sign", "middle"),
        ("--ram 6143 --op sign", "small"),
        ("--ram 6K --flash 23K", "small"),
        ("--ram 6K --flash 24K --op sign", "middle"),
        ("--flash 5000 --op verify", "small"),
        ("--ram 1K", None),
    ],
)
def test_fit_names_the_fastest_within_the_limits(lithe, words, winner):
    save(RESULTS, made("fast", [10, 9000], 40_000, 30_000), made("middle", [20], 6144, 24_576))
    misfit = {"speed": Measurement(does_not_fit="needs more")}
    save(RESULTS, made("small", [30]), made("too large", measurements=misfit))
    status, out, _ = lithe("fit", *words.split())
    verdict = f"{winner} is the fastest that fits" if winner else "nothing fits"
    assert (status, out.splitlines()[-1]) == (0 if winner else 3, f"ml-dsa-44: {verdict}")
    assert "left out: too large" in out and "modelled" in out


def test_fit_without_results_takes_the_budgets(lithe):
    status, out, _ = lithe("fit", "--ram", "6K", "--flash", "24K", "--op", "sign")
    assert status == 0 and "come with Lithe" in out and "ml-dsa-44: m4-stack is the" in out
    assert "m0-" in lithe("fit", "ml-dsa-44", "-p", "nucleo-g031k8")[1].splitlines()[-1]
    assert lithe("fit", "--results", "absent")[0] == 1


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("ml-dsa-65 --op verify --flash 6K", "m4-boot"),
        ("ml-dsa-87 -p nucleo-g031k8 --ram 4K", "m0-tiny"),
    ],
)
def test_the_shipped_figures_have_the_smallest_builds_and_outlast_a_run(lithe, words, best):
    save(store.DEFAULT_FOLDER, made("a"))
    status, out, _ = lithe("fit", *words.split())
    assert status != 0 and "--shipped" in out
    status, out, _ = lithe("fit", "--shipped", *words.split())
    assert status == 0 and f"{best} is the fastest" in out
    assert lithe("fit", "--shipped", "--results", "other")[0] == 1


def test_comparing_folders_says_how(lithe):
    for name in ("ref", "m4"):
        Path("toy", name).mkdir(parents=True)
        Path("toy", name, "api.h").touch()
    for words in (("toy", "ref", "m4"), ("toy/ref", "toy/m4"), ("elsewhere", "ref", "m4")):
        status, _, err = lithe("compare", *words)
        assert status == 1 and "--results benchmarks" in err
    save(Path("toy"), made("a"), made("b"))
    assert lithe("compare", "a", "b", "--results", "toy")[0] == 0
