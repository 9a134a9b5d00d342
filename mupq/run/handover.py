"""The serial line while a flasher runs.

A flasher resets the board some time before it exits, and may let the old image run before that.
So no run is ordered until it has gone: an image that asks is told to ask again. Others start by
themselves, and of their output only that of the last start is kept.
"""

import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from mupq.run import protocol

SETTLE = 2.0  # seconds after the flasher, within which a new image has surely spoken
_POLL = 0.005

_ASKS = re.compile(rb"want 0\r?\n")
# All that comes before the end of a match is from an earlier start, or has been answered.
_NEW_START = re.compile(_ASKS.pattern + rb"|(?=={5}\r?\n)|#\r?\n(?=[^#]*ERROR)")
_UNORDERED = re.compile(rb"={5}|ERROR")


class FlashedPort:
    """Runs `flash` while it listens on `port`. Reads then give the new image's output."""

    def __init__(self, port: protocol.Port, flash: Callable[[], None]) -> None:
        self._port, self._heard = port, b""
        over = threading.Event()
        # The flasher stays in this thread, where Ctrl-C ends it.
        with ThreadPoolExecutor(1) as pool:
            listener = pool.submit(self._listen, lambda: not over.is_set())
            try:
                flash()
            finally:
                over.set()
        listener.result()
        # What has started by itself may be the old image, if the new one is yet to speak.
        deadline = time.monotonic() + SETTLE
        self._listen(lambda: bool(_UNORDERED.search(self._heard)) and time.monotonic() < deadline)

    def _listen(self, goes_on: Callable[[], bool]) -> None:
        while True:
            if waiting := self._port.in_waiting:
                heard = self._heard + self._port.read(waiting)
                if _ASKS.search(heard):
                    self._port.write(protocol.NOT_YET)
                self._heard = heard[max((m.end() for m in _NEW_START.finditer(heard)), default=0) :]
            if not goes_on():
                return
            time.sleep(_POLL)

    @property
    def in_waiting(self) -> int:
        return len(self._heard) or self._port.in_waiting

    def read(self, size: int = 1, /) -> bytes:
        data, self._heard = self._heard[:size], self._heard[size:]
        return data or self._port.read(size)

    def write(self, data: bytes, /) -> int | None:
        return self._port.write(data)

    def close(self) -> None:
        self._port.close()
