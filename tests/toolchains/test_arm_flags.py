"""Each flag of a user's firmware gives the right answer, or an error that names the cause."""

import re

import pytest
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.base.process import ToolFailed
from mupq.catalog import implementations
from tests.support import toolchain
from tests.support.toolchain import run
from tests.toolchains import builds
from tests.toolchains.builds import M0, M3, M4, slow

SHF_ARM_PURECODE = 0x20000000
M4_PARTS = ("ring.armv7em", "storage.w24-armv7em", "keccak.armv7em")
M0_PARTS = ("ring.armv6m", "storage.w24-armv6m", "keccak.armv6m")
RESERVING = [
    ("gcc", "-ffixed-r9"),
    ("gcc", "-fPIC -msingle-pic-base"),
    ("clang", "-ffixed-r9"),
    ("clang", "-frwpi"),
    slow("clang-22", "-ffixed-r9"),
    slow("clang-22", "-frwpi"),
]


def assembly(parts):
    return [file for file in implementations.part_sources(*parts) if file.suffix == ".S"]


def assemble(name, core, parts, flags=()):
    options = [*toolchain.includes("m4-stack"), *flags]
    return toolchain.objects(toolchain.cross(name, core), assembly(parts), options)


def listing(files):
    return run(["arm-none-eabi-objdump", "-d", "-Mreg-names-raw", "--no-show-raw-insn", *files])


@pytest.mark.parametrize("name", ["gcc", slow("clang"), slow("clang-22")])
@pytest.mark.parametrize(
    ("parts", "core", "message"),
    [
        (M4_PARTS, (*M4, "-mbig-endian"), "little-endian only"),
        (M0_PARTS, (*M0, "-mbig-endian"), "little-endian only"),
        (M4_PARTS, M3, "needs ARMv7E-M"),
        (M4_PARTS, M0, "needs ARMv7E-M"),
        (M4_PARTS, (M4[0], "-mcpu=cortex-m33+nodsp", "-mthumb"), "needs ARMv7E-M"),
        (M0_PARTS, (M0[0], "-mcpu=arm7tdmi"), "needs ARMv6-M"),
    ],
)
def test_every_assembly_file_refuses_a_core_that_cannot_run_it(name, parts, core, message):
    command = [*toolchain.cross(name, core), *toolchain.includes("m4-stack"), "-E"]
    files = assembly(parts)
    with pytest.raises(ToolFailed) as caught:
        run([*command, *files])
    assert len(re.findall(f"error: .*{message}", caught.value.output)) == len(files)


@pytest.mark.parametrize("part", ["ring.armv7em", "keccak.armv7em"])
@pytest.mark.parametrize(("name", "flags"), [*RESERVING, ("gcc", "-ffixed-r10")])
def test_the_m4_assembly_refuses_a_reserved_register(part, name, flags):
    """The refusal is in a source of the part, so CMake, Make and an export all meet it."""
    files = [file for file in implementations.part_sources(part) if file.suffix == ".c"]
    compiler = toolchain.cross(name, M4)
    for level in ("-O0", "-Os"):
        assert toolchain.objects(compiler, files, [level, "-fPIC", "-fno-omit-frame-pointer"])
        with pytest.raises(ToolFailed, match="r9 is reserved"):
            toolchain.objects(compiler, files, [level, *flags.split()])


def test_a_reserved_register_is_refused_under_lto_too():
    flags = ["-flto", "-ffixed-r9"]
    files = toolchain.objects(M4, [toolchain.LIBRARY / "arch/armv7em/registers.c"], flags)
    with pytest.raises(ToolFailed, match="needs_r9"):
        toolchain.link_arm(files, flags=[*flags, "-Wl,--gc-sections"])


def test_the_m0_assembly_never_names_r9():
    assert re.search(r"\br9\b", listing(assemble("gcc", M4, M4_PARTS)))
    assert not re.search(r"\br9\b", listing(assemble("gcc", M0, M0_PARTS)))


@pytest.mark.audit
@pytest.mark.parametrize("impl", ["m0-stack", "low-memory"])
@pytest.mark.parametrize(("name", "flags"), [r for r in RESERVING if "-fPIC" not in str(r)])
def test_other_rows_work_and_leave_a_reserved_r9_alone(impl, name, flags, tmp_path):
    # GNU ld lacks a relocation that Clang 14 puts into debug data under -frwpi.
    files = builds.objects(name, impl, [flags, "-g0"])
    assert not re.search(r"\br9\b", listing(files))
    run(["arm-none-eabi-ld", "-r", "--fatal-warnings", *files, "-o", tmp_path / "joined.o"])
    # Debian's C library claims r9, so only the library's own objects can be held to agree.
    builds.assert_passes_the_self_test(files, toolchain.core_of(impl), ["-Wl,--no-warn-mismatch"])


@pytest.mark.audit
@pytest.mark.parametrize("impl", ["m0-stack", "low-memory"])
def test_other_rows_build_with_a_pic_base(impl):
    """What the C then does with r9 is the compiler's business."""
    files = builds.objects("gcc", impl, ["-fPIC", "-msingle-pic-base"])
    assert "R_ARM_GOT_BREL" in run(["arm-none-eabi-readelf", "-rW", *files])


def unfit_for_execute_only(files):
    """The code sections that hold data, which the mapping symbol $d marks, or lack the flag."""
    found = []
    for file in files:
        with file.open("rb") as stream:
            elf = ELFFile(stream)
            symbols = elf.get_section_by_name(".symtab").iter_symbols()
            with_data = {s["st_shndx"] for s in symbols if s.name.startswith("$d")}
            for index, section in enumerate(elf.iter_sections()):
                flags = section["sh_flags"]
                is_code = flags & SH_FLAGS.SHF_EXECINSTR and section["sh_size"]
                if is_code and (index in with_data or not flags & SHF_ARM_PURECODE):
                    found.append(section.name)
    return found


@pytest.mark.parametrize(
    ("name", "core", "parts"),
    [
        ("gcc", M4, M4_PARTS),
        ("gcc", M0, M0_PARTS),
        ("clang", M4, M4_PARTS),
        slow("clang-22", M4, M4_PARTS),
        slow("clang-22", M0, M0_PARTS),
    ],
)
def test_the_assembly_never_reads_its_code(name, core, parts):
    files = assemble(name, core, parts)
    assert not unfit_for_execute_only(files)
    assert not re.search(r"\[r15|\[pc|\btb[bh]\b", listing(files))


@pytest.mark.parametrize(
    ("impl", "parts"), [("m4-stack", M4_PARTS), slow("m4-speed", M4_PARTS), ("m0-stack", M0_PARTS)]
)
def test_position_independent_assembly_finds_its_tables(impl, parts):
    """No compiler makes such code execute-only. This also shows that the scan sees data."""
    core = toolchain.core_of(impl)
    files = assemble("gcc", core, parts, ["-fPIC", "-g0"])
    assert ".text.lithe_keccak_permute" in unfit_for_execute_only(files)
    assert "ABS" not in run(["arm-none-eabi-readelf", "-rW", *files])
    sources = {*toolchain.sources(impl), *implementations.part_sources(*parts)}
    in_c = sorted(file for file in sources if file.suffix == ".c")
    files += toolchain.objects(core, in_c, toolchain.row_flags(impl))
    builds.assert_passes_the_self_test(files, core)


@pytest.mark.parametrize(
    ("name", "impl"),
    [
        ("gcc", "m4-stack"),
        *(slow("gcc", impl) for impl in ("m4-speed", "m4-boot", "m0-stack", "low-memory")),
        slow("clang", "m4-stack"),
        *(slow("clang-22", impl) for impl in ("m4-speed", "m4-boot", "m0-stack")),
    ],
)
def test_a_whole_row_is_execute_only(name, impl):
    files = builds.objects(name, impl, ["-mpure-code"])
    assert not unfit_for_execute_only(files)
    builds.assert_passes_the_self_test(files, toolchain.core_of(impl))


@pytest.mark.parametrize("name", ["gcc", "clang", slow("clang-22")])
@pytest.mark.parametrize(("core", "parts"), [(M4, M4_PARTS), (M0, M0_PARTS)])
def test_the_stack_note_matches_the_c_compilers(name, core, parts, tmp_path):
    """GNU ld warns if some objects have the note and others lack it."""
    factors = [toolchain.LIBRARY / "arch/fold_factors.c"]
    files = toolchain.objects(toolchain.cross(name, core), factors, toolchain.includes("m4-stack"))
    files += assemble(name, core, parts)
    link = ["arm-none-eabi-ld", "--fatal-warnings", "-e", "lithe_ntt", "-o", tmp_path / "image"]
    assert run([*link, *files]) == ""


@pytest.mark.audit
@pytest.mark.parametrize(("name", "linker"), [("clang", "ld.lld"), ("clang-22", "ld.lld-22")])
@pytest.mark.parametrize(("core", "parts"), [(M4, M4_PARTS), (M0, M0_PARTS)])
def test_lld_takes_the_assembly_of_its_own_clang(name, linker, core, parts, tmp_path):
    link = [
        linker,
        "--fatal-warnings",
        "--gc-sections",
        "-e",
        "lithe_ntt",
        "-o",
        tmp_path / "image",
    ]
    assert run([*link, "-u", "lithe_keccak_permute", *assemble(name, core, parts)]) == ""
