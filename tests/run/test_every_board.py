"""The hardware layer of each board, on its model."""

import functools

import pytest

from mupq.base.errors import DoesNotFit, LitheError
from mupq.catalog import boards
from mupq.run import flash, protocol
from mupq.sim import Halted, Machine, SimulatedPort
from mupq.sim.mpu import Armv8Mpu, Mpu
from tests.run.support import BOARDS, altered, program, run_program

OVERFLOW, BAD_ADDRESS, LONG_TIME = 2, 3, 4
CLOCKS = [(name, mhz) for name in BOARDS for mhz in boards.find(name).clocks]

every_board = pytest.mark.parametrize("platform", BOARDS)


@functools.cache
def tour(platform):
    return run_program(platform, "tour", LONG_TIME)


def listen(platform, name, clock=None):
    """What a program says to a host that never answers. The board is told from the image."""
    port = SimulatedPort(program(platform, name, clock=clock)[1].path, None)
    assert port.board.name == platform
    return port, [line.decode().strip() for line in iter(port.readline, b"#\n")]


@every_board
def test_painting_is_exact_down_to_the_last_word_and_spares_static_data(platform):
    run = tour(platform)
    (room,) = run.values("room:", 1)
    assert run.values("used:", 3) == [8, 1000, room]
    assert 0 < len(program(platform, "tour")[1].stack) - room < 128
    assert run.values("zeros:", 1) == run.values("canaries:", 1) == [16]
    assert run.values("data:", 1) == [0x600DDA7A]


@every_board
def test_an_overflow_does_not_fit(platform):
    with pytest.raises(DoesNotFit, match="needs at least"):
        run_program(platform, "tour", OVERFLOW)


@pytest.mark.parametrize(
    ("mpu", "cflags"), [(Mpu, ""), (Armv8Mpu, "-U__ARM_ARCH -D__ARM_ARCH=8")], ids=["v7", "v8"]
)
def test_the_mpu_stops_an_overflow_into_system_memory(mpu, cflags):
    image = program("nucleo-l476rg", "tour", cflags)[1]
    board = altered("nucleo-l476rg", lambda devices, _: devices.update({Mpu.BASE: mpu()}))
    port = SimulatedPort(image.path, board)
    with pytest.raises(protocol.DeviceError, match="stack overflow"):
        protocol.converse(port, protocol.Order(OVERFLOW), build_id=image.build_id)
    assert "the MPU forbids it" in str(port.fault)


@every_board
def test_a_finished_run_leaves_the_core_awake_for_the_next_flash(platform):
    port, _ = listen(platform, "clocks")
    with pytest.raises(Halted):
        port.read()
    assert not port.asleep


def test_a_stopped_cycle_counter_gives_no_figure():
    with pytest.raises(LitheError, match="a debugger stopped the cycle counter"):
        run_program("frdm-k64f", "debugger")


@every_board
def test_a_fault_is_named(platform):
    with pytest.raises(LitheError, match=r"fault: .*pc 0x.*\n  #0 \w+ in main at "):
        run_program(platform, "tour", BAD_ADDRESS)


@every_board
def test_time_is_exact_and_passes_32_bits(platform):
    short, long = tour(platform).values("loop:", 2)
    assert long - short == 100_000 * 3
    assert 0 <= tour(platform).values("after 257 wraps:", 1)[0] - (257 << 24) < 300


@every_board
def test_randomness_is_never_fixed(platform):
    if "rng" in boards.find(platform).features:
        runs = [listen(platform, "tour")[1] for _ in range(2)]
    else:
        runs = [tour(platform).lines, run_program(platform, "tour").lines]
        assert any(line.startswith("randomness from the host") for line in runs[0])
        assert "the host supplies no randomness" in "".join(listen(platform, "tour")[1])
    words = [run[at + 1] for run in runs for at, line in enumerate(run) if line == "random:"]
    assert len(set(words)) == 8


def check_clock(platform, asked, mhz):
    """The model works the clock out from the registers, and refuses what the part cannot take."""
    port, lines = listen(platform, "clocks", asked)
    assert port.mhz == mhz
    if boards.find(platform).clocks:  # the emulated MPS2 measures its own speed
        assert lines[:2] == ["hz:", f"{mhz}000000"]
    assert port.baudrate == pytest.approx(boards.BAUD, rel=0.005)
    assert port._system._access.wait_states == port.board.chip.flash.at(mhz).wait_states


@every_board
def test_the_two_modes_without_a_chosen_clock(platform):
    board = boards.find(platform)
    check_clock(platform, None, max(board.clocks or [board.mhz]))
    port, _ = listen(platform, "tour")
    assert port.mhz == board.mhz and port.baudrate == pytest.approx(boards.BAUD, rel=0.005)


@pytest.mark.audit
@pytest.mark.parametrize(("platform", "mhz"), CLOCKS)
def test_every_clock(platform, mhz):
    check_clock(platform, mhz, mhz)


@every_board
def test_a_board_has_the_files_of_its_usual_flasher(platform):
    board = boards.find(platform)
    usual = [flasher.name for flasher in flash.suitable(board)[:1]]
    assert usual == ([board.flasher] if board.flasher else [])


def test_no_image_can_lock_a_k64f(tmp_path):
    config, image = program("frdm-k64f", "tour")
    config.tool("objcopy", "-O", "binary", image.path, tmp_path / "image.bin")
    assert (tmp_path / "image.bin").read_bytes()[0x400:0x410] == b"\xff" * 12 + b"\xfe\xff\xff\xff"


@every_board
def test_a_single_call_has_the_stack_that_the_firmware_has(platform):
    image = program(platform, "tour")[1]
    machine = Machine(image.path, platform)
    assert machine.call("hal_get_stack_size").value == len(image.stack)
