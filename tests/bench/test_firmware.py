"""Whole firmware on the simulated NUCLEO-G031K8, with 8 KiB of RAM and with 4."""

import contextlib

import pytest

from mupq import cli
from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.bench import firmware
from mupq.bench.jobs import Job
from mupq.catalog import inputs
from mupq.catalog.select import Target
from mupq.images import build
from mupq.run import protocol, runners
from mupq.sim import Halted

BOARD = "nucleo-g031k8"
LEVELS = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"]
TINY_STACK = {"keygen": 3072, "sign": 3072, "verify": 2048, "verify-from": 3328}


def job(scheme, impl, operation, ram=None):
    """With the balanced input that takes the fewest attempts."""
    config, target = build.Config(BOARD, ram=ram), Target(scheme, impl)
    build.build(config, [target], [operation])
    item = min(inputs.balanced(scheme), key=lambda item: item.attempts)
    return Job(firmware.KINDS[operation], config, target, [item])


def audit(*values):
    return pytest.param(*values, marks=pytest.mark.audit)


@pytest.mark.parametrize(
    ("scheme", "impl", "operation", "ram"),
    [
        *((scheme, "m0-tiny", "sign", None) for scheme in LEVELS),
        *((scheme, "m0-tiny", "verify", 4096) for scheme in LEVELS),
        ("ml-dsa-44", "m0-tiny", "keygen", None),
        ("ml-dsa-44", "m0-stack", "sign", None),
        ("ml-dsa-87", "m0-tiny", "verify-from", 4096),
        *(audit(scheme, "m0-stack", "verify", 4096) for scheme in LEVELS),
        *(audit(scheme, "m0-tiny", "keygen", 12288) for scheme in LEVELS[1:]),
    ],
)
def test_fits(scheme, impl, operation, ram):
    figures = job(scheme, impl, operation, ram)()
    assert firmware.firmware_ram(figures) <= figures.most("ram") == (ram or 8192)
    assert impl != "m0-tiny" or figures.most("stack") <= TINY_STACK[operation]


def test_an_overflow_does_not_fit():
    assert "bytes of stack" in job("ml-dsa-44", "m0-tiny", "sign", 4096)().does_not_fit


def test_an_image_with_nothing_placed_refuses_to_run():
    signing = job("ml-dsa-44", "m0-tiny", "sign")
    with pytest.raises(LitheError, match="nothing was placed"):
        runners.run(signing.runner, signing.config, Elf(signing.files[0]), protocol.Order(1))


def test_another_key_in_flash_is_noticed(monkeypatch):
    honest = firmware.place

    def damage(elf, contents, output):
        key = contents["secret_key"]
        honest(elf, contents | {"secret_key": bytes([key[0] ^ 1]) + key[1:]}, output)

    monkeypatch.setattr(firmware, "place", damage)
    with pytest.raises(LitheError, match="the host refuses"):
        job("ml-dsa-44", "m0-tiny", "sign")()


def verdicts(out):
    return {line.split()[2]: line.split()[3] for line in out.splitlines() if "ml-dsa" in line}


def test_every_operation_of_the_highest_level_fits_4_kib(lithe):
    status, out, _ = lithe("firmware", "ml-dsa-87", "--impl", "m0-tiny", "--ram", "4K", "-i", "1")
    assert (status, verdicts(out)) == (0, dict.fromkeys(["keygen-to", "sign-to", "verify"], "yes"))


@pytest.mark.parametrize("pieces", [("00000000aa", "00000002bb"), ("00000000aabb", "00000001bb")])
def test_pieces_that_leave_a_gap_or_overlap(pieces):
    with pytest.raises(LitheError, match="overlap, or leave a gap"):
        firmware._received(protocol.Transcript([f"sk {piece}" for piece in pieces]), "sk")


@pytest.mark.audit
def test_what_does_not_fit_is_timed_and_marked(lithe):
    arguments = ["ml-dsa-87", "--impl", "m0-stack", "--op", "sign", "--op", "verify", "-i", "1"]
    status, out, _ = lithe("firmware", *arguments)
    assert (status, verdicts(out)) == (0, {"sign": "no*", "verify": "yes"})
    assert "RAM enlarged" in out and "modelled" in out and "randomness from the host" in out


@pytest.fixture(scope="module")
def random_words(tmp_path_factory):
    """A program that prints two words of the board's randomness."""
    source = tmp_path_factory.mktemp("random") / "random.c"
    source.write_text(
        '#include "boards/board.h"\n#include "programs/session.h"\n#include "runtime/output.h"\n'
        "int main(void) { session_start(CLOCK_FAST, 1); for (int i = 0; i < 2; i++) {"
        'uint32_t w = board_random(); output_text("word "); output_word(w); output_text("\\n");'
        "} output_finish(); }\n"
    )
    config = build.Config(BOARD)
    elf = config.folder / "elf/program.elf"
    build.make(config, [elf], program=source)
    return config, elf


def test_the_host_supplies_randomness_and_the_run_says_so(random_words):
    config, elf = random_words
    runs = [runners.run(runners.Simulator(), config, Elf(elf), protocol.Order(1)) for _ in "ab"]
    assert len({word for run in runs for word in run.fields("word")}) == 4
    assert any(line.startswith("randomness from the host") for line in runs[0].lines)


def test_a_silent_host_means_no_randomness(random_words):
    port, output = runners.Simulator().open(*random_words), b""
    with contextlib.suppress(Halted):
        while not output.endswith(b"#\n"):
            output += port.readline()
    assert b"ERROR this board has no random generator" in output and b"word" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["firmware", "--impl", "m4-stack"], "does not run on cortex-m0plus"),
        (["firmware", "-p", "stm32f4discovery"], "is fixed"),
        (["stack", "--ram", "8K"], "is fixed"),
    ],
)
def test_bad_choices(capsys, arguments, cause):
    assert cli.main(arguments) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("size", ["0", "4000", "lots", "17M"])
def test_bad_ram(capsys, size):
    with pytest.raises(SystemExit):
        cli.main(["firmware", "--ram", size])
    assert f"'{size}' is no" in capsys.readouterr().err
