"""No single skip harms the hardened calls.

Whole campaigns take minutes, so one implementation gets them. For the others, the tests skip in
the code that decides, where another compiler level is likeliest to open a gap.
"""

import pytest

audit = pytest.mark.audit
LAST_STEPS = "*_hardened*,release*,refuse*"
DECIDING = (
    f"{LAST_STEPS},take_*,input_sum*,repeat*,sign_twice*,check_inputs*,add_*row*,has_*,"
    "first_round*,second_round*,lithe_sound_rows*,lithe_differ*,*_confirm_*,lithe_matches_t0*,"
    "lithe_open_seed*,lithe_derive_k*,lithe_take_signing_inputs*"
)
SOURCES = (
    f"--call verify-from-hardened --only {DECIDING},read_*,compare_hashes*,*stored*,"
    "lithe_read_key*,lithe_source_read*"
)
PREPARED = "--call sign-hardened-prepared,verify-hardened-prepared"


def campaign(words, *marks):
    return pytest.param(words, marks=marks, id=words.partition(" --only")[0])


@pytest.mark.parametrize(
    "words",
    [
        campaign(f"--impl m4-speed --call sign-hardened-prepared --only {LAST_STEPS}"),
        campaign("--impl m4-stack --call verify-hardened --quick", audit),
        campaign("--impl m4-speed --call sign-hardened --quick", audit),
        campaign(f"--impl m4-speed --call sign-hardened-seed --only {DECIDING}", audit),
        campaign(f"--impl reference {PREPARED} --only {DECIDING}", audit),
        campaign(f"--impl low-memory {PREPARED} --only {DECIDING}", audit),
        campaign(f"--impl tiny --call sign-hardened-prepared --only {DECIDING}", audit),
        campaign(f"--impl m0-stack -p nucleo-g031k8 {PREPARED} --only {DECIDING}", audit),
        campaign(f"--impl m4-speed -o size {PREPARED} --only {DECIDING}", audit),
        campaign(f"--impl m4-boot {SOURCES}", audit),
        campaign("--impl m4-speed --call verify-from-hardened --quick", audit),
        campaign(f"--impl m4-speed --lto {PREPARED} --only {DECIDING}", audit),
    ],
)
def test_no_skip_does_harm(lithe, words):
    status, out, err = lithe("faults", "ml-dsa-44", "-j1", "--callers", "0", *words.split())
    assert status == 0, out + err
