"""HAL=opencm3. The comparison needs a built libopencm3 of one's own, named in OPENCM3_DIR."""

import os

import pytest

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.images import build
from mupq.run import runners
from tests.run.support import TARGET, transcript
from tests.support import toolchain

FOLDER = os.getenv("OPENCM3_DIR")


@pytest.mark.skipif(not FOLDER, reason="OPENCM3_DIR names no libopencm3")
@pytest.mark.parametrize("kind", ["stack", "speed"])
def test_the_same_outputs_and_stack_and_cycles_within_a_thousandth(kind):
    ported = build.Config(opencm3=os.path.abspath(FOLDER))
    theirs, ours = (transcript(runners.Simulator(), c, kind) for c in (ported, build.Config()))
    assert Elf(ported.image(TARGET, kind)).symbol("rcc_clock_setup_pll").size
    for label, their_line, our_line in zip(["", *ours], theirs, ours, strict=False):
        if label.endswith("cycles:"):
            assert int(their_line) == pytest.approx(int(our_line), rel=0.001)
        elif not our_line.startswith("image "):
            assert their_line == our_line


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        (["HAL=opencm3", "OPENCM3_DIR="], "needs OPENCM3_DIR"),
        (["HAL=opencm3", "OPENCM3_DIR=absent"], "absent/lib/libopencm3_stm32f4.a is missing"),
        (["HAL=opencm3", "PLATFORM=frdm-k64f"], "is for stm32f4discovery"),
        (["HAL=cube"], "unknown HAL 'cube'"),
    ],
)
def test_a_build_that_cannot_work_says_why(variables, message):
    with pytest.raises(LitheError, match=message):
        toolchain.run(["make", "-n", "-C", toolchain.ROOT, *variables])
