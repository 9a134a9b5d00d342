"""With no setting, Make and CMake take the best Keccak that the firmware's flags allow."""

import re

import pytest

from tests.ship.consumer import check_firmware
from tests.support import toolchain
from tests.support.toolchain import ARM, ARM_LAYOUT, LIBRARY, run
from tests.toolchains.builds import KEPT, slow

GCC = "arm-none-eabi-gcc"
M4, M0 = "-mcpu=cortex-m4 -mthumb", "-mcpu=cortex-m0plus -mthumb"
CHOICES = {
    M4: "armv7em",
    f"{M4} -Os -flto -Wall -Werror -fPIC": "armv7em",
    "-mcpu=cortex-m33 -mthumb": "armv7em",
    "-mcpu=cortex-m33+nodsp -mthumb": "portable",
    "-mcpu=cortex-m3 -mthumb": "portable",
    "-mcpu=cortex-a7 -mthumb": "portable",
    f"{M4} -ffixed-r9": "portable",
    f"{M4} -ffixed-r9 -flto": "portable",
    f"{M4} -fPIC -msingle-pic-base": "portable",
    f"{M4} -mno-unaligned-access": "portable",
    f"{M4} -mbig-endian": "portable",
    f"{M0} -Os": "armv6m",
    "-mcpu=cortex-m23 -mthumb": "armv6m",
    f"{M0} -ffixed-r9": "armv6m",
    f"{M0} -Os -ffixed-r10": "portable",
}


def chosen_by_make(folder, *settings):
    (folder / "Makefile").write_text(
        f"include {LIBRARY}/firmware.mk\nshow: ; @echo $(LITHE_KECCAK)\n"
    )
    return run(["make", "-sC", folder, "show", *settings]).strip()


def chosen_by_cmake(folder, flags, *lines):
    text = ["cmake_minimum_required(VERSION 3.16)", "project(user C)", *lines]
    (folder / "CMakeLists.txt").write_text("\n".join([*text, f"add_subdirectory({LIBRARY} lithe)"]))
    options = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    options += [f"-DCMAKE_C_COMPILER={GCC}", f"-DCMAKE_C_FLAGS={flags}", "-Werror=dev"]
    said = run(["cmake", "-S", folder, "-B", folder / "out", *options])
    return re.search(r"with the Keccak (\S+)", said)[1]


@pytest.mark.parametrize(("flags", "keccak"), CHOICES.items())
def test_make(tmp_path, flags, keccak):
    assert chosen_by_make(tmp_path, f"CC={GCC}", f"CFLAGS={flags}") == keccak


@pytest.mark.parametrize(("flag", "keccak"), [("-O2", "armv7em"), ("-frwpi", "portable")])
def test_make_with_clang(tmp_path, flag, keccak):
    compiler = " ".join(toolchain.clang_for(ARM))
    assert chosen_by_make(tmp_path, f"CC={compiler}", f"CFLAGS=-munaligned-access {flag}") == keccak


def test_make_leaves_no_file_and_is_not_misled_by_flags_for_a_rule(tmp_path):
    flags = f'CFLAGS={M4} -fstack-usage -MMD -MP -MF"$(@:%.o=%.d)"'
    assert chosen_by_make(tmp_path, f"CC={GCC}", flags) == "armv7em"
    assert [file.name for file in tmp_path.iterdir()] == ["Makefile"]


@pytest.mark.parametrize(
    ("setting", "keccak"),
    [("LITHE_KECCAK=portable", "portable"), ("LITHE_IMPLEMENTATION=m4-boot", "compact")],
)
def test_a_named_keccak_stays(tmp_path, setting, keccak):
    assert chosen_by_make(tmp_path, f"CC={GCC}", f"CFLAGS={M4}", setting) == keccak
    assert chosen_by_cmake(tmp_path, M4, f"set({setting.replace('=', ' ')})") == keccak


@pytest.mark.parametrize(
    ("flags", "options", "keccak"),
    [
        (M0, "", "armv6m"),
        ("", M4, "armv7em"),
        (M4, '"$<$<COMPILE_LANGUAGE:C>:-Wall;-ffixed-r9>"', "portable"),
        # The assembly would not get this core.
        ("", '"$<$<COMPILE_LANGUAGE:C>:-mcpu=cortex-m4;-mthumb>"', "portable"),
        *(slow(flags, "", keccak) for flags, keccak in CHOICES.items()),
    ],
)
def test_cmake(tmp_path, flags, options, keccak):
    assert chosen_by_cmake(tmp_path, flags, f"add_compile_options({options})") == keccak


def test_cmake_chooses_again_for_new_flags_and_its_choice_works(tmp_path):
    assert chosen_by_cmake(tmp_path, f"{M4} -ffixed-r9") == "portable"
    assert chosen_by_cmake(tmp_path, M4) == "armv7em"
    run(["cmake", "--build", tmp_path / "out"])
    (archive,) = (tmp_path / "out").rglob("liblithe.a")
    assert "permute.S" in run(["arm-none-eabi-ar", "t", archive])
    run([*ARM, *ARM_LAYOUT, *KEPT, archive, "-o", tmp_path / "image"])
    check_firmware(tmp_path / "image")
