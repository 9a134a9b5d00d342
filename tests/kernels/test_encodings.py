"""Bit fields, rejection sampling, rounding and the range test."""

import pytest

from tests.kernels import definitions as spec
from tests.kernels.core import edge_patterns
from tests.kernels.definitions import Q

GAMMA2 = {6: (Q - 1) // 88, 4: (Q - 1) // 32}


@pytest.mark.parametrize("count", [32, 96, 256])
@pytest.mark.parametrize(("bits", "offset"), spec.FORMATS)
def test_unpack(core, rng, bits, offset, count):
    form = spec.format_word(bits, offset)
    for fields in edge_patterns(rng, count, 0, 2**bits - 1):
        core.release()
        data, expected = spec.packed(fields, bits), spec.coefficients(fields, offset)
        for alignment in range(4):
            out = core.output(4 * count)
            core.kernel("unpack", out, core.input(data, alignment), count, form)
            assert core.numbers(out, count) == expected

        out = core.output(data.rjust(4 * count, b"\xff"))
        core.kernel("unpack", out, out + 4 * count - len(data), count, form)
        assert core.numbers(out, count) == expected


@pytest.mark.parametrize("count", [32, 96, 7 * 256])
@pytest.mark.parametrize(("bits", "offset"), [*spec.FORMATS, (4, 0), (6, 0)])
def test_pack(core, rng, bits, offset, count):
    for fields in edge_patterns(rng, count, 0, 2**bits - 1):
        core.release()
        source, expected = core.input(spec.coefficients(fields, offset)), spec.packed(fields, bits)
        for alignment in range(4):
            out = core.output(len(expected), alignment)
            core.kernel("pack", out, source, count, spec.format_word(bits, offset))
            assert core.bytes(out, len(expected)) == expected


@pytest.mark.parametrize("groups", [1, 2, 3, 4, 21])
def test_sample_uniform(core, rng, groups):
    count = 8 * groups
    trials = [[Q - 1] * count, [Q] * count, [2**23 - 1] * count, [0] * count]
    trials += [[rng.choice((Q - 1, Q, rng.randrange(2**23))) for _ in range(count)]]
    for place in range(min(count, 32)):
        trials.append([rng.randrange(Q) for _ in range(count)])
        trials.append([Q if i == count - 1 - place else x for i, x in enumerate(trials[-1])])
    for candidates in trials:
        core.release()
        stream = spec.packed([x | rng.getrandbits(1) << 23 for x in candidates], 24)
        buffer = core.output(stream.rjust(4 * count, b"\xff"))
        taken = core.kernel("sample_uniform", buffer, groups).value
        assert core.numbers(buffer, taken) == [x for x in candidates if x < Q]


def check_split(core, numbers, bits, alignment=0):
    core.release()
    count = len(numbers)
    a, w1 = core.output(numbers), core.output(count * bits // 8, alignment)
    core.kernel("split", w1, a, count, bits)
    parts = [spec.decompose(number, GAMMA2[bits]) for number in numbers]
    steps = (Q - 1) // (2 * GAMMA2[bits])
    assert core.numbers(a, count) == [steps * low - high for high, low in parts]
    for i in range(0, count, 256):
        highs = spec.packed([high for high, _ in parts[i : i + 256]], bits)
        assert core.bytes(w1 + i * bits // 8, len(highs)) == highs


@pytest.mark.parametrize("alignment", range(4))
@pytest.mark.parametrize("bits", GAMMA2)
def test_split_at_every_boundary(core, rng, bits, alignment):
    near = [step + d for step in range(0, Q, GAMMA2[bits]) for d in range(-2, 3)]
    numbers = [x for n in near for x in (n, n - Q) if abs(x) < Q]
    numbers += [rng.randrange(1 - Q, Q) for _ in range(-len(numbers) % 32 + 256)]
    rng.shuffle(numbers)
    check_split(core, numbers, bits, alignment)
    check_split(core, numbers[:32], bits, alignment)


@pytest.mark.audit
@pytest.mark.parametrize("bits", GAMMA2)
def test_split_of_every_number(core, bits):
    for first in range(1 - Q, Q, 2**16):
        check_split(core, [min(n, Q - 1) for n in range(first, first + 2**16)], bits)


MOST = 2**30 - 1


@pytest.mark.parametrize(
    ("low", "high"), [(-2, 2), (0, 0), (0, Q - 1), (-190298, 190299), (1 - MOST, MOST - 1)]
)
def test_outside(core, rng, low, high):
    for count in (32, 96):
        for inside in edge_patterns(rng, count, low, high):
            core.release()
            assert core.kernel("outside", core.input(inside), count, low, high).value == 0
        for place in range(count):
            for stray in (low - 1, high + 1, rng.choice((-MOST, MOST))):
                core.release()
                a = core.input([*inside[:place], stray, *inside[place + 1 :]])
                assert core.kernel("outside", a, count, low, high).value == 1
        assert core.kernel("outside", core.input([MOST] * count), count, low, high).value == 1


@pytest.mark.parametrize("factor", [1, -16, -44])
def test_add_pair(core, rng, factor):
    def add(before, parts, low, high):
        core.release()
        pair = [first + 2**11 * second for first, second in zip(parts, parts[256:], strict=False)]
        out = core.output(before)
        call = core.kernel("add_pair", out, core.input(pair), factor, core.input([low, high]))
        assert core.numbers(out, 512) == [
            x + factor * p for x, p in zip(before, parts, strict=True)
        ]
        return call.value

    for parts in edge_patterns(rng, 512, -1023, 1023):
        assert add([rng.randint(-Q // 2, Q // 2) for _ in parts], parts, -Q, Q) == 0
    cancelling = [-factor * part for part in parts]
    for place in [*range(8), *range(252, 260), *range(508, 512)]:
        for change, outside in ((-6, 1), (-5, 0), (7, 0), (8, 1)):
            before = [x + change * (n == place) for n, x in enumerate(cancelling)]
            assert add(before, parts, -5, 7) == outside
