"""Writes the constant tables of the portable C. Run it with no arguments after a change."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

LIBRARY = Path(__file__).resolve().parent.parent / "crypto_sign"
Q = 8380417
R = 2**32
ZETA = 1753


def centred(value: int, modulus: int = Q) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def tree(root: int, bits: int, modulus: int) -> list[int]:
    """The powers of a root of unity in bit-reversed order."""
    return [pow(root, int(f"{i:0{bits}b}"[::-1], 2), modulus) for i in range(2**bits)]


def _numbers(values: Iterable[int], indent: int = 4) -> str:
    text = ", ".join(map(str, values)) + ","
    return textwrap.fill(text, 100, initial_indent=" " * indent, subsequent_indent=" " * indent)


def _rows(rows: Iterable[Iterable[int]]) -> str:
    return "\n".join(f"    {{\n{_numbers(row, 8)}\n    }}," for row in rows)


def _file(header: str, declaration: str, body: str) -> str:
    return (
        f'/* Written by tools/tables.py. */\n#include "{header}"\n\n'
        f"/* clang-format off */\n{declaration} = {{\n{body}\n}};\n"
    )


def _small_twiddles(modulus: int) -> list[int]:
    root = next(x for x in range(modulus) if pow(x, 128, modulus) == modulus - 1)
    return [centred(power, modulus) for power in tree(root, 7, modulus)]


def tables() -> dict[Path, str]:
    zetas = tree(ZETA, 8, Q)
    # Quarter i is the polynomial modulo X^64 - roots[i].
    roots = (zetas[2], -zetas[2], zetas[3], -zetas[3])
    return {
        LIBRARY / "arch/portable/ring/twiddles.c": _file(
            "arch/portable/ring/twiddles.h",
            "const int32_t lithe_twiddles[LITHE_N]",
            _numbers(centred(R * zeta) for zeta in zetas),
        ),
        LIBRARY / "arch/armv7em/compact/twiddles.c": _file(
            "arch/ring.h",
            "const int32_t lithe_twiddle_factors[2][16]",
            _rows([centred(R * zeta) for zeta in part] for part in (zetas[:16], zetas[::16])),
        ),
        LIBRARY / "arch/fold_factors.c": _file(
            "arch/ring.h",
            "const int32_t lithe_fold_factors[4][4]",
            _rows([centred(R * root**j) for j in range(4)] for root in roots),
        ),
        LIBRARY / "core/product/small_ntt_twiddles.c": _file(
            "core/product/small_ntt_twiddles.h",
            "const int16_t lithe_small_twiddles[2][128]",
            _rows(_small_twiddles(modulus) for modulus in (257, 769)),
        ),
    }


if __name__ == "__main__":
    for path, content in tables().items():
        path.write_text(content, encoding="utf-8")
