"""What every ring and storage kernel owes: constant time, a clean stack, reads within bounds."""

import pytest

from mupq.bench.workloads import WORKLOADS
from mupq.sim import Machine
from tests.kernels import definitions as spec
from tests.kernels.definitions import Q
from tests.support import toolchain

RING = [workload for workload in WORKLOADS if not workload.kernel.startswith("keccak")]
every_workload = pytest.mark.parametrize("workload", RING, ids=lambda w: f"{w.kernel} {w.label}")


# ARMv6-M takes these from the portable ring, whose frames the wipe covers.
IN_C = {("armv6m", kernel) for kernel in ("dot", "pointwise", "add_pair")}
ASSEMBLY = [
    pytest.param(name, w, id=f"{name}-{w.kernel} {w.label}")
    for name in ("armv7em", "armv6m")
    for w in RING
    if (name, w.kernel) not in IN_C
]


@every_workload
def test_cycles_do_not_depend_on_secrets(core, workload):
    assert len({workload.call(core, seed).cycles for seed in range(6)}) == 1


@pytest.mark.parametrize(("core", "workload"), ASSEMBLY, indirect=["core"])
def test_assembly_leaves_no_secret_on_the_stack(core, workload):
    assert len({workload.call(core, seed).stack_bytes for seed in range(3)}) == 1


def test_outside_takes_as_long_wherever_it_fails(core):
    inputs = [[0] * 64, [Q] + [0] * 63, [0] * 63 + [-Q], [Q] * 64]
    assert len({core.kernel("outside", core.input(a), 64, -1, 1).cycles for a in inputs}) == 1


@pytest.mark.parametrize("bits", [4, 6])
def test_split_takes_as_long_where_it_wraps(core, bits):
    def cycles(number):
        return core.kernel("split", core.output(24), core.output([number] * 32), 32, bits).cycles

    assert len({cycles(number) for number in (0, -1, Q - 1, 1 - Q, Q // 2)}) == 1


def at_the_edges_of_memory(core, data, margin=0):
    """Places the data where a read past it, or of more than `margin` bytes before it, faults."""
    memory = core.machine.board.ram[1]
    for address in (memory.start + margin, memory.end - len(data)):
        core.machine.write(address, data)
        yield address


@pytest.mark.parametrize(("bits", "offset"), spec.FORMATS)
def test_fields_are_read_within_bounds(core, bits, offset):
    form, expected = spec.format_word(bits, offset), spec.coefficients([0] * 256, offset)
    for source in at_the_edges_of_memory(core, bytes(32 * bits), margin=3):
        out = core.output(1024)
        core.kernel("unpack", out, source, 256, form)
        assert core.numbers(out, 256) == expected
        if bits in (10, 18, 20):
            core.kernel("fold", out, source, form, 0)
            assert spec.reduced(core.numbers(out, 64)) == spec.fold(expected, 0)


@pytest.mark.parametrize("terms", [1, 4, 5, 7])
def test_residues_are_read_within_bounds(core, terms):
    for a in at_the_edges_of_memory(core, bytes(1024 * terms)):
        out = core.output(1024)
        core.kernel("dot", out, a, a, terms)
        core.kernel("mac", out, a, a + 1024 * (terms - 1))
        assert core.numbers(out, 256) == [0] * 256


def test_outside_ignores_the_flags_of_its_caller(tmp_path):
    """The Q flag is sticky, so an earlier rejection leaves it set."""
    caller = tmp_path / "caller.S"
    caller.write_text(
        '#include "arch/armv7em/asm.inc"\n'
        "function caller\n mvn r12, #0\n msr APSR_nzcvq, r12\n b lithe_outside\n"
    )
    kernel = toolchain.LIBRARY / "arch/armv7em/ring/outside.S"
    machine = Machine(toolchain.compile_arm([caller, kernel]))
    assert machine.call("caller", machine.alloc(128), 32, -1, 1).value == 0


@pytest.mark.parametrize("core", ["portable"], indirect=True)
def test_zero_takes_every_length_and_no_byte_more(core):
    for length in range(140):
        core.release()
        words = core.output(b"\xff" * 144)
        core.kernel("zero", words, length)
        assert core.bytes(words, 144) == bytes(length).ljust(144, b"\xff")
