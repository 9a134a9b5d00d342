"""With no setting, Make and CMake take the best Keccak that the firmware's flags allow."""

import re

import pytest

from mupq.base.process import ToolFailed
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


@pytest.mark.parametrize(
    "listing",
    [
        '-MMD -MP -MF"$(@:%.o=%.d)"',
        "-MMD -MT $@ -MF deps/$*.d",
        "-Wp,-MMD,$(@:.o=.d)",
        "-MD -MF $@",
    ],
)
def test_make_leaves_no_file_and_is_not_misled_by_flags_for_a_rule(tmp_path, listing):
    flags = f"CFLAGS={listing} {M4} -fstack-usage"
    assert chosen_by_make(tmp_path, f"CC={GCC}", flags) == "armv7em"
    assert [file.name for file in tmp_path.iterdir()] == ["Makefile"]


def test_make_says_when_it_cannot_try_the_compiler(tmp_path):
    chosen_by_make(tmp_path)
    said = run(["sh", "-c", 'make -sC "$0" show CFLAGS="-include later.h" 2>&1', tmp_path])
    assert "nothing compiles yet" in said and said.endswith("portable\n")


LATE = [(M0, "-ffixed-r10"), (M4, "-mno-unaligned-access")]


@pytest.mark.parametrize(("core", "late"), LATE)
def test_make_stops_at_a_later_flag_that_forbids_its_choice(tmp_path, core, late):
    text = f"CC = {GCC}\nCFLAGS = {core} -Os\ninclude {LIBRARY}/firmware.mk\nCFLAGS += $(LATE)\n"
    (tmp_path / "Makefile").write_text(text)
    make = ["make", "-sC", tmp_path, "build/lithe/arch/zero.c.o"]
    run(make)
    for _ in range(2):
        with pytest.raises(ToolFailed, match="before the include or set LITHE_KECCAK"):
            run([*make, f"LATE={late}"])
    run([*make, f"LATE={late}", "LITHE_KECCAK=portable"])


@pytest.mark.parametrize(("core", "late"), LATE)
def test_cmake_stops_at_a_later_flag_that_forbids_its_choice(tmp_path, core, late):
    chosen_by_cmake(tmp_path, core)
    build = ["make", "-C", tmp_path / "out" / "lithe"]
    guard = f"arch/{CHOICES.get(core, 'armv6m')}/suits.obj"
    run([*build, guard])
    with (tmp_path / "CMakeLists.txt").open("a") as file:
        file.write(f"\ntarget_compile_options(lithe PRIVATE {late})\n")
    run(["cmake", tmp_path / "out"])
    with pytest.raises(ToolFailed, match="portable"):
        run([*build, guard])


def test_cmake_keeps_to_c_where_the_assembler_would_lack_the_core(tmp_path):
    (tmp_path / "core.rsp").write_text(M4)
    assert chosen_by_cmake(tmp_path, f"@{tmp_path}/core.rsp") == "portable"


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
        (M4, "-include stdint.h", "portable"),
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
