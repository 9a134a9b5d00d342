"""Our JSON files. Each names its format and version, and a dataclass describes the rest."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

import msgspec

from mupq.base import files
from mupq.base.errors import LitheError

T = TypeVar("T")

Count = Annotated[int, msgspec.Meta(ge=0, le=(1 << 63) - 1)]

if TYPE_CHECKING:
    Line = str
else:

    class Line(str):
        """Text that goes into tables, so that nothing in it may be invisible or move the cursor."""


def _line(_: type, text: object) -> Line:
    if not (isinstance(text, str) and text.isprintable()):
        raise ValueError("Expected printable text")
    return Line(text)


_LARGEST_FILE = 512 << 20  # a million inputs, in every kind of measurement, stay under it


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str
    version: int
    contents: type[T]
    check: Callable[[T], None] = lambda _: None  # raises ValueError for what the types let pass

    # By version: what completes a value that an older file gave, whose newer fields are defaults.
    upgrades: Mapping[int, Callable[[T], T]] = field(default_factory=dict)

    def text(self, value: Any, indent: int | None = None) -> str:
        head = {"format": self.name, "version": self.version}
        return json.dumps(head | dataclasses.asdict(value), indent=indent) + "\n"

    def parse(self, data: bytes) -> T:
        """In any Unicode encoding. Raises ValueError, with the cause."""
        try:
            record = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"not valid JSON: {error}") from None
        if not isinstance(record, dict) or record.get("format") != self.name:
            raise ValueError(f"its format is not '{self.name}'")
        if (found := record.get("version")) not in (known := [*self.upgrades, self.version]):
            listed = " and ".join(map(str, known))
            raise ValueError(f"has version {found!r}, and this release reads {listed}")
        value = msgspec.convert(record, self.contents, dec_hook=_line)
        for version in known[known.index(found) : -1]:
            value = self.upgrades[version](value)
        self.check(value)
        return value

    def read(self, path: Path) -> T:
        try:
            return self.parse(files.read(path, _LARGEST_FILE))
        except ValueError as error:
            raise LitheError(f"{path}: {error}") from None
