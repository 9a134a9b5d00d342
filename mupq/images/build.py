"""Builds images through the Makefile, in a folder of their own for each configuration."""

import hashlib
import re
import shlex
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mupq.base import compiling, files, process
from mupq.base.errors import DoesNotFit, LitheError
from mupq.base.paths import work
from mupq.base.process import ToolFailed
from mupq.catalog import boards, folders
from mupq.catalog.cores import Architecture
from mupq.catalog.select import Target

KINDS = ("test", "speed", "stack", "hashing", "testvectors")
LEVELS = {"speed": "-O3", "size": "-Os", "debug": "-O0"}
OPTS = {"speed": "OPT_SPEED", "size": "OPT_SIZE", "debug": "DEBUG"}

Failures = dict[Path, LitheError]  # why each of these files was not built


@dataclass(frozen=True)
class Config:
    """Everything but the sources that decides what an image holds."""

    platform: str = boards.DEFAULT
    opt: str | None = None  # one of OPTS; None gives each row its own level
    lto: bool = False
    portable_keccak: bool = False
    software_aes: bool = False  # even if the board has a peripheral
    opencm3: str = ""  # the folder of a libopencm3 to take the drivers from
    shared_code: str = ""  # a pqm4 checkout, whose Keccak, SHA-2 and AES folders then use
    cflags: str = ""
    stack_bytes: int | None = None
    ram: int | None = None  # in place of the board's own size
    clock: int | None = None  # in MHz, for both modes of the HAL
    outside: tuple[str, ...] = ()  # --impl-dir, so that two folders of one name never share files
    default_iterations: int = 1  # for a board that cannot hear the host
    copied_to: Path | None = field(default=None, repr=False)  # holds files built elsewhere

    def __post_init__(self) -> None:
        if self.clock:
            boards.find(self.platform).check_clock(self.clock)

    @property
    def mhz(self) -> int:
        """The clock of what is timed."""
        return self.clock or boards.usual_mhz(self.platform)

    def cycles_in(self, seconds: float) -> int:
        return int(seconds * self.mhz * 1e6)

    def wider(self) -> "Config | None":
        """The same with all of the board's RAM, for an image that did not fit its fast banks."""
        board = boards.load().get(self.platform)
        if self.stack_bytes or not (board and (board.fast_kib or board.data_ram)):
            return None
        return replace(self, stack_bytes=board.ram.size, copied_to=None)

    @property
    def architecture(self) -> Architecture:
        name = boards.DEFAULT if self.platform == boards.HOST else self.platform
        return boards.find(name).cpu.architecture

    @property
    def cross_prefix(self) -> str:
        return self.architecture.cross_prefix

    @property
    def folder(self) -> Path:
        if self.copied_to:
            return self.copied_to
        digest = hashlib.sha256(f"{self!r} {self.cross_prefix}".encode()).hexdigest()[:8]
        return work() / "build" / f"{self.platform}-{digest}"

    def image(self, target: Target, kind: str) -> Path:
        return self.folder / "elf" / f"{target.stem}_{kind}.elf"

    def archive(self, target: Target) -> Path:
        return self.folder / "obj" / f"lib{target.stem}.a"

    def linked(self, target: Target, scope: str, *, portable_keccak: bool = False) -> Path:
        """The library linked alone; mk/sizes.mk has the scopes, and mk/folders.mk a folder's."""
        if target.folder:
            return self.folder / "obj" / "linked" / target.stem / f"{scope}.elf"
        keccak = "portable" if portable_keccak or self.portable_keccak else "platform"
        return self.folder / "obj" / "linked" / target.implementation / keccak / f"{scope}.elf"

    def flags(self, target: Target) -> str:
        """What make gave the compiler for the implementation, but for paths and warnings."""
        own = [f"folders/{target.stem}/{kind}" for kind in KINDS]
        groups = own if target.folder else [f"library/{target.implementation}"]
        kept = (self.folder / "obj" / "records" / f"{group}.flags" for group in groups)
        texts = (file.read_text("utf-8", "replace") for file in kept if file.exists())
        words = next(texts, "").split()
        return " ".join(word for word in words if re.match(r"-(?!I|W[a-z]{2})", word))

    def variables(self) -> list[str]:
        """For make. All are given, so that none comes from the environment.

        Neither make nor its shell may find anything to expand or to run in a user's text.
        """

        def tree(path: str) -> str | Path:
            return path and folders.for_make(Path(path), self.folder / "links", Path(path))

        values = {
            "OUT": self.folder.relative_to(work()),
            "PLATFORM": self.platform,
            **{variable: int(self.opt == opt) for opt, variable in OPTS.items()},
            "LTO": int(self.lto),
            "KECCAK": "portable" if self.portable_keccak else "platform",
            "AES": "software" if self.software_aes else "platform",
            "HAL": "opencm3" if self.opencm3 else "builtin",
            "OPENCM3_DIR": tree(self.opencm3),
            "SHARED_CODE": tree(self.shared_code),
            "EXTRA_CFLAGS": shlex.join(shlex.split(self.cflags)),
            "HOST_CC": shlex.join(compiling.host_compiler()),
            "STACK_BYTES": self.stack_bytes or "",
            "RAM_BYTES": self.ram or "",
            "CLOCK": self.clock or "",
            "MUPQ_ITERATIONS": self.default_iterations,
            self.architecture.prefix_variable: self.cross_prefix,
            "DS2_POLICY": "common/ds2/policy.c",
            "Q": "@",
        }
        return [f"{name}={value}".replace("$", "$$") for name, value in values.items()]

    def options(self) -> str:
        """As on the command line, but for the board and its clock."""
        words = [
            *(["--opt", self.opt] if self.opt else []),
            *(["--lto"] if self.lto else []),
            *(["--keccak", "portable"] if self.portable_keccak else []),
            *(["--aes", "software"] if self.software_aes else []),
            *(["--opencm3", self.opencm3] if self.opencm3 else []),
            *(["--shared-code", self.shared_code] if self.shared_code else []),
            *([f"--cflags={self.cflags}"] if self.cflags else []),
            *(["--stack-bytes", str(self.stack_bytes)] if self.stack_bytes else []),
            *(["--ram", str(self.ram)] if self.ram else []),
        ]
        return shlex.join(words)

    def tool(self, name: str, *arguments: str | Path) -> str:
        """Runs one of the cross-tools."""
        return _tool(self.architecture, name, *arguments)

    def compiler(self) -> str:
        return compiler(self.architecture)

    def toolchain(self) -> str:
        return compiling.identity(f"{self.cross_prefix}-gcc")


def _tool(architecture: Architecture, name: str, *arguments: str | Path) -> str:
    command = [f"{architecture.cross_prefix}-{name}", *arguments]
    return process.run(command, timeout=60, cure=architecture.cure)


def compiler(architecture: Architecture) -> str:
    version = _tool(architecture, "gcc", "-dumpfullversion").strip()
    return f"{Path(architecture.cross_prefix).name}-gcc {version}"


def make_program() -> str:
    return "gmake" if shutil.which("gmake") else "make"


def _overflow(config: Config, error: ToolFailed) -> tuple[str, DoesNotFit] | None:
    """The image that outgrew a memory, if the linker says that one did."""
    pattern = r"(\S+\.elf)\.partial section .*?region `(\w+)' overflowed by (\d+)"
    if not (found := re.search(pattern, error.output, re.DOTALL)):
        return None
    board, over = boards.find(config.platform), int(found[3])
    if found[2] == "FLASH":
        memory, others = "flash", boards.with_room(board.id, flash=board.program_bytes + over)
    else:
        needed = (config.ram or board.ram.size) + over
        memory, others = "RAM for static data", boards.with_room(board.id, ram=needed)
    return found[1], DoesNotFit(f"needs {over:,} more bytes of {memory}{others}")


def _make(
    config: Config, wanted: Iterable[Path], target: Target | None, variables: Sequence[str] = ()
) -> Failures:
    """Goes on past each file that does not fit. Any other failure is raised."""
    boards.find(config.platform)
    config.compiler()
    command = [make_program(), "-s", f"-j{process.cores()}", "--output-sync"]
    command += [*config.variables(), *variables]
    if target and target.folder:
        path = folders.for_make(Path(target.folder), config.folder / "links")
        command.append(f"IMPLEMENTATION_PATH={path}")
    goals = {str(file.relative_to(work())): file for file in wanted}
    failures: Failures = {}
    while goals:
        try:
            with files.alone_in(config.folder):
                process.run([*command, *goals], timeout=1800, cure="install GNU Make", cwd=work())
            break
        except ToolFailed as error:
            overflow = _overflow(config, error)
            if not overflow or overflow[0] not in goals:
                raise LitheError(f"the build failed; {error}") from None
            failures[goals.pop(overflow[0])] = overflow[1]
    return failures


def first_failure(failures: Failures, needed: Iterable[Path]) -> LitheError | None:
    return next((failures[file] for file in needed if file in failures), None)


def make(
    config: Config,
    wanted: Sequence[Path],
    target: Target | None = None,
    *,
    program: Path | None = None,
) -> None:
    """Brings files up to date. A folder's need its target, and elf/program.elf its source."""
    if config.copied_to:
        return  # they were built before they were copied
    failures = _make(config, wanted, target, [f"PROGRAM={program}"] if program else [])
    if failure := first_failure(failures, wanted):
        raise failure


def make_each(config: Config, needs: Mapping[Target, Sequence[Path]]) -> Failures:
    """Builds all that it can. A file that does not fit, or a broken folder, stops no other."""
    ours = [file for target, wanted in needs.items() if not target.folder for file in wanted]
    failures = _make(config, ours, None) if ours else {}
    for target in (target for target in needs if target.folder):
        try:
            failures |= _make(config, needs[target], target)
        except LitheError as error:
            failures |= dict.fromkeys(needs[target], error)
    return failures


def build(config: Config, targets: Sequence[Target], kinds: Sequence[str]) -> None:
    """Builds images of our own implementations, all of which must fit the board."""
    make(config, [config.image(target, kind) for target in targets for kind in kinds])
