"""A folder's API on the simulated core, through the entries.c of its family."""

import hashlib
import struct

from mupq.base.errors import LitheError
from mupq.catalog.families import KEM, SIGN
from mupq.catalog.inputs import Input
from mupq.run.calls import Caller
from mupq.sim import Machine, Result

# More than any scheme draws, so that none that rejects its draws is left with zeros.
_RANDOM_BYTES = 1 << 18


class Device(Caller):
    def __init__(self, machine: Machine, *, guarded: bool = True) -> None:
        super().__init__(machine, guarded=guarded)
        sizes = machine.image.symbol("entry_sizes")
        self.sizes = struct.unpack(f"<{sizes.size // 4}I", machine.read(sizes.address, sizes.size))
        self.family = KEM if KEM.entries[-1] in machine.image.symbols else SIGN
        self._profiled, self._results = "", dict[str, Result]()
        self.has_contexts = "entry_verify" in machine.image.symbols
        self._empty_heap = machine.read(machine.symbol("heap_top"), 4)
        self.serve_randomness("PQCLEAN_randombytes")

    def pointer(self, contents: int | bytes) -> int:
        """To a new buffer. A folder's code may expect any alignment that malloc gives."""
        return self.buffer(contents, align=8).address

    def _call(
        self, name: str, outputs: tuple[int, ...], *inputs: bytes | int, randomness: bytes = b""
    ) -> list[bytes] | None:
        """The outputs, which have the given sizes; or None if the function reports a failure."""
        self.release()
        self.machine.write(self.machine.symbol("heap_top"), self._empty_heap)
        places = list(map(self.pointer, outputs))
        words = [x if isinstance(x, int) else self.pointer(x) for x in inputs]
        entry = f"entry_{name}"
        self._results[entry] = result = self.call(
            entry, *places, *words, randomness=randomness, profile=entry == self._profiled
        )
        return None if result.value else list(map(self.machine.read, places, outputs))

    def _signature_round(self, pk: bytes, sk: bytes, message: bytes, rnd: bytes) -> bool:
        signed = self.signed(sk, message, rnd)
        return signed is not None and self.opened(pk, signed) == message

    def _kem_round(self, pk: bytes, sk: bytes, _message: bytes, rnd: bytes) -> bool:
        secret_bytes, ciphertext_bytes = self.sizes[2:]
        sent = self._call("encaps", (ciphertext_bytes, secret_bytes), pk, randomness=rnd)
        return sent is not None and self._call("decaps", (secret_bytes,), sent[0], sk) == sent[1:]

    def round(self, given: Input, *, profile: str | None = None) -> dict[str, Result]:
        """Runs each operation, and checks the outcome. `profile` names one to record."""
        entries = dict(zip(self.family.names, self.family.entries, strict=True))
        self._profiled = entries[profile] if profile else ""
        seed, rnd = (
            x + hashlib.shake_128(x).digest(_RANDOM_BYTES) for x in (given.seed, given.rnd)
        )
        rest = self._kem_round if self.family is KEM else self._signature_round
        if not ((keys := self.keypair(seed)) and rest(keys[0], keys[1], given.message, rnd)):
            raise LitheError("the folder fails on a good input; `lithe test` says where")
        return {name: self._results[entry] for name, entry in entries.items()}

    def keypair(self, seed: bytes) -> list[bytes] | None:
        return self._call("keypair", self.sizes[:2], randomness=seed)

    def signed(self, sk: bytes, message: bytes, rnd: bytes) -> bytes | None:
        """All that the attached function gives."""
        outputs = (self.sizes[2] + len(message), 4)
        out = self._call("sign", outputs, message, len(message), sk, randomness=rnd)
        return _cut(out) if out else None

    def opened(self, pk: bytes, signed: bytes) -> bytes | None:
        """The message, if the attached function accepts it."""
        out = self._call("open", (len(signed), 4), signed, len(signed), pk)
        return _cut(out) if out else None

    def sign(self, sk: bytes, message: bytes, context: bytes | None, rnd: bytes) -> bytes | None:
        """With a context, by the detached function; with None, by the attached one."""
        size, text = self.sizes[2], (message, len(message))
        if context is None:
            signed = self.signed(sk, message, rnd)
            return signed and signed.removesuffix(message)
        out = self._call("signature", (size, 4), *text, context, len(context), sk, randomness=rnd)
        return _cut(out) if out else None

    def accepts(self, pk: bytes, signature: bytes, message: bytes, context: bytes | None) -> bool:
        """The context picks the function, as in `sign`."""
        if context is None:
            out = self.opened(pk, signature + message)
            if out not in (None, message):
                raise LitheError("crypto_sign_open succeeded, and gave another message")
            return out is not None
        parts = (x for part in (signature, message, context) for x in (part, len(part)))
        return self._call("verify", (), *parts, pk) is not None


def _cut(out: list[bytes]) -> bytes:
    data, length = out
    return data[: int.from_bytes(length, "little")]
