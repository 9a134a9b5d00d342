"""Any row on a simulated core, in strict mode, with guard bytes round each buffer.

ARMv6-M rows run on the Cortex-M0+, and the others on the Cortex-M4.
"""

from collections.abc import Sequence
from pathlib import Path

from mupq.conformance.fips204 import Scheme
from mupq.sim import Machine, boards
from mupq.sim.image import Image
from tests.support import toolchain
from tests.support.api import CALLS, GUARD, MACRO_SIZES, Buffer, Library, Reply, Size
from tests.support.stubs import LINK_FLAG, Stub

KEPT = ("size", "error_text", "ml_dsa_44", "ml_dsa_65", "ml_dsa_87")
FENCE = GUARD * 64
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
        keccak = keccak or ("armv7em" if core == toolchain.ARM else "armv6m")
        own = toolchain.cross(compiler, core)
        files = [
            *toolchain.library_objects(own, impl, keccak, flags),
            *toolchain.objects(core, [MACRO_SIZES], toolchain.includes(impl)),
            *toolchain.objects(own, more, [*toolchain.row_flags(impl), *flags]),
            *(stub.objects(core) if stub else ()),
        ]
        if "-flto" in flags:
            kept = [f"-Wl,-u,lithe_{name}" for name in (*CALLS, *KEPT)]
            image = toolchain.link_lto(compiler, core, files, [*flags, *kept])
        else:
            image = toolchain.link_arm(files, flags=[LINK_FLAG] if stub else [], compiler=core)
        # Code that is unrolled past the small part's flash runs on the Cortex-M4 instead.
        small = core == toolchain.ARMV6M and not Image(image).misfit(boards.find("nucleo-g031k8"))
        self.machine = Machine(image, "nucleo-g031k8", ram=32768) if small else Machine(image)

    def _scheme(self, s: Scheme | None) -> int:
        return self.machine.symbol("lithe_" + s.name.lower().replace("-", "_")) if s else 0

    def size(self, s: Scheme | None, item: int) -> int:
        return self.machine.call("lithe_size", self._scheme(s), item % 2**32).value

    def macro_size(self, s: Scheme, item: Size) -> int:
        address = self.machine.symbol("macro_sizes") + 4 * (len(Size) * (s.id - 1) + item)
        return int.from_bytes(self.machine.read(address, 4), "little")

    def error_text(self, code: int) -> str:
        address = self.machine.call("lithe_error_text", code % 2**32).value
        return self.machine.read(address, 256).partition(b"\0")[0].decode("ascii")

    def _invoke(self, name: str, s: Scheme | None, buffers: list[Buffer]) -> Reply:
        machine, edge = self.machine, len(FENCE)
        machine.release()
        blocks = [machine.alloc(FENCE + b.data + FENCE, offset=b.offset) for b in buffers]
        passed = {"scheme": [self._scheme(s)]}
        for argument, b, block in zip(CALLS[name].arguments, buffers, blocks, strict=True):
            pointer = 0 if b.null else block + edge
            special = {"state": [pointer], "hash": [int.from_bytes(b.data[:4], "little")]}
            passed[argument] = special.get(argument, [pointer, len(b.data)])
        words = [word for parameter in CALLS[name].parameters for word in passed[parameter]]
        call = machine.call(f"lithe_{name}", *words)
        registers = b"".join(machine.register(r).to_bytes(4, "little") for r in SCRATCH)
        contents = []
        for argument, b, block in zip(CALLS[name].arguments, buffers, blocks, strict=True):
            data = bytes(machine.read(block, len(b.data) + 2 * edge))
            assert data[:edge] == data[-edge:] == FENCE, f"lithe_{name} wrote outside {argument}"
            contents.append(data[edge:-edge])
        return Reply(call.value, contents, call.stack_bytes, registers, call.cycles)
