"""Runs clang-tidy on C files, each with the flags of a build that holds it: `make lint`.

A folder that needs more flags lists them in compile_flags.txt, with paths from the project's root.
Files under a folder named host are never checked as firmware.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mupq.base import process
from mupq.base.paths import FIRMWARE, ROOT
from mupq.catalog import implementations, select
from mupq.catalog.families import SIGN
from mupq.images import build

ON_TARGET = (
    FIRMWARE,
    ROOT / "examples",
    ROOT / "tests" / "firmware",
    ROOT / "tests" / "run",
)
# For the files that refuse every other core.
SUITED = {"armv7em": ["-munaligned-access"], "armv6m": ["-mcpu=cortex-m0"]}
CLOCKS = ("-DBOARD_MHZ=24U", "-DBOARD_FAST_MHZ=60U")


def target_flags() -> list[str]:
    search = build.Config().tool("gcc", "-xc", "-E", "-Wp,-v", "/dev/null").splitlines()
    newlib = [line.strip() for line in search if line.startswith(" /")][-1]
    scheme = FIRMWARE / "adapter" / select.schemes()[0]
    flags = ["--target=arm-none-eabi", "-mcpu=cortex-m4", "-mfloat-abi=soft", "-isystem", newlib]
    return [*flags, f"-I{scheme}", "-DMUPQ_ITERATIONS=1"]


def row_flags(file: Path) -> list[str]:
    rows = list(implementations.load().values())
    general = next(row for row in rows if "storage.w24" in row.parts)
    row = next((row for row in rows if file in row.sources()), general)
    return [f"-I{folder}" for folder in row.includes()]


def folder_flags(file: Path) -> list[str]:
    lists = (folder / "compile_flags.txt" for folder in file.parents if folder.is_relative_to(ROOT))
    return [flag for path in lists if path.exists() for flag in path.read_text().split()]


def tidy(file: Path, for_target: list[str]) -> bool:
    flags = [*row_flags(file), f"-I{ROOT / 'tests' / 'support'}", "-std=gnu11"]
    flags += [f"-I{FIRMWARE}", *SIGN.layout_flags(), *CLOCKS, *folder_flags(file)]
    not_arm = "host" in file.relative_to(ROOT).parts or any("--target=" in flag for flag in flags)
    if any(map(file.is_relative_to, ON_TARGET)) and not not_arm:
        flags += for_target
    if file.name == "suits.c":
        flags += [*for_target, *SUITED[file.parent.name]]
    tool = Path(sys.executable).with_name("clang-tidy")
    command = [str(tool), "--quiet", str(file), "--", *flags]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    files = [Path(name).resolve() for name in sys.argv[1:] if name.endswith(".c")]
    for_target = target_flags()
    with ThreadPoolExecutor(process.cores()) as pool:
        passed = list(pool.map(lambda file: tidy(file, for_target), files))
    print(f"clang-tidy: {sum(passed)} of {len(files)} files are clean")
    return int(not files or not all(passed))


if __name__ == "__main__":
    sys.exit(main())
