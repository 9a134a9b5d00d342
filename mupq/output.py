"""Writes the files that users name, and never over one that could not be made again."""

import re
from collections.abc import Iterable
from pathlib import Path

from mupq.base import files
from mupq.base.errors import LitheError
from mupq.keys import shapes

_HEAD_BYTES = shapes.MAX_FILE_BYTES

# A group opens with its label. A store is flash with a record in any slot, or is still erased.
_DS2 = re.compile(rb"DS2G|\xff{65536}\Z|(?=.{65536}\Z).*?DS2S", re.DOTALL)
_OURS = re.compile(r'"format"\s*:\s*"lithe-')


def _precious(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_HEAD_BYTES + 1)
    if _DS2.match(data):
        return "a DS2 store or group"
    if len(data) <= _HEAD_BYTES and shapes.may_hold_secret(data):
        return "a secret key"
    text = files.decode(data)
    return "a stored result or a budget" if text.lstrip()[:1] == "{" and _OURS.search(text) else ""


def check(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Fails if `write` would, so that a command can fail before its work."""
    files.check_target(path)
    if files.is_stream(path) or not path.exists():
        return
    if any(other.exists() and path.samefile(other) for other in inputs):
        raise LitheError(f"{path} is an input of this command; choose another name")
    if what := _precious(path):
        raise LitheError(f"{path} looks like {what}, so it is left alone; choose another name")


def write(path: Path, contents: str | bytes, inputs: Iterable[Path] = ()) -> None:
    check(path, inputs)
    files.write(path, contents)
