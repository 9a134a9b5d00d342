"""A board on a desk: a pty with the simulator behind it, and stand-ins for the flashers."""

import itertools
import os
import select
import shlex
import threading
import tty

from mupq.run import flash
from mupq.sim import SimulatedPort

# A flasher exits only after this many lines. A board gives up after six requests without an answer.
FLASHER_LINES = 10
# The host's seconds for each request. A board allows 0.1, which a loaded machine could miss.
PATIENCE = 3


def leave_as_pyocd(core):
    core._system._control.store(0xDFC, 4, 0)  # DEMCR


class Desk:
    """Boots `elf` on the model of `platform` while a stand-in is still running, as a flasher does.

    It sends `noise` first, falls silent after `lines` of its run, and has its RX wired if it
    `hears`. The stand-in for pyOCD clears DEMCR as it leaves.
    """

    def __init__(self, folder):
        self.folder, self.elf, self.platform = folder, None, None
        self.noise, self.hears, self.lines = b"", True, 1000
        self._wire, self._port = os.openpty()
        tty.setraw(self._port)
        self.uart = os.ttyname(self._port)
        for name in flash.FLASHERS:
            self.stand_in(name)
        self._off = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def stand_in(self, name, script=None):
        """By default, one that keeps its command line and the image that it names."""
        keeps = (
            f"cd {shlex.quote(str(self.folder))}\n"
            'cp "$(echo "$@" | grep -Eo "/[^ {]*[.](bin|hex)")" image\n'
            f'printf "%s\\n" {name} "$@" > words && mv words flashed\n'
            "until [ -e may_exit ]; do sleep 0.02; done"
        )
        (self.folder / name).write_text(f"#!/bin/sh\n{script or keeps}\n")
        (self.folder / name).chmod(0o755)

    @property
    def command(self):
        return (self.folder / "flashed").read_text().splitlines()

    def _listen(self, core):
        """Passes on the host's answer. Without one the core goes on, as a real one does."""
        data = b""
        while data.count(b"\n") < 2 and select.select([self._wire], [], [], PATIENCE)[0]:
            data += os.read(self._wire, 1024)
        core.write(data)

    def _let_the_flasher_go(self, core):
        if self.command[0] == "pyocd":
            leave_as_pyocd(core)
        (self.folder / "may_exit").touch()

    def _run(self):
        while not (self.folder / "flashed").exists():
            if self._off.wait(0.02):
                return
        try:
            self._run_core(SimulatedPort(self.elf, self.platform))
        finally:
            (self.folder / "may_exit").touch()

    def _run_core(self, core):
        os.write(self._wire, self.noise)
        sent = 0
        for number in itertools.count():
            if sent == self.lines or self._off.is_set():
                return
            if number == FLASHER_LINES:
                self._let_the_flasher_go(core)
            line = core.readline()
            os.write(self._wire, line)
            sent += line != b"want 0\n"
            if line == b"#\n":
                return
            if line.startswith(b"want") and self.hears:
                self._listen(core)

    def unplug(self):
        self._off.set()
        self._thread.join()
        os.close(self._wire)
        os.close(self._port)
