"""The public API of lithe.h as one Python class. host.py and core.py are its back ends.

`Library.call` makes any call, good or bad. Outputs and the workspace default to exactly their
documented sizes, and every call is checked for writes to its inputs and round its buffers.
"""

import abc
import enum
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from mupq.base.paths import FIRMWARE
from mupq.catalog.header import LITHE
from mupq.conformance.fips204 import Scheme

FILL = b"\xa5"
GUARD = b"\x5c"
STREAMS = FIRMWARE / "programs" / "streams.c"
MACRO_SIZES = Path(__file__).with_name("macro_sizes.c")


Code = enum.IntEnum(
    "Code", {"OK": LITHE["ok"], "VERIFIED": LITHE["verified"]} | LITHE.constants("ERR_")
)
Size = enum.IntEnum("Size", LITHE.constants("SIZE_"))


@dataclass(frozen=True)
class Function:
    """After the scheme come the outputs, the inputs and the workspace, each with its length.

    A function of another shape gives its `order`. There, "state" is a pointer with no length, and
    "hash" is an int, given as four bytes. Each of `streams` is passed as a sink or a source over
    its buffer, which fails beyond the buffer's end.
    """

    outputs: dict[str, Size | None]
    inputs: tuple[str, ...]
    work: Size | None
    order: tuple[str, ...] = ()
    success: Code = Code.OK
    streams: tuple[str, ...] = ()

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.order or ("scheme", *self.outputs, *self.inputs, "work")

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(name for name in self.parameters if name != "scheme")


_KEYS = {"pk": Size.PUBLIC_KEY, "sk": Size.SECRET_KEY}
_SIG = {"sig": Size.SIGNATURE}
_PK = {"pk": Size.PUBLIC_KEY}

# Those that do a whole job in one call.
FUNCTIONS = {
    "keygen": Function(_KEYS, ("seed",), Size.KEYGEN_WORK),
    "sign": Function(_SIG, ("msg", "ctx", "sk", "rnd"), Size.SIGN_WORK),
    "verify": Function({}, ("sig", "msg", "ctx", "pk"), Size.VERIFY_WORK),
    "sign_mu": Function(_SIG, ("mu", "sk", "rnd"), Size.SIGN_WORK),
    "verify_mu": Function({}, ("sig", "mu", "pk"), Size.VERIFY_WORK),
    "prepare_public_key": Function(
        {"prepared": Size.PREPARED_PUBLIC_KEY}, ("pk",), Size.PREPARE_WORK
    ),
    "prepare_secret_key": Function(
        {"prepared": Size.PREPARED_SECRET_KEY}, ("sk",), Size.PREPARE_WORK
    ),
    "check_prepared_key": Function({}, ("prepared",), Size.PREPARE_WORK),
    "sign_prepared": Function(_SIG, ("msg", "ctx", "prepared", "rnd"), Size.SIGN_PREPARED_WORK),
    "verify_prepared": Function({}, ("sig", "msg", "ctx", "prepared"), Size.VERIFY_PREPARED_WORK),
    "sign_prepared_mu": Function(_SIG, ("mu", "prepared", "rnd"), Size.SIGN_PREPARED_WORK),
    "verify_prepared_mu": Function({}, ("sig", "mu", "prepared"), Size.VERIFY_PREPARED_WORK),
    "sign_seed": Function(_SIG, ("msg", "ctx", "seed", "rnd"), Size.SIGN_SEED_WORK),
    "sign_seed_mu": Function(_SIG, ("mu", "seed", "rnd"), Size.SIGN_SEED_WORK),
    "check_secret_key": Function({}, ("sk",), Size.KEY_WORK),
    "public_from_secret": Function(_PK, ("sk",), Size.KEY_WORK),
    "public_from_seed": Function(_PK, ("seed",), Size.KEY_WORK),
    "sign_checked": Function(_SIG, ("msg", "ctx", "sk", "pk", "rnd"), Size.SIGN_WORK),
    "test_key_pair": Function({}, ("pk", "sk"), Size.PAIR_TEST_WORK),
    "self_test": Function({}, (), Size.SELF_TEST_WORK),
    "sign_hardened": Function(_SIG, ("mu", "sk", "rnd"), Size.SIGN_WORK),
    "verify_hardened": Function({}, ("sig", "mu", "pk"), Size.VERIFY_WORK, success=Code.VERIFIED),
    "tr_of_key": Function({"tr": None}, ("seed",), Size.KEYGEN_TO_WORK),
}

# Those that need no buffer for a key or a signature. They cannot zero what a sink has taken.
STREAMING = {
    "sign_to": Function(_SIG, ("mu", "sk", "rnd"), Size.SIGN_TO_WORK, streams=("sig",)),
    "sign_in_place": Function({}, ("mu", "sk", "rnd"), Size.SIGN_IN_PLACE_WORK),
    "keygen_to": Function(_KEYS, ("seed",), Size.KEYGEN_TO_WORK, streams=("pk", "sk")),
    "verify_from": Function(
        {}, ("sig", "mu", "pk", "tr"), Size.VERIFY_FROM_WORK, streams=("sig", "pk")
    ),
}
STREAMING["verify_from_hardened"] = replace(STREAMING["verify_from"], success=Code.VERIFIED)

# In the order of the switch in driver.c.
CALLS = FUNCTIONS | {
    "sign_start": Function({}, ("mu", "sk", "rnd"), Size.SIGN_STEPS_WORK),
    "sign_step": Function(_SIG, ("sk",), Size.SIGN_STEPS_WORK),
    "sign_abort": Function({}, (), None, ("work",)),
    "mu_init": Function({}, ("ctx", "key"), None, ("state", "scheme", "ctx", "key")),
    "mu_update": Function({}, ("piece",), None, ("state", "piece")),
    "mu_finish": Function({"mu": None}, (), None, ("state", "mu")),
    "mu_of_digest": Function(
        {"mu": None},
        ("hash", "digest", "ctx", "key"),
        None,
        ("state", "scheme", "mu", "hash", "digest", "ctx", "key"),
    ),
    "check_public_key": Function({}, ("pk",), None, ("scheme", "pk")),
    "sign_unhashed_for_test_vectors": FUNCTIONS["sign"],
    **STREAMING,
}
_FIXED_BYTES = {
    "tr": LITHE["tr bytes"],
    "mu": LITHE["mu bytes"],
    "state": LITHE.ffi.sizeof("lithe_mu_state"),
}


@dataclass(frozen=True)
class Buffer:
    """Bytes at `offset` past an 8-byte boundary, or a NULL pointer with the length of `data`."""

    data: bytes
    offset: int = 0
    null: bool = False


@dataclass(frozen=True)
class Result:
    code: Code
    outputs: dict[str, bytes]
    work: bytes
    """The workspace or the state."""
    stack: bytes
    """What the call left below the stack pointer. Empty on the host."""
    registers: bytes
    """The scratch registers, integer and FP, as it left them. Empty on the host."""
    cycles: int
    """Modelled. 0 on the host."""


class Reply(NamedTuple):
    code: int
    buffers: list[bytes]
    stack: bytes = b""
    registers: bytes = b""
    cycles: int = 0


class Library(abc.ABC):
    """One row of implementations.txt, built and ready to call."""

    @abc.abstractmethod
    def size(self, s: Scheme | None, item: int) -> int:
        """lithe_size."""

    @abc.abstractmethod
    def macro_size(self, s: Scheme, item: Size) -> int:
        """The same from the LITHE_..._BYTES macros."""

    @abc.abstractmethod
    def error_text(self, code: int) -> str:
        """lithe_error_text."""

    @abc.abstractmethod
    def _invoke(self, name: str, s: Scheme | None, buffers: list[Buffer]) -> Reply:
        """Makes the call, and fails if it writes outside a buffer."""

    def scratch(self, name: str, s: Scheme) -> dict[str, bytes]:
        """A function's outputs and workspace, at their documented sizes and full of FILL."""
        function = CALLS[name]
        items = function.outputs | {"work": function.work}
        return {
            key: FILL * (_FIXED_BYTES.get(key) or self.macro_size(s, items[key]))
            for key in function.arguments
            if key not in function.inputs and (key in _FIXED_BYTES or items[key] is not None)
        }

    def call(self, name: str, s: Scheme | None, **arguments: bytes | Buffer) -> Result:
        """Calls lithe_NAME. `ctx` and `rnd` default to empty."""
        function = CALLS[name]
        assert set(arguments) <= set(function.arguments)
        given = {"ctx": b"", "rnd": b"", **(self.scratch(name, s) if s else {}), **arguments}
        values = [given[argument] for argument in function.arguments]
        buffers = [value if isinstance(value, Buffer) else Buffer(value) for value in values]
        code, contents, *traces = self._invoke(name, s, buffers)
        after = dict(zip(function.arguments, contents, strict=True))
        for argument, buffer in zip(function.arguments, buffers, strict=True):
            if argument in function.inputs and not buffer.null:
                assert after[argument] == buffer.data, f"lithe_{name} wrote to {argument}"
        outputs = {argument: after[argument] for argument in function.outputs}
        return Result(Code(code), outputs, after.get("work", after.get("state")), *traces)

    def output(self, name: str, s: Scheme, **arguments: bytes | Buffer) -> bytes:
        """The outputs, joined, of a call that must succeed."""
        result = self.call(name, s, **arguments)
        assert result.code == CALLS[name].success, f"lithe_{name} returned {result.code!r}"
        return b"".join(result.outputs.values())

    def keygen(self, s: Scheme, seed: bytes) -> tuple[bytes, bytes]:
        keys = self.output("keygen", s, seed=seed)
        return keys[: s.pk_bytes], keys[s.pk_bytes :]

    def accepts(self, name: str, s: Scheme, **arguments: bytes | Buffer) -> bool:
        """The verdict of a verification, which must give no other error."""
        code = self.call(name, s, **arguments).code
        assert code in (CALLS[name].success, Code.SIGNATURE), f"lithe_{name} returned {code!r}"
        return code != Code.SIGNATURE
