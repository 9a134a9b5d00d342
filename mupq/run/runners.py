"""Where an image runs. Each runner gives a port, and the same dialogue follows on all."""

import contextlib
import errno
import os
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import serial

from mupq.base.elf import Elf
from mupq.base.errors import DoesNotFit, LitheError
from mupq.catalog import boards
from mupq.images.build import Config
from mupq.run import backtrace, flash, protocol
from mupq.run.emulators import EMULATORS, Emulator
from mupq.run.handover import FlashedPort
from mupq.sim import SimulatedPort, SimulationError
from mupq.sim import boards as models

DEFAULT_TIMEOUT = 120.0


@dataclass(frozen=True)
class Simulator:
    name: ClassVar = "sim"
    timeout: float = DEFAULT_TIMEOUT  # in the board's seconds, at its benchmark clock
    gdb: int | None = None  # the port on which each run waits for a debugger

    def open(self, config: Config, elf: Path) -> protocol.Port:
        return SimulatedPort(
            elf,
            config.platform,
            seed=0,
            strict=True,
            max_cycles=config.cycles_in(self.timeout),
            ram=config.ram,
            gdb=self.gdb,
        )


@dataclass(frozen=True)
class SerialBoard:
    name: ClassVar = "board"
    uart: str
    timeout: float = DEFAULT_TIMEOUT
    flasher: str | None = None  # None for the board's usual one

    def connect(self) -> serial.Serial:
        try:
            return serial.Serial(
                self.uart,
                boards.BAUD,
                timeout=self.timeout,
                write_timeout=self.timeout,
                exclusive=True,
            )
        except serial.SerialException as error:
            reason = os.strerror(error.errno) if error.errno else str(error)
            reason = "another program is using it" if error.errno == errno.EAGAIN else reason
            raise LitheError(f"cannot open the serial port {self.uart}: {reason}") from None

    def open(self, config: Config, elf: Path) -> protocol.Port:
        port = self.connect()  # first, so that it holds what the board says right after its reset
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(port.close)
            port.reset_input_buffer()
            flashed = FlashedPort(port, lambda: flash.flash(config, elf, self.flasher))
            on_failure.pop_all()
        return flashed


@dataclass(frozen=True)
class Host:
    """This computer, which runs no firmware: see valgrind.py."""

    name: ClassVar[str] = "valgrind"
    timeout: float = DEFAULT_TIMEOUT

    def open(self, config: Config, elf: Path) -> protocol.Port:
        raise LitheError(f"-p {boards.HOST} cannot run {elf.name}")


Runner = Simulator | SerialBoard | Emulator | Host

# Any number of these can run at a time.
MANY = (Simulator, Host)


def usual(platform: str, uart: str | None) -> str:
    """The name of the runner that serves if the user names none."""
    if platform == boards.HOST:
        return Host.name
    board = boards.find(platform)
    emulators = (name for name, kind in EMULATORS.items() if not board.model and kind.suits(board))
    return next(emulators, "sim") if uart is None else "board"


def choose(
    name: str | None, platform: str, uart: str | None, flasher: str | None, timeout: float
) -> Runner:
    """From the options of those names. Whatever the run lacks fails here, before the build."""
    name = name or usual(platform, uart)
    if (name == "board") != (uart is not None):
        raise LitheError("--runner board needs --uart, and no other runner takes it")
    if flasher and name != "board":
        raise LitheError("--flasher needs --uart, the board's serial port")
    if name in EMULATORS:
        emulator = EMULATORS[name](timeout)
        emulator.check(platform)
        return emulator
    if uart is None:
        models.find(platform)
        return Simulator(timeout)
    chosen = flash.choose(platform, flasher)
    board = SerialBoard(uart, timeout, chosen.name)
    board.connect().close()
    chosen.check_installed()
    return board


def run(
    runner: Runner,
    config: Config,
    image: Elf,
    order: protocol.Order | None,
    expected_bytes: int = 0,
) -> protocol.Transcript:
    """Runs an image to its end. Raises DoesNotFit if its stack overflows."""
    timeout = None if isinstance(runner, Simulator) else runner.timeout
    with contextlib.closing(runner.open(config, image.path)) as port:
        try:
            return protocol.converse(
                port, order, build_id=image.build_id, timeout=timeout, expected_bytes=expected_bytes
            )
        except protocol.DeviceError as error:
            if error.out_of_stack:
                raise _does_not_fit(error, config, image) from None
            # A board says only where it faulted. The simulator has followed every call.
            calls = [pc for pc in [error.registers.get("pc")] if pc]
            if isinstance(port, SimulatedPort) and error.crashed:
                calls = list(port.backtrace)
            plain = LitheError(str(error))
            backtrace.add(plain, config.platform, image.path, calls)
            raise plain from None
        except SimulationError as error:
            backtrace.add(error, config.platform, image.path, error.backtrace)
            raise
        except protocol.NoStart as error:
            if isinstance(runner, SerialBoard) and flash.remembers_being_blank(config.platform):
                raise LitheError(f"{error}. {flash.POWER_CYCLE}") from None
            raise


def _does_not_fit(error: protocol.DeviceError, config: Config, image: Elf) -> DoesNotFit:
    stack = image.stack
    needed = max(stack.stop - error.registers.get("sp", stack.stop), len(stack) + 4)
    others = boards.with_room(config.platform, ram=needed + image.static_bytes)
    return DoesNotFit(f"needs at least {needed:,} bytes of stack, and has {len(stack):,}{others}")
