"""Finds implementation folders written for pqm4 or PQClean. mk/folders.mk builds them."""

import contextlib
import hashlib
import os
import re
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.base.paths import ROOT, work
from mupq.catalog.families import FAMILIES, KEM, SIGN, Family

_ABOVE = ("mupq/pqclean/", "mupq/", "")
_ROOTS = tuple(above + family.folder for above in _ABOVE for family in FAMILIES.values())
_OTHER_MACHINES = ("avx", "avx2", "aesni", "sse", "vec", "aarch64")
_PORTABLE = ("clean", "ref", "opt", "opt-ct")
_BUILT_FROM = (".c", ".s", ".S", ".h", ".i", ".inc", ".mk")
SAFE = re.compile(r"[\w.+/-]+", re.ASCII)  # for make and the shell


def _matching(base: Path, *patterns: str) -> list[Path]:
    headers = (header for pattern in patterns for header in sorted(base.glob(f"{pattern}/api.h")))
    return [header.parent for header in headers if header.parent.name not in _OTHER_MACHINES]


def _in_tree(tree: Path) -> list[Path]:
    return _matching(tree, *(f"{root}/*/*" for root in reversed(_ROOTS)))


def dropped(root: Path = ROOT) -> list[Path]:
    """Those that were put into a checkout."""
    return _in_tree(root)


def absolute(given: Path) -> Path:
    """Links stay as they are, since the last two names are the scheme and the implementation."""
    return Path(os.path.abspath(given))


def found_in(path: Path) -> list[Path]:
    """The folder itself, or those of a scheme's folder, of a family's or of a whole checkout."""
    if (path / "api.h").exists():
        return [path]
    return _in_tree(path) or _matching(path, "*") or _matching(path, "*/*")


def under(given: Path) -> list[Path]:
    """Those of `found_in`. It is an error if there are none."""
    path = absolute(given)
    if not path.is_dir():
        raise LitheError(f"{given} is no folder")
    if not (found := found_in(path)):
        raise LitheError(f"{given} holds no implementation: a folder SCHEME/IMPL with an api.h")
    return found


def check(folder: Path) -> None:
    """Refuses what make would misread."""
    sources = [path.name for path in folder.glob("*.[csS]")]
    for name in (folder.parent.name, folder.name, *sources):
        if not SAFE.fullmatch(name):
            raise LitheError(f"{folder}: rename '{name}' to letters, digits and _ . + - alone")


def _split(folder: Path) -> tuple[Path, str]:
    """The checkout that a folder lies in, and which of _ROOTS it lies under, if any."""
    above = folder.parent.parent
    root = next((root for root in _ROOTS if above.as_posix().endswith(f"/{root}")), "")
    return (above.parents[root.count("/")] if root else above), root


def family(folder: Path) -> Family:
    """Where no root says what a folder is, its api.h does."""
    if root := _split(folder)[1]:
        return next(found for found in FAMILIES.values() if root.endswith(found.folder))
    return KEM if b"crypto_kem_" in (folder / "api.h").read_bytes() else SIGN


def stem(folder: Path, of: Family) -> str:
    root = _split(folder)[1] or of.folder
    return f"{root}/{folder.parent.name}/{folder.name}".replace("/", "_")


def for_make(folder: Path, links: Path, tree: Path | None = None) -> Path:
    """The path from where make runs. If make could not take that, it goes through a link in `links`
    to `tree`, by default the checkout that the folder lies in."""

    def short(path: Path) -> Path:
        return path.relative_to(work()) if path.is_relative_to(work()) else path

    if SAFE.fullmatch(str(short(folder))):
        return short(folder)
    tree = tree or _split(folder)[0]
    link = links / hashlib.sha256(os.fsencode(tree)).hexdigest()[:8]
    links.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        link.symlink_to(tree)
    return short(link / folder.relative_to(tree))


def reference(folder: Path) -> Path | None:
    """A portable implementation of the same scheme, beside the folder or in its checkout."""
    scheme = folder.parent
    places = [scheme, *(_split(folder)[0] / root / scheme.name for root in _ROOTS)]
    candidates = (place / name for name in _PORTABLE for place in places)
    return next((path for path in candidates if (path / "api.h").exists()), None)


def digest(folder: Path, of: Family = SIGN) -> str:
    """Identifies the files that decide what is built of it, through their links.

    It is empty if the folder is gone. A result names the other files that its build read.
    """
    if not folder.is_dir():
        return ""
    own = [path for path in sorted(folder.glob("[!.]*")) if path.suffix in _BUILT_FROM]
    tree = _split(folder)[0]
    return files.digest(filter(Path.is_file, [*own, tree / "mk" / f"{stem(folder, of)}.mk"]), tree)
