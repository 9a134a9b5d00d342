"""`lithe faults` on the plain calls, which it must catch, and on folders."""

import re
import shutil

import pytest

from mupq.conformance import fips204
from mupq.faults import inputs
from mupq.images import build
from tests.faults.support import findings
from tests.pqm4 import toys

ROW = ("ml-dsa-44", "--impl", "m4-stack", "-j1")


def test_it_names_the_faults_of_plain_verification(lithe):
    only = "lithe_verify,lithe_differ,lithe_hints_valid,lithe_commitment_start"
    status, out, _ = lithe("faults", *ROW, "--call", "verify", "--only", only, "--callers", "0")
    assert status == 1
    assert "ml-dsa-44 - m4-stack: verify FAILED" in out
    found = findings(out)
    assert {row["result"] for row in found} == {"accepted"}
    # A signature that is too long is not listed: the compiler finds the hints from the length that
    # was passed, so with that check skipped they are misread and refused.
    assert {row["input"] for row in found} >= {
        "changed message",
        "signed without mu",
        "first byte of c-tilde",
        "last byte of c-tilde",
        "hints out of order",
        "hints badly padded",
    }
    assert any(row["function"].endswith(" in lithe_verify") for row in found)
    for row in found:
        assert re.fullmatch(r"crypto_sign/[\w/]+\.[ch]:\d+", row["line"])


def test_it_names_the_faults_of_plain_signing(lithe):
    status, out, _ = lithe(
        "faults", *ROW, "--call", "sign", "--only", "lithe_put_hint", "--executions", "1"
    )
    assert status == 1
    assert "released a wrong signature" in {row["result"] for row in findings(out)}


@pytest.mark.audit
def test_it_runs_round_3_on_a_cortex_m0plus_with_two_jobs(lithe):
    target = ("dilithium2", "--impl", "m0-stack", "-p", "nucleo-g031k8", "-j2")
    status, out, _ = lithe("faults", *target, "--call", "verify", "--only", "lithe_differ")
    assert status == 1
    assert any(row["input"].endswith("byte of c-tilde") for row in findings(out))


def test_a_campaign_that_tries_nothing_fails(lithe):
    status, out, err = lithe("faults", *ROW, "--call", "sign", "--only", "no_such_function")
    assert (status, findings(out)) == (1, [])
    assert "no instruction was skipped" in err


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        (("--call", "keygen"), 2, "unknown call 'keygen'"),
        (("--executions", "0"), 2, "no whole number"),
        (("--boot", "good.elf"), 1, "needs --boot, --bad and --application"),
        (("--boot", "a.elf", "--bad", "b.elf", "--application", "0"), 1, "cannot read a.elf"),
    ],
)
def test_bad_arguments(lithe, words, status, text):
    got, _, err = lithe("faults", *words)
    assert got == status
    assert text in err


def test_a_folder_of_an_unknown_scheme(lithe, theirs):
    toy = ("faults", "--impl-dir", theirs, "Toy-1", "--impl", "m4f", "-j1")
    status, out, _ = lithe(*toy, "--only", "crypto_sign_open,memcmp,toy_sign")
    assert status == 1
    found = {(row["function"], row["result"]) for row in findings(out)}
    assert found >= {("memcmp", "accepted"), ("toy_sign", "released a wrong signature")}
    assert re.search(r"sign\.c:\d+", out)

    assert "a folder has only the calls" in lithe(*toy, "--call", "verify-hardened")[2]
    toys.edit(theirs / toys.M4F / "sign.c", "return -1;", "return 0;")
    status, _, err = lithe(*toy, "--call", "verify")
    assert status == 1
    assert "even with no skip" in err


@pytest.mark.audit
def test_a_folder_of_ml_dsa_gets_the_inputs_of_the_model(lithe, tmp_path):
    folder = tmp_path / "crypto_sign/ml-dsa-44/lithe"
    assert lithe("export", "m4-stack", folder, "--pqm4", "ml-dsa-44")[0] == 0
    try:
        _, out, _ = lithe("faults", "--impl-dir", folder, "-j1", "--only", "*differ,*lean_low")
    finally:
        shutil.rmtree(build.Config(outside=(str(folder),), software_aes=True).folder)
    assert {row["input"] for row in findings(out)} >= {
        "last byte of c-tilde",
        "first attempt accepted",
    }


@pytest.mark.parametrize(
    "scheme", ["ml-dsa-44", pytest.param("ml-dsa-87", marks=pytest.mark.audit)]
)
def test_the_bad_signatures_are_bad_for_another_verifier(scheme):
    from dilithium_py import ml_dsa

    theirs = getattr(ml_dsa, scheme.upper().replace("-", "_"))
    for claim in inputs.claims(scheme):
        try:
            accepted = theirs.verify(claim.pk, claim.message, claim.signature)
        except ValueError:
            accepted = False
        assert accepted == (claim.name == "good" or claim.valid_by_the_standard), claim.name


def test_sound_signatures_begin_with_the_right_one():
    model = inputs.model("ml-dsa-44")
    for request in inputs.requests("ml-dsa-44", hedged=True):
        sound = inputs.sound_signatures("ml-dsa-44", request)
        right = fips204.sign(model.scheme, model.key.encode(), request.message, rnd=request.rnd)
        assert next(sound) == right != next(sound)
