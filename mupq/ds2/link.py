"""Requests to one signer over a serial port, or anything like one."""

import random
import re
import struct
from typing import Protocol

from mupq.base.errors import LitheError
from mupq.ds2 import frames, library
from mupq.ds2.frames import Frame
from mupq.ds2.library import Ds2Error

_GREETINGS = 3
_STALE_BYTES = 1 << 15  # more than what is left of any reply to an earlier session
_REFUSALS = {
    frames.DAMAGED: "it received a damaged or truncated frame",
    frames.OVERSIZED: "it received an oversized frame",
    frames.SEQUENCE: "it received a frame out of sequence: one was replayed, reordered or lost",
    frames.NO_SESSION: "it was reset, and has lost the pass",
    frames.OTHER_VERSION: "its firmware speaks another version of the protocol",
    frames.NOT_APPROVED: "its policy does not approve the message",
}


class Port(Protocol):
    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int, /) -> bytes:
        """Gives no bytes once its timeout has passed."""

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class _Silence(Ds2Error):
    pass


def _refusal(payload: bytes) -> Ds2Error:
    code, culprit = struct.unpack("bb", payload[:2].ljust(2, b"\xff"))
    if code < 0:
        return library.signer_error(code, culprit)
    return Ds2Error(_REFUSALS.get(code, f"it reported the unknown error {code}"), code)


class Link:
    """After an error, the next exchange opens a new session."""

    def __init__(self, port: Port, *, seed: int | None = None) -> None:
        """`seed` fixes the sequence numbers, for measurements that repeat exactly."""
        self.port = port
        self.sent = self.received = 0  # bytes on the line
        self._numbers = random.Random(seed)
        self._sequence: int | None = None  # of the next frame, within a session
        self._unread = b""

    def exchange(self, kind: int, request: bytes) -> bytes:
        sequence, self._sequence = self._sequence, None
        sequence = self._greet() if sequence is None else sequence
        last = max(len(request) - 1, 0) // frames.MAX_PAYLOAD * frames.MAX_PAYLOAD
        for start in range(0, last, frames.MAX_PAYLOAD):
            piece = request[start : start + frames.MAX_PAYLOAD]
            self._write(Frame(kind | frames.MORE, sequence, piece).encode())
            self._expect(sequence + 1, frames.ACK)
            sequence += 2
        self._write(Frame(kind, sequence, request[last:]).encode())

        reply = b""
        for _ in range(library.longest_reply() // frames.MAX_PAYLOAD + 1):
            sequence += 1
            frame = self._expect(sequence, frames.REPLY, frames.REPLY | frames.MORE)
            reply += frame.payload
            if frame.type == frames.REPLY:
                self._sequence = sequence + 1
                return reply
        raise Ds2Error("its reply is longer than any in the protocol", frames.OVERSIZED)

    def _greet(self) -> int:
        """Tries again if the signer was starting, or still answering an earlier session."""
        for _ in range(_GREETINGS):
            sequence = self._numbers.getrandbits(32)
            self._write(
                frames.END + Frame(frames.HELLO, sequence, bytes([frames.VERSION])).encode()
            )
            try:
                self._await_greeting((sequence + 1) % 2**32)
            except _Silence:
                continue
            return sequence + 2
        raise Ds2Error(
            "no DS2 signer answers; check the port, the wiring and the firmware, "
            "and unplug a board once after its first flash"
        )

    def _await_greeting(self, sequence: int) -> None:
        limit = self.received + _STALE_BYTES
        while self.received < limit:
            try:
                frame = self._read_frame()
            except Ds2Error as error:
                if error.code not in (frames.DAMAGED, frames.OVERSIZED):
                    raise
                continue
            if frame.sequence == sequence:
                if frame.type == frames.ERROR:
                    raise _refusal(frame.payload)
                return
        raise _Silence("")

    def _expect(self, sequence: int, *types: int) -> Frame:
        frame = self._read_frame()
        if frame.type == frames.ERROR:
            raise _refusal(frame.payload)
        if frame.sequence != sequence % 2**32 or frame.type not in types:
            text = "it sent a frame out of sequence: one was replayed, reordered or lost"
            raise Ds2Error(text, frames.SEQUENCE)
        return frame

    def _write(self, data: bytes) -> None:
        self.port.write(data)
        self.sent += len(data)

    def _read_frame(self) -> Frame:
        while frames.END not in self._unread:
            partial, self._unread = self._unread, b""
            if len(partial) > frames.MAX_WIRE_BYTES:
                raise Ds2Error("it sent an oversized frame", frames.OVERSIZED)
            self._unread = partial + self._read_more(partial)
        wire, _, self._unread = self._unread.partition(frames.END)
        return frames.decode(wire)

    def _read_more(self, partial: bytes) -> bytes:
        failure: LitheError = _Silence(
            "it fell silent within a frame" if partial else "it fell silent"
        )
        try:
            if data := self.port.read(self.port.in_waiting or 1):
                self.received += len(data)
                return data
        except LitheError as error:
            failure = error
        # A board that faults, or whose generator fails, says why in plain text and halts.
        if last_words := re.search(rb"ERROR:? ([ -~]+)", partial):
            raise Ds2Error(f"it halted: {last_words[1].decode()}")
        raise failure
