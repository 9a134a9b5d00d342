"""Calls the signature API of a pqm4-style `_test.elf` on given inputs."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.catalog.families import SIGN
from mupq.catalog.inputs import Input
from mupq.run.calls import Argument, Caller
from mupq.sim import Machine, Result

_ROOM = 1 << 16  # for each key and for the signature, whose sizes an ELF file does not state


@dataclass(frozen=True)
class Round:
    """One input's key generation, signing and verification."""

    results: dict[str, Result]  # by the operation's name
    outputs: dict[str, bytes]  # keys are padded with zeros


class Signer(Caller):
    def __init__(
        self, elf: Path, board: str | None = None, strict: bool = True, clock: int | None = None
    ) -> None:
        super().__init__(Machine(elf, board, strict, clock=clock))
        self._functions = dict(zip(SIGN.names, map(self._find, SIGN.functions), strict=True))
        self.serve_randomness(self._find("randombytes"))

    def _find(self, name: str) -> str:
        """The function of this name, with or without a namespace such as PQClean's."""
        image = self.machine.image
        if name in image.symbols:
            return name
        found = sorted({function for function in image.functions if function.endswith(f"_{name}")})
        if len(found) != 1:
            problem = f"several candidates ({', '.join(found)})" if found else "no function"
            raise LitheError(
                f"{image.path} has {problem} for {name}; give a _test.elf built without LTO"
            )
        return found[0]

    def run(self, given: Input, *, profile: str | None = None) -> Round:
        """Runs all three operations, which must succeed. `profile` names one to record."""
        results = {}

        def call(name: str, random: bytes, *arguments: Argument) -> None:
            function = self._functions[name]
            results[name] = self.call(
                function, *arguments, randomness=random, profile=name == profile
            )
            if self.drawn > len(random):
                raise LitheError(
                    f"randombytes was asked for {self.drawn} bytes, with only {len(random)} to give"
                )
            if results[name].value != 0:
                raise LitheError(f"{function} returned {results[name].value}")

        self.release()
        pk, sk, room, length = map(self.buffer, (_ROOM, _ROOM, _ROOM, 4))
        call("keygen", given.seed, pk.address, sk.address)
        call("sign", given.rnd, room.address, length.address, given.message, b"", sk.address)
        signature = self.read(room)[: self.number(length)]
        call("verify", b"", signature, given.message, b"", pk.address)
        if given.checksum not in (None, zlib.crc32(signature + given.message)):
            raise LitheError(
                "the signature is not the known answer; is this image of another scheme?"
            )
        keys = {"public key": self.read(pk), "secret key": self.read(sk)}
        return Round(results, keys | {"signature": signature})
