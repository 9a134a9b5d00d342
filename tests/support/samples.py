"""A good call to each function of the API, with the outputs that the model expects."""

import functools
import itertools
from dataclasses import dataclass

from mupq.conformance import fips204
from mupq.conformance.fips204 import Scheme, noise
from tests.support import prepared
from tests.support.api import CALLS


@dataclass(frozen=True)
class Sample:
    scheme: Scheme
    seed: bytes
    pk: bytes
    sk: bytes
    msg: bytes
    ctx: bytes
    rnd: bytes
    mu: bytes
    sig: bytes

    @functools.cached_property
    def prepared_pk(self) -> bytes:
        return prepared.public_key(self.scheme, self.pk)

    @functools.cached_property
    def prepared_sk(self) -> bytes:
        return prepared.secret_key(self.scheme, self.sk)

    def _value(self, name: str, argument: str) -> bytes:
        if argument != "prepared":
            return getattr(self, argument)
        public = name.startswith(("prepare_public", "verify"))
        return self.prepared_pk if public else self.prepared_sk

    def inputs(self, name: str) -> dict[str, bytes]:
        return {argument: self._value(name, argument) for argument in CALLS[name].inputs}

    def outputs(self, name: str) -> dict[str, bytes]:
        return {argument: self._value(name, argument) for argument in CALLS[name].outputs}


@functools.cache
def sample(s: Scheme, attempts: int = 1, key: str = "") -> Sample:
    """Its signature takes exactly that many attempts. Each `key` gives other secrets."""
    seed, ctx, rnd = noise(f"seed{key}", 32), noise("ctx", 11), noise(f"rnd{key}", 32)
    pk, sk = fips204.keygen(s, seed)
    for number in itertools.count():
        msg = noise(f"msg {number}", 59)
        mu = fips204.mu_from_pk(pk, fips204.pure_message(msg, ctx))
        tried = list(itertools.islice(fips204.attempts(s, sk, mu, rnd), attempts))
        if len(tried) == attempts and tried[-1].signature:
            return Sample(s, seed, pk, sk, msg, ctx, rnd, mu, tried[-1].signature)
