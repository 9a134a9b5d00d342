"""What a user's checkout may bring: shared code, older Dilithiums, and a package named mupq."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mupq.base.paths import ROOT
from mupq.images import build
from mupq.results import store
from tests.pqm4 import toys
from tests.pqm4.toys import KEM, edit

# It has the names of pqm4's shared code, and none of its work.
SHARED = """
#include <string.h>
extern unsigned long long hash_cycles;
void sha256(unsigned char *out, const unsigned char *in, size_t length) { memcpy(out, in, 32); }
void shake256(unsigned char *out, size_t wanted, const unsigned char *in, size_t length) {
    memcpy(out, in, wanted);
#ifdef PROFILE_HASHING
    hash_cycles += 77;
#endif
}
"""


@pytest.fixture
def with_shared_code(theirs):
    toys.add_kems(theirs)
    shutil.copytree(ROOT / "common/pqm4/include", theirs / "mupq/common")
    shutil.copy(ROOT / "common/randombytes.h", theirs / "mupq/common")
    for name, text in {
        "mk/crypto.mk": "SYMCRYPTO_SRC = common/a.c\n",
        "common/a.c": SHARED,
    }.items():
        (theirs / name).parent.mkdir()
        (theirs / name).write_text(text)
    yield theirs
    place = str(theirs.resolve())
    shutil.rmtree(build.Config(shared_code=place, outside=(place,)).folder, ignore_errors=True)


def test_every_row_says_whose_shared_code_it_used(lithe, with_shared_code):
    place = with_shared_code
    bench = ("bench", "-i1", "-j1", "--impl-dir", place, "toy-kem", "--impl", "m4", "--nostack")
    for words in ((), ("--shared-code", place)):
        status, _, err = lithe(*bench, *words)
        assert status == 0, err
    ours, theirs = (r.measurements for r in store.load(store.DEFAULT_FOLDER)[0])
    assert theirs["hashing"].mean("encaps hash") == 77
    assert theirs["speed"].mean("encaps") < 2000 < 8000 < ours["speed"].mean("encaps")

    notes = lithe("report", "md")[1]
    assert "[1] Folders use Lithe's" in notes and "[2] Folders use pqm4's" in notes
    paper = lithe("report", "tex")[1]
    assert "& Lithe's &" in paper and "& pqm4's &" in paper and "/" not in paper

    Path("theirs.csv").write_text(lithe("report", "csv")[1].replace(" [1]", ""))
    edit(place / "common/a.c", "77", "78")
    marked = lithe("report", "md")[1]
    assert "m4 [2] (stale)" in marked and "m4 [1] |" in marked

    assert lithe("import", "theirs.csv")[0] == 0
    beside = lithe("compare", "--published", "--json")[1]
    names = [image["name"] for image in json.loads(beside)["images"]]
    assert names == ["m4, published", "m4 (Lithe's shared code)", "m4 (pqm4's shared code)"]
    for words in (["--published"], ["m4", "--results", "benchmarks"]):
        status, _, err = lithe("compare", *words, "--max-cycles", "2")
        assert status == 1 and "same inputs" in err
    assert "a scheme or an implementation" in lithe("compare", "--published", "toy-ken")[2]


def test_shared_code_needs_a_checkout(lithe, theirs):
    status, _, err = lithe("test", "--shared-code", theirs / KEM)
    assert status == 1 and "is no checkout of pqm4" in err


def test_shared_code_needs_its_core(lithe, with_shared_code):
    chosen = ("--impl-dir", with_shared_code, "--shared-code", with_shared_code, "toy-kem")
    status, _, err = lithe("test", *chosen, "--impl", "clean", "-p", "nucleo-g031k8")
    assert status == 1 and "is for the Cortex-M4" in err


@pytest.mark.audit
def test_a_folder_of_an_earlier_round_is_not_called_wrong(lithe, theirs):
    folder = shutil.copytree(toys.TOY, theirs / "crypto_sign/dilithium2/m4")
    edit(folder / "api.h", "sizeof(public_key)", "1312")
    edit(folder / "api.h", "SECRETKEYBYTES 17", "SECRETKEYBYTES 2544")
    toys.configure(theirs, "crypto_sign/dilithium2/m4")
    chosen = ("--impl-dir", theirs, "dilithium2", "--impl", "m4", "-j1")
    status, _, err = lithe("testvectors", *chosen)
    assert status == 1 and "no test vectors are known for round 3.0" in err and "differ" not in err

    clean = shutil.copytree(folder, folder.with_name("clean"))
    (clean / "double.s").unlink()
    shutil.copy(theirs / toys.CLEAN / "double.c", clean)
    toys.configure(theirs, "crypto_sign/dilithium2/clean")
    status, out, _ = lithe("testvectors", *chosen)
    assert status == 0 and "it is round 3.0 of Dilithium" in out

    status, out, _ = lithe("bench", *chosen, "-i1", "--nostack", "--nohashing", "--nosize")
    assert status == 0 and "m4 (round 3.0 of Dilithium)" in out
    assert store.load(store.DEFAULT_FOLDER)[0][0].measurements["speed"].attempts == []

    edit(folder / "api.h", "2544", "2528")
    status, _, err = lithe("testvectors", *chosen)
    assert status == 1 and "first differ in the public key of vector 1" in err


@pytest.mark.audit
def test_the_draft_of_fips_204_is_told_from_a_wrong_ml_dsa(lithe, theirs):
    """The draft has the public keys of round 3.1, so an export of that stands in for it."""
    folder = theirs / "crypto_sign/ml-dsa-44/draft"
    assert lithe("export", "m4-speed", folder, "--pqm4", "dilithium2")[0] == 0
    for command in (("test", "--rounds", "1"), ("testvectors",)):
        status, _, err = lithe(*command, "--impl-dir", theirs, "ml-dsa-44", "--impl", "draft")
        assert status == 1 and "another version of ml-dsa-44" in err, err


def test_pqm4s_scripts_still_find_their_own_mupq(tmp_path):
    (tmp_path / "mupq").mkdir()
    (tmp_path / "mupq/mupq.py").write_text("NAME = 'theirs'\n")
    (tmp_path / "mupq/platforms.py").write_text("from mupq import mupq\n")
    script = tmp_path / "test.py"
    script.write_text("from mupq import cli, mupq, platforms\nprint(platforms.mupq.NAME)\n")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=env)
    assert done.stdout == "theirs\n", done.stderr
