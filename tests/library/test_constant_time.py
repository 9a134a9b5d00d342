"""Secrets decide no branch and no address: by Valgrind on the host, by cycles on the core."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import edge_keys, prepared, rows, stubs, toolchain
from tests.support.api import Code

SOURCES = Path(__file__).with_name("c")
FOUND_A_LEAK = 99


def memcheck(impl, host=toolchain.HOST, flags=(), stub=None):
    assert shutil.which("valgrind"), "this test needs Valgrind: install the package `valgrind`"
    marked = ["-include", str(SOURCES / "declassify.h"), *flags]
    files = [
        *toolchain.library_objects(host, impl, "portable", marked),
        *toolchain.objects(host, [SOURCES / "undefined_secrets.c"], toolchain.includes(impl)),
        *(stub.objects(host) if stub else ()),
    ]
    program = toolchain.link_host(files, flags=[stubs.LINK_FLAG] if stub else [])
    options = ["-q", "--exit-on-first-error=yes", f"--error-exitcode={FOUND_A_LEAK}"]
    return subprocess.run(["valgrind", *options, program], capture_output=True, text=True)


def builds():
    """Each row as shipped; and in an audit, under both compilers at each level."""
    # `rolled` has the schedule of m4-speed.
    for impl in [*rows.PORTABLE, "m3-stack", "rolled", "elastic"]:
        for host, levels in ((toolchain.HOST, "s2301"), (toolchain.CLANG, "s23")):
            for level in (f"-O{level}" for level in levels):
                usual = level == toolchain.column(impl, "opt") and (
                    host is toolchain.HOST or impl == "low-memory"
                )
                marks = [] if usual else [pytest.mark.audit]
                yield pytest.param(impl, host, level, marks=marks, id=f"{impl}-{host[0]}{level}")


@pytest.mark.parametrize(("impl", "host", "level"), list(builds()))
def test_under_valgrind(impl, host, level):
    done = memcheck(impl, host, [level])
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("leak", "report"),
    [("BY_BRANCH", "Conditional jump"), ("BY_ADDRESS", "Use of uninitialised value")],
)
@pytest.mark.parametrize("host", [toolchain.HOST, toolchain.CLANG], ids=lambda host: host[0])
def test_valgrind_catches_a_planted_leak(host, leak, report):
    done = memcheck("low-memory", host, ["-Os"], stubs.planted_leak(leak))
    assert done.returncode == FOUND_A_LEAK
    assert report in done.stderr and "planted_leak.c" in done.stderr


def test_modelled_cycles_do_not_depend_on_s1_or_s2(impl, s):
    lib, (keys, msg) = rows.shipped(impl), edge_keys.with_one_transcript(s)
    for name, calls in {
        "sign": [{"msg": msg, "sk": sk} for sk in keys],
        "sign_prepared": [{"msg": msg, "prepared": prepared.secret_key(s, sk)} for sk in keys],
        "prepare_secret_key": [{"sk": sk} for sk in keys],
    }.items():
        results = [lib.call(name, s, **inputs) for inputs in calls]
        # The parts of these keys do not agree, which preparing finds at its very end.
        code = Code.OK if name.startswith("sign") else Code.KEY
        assert all(result.code == code for result in results), name
        assert len({result.cycles for result in results}) == 1, name
