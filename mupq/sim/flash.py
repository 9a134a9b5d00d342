"""What a chip puts between its core and its flash. native/flash.c works out the waits."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Access:
    """How firmware has set the flash up."""

    wait_states: int = 0
    prefetch: bool = True
    code_cache: bool = True
    data_cache: bool = True


@dataclass(frozen=True)
class Flash:
    line_bytes: int  # read at a time
    mhz_per_wait_state: float  # at the highest core voltage
    code_lines: int = 0  # of the cache
    data_lines: int | None = 0  # None if data shares the cache of code

    def at(self, mhz: float) -> Access:
        """The fastest set-up that the chip allows at a clock."""
        return Access(max(0, math.ceil(mhz / self.mhz_per_wait_state) - 1))
