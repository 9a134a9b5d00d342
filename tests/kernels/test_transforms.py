"""The NTT, its parts and its inverse."""

import pytest

from tests.kernels import definitions as spec
from tests.kernels.core import edge_patterns, largest
from tests.kernels.definitions import N, Q, R


def transform(core, kernel, polynomial, *arguments):
    core.release()
    a = core.output(polynomial)
    core.kernel(kernel, a, *arguments)
    return core.numbers(a, len(polynomial))


def test_ntt(core, rng):
    for polynomial in edge_patterns(rng, N, -4 * Q, 4 * Q):
        out = transform(core, "ntt", polynomial)
        assert spec.reduced(out) == spec.ntt(polynomial)
        assert largest(out) <= 12 * Q


def test_ntt_when_every_layer_adds_its_most(core):
    # Output 0 is a[0] plus one product in each layer: that of a[2^k] and ROOTS[0]^(2^k).
    for sign in (1, -1):
        polynomial = [sign * 4 * Q] + [0] * (N - 1)
        for i in (1 << k for k in range(8)):
            polynomial[i] = sign * (Q // 2 - Q // 16) * pow(spec.ROOTS[0], -i, Q) % Q
        out = transform(core, "ntt", polynomial)
        assert spec.reduced(out) == spec.ntt(polynomial)
        assert largest(out) <= 12 * Q


@pytest.mark.parametrize("quarter", range(4))
def test_ntt_quarter(core, rng, quarter):
    for polynomial in edge_patterns(rng, 64, -4 * Q, 4 * Q):
        out = transform(core, "ntt_quarter", polynomial, quarter)
        roots = spec.quarter_roots(quarter)
        assert spec.reduced(out) == [spec.evaluate(polynomial, root) for root in roots]
        assert largest(out) <= 12 * Q


INVERSES = pytest.mark.parametrize("kernel", ["intt", "intt_compact"])


@INVERSES
def test_intt(core, rng, kernel):
    for values in edge_patterns(rng, N, 1 - 2**23, 2**23 - 1):
        out = transform(core, kernel, values)
        assert spec.ntt(out) == [R * value % Q for value in values]
        assert largest(out) <= 3 * Q // 4


@INVERSES
def test_intt_gives_small_results_as_themselves(core, rng, kernel):
    for polynomial in edge_patterns(rng, N, 1 - Q // 4, Q // 4 - 1):
        values = [value * spec.R_INVERSE % Q for value in spec.ntt(polynomial)]
        assert transform(core, kernel, values) == polynomial


@INVERSES
def test_intt_bounds_its_output_for_any_input(core, rng, kernel):
    for values in edge_patterns(rng, N, -(2**31), 2**31 - 1):
        assert largest(transform(core, kernel, values)) < Q


@pytest.mark.parametrize("alignment", range(4))
@pytest.mark.parametrize(("bits", "offset"), [f for f in spec.FORMATS if f[0] in (10, 18, 20)])
def test_fold(core, rng, bits, offset, alignment):
    for fields in edge_patterns(rng, N, 0, 2**bits - 1):
        core.release()
        source, out = core.input(spec.packed(fields, bits), alignment), core.output(256)
        for quarter in range(4):
            core.kernel("fold", out, source, spec.format_word(bits, offset), quarter)
            folded = core.numbers(out, 64)
            assert spec.reduced(folded) == spec.fold(spec.coefficients(fields, offset), quarter)
            assert largest(folded) <= 4 * Q
