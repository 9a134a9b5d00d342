"""A build follows the contents of all that goes into it, whatever the dates say."""

import itertools
import os
import random
import shutil
import subprocess

import pytest

from mupq.base.paths import ROOT

IMAGE = "bin/program.bin"
PROGRAM = """\
#include "header.h"
#include <system.h>
extern const int from_assembly[];
__asm__(".section .rodata.a\\n.global from_assembly\\nfrom_assembly:\\n.include \\"sub/words.i\\"");
volatile int sink;
int main(void) {
    sink = HEADER, sink = SYSTEM, sink = INNER, sink = COMPILER, sink = from_assembly[0];
    sink = %d;
}
"""


class Project:
    """A program with an input of every kind. Each edit keeps the file's size and backdates it."""

    def __init__(self, tree, outside, monkeypatch):
        self.tree, self.outside, self._patch = tree, outside, monkeypatch
        self._values = itertools.count(100)
        self._compiler = shutil.which("arm-none-eabi-gcc")
        self.flags = f"@{outside}/outer '-I{outside}/near by' -I{outside} -isystem {outside}/system"
        self._put("outer", f"@{outside}/inner -I {outside}/listed")
        tree.edit("common/cpu/sections.ld", "*(.text .", f"INCLUDE {outside}/part.ld\n*(.text .")
        for edit in self.EDITS:
            edit(self)

    def _put(self, name, text):
        path = self.outside / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
        os.utime(path, (1, 1))
        return path

    def source(self):
        self._put("source/program.c", PROGRAM % next(self._values))

    def header(self):
        self._hide(".")

    def hiding_header(self):
        self._hide("near by")

    def header_in_a_response_files_folder(self):
        self._hide("listed")

    def header_beside_the_source(self):
        self._hide("source")

    def _hide(self, folder):
        for other in ("near by", "source", "listed"):
            (self.outside / other / "header.h").unlink(missing_ok=True)
        self._put(f"{folder}/header.h", f"#define HEADER {next(self._values)}")

    def system_header(self):
        target = self._put(f"{next(self._values)}.txt", f"#define SYSTEM {next(self._values)}")
        link = self._put("system/keep.txt", "").with_name("system.h")
        link.unlink(missing_ok=True)
        link.symlink_to(target)

    def assembly(self):
        self._put("sub/words.i", f".word {next(self._values)}\n.text")

    def response_file(self):
        self._put("inner", f"-DINNER={next(self._values)}")

    def linker_script(self):
        self._put("part.ld", f"LONG({next(self._values)})")

    def compiler(self):
        value = next(self._values)
        script = f'#!/bin/sh\nexec {self._compiler} -DCOMPILER={value} "$@"'
        wrapper = self._put(f"tools-{value}/arm-none-eabi-gcc", script)
        wrapper.chmod(0o755)
        self._patch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)

    EDITS = (
        *(source, header, hiding_header, system_header),
        *(header_in_a_response_files_folder, header_beside_the_source),
        *(assembly, response_file, linker_script, compiler),
    )

    def make(self, out):
        words = (f"PROGRAM={self.outside}/source/program.c", f"EXTRA_CFLAGS={self.flags}")
        return self.tree.make(f"OUT={out}", *words, f"{out}/{IMAGE}")

    def built(self, out):
        done = self.make(out)
        assert done.returncode == 0, done.stderr
        return (self.tree.root / out / IMAGE).read_bytes()


@pytest.fixture
def project(tree, tmp_path, monkeypatch):
    return Project(tree, tmp_path / "outside", monkeypatch)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.audit) for n in (1, 2, 3))]
)
def test_random_edits_give_what_a_clean_build_gives(project, seed):
    chance, last = random.Random(seed), project.built("kept")
    for number, edit in enumerate(chance.sample(Project.EDITS, len(Project.EDITS))):
        for also in chance.sample(Project.EDITS, chance.randrange(2) if seed else 0):
            also(project)
        edit(project)
        image = project.built("kept")
        assert image == project.built(f"clean-{number}") != last, edit.__name__
        last = image
    assert "CC" not in project.make("kept").stdout


def test_a_damaged_or_foreign_output_is_made_again(project):
    image, kept = project.built("kept"), project.tree.root / "kept"
    (kept / IMAGE).write_bytes(b"another")
    next(kept.rglob("program.c.o")).write_bytes(b"cut short")
    assert project.built("kept") == image

    shutil.copytree(kept, kept.with_name("copy"))
    (kept.with_name("copy") / IMAGE).write_bytes(b"another")
    assert project.built("copy") == image


def test_a_failed_step_leaves_no_older_output(project):
    project.built("kept")
    (project.outside / "sub/words.i").write_text("nonsense\n")
    assert [project.make("kept").returncode for _ in range(2)] == [2, 2]


@pytest.mark.parametrize("meanwhile", [":", "sleep 0.05; echo new > source", "kill -KILL $PPID"])
def test_a_step_that_was_disturbed_is_outdated(tmp_path, meanwhile):
    (tmp_path / "source").write_text("old\n")
    step = ["sh", ROOT / "mk/records/step.sh", "obj/a", "obj/records/obj/a.read", "source"]
    subprocess.run([*step, "sh", "-c", f"cp source obj/a.partial; {meanwhile}"], cwd=tmp_path)
    said = subprocess.check_output(["sh", ROOT / "mk/records/outdated.sh", ""], cwd=tmp_path)
    assert said == (b"" if meanwhile == ":" else b"obj/a\n")


@pytest.mark.audit
def test_clean_removes_only_what_was_built(tree):
    def files():
        found = (
            p for name in ("obj", "elf", "bin", "build") for p in tree.root.glob(f"{name}/**/*")
        )
        return {str(path.relative_to(tree.root)) for path in found if path.is_file()}

    name = "crypto_sign_ml-dsa-44_tiny"
    mine = {"bin/tool", f"bin/{name}_mine.bin", "obj/libmine.a", "build/fuzz/seed", "elf/a.elf"}
    for path in (tree.root / file for file in mine):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    goals = (f"bin/{name}_test.hex", f"obj/lib{name}.a", "obj/linked/tiny/platform/ml-dsa-44.elf")
    assert tree.make(*goals).returncode == 0
    assert tree.script("build_everything.py", "ml-dsa-65", "--impl", "tiny").returncode == 0
    mine.add(goals[0])
    (tree.root / goals[0]).write_text("mine")
    assert tree.make("libclean").returncode == 0
    assert [path.name for path in tree.root.glob("obj/*.a")] == ["libmine.a"]
    assert tree.make("clean").returncode == 0 and files() == mine
