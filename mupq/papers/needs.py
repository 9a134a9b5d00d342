"""Names one measurement that a page needs. Pages that name the same one share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mupq.catalog import boards, inputs
from mupq.catalog.inputs import Input
from mupq.catalog.select import Target
from mupq.images.build import Config

# How a need picks its inputs.
MEAN = "mean"  # a balanced set, or as many as the run asks for
BALANCED = "balanced"  # the same, but never more than the balanced set
QUICKEST = "quickest"  # one that is accepted at once, where no figure depends on the attempts
BY_ATTEMPTS = "attempts"  # up to two for each number of attempts from 1 to MOST_ATTEMPTS

MOST_ATTEMPTS = 7


@dataclass(frozen=True)
class Need:
    kind: str  # speed, stack or size as in the bench; or one of the papers' own in jobs.py
    scheme: str
    row: str
    pick: str = QUICKEST
    platform: str = boards.DEFAULT
    opt: str | None = None
    randomised: bool = False
    software_aes: bool = False
    clock: int | None = None

    @property
    def name(self) -> str:
        flags = (self.opt, "randomised" * self.randomised, "software" * self.software_aes)
        slow = self.clock and self.clock < boards.usual_mhz(self.platform)
        words = (
            self.platform,
            f"{self.clock}mhz" if slow else "",
            self.scheme,
            self.row,
            *flags,
            self.kind,
            self.pick,
        )
        return "_".join(filter(None, words))

    @property
    def kind_name(self) -> str:
        """Under this a result holds it, apart from what `lithe bench` measures on other inputs."""
        return f"papers: {self.kind}, {self.pick}"

    @property
    def target(self) -> Target:
        return Target(self.scheme, self.row)

    @property
    def config(self) -> Config:
        cflags = inputs.RANDOMISED_FLAG * self.randomised
        if self.kind == "trace":
            cflags = "-fno-optimize-sibling-calls"  # a tail call would hide who asked for a write
        return Config(
            self.platform, self.opt, software_aes=self.software_aes, cflags=cflags, clock=self.clock
        )

    def inputs(self, iterations: int) -> Sequence[Input]:
        """Those whose attempts are known come first."""
        signer = inputs.signer(self.scheme, self.config.cflags)
        most = {MEAN: iterations, BALANCED: inputs.SET_SIZE}
        if self.pick in most:
            return inputs.choose(signer, inputs.SETS[0], min(iterations, most[self.pick]))
        both = [*inputs.balanced(signer), *inputs.balanced(signer, 1)]
        counts, each = (1, 1) if self.pick == QUICKEST else (MOST_ATTEMPTS, min(iterations, 2))
        groups = ([i for i in both if i.attempts == count] for count in range(1, counts + 1))
        return [item for group in groups for item in group[:each]]
