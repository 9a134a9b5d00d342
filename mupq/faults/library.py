"""The calls of lithe.h that a campaign can take."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mupq.catalog.header import LITHE
from mupq.catalog.select import Target
from mupq.conformance import fips204
from mupq.faults import inputs, verdicts
from mupq.faults.campaign import Trial
from mupq.images.build import Config
from mupq.run.calls import NOTHING, Argument, Buffer
from mupq.run.library import Library
from mupq.sim import Machine


@dataclass(frozen=True)
class Call:
    function: str
    key: str  # "public key", "secret key", "seed", or a "prepared" one of the first two
    work: str  # an item of lithe_size
    takes_mu: bool = True
    success: str = "ok"  # a constant of lithe.h
    from_sources: bool = False


CALLS = {
    "verify": Call("lithe_verify", "public key", "verify work", takes_mu=False),
    "sign": Call("lithe_sign", "secret key", "sign work", takes_mu=False),
    "verify-hardened": Call(
        "lithe_verify_hardened", "public key", "verify work", success="verified"
    ),
    "sign-hardened": Call("lithe_sign_hardened", "secret key", "sign work"),
    "verify-hardened-prepared": Call(
        "lithe_verify_hardened", "prepared public key", "verify prepared work", success="verified"
    ),
    "sign-hardened-prepared": Call(
        "lithe_sign_hardened", "prepared secret key", "sign prepared work"
    ),
    "verify-from-hardened": Call(
        "lithe_verify_from_hardened",
        "public key",
        "verify from work",
        success="verified",
        from_sources=True,
    ),
    "sign-hardened-seed": Call("lithe_sign_hardened", "seed", "sign seed work"),
}
USUAL_CALLS = ("verify", "sign", "verify-hardened", "sign-hardened")


def file(config: Config, target: Target) -> Path:
    return config.linked(target, f"{target.scheme}-faults")


@dataclass(frozen=True)
class _Caller:
    config: Config
    target: Target
    call: Call

    def _library(self) -> Library:
        machine = Machine(file(self.config, self.target), self.config.platform, ram=self.config.ram)
        return Library(machine, self.target.scheme, guarded=False)

    def _key(self, library: Library, data: bytes) -> Buffer | None:
        key = library.buffer(data)
        if not self.call.key.startswith("prepared"):
            return key
        prepared, work = library.new(self.call.key), library.new("prepare work")
        name = self.call.key.replace("prepared", "prepare").replace(" ", "_")
        result = library.run(name, prepared, key, work, allow=["err key"])
        return None if result.value else prepared

    def _message(self, library: Library, pk: bytes, message: bytes) -> tuple[Buffer, ...]:
        if self.call.takes_mu:
            return (library.buffer(inputs.model(self.target.scheme).mu(pk, message)),)
        return library.buffer(message), NOTHING

    def _enter(self, library: Library, *arguments: Argument) -> Machine:
        machine = library.enter(
            self.call.function, library.scheme, *arguments, library.new(self.call.work)
        )
        # An earlier call's wipe leaves zeros, which pass for LITHE_OK if a store is skipped.
        machine.write(machine.floor, bytes(machine.register("sp") - machine.floor))
        return machine

    def verify(self, claim: inputs.Claim) -> Machine | None:
        library = self._library()
        key, message = self._key(library, claim.pk), self._message(library, claim.pk, claim.message)
        if not key:
            return None
        signature = library.buffer(claim.signature)
        if not self.call.from_sources:
            return self._enter(library, signature, *message, key)
        shown = library.buffer(claim.shown_pk or claim.pk)
        sig, pk = (library.stream("stream_read", buffer) for buffer in (signature, shown))
        return self._enter(library, sig, *message, pk, fips204.shake256(claim.pk, 64))

    def sign(self, request: inputs.Request) -> tuple[Machine, Callable[[], bytes]]:
        library, model = self._library(), inputs.model(self.target.scheme)
        key = self._key(library, inputs.SEED if self.call.key == "seed" else model.key.encode())
        assert key
        signature, rnd = library.new("signature"), library.buffer(request.rnd)
        message = self._message(library, model.pk, request.message)
        machine = self._enter(library, signature, *message, key, rnd)
        return machine, lambda: library.read(signature)


def trials(config: Config, target: Target, name: str) -> list[Trial]:
    call, elf, scheme = CALLS[name], file(config, target), target.scheme
    caller = _Caller(config, target, call)
    if call.key.endswith("public key"):
        claims = (inputs.source_claims if call.from_sources else inputs.claims)(scheme)
        return verdicts.verifying(elf, caller.verify, claims, LITHE[call.success])
    cases: dict[str, tuple[verdicts.EnterSign, verdicts.Sound]] = {
        request.name: (
            functools.partial(caller.sign, request),
            functools.partial(inputs.sound_signatures, scheme, request),
        )
        for request in inputs.requests(scheme, hedged=True)
    }
    return verdicts.signing(elf, cases)
