"""The checks of the wipe, for any build on a simulated core. They need no list of secrets."""

import contextlib

from mupq.conformance.fips204 import ML_DSA_44
from tests.support import prepared
from tests.support.api import FUNCTIONS, Code
from tests.support.interrupts import FRAME_BYTES
from tests.support.samples import sample

# These are made of other public calls, each of which wipes below itself.
COMPOSITE = ("sign_checked", "test_key_pair", "self_test")
SEE_SECRETS = [n for n in FUNCTIONS if not n.startswith(("verify", "prepare_public", *COMPOSITE))]

# Hardened signing releases its result in one more frame. That must not depend on the key either.
AFTER_THE_WIPE = {"sign_hardened": 32}


@contextlib.contextmanager
def without_the_wipe(machine):
    """Gives a list, which gets the stack pointer at each wipe. That then clears one word."""
    names = [name for name in machine.image.symbols if name.startswith("lithe_burn_limit")]
    insns = [machine.cpu.insn(machine.symbol(name)) for name in names]
    kinds, starts = [insn.kind for insn in insns], []
    for name in names:
        machine.stub(name, lambda *_: starts.append(machine.register("sp")) or starts[-1] - 4)
    try:
        yield starts
    finally:
        for insn, kind in zip(insns, kinds, strict=True):
            insn.kind = kind


def shortfall(lib, name, inputs, left):
    """The bytes of `left` that are not zero, from the frame of the wipe's caller down to an
    interrupt's frame below the deepest of the call."""
    with without_the_wipe(lib.machine) as starts:
        depth = len(lib.call(name, ML_DSA_44, **inputs).stack) + FRAME_BYTES
    top = lib.machine.register("sp") - starts[-1] + AFTER_THE_WIPE.get(name, 0)
    return sum(byte != 0 for byte in left.rjust(depth, b"?")[-depth:-top])


def calls(lib, x, names):
    """Those functions, and the ways to sign that take other inputs than a sample's."""
    yield from ((name, x.inputs(name)) for name in names)
    if "sign_hardened" in names:
        work = lib.scratch("sign_seed", x.scheme)["work"]
        for key in (x.seed, prepared.secret_key(x.scheme, x.sk, 1)):
            yield "sign_hardened", x.inputs("sign_hardened") | {"sk": key, "work": work}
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
