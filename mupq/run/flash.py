"""Writes an image to a board and resets it. A board's board.mk names its usual flasher."""

import os
import shlex
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mupq.base import process
from mupq.base.errors import LitheError
from mupq.catalog import boards
from mupq.images.build import Config

TIMEOUT = 120

# By flasher and chip. st-flash writes ones all over FLASH_SR before it erases a page.
_HARMFUL = {
    ("st-flash", "stm32l4r5"): "it toggles the flag PEMPTY, which can start ST's bootloader",
}

# These chips look for a program at power-on, and a reset does not make them look again.
_EMPTY_CHECK = ("stm32g031", "stm32l4r5", "stm32wb55")
POWER_CYCLE = (
    "If the chip was blank, it runs ST's bootloader until it loses power: "
    "unplug the board, plug it in, and try again"
)


@dataclass(frozen=True)
class Flasher:
    name: str  # of its program
    install: str
    image_format: str  # for objcopy
    settings: str | None  # its file in a board's folder; None if it knows every STM32 by itself
    arguments: Callable[[list[str], Path, Path], list[str]]  # from extra words, settings, image

    def suits(self, board: boards.Board) -> bool:
        if (self.name, board.model) in _HARMFUL:
            return False
        if self.settings is None:
            return board.macro.startswith("STM32")
        return (board.folder / self.settings).is_file()

    def extra_words(self) -> list[str]:
        variable = f"MUPQ_{self.name.upper().replace('-', '_')}_ARGS"
        try:
            return shlex.split(os.getenv(variable, ""))
        except ValueError as error:
            raise LitheError(f"{variable}: {error}") from None

    def check_installed(self) -> None:
        if not shutil.which(self.name):
            raise LitheError(f"{self.name} was not found; {self.install}")


def _st_flash(extra: list[str], _settings: Path, image: Path) -> list[str]:
    return [*extra, "--reset", "write", str(image), "0x8000000"]


def _openocd(extra: list[str], settings: Path, image: Path) -> list[str]:
    return ["-f", str(settings), *extra, "-c", f"program {{{image}}} verify reset exit"]


def _pyocd(extra: list[str], settings: Path, image: Path) -> list[str]:
    return ["load", "--config", str(settings), "--no-wait", *extra, str(image)]


FLASHERS = {
    flasher.name: flasher
    for flasher in (
        Flasher("st-flash", "install stlink-tools", "binary", None, _st_flash),
        Flasher("openocd", "install openocd", "ihex", "openocd.cfg", _openocd),
        Flasher("pyocd", "run `pipx install pyocd`", "ihex", "pyocd.yaml", _pyocd),
    )
}


def suitable(board: boards.Board) -> list[Flasher]:
    """The board's usual flasher first."""
    found = (flasher for flasher in FLASHERS.values() if flasher.suits(board))
    return sorted(found, key=lambda flasher: flasher.name != board.flasher)


def choose(platform: str, name: str | None) -> Flasher:
    board = boards.find(platform)
    flashers = suitable(board)
    if not flashers:
        raise LitheError(f"{platform} is only emulated, and cannot be flashed; leave out --uart")
    if name and FLASHERS[name] not in flashers:
        others = " or ".join(flasher.name for flasher in flashers)
        why = f": {harm}" if (harm := _HARMFUL.get((name, board.model))) else ""
        raise LitheError(f"{name} cannot flash {platform}{why}; use {others}")
    return FLASHERS[name] if name else flashers[0]


def remembers_being_blank(platform: str) -> bool:
    return boards.find(platform).model in _EMPTY_CHECK


def flash(config: Config, elf: Path, name: str | None = None) -> None:
    flasher = choose(config.platform, name)
    settings = boards.find(config.platform).folder / (flasher.settings or "")
    with tempfile.TemporaryDirectory() as folder:
        suffix = ".bin" if flasher.image_format == "binary" else ".hex"
        image = Path(folder, elf.with_suffix(suffix).name)
        config.tool("objcopy", "-O", flasher.image_format, elf, image)
        arguments = flasher.arguments(flasher.extra_words(), settings, image)
        process.run([flasher.name, *arguments], timeout=TIMEOUT, cure=flasher.install)
