"""The profiler, the engine's build, and the commands run, compare and profile."""

import json
import os
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from mupq import cli
from mupq.base.paths import ROOT
from mupq.report import flame

CALLS = """
push {r4, lr}; bl middle; bl leaf; pop {r4, pc}
function middle; push {r4, lr}; sub sp, #96; bl leaf; add sp, #96; pop {r4, lr}; b.w tail
function leaf; push {r4-r7}; pop {r4-r7}; bx lr
function tail; movs r0, #0
"""

# The shape of pqm4's API, with no cryptography in it.
SCHEME = """
#define NAME(x) PQCLEAN_TOY_##x
__attribute__((noipa)) int PQCLEAN_randombytes(char *out, int n) { return -1; }
int NAME(crypto_sign_keypair)(char *pk, char *sk) { return PQCLEAN_randombytes(sk, DRAW); }
int NAME(crypto_sign_signature_ctx)(char *sig, int *n, char *m, int mlen, char *c, int clen,
                                    char *sk) {
    for (volatile int i = 0; i < WORK; i++) {}
    PQCLEAN_randombytes(sig, *n = 32);
    sig[5] ^= sk[0] ^ m[mlen - 1] ^ FLIP;
    return 0;
}
int NAME(crypto_sign_verify_ctx)(void) { return VERDICT; }
"""


@pytest.fixture
def toy(link):
    def build(**changes):
        macros = {"DRAW": 32, "WORK": 100, "FLIP": 0, "VERDICT": 0} | changes
        return link(SCHEME, ".c", ["-O2", *(f"-D{k}={v}" for k, v in macros.items())])

    return build


@pytest.fixture
def lithe(capfd):
    def run(*args):
        status = cli.main([str(arg) for arg in args])
        return status, *capfd.readouterr()

    return run


def test_call_tree(machine):
    result = machine(CALLS).call("f", profile=True)
    profile = result.profile
    assert profile.calls == dict.fromkeys(
        [("f",), ("f", "middle"), ("f", "middle", "leaf"), ("f", "tail"), ("f", "leaf")], 1
    )
    assert profile.cycles["f", "leaf"] == profile.cycles["f", "middle", "leaf"] == 13
    assert profile.cycles.total() == profile.instruction_cycles.total() == result.cycles
    assert profile.deepest == [("f", 8), ("middle", 104), ("leaf", 16)]
    assert profile.stack == result.stack


def test_flame_graph_nests_and_scales():
    cycles = {("a",): 20, ("a", "b<"): 50, ("a", "b<", "c"): 10, ("a", "c"): 20}
    groups = ElementTree.fromstring(flame.svg(cycles, "x")).findall("{*}g")
    boxes = [(g[0].text, float(g[1].get("x")), float(g[1].get("width"))) for g in groups]
    assert boxes == [
        ("a: 100 cycles, 100.0%", 10, 1180),
        ("b<: 60 cycles, 60.0%", 10, 708),
        ("c: 10 cycles, 10.0%", 10, 118),
        ("c: 20 cycles, 20.0%", 718, 236),
    ]


def test_compare(lithe, toy):
    args = "compare", "ml-dsa-44", toy(), toy(WORK=1000), "--inputs", "random", "-i", 2
    status, out, _ = lithe(*args, "--json")
    first, second = json.loads(out)["images"]
    assert status == 0
    assert first["sign"]["cycles_ratio"] == second["keygen"]["cycles_ratio"] == 1
    assert 8 < second["sign"]["cycles_ratio"] < 10
    table = lithe(*args)[1]
    assert "modelled" in table
    assert f"{second['sign']['mean_cycles']:,}" in table


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"FLIP": 1}, "disagree on the signature of input 0, first at byte 5"),
        ({"DRAW": 31}, "disagree on the secret key of input 0, first at byte 31"),
        ({"DRAW": 33}, "asked for 33 bytes"),
        ({"VERDICT": -1}, "crypto_sign_verify_ctx returned -1"),
    ],
)
def test_compare_refuses_wrong_work(lithe, toy, change, message):
    status, out, err = lithe("compare", "ml-dsa-44", toy(), toy(**change), "--inputs", "random")
    assert (status, out) == (1, "")
    assert message in err


def test_compare_knows_the_answers_to_balanced_inputs(lithe, toy):
    assert "not the known answer" in lithe("compare", "ml-dsa-44", toy())[2]


def test_unknown_names(lithe, toy, link):
    assert "unknown scheme" in lithe("compare", "rsa", toy())[2]
    assert "unknown implementation" in lithe("profile", "ml-dsa-44", "quick", "sign")[2]
    assert "no function for crypto_sign_keypair" in lithe("compare", "ml-dsa-44", link("nop"))[2]


def test_profile_of_our_code_agrees_with_compare(lithe, tmp_path):
    svg, stacks = tmp_path / "graph.svg", tmp_path / "stacks"
    target = "ml-dsa-44", "low-memory"
    figures = json.loads(lithe("compare", *target, "-i", 1, "--json")[1])["images"][0]["verify"]
    status, out, _ = lithe(
        "profile", *target, "verify", "-i", 1, "--svg", svg, "--folded", stacks,
        "--annotate", "crypto_sign_verify_ctx",
    )  # fmt: skip
    assert status == 0
    assert f"{figures['mean_cycles']:,} modelled cycles" in out
    assert re.search(rf"^ *[\d,]+ +{figures['stack']:,} +\w+", out, re.MULTILINE)
    assert re.search(r" 080\w{5}  push", out)
    assert sum(int(line.split()[1]) for line in stacks.read_text().splitlines()) == sum(
        figures["cycles"]
    )
    assert "crypto_sign_verify_ctx" in svg.read_text(encoding="utf-8")


def say(text):
    return "".join(f"poke USART_DR, {byte};" for byte in text.encode())


@pytest.mark.parametrize(
    ("body", "options", "status", "out", "err"),
    [
        (say("a\n#\nb\n"), [], 0, "a\n#\n", "modelled cycles"),
        (say("a\nb"), [], 0, "a\nb", "has stopped"),
        (say("+\n+\n+\n"), ["--rounds", 2], 0, "+\n+\n", "modelled cycles"),
        (say("ERROR\n#\n"), [], 1, "ERROR\n#\n", "reported an error"),
        (say("a\n") + "udf #0", [], 1, "a\n", "undefined instruction"),
        ("1: adds r0, #1; b 1b", ["--max-cycles", 9999], 1, "", "sent nothing"),
    ],
    ids=["end", "halt", "rounds", "error", "fault", "hang"],
)
def test_run(lithe, firmware, body, options, status, out, err):
    got = lithe("run", firmware(body), *options)
    assert got[:2] == (status, out)
    assert err in got[2]


def test_run_sends_a_file(lithe, firmware, tmp_path):
    (tmp_path / "in").write_bytes(b"hi\n#\n")
    echo = firmware("1: peek r0, USART_DR; str r0, [r11]; b 1b")
    assert lithe("run", echo, "--send", tmp_path / "in")[:2] == (0, "hi\n#\n")


def _start(elf, **variables):
    command = [sys.executable, "-m", "mupq", "run", elf]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts background jobs with SIGINT ignored, and children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, cwd=ROOT, env=os.environ | variables, **pipes)
    finally:
        signal.signal(signal.SIGINT, before)


def test_first_use_in_parallel(firmware, tmp_path):
    elf, cache = firmware(say("#\n")), tmp_path / "cache"
    runs = [_start(elf, XDG_CACHE_HOME=str(cache)) for _ in range(3)]
    assert [run.communicate()[0] for run in runs] == ["#\n"] * 3
    assert len(list((cache / "lithe").iterdir())) == 1


def test_ctrl_c_during_peripheral_accesses(firmware):
    busy = "1: mov r0, #0x10000; 2: subs r0, #1; bne 2b; peek r0, SYST_CVR; b 1b"
    run = _start(firmware(say("up\n") + busy))
    assert run.stdout.readline() == "up\n"
    run.send_signal(signal.SIGINT)
    assert run.communicate()[1] == "lithe run: interrupted\n"
    assert run.returncode == 130


def test_missing_host_compiler(firmware, tmp_path):
    run = _start(firmware(""), XDG_CACHE_HOME=str(tmp_path), HOST_CC=str(tmp_path / "no-cc"))
    assert "needs a C compiler" in run.communicate()[1]
    assert run.returncode == 1
