"""Products of transforms, the storage of w, and sparse sums."""

import struct

import pytest

from tests.kernels import definitions as spec
from tests.kernels.core import edge_patterns, largest, words
from tests.kernels.definitions import R_INVERSE, N, Q

CHUNK_BYTES = 96


def factors(rng, count):
    """Pairs of residues and coefficients, at their bounds."""
    for b in edge_patterns(rng, count, -12 * Q, 12 * Q):
        yield [Q - 1] * count, b
    for b in edge_patterns(rng, count, -12 * Q, 12 * Q):
        yield [rng.choice((0, 1, Q - 1, rng.randrange(Q))) for _ in range(count)], b


def multiply_add(sums, a, b):
    return [(s + x * y * R_INVERSE) % Q for s, x, y in zip(sums, a, b, strict=True)]


@pytest.mark.parametrize("terms", [1, 4, 5, 7])
def test_dot(core, rng, terms):
    for trial, (a, b) in enumerate(factors(rng, N * terms)):
        core.release()
        out = core.output(4 * N)
        core.kernel("dot", out, core.input(a, trial % 4), core.input(b), terms)
        products = multiply_add([0] * len(a), a, b)
        assert spec.reduced(core.numbers(out, N)) == [sum(products[i::N]) % Q for i in range(N)]
        assert largest(core.numbers(out, N)) < Q


@pytest.mark.parametrize("count", [64, 256])
def test_pointwise_alone_and_in_place(core, rng, count):
    patterns = list(edge_patterns(rng, count, -12 * Q, 12 * Q))
    for a, b in [
        *zip(patterns, patterns, strict=True),
        *zip(patterns, patterns[::-1], strict=True),
    ]:
        core.release()
        first, second = core.output(a), core.input(b)
        for out in (core.output(4 * count), first):
            core.kernel("pointwise", out, first, second, count)
            assert spec.reduced(core.numbers(out, count)) == multiply_add([0] * count, a, b)
            assert largest(core.numbers(out, count)) < Q


@pytest.mark.parametrize("alignment", range(4))
def test_mac(core, rng, alignment):
    for a, b in factors(rng, N):
        core.release()
        before = [rng.choice((1 - Q, Q - 1, rng.randrange(1 - Q, Q))) for _ in range(N)]
        sums = core.output(before)
        core.kernel("mac", sums, core.input(a, alignment), core.input(b))
        assert spec.reduced(core.numbers(sums, N)) == multiply_add(before, a, b)
        assert largest(core.numbers(sums, N)) < Q


@pytest.mark.parametrize("count", [32, 96, 256])
def test_to_residues(core, rng, count):
    near_multiples = [k * Q + d for k in range(-12, 13) for d in (-1, 0, 1)][1:-1]
    edges = [(near_multiples * 8)[i : i + count] for i in (0, 32, 64)]
    for numbers in [*edges, *edge_patterns(rng, count, -12 * Q, 12 * Q)]:
        a = core.output(numbers)
        core.kernel("to_residues", a, count)
        assert core.numbers(a, count) == spec.reduced(numbers)


def load_w(core, w, chunks):
    out = core.output(128 * chunks)
    core.kernel("w_load", out, w, chunks)
    return core.numbers(out, 32 * chunks)


@pytest.mark.parametrize("alignment", range(4))
def test_w_mac_accumulates_from_zeros(core, rng, alignment):
    w, expected = core.output(bytes(CHUNK_BYTES)), [0] * 32
    for a, b in factors(rng, 32):
        core.kernel("w_mac", w, core.input(a, alignment), core.input(b))
        expected = multiply_add(expected, a, b)
        held = load_w(core, w, 1)
        assert spec.reduced(held) == expected
        assert largest(held) < Q


@pytest.mark.parametrize("chunks", [1, 3, 8])
def test_w_load_returns_what_was_stored(core, rng, chunks):
    for numbers in edge_patterns(rng, 32 * chunks, 1 - 2**23, 2**23 - 1):
        core.release()
        w = core.output(CHUNK_BYTES * chunks)
        core.kernel("w_store", w, core.input(numbers), chunks)
        assert load_w(core, w, chunks) == numbers
        assert load_w(core, w + CHUNK_BYTES * (chunks - 1), 1) == numbers[-32:]

        in_place = core.output(numbers)
        core.kernel("w_store", in_place, in_place, chunks)
        stored = core.bytes(w, CHUNK_BYTES * chunks)
        assert core.bytes(in_place, 128 * chunks) == stored + words(numbers)[len(stored) :]
        core.kernel("w_load", in_place, in_place, chunks)
        assert core.numbers(in_place, 32 * chunks) == numbers


@pytest.mark.parametrize("terms", [1, 2, 39, 49, 60, 255])
def test_sparse_sum(core, rng, terms):
    most = 255 // terms
    edges = [0, 1, 2, 3, 255, 256, 508, 509, 510, 511]
    for table in (bytes([most] * 544), bytes(rng.randint(0, most) for _ in range(544))):
        for trial, first in enumerate([*range(0, 256, 32), 1, 511]):
            core.release()
            offsets = [edges[trial]] + [rng.randrange(512) for _ in range(terms - 1)]
            # Higher bits do not count, and neither does the offset after the last.
            noisy = [offset | rng.getrandbits(7) << 9 for offset in [*offsets, 511]]
            listed = core.input(struct.pack(f"<{terms + 1}H", *noisy), 2 * (trial % 2))
            sums = core.output(32)
            core.kernel("sparse_sum", sums, core.input(table), listed, terms, first)
            expected = [sum(table[(o + first) % 512 + i] for o in offsets) for i in range(32)]
            assert list(core.bytes(sums, 32)) == expected
