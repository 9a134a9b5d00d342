"""The families of schemes, each a folder of common/families."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from mupq.catalog import definitions

T = TypeVar("T")


@dataclass(frozen=True)
class Family:
    id: str
    folder: str  # pqm4's, which also starts the names of images
    heading: str  # of its part of pqm4's tables
    operations: tuple[str, ...]  # as the firmware and stored results call them
    names: tuple[str, ...]  # as tables and options call them
    columns: tuple[str, ...]  # as pqm4's tables call those after key generation
    functions: tuple[str, ...]  # in a _test.elf
    entries: tuple[str, ...]  # in its entries.c
    unused_buffers: tuple[str, ...]  # the harness's buffer that each operation does without
    output_buffers: tuple[str, ...]  # what the second operation writes, with any message
    result: str  # the line that has the checksum of that
    input_bytes: tuple[int, ...]

    def layout_flags(self) -> list[str]:
        """For a program that takes the host's inputs, as mk/compile.mk gives them."""
        pairs = zip(("SEED", "MESSAGE", "RND"), self.input_bytes, strict=True)
        return [f"-DSESSION_{part}_BYTES={size}" for part, size in pairs]

    def by_operation(self, values: Sequence[T]) -> dict[str, T]:
        return dict(zip(self.operations, values, strict=True))

    @property
    def named(self) -> dict[str, str]:
        return self.by_operation(self.names)

    @property
    def titles(self) -> dict[str, str]:
        return self.by_operation(("Key Generation", *self.columns))


# In the order of pqm4's tables.
FAMILIES = definitions.load("families", "family", Family)
SIGN, KEM = FAMILIES["sign"], FAMILIES["kem"]

# Those of Lithe's own implementations.
OPERATIONS, NAMES = SIGN.operations, SIGN.named


def of_figures(names: Collection[str]) -> Family:
    """The family whose operations these figures are of. Sizes are of none, and count as SIGN."""
    return next((f for f in FAMILIES.values() if f.operations[-1] in names), SIGN)
