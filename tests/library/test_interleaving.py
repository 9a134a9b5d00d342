"""A careless caller: all public calls in a random order on one piece of memory, which also gets
damaged. Each call gives the right bytes or an error."""

import random

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, ML_DSA_65
from tests.support import rows
from tests.support.api import FILL, FUNCTIONS, Code, Size
from tests.support.samples import sample

STATE_BYTES = 208


class Caller:
    """Knows what it last started, and so what a success must give."""

    def __init__(self, lib, rng):
        self.lib, self.rng = lib, rng
        self.samples = [sample(ML_DSA_44, 1), sample(ML_DSA_44, 2), sample(ML_DSA_65, 2)]
        room = max(lib.size(ML_DSA_65, item) for item in Size if item.name.endswith("WORK"))
        self.memory = FILL * room
        self.signing = self.hashing = self.samples[0]
        self.message = b""
        self.outcomes = set()

    def call(self, name, s, **inputs):
        if name.startswith("mu_"):
            result = self.lib.call(name, s, state=self.memory[:STATE_BYTES], **inputs)
        else:
            result = self.lib.call(name, s, work=self.memory, **inputs)
        self.memory = result.work + self.memory[len(result.work) :]
        self.outcomes.add((name, result.code))
        assert result.code == Code.OK or not any(b"".join(result.outputs.values())), name
        return result

    def whole_call(self):
        x, name = self.rng.choice(self.samples), self.rng.choice(list(FUNCTIONS))
        result = self.call(name, x.scheme, **x.inputs(name))
        assert (result.code, result.outputs) == (FUNCTIONS[name].success, x.outputs(name)), name

    def damage(self):
        reach = self.rng.choice([128, STATE_BYTES, len(self.memory)])
        at, length = self.rng.randrange(reach), self.rng.choice([1, 4, 64, 1024])
        old = self.memory[at : at + length]
        new = self.rng.choice([bytes(len(old)), b"\xff" * len(old), self.rng.randbytes(len(old))])
        self.memory = self.memory[:at] + new + self.memory[at + length :]

    def start(self):
        x = self.signing = self.rng.choice(self.samples)
        assert self.call("sign_start", x.scheme, **x.inputs("sign_start")).code == Code.OK

    def step(self):
        x = self.rng.choice([self.signing] * 9 + self.samples)
        result = self.call("sign_step", x.scheme, sk=x.sk)
        assert result.code != Code.OK or result.outputs["sig"] == self.signing.sig
        assert result.code in (Code.AGAIN, Code.OK) or not any(self.memory)

    def init(self):
        x = self.hashing = self.rng.choice(self.samples)
        self.message = b""
        assert self.call("mu_init", x.scheme, ctx=x.ctx, key=x.pk).code == Code.OK

    def update(self):
        piece = self.rng.randbytes(self.rng.randrange(200))
        self.call("mu_update", None, piece=piece)
        self.message += piece

    def finish(self):
        x, result = self.hashing, self.call("mu_finish", None, mu=FILL * 64)
        expected = fips204.mu_from_pk(x.pk, fips204.pure_message(self.message, x.ctx))
        assert result.code != Code.OK or result.outputs["mu"] == expected

    def session(self):
        """A proper run of calls, with others thrown in."""
        signing, hashing = [self.start, self.step, self.step], [self.init, self.update, self.finish]
        for action in self.rng.choice([signing, hashing]):
            action()
            if self.rng.random() < 0.4:
                self.rng.choice([*signing, *hashing, *[self.whole_call, self.damage] * 4])()


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.audit)])
@pytest.mark.parametrize("impl", rows.AUDIT_ASSEMBLY)
def test_each_result_is_right_or_an_error(impl, seed):
    caller = Caller(rows.library(impl), random.Random(seed))
    for _ in range(40):
        caller.session()
    wanted = {(name, code) for name in ("sign_step", "mu_finish") for code in (Code.OK, Code.STATE)}
    assert wanted <= caller.outcomes
