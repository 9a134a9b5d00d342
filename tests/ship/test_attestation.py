"""examples/attestation, from its Makefile to OpenSSL's verdict."""

import re
import shutil
import sys

import pytest

from mupq.base.process import ToolFailed
from tests.support.manual import results_section
from tests.support.toolchain import ROOT, run

PYTHON = f"PYTHON=env PYTHONPATH={ROOT} {sys.executable}"
BANK = 8192


def make(out):
    return run(["make", "-C", ROOT / "examples/attestation", PYTHON, f"OUT={out}"])


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    out = tmp_path_factory.mktemp("attestation")
    return out, make(out)


@pytest.fixture
def device(first_run, tmp_path):
    """The enrolled device, whose flash is put back afterwards."""
    shutil.copy(first_run[0] / "store", tmp_path)
    yield first_run[0]
    shutil.copy(tmp_path / "store", first_run[0])


def overwrite(store, offset, data):
    old = store.read_bytes()
    store.write_bytes(old[:offset] + data + old[offset + len(data) :])


def test_the_first_run_and_its_figures(first_run):
    out, output = first_run
    assert "wrote its secret key" in output and re.search("OpenSSL .* accepts it", output)
    assert (out / "store").stat().st_mode & 0o077 == 0
    flash = int(re.search(r"(\d+) bytes of flash and 4096 of RAM", output)[1])
    ram = sum(map(int, re.search(r"RAM: (\d+) bytes of stack, (\d+) static", output).groups()))
    assert f"| {flash:,} | {ram:,} |" in results_section("Attestation")


@pytest.mark.audit
def test_a_second_start_spares_the_flash(device):
    output = make(device)
    assert "accepts it" in output and "wrote" not in output


@pytest.mark.audit
def test_a_damaged_key_is_made_again(device):
    whole = (device / "store").read_bytes()
    overwrite(device / "store", 3000, bytes([whole[3000] ^ 1]))
    assert "accepts it" in make(device)
    assert (device / "store").read_bytes() == whole


@pytest.mark.audit
@pytest.mark.parametrize(
    ("seed", "cause"),
    [(bytes(range(32)), "not the enrolled device"), (b"\xff" * 32, "has no seed")],
    ids=["another", "blank"],
)
def test_a_wrong_seed(device, seed, cause):
    overwrite(device / "store", BANK, seed)
    with pytest.raises(ToolFailed, match=cause):
        make(device)
