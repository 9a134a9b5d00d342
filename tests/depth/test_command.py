"""`lithe depth` on small programs whose frames are known, and on those that have no bound."""

import json

import pytest

from mupq import cli
from mupq.catalog.header import LITHE
from mupq.conformance.fips204 import ML_DSA_44
from mupq.depth.graph import CallGraph
from mupq.sim import Machine
from tests.support import rows, toolchain
from tests.support.api import CALLS
from tests.support.core import CoreLibrary
from tests.support.samples import sample

DEEP = "function deep; push {r4, lr}; sub sp, #200; add sp, #200; pop {r4, pc}"
SCHEME = ".type lithe_ml_dsa_44, %object; lithe_ml_dsa_44: .word 0, deep; .size lithe_ml_dsa_44, 8"


@pytest.fixture
def link(tmp_path):
    def link(body):
        source = tmp_path / "program.S"
        text = f"function lithe_sign; {body}; .ltorg; {DEEP}; .section .rodata; {SCHEME}"
        source.write_text('#include "arch/armv7em/asm.inc"\n' + text.replace("; ", "\n") + "\n")
        return toolchain.compile_arm([source], flags=["-mfloat-abi=softfp"])

    return link


def depth(capsys, *arguments):
    status = cli.main(["depth", *map(str, arguments)])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("push {r4-r7}; vpush {d8-d9}; vpop {d8-d9}; pop {r4-r7}; bx lr", 32),
        ("str lr, [sp, #-8]!; bl deep; ldr pc, [sp], #8", 216),
        ("push {r4, lr}; pop {r4, lr}; b deep", 208),
        ("push {r4, lr}; cmp r0, #0; it eq; popeq {r4, pc}; bl deep; pop {r4, pc}", 216),
        ("ldr r3, =-4100; add sp, r3; movs r3, #128; lsls r3, #5; add sp, r3; add sp, #4; bx lr",
         4100),
        ("push {r7, lr}; mov r7, sp; sub sp, #16; mov sp, r7; pop {r7, pc}", 24),
        ("tbb [pc, r0]; 1: .byte (2f - 1b) / 2, (3f - 1b) / 2; 2: bx lr; 3: b deep", 208),
        ("movw r3, #:lower16:deep; movt r3, #:upper16:deep; bx r3", 208),
        ("ldr r3, =lithe_ml_dsa_44; ldr r3, [r3, #4]; push {r3, lr}; pop {r2}; pop {lr}; bx r2",
         208),
    ],
)  # fmt: skip
def test_known_frames(link, body, expected):
    image = link(body)
    assert CallGraph(image).bound("sign").bytes == expected
    assert Machine(image).call("lithe_sign", 1).stack == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("push {r4, lr}; bl lithe_sign; pop {r4, pc}", "is recursive"),
        ("sub sp, sp, r0; bx lr", "size is not constant"),
        ("1: push {r0}; subs r0, #1; bne 1b; bx lr", "size is not constant"),
        ("msr psp, r0; bx lr", "size is not constant"),
        ("push {r4}; bx lr", "without releasing"),
        ("bx r0", "unknown origin"),
        ("ldr r0, [r0, #8]; bx r0", "no linked scheme"),
        ("b lithe_keccak_permute; function lithe_keccak_permute; ldr r0, [r0, #4]; bx r0",
         "no linked scheme"),
    ],
)  # fmt: skip
def test_what_has_no_bound_is_refused(link, capsys, body, cause):
    status, text = depth(capsys, link(body))
    assert status == 1 and cause in text and "lithe_" in text


@pytest.mark.audit
@pytest.mark.parametrize(
    ("impl", "flags"),
    [("m4-stack", "-O0"), ("m0-tiny", "-O0"), ("m0-tiny", "-O3"), ("m4-speed", "-Os")],
)
def test_other_levels(impl, flags):
    lib, x = CoreLibrary(impl, [flags]), sample(ML_DSA_44)
    graph = CallGraph(lib.machine.image.path)
    bounds = {name: graph.bound(name).bytes for name in graph.linked()}
    # The bound lets the step for z make s2 or t0 from a seed, though it asks only for s1.
    for name, slack in {"keygen": 256, "sign_seed": 320, "verify": 256}.items():
        assert 0 <= bounds[name] - len(lib.call(name, x.scheme, **x.inputs(name)).stack) < slack


def test_every_public_function_is_known():
    assert set(LITHE.functions()) == {*CALLS, "size", "error_text", "wipe"}


def test_table_chain_and_json(capsys):
    image = rows.shipped("m4-stack").machine.image.path
    (result,) = json.loads(depth(capsys, image, "lithe_verify", "--json")[1])["results"]
    assert result["bytes"] == sum(frame["bytes"] for frame in result["chain"])
    assert result["chain"][0]["function"] == "lithe_verify"
    status, text = depth(capsys, image, "verify", "--chain")
    assert status == 0 and f"lithe_verify {result['bytes']}" in " ".join(text.split())
    assert "{function} {bytes}".format(**result["chain"][-1]) in " ".join(text.split())
    assert "  (wiped below that)" in depth(capsys, image, "keygen", "--chain")[1]


def test_bad_input(link, capsys, tmp_path):
    image, stripped = link("bx lr"), tmp_path / "stripped.elf"
    toolchain.run(["arm-none-eabi-strip", image, "-o", stripped])
    for arguments, cause in {
        (tmp_path / "missing",): "cannot read",
        (tmp_path / "program.S",): "not a usable ELF",
        (stripped,): "has no symbols",
        (image, "verify"): "not among the linked functions: sign",
        (image, "--prefix", "other_"): "check --prefix",
    }.items():
        status, text = depth(capsys, *arguments)
        assert status == 1 and cause in text
