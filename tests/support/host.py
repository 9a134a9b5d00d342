"""A portable row on the host, under ASan and UBSan, in a process of its own (driver.c)."""

import atexit
import contextlib
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from mupq.base.paths import FIRMWARE
from mupq.conformance.fips204 import Scheme
from tests.support import toolchain
from tests.support.api import CALLS, GUARD, MACRO_SIZES, STREAMS, Buffer, Library, Reply, Size
from tests.support.stubs import LINK_FLAG, Stub
from tests.support.toolchain import SANITIZERS

DRIVER = Path(__file__).with_name("driver.c")
QUERY_SIZE, QUERY_MACRO_SIZE, QUERY_ERROR_TEXT = range(100, 103)


def _words(*values: int) -> bytes:
    return struct.pack(f"={len(values)}i", *values)


def _lead(buffer: Buffer) -> bytes:
    # ASan lets a program read one byte of an empty block, so an empty buffer ends a longer one.
    return GUARD * (buffer.offset + (0 if buffer.data else 8))


class HostLibrary(Library):
    def __init__(self, impl: str, flags: Sequence[str] = (), stub: Stub | None = None) -> None:
        host, includes = toolchain.HOST, toolchain.includes(impl)
        files = [
            *toolchain.library_objects(host, impl, "portable", [*SANITIZERS, *flags]),
            *toolchain.objects(
                host, [DRIVER, MACRO_SIZES, STREAMS], [*SANITIZERS, *includes, f"-I{FIRMWARE}"]
            ),
            *(stub.objects(host) if stub else ()),
        ]
        link = [*SANITIZERS, LINK_FLAG] if stub else SANITIZERS
        self._program = toolchain.link_host(files, flags=link)
        self._process = self._start()
        atexit.register(self.close)

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        return subprocess.Popen([self._program], stdin=pipe, stdout=pipe, stderr=pipe)

    def close(self) -> None:
        self._process.communicate()

    def _read(self, length: int) -> bytes:
        assert self._process.stdout
        data = self._process.stdout.read(length)
        if len(data) < length:
            dead, self._process = self._process, self._start()
            report = dead.communicate()[1].decode(errors="replace")
            raise AssertionError(f"{self._program} ended with status {dead.returncode}\n{report}")
        return data

    def _request(self, command: int, s: Scheme | None, body: bytes) -> int:
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # _read gives the cause
            self._process.stdin.write(_words(command, s.id if s else 0) + body)
            self._process.stdin.flush()
        return int(struct.unpack("=i", self._read(4))[0])

    def size(self, s: Scheme | None, item: int) -> int:
        return self._request(QUERY_SIZE, s, _words(item))

    def macro_size(self, s: Scheme, item: Size) -> int:
        return self._request(QUERY_MACRO_SIZE, s, _words(item))

    def error_text(self, code: int) -> str:
        return self._read(self._request(QUERY_ERROR_TEXT, None, _words(code))).decode("ascii")

    def _invoke(self, name: str, s: Scheme | None, buffers: list[Buffer]) -> Reply:
        body = _words(len(buffers))
        for b in buffers:
            body += _words(b.null, len(_lead(b)), len(b.data)) + _lead(b) + b.data
        code = self._request(list(CALLS).index(name), s, body)
        blocks = [(self._read(len(_lead(b))), self._read(len(b.data))) for b in buffers]
        for argument, b, (lead, _) in zip(CALLS[name].arguments, buffers, blocks, strict=True):
            assert lead == _lead(b), f"lithe_{name} wrote before {argument}"
        return Reply(code, [data for _, data in blocks])
