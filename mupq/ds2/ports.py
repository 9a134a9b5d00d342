"""Signers that have a file for their flash: a simulated board, or a process on the host."""

import contextlib
import os
import select
import sys
from collections.abc import Sequence
from pathlib import Path

from mupq.base import process
from mupq.ds2 import library, store
from mupq.ds2.library import Ds2Error
from mupq.sim import SimulatedPort, programming

_PATIENCE = 1.0  # in the board's seconds, which pass only while it waits for input
_SERVE = "import ctypes, os, sys; ctypes.CDLL(sys.argv[1]).ds2_serve(os.fsencode(sys.argv[2]))"


class BoardPort(SimulatedPort):
    """With no `seed`, its generator draws from the operating system."""

    def __init__(
        self,
        elf: Path,
        platform: str,
        path: Path,
        *,
        seed: int | None = None,
        clock: int | None = None,
    ) -> None:
        self._store = store.claim(path)
        try:
            board = programming.with_store(platform, self._store)
            super().__init__(elf, board, seed=seed, timeout=_PATIENCE, clock=clock)
        except BaseException:
            self._store.close()
            raise
        self._engine = self._system.cpu.engine
        self._top = self._system.cpu.read_words(board.flash.start, 1)[0]
        self._engine.lowest_sp = self._top

    @property
    def stack_bytes(self) -> int:
        """The deepest that the stack has been since reset."""
        return self._top - int(self._engine.lowest_sp)

    def close(self) -> None:
        super().close()
        self._store.close()


class ProcessPort:
    in_waiting = 1 << 16  # read gives what there is

    def __init__(self, path: Path, timeout: float, program: Sequence[str | Path] = ()) -> None:
        """`program` takes the store as its last argument. The default is our own signer."""
        program = program or [sys.executable, "-I", "-S", "-c", _SERVE, library.shared_library()]
        self._timeout, self._cleanup = timeout, contextlib.ExitStack()
        with store.claim(path) as claimed:  # the lock passes to the child
            self._child = self._cleanup.enter_context(
                process.started(
                    [*program, path],
                    cure="build it first",
                    bufsize=0,
                    stdin=process.PIPE,
                    stdout=process.PIPE,
                    pass_fds=[claimed.fileno()],
                )
            )
        assert self._child.stdin and self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout

    def read(self, size: int) -> bytes:
        ready, _, _ = select.select([self._output], [], [], self._timeout)
        return os.read(self._output.fileno(), size) if ready else b""

    def write(self, data: bytes) -> int:
        try:
            return self._input.write(data)
        except BrokenPipeError:
            raise Ds2Error("its process has ended") from None

    def close(self) -> None:
        self._cleanup.close()
