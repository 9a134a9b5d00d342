"""Builds the library for the tests, on the host and for the Cortex-M4.

Sources, include paths and optimisation levels come from crypto_sign/lithe.mk. A caller's `flags`
come last, so they override the defaults. Results are cached under build/tests/.
"""

import fcntl
import functools
import hashlib
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "crypto_sign"
CACHE = ROOT / "build" / "tests"
LINKER_SCRIPT = Path(__file__).with_name("image.ld")

HOST = ("gcc", "-fPIC")
CLANG = ("clang", "-fPIC", "-gdwarf-4")  # Valgrind 3.19 cannot read its DWARF 5
ARM = ("arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=soft")
ARMV6M = ("arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-mthumb", "-mfloat-abi=soft")
ARMV7M = ("arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb")  # it runs on the modelled Cortex-M4
ARM_LAYOUT = ("-nostartfiles", f"-T{LINKER_SCRIPT}", "-Wl,--entry=0x08000000")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wvla", "-Werror")
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
CHECK_BOUNDS = "-DLITHE_CHECK_BOUNDS"
SANITIZE = (*SANITIZERS, CHECK_BOUNDS)

Flags = Sequence[str]


class BuildError(Exception):
    """A tool failed. The message holds its command and its output."""


def run(command: Sequence[str | Path], *, stdin: str = "") -> str:
    """Runs a tool and returns what it printed."""
    words = [str(word) for word in command]
    # An outer `make check` must not pass its options and job server to our make.
    env = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
    done = subprocess.run(words, input=stdin, capture_output=True, text=True, env=env, check=False)
    if done.returncode != 0:
        raise BuildError(f"{shlex.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout


@functools.cache
def _expand(expression: str) -> tuple[str, ...]:
    makefile = f"include lithe.mk\n$(info {expression})\nall: ; @:\n"
    return tuple(run(["make", "-s", "-C", LIBRARY, "-f", "-"], stdin=makefile).split())


def _include_flags(expression: str) -> list[str]:
    return [f"-I{LIBRARY / flag.removeprefix('-I')}" for flag in _expand(expression)]


def implementations() -> list[str]:
    """Every row of implementations.txt."""
    return list(_expand("$(LITHE_IMPLEMENTATIONS)"))


def column(impl: str, name: str) -> str:
    return _expand(f"$(call lithe_column,{impl},{name})")[0]


def sources(impl: str) -> list[Path]:
    """A row's sources, without Keccak."""
    return [LIBRARY / name for name in _expand(f"$(call lithe_sources,{impl})")]


def keccak_sources(keccak: str) -> list[Path]:
    return [LIBRARY / name for name in _expand(f"$(call lithe_keccak_sources,{keccak})")]


def includes(impl: str) -> list[str]:
    return _include_flags(f"$(call lithe_includes,{impl})")


def row_flags(impl: str) -> list[str]:
    return [column(impl, "opt"), *includes(impl)]


def keccak_includes() -> list[str]:
    return _include_flags("$(LITHE_KECCAK_INCLUDES)")


def is_portable(impl: str) -> bool:
    """Whether the row names C alone, so that it runs on the host."""
    return all(not entry.endswith(".S") for entry in _expand(f"$(call lithe_entries,{impl})"))


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(bytes(path) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@functools.cache
def _version(tool: str) -> str:
    return run([tool, "--version"])


def _cached(name: str, command: Sequence[str], inputs: str) -> Path:
    """Runs `command -o FILE` unless FILE came from the same command, tool and digest of inputs."""
    folder = CACHE / hashlib.sha256(shlex.join(command).encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    output, stamp, partial = folder / name, folder / "stamp", folder / f"partial-{name}"
    wanted = _version(command[0]) + inputs
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (output.exists() and stamp.exists() and stamp.read_text() == wanted):
            stamp.unlink(missing_ok=True)
            run([*command, "-o", partial])
            partial.replace(output)
            stamp.write_text(wanted)
    return output


def objects(compiler: Flags, files: Iterable[Path], flags: Flags = ()) -> list[Path]:
    """Compiles C and assembly files with HOST or ARM."""
    files = [Path(file).resolve() for file in files]
    folders = {LIBRARY, *(file.parent for file in files)}
    folders |= {Path(flag[2:]) for flag in flags if flag.startswith("-I")}
    headers = {h for folder in folders for kind in ("*.h", "*.inc") for h in folder.rglob(kind)}
    header_digest = _digest(sorted(headers))
    built = []
    for file in files:
        language = ("-std=c99", *WARNINGS) if file.suffix == ".c" else ()
        sections = ("-ffunction-sections", "-fdata-sections")
        command = [*compiler, *language, *sections, "-g", "-O2", *flags, "-c", str(file)]
        built.append(_cached(f"{file.stem}.o", command, header_digest + _digest([file])))
    return built


def clang_for(compiler: Flags) -> Flags:
    """Clang in the place of ARM or ARMV6M, with the same C library."""
    header = run([*compiler, "-M", "-xc", "-"], stdin="#include <string.h>\n").split()
    newlib = next(Path(word).parent for word in header if word.endswith("/string.h"))
    return ("clang", "--target=arm-none-eabi", *compiler[1:], "-fshort-enums", f"-isystem{newlib}")


def cross(name: str, core: Flags) -> Flags:
    """The command for a core. `name` is gcc, or a command of Clang."""
    return core if name == "gcc" else (name, *clang_for(core)[1:])


def core_of(impl: str) -> Flags:
    return {"armv6m": ARMV6M, "mul32": ARMV7M}.get(column(impl, "ring"), ARM)


def library_objects(compiler: Flags, impl: str, keccak: str, flags: Flags = ()) -> list[Path]:
    """A row and a Keccak, compiled at the row's optimisation level."""
    opt = column(impl, "opt")
    return [
        *objects(compiler, sources(impl), [opt, *includes(impl), *flags]),
        *objects(compiler, keccak_sources(keccak), [opt, *keccak_includes(), *flags]),
    ]


def link_host(
    files: Sequence[Path], *, flags: Flags = (), name: str = "program", compiler: Flags = HOST
) -> Path:
    return _cached(name, [*compiler, *map(str, files), *flags], _digest(files))


def link_arm(files: Sequence[Path], *, flags: Flags = (), compiler: Flags = ARM) -> Path:
    command = [*compiler, *ARM_LAYOUT, *map(str, files), *flags]
    return _cached("image.elf", command, _digest([*files, LINKER_SCRIPT]))


def link_lto(name: str, core: Flags, files: Sequence[Path], flags: Flags) -> Path:
    """Clang's bitcode needs the LLD of its own version, which is then given GCC's libraries."""
    if name == "gcc":
        return link_arm(files, flags=[*flags, "-Werror"], compiler=core)
    libraries = [run([*core, f"-print-file-name=lib{n}.a"]).strip() for n in ("c", "gcc")]
    linker = f"--ld-path={shutil.which(name.replace('clang', 'ld.lld'))}"
    options = [*flags, "-nostdlib", "-fuse-ld=lld", linker, "-Qunused-arguments", *libraries]
    return link_arm(files, flags=options, compiler=cross(name, core))


def host_library(impl: str, *, flags: Flags = ()) -> Path:
    """A portable row with the portable Keccak, as a shared object."""
    files = library_objects(HOST, impl, "portable", flags)
    return link_host(files, flags=["-shared", "-Wl,-z,defs", *flags], name=f"lib{impl}.so")


def arm_image(impl: str, *, keccak: str = "armv7em", flags: Flags = ()) -> Path:
    """A row as an ELF that keeps every symbol, for mupq.sim.Machine."""
    return link_arm(library_objects(ARM, impl, keccak, flags), flags=flags)


def compile_arm(sources: Iterable[Path], *, flags: Flags = ()) -> Path:
    """Any C and assembly files as such an ELF, with a Keccak's include path and -O2."""
    return link_arm(objects(ARM, sources, [*keccak_includes(), *flags]), flags=flags)
