"""Bos, Renes and Sprenkels: Dilithium for Memory Constrained Devices."""

import functools
import operator

from mupq.base.paths import ROOT
from mupq.bench import budget
from mupq.catalog.families import OPERATIONS
from mupq.papers import calls, pictures, plan
from mupq.papers import wording as w
from mupq.papers.figures import Figures
from mupq.papers.plan import ROUND3
from mupq.report.document import TICK, Block, Bullets, Heading, Picture, table
from mupq.report.table import MISSING, Table

TITLE = "Bos, Renes, Sprenkels: Dilithium for Memory Constrained Devices"
SOURCE = "ePrint 2022/323"

_LEVELS = [scheme.capitalize() for scheme in ROUND3]
_OPERATIONS = dict(zip(OPERATIONS, ("Key generation", "Signing", "Verification"), strict=True))
_ROWS_OF_W = (4, 6, 8)
_OWN, _SAME_PRODUCTS = "low-memory", "low-memory-paper"
_LIMIT_KIB = 8

# Published: KiB and thousands of cycles, for each level that fitted the paper's board.
_GRECONICI = (
    ((37.1, 47.9, 35.2), (59.6, 72.3, 56.6), (95.7, 112.3, 90.8)),
    ((1602, 4219, 1579), (2835, 6742, 2700), (4835, 8960, 4718)),
)
_ABDULRAHMAN = (
    ((37.1, 47.9, 35.2), (59.6, 67.4, 56.6), (95.7, 113.3, 90.8)),
    ((1598, 4083, 1572), (2830, 6624, 2692), (4828, 8726, 4707)),
)
_PQCLEAN = (((37.4, 50.7, 35.4), (59.4, 77.7, 56.4)), ((2025, 8034, 2223), (3504, 12987, 3666)))
_KIB = ((4.9, 5.0, 2.7), (6.4, 6.5, 2.7), (7.9, 8.1, 2.7))
_CYCLES = ((2927, 18470, 4036), (5112, 36303, 7249), (8609, 44332, 12616))
_CODE = 10091
_PRODUCT_BYTES = {"sparse": (1124,) * 3, "ntt": (1024,) * 3, "kronecker": (512, 576, 512)}
_PRODUCT_NAMES = {"sparse": "Sparse schoolbook", "ntt": "Small NTT", "kronecker": "Kronecker"}

# One call of pqm4's permutation at commit 3bfbbfd, of January 2022, on our simulator.
_OLD_PERMUTATION = 11677

_ONLY_PUBLISHED = "not rebuilt: no implementation of ours follows it"


def _cycles(f: Figures, row: str) -> w.Levels:
    return [f.thousands(plan.speed(scheme, row)) for scheme in ROUND3]


def _ram(f: Figures, row: str) -> w.Levels:
    return [f.ram(plan.stack(scheme, row)) for scheme in ROUND3]


def _kib(f: Figures, row: str) -> w.Levels:
    return [f.kib(plan.stack(scheme, row)) for scheme in ROUND3]


def _code(f: Figures, row: str, scope: str = "all levels", opt: str | None = None) -> w.Levels:
    return [[f.most(plan.size(scheme, row, opt), f"{scope} without keccak")] for scheme in ROUND3]


def _ticked(levels: w.Levels) -> list[str]:
    return [w.number(kib, w.TENTHS) + TICK * (kib <= _LIMIT_KIB) for kib in w.flat(levels)]


def _lines(published: w.Levels, ours: dict[str, w.Levels], *, kib: bool = False) -> list[list[str]]:
    """The paper may lack the last level."""
    show = _ticked if kib else w.cells
    lacking = [MISSING] * (len(ROUND3) - len(published)) * len(published[0])
    lines = [[w.PUBLISHED, *show(published), *lacking]]
    for row, levels in ours.items():
        ratios = w.cells(w.ratios(levels[: len(published)], published), w.RATIO)
        lines.append([f"ours, `{row}`", *show(levels)])
        lines.append(["ratio", *ratios, *lacking])
    return lines


def _table_2(f: Figures) -> Table:
    rows = []
    for name, (kib, cycles), ours in (
        ("Greconici et al. (assembly)", _GRECONICI, ()),
        ("Abdulrahman et al. (assembly)", _ABDULRAHMAN, ("m4-speed",)),
        ("PQClean (C)", _PQCLEAN, ("reference",)),
        ("The paper's (C)", (_KIB, _CYCLES), (_OWN, _SAME_PRODUCTS, "m4-stack", "m4-tiny")),
    ):
        rows += w.under((name, "KiB"), _lines(kib, {r: _kib(f, r) for r in ours}, kib=True))
        rows += w.under(("", "kcycles"), _lines(cycles, {r: _cycles(f, r) for r in ours}))
    note = (
        f"{TICK} marks at most {_LIMIT_KIB} KiB, before rounding. PQClean's {_LEVELS[-1]} did not "
        f"fit the paper's board. `{_SAME_PRODUCTS}` "
        f"has the paper's own combination of products. Greconici et al. is {_ONLY_PUBLISHED}."
    )
    header = ["Code", "Unit", "Figure", *w.columns(_LEVELS)]
    return table("Table 2: RAM and cycles", header, rows, note)


def _table_3(f: Figures) -> Table:
    def one_level(row: str, opt: str | None) -> dict[str, w.Levels]:
        return {row: _code(f, row, "one level", opt)}

    rows = [
        ["Greconici et al.", "-O3", w.PUBLISHED, "10,564", "10,092", "not reported"],
        ["", "-Os", w.PUBLISHED, "9,700", "9,276", "not reported"],
    ]
    together = {row: _code(f, row) for row in (_OWN, _SAME_PRODUCTS)}
    for names, published, ours in (
        (("Abdulrahman et al.", "-O3"), (18448, 19916, 18262), one_level("m4-speed", None)),
        (("", "-Os"), (17408, 19012, 17234), one_level("m4-speed", "size")),
        (("PQClean", "-Os"), (6986, 6534), one_level("reference", "size")),
        (("The paper's, three sets in one", "-Os"), (_CODE,) * 3, together),
        (("", "-O2"), (_CODE,) * 3, {row: _code(f, row) for row in ("m4-stack", "m4-tiny")}),
    ):
        lines = _lines([[size] for size in published], ours)
        rows += w.under(names, lines[1:] if "-O2" in names else lines)
    note = (
        "Ours is linked code and constants, without the permutation and the sponge, and with "
        f"`memcpy` and `memset`. Greconici et al. is {_ONLY_PUBLISHED}."
    )
    header = ["Code", "Level", "Figure", *_LEVELS]
    return table("Table 3: code without Keccak, in bytes", header, rows, note)


def _cycle_budgets() -> w.Levels:
    """In thousands, with the tolerance."""
    rows = budget.read(ROOT / "budgets" / "papers.json").rows
    limits = ([rows[f"{s} - {_OWN}"][f"{op} cycles"] for op in OPERATIONS] for s in ROUND3)
    return [[(n + budget.slack("cycles", n)) / 1000 for n in level] for level in limits]


def _targets(f: Figures) -> Table:
    def line(name: str, most: float, ours: float, form: str = w.WHOLE) -> list[str]:
        met = w.judge([most - ours], lambda margin: margin >= 0, ("yes", "no", "no"))
        return [name, w.number(most, form), w.number(ours, form), met]

    names = [name.replace("\n", " ") for name in w.columns(_LEVELS)]
    ram, cycles = _ram(f, _OWN), w.ratios(_cycles(f, _OWN), _CYCLES)
    rows = [
        line(f"{name}, RAM in bytes", int(kib * 1024), ours)
        for name, kib, ours in zip(names, w.flat(_KIB), w.flat(ram), strict=True)
    ]
    under = f"{_LEVELS[-1]}, signing under {_LIMIT_KIB} KiB"
    rows.append(line(under, _LIMIT_KIB * 1024 - 1, ram[-1][1]))
    rows.append(line("Code of the three sets", _CODE, _code(f, _OWN)[0][0]))
    limits = w.flat(w.ratios(_cycle_budgets(), _CYCLES))
    rows += [
        line(f"{name}, modelled over published cycles", limit, ours, ".3f")
        for name, limit, ours in zip(names, limits, w.flat(cycles), strict=True)
    ]
    note = "The RAM targets are the paper's cells, in bytes. Those for cycles are our budgets."
    return table(f"Our targets for `{_OWN}` at -Os", ["", "At most", "Ours", "Met"], rows, note)


def _keccak(f: Figures) -> Table:
    def means(suffix: str) -> w.Levels:
        return [f.thousands(plan.keccak(s), [op + suffix for op in OPERATIONS]) for s in ROUND3]

    ours, spent = means(""), means(f" {calls.PERMUTATION}")
    thousands_of_calls = means(f" {calls.PERMUTATION} calls")
    saved = w.combine(lambda n, now: n * _OLD_PERMUTATION - now, thousands_of_calls, spent)
    with_old, gain = w.combine(operator.add, ours, saved), w.combine(operator.sub, _CYCLES, ours)
    permutations = [[1000 * n for n in level] for level in thousands_of_calls]
    rows = [
        ["Published, kcycles", *w.cells(_CYCLES)],
        [f"Ours, `{_OWN}`, kcycles", *w.cells(ours)],
        ["Our permutations", *w.cells(permutations)],
        ["Ours with the old permutation, calculated", *w.cells(with_old)],
        ["That over published", *w.cells(w.ratios(with_old, _CYCLES), w.RATIO)],
        ["The newer permutation's share of the gain", *w.cells(w.ratios(saved, gain), ".0%")],
    ]
    now = w.span(w.flat(w.ratios(spent, thousands_of_calls)), w.WHOLE)
    note = (
        f"Our permutation takes {now} modelled cycles. That of pqm4 in the paper's time (commit "
        f"`3bfbbfd`, January 2022) takes {_OLD_PERMUTATION:,} on the same simulator; it was "
        "measured once, outside this repository. The calculation charges that for each of our "
        "calls. The rest of the gain holds everything else, faster access to lanes and the "
        "model's error included. These are profiles of the library's own functions, on the "
        "balanced inputs alone, so they differ a little from Table 2."
    )
    return table("How much of the gain is the newer Keccak", ["", *w.columns(_LEVELS)], rows, note)


def _per_product(f: Figures, row: str) -> w.Levels:
    def cycles(scheme: str) -> float:
        total = functools.partial(f.mean, plan.one_attempt(scheme, row))
        both = total(f"sign {calls.SMALL_START}") + total(f"sign {calls.SMALL_ADD}")
        return both / total(f"sign {calls.SMALL_START} calls")

    return [[cycles(scheme)] for scheme in ROUND3]


def _products(f: Figures) -> Table:
    rows = []
    for row, member in plan.PRODUCTS.items():
        scratch = [[f.most(plan.one_attempt(s, row), f"scratch {member}")] for s in ROUND3]
        published = [[size] for size in _PRODUCT_BYTES[member]]
        lines = [
            ["scratch bytes, published", *w.cells(published)],
            *w.beside("scratch bytes, ours", scratch, published),
            ["cycles of one product", *w.cells(_per_product(f, row))],
            ["signing, kcycles", *map(w.number, w.signing(_cycles(f, row)))],
            ["signing, RAM in bytes", *map(w.number, w.signing(_ram(f, row)))],
            ["code of the three sets", *w.cells(_code(f, row))],
        ]
        rows += w.under([f"{_PRODUCT_NAMES[member]}, `{row}`"], lines)
    note = (
        "The paper gives only the bytes, so every other line is ours. The three implementations "
        "differ only in c·s. Our scratch lies within a polynomial that signing needs anyway. "
        "Kronecker runs on a software multiplier here, and keeps the whole product; see "
        "[README.md](README.md#implementations)."
    )
    return table("Section 3.3: three ways to compute c·s", ["", "Figure", *_LEVELS], rows, note)


def _saved_by_w23(f: Figures) -> w.Levels:
    return w.combine(operator.sub, _ram(f, _OWN), _ram(f, "low-memory-w23"))


def _storages(f: Figures) -> Table:
    rows = []
    for bits, row in ((24, _OWN), (23, "low-memory-w23")):
        figures = {"RAM in bytes": _ram, "kcycles": _cycles}
        lines = [[name, *w.cells(figure(f, row))] for name, figure in figures.items()]
        rows += w.under([f"{bits} bits, `{row}`"], lines)
    slower = w.changes(_cycles(f, "low-memory-w23"), _cycles(f, _OWN))
    lines = [["bytes saved", *w.cells(_saved_by_w23(f))], ["cycles", *w.cells(slower, w.CHANGE)]]
    rows += w.under(["23 against 24"], lines)
    wide, narrow = (w.number(_code(f, row)[0][0]) for row in (_OWN, "low-memory-w23"))
    note = (
        "All ours: the paper does not measure this. Our verification holds w in the scratch. The "
        f"code of the three sets takes {wide} bytes with 24 bits, and {narrow} with 23."
    )
    header = ["", "Figure", *w.columns(_LEVELS)]
    return table("Section 3.2: w in 23 or 24 bits", header, rows, note)


def _conclusions(f: Figures) -> list[str]:
    kib, code = _kib(f, _OWN), _code(f, _OWN)[0][0]
    verifying = [level[2] for level in kib]
    slower, with_its_products = (
        w.signing(w.ratios(_cycles(f, row), _cycles(f, "reference")))
        for row in (_OWN, _SAME_PRODUCTS)
    )
    published = w.signing(w.ratios(_CYCLES[:2], _PQCLEAN[1]))
    assembly = w.flat(_code(f, "m4-speed", "one level", "size"))
    ntt = w.flat(w.ratios(_per_product(f, _SAME_PRODUCTS), _per_product(f, "product-sparse")))
    saved = [size / k for size, k in zip(w.signing(_saved_by_w23(f)), _ROWS_OF_W, strict=True)]
    return [
        w.claim(
            f"Dilithium runs in about {_LIMIT_KIB} KiB of RAM.",
            w.flat(kib),
            lambda size: size <= _LIMIT_KIB,
            f"`{_OWN}` signs in {w.span(w.signing(kib), w.TENTHS)} KiB",
        ),
        w.claim(
            "Verification needs under 3 KiB at every level.",
            verifying,
            lambda size: size < 3,
            f"it takes {w.span(verifying, w.TENTHS)} KiB",
        ),
        w.claim(
            f"Signing is then over twice as slow as plain C (published: {w.span(published)}).",
            [*slower, *with_its_products],
            lambda ratio: ratio > 2,
            f"`{_OWN}` takes {w.span(slower)} times those of `reference`, and "
            f"`{_SAME_PRODUCTS}` {w.span(with_its_products)}",
        ),
        w.claim(
            "The three sets together take less code than one does in the fastest assembly.",
            [size - code for size in assembly],
            lambda margin: margin > 0,
            f"{w.number(code)} bytes, against {w.span(assembly, w.WHOLE)} for `m4-speed` at -Os",
        ),
        w.claim(
            "The small NTT is the faster way to compute c·s.",
            ntt,
            lambda ratio: ratio < 1,
            f"it takes {w.span(ntt)} times the cycles of our sparse product, which adds four "
            "bytes at a time",
        ),
        w.claim(
            "23-bit w saves 32 bytes a polynomial.",
            saved,
            lambda size: size >= 28,  # frames differ by a word or two
            f"signing saves {w.span(saved, w.WHOLE)} bytes for each, the stack's changes included",
        ),
    ]


def blocks(f: Figures) -> list[Block]:
    set_up = [
        "The paper measures an STM32F407 at 24 MHz, with GCC 9.2.1 and 10,000 runs. We model the "
        "same chip at the same clock, and sign deterministically.",
        "Our Keccak is newer and faster; a table below gives its share of the gain.",
        "Each of our implementations has its own level: -O3 for `reference` and `m4-speed`, -O2 "
        "for `m4-stack` and `m4-tiny`, and -Os for the rest.",
    ]
    figures = [
        Picture(
            f"Figure {at}: {name.lower()}",
            f"bos-{name.lower().replace(' ', '-')}.svg",
            functools.partial(pictures.lifetimes, f, operation, name),
        )
        for at, (operation, name) in enumerate(_OPERATIONS.items(), 1)
        if f.values(plan.LIFETIMES, operation)
    ]
    return [
        Bullets(set_up),
        Heading("The paper's conclusions"),
        Bullets(_conclusions(f)),
        Heading("Tables"),
        *(table(f) for table in (_table_2, _table_3, _targets, _keccak, _products, _storages)),
        Heading("Figures 1 to 3: memory lifetimes"),
        f"`lithe tables` draws the workspace of `{_OWN}` for {_LEVELS[0]}, from every load and "
        "store of one simulated call, built without tail calls. Slots come from the image's debug "
        "information. A word is coloured from its write to its last read, by the step that wrote "
        "it; white is dead. The signature is accepted at the first attempt.",
        *figures,
    ]
