"""The crate: its own tests, its package, and its firmware on the simulator."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

from mupq.base.process import ToolFailed
from mupq.catalog import header
from mupq.catalog.header import LITHE
from tests.support import toolchain

CRATE = toolchain.ROOT / "ports" / "rust"
MANIFEST = ("--manifest-path", CRATE / "Cargo.toml", "--locked")
audit = pytest.mark.audit


def test_the_crate_agrees_with_the_header():
    manifest = (CRATE / "Cargo.toml").read_text(encoding="utf-8")
    assert f'\nversion = "{header.version()}"\n' in manifest
    codes = re.findall(r"const (\w+): c_int = (-?\d+)", (CRATE / "src/ffi.rs").read_text())
    assert codes and all(LITHE[name] == int(value) for name, value in codes)


def test_its_own_tests_pass():
    assert "level_87_agrees_with_the_peer ... ok" in toolchain.run(["cargo", "test", *MANIFEST])


@audit
def test_another_implementation(monkeypatch, tmp_path):
    command = ["cargo", "test", *MANIFEST, "--target-dir", tmp_path, "--test", "peer"]
    monkeypatch.setenv("LITHE_IMPLEMENTATION", "reference")
    assert "6 passed" in toolchain.run(command)
    monkeypatch.setenv("LITHE_IMPLEMENTATION", "fastest")
    with pytest.raises(ToolFailed, match="'fastest' is not in implementations"):
        toolchain.run(command)


@audit
def test_the_package_builds_alone(tmp_path):
    options = ["--allow-dirty", "--no-verify", "--target-dir", tmp_path]
    toolchain.run(["cargo", "package", *MANIFEST, *options])
    (archive,) = tmp_path.glob("package/*.crate")
    shutil.unpack_archive(archive, tmp_path / "alone", "gztar")
    (crate,) = (tmp_path / "alone").iterdir()
    assert not any(path.is_symlink() for path in crate.rglob("*"))
    assert "6 passed" in toolchain.run(["cargo", "test", "--manifest-path", crate / "Cargo.toml"])


@audit
@pytest.mark.skipif(not shutil.which("rustup"), reason="only rustup has the target for Arm")
def test_the_firmware_signs_on_the_simulator(monkeypatch):
    monkeypatch.chdir(CRATE / "firmware")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    toolchain.run(["cargo", "clippy", "--locked", "--release", "--", "-D", "warnings"])
    out = toolchain.run(["cargo", "run", "--locked", "--release"])
    said = dict(line.split(": ") for line in out.splitlines() if ": " in line)
    assert (said["the message"], said["another"]) == ("valid", "not valid")
    key = mldsa.MLDSA65PublicKey.from_public_bytes(bytes.fromhex(said["public key"]))
    key.verify(bytes.fromhex(said["signature"]), b"a message")
