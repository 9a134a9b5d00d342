"""KEM folders, through the commands."""

import json
import re
import shutil

import pytest

from mupq.images import build
from mupq.results import store
from tests.pqm4 import toys
from tests.pqm4.toys import KEM, KEM_CLEAN, edit

DECAPSULATED = "return 0; /* decapsulated */"


@pytest.fixture
def run(lithe, theirs):
    toys.add_kems(theirs)
    return lambda command, *words: lithe(command, "-j1", "--impl-dir", theirs, *words)


def test_they_pass_and_give_the_vectors_of_the_host(run, theirs):
    assert run("test", "toy-kem")[:2] == (
        0,
        "toy-kem - m4 SUCCESSFUL\ntoy-kem - clean SUCCESSFUL\n",
    )
    status, out, _ = run("testvectors", "toy-kem")
    assert status == 0 and out.count(f"the same as {theirs / KEM_CLEAN} on the host") == 2

    edit(theirs / KEM / "kem.c", "shake256(", "shake128(")
    status, _, err = run("testvectors", "toy-kem", "--impl", "m4")
    assert status == 1 and "first differ in the secret sent of vector 1" in err


@pytest.mark.parametrize(
    ("command", "old", "new", "message"),
    [
        ("test", DECAPSULATED, "ss[23] ^= 1; return 0;", "the two secrets differ"),
        ("bench", DECAPSULATED, "ss[23] ^= 1; return 0;", "the two secrets differ"),
        ("test", DECAPSULATED, "ss[CRYPTO_BYTES] = 0; return 0;", "canary"),
        ("test", "memcpy(text, ct,", "memset(text, 0,", "a random ciphertext gave the same"),
        ("test", "text, sizeof text", "text, 40", "another key gave the same secret"),
    ],
)
def test_a_broken_one_fails(run, theirs, command, old, new, message):
    edit(theirs / KEM / "kem.c", old, new)
    status, _, err = run(command, "toy-kem", "--impl", "m4")
    assert status == 1 and message in err


def test_every_report_has_them_beside_signatures(run, lithe, tmp_path):
    status, out, err = run("bench", "-i2", "toy-kem", "toy-2", "--impl", "m4,m4f")
    assert status == 0, err
    assert re.search(r"encaps +decaps", out) and re.search(r"sign +verify", out)
    kem = next(r for r in store.load(store.DEFAULT_FOLDER)[0] if r.target.scheme == "toy-kem")
    assert set(kem.measurements) == {"stack", "speed", "hashing", "size"}
    assert kem.measurements["stack"].most("decaps held") == 40 + 24

    sheet = lithe("report", "csv")[1]
    assert re.search(r"Decapsulation \[cycles\] \(max\)\ntoy-kem \(2 executions\),m4,\d", sheet)
    assert re.search(r"Verify \[cycles\] \(max\)\ntoy-2 \(2 executions\),m4f,\d", sheet)
    assert "cores of Keccak SHA-2 and AES" in sheet and "Keccak permutation" not in sheet
    assert "toy-kem, encaps" in lithe("report", "svg")[1]
    assert "toy-kem, decaps" in lithe("report", "html", "--output", "-")[1]
    assert r"\label{tab:lithe-summary-kem}" in lithe("report", "tex")[1]
    assert "toy-kem: m4 is the fastest" in lithe("fit", "--op", "decaps")[1]

    # Our own sheet stands for a published one. The toy's own probe spoils its share of hashing.
    (tmp_path / "published.csv").write_text(sheet.partition("Hashing Evaluation")[0])
    assert lithe("import", "published.csv")[0] == 0
    for words in (["--published", "toy-kem"], ["toy-kem", "m4", "--results", "benchmarks"]):
        published, own = json.loads(lithe("compare", *words, "--json")[1])["images"]
        assert (published["name"], own["baseline"]) == ("m4, published",) * 2
        assert own["decaps"]["cycles_ratio"] == 1 and own["shared_code"] == "Lithe's"
    assert lithe("compare", "--published")[1].count(", published  ") == 2


def test_one_outside_a_checkout_is_known_by_its_header(lithe, theirs, tmp_path):
    folder = shutil.copytree(toys.TOY_KEM, theirs / "loose/toy-kem/mine")
    try:
        status, _, err = lithe("build", "--impl-dir", folder)
    finally:
        shutil.rmtree(build.Config(outside=(str(folder.resolve()),)).folder)
    assert status == 0 and (tmp_path / "elf/crypto_kem_toy-kem_mine_speed.elf").exists(), err


def test_the_images_have_pqm4s_names(run, tmp_path):
    assert run("build", "toy-kem", "--impl", "clean")[0] == 0
    assert (tmp_path / "bin/mupq_pqclean_crypto_kem_toy-kem_clean_hashing.bin").exists()


def test_any_folder_is_profiled(lithe, theirs):
    toys.add_kems(theirs)
    status, out, err = lithe("profile", "toy-kem", theirs / KEM, "decaps")
    assert status == 0, err
    assert "toy-kem m4 decaps: " in out and "pqm4_sha256_compress" in out
    out = lithe("profile", "toy-2", "m4f", "sign", "--impl-dir", theirs)[1]
    assert "2 random inputs" in out and "pqm4_aes_sliced" in out
    status, _, err = lithe("profile", "toy-kem", theirs / KEM, "sign")
    assert status == 1 and "choose from: keygen, encaps, decaps" in err


def test_faults_refuses_them(run):
    status, _, err = run("faults", "toy-kem", "--impl", "m4")
    assert status == 1 and "this is a KEM" in err
