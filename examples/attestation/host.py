"""Challenges the simulated device, and checks its answer with OpenSSL's ML-DSA.

Usage: host.py FOLDER RAM_BYTES, where the folder holds device.elf and device.bin.
"""

import os
import sys
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.backends.openssl import backend
from cryptography.hazmat.primitives.asymmetric import mldsa

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.sim import SimulatedPort, programming

BOARD, CONTEXT = "nucleo-g031k8", b"attestation"


def provision(store: Path) -> None:
    """What a factory does: it leaves the first bank erased, and puts a seed in the second."""
    size = programming.LAYOUTS[BOARD].bank_bytes
    files.write(store, b"\xff" * size + os.urandom(32).ljust(size, b"\xff"), new_mode=0o600)


def converse(port: SimulatedPort, challenge: bytes) -> dict[str, bytes]:
    """The device's key and signature."""
    sent = {"key": b"", "signature": b""}
    while (line := port.readline().decode().strip()) != "#":
        name, _, digits = line.partition(" ")
        if name in sent:
            sent[name] += bytes.fromhex(digits)
        elif line == "challenge?":
            port.write(challenge)
        elif "ERROR" in line:
            raise LitheError(f"the device reports: {line}")
        else:
            print(line)
    return sent


def accepts(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        mldsa.MLDSA87PublicKey.from_public_bytes(key).verify(signature, message, CONTEXT)
    except (InvalidSignature, ValueError):  # the second is for a key of the wrong length
        return False
    return True


def attest(folder: Path, ram: int) -> None:
    store, enrolled, challenge = folder / "store", folder / "public.key", os.urandom(32)
    if not store.exists():
        provision(store)
    with store.open("r+b", buffering=0) as flash:
        board = programming.with_store(BOARD, flash, ram)
        sent = converse(SimulatedPort(folder / "device.elf", board), challenge)
    print(f"host: a public key of {len(sent['key']):,} bytes came over the UART")
    print(f"host: so did a signature of {len(sent['signature']):,}")

    # Any device can send some key. Only the one from its first start in the factory counts.
    key = enrolled.read_bytes() if enrolled.exists() else sent["key"]
    firmware = (folder / "device.bin").read_bytes()
    if not accepts(key, sent["signature"], challenge + firmware):
        raise LitheError("this is not the enrolled device, or it runs other firmware")
    if accepts(key, sent["signature"], os.urandom(32) + firmware):
        raise LitheError("the signature also passes for another challenge")
    files.write(enrolled, key)
    print(f"host: {backend.openssl_version_text()} accepts it, and for this challenge only")


if __name__ == "__main__":
    try:
        attest(Path(sys.argv[1]), int(sys.argv[2]))
    except LitheError as error:
        sys.exit(f"host: {error}")
