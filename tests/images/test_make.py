"""The Makefile: pqm4's names, and rebuilding what a change affects."""

import re

import pytest

from mupq.base.elf import Elf

NAME = "crypto_sign_ml-dsa-44_low-memory"
ELF = f"elf/{NAME}_speed.elf"


def compiled(done):
    assert done.returncode == 0, done.stderr
    return re.findall(r"CC (\S+): (\S+)", done.stdout)


def test_pqm4s_names_and_shared_code_compiled_once(tree):
    kinds = ("test", "speed", "stack", "hashing", "testvectors")
    files = [f"bin/{NAME}_{kind}.bin" for kind in kinds]
    files += [f"bin/{NAME}_test.hex", f"obj/lib{NAME}.a", ELF.replace("44", "87")]
    done = tree.make("PLATFORM=stm32f4discovery", *files)
    assert done.stderr == ""
    shared = [file for _, file in compiled(done) if not re.search("adapter|programs", file)]
    assert len(shared) == len(set(shared)) > 20
    assert all((tree.root / file).stat().st_size > 5000 for file in files)
    assert "LD" not in tree.make(*files).stdout

    (tree.root / "benchmarks").mkdir()
    assert tree.make("clean").returncode == 0
    assert (tree.root / "benchmarks").exists() and not (tree.root / "elf").exists()


@pytest.mark.audit
def test_a_change_rebuilds_what_it_affects(tree):
    def groups(*variables):
        return {group for group, _ in compiled(tree.make(ELF, *variables))}

    groups()
    tree.edit("common/runtime/random.h", "#endif", "#endif /* changed */")
    assert groups() == {"random", "ml-dsa-44/speed"}
    assert groups("MUPQ_ITERATIONS=5") == {"session"}
    assert groups() == {"session"}

    before = Elf(tree.root / ELF).flash_bytes
    assert groups("KECCAK=portable") == {"keccak/portable-Os"}
    assert Elf(tree.root / ELF).flash_bytes != before
    assert groups() == set() and Elf(tree.root / ELF).flash_bytes == before
    assert "library/low-memory" in groups("DEBUG=1")
    assert Elf(tree.root / ELF).flash_bytes > before


@pytest.mark.audit
def test_a_removed_source_leaves_the_archive(tree):
    archive, extra = f"obj/lib{NAME}.a", tree.root / "crypto_sign/core/extra.c"
    extra.write_text("const int lithe_extra_table[9] = {1};\n")
    compiled(tree.make(archive))
    assert b"lithe_extra_table" in (tree.root / archive).read_bytes()
    extra.unlink()
    compiled(tree.make(archive))
    assert b"lithe_extra_table" not in (tree.root / archive).read_bytes()


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ("PLATFORM=pdp11", "unknown platform 'pdp11'; choose from: frdm-k64f"),
        ("KECCAK=fast", "unknown Keccak 'fast'"),
        ("CROSS_PREFIX=none", "none-gcc was not found"),
    ],
)
def test_a_bad_variable_is_named(tree, variable, message):
    done = tree.make(variable, ELF)
    assert done.returncode != 0 and message in done.stderr
