"""The equations of Shapoval's thesis, with its constants and with our timings of them."""

from collections.abc import Callable
from dataclasses import astuple, dataclass

from mupq.catalog.families import OPERATIONS
from mupq.papers import calls, plan
from mupq.papers import wording as w
from mupq.papers.figures import Figures, Numbers
from mupq.papers.needs import MOST_ATTEMPTS
from mupq.report.document import table
from mupq.report.table import Table

_K = _L = 4
_APPLICATION_KB = 5


@dataclass(frozen=True)
class Times:
    """Cycles for one polynomial, but for `hash`, which is for 1,024 bits."""

    mul: float
    add: float
    s: float
    a: float
    y: float
    ntt: float
    hash: float


PUBLISHED = Times(4e4, 5e3, 3.84e5, 1.14e6, 9.02e5, 1.8e5, 3e5)

# Equations 3.1 to 3.3 and 3.4 to 3.6, in KB. A polynomial takes one.
MEMORY_KB = {
    name: [polynomials + _APPLICATION_KB for polynomials in counts]
    for name, counts in {
        "reference": (
            _K * _L + 2 * _L + 3 * _K,
            _K * _L + 2 * _L + 5 * _K + 1,
            _K * _L + _L + 3 * _K + 1,
        ),
        "regenerate": (2 * _K + 4, _L + 4 * _K + 3, 2 * _K + 4),
    }.items()
}


def _standard(t: Times) -> list[float]:
    """Equations 3.7 to 3.9: key generation, verification, signing once, and each attempt."""
    k, ell = _K, _L
    each = t.y * ell + t.mul * (k * ell + 2 * k + ell) + 10 * t.add * (k + ell)
    return [
        t.hash + k * ell * (t.a + t.mul) + t.s * (k + ell) + 2 * t.ntt + 3 * t.add,
        3 * t.hash + k * ell * t.a + t.ntt * (2 * k + 1) + k * t.mul + 4 * t.add,
        t.hash + t.ntt * (2 * k + ell) + t.s * k + t.add * ell + t.a * k * ell,
        each + t.ntt * (3 * k + ell + 1),
    ]


def _new(t: Times) -> list[float]:
    """Equations 3.10 to 3.12, in the same order."""
    k, ell, term = _K, _L, t.a + t.ntt + t.mul + t.add
    each = k * (ell * (term + t.y) + t.add + t.ntt) + 8 * t.add + t.ntt * (k + 1) + t.hash
    each += ell * (t.s + 2 * t.ntt + t.y + t.mul + 2 * t.add) + k * (t.s + 2 * t.ntt + t.mul)
    return [
        t.hash + k * (ell * (term + t.s + t.mul) + 2 * t.add + t.ntt + t.s) + 2 * t.add,
        3 * t.hash + t.ntt + k * (ell * term + 3 * t.add + 2 * t.ntt + t.mul) + 3 * t.add,
        t.hash + t.ntt * k + k * t.mul,
        each,
    ]


_MODELS: dict[str, Callable[[Times], list[float]]] = {"reference": _standard, "regenerate": _new}

# As printed, in thousands: key generation, verification, and signing by attempts (Table 3.4).
PRINTED = {
    "reference": (22600, 22600, 32300, 40800, 49300, 57700, 66200, 74700, 83200),
    "regenerate": (30600, 24600, 49400, 97700, 146000, 194000, 243000, 291000, 339000),
}


def thousands(row: str, times: Times) -> list[float]:
    """In the order of PRINTED."""
    keygen, verify, once, each = _MODELS[row](times)
    signing = (once + n * each for n in range(1, MOST_ATTEMPTS + 1))
    return [cycles / 1000 for cycles in (keygen, verify, *signing)]


def timed(f: Figures) -> Times:
    """From a profile of `regenerate`, which does each step for one polynomial at a time."""

    def total(operation: str, *functions: str) -> float:
        return sum(f.mean(plan.CONSTANTS, f"{operation} {name}") for name in functions)

    def each(operation: str, function: str) -> float:
        return total(operation, function) / total(operation, f"{function} calls")

    keygen, sign, verify = OPERATIONS
    step = calls.STEPS
    # Signing reads the stream for y, and for A as often as it makes that again.
    matrices = total(sign, f"{step['sample']} calls") / total(verify, f"{step['sample']} calls")
    for_masks = total(sign, step["read"]) - matrices * total(verify, step["read"])
    mask = for_masks / total(sign, f"{step['mask']} calls")
    return Times(
        mul=each(verify, step["multiply"]),
        add=each(verify, step["pass"]),
        s=total(keygen, step["secrets"]) / (_K + _L),
        a=total(verify, step["start"], step["sample"]) / (_K * _L),
        y=mask + each(sign, step["start"]) + each(sign, step["unpack"]),
        ntt=each(verify, step["ntt"]),
        hash=each(verify, calls.PERMUTATION),
    )


def constants(f: Figures) -> Table:
    theirs, ours = [astuple(PUBLISHED)], [astuple(timed(f))]
    rows = [[w.PUBLISHED, *w.cells(theirs)], *w.beside("ours", ours, theirs)]
    header = ["Figure", "Product", "Sum", "s", "A", "y", "NTT", "Hash"]
    note = (
        "Each is for one polynomial, with the software AES. Our sums are inlined, so the pass that "
        "makes a polynomial's coefficients positive stands for one. Our hash is one permutation."
    )
    return table("Section 3.3: the constants of the time models, in cycles", header, rows, note)


def times(f: Figures, measured: Callable[[str], tuple[Numbers, Numbers]]) -> Table:
    """`measured` gives an implementation's published cycles and ours, in the order of PRINTED."""
    rows = []
    for row, name in (("reference", "Standard"), ("regenerate", "New")):
        (theirs, ours), predicted = measured(row), thousands(row, timed(f))
        lines = [
            ["theory, as printed", *w.cells([PRINTED[row]])],
            ["theory, with the published constants", *w.cells([thousands(row, PUBLISHED)])],
            [
                "published over that",
                *w.cells(w.ratios([theirs], [thousands(row, PUBLISHED)]), w.RATIO),
            ],
            ["theory, with our constants", *w.cells([predicted])],
            ["ours over that", *w.cells(w.ratios([ours], [predicted]), w.RATIO)],
        ]
        rows += w.under([name], lines)
    signing = [f"sign, n = {n}" for n in range(1, MOST_ATTEMPTS + 1)]
    again = w.changes([thousands(row, PUBLISHED) for row in PRINTED], list(PRINTED.values()))
    note = (
        f"The equations differ from the printed figures by {w.span(w.flat(again), '+.0%')}. Our "
        "new signer is that of the small key. Our key generation samples s once, where Equation "
        "3.10 has it sampled for each row."
    )
    title = "Equations 3.7 to 3.12 and Table 3.4: the time models, in kcycles"
    return table(title, ["Variant", "Figure", "keygen", "verify", *signing], rows, note)


def ds2_original_kb(k: int, ell: int, n: int, inner: int = 69) -> float:
    """Equations 3.13 to 3.16. A packed polynomial takes 3/4 of a KB."""
    static = k * (ell + n + 2) + ell + (n + 2) * k * k
    signature = k + ell + k * inner + 64 / 1024
    stack = (k + 1) * inner + 5 * ell + 7 * k + 1 + 0.75 * (2 * k + ell + k * k)
    return static + signature + stack + (k + 1) * 0.75 * inner


def ds2_new_kb(k: int, ell: int) -> float:
    """Equations 3.17 and 3.18."""
    static = ell + 2 * k + 0.75 * (2 * k + ell + k * k) + 4 * 64 / 1024
    return static + k * k + 4 * k + 2 * ell + 6


def ds2_product(k: int, uniform: float, gaussian: float, mul: float) -> dict[str, float]:
    """Equations 3.19 and 3.20, in cycles."""
    return {
        "stored": 69 * k * (k * mul + uniform + gaussian),
        "streamed": 69 * k * (k * (uniform + mul) + gaussian),
    }
