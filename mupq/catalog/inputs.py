"""The keys, messages and randomness that benchmarks use.

Signing time follows the number of attempts, so a few random inputs give a poor mean. A balanced
set has the attempts and causes of rejection that theory expects; tools/balance_inputs.py finds
them. Every input is derived from its scheme and its number, so only numbers are stored.
"""

import functools
import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mupq.base.errors import LitheError
from mupq.catalog.families import SIGN, Family

TABLE = Path(__file__).with_name("balanced_inputs.json")
VERSION = 1
SETS = ("balanced", "balanced-2", "random")
SET_SIZE = 16

# Round 3.1 signs deterministically unless its adapter is compiled with this flag. It then has
# inputs and test vectors of its own, under the scheme's name and this suffix.
RANDOMISED_FLAG = "-DDILITHIUM_RANDOMIZED_SIGNING"
RANDOMISED = "/randomised"

# The balanced sets are chosen from the numbers below this one.
_FIRST_RANDOM = 1 << 32


@dataclass(frozen=True)
class Input:
    seed: bytes  # for key generation
    message: bytes  # signed under an empty context
    rnd: bytes  # for hedged signing, or for encapsulation
    attempts: int | None = None  # known for balanced inputs, as is the next
    checksum: int | None = None  # CRC-32 of the signature followed by the message
    number: int = 0  # from which `derive` makes the rest

    def __bytes__(self) -> bytes:
        return self.seed + self.message + self.rnd

    def randomness(self, signer: str) -> bytes:
        """What signing draws, as in common/families/sign/operations.h."""
        if signer.endswith(RANDOMISED):
            return bytes(self)[-64:]
        return b"" if signer.startswith("dilithium") else self.rnd

    def check_signature(self, checksum: int) -> None:
        """Raises if the checksum is known and is another."""
        if self.checksum not in (None, checksum):
            raise LitheError(f"the signature is not the known one, for seed {self.seed.hex()}")


def signer(scheme: str, cflags: str) -> str:
    """The name under which a build of a scheme finds its inputs and test vectors."""
    randomised = scheme.startswith("dilithium") and RANDOMISED_FLAG in cflags
    return scheme + RANDOMISED * randomised


def derive(
    scheme: str,
    number: int,
    attempts: int | None = None,
    checksum: int | None = None,
    family: Family = SIGN,
) -> Input:
    stream = hashlib.shake_256(f"lithe input {scheme} {number}".encode())
    data = io.BytesIO(stream.digest(sum(family.input_bytes)))
    seed, message, rnd = map(data.read, family.input_bytes)
    return Input(seed, message, rnd, attempts, checksum, number)


@functools.cache
def _table() -> Any:
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    if table["version"] != VERSION:
        raise LitheError(f"{TABLE} has version {table['version']}, not {VERSION}")
    return table["schemes"]


def balanced(scheme: str, which: int = 0) -> list[Input]:
    """One of the two disjoint balanced sets, ordered so that its first few are fair too."""
    if scheme not in _table():
        raise LitheError(f"no balanced inputs for '{scheme}'; choose from: {', '.join(_table())}")
    return [derive(scheme, *row) for row in _table()[scheme][which]]


@dataclass(frozen=True)
class _Chosen(Sequence[Input]):
    """Each input is derived when it is read, so a million take no more room than one."""

    scheme: str
    first: tuple[Input, ...]  # random ones follow these
    places: range
    family: Family = field(repr=False)

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return replace(self, places=self.places[index])
        past = self.places[index] - len(self.first)
        if past < 0:
            return self.first[past]
        return derive(self.scheme, _FIRST_RANDOM + past, family=self.family)


def choose(scheme: str, name: str, count: int, family: Family = SIGN) -> Sequence[Input]:
    """The first `count` of one of SETS. Past its end, a balanced set goes on with random inputs."""
    first = [] if name == "random" else balanced(scheme, SETS.index(name))
    return _Chosen(scheme, tuple(first), range(count), family)
