"""The checks of the wipe, for any build on a simulated core. They need no list of secrets."""

import contextlib

from mupq.conformance.fips204 import ML_DSA_44
from tests.support.api import FUNCTIONS, Code
from tests.support.interrupts import FRAME_BYTES
from tests.support.samples import sample

# These are made of other public calls, each of which wipes below itself.
COMPOSITE = ("sign_checked", "test_key_pair", "self_test")
SEE_SECRETS = [n for n in FUNCTIONS if not n.startswith(("verify", "prepare_public", *COMPOSITE))]
SEE_SECRETS += ["sign_to", "sign_in_place", "keygen_to"]


@contextlib.contextmanager
def replaced(machine, function, stub):
    """Runs `stub` for a function, and for each copy that the compiler made of it."""
    names = [name for name in machine.image.symbols if name.startswith(function)]
    insns = [machine.cpu.insn(machine.symbol(name)) for name in names]
    kinds = [insn.kind for insn in insns]
    for name in names:
        machine.stub(name, stub)
    try:
        yield
    finally:
        for insn, kind in zip(insns, kinds, strict=True):
            insn.kind = kind


@contextlib.contextmanager
def without_the_wipe(machine):
    """Gives a list, which gets the stack pointer at each wipe. That then clears one word."""
    starts = []

    def limit(*_):
        starts.append(machine.register("sp"))
        return starts[-1] - 4

    with replaced(machine, "lithe_burn_limit", limit):
        yield starts


def before_the_release(machine):
    """Hardened signing releases its result after the wipe, in frames that hide what that left."""
    return replaced(machine, "release", lambda result, *_: result)


def shortfall(lib, name, inputs, left):
    """The bytes that the wipe left set, from the frame of its caller down to an interrupt's frame
    below the deepest of the call. `left` is the stack after the call."""
    if name == "sign_hardened":
        with before_the_release(lib.machine):
            left = lib.call(name, ML_DSA_44, **inputs).stack
    with without_the_wipe(lib.machine) as starts:
        depth = len(lib.call(name, ML_DSA_44, **inputs).stack) + FRAME_BYTES
    top = lib.machine.register("sp") - starts[-1]
    return sum(byte != 0 for byte in left.rjust(depth, b"?")[-depth:-top])


def calls(lib, x, names):
    """Those functions, and the ways to sign that take other inputs than a sample's."""
    for name in names:
        forms = x.forms(name, lib) if name == "sign_hardened" else [x.inputs(name)]
        yield from ((name, inputs) for inputs in forms)
    yield "sign_start", x.inputs("sign_start")
    started = lib.call("sign_start", x.scheme, **x.inputs("sign_start"))
    yield "sign_step", {"sk": x.sk, "work": started.work}


def faults(lib, names=SEE_SECRETS):
    """The calls that leave a trace of their key, or do not leave room for an interrupt."""
    found = []
    both = (calls(lib, sample(ML_DSA_44, 1, key), names) for key in ("", "other"))
    for (name, inputs), (_, others) in zip(*both, strict=True):
        first, second = (lib.call(name, ML_DSA_44, **given) for given in (inputs, others))
        assert first.code == second.code == Code.OK, name
        if first.stack != second.stack:
            found.append(f"{name}: the stack depends on the key")
        if first.registers != second.registers:
            found.append(f"{name}: the registers depend on the key")
        if missed := shortfall(lib, name, inputs, first.stack):
            found.append(f"{name}: the wipe misses {missed} bytes")
    return found
