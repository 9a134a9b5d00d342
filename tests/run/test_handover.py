"""What the host makes of a board that speaks while its flasher is still running."""

import threading

import pytest

from mupq.base.errors import LitheError
from mupq.run import handover, protocol

ASK = b"want 0\n"
OLD_RUN = b"=====\nold\n#\n"
OLD_ERROR = b"ERROR old\ncrc 0\n#\n"


class Line:
    """Gives one chunk at each read."""

    def __init__(self, *chunks):
        self.chunks, self.written, self.drained = list(chunks), [], threading.Event()

    @property
    def in_waiting(self):
        if not self.chunks:
            self.drained.set()
        return len(self.chunks[0]) if self.chunks else 0

    def read(self, _size):
        return self.chunks.pop(0) if self.chunks else b""

    def write(self, data):
        self.written.append(data)


@pytest.mark.parametrize(
    ("chunks", "kept", "answers"),
    [
        ([ASK] * 9, b"", 9),
        ([b"\xffwan", b"t 0\r", b"\nwant"], b"want", 1),
        ([OLD_RUN, OLD_ERROR, ASK], b"", 1),
        ([OLD_RUN, b"=====\nvectors"], b"=====\nvectors", 0),
        ([OLD_RUN, b"ERROR new\n"], b"ERROR new\n", 0),
    ],
    ids=["requests", "a split request", "an old image", "test vectors", "a failed set-up"],
)
def test_requests_are_put_off_and_only_the_last_start_is_kept(monkeypatch, chunks, kept, answers):
    monkeypatch.setattr(handover, "SETTLE", 0)
    line = Line(*chunks)
    port = handover.FlashedPort(line, line.drained.wait)
    assert port.read(100) == kept
    assert line.written == [protocol.NOT_YET] * answers


def test_an_old_error_gives_way_to_an_image_that_speaks_after_the_flasher(monkeypatch):
    monkeypatch.setattr(handover, "SETTLE", 600)
    line = Line(OLD_ERROR, *[b"\0"] * 20, ASK)
    assert handover.FlashedPort(line, lambda: None).read(100) == b""
    assert line.written == [protocol.NOT_YET]


def test_a_failed_flash_ends_the_listener():
    def fail():
        raise LitheError("no probe")

    before = threading.active_count()
    with pytest.raises(LitheError, match="no probe"):
        handover.FlashedPort(Line(), fail)
    assert threading.active_count() == before
