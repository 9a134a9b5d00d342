"""The host's side of the protocol, against a scripted target."""

import itertools
import zlib

import pytest

from mupq.base.errors import LitheError
from mupq.catalog import inputs
from mupq.run import protocol

IMAGE = "ab" * 20
START = "=" * 26 + "\n"
ORDER = protocol.Order(1, inputs.balanced("ml-dsa-44")[:1])


def run_text(token, body="sign cycles:\n1426025\n", image=IMAGE, version=1):
    head = f"protocol {version}\nimage {image}\n" + (f"token {token}\n" if token else "")
    block = f"{head}rounds 1\n{body}"
    return f"{START}{block}crc {zlib.crc32(block.encode()):08x}\n+\ncrc 00000000\n#\n"


class ScriptedPort:
    """Sends `before`, then what `then` makes of the token in the host's last answer."""

    in_waiting = 0

    def __init__(self, before="want 0\n", then=run_text):
        self.written = []
        self._bytes = self._script(before, then)

    def _script(self, before, then):
        yield from before
        yield from then(self.written[-1][9:17].decode() if self.written else "")

    def read(self, size):
        return "".join(itertools.islice(self._bytes, size)).encode("latin-1")

    def write(self, data):
        self.written.append(data)


def cycles(port, **options):
    return protocol.converse(port, ORDER, build_id=IMAGE, **options).values("sign cycles:", 1)


@pytest.mark.parametrize(
    "before",
    [
        "",
        "nt 0\n",
        "\xff\x00#+=\n\xfe",
        "999\ncrc 12345678\n+\nwant 1\nERROR old\n#\n",
        run_text("00000000", "sign cycles:\n7\n"),
        run_text("", "sign cycles:\n7\n", image="cd" * 20),
        START + "sign cycles:\n7",
    ],
    ids=["clean", "lost bytes", "noise", "a tail", "an old run", "an old image", "a cut run"],
)
def test_what_comes_before_the_run_is_passed_over(before):
    port = ScriptedPort(before + "want 0\n")
    assert cycles(port) == [1426025]
    assert len(port.written) == 1


@pytest.mark.parametrize(
    "then",
    [
        lambda token: run_text(token).replace("\n", "\r\n"),
        lambda token: run_text(token, "debug: a+b == #3\nsign cycles:\n1426025\n"),
        lambda token: run_text(""),
    ],
    ids=["CRLF", "debug prints", "deaf target"],
)
def test_harmless_variations(then):
    assert cycles(ScriptedPort(then=then)) == [1426025]


@pytest.mark.parametrize(
    ("then", "message"),
    [
        (lambda token: run_text(token).replace("1426025", "146025"), "bad checksum"),
        (lambda token: run_text(token).replace("+\n", ""), "bad checksum"),
        (lambda token: run_text(token)[:-30], "fell silent.*sign cycles"),
        (lambda token: run_text(token)[27:], "no run started"),
        (lambda token: run_text(token, "ERROR out of luck\n"), "reports: out of luck"),
        (lambda token: run_text(token, image="cd" * 20), "flashing has failed"),
        (lambda token: run_text("", image="cd" * 20), "flashing has failed"),
        (lambda token: run_text(token, version=2), "protocol"),
        (lambda token: run_text(token, "sign cycles:\n-1\n"), "expected 1 numbers"),
        (lambda token: run_text(token, ""), "expected 1 numbers"),
        (lambda token: itertools.repeat("x" * 4096), "more than the limit"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause(then, message):
    with pytest.raises(LitheError, match=message):
        cycles(ScriptedPort(then=then))


def test_endless_noise_meets_the_deadline():
    with pytest.raises(LitheError, match="no progress"):
        cycles(ScriptedPort(then=lambda token: itertools.cycle("noise\n")), timeout=0.01)


def test_any_damaged_digit_is_caught():
    for at, digit in itertools.product(range(7), ("", "7", "11")):
        damaged = "1426025"[:at] + digit + "1426025"[at + 1 :]
        port = ScriptedPort(then=lambda token, new=damaged: run_text(token).replace("1426025", new))
        with pytest.raises(LitheError, match="bad checksum"):
            cycles(port)


def set_up_failure(text):
    return f"{text}crc {zlib.crc32(text.encode()):08x}\n#\n"


@pytest.mark.parametrize("noise", ["", "\xff\x00", START + "a run that was cut\n"])
@pytest.mark.parametrize("text", ["ERROR no clock\n", "\nERROR no clock\n"])
def test_an_error_before_any_run_is_reported_at_once(noise, text):
    port = ScriptedPort(noise + set_up_failure(text), lambda _: pytest.fail("it read on"))
    with pytest.raises(protocol.DeviceError, match=r"reports: no clock$"):
        cycles(port)
