"""A simulated board behind the interface of a serial port."""

import os
from collections.abc import Sequence
from types import TracebackType

from mupq.sim import boards
from mupq.sim.cpu import MAX_CYCLES
from mupq.sim.faults import Fault, Halted, SimulationError
from mupq.sim.gdb import Debugger, Signal
from mupq.sim.image import Image
from mupq.sim.system import System

_CYCLES_PER_SECOND = 24_000_000  # turns `timeout` into simulated time


class SimulatedPort:
    """Boots `elf` and carries the bytes of its UART, as `serial.Serial` would.

    The board runs only inside `read`, and the host's clock plays no part, so the same reads and
    writes always give the same bytes. `timeout` is simulated time, and passes only while the
    firmware waits for input. A fault, or `max_cycles` without output, is raised once all that
    came before it has been read, the report of the firmware's own fault handler included.
    `seed` fixes the RNG peripheral, which otherwise draws from the operating system.
    `board=None` picks the first board that fits, and `ram` changes the size of its RAM.
    `clock` prices flash as at that many MHz, whatever the firmware sets.
    With `gdb`, it first waits for a debugger on that TCP port of the loopback address.
    """

    def __init__(
        self,
        elf: str | os.PathLike[str],
        board: str | boards.Board | None,
        *,
        seed: int | bytes | None = None,
        strict: bool = True,
        max_cycles: int = MAX_CYCLES,
        timeout: float | None = None,
        ram: int | None = None,
        clock: int | None = None,
        gdb: int | None = None,
    ) -> None:
        image = Image(elf)
        if not isinstance(board, boards.Board):
            board = boards.find(board or image.guess_board().name, ram)
        board.check_clock(clock)
        self.board = board
        self.max_cycles = max_cycles
        self.timeout = timeout
        self.is_open = True
        self._system = System(image, self.board, seed, strict, clock)
        self._failure: SimulationError | None = None
        self._heard_at = 0
        self.image = image
        if gdb is not None:
            self._system.debugger = Debugger(self._system.cpu, gdb)

    @property
    def cycles(self) -> int:
        """Modelled cycles since reset."""
        return self._system.cycles

    @property
    def mhz(self) -> float:
        """The core's clock, as the firmware has set it."""
        return self._system.mhz

    @property
    def baudrate(self) -> float | None:
        """The rate of the last byte sent, if the board's model knows its clocks."""
        return self._system.wiring.baud

    @property
    def fault(self) -> Fault | None:
        """The fault that the firmware is handling, if any."""
        return self._system.fault

    @property
    def backtrace(self) -> Sequence[int]:
        """That of the fault, or else of where the core is."""
        return self.fault.backtrace if self.fault else self._system.cpu.backtrace()

    @property
    def asleep(self) -> bool:
        """Whether the core sleeps, in which state a real STM32 shuts its debugger out."""
        return self._system.asleep

    @property
    def in_waiting(self) -> int:
        return len(self._system.output)

    def read(self, size: int = 1) -> bytes:
        """Up to `size` bytes: fewer if the firmware waits for input or has failed."""
        self._check_open()
        system, output = self._system, self._system.output
        patience = None
        while len(output) < size and self._failure is None:
            if not system.listening:
                patience = None
            elif output:
                break
            elif self.timeout is not None:
                patience = patience or system.cycles + int(self.timeout * _CYCLES_PER_SECOND)
                if system.cycles >= patience:
                    break
            try:
                self._step(patience)
            except SimulationError as failure:
                self._failure = failure
        if self._failure is not None and not output:
            raise self._failure
        data = bytes(output[:size])
        del output[:size]
        return data

    def readline(self) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            try:
                data = self.read(self._system.output.find(b"\n") + 1 or 1)
            except SimulationError:
                if not line:
                    raise
                break
            if not data:
                break
            line += data
        return line

    def write(self, data: bytes) -> int:
        """Queues bytes for the firmware. The receiver never overruns."""
        self._check_open()
        self._system.receive(data)
        self._heard_at = self._system.cycles
        return len(data)

    def flush(self) -> None:
        self._check_open()

    def reset_input_buffer(self) -> None:
        self._system.output.clear()

    def close(self) -> None:
        self.is_open = False
        if self._system.debugger:
            self._system.debugger.close()

    def __enter__(self) -> "SimulatedPort":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _check_open(self) -> None:
        if not self.is_open:
            raise SimulationError("the simulated port is closed")

    def _step(self, patience: int | None) -> None:
        system = self._system
        since = max(system.sent_at, self._heard_at)
        limit = since + self.max_cycles
        if system.cycles < limit and not (system.fault and system.idle):
            system.step(min(limit, patience or limit))
            return
        if system.fault:
            raise system.fault
        cpu, cycles = system.cpu, f"{self.max_cycles:,} cycles"
        if system.listening:
            hang = cpu.hang(f"the firmware has waited {cycles} for input")
        elif system.idle:
            hang = cpu.hang("the firmware has stopped", Halted)
        else:
            hang = cpu.hang(f"the firmware has sent nothing for {cycles}")
        if system.debugger:
            system.debugger.halt(Signal.TIME_LIMIT)
        raise hang
