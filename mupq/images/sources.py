"""Identifies what a figure follows from: the tree, the compiler, and files outside the tree."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from mupq.base import files, process
from mupq.base.errors import LitheError
from mupq.base.paths import PACKAGE, ROOT
from mupq.catalog import folders
from mupq.catalog.select import Target

_FOLDERS = ("crypto_sign", "common", "libopencm3", "mk")
_HEADERS = (".h", ".i", ".inc")
_SUFFIXES = (*_HEADERS, ".c", ".S", ".ld", ".mk", ".sh", ".awk", ".txt", ".py")

# Digests by path, from ROOT if relative. A folder, with its slash, stands for its headers' names.
Read = dict[str, str]


def _ours(root: Path, folder: Path) -> list[Path]:
    dropped = set(folders.dropped(root))
    found = (path for path in sorted(folder.rglob("*")) if path.suffix in _SUFFIXES)
    return [path for path in found if path.is_file() and dropped.isdisjoint(path.parents)]


def tree(root: Path = ROOT) -> list[Path]:
    """The code that is measured, and the rules that build it."""
    return [root / "Makefile", *(path for name in _FOLDERS for path in _ours(root, root / name))]


def tree_with_folders() -> set[Path]:
    """All that `digest` stands for."""
    return {path for file in tree() for path in (file, *file.parents) if ROOT in path.parents}


def _digest(root: Path, package: Path) -> str:
    model = files.digest(_ours(root, package / "sim"), package)
    return hashlib.sha256((files.digest(tree(root), root) + model).encode()).hexdigest()[:16]


def digest() -> str:
    """Identifies the tree and the model that times it."""
    return _digest(ROOT, PACKAGE)


def of_target(source: str, target: Target) -> str:
    """`digest()`, with that of the target's folder if it has one."""
    if not target.folder:
        return source
    return f"{source}+{folders.digest(Path(target.folder), target.family)}"


def _digest_of(name: str) -> str:
    path = ROOT / name
    if name.endswith("/"):
        names = sorted(entry.name for entry in path.glob("[!.]*") if entry.suffix in _HEADERS)
        return hashlib.sha256(repr(names).encode()).hexdigest()[:16]
    return files.digest([path], path) if path.is_file() and os.access(path, os.R_OK) else ""


def read(names: Iterable[str]) -> Read:
    """As they are now. A file that is gone has an empty digest."""
    return {name: _digest_of(name) for name in sorted(names)}


def is_below(path: Path | str, places: tuple[str, ...]) -> bool:
    return (os.path.realpath(path) + os.sep).startswith(places)


def system_folders(compiler: list[str], cure: str) -> tuple[str, ...]:
    """Where a compiler keeps its own headers. They count as part of it, not as files of a user."""
    said = process.run([*compiler, "-xc", "-E", "-v", os.devnull], timeout=60, cure=cure)
    listed = said.partition("<...> search starts here:")[2].partition("End of search list")[0]
    theirs = {
        os.path.realpath(path)
        for name in ("CPATH", "C_INCLUDE_PATH")
        for path in os.getenv(name, "").split(os.pathsep)
    }
    found = (os.path.realpath(line) for line in re.findall(r"^ (.+)", listed, re.MULTILINE))
    return tuple(folder + os.sep for folder in found if folder not in theirs)


def _whole(root: Path, package: Path) -> list[str]:
    return [_digest(root, package), *map(folders.digest, folders.dropped(root))]


def check_checkout() -> None:
    """A command that is run in another checkout would seem to work on that one's code."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "mupq/cli.py").exists() and (folder / "crypto_sign/parts.txt").exists():
            if not folder.samefile(ROOT) and _whole(folder, folder / "mupq") != _whole(
                ROOT, PACKAGE
            ):
                raise LitheError(
                    f"this lithe uses the sources in {ROOT}, and those in {folder} differ; "
                    "run `make setup` there, and use its .venv/bin/lithe"
                )
            return
