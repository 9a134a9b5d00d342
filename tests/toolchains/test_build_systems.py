"""CMake and Make as users have them: odd folders, options for C alone, and CRLF."""

import re
import shutil

import pytest

from mupq.base.process import ToolFailed
from tests.ship.consumer import check_firmware
from tests.support import toolchain
from tests.support.toolchain import ARM, ARM_LAYOUT, LIBRARY, ROOT, run
from tests.toolchains.builds import KEPT, slow

PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user C)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-include stdint.h>")
set(LITHE_INSTALL ON)
set(LITHE_OPT -O0)
set(LITHE_IMPLEMENTATION m4-stack)
add_subdirectory(lithe)
lithe_add_library(other IMPLEMENTATION m4-tiny PREFIX other_ OPT -O0)
set_target_properties(other other-assembly PROPERTIES EXCLUDE_FROM_ALL ON)
"""


def copy_with_crlf(folder):
    shutil.copytree(LIBRARY, folder)
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))


def cmake_build(folder, name, *flags):
    copy_with_crlf(folder / "lithe")
    (folder / "CMakeLists.txt").write_text(PROJECT)
    command, *core = toolchain.cross(name, ARM)
    options = [
        "-DCMAKE_SYSTEM_NAME=Generic",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        f"-DCMAKE_C_COMPILER={command}",
        f"-DCMAKE_C_FLAGS={' '.join([*core, *flags])} -include stddef.h -Werror",
    ]
    run(["cmake", "-Werror=dev", "-S", folder, "-B", folder / "out", *options])
    run(["cmake", "--build", folder / "out"])
    return folder / "out"


@pytest.mark.parametrize("name", ["gcc", slow("clang")])
def test_cmake_builds_and_installs_under_brackets_with_options_for_c_alone(tmp_path, name):
    folder = tmp_path / "fw [v2]"
    out = cmake_build(folder, name)
    run(["cmake", "--build", out, "--target", "other-assembly"])
    others = run(["arm-none-eabi-nm", *(out / "other-assembly").rglob("*.S.o*")])
    assert " T other_keccak_permute" in others

    run(["cmake", "--install", out, "--prefix", folder / "prefix"])
    (archive,) = (folder / "prefix").rglob("liblithe.a")
    (folder / "main.c").write_text('#include "lithe.h"\n')
    inputs = [f"-I{folder}/prefix/include/lithe", folder / "main.c", archive]
    run([*ARM, *ARM_LAYOUT, *KEPT, *inputs, "-o", folder / "image"])
    check_firmware(folder / "image")


@pytest.mark.audit
def test_cmake_makes_the_assembly_position_independent_with_the_c(tmp_path):
    objects = cmake_build(tmp_path, "clang", "-fropi").rglob("*.S.o*")
    relocations = run(["arm-none-eabi-readelf", "-rW", *objects])
    assert "R_ARM_REL32" in relocations and "_ABS" not in relocations


@pytest.mark.audit
def test_cmake_gives_landing_pads_to_assembly_that_is_called_through_a_pointer(tmp_path):
    flags = ("-mcpu=cortex-m85", "-mbranch-protection=bti")
    out = cmake_build(tmp_path, "clang-22", *flags)
    for name in ("start", "sample"):
        (file,) = out.glob(f"lithe/**/keccak/{name}.S.o*")
        assert re.search(r"\s0:\s+f3af 800f", run(["arm-none-eabi-objdump", "-d", file]))


@pytest.mark.audit
def test_cmake_refuses_a_reserved_r9(tmp_path):
    with pytest.raises(ToolFailed, match="r9 is reserved"):
        cmake_build(tmp_path, "gcc", "-ffixed-r9")


def test_make_reads_crlf_and_keeps_a_forced_header_from_the_assembler(tmp_path):
    copy_with_crlf(tmp_path / "crlf")
    shutil.copytree(LIBRARY, tmp_path / "lf")
    (tmp_path / "config.h").write_text("#include <stdint.h>\n#define LITHE_PREFIX own_\n")
    (tmp_path / "Makefile").write_text(
        "include $(COPY)/firmware.mk\nlist: ; @echo $(LITHE_OBJECTS) $(LITHE_OPT)\n"
    )
    make = ["make", "-sC", tmp_path, "LITHE_IMPLEMENTATION=m4-stack", f"CC={' '.join(ARM)}"]
    assert run([*make, "COPY=crlf", "list"]) == run([*make, "COPY=lf", "list"])

    ntt = "build/lithe/arch/armv7em/ring/ntt.S.o"
    run([*make, "COPY=crlf", "CFLAGS=-include config.h", ntt])
    assert " T own_ntt\n" in run(["arm-none-eabi-nm", tmp_path / ntt])


def test_a_checkout_with_autocrlf_keeps_lf(tmp_path):
    names = [".gitattributes", "Makefile", "mk/install.sh", "crypto_sign/parts.txt"]
    git = ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    run([*git, "init", "-q"])
    run([*git, "add", "."])
    run([*git, "checkout-index", "--all", "--prefix=copy/"])
    for name in names:
        assert b"\r" not in (tmp_path / "copy" / name).read_bytes()
