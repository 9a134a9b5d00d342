"""Reads the library's two tables: crypto_sign/implementations.txt and parts.txt."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.base.paths import LIBRARY

_SEAMS = ("schedule", "ring", "small", "wide", "storage")


@dataclass(frozen=True)
class Implementation:
    """One row of the table."""

    name: str
    parts: tuple[str, ...]  # names in parts.txt, without Keccak
    opt: str
    main: bool  # runs by default
    paper: bool = False  # serves only the tables of a paper
    keccak: str = "portable"  # in a user's firmware

    @property
    def portable(self) -> bool:
        return all(source.suffix == ".c" for source in self.sources())

    @property
    def elastic(self) -> bool:
        """Whether it signs faster in a larger workspace."""
        return "schedule.elastic" in self.parts

    def keccak_beside(self, usual: str) -> str:
        """Its Keccak in the bench, on a core whose other rows take `usual`."""
        return usual if self.keccak in _parts()["best.keccak"] else self.keccak

    def check_takes(self, extra: str) -> None:
        for seam in _parts().get(f"needs.{extra}", ()):
            if not any(part.startswith(f"{seam}.") for part in self.parts):
                raise LitheError(
                    f"{extra} does not go with {self.name}; "
                    f"choose an implementation that has a '{seam}' in implementations.txt"
                )

    def sources(self) -> list[Path]:
        return part_sources(*self.parts)

    def includes(self) -> list[Path]:
        return [LIBRARY / entry for entry in _entries(self.parts) if entry.endswith("/")]


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    # As in lithe.mk, a row is a line that starts with a lower-case letter.
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line[:1].islower():
            yield number, line.split()


def _parts() -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for _, (name, *entries) in _rows(LIBRARY / "parts.txt"):
        table.setdefault(name, []).extend(entries)
    return table


def _entries(parts: tuple[str, ...]) -> list[str]:
    table = _parts()
    for part in parts:
        if part not in table:
            raise LitheError(f"'{part}' is not in {LIBRARY / 'parts.txt'}")
    return [entry for part in parts for entry in table[part]]


def part_sources(*parts: str) -> list[Path]:
    """The source files of parts such as "keccak.armv7em"."""
    patterns = (entry for entry in _entries(parts) if not entry.endswith("/"))
    return sorted({source for pattern in patterns for source in LIBRARY.glob(pattern)})


def load() -> dict[str, Implementation]:
    """Every row by name, in the table's order."""
    path = LIBRARY / "implementations.txt"
    table = {}
    for number, cells in _rows(path):
        if len(cells) != len(_SEAMS) + 4:
            raise LitheError(f"{path}:{number}: {len(cells)} columns, not {len(_SEAMS) + 4}")
        name, *choices, keccak, opt, group = cells
        chosen = zip(_SEAMS, choices, strict=True)
        parts = ("base", *(f"{seam}.{choice}" for seam, choice in chosen if choice != "-"))
        table[name] = Implementation(name, parts, opt, group == "main", group == "paper", keccak)
    return table


def find(name: str) -> Implementation:
    table = load()
    if name not in table:
        raise LitheError(f"unknown implementation '{name}'; choose from: {', '.join(table)}")
    return table[name]


def part_names() -> list[str]:
    return [name for name in _parts() if not name.startswith(("needs.", "best.", "suits."))]
