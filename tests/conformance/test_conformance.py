"""test.py on an ML-DSA in a folder. One of our rows, exported, stands in for someone else's."""

import re

import pytest

from mupq.conformance import acvp
from tests.pqm4.toys import edit
from tests.support import vectors


@pytest.fixture
def folder(lithe, theirs):
    path = theirs / "crypto_sign/ml-dsa-44/mine"
    assert lithe("export", "m4-stack", path, "--pqm4", "ml-dsa-44")[0] == 0
    return path


@pytest.fixture
def run(lithe, theirs, folder):
    return lambda *words: lithe(*words, "-j1", "--impl-dir", theirs, "--impl", "mine")


@pytest.mark.audit
def test_a_right_one_passes_and_one_without_the_norm_check_fails(run, folder):
    vectors.folder()
    status, out, err = run("test", "--rounds", "1")
    assert status == 0 and "passed 70 ACVP cases" in out and "did not run" not in out, err

    verifier = folder / "lithe_schedule_shared_lean_verify.c"
    edit(verifier, "return lithe_z_fits(", "return 1 | lithe_z_fits(")
    status, out, err = run("test", "--rounds", "1")
    assert (status, out) == (1, "ml-dsa-44 - mine FAILED\n")
    assert "crypto_sign_open accepted norm-of-z" in err


@pytest.mark.audit
def test_what_cannot_run_is_said(run, folder, monkeypatch, tmp_path):
    monkeypatch.delenv(acvp.VARIABLE, raising=False)
    (header,) = (path for path in folder.glob("*.h") if "verify_ctx" in path.read_text())
    header.write_text(re.sub(r"int \w+_ctx\([^;]*;", "", header.read_text()))
    (adapter,) = (path for path in folder.glob("*.c") if "ADAPTER_RND_BYTES" in path.read_text())
    edit(adapter, "draw(rnd, ADAPTER_RND_BYTES)", "memset(rnd, 0, sizeof rnd)")
    status, out, err = run("test", "--rounds", "1")
    assert status == 0, err
    assert re.findall(r"; ([\w ]+) did not run", out) == [
        "ACVP",
        "cases with a context",
        "hedged cases",
    ]

    monkeypatch.setenv(acvp.VARIABLE, str(tmp_path / "absent"))
    status, _, err = run("test", "--rounds", "1")
    assert status == 1 and "cannot read the ACVP cases" in err


@pytest.mark.audit
def test_it_is_measured_on_the_known_inputs(run, lithe):
    assert run("testvectors")[0] == 0
    status, _, err = run("bench", "-i1")
    out = lithe("report", "table")[1]
    assert status == 0 and "1 balanced" in out, err
    assert re.search(r"mine +Lithe's +[1-9]\d\.\d%", out)  # the folder's own Keccak is timed


@pytest.mark.audit
def test_one_that_compares_two_bytes_of_the_challenge_fails(run, folder):
    (source,) = (path for path in folder.glob("*.h") if "differ(work->spare" in path.read_text())
    edit(source, "head.c_tilde, job->scheme->commitment_bytes", "head.c_tilde, 2")
    assert run("testvectors")[0] == 0
    status, _, err = run("test", "--rounds", "1")
    assert status == 1 and "accepted a change to byte 16 of the challenge" in err
