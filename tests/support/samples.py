"""A good call to each function of the API, with the outputs that the model expects."""

import functools
import itertools
from dataclasses import dataclass

from mupq.conformance import fips204
from mupq.conformance.fips204 import Scheme, noise
from tests.support import prepared
from tests.support.api import CALLS, FILL, Library, Size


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

    @property
    def tr(self) -> bytes:
        return self.sk[64:128]

    def _value(self, name: str, argument: str) -> bytes:
        if argument != "prepared":
            return getattr(self, argument)
        public = name.startswith(("prepare_public", "verify"))
        return self.prepared_pk if public else self.prepared_sk

    def inputs(self, name: str) -> dict[str, bytes]:
        return {argument: self._value(name, argument) for argument in CALLS[name].inputs}

    def forms(self, name: str, lib: Library) -> list[dict[str, bytes]]:
        """The inputs again for each form and version of key that the function takes."""
        s, inputs = self.scheme, self.inputs(name)
        public = name.startswith("verify")
        old = prepared.public_key(s, self.pk, 1) if public else prepared.secret_key(s, self.sk, 1)
        if "prepared" in inputs:
            return [inputs, inputs | {"prepared": old}]
        if name in ("sign_to", "sign_in_place"):
            seed = Size.SIGN_SEED_WORK if name == "sign_to" else Size.SIGN_SEED_IN_PLACE_WORK
            seeded = inputs | {"sk": self.seed, "work": FILL * lib.size(s, seed)}
            return [inputs, seeded, inputs | {"sk": old}, inputs | {"sk": self.prepared_sk}]
        if not name.endswith("hardened"):
            return [inputs]
        key, new = ("pk", self.prepared_pk) if public else ("sk", self.prepared_sk)
        others = dict.fromkeys((old, new), name.replace("hardened", "prepared"))
        others |= {} if public else {self.seed: "sign_seed"}
        return [inputs] + [
            inputs | {key: value, "work": lib.scratch(like, s)["work"]}
            for value, like in others.items()
        ]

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
