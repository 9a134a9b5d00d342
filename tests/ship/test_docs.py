"""The examples in the documentation: C is compiled, and the commands for keys are run."""

import shlex
from pathlib import Path

import pytest

from tests.support import toolchain
from tests.support.manual import PAGES, blocks
from tests.support.toolchain import ARM, LIBRARY, ROOT, WARNINGS, run

EXAMPLES = {
    f"{page.relative_to(ROOT)}:{line}": f'#line {line} "{page}"\n{code}'
    for page in PAGES
    for line, code in blocks(page, "c")
    if "<psa/" not in code  # tests/ports/ has the headers for that one
}


def test_there_are_examples():
    assert any(name.startswith("docs/api.md") for name in EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_c_example_compiles(lithe, name):
    if "public_key.h" in EXAMPLES[name]:
        lithe("keygen --secret secret.pem --public public_key.h")
    folders = ["-I.", f"-I{LIBRARY / 'ds2/include'}", f"-I{ROOT / 'common'}"]
    flags = ["-std=c99", "-O2", *WARNINGS, *toolchain.includes("m4-stack"), *folders]
    run([*ARM, *flags, "-c", "-xc", "-", "-o", "example.o"], stdin=EXAMPLES[name])


@pytest.mark.parametrize("page", ["keys.md", "getting-started.md"])
def test_the_commands_for_keys_work_in_order(lithe, page):
    Path("firmware.bin").write_bytes(b"firmware")
    text = "".join(code for _, code in blocks(ROOT / "docs" / page, "sh") if "keygen" in code)
    commands = [shlex.split(line, comments=True) for line in text.splitlines()]
    outputs = [lithe(*words[1:]) for words in commands if words[:1] == ["lithe"]]
    assert any(output.startswith(b"valid") for output in outputs)
