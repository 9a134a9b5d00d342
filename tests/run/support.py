"""Programs on each board's runtime, and the measurements that runners are compared by."""

import dataclasses
import functools
from pathlib import Path

from mupq.base.elf import Elf
from mupq.catalog import boards, inputs
from mupq.catalog.select import Target
from mupq.images import build
from mupq.run import runners
from mupq.run.protocol import Order
from mupq.sim import boards as models

BOARDS = [name for name, board in boards.load().items() if board.model]
TARGET = Target("ml-dsa-44", "m4-stack")
SELECTION = (TARGET.scheme, "--impl", TARGET.implementation, "-j1")


@functools.cache
def program(platform, name, cflags="", clock=None):
    own_folder = f"-DPROGRAM_{name} {cflags}".strip()
    config = build.Config(platform, cflags=own_folder, clock=clock)
    elf = config.folder / "elf" / "program.elf"
    build.make(config, [elf], program=Path(__file__).parent / "programs" / f"{name}.c")
    return config, Elf(elf)


def run_program(platform, name, case=1, runner=None):
    """`case` reaches the program as its number of rounds."""
    return runners.run(runner or runners.Simulator(600), *program(platform, name), Order(case))


def transcript(runner, config, kind, target=TARGET):
    """All that an image prints for two fixed inputs, but its random token and the checksums."""
    build.build(config, [target], [kind])
    order = Order(2, inputs.balanced(target.scheme)[:2])
    run = runners.run(runner, config, Elf(config.image(target, kind)), order)
    assert run.heard_host
    return [line for line in run.lines if not line.startswith(("token ", "crc "))]


def altered(platform, alter):
    """The model of a board, after `alter(devices, wiring)` has had its way with the peripherals."""
    board = models.find(platform)

    def devices(wiring):
        made = dict(board.chip.devices(wiring))
        alter(made, wiring)
        return made

    return dataclasses.replace(board, chip=dataclasses.replace(board.chip, devices=devices))
