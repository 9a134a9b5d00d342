"""The host's side of the UART protocol, which docs/commands.md describes."""

import itertools
import os
import re
import struct
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from mupq.base.errors import LitheError
from mupq.catalog.inputs import Input

VERSION = 1

# Output is cut off at the first figure plus the second for each round.
_OUTPUT_BYTES = 1 << 20
_ROUND_BYTES = 4096

# A board with no random generator asks for each word under this number.
_RANDOM_REQUEST = 999_999_999

# A request for a piece of what the host holds adds 10,000 times its offset, and its length.
_PIECE_REQUESTS = range(100_000_000, 200_000_000)

_WRONG_IMAGE = "the board runs another image, so flashing has failed"
_NO_START = "no run started"
_START = re.compile(r"={5}$")
_ROUNDS = re.compile(r"rounds (\d{1,10})")
_REQUEST = re.compile(r"want (\d{1,9})$")


class Port(Protocol):
    """The part of a pyserial port that is used. An empty read means that time ran out."""

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int = ..., /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def close(self) -> None: ...


class DeviceError(LitheError):
    """The firmware printed a line with ERROR, which common/cpu/fault.h may have made."""

    def __init__(self, line: str) -> None:
        super().__init__(f"the target reports: {line.removeprefix('ERROR').strip()}")
        self.registers = {n: int(v, 16) for n, v in re.findall(r"\b(pc|sp) 0x([0-9a-f]+)", line)}
        self.out_of_stack = "stack overflow" in line or "the stack is full" in line
        self.crashed = bool(re.search("fault: |an assertion failed|called exit or abort", line))


class NoStart(LitheError):
    """The port fell silent before any run had started."""


@dataclass(frozen=True)
class Order:
    """What the host asks of an image."""

    rounds: int
    inputs: Sequence[Input] = ()
    marks_per_round: int = 1  # lines `+`
    held: bytes = b""  # for the image to read in pieces

    def payload(self, number: int, token: bytes) -> bytes:
        """What `want NUMBER` asks for."""
        return bytes(self.inputs[number - 1]) if number else struct.pack("<I", self.rounds) + token


@dataclass(frozen=True)
class Transcript:
    """The lines of one run, between its markers."""

    lines: list[str]

    def fields(self, name: str) -> list[str]:
        """The rest of each line whose first word is `name`."""
        found = (re.fullmatch(rf"{name} ([0-9a-f]+)", line) for line in self.lines)
        return [match[1] for match in found if match]

    def values(self, label: str, count: int) -> list[int]:
        """The numbers that follow a label, which must appear `count` times."""
        values = [b for a, b in zip(self.lines, self.lines[1:], strict=False) if a == label]
        if len(values) != count or not all(value.isdecimal() for value in values):
            raise LitheError(f"expected {count} numbers under '{label}', got {values}")
        return [int(value) for value in values]

    @property
    def heard_host(self) -> bool:
        return bool(self.fields("token"))

    @property
    def rounds(self) -> int:
        return int(self.fields("rounds")[0])


def answer(number: int, payload: bytes) -> bytes:
    """The reply to `want NUMBER`. Its first line feed ends any noise before it."""
    return b"\n" + (payload + struct.pack("<I", zlib.crc32(payload, number))).hex().encode() + b"\n"


# The answer to `want 0` that makes an image ask again: all ones in place of the rounds.
NOT_YET = answer(0, b"\xff" * 8)


class _Reader:
    def __init__(self, port: Port, limit: int, timeout: float | None) -> None:
        self._port, self._limit, self._timeout = port, limit, timeout
        self._tail = b""
        self._progress = time.monotonic()

    def note_progress(self) -> None:
        self._progress = time.monotonic()

    def failure(self, what: str, kind: type[LitheError] = LitheError) -> LitheError:
        tail = self._tail.decode("ascii", "replace").strip()
        shown = f"its last output was {tail!r}" if tail else "it sent nothing: check its TX wire"
        return kind(f"{what}; {shown}")

    def lines(self) -> Iterator[str]:
        """Ends when the port falls silent."""
        pending, received = bytearray(), 0
        while data := self._port.read(self._port.in_waiting or 1):
            self._tail = (self._tail + data)[-160:]
            received += len(data)
            if received > self._limit:
                raise self.failure(f"the target sent more than the limit of {self._limit:,} bytes")
            pending += data
            if b"\n" in data:
                *whole, pending = pending.split(b"\n")
                yield from (line.decode("latin-1").removesuffix("\r") for line in whole)
            if self._timeout and time.monotonic() - self._progress > self._timeout:
                raise self.failure(f"the target made no progress for {self._timeout:g} s")


def _check_errors(lines: list[str]) -> None:
    for line in lines:
        if "ERROR" in line:
            raise DeviceError(line)


def _check_set_up(previous: str, line: str) -> None:
    """A board that fails in its set-up opens no run. Its checksum covers only the error, with the
    line feed that a fault sends first, which tells it from noise and from the end of an old run."""
    if error := re.search("ERROR.*", previous):
        texts = (f"{lead}{error[0]}\n".encode("latin-1") for lead in ("", "\n"))
        if any(line == f"crc {zlib.crc32(text):08x}" for text in texts):
            raise DeviceError(error[0])


def _check_sums(lines: list[str]) -> None:
    block: list[str] = []
    for line in [*lines, "+"]:
        if line != "+":
            block.append(line)
            continue
        text = "".join(f"{covered}\n" for covered in block[:-1])
        if block[-1:] != [f"crc {zlib.crc32(text.encode('latin-1')):08x}"]:
            raise LitheError(f"the serial line damaged the output: bad checksum on {block[-8:]}")
        block = []


def _check_header(run: Transcript, build_id: str) -> None:
    if run.fields("protocol") != [str(VERSION)]:
        raise LitheError(f"the image speaks protocol {run.fields('protocol')}, not {VERSION}")
    if run.fields("image") != [build_id]:
        raise LitheError(_WRONG_IMAGE)


def converse(
    port: Port,
    order: Order | None,
    *,
    build_id: str = "",
    timeout: float | None = None,
    expected_bytes: int = 0,
) -> Transcript:
    """Serves one run of an image and returns its checked output.

    Noise and the output of earlier runs are passed over. Without an order the image is one of
    test vectors, which asks nothing and has no checksums. `timeout` bounds the seconds from one
    line of the run to the next. `expected_bytes` raises the limit on output.
    """
    token = os.urandom(4)
    limit = _OUTPUT_BYTES + _ROUND_BYTES * (order.rounds if order else 0) + expected_bytes
    reader = _Reader(port, limit, timeout)
    lines: list[str] | None = None  # None outside a run
    ours = False
    rounds: int | None = None  # as the firmware announced them
    marks = 0
    silence = _NO_START

    for previous, line in itertools.pairwise(itertools.chain([""], reader.lines())):
        if not ours:
            _check_set_up(previous, line)
        if request := _REQUEST.search(line):
            number = int(request[1])
            if number == _RANDOM_REQUEST:
                port.write(answer(number, os.urandom(4)))
            elif order and ours and number in _PIECE_REQUESTS:
                offset, length = divmod(number - _PIECE_REQUESTS.start, 10_000)
                port.write(answer(number, order.held[offset : offset + length]))
            elif order and number <= len(order.inputs) and (ours or number == 0):
                port.write(answer(number, order.payload(number, token)))
        elif _START.search(line):
            lines, ours, silence = [], False, "the target fell silent"
            rounds, marks = None, 0
        elif lines is None:
            continue
        elif line != "#":
            lines.append(line)
            ours = ours or line == f"token {token.hex()}"
            reader.note_progress()
            rounds = int(found[1]) if (found := _ROUNDS.fullmatch(line)) else rounds
            marks += line == "+"
            if order and ours and rounds is not None and marks > rounds * order.marks_per_round:
                raise reader.failure(
                    f"the target went on past the {rounds} rounds that it announced"
                )
        else:
            run, lines = Transcript(lines), None
            if order and not ours and run.heard_host:
                silence = "no new run started"
            elif order and not ours and run.fields("image") != [build_id]:
                silence = _WRONG_IMAGE
            else:
                _check_errors(run.lines)
                if order:
                    _check_sums(run.lines)
                    _check_header(run, build_id)
                return run
    raise reader.failure(silence, NoStart if silence == _NO_START else LitheError)
