"""A board under a debugger, by GDB's remote serial protocol (GDB's manual, appendix E)."""

import enum
import re
import select
import socket
import sys
from collections.abc import Callable

from unicorn import arm_const as arm

from mupq.base import paths
from mupq.base.errors import LitheError
from mupq.sim.cpu import REGISTERS, Cpu
from mupq.sim.faults import Cause, Fault, SimulationError
from mupq.sim.native import PC, SP, Kind

_PACKET = re.compile(rb"\$([^#]*)#(..)", re.DOTALL)
_PACKET_BYTES = 0x4000
_INTERRUPT = b"\x03"
_REFUSED = "E01"

# By GDB's names, in the order of its numbers: Unicorn's number, and the bytes.
_CORE = {
    **{f"r{n}": (REGISTERS[n], 4) for n in range(SP)},
    **{name: (number, 4) for name, number in zip(("sp", "lr", "pc"), REGISTERS[SP:], strict=True)},
    "xpsr": (arm.UC_ARM_REG_XPSR, 4),
}
_FPU = {f"d{n}": (arm.UC_ARM_REG_D0 + n, 8) for n in range(16)} | {
    "fpscr": (arm.UC_ARM_REG_FPSCR, 4)
}
_TYPES = {"sp": "data_ptr", "pc": "code_ptr"} | {f"d{n}": "ieee_double" for n in range(16)}


class Signal(enum.IntEnum):
    """Why the core has stopped, by GDB's numbers."""

    INTERRUPT = 2
    ILLEGAL = 4
    TRAP = 5
    ARITHMETIC = 8
    BUS = 10
    SEGMENTATION = 11
    TIME_LIMIT = 24

    @classmethod
    def of(cls, fault: Fault) -> "Signal":
        return {
            Cause.NONE: cls.TRAP,
            Cause.UNDEFINED: cls.ILLEGAL,
            Cause.STATE: cls.ILLEGAL,
            Cause.NO_FPU: cls.ILLEGAL,
            Cause.UNALIGNED: cls.BUS,
            Cause.DIVIDE_BY_ZERO: cls.ARITHMETIC,
        }.get(fault.cause, cls.SEGMENTATION)


def _accept(port: int, image: str) -> socket.socket:
    """Only this computer may connect, since the protocol has no password."""
    try:
        server = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise LitheError(f"cannot listen for gdb on port {port}: {error.strerror}") from None
    with server:
        where = "{}:{}".format(*server.getsockname())
        steps = f"`directory {paths.ROOT}` and `target remote {where}`"
        print(f"Waiting for gdb: load {image}, then {steps}", file=sys.stderr)
        sys.stderr.flush()
        link = server.accept()[0]
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


class Debugger:
    """Waits for GDB, and gives it the core at reset. Once GDB has left, it does nothing."""

    def __init__(self, cpu: Cpu, port: int) -> None:
        self._cpu = cpu
        self._features = {"m-profile": _CORE} | ({"vfp": _FPU} if cpu.board.core.has_fpu else {})
        self._registers = [r for feature in self._features.values() for r in feature.values()]
        self._replaced: dict[int, int] = {}  # the kind of each instruction with a breakpoint
        self._received, self._signal = b"", Signal.TRAP
        self._fatal: Signal | None = None
        self.stepping = False
        self._link: socket.socket | None = _accept(port, str(cpu.image.path))
        self._serve()

    def halt(self, signal: Signal) -> None:
        """Returns when GDB lets the core go on."""
        self._signal = signal
        if signal not in (Signal.TRAP, Signal.INTERRUPT):
            self._fatal = signal
        self._send(self._status(""))
        self._serve()

    def poll(self) -> None:
        """Halts after a step, or if the user has pressed Ctrl-C in GDB."""
        if self.stepping:
            self.halt(Signal.TRAP)
        elif self._link and select.select([self._link], [], [], 0)[0]:
            self._receive()
        if _INTERRUPT in self._received:
            self._received = self._received.replace(_INTERRUPT, b"")
            self.halt(Signal.INTERRUPT)

    def close(self) -> None:
        """Tells GDB that the program has ended, and whether it was by a fault or a hang."""
        self._send(f"X{self._fatal:02x}" if self._fatal else "W00")
        self._leave()

    def _leave(self) -> None:
        for address in list(self._replaced):
            self._cpu.insn(address).kind = self._replaced.pop(address)
        if self._link:
            self._link.close()
        self._link, self._received, self.stepping = None, b"", False

    def _write(self, data: bytes) -> None:
        try:
            if self._link:
                self._link.sendall(data)
        except OSError:
            self._leave()

    def _send(self, text: str) -> None:
        self._write(b"$%s#%02x" % (text.encode(), sum(text.encode()) % 256))

    def _receive(self) -> None:
        try:
            data = self._link.recv(_PACKET_BYTES) if self._link else b""
        except OSError:
            data = b""
        self._received = self._received[-2 * _PACKET_BYTES :] + data
        if not data:
            self._leave()

    def _serve(self) -> None:
        while self._link:
            if not (found := _PACKET.search(self._received)):
                self._receive()
                continue
            self._received = self._received[found.end() :]
            sound = found[2].lower() == b"%02x" % (sum(found[1]) % 256)
            self._write(b"+" if sound else b"-")
            if sound and self._obey(found[1].decode("latin-1")):
                return

    def _obey(self, packet: str) -> bool:
        """Whether the core is to run."""
        command, rest = packet[:1], packet[1:]
        if command in ("c", "s", "C", "S"):
            self.stepping = command in "sS"
            return True
        if command == "k":
            self._leave()
            raise SimulationError("gdb has killed the program")
        answers: dict[str, Callable[[str], str]] = {
            "?": self._status,
            "D": lambda _: "OK",
            "g": lambda _: "".join(map(self._get, range(len(self._registers)))),
            "p": lambda number: self._get(int(number, 16)),
            "P": self._set,
            "m": self._read,
            "M": self._store,
            "Z": lambda where: self._breakpoint(where, wanted=True),
            "z": lambda where: self._breakpoint(where, wanted=False),
            "q": self._query,
        }
        try:
            self._send(answers[command](rest) if command in answers else "")
        except (ValueError, IndexError, SimulationError):
            self._send(_REFUSED)
        if command == "D":
            self._leave()
        return False

    def _status(self, _: str) -> str:
        return f"S{self._signal:02x}"

    def _query(self, text: str) -> str:
        if text.startswith("Supported"):
            return f"PacketSize={_PACKET_BYTES:x};qXfer:features:read+"
        if not text.startswith(asked := "Xfer:features:read:target.xml:"):
            return ""
        start, length = (int(n, 16) for n in text.removeprefix(asked).split(","))
        part = self._description()[start : start + length]
        return ("m" if len(part) == length else "l") + part

    def _description(self) -> str:
        features = (
            f'<feature name="org.gnu.gdb.arm.{feature}">'
            + "".join(
                f'<reg name="{name}" bitsize="{8 * size}" type="{_TYPES.get(name, "int")}"/>'
                for name, (_, size) in registers.items()
            )
            + "</feature>"
            for feature, registers in self._features.items()
        )
        return f"<target><architecture>arm</architecture>{''.join(features)}</target>"

    def _get(self, index: int) -> str:
        number, size = self._registers[index]
        value = self._cpu.pc if index == PC else self._cpu.get(number)
        return value.to_bytes(size, "little").hex()

    def _set(self, text: str) -> str:
        index, digits = text.split("=")
        number, cpu = self._registers[int(index, 16)][0], self._cpu
        value = int.from_bytes(bytes.fromhex(digits), "little")
        if number == arm.UC_ARM_REG_XPSR:
            cpu.set(arm.UC_ARM_REG_XPSR_NZCVQG, value)
        elif number != REGISTERS[PC]:
            cpu.set(number, value)
        if number in (REGISTERS[SP], REGISTERS[PC]):
            cpu.jump(value if number == REGISTERS[PC] else cpu.pc)
        return "OK"

    def _read(self, text: str) -> str:
        """Not from a peripheral, which a read could change."""
        address, size = (int(n, 16) for n in text.split(","))
        memories = (self._cpu.board.flash, *self._cpu.ram)
        known = 0 <= size <= _PACKET_BYTES and any(m.holds(address, size) for m in memories)
        return self._cpu.read(address, size).hex() if known else _REFUSED

    def _store(self, text: str) -> str:
        where, digits = text.split(":")
        address, data = int(where.partition(",")[0], 16), bytes.fromhex(digits)
        if not any(region.holds(address, len(data)) for region in self._cpu.ram):
            return _REFUSED
        self._cpu.write(address, data)
        return "OK"

    def _breakpoint(self, text: str, *, wanted: bool) -> str:
        kind, address, *_ = (int(n, 16) for n in text.split(","))
        if kind > 1:
            return ""  # a watchpoint
        insn = self._cpu.insn(address := address & ~1)
        if wanted:
            self._replaced.setdefault(address, insn.kind)
            insn.kind = Kind.TRAP
        elif address in self._replaced:
            insn.kind = self._replaced.pop(address)
        return "OK"
