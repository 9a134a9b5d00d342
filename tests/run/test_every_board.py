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
FAST_MHZ = {
    "stm32f4discovery": 168,
    "nucleo-l4r5zi": 120,
    "nucleo-l476rg": 80,
    "nucleo-wb55rg": 64,
    "frdm-k64f": 120,
}

every_board = pytest.mark.parametrize("platform", BOARDS)


@functools.cache
def tour(platform):
    return run_program(platform, "tour", LONG_TIME)


def listen(platform, name, **options):
    """What a program says to a host that never answers. The board is told from the image."""
    port = SimulatedPort(program(platform, name)[1].path, None, **options)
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
    with pytest.raises(LitheError, match=r"fault: .*pc 0x.*\(in main\)"):
        run_program(platform, "tour", BAD_ADDRESS)


@every_board
def test_time_is_exact_and_passes_32_bits(platform):
    short, long = tour(platform).values("loop:", 2)
    assert long - short == 100_000 * (4 if boards.find(platform).core == "cortex-m4" else 3)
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


@pytest.mark.parametrize("platform", FAST_MHZ)
def test_the_fast_clock(platform):
    assert listen(platform, "clocks")[1][:2] == ["hz:", f"{FAST_MHZ[platform]}000000"]


# The models of the other two do not work out their UART's clock.
@pytest.mark.parametrize("platform", sorted({*BOARDS} - {"stm32f4discovery", "nucleo-g031k8"}))
@pytest.mark.parametrize("name", ["tour", "clocks"])
def test_the_baud_rate_at_both_clocks(platform, name):
    assert listen(platform, name)[0].baudrate == pytest.approx(boards.BAUD, rel=0.005)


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
