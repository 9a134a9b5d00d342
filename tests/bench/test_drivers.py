"""The commands and scripts, from their arguments to their tables."""

import re
import zlib

import pytest
from dilithium_py import ml_dsa

from mupq.base.errors import LitheError
from mupq.bench import kinds, pipeline, slices
from mupq.catalog import implementations, inputs, select
from mupq.catalog.select import Target
from mupq.conformance import correctness
from mupq.images import build
from mupq.report.rows import hashing_shares
from mupq.results import store
from mupq.run import runners
from mupq.sim import Machine

ONE = ("ml-dsa-44", "--impl", "low-memory")
TARGET = Target("ml-dsa-44", "low-memory")
CONFIG = build.Config()
ADAPTER = "common/adapter/crypto_sign.c"


def measure(names, targets=(TARGET,), config=CONFIG, workers=1, **options):
    requests = kinds.requests(config, targets, names, runners.Simulator(), **options)
    return pipeline.results(requests, pipeline.How(workers))[0].measurements


def test_selection():
    assert len(select.targets()) == 18
    assert len(select.targets(every_row=True, papers=True)) == 9 * len(implementations.load())
    chosen = select.targets(["ML-DSA-44", "ml-dsa-87"], ["tiny"], exclude=True)
    assert chosen == [Target("ml-dsa-65", "tiny")]


def test_bench_stores_what_it_shows(lithe, tmp_path):
    status, out, _ = lithe("bench", *ONE, "-i2", "--prepared")
    assert status == 0 and "ml-dsa-44 - low-memory SUCCESSFUL" in out
    assert "Cycles are modelled" in out
    (result,), _ = store.load(tmp_path / "benchmarks")
    speed, hashing, prepared = (result.measurements[k] for k in ("speed", "hashing", "prepared"))
    assert f" {speed.mean('sign'):,} " in out.splitlines()[-4]
    assert speed.attempts == [item.attempts for item in inputs.balanced("ml-dsa-44")[:2]]
    assert result.setup.compiler == CONFIG.compiler()
    assert all(20 < share < 90 for share in hashing_shares(hashing))
    assert 1 < hashing.mean("sign") / speed.mean("sign") < 1.01
    assert prepared.mean("verify") < speed.mean("verify")
    assert f"AVG: {speed.mean('sign'):,} " in lithe("report", "md")[1]


def test_the_firmware_agrees_with_the_simulators_own_count():
    found = measure(["speed", "stack"], iterations=2)
    machine = Machine(CONFIG.image(TARGET, "speed"))
    buffers, results = (machine.alloc(1312), machine.alloc(2560)), []
    for item in inputs.balanced("ml-dsa-44")[:2]:
        machine.call("random_supply", machine.alloc(item.seed), 32)
        results.append(machine.call("crypto_sign_keypair", *buffers))
    assert found["stack"].figures["keypair"] == [result.stack for result in results]
    for cycles, result in zip(found["speed"].figures["keypair"], results, strict=True):
        assert abs(cycles / result.cycles - 1) < 0.002


def test_figures_repeat_however_the_work_is_split(monkeypatch):
    whole = measure(["speed"], iterations=3)
    monkeypatch.setattr(slices, "SIZE", 1)
    assert measure(["speed"], iterations=3, workers=3) == whole


@pytest.mark.audit
def test_sizes_add_up():
    size = {name: value for name, (value,) in measure(["size"])["size"].figures.items()}
    portable = measure(["size"], config=build.Config(portable_keccak=True))["size"]
    assert size["verify only"] < size["one level"] < size["all levels"]
    assert size["one level with portable keccak"] == portable.most("one level")
    # Whichever Keccak is taken out, the same code is left, but for padding and the sampler of A,
    # which the assembly holds.
    assert 96 < portable.most("one level without keccak") - size["one level without keccak"] < 128
    assert size["one level without keccak"] < size["one level"] - 1000
    assert size["data"] == size["bss"] == 0


@pytest.mark.audit
def test_link_time_optimisation_keeps_every_figure():
    found = measure(["hashing", "size", "stack"], config=build.Config(lto=True), iterations=1)
    assert min(hashing_shares(found["hashing"])) > 20
    assert found["size"].most("text") > 5000
    assert found["stack"].most("verify") < found["stack"].most("sign")


@pytest.mark.parametrize(
    "scheme",
    [
        pytest.param(s, marks=() if s == "ml-dsa-44" else pytest.mark.audit)
        for s in select.schemes()
    ],
)
def test_two_balanced_sets_agree_within_two_percent(scheme):
    targets = [Target(scheme, "m4-stack")]
    first, second = (measure(["speed"], targets, inputs_name=name) for name in inputs.SETS[:2])
    assert abs(first["speed"].mean("sign") / second["speed"].mean("sign") - 1) < 0.02


@pytest.mark.parametrize(("level", "attempts"), [(44, 4.36), (65, 5.14), (87, 3.91)])
def test_balanced_inputs_are_what_their_table_says(level, attempts):
    sets = [inputs.balanced(f"ml-dsa-{level}", which) for which in (0, 1)]
    assert len({*sets[0], *sets[1]}) == 32
    assert [sum(item.attempts for item in items) for items in sets] == [round(16 * attempts)] * 2
    signer = getattr(ml_dsa, f"ML_DSA_{level}")
    for item in (sets[0][0], sets[1][-1]):
        _, sk = signer.key_derive(item.seed)
        signature = signer._sign_internal(sk, b"\0\0" + item.message, item.rnd)
        assert zlib.crc32(signature + item.message) == item.checksum
    assert len(set(inputs.choose(f"ml-dsa-{level}", "balanced", 40))) == 40


def test_stack_says_what_fits(lithe):
    status, out, _ = lithe("stack", *ONE, "--limit", "3KiB")
    assert status == 0 and "limit of 3,072" in out
    rows = {row[2]: row[3:] for row in map(str.split, out.splitlines()) if len(row) == 9}
    assert (rows["sign"][1], rows["verify"][1::2]) == ("no", ["yes", "no", "no"])
    working, total, firmware = (int(cell.replace(",", "")) for cell in rows["verify"][::2])
    assert total == working + 2420
    assert 0 < firmware - working - (1312 + 2420 + 59) < 400


@pytest.mark.audit
def test_too_little_stack_is_a_result(lithe):
    status, out, _ = lithe("bench", *ONE, "-i1", "--stack-bytes", "4K")
    needed = re.search(r"does not fit: needs at least (\d),(\d+) bytes of stack", out)
    assert status == 0 and 4096 < int(needed[1] + needed[2]) < 5400
    assert "does not fit" in lithe("report", "csv")[1]
    status, out, _ = lithe("test", *ONE, "--stack-bytes", "4K")
    assert status == 3 and "does not fit" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["ml-dsa-45"], "unknown scheme 'ml-dsa-45'; choose from: ml-dsa-44"),
        (["--impl", "m4f"], "unknown implementation 'm4f'"),
        (["-p", "pdp11"], "unknown platform 'pdp11'"),
        ([*select.schemes(), "--exclude"], "every scheme is excluded"),
        (["--nostack", "--nospeed", "--nohashing", "--nosize"], "nothing is left"),
        (["-i", "0"], "no whole number"),
        (["--timeout", "nan"], "no number of seconds"),
        (["--stack-bytes", "8 furlongs"], "no size"),
        ([*ONE, "--results", "/dev/null/results"], "cannot store results"),
        (["--stack-bytes", "9999999999M"], "must be from 512 to 131,072"),
        (["--stack-bytes", "511"], "must be from 512"),
        (["--cflags='-DX"], "No closing quotation"),
        (["--cflags='-DX=\n'"], "control character"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(lithe, tmp_path, words, message):
    status, _, err = lithe("bench", *words)
    assert status != 0 and message in err
    assert not list(tmp_path.iterdir())


def test_a_missing_compiler(lithe, monkeypatch):
    monkeypatch.setenv("CROSS_PREFIX", "absent")
    status, _, err = lithe("bench")
    assert status == 1 and "absent-gcc was not found; run `make setup`" in err


@pytest.mark.audit
def test_broken_code_never_passes(tree):
    speed = ("benchmarks.py", "--nostack", "--nohashing", "--nosize", "-i1", "-j1")

    def fails(script, old, new, message):
        tree.edit(ADAPTER, old, new)
        done = tree.script(*script, *ONE)
        assert done.returncode == 1 and re.search(message, done.stderr), done.stderr
        tree.edit(ADAPTER, new, old)
        return done

    assert tree.script(*speed, *ONE, "--results", "good").returncode == 0
    line = "    wipe(rnd, sizeof rnd);"
    fails(speed, line, "    nonsense;", "crypto_sign.c.*'nonsense' undeclared")
    fails(speed, line, "    __builtin_trap();", "(?s)undefined instruction.*in crypto_sign at ")
    drawn = "ADAPTER_RND_BYTES, work"
    fails(speed, drawn, "0, work", "not the known one")
    fails(["testvectors.py"], drawn, "0, work", "signed message of vector 1 ")
    fails(["test.py"], "status == LITHE_OK ? 0 : -1", "status & 0", "challenge was accepted")
    fails(["test.py"], line, "    sig[CRYPTO_BYTES + 32] = 0;", "canary was overwritten")
    assert "no results in" in tree.script("convert_benchmarks.py", "md").stderr

    # One target's failure leaves the others to run.
    tree.edit(ADAPTER, line, "    if (CRYPTO_BYTES > 3000) { __builtin_trap(); }")
    done = tree.script(*speed, *ONE, "ml-dsa-65")
    assert done.returncode == 1 and "ml-dsa-65 - low-memory FAILED" in done.stdout
    shown = store.newest(tree.root / "benchmarks")[0]
    assert [result.target.scheme for result in shown] == ["ml-dsa-44"]
    assert "(stale)" in tree.script("convert_benchmarks.py", "md", "--results", "good").stdout


@pytest.mark.audit
def test_too_much_static_data_is_a_result(tree):
    line = "    wipe(rnd, sizeof rnd);"
    tree.edit(ADAPTER, line, "    static uint8_t big[140000]; wipe(big, sizeof big);")
    done = tree.script("stack.py", *ONE)
    assert done.returncode == 3, done.stderr
    assert re.search(r"does not fit: needs 8\d,\d+ more bytes of RAM", done.stdout)


# The budgets run the other main targets too, and check their signatures.
QUICK = [Target("ml-dsa-44", "m4-stack"), Target("ml-dsa-65", "m4-speed")]


@pytest.mark.parametrize("command", ["test", "testvectors"])
@pytest.mark.parametrize(
    "target",
    [
        pytest.param(t, id=t.stem, marks=() if t in QUICK else pytest.mark.audit)
        for t in select.targets(every_row=True)
    ],
)
def test_every_implementation_on_the_target(lithe, command, target):
    status, out, err = lithe(command, target.scheme, "--impl", target.implementation)
    assert (status, out) == (0, f"{target} SUCCESSFUL\n"), err


def test_the_digests_of_the_test_vectors_are_pqm4s():
    text = correctness.VECTORS.read_text()
    assert re.findall(r'"sha3-256": "(\w+)"', text)[:3] == [
        "3c117a7dfd30649288cc2596040dc55019b378d04ba7cae1e1fe96c76482f2d0",
        "732789506ce69c2fff4ad27720429ec5f6403b7b7700d7402013aa8697a663f2",
        "c1b4bd65eba9359d4696ca864dc8a7e5007a9de06110f1c08db4718baf4d5912",
    ]
    with pytest.raises(LitheError, match="0 lines came, of 36"):
        correctness.check_vectors("ml-dsa-44", [])
