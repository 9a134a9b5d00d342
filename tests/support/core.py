"""Any row on a simulated core, in strict mode, with guard bytes round each buffer.

ARMv6-M rows run on the Cortex-M0+, and the others on the Cortex-M4.
"""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from mupq.catalog import implementations
from mupq.catalog.header import scheme_symbol
from mupq.conformance.fips204 import Scheme
from mupq.run.calls import Caller
from mupq.sim import Machine, boards
from mupq.sim.image import Image
from tests.support import toolchain
from tests.support.api import CALLS, MACRO_SIZES, STREAMS, Buffer, Library, Reply, Size
from tests.support.stubs import LINK_FLAG, Stub

KEPT = ("size", "error_text", "ml_dsa_44", "ml_dsa_65", "ml_dsa_87")
SCRATCH = ("r1", "r2", "r3", "r12", *(f"s{n}" for n in range(16)))

# With no run-time library for the sanitizer, undefined behaviour ends in a fault.
UNDEFINED = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")


class CoreLibrary(Library):
    def __init__(
        self,
        impl: str,
        flags: Sequence[str] = (),
        stub: Stub | None = None,
        keccak: str | None = None,
        more: Sequence[Path] = (),
        compiler: str = "gcc",
        core: toolchain.Flags | None = None,
    ) -> None:
        """`compiler` is gcc or a command of Clang. `core` is GCC's command for it."""
        core = core or toolchain.core_of(impl)
        usual = {toolchain.ARM: "armv7em", toolchain.ARMV6M: "armv6m"}.get(core, "portable")
        keccak = keccak or implementations.find(impl).keccak_beside(usual)
        own = toolchain.cross(compiler, core)
        files = [
            *toolchain.library_objects(own, impl, keccak, flags),
            *toolchain.objects(core, [MACRO_SIZES], toolchain.includes(impl)),
            *toolchain.objects(core, [STREAMS], ["-O2"]),
            *toolchain.objects(own, more, [*toolchain.row_flags(impl), *flags]),
            *(stub.objects(core) if stub else ()),
        ]
        if "-flto" in flags:
            kept = [f"-Wl,-u,lithe_{name}" for name in (*CALLS, *KEPT)]
            kept += ["-Wl,-u,stream_read", "-Wl,-u,stream_write"]
            image = toolchain.link_lto(compiler, core, files, [*flags, *kept])
        else:
            image = toolchain.link_arm(files, flags=[LINK_FLAG] if stub else [], compiler=core)
        # Code that is unrolled past the small part's flash runs on the Cortex-M4 instead.
        small = core == toolchain.ARMV6M and not Image(image).misfit(boards.find("nucleo-g031k8"))
        self.machine = Machine(image, "nucleo-g031k8", ram=32768) if small else Machine(image)

    def _scheme(self, s: Scheme | None) -> int:
        return self.machine.symbol(scheme_symbol(s.name)) if s else 0

    def size(self, s: Scheme | None, item: int) -> int:
        return self.machine.call("lithe_size", self._scheme(s), item % 2**32).value

    def macro_size(self, s: Scheme, item: Size) -> int:
        address = self.machine.symbol("macro_sizes") + 4 * (len(Size) * (s.id - 1) + item)
        return int.from_bytes(self.machine.read(address, 4), "little")

    def error_text(self, code: int) -> str:
        address = self.machine.call("lithe_error_text", code % 2**32).value
        return self.machine.read(address, 256).partition(b"\0")[0].decode("ascii")

    def _invoke(self, name: str, s: Scheme | None, buffers: list[Buffer]) -> Reply:
        caller = Caller(self.machine)
        caller.release()
        placed = [caller.buffer(b.data, offset=b.offset) for b in buffers]
        passed = {"scheme": self._scheme(s)}
        for argument, b, own in zip(CALLS[name].arguments, buffers, placed, strict=True):
            given = dataclasses.replace(own, address=0) if b.null else own
            special = {"state": given.address, "hash": int.from_bytes(b.data[:4], "little")}
            if argument in CALLS[name].streams:
                callback = "stream_read" if argument in CALLS[name].inputs else "stream_write"
                special[argument] = 0 if b.null else caller.stream(callback, own)
            passed[argument] = special.get(argument, given)
        call = caller.call(f"lithe_{name}", *map(passed.get, CALLS[name].parameters))
        registers = b"".join(self.machine.register(r).to_bytes(4, "little") for r in SCRATCH)
        return Reply(
            call.value, list(map(caller.read, placed)), call.stack_bytes, registers, call.cycles
        )
