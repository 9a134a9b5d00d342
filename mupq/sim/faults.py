"""How a simulated program fails."""

import enum
from collections.abc import Sequence

from mupq.base.errors import LitheError


class SimulationError(LitheError):
    """The simulated program cannot go on, or cannot be loaded."""

    backtrace: Sequence[int] = ()  # addresses, innermost first


class Cause(enum.IntEnum):
    """Bits of the Configurable Fault Status Register."""

    NONE = 0
    PROTECTED = 1 << 1 | 1 << 7  # DACCVIOL, MMARVALID
    FETCH = 1 << 8  # IBUSERR
    BUS = 1 << 9 | 1 << 15  # PRECISERR, BFARVALID
    STACKING = 1 << 12  # STKERR
    UNDEFINED = 1 << 16  # UNDEFINSTR
    STATE = 1 << 17  # INVSTATE
    RETURN = 1 << 18  # INVPC
    NO_FPU = 1 << 19  # NOCP
    UNALIGNED = 1 << 24
    DIVIDE_BY_ZERO = 1 << 25


class Fault(SimulationError):
    """The instruction at `pc` did what the chip, or our model of it, does not allow."""

    def __init__(
        self, message: str, cause: Cause = Cause.NONE, pc: int = 0, address: int = 0, sp: int = 0
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.pc = pc
        self.address = address
        self.sp = sp


class Clobbered(Fault):
    """A function returned with a callee-saved register changed."""


class Hang(SimulationError):
    """The program ran out of cycles, or waits for something that cannot happen."""


class Halted(Hang):
    """The program sleeps or spins with nothing left to do, as firmware does when it has ended."""


class Refused(Exception):
    """Raised by a peripheral for an access that it does not model. It becomes a bus fault."""
