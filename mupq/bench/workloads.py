"""A typical call of each kernel. The headers in crypto_sign/arch/ have the prototypes."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from mupq.run.calls import Caller
from mupq.sim.machine import Result

_Q = 8380417

# The contents of a buffer, which is aligned to 4.
Buffer = Callable[[Random], bytes]


@dataclass(frozen=True)
class Workload:
    kernel: str  # without "lithe_"
    label: str
    arguments: tuple[int | Buffer, ...]

    def __str__(self) -> str:
        return f"{self.kernel}, {self.label}"

    def call(self, caller: Caller, seed: int = 0) -> Result:
        """The seed chooses all that a kernel must treat as secret, and nothing else."""
        rng = Random(seed)
        caller.release()
        values = (
            x if isinstance(x, int) else caller.buffer(x(rng)).address for x in self.arguments
        )
        return caller.call(f"lithe_{self.kernel}", *values, caller.new_trail())


def _bytes(count: int) -> Buffer:
    return lambda rng: rng.randbytes(count)


def _numbers(count: int, low: int, high: int) -> Buffer:
    return lambda rng: struct.pack(f"<{count}i", *(rng.randint(low, high) for _ in range(count)))


def _coefficients(count: int = 256) -> Buffer:
    return _numbers(count, 1 - _Q, _Q - 1)


def _residues(count: int = 256) -> Buffer:
    return _numbers(count, 0, _Q - 1)


def _candidates(count: int) -> Buffer:
    """All below q, after room for the residues to grow into."""
    return lambda rng: (
        bytes(count) + b"".join(rng.randrange(_Q).to_bytes(3, "little") for _ in range(count))
    )


def _sparse_table(rng: Random) -> bytes:
    return bytes(rng.randint(0, 4) for _ in range(544))


def _sparse_offsets(_: Random) -> bytes:
    """Public, and spread evenly over the four alignments."""
    return struct.pack("<40H", *range(0, 40 * 13, 13))


def _range(_: Random) -> bytes:
    return struct.pack("<2i", -_Q + 2**15, _Q)


def _format(bits: int) -> int:
    offset = 0 if bits in (6, 10) else {3: 2, 4: 4}.get(bits, 1 << bits - 1)
    return offset << 8 | bits


def _fitting(bits: int) -> Buffer:
    offset = _format(bits) >> 8
    return _numbers(256, 1 - offset, offset) if offset else _numbers(256, 0, (1 << bits) - 1)


_STATE = _bytes(200)
_POLY = _bytes(1024)

WORKLOADS = (
    Workload("keccak_permute", "24 rounds", (_STATE,)),
    Workload("keccak_xor_lanes", "17 lanes", (_STATE, 0, _bytes(136), 17)),
    Workload("keccak_read_lanes", "21 lanes", (_STATE, 0, _bytes(168), 21)),
    Workload("ntt", "256", (_coefficients(),)),
    Workload("ntt_quarter", "64", (_coefficients(64), 1)),
    *(
        Workload("fold", f"64, {bits} bits", (_bytes(256), _bytes(32 * bits), _format(bits), 1))
        for bits in (10, 18, 20)
    ),
    Workload("intt", "256", (_coefficients(),)),
    Workload("intt_compact", "256", (_coefficients(),)),
    *(
        Workload("dot", f"{n} x 256", (_POLY, _residues(256 * n), _coefficients(256 * n), n))
        for n in (1, 4, 5, 7)
    ),
    Workload("pointwise", "256", (_POLY, _coefficients(), _coefficients(), 256)),
    Workload("mac", "256", (_coefficients(), _residues(), _coefficients())),
    Workload("to_residues", "256", (_coefficients(), 256)),
    *(Workload("sample_uniform", f"{n}", (_candidates(n), n // 8)) for n in (32, 256)),
    *(
        Workload("unpack", f"256, {bits} bits", (_POLY, _bytes(32 * bits), 256, _format(bits)))
        for bits in (3, 4, 10, 13, 18, 20)
    ),
    *(
        Workload("pack", f"256, {bits} bits", (_POLY, _fitting(bits), 256, _format(bits)))
        for bits in (3, 4, 6, 10, 13, 18, 20)
    ),
    *(Workload("outside", f"{n}", (_coefficients(n), n, -_Q + 2**15, _Q)) for n in (32, 256)),
    Workload("add_pair", "256", (_coefficients(512), _numbers(256, -(2**18), 2**18), 16, _range)),
    *(
        Workload("split", f"256, {bits} bits", (_POLY, _coefficients(), 256, bits))
        for bits in (4, 6)
    ),
    Workload("sparse_sum", "32, 39 terms", (_bytes(32), _sparse_table, _sparse_offsets, 39, 0)),
    Workload("sum_words", "256", (1, 0, _POLY, 256)),
    Workload("w_mac", "32", (_bytes(96), _residues(32), _coefficients(32))),
    Workload("w_load", "256", (_POLY, _bytes(768), 8)),
    Workload("w_store", "256", (_bytes(768), _numbers(256, 1 - 2**22, 2**22 - 1), 8)),
)

KERNELS = tuple(dict.fromkeys(workload.kernel for workload in WORKLOADS))
