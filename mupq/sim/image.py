"""An ELF file, and the boards that it fits."""

import struct

from mupq.base.elf import ArmElf, Segment
from mupq.sim.boards import BOARDS, Board
from mupq.sim.faults import SimulationError


class Image(ArmElf):
    failure = SimulationError

    def misfit(self, board: Board) -> Segment | None:
        """A part of the program that lies outside the board's memory."""
        memory = (board.flash, *board.ram)
        for s in self.segments:
            stored = not s.data or any(r.holds(s.stored_at, len(s.data)) for r in memory)
            if not (stored and any(r.holds(s.runs_at, s.size) for r in memory)):
                return s
        return None

    def _linked_for(self, board: Board) -> bool:
        return f"link_board_{board.name.replace('-', '_')}" in self.symbols

    def clock_on(self, board: Board) -> int:
        """In MHz: the clock that it was built for, or else the board's usual one."""
        return self.symbols.get("link_mhz", board.mhz) if self._linked_for(board) else board.mhz

    def guess_board(self) -> Board:
        """The board it was linked for, or else the first with room for it and its stack."""
        for board in filter(self._linked_for, BOARDS.values()):
            return board
        fitting = [board for board in BOARDS.values() if self.misfit(board) is None]
        for board in fitting:
            for s in self.segments:
                if s.stored_at == board.flash.start and len(s.data) >= 4:
                    (sp,) = struct.unpack_from("<I", s.data)
                    if any(region.holds(sp - 1) for region in board.ram):
                        return board
        if not fitting:
            raise SimulationError(f"{self.path} fits none of the boards: {', '.join(BOARDS)}")
        return fitting[0]
