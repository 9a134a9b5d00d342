"""Code size: pqm4's way, and linked."""

import re
from pathlib import Path

from mupq.base.elf import Elf
from mupq.catalog.scopes import KECCAKS, SCOPES
from mupq.catalog.select import Target, schemes
from mupq.images.build import Config

_MAP_ENTRY = re.compile(r"^ \.(?:text|rodata)\S*\s+0x\w+\s+(0x\w+) (\S+)$", re.MULTILINE)
_KECCAK_OBJECT = re.compile(
    r"/obj/keccak/|/core/shake\.c\.o$|libshared\.a\((fips202|keccakf1600|permute|lanes)"
)

# A folder is one level and is linked with one Keccak, so it lacks the other figures. For a KEM,
# "verify only" is decapsulation.
_FOLDER_SCOPES = {"one level": "whole", "verify only": "verify"}


def _linked(config: Config, target: Target) -> dict[str, tuple[Path, Path]]:
    levels = "all-levels" if target.scheme in schemes() else f"{target.scheme}-all-levels"
    names = (target.scheme, levels, f"{target.scheme}-verify")
    return {
        scope: (config.linked(target, name), config.linked(target, name, portable_keccak=True))
        for scope, name in zip(SCOPES, names, strict=True)
    }


def files(config: Config, target: Target) -> list[Path]:
    """What `measure` needs built."""
    if target.folder:
        scopes = _FOLDER_SCOPES.values()
        return [config.archive(target), *(config.linked(target, scope) for scope in scopes)]
    pairs = _linked(config, target).values()
    return [config.archive(target), *(path for pair in pairs for path in pair)]


def archive(config: Config, target: Target) -> dict[str, int]:
    """The totals of `size -t`: every object of the implementation, used or not."""
    totals = config.tool("size", "-t", config.archive(target)).splitlines()[-1].split()
    return dict(zip(("text", "data", "bss"), map(int, totals[:3]), strict=True))


def _keccak_bytes(linked: Path) -> int:
    """The permutation, lane access and the sponge, from the link map."""
    kept = linked.with_suffix(".map").read_text().partition("Linker script and memory map")[2]
    entries = _MAP_ENTRY.findall(kept)
    return sum(int(size, 16) for size, source in entries if _KECCAK_OBJECT.search(source))


def measure(config: Config, target: Target) -> dict[str, int]:
    figures = archive(config, target)
    if target.folder:
        for scope, name in _FOLDER_SCOPES.items():
            linked = config.linked(target, name)
            figures[scope] = Elf(linked).flash_bytes
            figures[scope + KECCAKS[1]] = figures[scope] - _keccak_bytes(linked)
        return figures
    for scope, (linked, portable) in _linked(config, target).items():
        whole = Elf(linked).flash_bytes
        sizes = (whole, whole - _keccak_bytes(linked), Elf(portable).flash_bytes)
        figures |= {scope + keccak: size for keccak, size in zip(KECCAKS, sizes, strict=True)}
    return figures
