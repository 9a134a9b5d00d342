"""Bos, Renes and Sprenkels: Dilithium for Memory Constrained Devices."""

import functools
import math
import operator
import statistics

from mupq.base.paths import ROOT
from mupq.bench import budget
from mupq.catalog.families import OPERATIONS
from mupq.papers import calls, pictures, plan
from mupq.papers import wording as w
from mupq.papers.figures import Figures, Numbers
from mupq.papers.plan import ROUND3
from mupq.report.document import TICK, Block, Bullets, Heading, Picture, table
from mupq.report.table import MISSING, Table

TITLE = "Bos, Renes, Sprenkels: Dilithium for Memory Constrained Devices"
SOURCE = "ePrint 2022/323"

_LEVELS = [scheme.capitalize() for scheme in ROUND3]
_FIGURES = {"sign": "Signing", "keypair": "Key generation", "verify": "Verification"}  # in order
_ROWS_OF_W, _COLUMNS_OF_A = (4, 6, 8), (4, 5, 7)
_PLAIN = "reference at -Os"  # as the paper builds PQClean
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
    name, _, level = row.partition(" at ")
    return [
        f.thousands(plan.speed(scheme, name, opt="size" if level else None)) for scheme in ROUND3
    ]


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
        name, at, level = row.partition(" at ")
        lines.append([f"ours, `{name}`{at}{level}", *show(levels)])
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
        timed = (*ours, *[_PLAIN] * ("reference" in ours))
        rows += w.under(("", "kcycles"), _lines(cycles, {r: _cycles(f, r) for r in timed}))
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


def _saved(f: Figures, before: str, after: str) -> list[float]:
    """KiB, in signing."""
    return w.signing(w.combine(operator.sub, _kib(f, before), _kib(f, after)))


def _savings(f: Figures) -> dict[str, tuple[Numbers, Numbers]]:
    """Each step's published KiB, and ours."""
    sizes = list(zip(_ROWS_OF_W, _COLUMNS_OF_A, strict=True))
    signing = w.signing(_kib(f, _OWN))
    row_of_w = (signing[-1] - signing[0]) / (_ROWS_OF_W[-1] - _ROWS_OF_W[0])
    return {
        "A is streamed (§3.1)": (
            [k * ell for k, ell in sizes],
            _saved(f, "reference", "matrix-poly"),
        ),
        "y is streamed (§3.1), and s1, s2 and t0 stay packed (§3.3)": (
            [ell + 2 * k + ell for k, ell in sizes],
            _saved(f, "matrix-poly", "regenerate"),
        ),
        "w has 24 bits (§3.2)": ((1.0, 1.5, 2.0), [k * (1 - row_of_w) for k in _ROWS_OF_W]),
        "w is computed twice (§3.4)": ((2.25, 3.75, 5.25), _saved(f, "m4-stack", "m4-tiny")),
        "t is streamed in key generation (§4.1)": (
            (3.0, 4.5, 6.0),
            [
                theirs[0] - ours[0]
                for theirs, ours in zip(_KIB, _kib(f, _SAME_PRODUCTS), strict=True)
            ],
        ),
    }


def _steps(f: Figures) -> Table:
    rows = []
    for step, (published, ours) in _savings(f).items():
        lines = [[w.PUBLISHED, *w.cells([published], w.RATIO)]]
        rows += w.under([step], lines + w.beside("ours", [ours], [published], w.RATIO))
    note = (
        "The paper's {20, 35, 63} KiB of §3.1 are k·l for A and l for y, and §3.3 adds {12, 17, "
        "23}. Ours go from `reference` to `matrix-poly` to `regenerate`, each of which keeps one "
        "polynomial of what it streams. A row of w is what signing grows by from level to level. "
        "Computing w twice is `m4-tiny` against `m4-stack`, and the last step is our key "
        "generation against the paper's."
    )
    return table(
        "Sections 3 and 4: the KiB that each step saves", ["Step", "Figure", *_LEVELS], rows, note
    )


def _finding(f: Figures) -> str:
    ntt = w.flat(w.ratios(_per_product(f, _SAME_PRODUCTS), _per_product(f, "product-sparse")))
    return (
        "The paper compares the ways to compute c·s by their memory alone. In our code the small "
        f"NTT takes {w.span(ntt)} times the cycles of the sparse product, which adds four bytes at "
        "a time."
    )


def _slow_share(f: Figures) -> float:
    """Of level 3's signatures, those over twice the mean time, if attempts are geometric."""
    need = plan.speed(ROUND3[1], _SAME_PRODUCTS)
    line, mean = f.line(need), statistics.fmean(f.signings(need)[0] or [math.nan])
    return float((1 - 1 / mean) ** ((2 * line.at(mean) - line.once) / line.each // 1))


def _on_memory(f: Figures) -> list[str]:
    kib, code = _kib(f, _SAME_PRODUCTS), _code(f, _SAME_PRODUCTS)[0][0]
    verifying = [level[2] for level in _ram(f, _SAME_PRODUCTS)]
    assembly = w.flat(_code(f, "m4-speed", "one level", "size"))
    saved = [size / k for size, k in zip(w.signing(_saved_by_w23(f)), _ROWS_OF_W, strict=True)]
    *steps, (published, streaming) = _savings(f).values()
    steps_met = w.flat([w.ratios([ours], [theirs])[0] for theirs, ours in steps[:3]])
    return [
        w.claim(
            f"Dilithium runs in about {_LIMIT_KIB} KiB of RAM.",
            w.flat(kib),
            w.near(0, _LIMIT_KIB),
            f"`{_SAME_PRODUCTS}` signs in {w.span(w.signing(kib), w.TENTHS)} KiB",
        ),
        w.claim(
            "The recommended set makes keys and signs in under 7 KiB.",
            kib[1][:2],
            lambda size: size < 7,
            f"it takes {w.listed(kib[1][:2], w.TENTHS)} KiB",
        ),
        w.claim(
            "Verification needs under 3 KiB at every level, and can be done in 2,276 bytes.",
            verifying,
            lambda size: size <= 2276,
            f"it takes {w.span(verifying, w.WHOLE)}, stack included",
        ),
        w.claim(
            "Streaming A, y and the key, and compressing w, save what Sections 3.1 to 3.3 say.",
            steps_met,
            w.reaches(1),
            f"ours save {w.span(steps_met, '.0%')} of each step's figure, since one polynomial "
            "of each vector stays",
        ),
        w.claim(
            "Streaming t would save {3.0, 4.5, 6.0} KiB of key generation.",
            [ours - theirs for ours, theirs in zip(streaming, published, strict=True)],
            lambda shortfall: shortfall >= -0.8,
            f"ours takes {w.span(streaming, w.TENTHS)} KiB less than the paper's. The paper's "
            "figures count all k rows, of which one, 0.75 KiB, must stay",
        ),
        w.claim(
            "23-bit w saves 32 bytes a polynomial.",
            saved,
            w.reaches(32),
            f"signing saves {w.span(saved, w.WHOLE)} bytes for each, the stack's changes included",
        ),
        w.claim(
            "The three sets together take no more code than one does in the fastest assembly.",
            [size - code for size in assembly],
            lambda margin: margin > 0,
            f"{w.number(code)} bytes, against {w.span(assembly, w.WHOLE)} for `m4-speed` at -Os",
        ),
    ]


def _on_time(f: Figures) -> list[str]:
    def over(row: str, other: str, operation: int = 1) -> list[float]:
        return [level[operation] for level in w.ratios(_cycles(f, row), _cycles(f, other))]

    signing, verifying = over(_SAME_PRODUCTS, _PLAIN), over(_SAME_PRODUCTS, _PLAIN, 2)
    twice, narrow = over("m4-tiny", "m4-stack"), over("low-memory-w23", _OWN)
    assembly = [1 - ratio for ratio in over("m4-speed", _PLAIN)]
    hashing = [
        f.mean(plan.keccak(s), f"sign {calls.PERMUTATION}") / f.mean(plan.keccak(s), "sign")
        for s in ROUND3
    ]
    return [
        w.claim(
            "Signing is 2.3 to 2.8 times slower than plain C.",
            signing,
            w.near(2.3, 2.8),
            f"`{_SAME_PRODUCTS}` takes {w.span(signing)} times the cycles of `reference`, or "
            f"{w.span(over(_SAME_PRODUCTS, 'reference'))} with that at -O3",
        ),
        w.claim(
            "Verification is 1.8 to 2.0 times slower.",
            verifying,
            w.near(1.8, 2.0),
            f"it takes {w.span(verifying)} times the cycles, or "
            f"{w.span(over(_SAME_PRODUCTS, 'reference', 2))} against -O3",
        ),
        w.claim(
            "Computing w twice would save {2.25, 3.75, 5.25} KiB, for about twice the time.",
            twice,
            w.near(2),
            f"`m4-tiny` saves {w.span(_saved(f, 'm4-stack', 'm4-tiny'), w.TENTHS)} KiB, and takes "
            f"{w.span(twice)} times the cycles of `m4-stack`",
        ),
        w.claim(
            "Assembly saves 43 to 44% of signing.",
            assembly,
            w.reaches(0.43),
            f"`m4-speed` saves {w.span(assembly, '.0%')}",
        ),
        w.unjudged(
            "The NTT modulo 769 is somewhat slower than that modulo 257.",
            "one code of ours serves both, and takes no short cut for 257",
        ),
        w.claim(
            "23-bit w is slower.",
            narrow,
            lambda ratio: ratio > 1.02,
            f"signing takes {w.span(narrow)} times the cycles",
        ),
        w.claim(
            "SHAKE dominates the time.",
            hashing,
            lambda share: share > 0.5,
            f"the permutation takes {w.span(hashing, '.0%')} of signing in `{_OWN}`",
        ),
        w.claim(
            "At level 3, about 14% of signatures take over twice the mean.",
            [_slow_share(f)],
            w.near(0.14),
            "our cost for each attempt and the geometric law give "
            f"{w.number(_slow_share(f), '.1%')}",
        ),
    ]


def blocks(f: Figures) -> list[Block]:
    set_up = [
        "The paper measures an STM32F407 at 24 MHz, with GCC 9.2.1 and 10,000 runs. We model the "
        "same chip at the same clock, and sign deterministically.",
        "Our Keccak is newer and faster; a table below gives its share of the gain.",
        "Each of our implementations has its own level: -O3 for `reference` and `m4-speed`, -O2 "
        "for `m4-stack` and `m4-tiny`, and -Os for the rest. The paper builds its code and PQClean "
        "at -Os, so its slowdowns are judged against `reference` at -Os.",
        f"`{_SAME_PRODUCTS}` is the paper's algorithm, but that it streams t in key generation. "
        f"The paper describes that and leaves it unbuilt. `{_OWN}` has faster products of our own.",
    ]
    figures = [
        Picture(
            f"Figure {at}: {name.lower()}",
            f"bos-{name.lower().replace(' ', '-')}.svg",
            functools.partial(pictures.lifetimes, f, operation, name),
        )
        for at, (operation, name) in enumerate(_FIGURES.items(), 1)
        if f.values(plan.LIFETIMES, operation)
    ]
    return [
        Bullets(set_up),
        Heading("The paper's conclusions"),
        Bullets([*_on_memory(f), *_on_time(f)]),
        Heading("Our own finding"),
        _finding(f),
        Heading("Tables"),
        *(
            make(f)
            for make in (_table_2, _table_3, _targets, _keccak, _steps, _products, _storages)
        ),
        Heading("Figures 1 to 3: memory lifetimes"),
        f"`lithe tables` draws the workspace of `{_OWN}` for {_LEVELS[0]}, from every load and "
        "store of one simulated call, built without tail calls. Slots come from the image's debug "
        "information. A word is coloured from its write to its last read, by the step that wrote "
        "it; white is dead. The signature is accepted at the first attempt.",
        *figures,
        *w.left_out(
            "Table 1 and Algorithms 1 to 3 restate the specification.",
            f"Greconici et al. is {_ONLY_PUBLISHED}.",
            "The gain from a coprocessor for SHAKE or for large numbers needs a chip that has one.",
        ),
    ]
