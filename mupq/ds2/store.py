"""The file that stands for a simulated or host signer's flash. Only that signer looks inside."""

import os
from pathlib import Path
from typing import BinaryIO

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.sim import programming

BANK_BYTES = 32768
BYTES = 2 * BANK_BYTES
BOARDS = [name for name, layout in programming.LAYOUTS.items() if layout.bank_bytes == BANK_BYTES]


def create(path: Path) -> None:
    """A blank store that only its owner can read."""
    files.write(path, b"\xff" * BYTES, new_mode=0o600)


def claim(path: Path) -> BinaryIO:
    """Opens and locks a store: two signers on one store would count the same passes."""
    file = path.open("r+b", buffering=0)
    if not files.lock(file, wait=False):
        file.close()
        raise LitheError(f"{path} is in use by another command")
    if (size := os.fstat(file.fileno()).st_size) != BYTES:
        file.close()
        raise LitheError(f"{path} is no signer's store: it has {size:,} bytes, not {BYTES:,}")
    return file
