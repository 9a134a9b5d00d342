"""Meneses, Teixeira and Henriques: Compact Memory Implementations of ML-DSA."""

import operator
from collections.abc import Sequence

from mupq.catalog import boards
from mupq.papers import plan
from mupq.papers import wording as w
from mupq.papers.figures import Figures
from mupq.report.document import Block, Bullets, Heading, table
from mupq.report.table import Table
from mupq.run import valgrind

TITLE = "Meneses, Teixeira, Henriques: Compact Memory Implementations of ML-DSA"
SOURCE = "a paper of 2024"

_FAMILIES = {"ML-DSA": plan.ML_DSA, "round 3.1": plan.ROUND3}
_LABELS, _LEVELS = ["Variant", "Unit", "Figure"], [scheme.upper() for scheme in plan.ML_DSA]
_HEADER, _WIDTH = [*_LABELS, *w.columns(_LEVELS)], len(w.OPERATIONS)
_PLACES = {boards.HOST: "the host", boards.DEFAULT: "the simulated Cortex-M4"}
_NAMES = {"reference": "Reference", "matrix-row": "ML-DSA-v", "matrix-poly": "ML-DSA-p"}
_SEED = "seed"

# Published. Cost is in thousands.
_KIB: dict[str, w.Levels] = {
    "reference": ((43.9, 57.3, 41.9), (68.9, 87.2, 65.8), (107.6, 132.0, 102.8)),
    "matrix-row": ((32.0, 45.3, 29.9), (43.9, 62.2, 40.9), (58.6, 83.0, 53.9)),
    "matrix-poly": ((30.0, 43.4, 28.0), (40.9, 59.3, 36.7), (53.7, 78.0, 48.9)),
}
_COST: dict[str, w.Levels] = {
    "reference": ((190, 838, 209), (350, 1416, 334), (533, 1717, 551)),
    "matrix-row": ((191, 1141, 211), (352, 2057, 335), (537, 2538, 554)),
    "matrix-poly": ((191, 1155, 211), (352, 2081, 335), (537, 2549, 554)),
    _SEED: ((180, 1350), (329, 2459), (500, 4138)),
}
_CODE_KIB = (7.3, 9.6)  # with the whole secret key, and with its seed
_KEY_BYTES, _SEED_BYTES = (2528, 4000, 4864), 32


def _figures(f: Figures, unit: str, row: str, schemes: Sequence[str], platform: str) -> w.Levels:
    if unit == "KiB":
        return [f.kib(plan.stack(scheme, row, platform)) for scheme in schemes]
    if row == _SEED:
        return [f.thousands(plan.seed(s, platform), valgrind.SEED_OPERATIONS) for s in schemes]
    return [f.thousands(plan.speed(scheme, row, platform)) for scheme in schemes]


def _against_reference(ours: w.Levels, reference: w.Levels) -> w.Levels:
    return w.changes(ours, [level[: len(ours[0])] for level in reference])


def _change(f: Figures, unit: str, row: str, schemes: Sequence[str], platform: str) -> w.Levels:
    both = (_figures(f, unit, name, schemes, platform) for name in (row, "reference"))
    return _against_reference(*both)


def _groups(platform: str) -> list[tuple[str, tuple[str, str], dict[str, w.Levels]]]:
    """Each row and unit, with its labels and the published figures in that unit."""
    cost = "kinstructions" if platform == boards.HOST else "kcycles"
    groups = []
    for row, name in _NAMES.items():
        groups += [(row, (f"{name}, `{row}`", "KiB"), _KIB), (row, ("", cost), _COST)]
    return [*groups, (_SEED, ("Key kept as its seed", cost), _COST)]


def _table(f: Figures, platform: str) -> Table:
    rows = []
    for row, (name, unit), published in _groups(platform):
        form = w.TENTHS if unit == "KiB" else w.WHOLE
        lines = [[f"{w.PUBLISHED}, x86-64", *w.cells(published[row], form, _WIDTH)]]
        for family, schemes in _FAMILIES.items():
            ours = _figures(f, unit, row, schemes, platform)
            lines += w.beside(f"ours, {family}", ours, published[row], form, _WIDTH)
        rows += w.under((name, unit), lines)
    note = "The seed key has no verification of its own."
    if platform != boards.HOST:
        note += " The paper has no Cortex-M4 figures, so these ratios compare unlike machines."
    return table(f"Tables 1 to 3, on {_PLACES[platform]}", _HEADER, rows, note)


def _changes(f: Figures) -> Table:
    rows = []
    for row, (name, unit), published in _groups(boards.HOST)[2:]:
        theirs = _against_reference(published[row], published["reference"])
        lines = [[w.PUBLISHED, *w.cells(theirs, w.CHANGE, _WIDTH)]]
        for platform in _PLACES:
            for family, schemes in _FAMILIES.items():
                label = f"ours, {'host' if platform == boards.HOST else 'M4'}, {family}"
                change = _change(f, unit, row, schemes, platform)
                lines.append([label, *w.cells(change, w.CHANGE, _WIDTH)])
        rows += w.under((name, "RAM" if unit == "KiB" else "cost"), lines)
    note = "The published percentages are worked out again from the published figures."
    return table("Tables 1 to 3: the change against the reference", _HEADER, rows, note)


def _code(f: Figures, schemes: Sequence[str]) -> w.Levels:
    """Without Keccak: with the whole secret key, and with its seed."""
    levels = []
    for scheme in schemes:
        size = plan.size(scheme, plan.SEED_ROW)
        plain = f.most(size, "one level without keccak")
        growth = f.most(plan.seed(scheme, boards.DEFAULT), "code") - f.most(size, "one level")
        levels.append([plain / 1024, (plain + growth) / 1024])
    return levels


def _signing_ram(f: Figures, schemes: Sequence[str]) -> w.Levels:
    """In KiB: with the whole secret key, and with its seed."""
    whole = w.signing(_figures(f, "KiB", plan.SEED_ROW, schemes, boards.DEFAULT))
    seeded = (f.most(plan.seed(s, boards.DEFAULT), "seed sign stack") / 1024 for s in schemes)
    return list(zip(whole, seeded, strict=True))


def _seed_key(f: Figures) -> Table:
    published = [_CODE_KIB] * len(plan.ML_DSA)
    code, ram = [[w.PUBLISHED, *w.cells(published, w.TENTHS)]], []
    for family, schemes in _FAMILIES.items():
        code += w.beside(f"ours, {family}", _code(f, schemes), published, w.TENTHS)
        ram.append([f"ours, {family}", *w.cells(_signing_ram(f, schemes), w.TENTHS)])
    rows = [*w.under(("Code", "KiB"), code), *w.under(("RAM for signing", "KiB"), ram)]
    note = (
        "Our code is one level for the Cortex-M4 at -O3, linked, without Keccak. One published "
        "pair stands for all levels."
    )
    header = [*_LABELS, *w.columns(_LEVELS, ("whole key", "seed"))]
    return table("What the seed key costs", header, rows, note)


def _all_changes(f: Figures, unit: str, *rows: str) -> w.Levels:
    cases = ((r, s, p) for r in rows for s in _FAMILIES.values() for p in _PLACES)
    return [level for case in cases for level in _change(f, unit, *case)]


def _published(figures: dict[str, w.Levels], *rows: str) -> w.Levels:
    return [x for row in rows for x in _against_reference(figures[row], figures["reference"])]


def _percent(values: Sequence[float]) -> str:
    return w.span(values, "+.0%")


def _on_the_matrix(f: Figures) -> list[str]:
    both = ("matrix-row", "matrix-poly")
    by_row, by_entry = (w.flat(_all_changes(f, "KiB", row)) for row in both)
    further = [entry - row for row, entry in zip(by_row, by_entry, strict=True)]
    ram, costs = _all_changes(f, "KiB", *both), _all_changes(f, "cost", *both)
    growth = w.flat(w.combine(operator.sub, [*ram[1::3], *ram[2::3]], [*ram[0::3], *ram[1::3]]))
    others = [change for level in costs for change in level[::2]]
    row_cost, entry_cost = (w.flat(_all_changes(f, "cost", row)) for row in both)
    dearer = [(1 + b) / (1 + a) - 1 for a, b in zip(row_cost, entry_cost, strict=True)]
    plain, *variants = (
        [
            [
                f.most(plan.size(s, row), "one level without keccak")
                for s in (*plan.ML_DSA, *plan.ROUND3)
            ]
        ]
        for row in plan.MATRIX_ROWS
    )
    code = [change for sizes in variants for change in w.flat(w.changes(sizes, plain))]
    return [
        w.claim(
            "Holding one row of A saves much RAM (published: "
            f"{_percent(w.flat(_published(_KIB, both[0])))}).",
            by_row,
            lambda change: change <= -0.2,
            f"ours changes by {_percent(by_row)}",
        ),
        w.claim(
            "Holding one entry saves more.",
            further,
            lambda change: change < 0,
            f"ours changes by {_percent(by_entry)}",
        ),
        w.claim(
            "The savings grow with the level.",
            growth,
            lambda change: change < 0,
            "from one level to the next, ours change by "
            f"{w.span([100 * x for x in growth], '+.0f')} points",
        ),
        w.claim(
            "Key generation and verification cost practically the same.",
            others,
            lambda change: abs(change) <= 0.05,
            f"ours change by {w.span(others, w.CHANGE)}",
        ),
        w.claim(
            "Signing costs markedly more (published: "
            f"{_percent(w.signing(_published(_COST, *both)))}).",
            w.signing(costs),
            lambda change: change >= 0.2,
            f"ours changes by {_percent(w.signing(costs))}",
        ),
        w.claim(
            "One entry at a time costs what one row does.",
            dearer,
            lambda change: abs(change) <= 0.05,
            f"ours differ by {w.span(dearer, w.CHANGE)}",
        ),
        w.claim(
            "The code hardly changes.",
            code,
            lambda change: abs(change) <= 0.05,
            f"ours changes by {w.span(code, w.CHANGE)}",
        ),
    ]


def _on_the_seed(f: Figures) -> list[str]:
    seeded = w.signing(_all_changes(f, "cost", _SEED))
    folds = [size / _SEED_BYTES for size in _KEY_BYTES]
    ram, code = (
        [seed / whole - 1 for schemes in _FAMILIES.values() for whole, seed in figure(f, schemes)]
        for figure in (_signing_ram, _code)
    )
    return [
        w.claim(
            "A seed key makes signing notably dearer "
            f"(published: {_percent(w.signing(_published(_COST, _SEED)))}).",
            seeded,
            lambda change: change >= 0.2,
            f"ours changes by {_percent(seeded)}",
        ),
        w.claim(
            "The secret key shrinks 316-, 500- and 608-fold.",
            [ours / theirs for ours, theirs in zip(folds, (316, 500, 608), strict=True)],
            w.reaches(1),
            "the paper's own sizes, over a seed of 32 bytes, give "
            f"{', '.join(map(w.number, folds))}",
        ),
        w.claim(
            "A seed key leaves the peak of RAM as it is.",
            ram,
            lambda change: change <= 0.05,
            f"ours grows by {w.span(ram, '.0%')}, since the key pair is then made in the "
            "workspace. A stored key lies outside that figure",
        ),
        w.claim(
            "Its code grows by 24% (by the paper's own sizes, "
            f"{_CODE_KIB[1] / _CODE_KIB[0] - 1:.1%}).",
            code,
            w.near(0.24),
            f"ours changes by {_percent(code)}, as signing calls the code of key generation",
        ),
    ]


def blocks(f: Figures) -> list[Block]:
    set_up = [
        "The paper measures an x86-64 host with massif and callgrind, over 15,000 runs, and calls "
        "its costs cycles. We use the same tools, and give callgrind's counts of instructions.",
        "On the host, the library runs on a Keccak in C for 64-bit lanes, as PQClean does. The "
        "paper's cycles may not be instructions, so compare the changes, and not the costs.",
        "Our RAM is the stack, workspace included; keys and the signature are static. On a 64-bit "
        "host, the library also clears 2 KiB of stack below each call, and massif counts that.",
        "The paper names ML-DSA but quotes the key sizes of round 3.1, so we give both.",
        f"Our seed key is `{plan.SEED_ROW}` with `lithe_public_from_seed` and `lithe_sign_seed`.",
    ]
    return [
        Bullets(set_up),
        Heading("The paper's conclusions"),
        "Each is judged on both families of schemes, and on both machines where both have figures.",
        Bullets([*_on_the_matrix(f), *_on_the_seed(f)]),
        Heading("Tables"),
        *(_table(f, platform) for platform in _PLACES),
        _changes(f),
        _seed_key(f),
        *w.left_out(
            "Figures 1 and 2 are drawings, and Algorithms 1 to 3 restate FIPS 204.",
        ),
    ]
