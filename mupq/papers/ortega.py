"""Ortega and Dominguez Perez: Implementing CRYSTAL-Dilithium on FRDM-K64."""

import math
import statistics
from collections.abc import Callable

from mupq.papers import plan
from mupq.papers import wording as w
from mupq.papers.figures import Figures, Line
from mupq.report.document import Block, Bullets, Heading, table
from mupq.report.table import Table

TITLE = "Ortega, Dominguez Perez: Implementing CRYSTAL-Dilithium on FRDM-K64"
SOURCE = "a paper of 2021"

_SCHEMES = plan.ROUND3[:2]
_LEVELS = [scheme.capitalize() for scheme in _SCHEMES]
_COLUMNS = w.columns(_LEVELS)
_MHZ, _OTHER_MHZ = 120, plan.NO_WAIT_MHZ

# Published, in thousands of cycles.
_GRECONICI = ((2604, 6147, 2642), (3600, 7036, 3649))
_PQM4 = ((2214, 7525, 2212), (3673, 8585, 3597))
_OPTIMISED = ((2117, 5057, 2189), (3661, 7012, 3598))

# Table IV: the same two codes, as their authors measured them on an STM32F4 at 24 MHz.
_GRECONICI_SLOW = ((2013, 6053, 1917), (2837, 6001, 2720))
_PQM4_SLOW = ((1600, 3911, 1578), (2834, 7081, 2699))

Build = tuple[str, bool]  # a row, and whether it is randomised

_BEFORE, _AFTER = ("rolled", False), ("unrolled", True)

# Each published row, the clock that the paper divides it by, and our builds beside it.
_ROWS: tuple[tuple[str, w.Levels, int, tuple[Build, ...]], ...] = (
    ("Greconici et al.", _GRECONICI, _OTHER_MHZ, ()),
    ("pqm4", _PQM4, _OTHER_MHZ, (("m4-speed", False), _BEFORE)),
    ("Optimised", _OPTIMISED, _MHZ, (("m4-speed", True), _AFTER)),
)

# Each change, with our builds after and before it.
_STEPS: dict[str, tuple[Build, Build]] = {
    "unrolling alone": (("unrolled", False), _BEFORE),
    "randomising alone": (("rolled", True), _BEFORE),
    "both": (_AFTER, _BEFORE),
    "randomising `m4-speed`": (("m4-speed", True), ("m4-speed", False)),
}

_ONLY_PUBLISHED = "Greconici et al. has the parameters of round 2, which we do not build."


def _name(build: Build) -> str:
    return f"`{build[0]}`, {'randomised' if build[1] else 'deterministic'}"


def _cycles(f: Figures, build: Build) -> w.Levels:
    return [f.thousands(plan.k64f(scheme, *build)) for scheme in _SCHEMES]


def _lines(f: Figures, build: Build) -> list[Line]:
    return [f.line(plan.k64f(scheme, *build)) for scheme in _SCHEMES]


def _per_attempt(f: Figures, build: Build) -> w.Levels:
    signings = (f.signings(plan.k64f(scheme, *build)) for scheme in _SCHEMES)
    return [[sum(cycles) / sum(counts) if counts else math.nan] for counts, cycles in signings]


def _step(f: Figures, name: str, figure: Callable[[Figures, Build], w.Levels]) -> w.Levels:
    after, before = _STEPS[name]
    return w.changes(figure(f, after), figure(f, before))


def _milliseconds(levels: w.Levels, mhz: int = _MHZ) -> w.Levels:
    return [[thousands / mhz for thousands in level] for level in levels]


def _without_waits(f: Figures, row: str) -> w.Levels:
    return [f.thousands(plan.k64f(scheme, row, False, _OTHER_MHZ)) for scheme in _SCHEMES]


def _waits(f: Figures, row: str) -> w.Levels:
    return w.ratios(_cycles(f, (row, False)), _without_waits(f, row))


def _slow_table(f: Figures) -> Table:
    rows, over = [], f"{_MHZ} MHz over {_OTHER_MHZ}"
    for name, slow, fast, ours in (
        ("Greconici et al.", _GRECONICI_SLOW, _GRECONICI, ()),
        ("pqm4", _PQM4_SLOW, _PQM4, plan.ORTEGA_ROWS),
    ):
        lines = [[w.PUBLISHED, *w.cells(slow)], [over, *w.cells(w.ratios(fast, slow), w.RATIO)]]
        for row in ours:
            lines += w.beside(f"ours, `{row}`", _without_waits(f, row), slow)
            lines.append([over, *w.cells(_waits(f, row), w.RATIO)])
        rows += w.under([name], lines)

    def steady(levels: w.Levels) -> str:
        return w.span(value for level in levels for value in level[::2])

    published = [*w.ratios(_GRECONICI, _GRECONICI_SLOW), *w.ratios(_PQM4, _PQM4_SLOW)]
    note = (
        f"At {_OTHER_MHZ} MHz flash has no wait states, so the ratio of the two clocks checks our "
        "model of them. For key generation and verification it is "
        f"{steady(published)} in the paper, and {steady(_waits(f, 'm4-speed'))} for `m4-speed`. "
        "The paper's also holds another compiler and another chip, and its signing holds luck. If "
        f"all the gap is wait states, our cycles at {_MHZ} MHz are too low by as much."
    )
    title = f"Table IV: thousands of cycles at {_OTHER_MHZ} MHz"
    return table(title, ["Code", "Figure", *_COLUMNS], rows, note)


def _cycle_table(f: Figures) -> Table:
    rows = []
    for name, published, _, builds in _ROWS:
        lines = [[w.PUBLISHED, *w.cells(published)]]
        for build in builds:
            lines += w.beside(f"ours, {_name(build)}", _cycles(f, build), published)
        rows += w.under([name], lines)
    title = "Tables V and VI: thousands of cycles"
    return table(title, ["Code", "Figure", *_COLUMNS], rows, _ONLY_PUBLISHED)


def _percentages(f: Figures) -> Table:
    rows = [
        [f"Published, optimised against {name}", *w.cells(w.changes(_OPTIMISED, old), w.CHANGE)]
        for name, old, _, _ in _ROWS[:2]
    ]
    rows += ([f"Ours, {name}", *w.cells(_step(f, name, _cycles), w.CHANGE)] for name in _STEPS)
    note = (
        "The published percentages are worked out again from Tables V and VI, as Table IX prints "
        "598 for 3,598. Ours are against `rolled`, deterministic, except in the last line."
    )
    return table("Tables VII to IX: the change in cycles", ["", *_COLUMNS], rows, note)


def _time_table(f: Figures) -> Table:
    rows = []
    for name, cycles, mhz, builds in _ROWS:
        published = _milliseconds(cycles)
        lines = [[f"{w.PUBLISHED} cycles at {_MHZ} MHz", *w.cells(published, w.TENTHS)]]
        if mhz != _MHZ:
            label = f"{w.PUBLISHED} cycles at {mhz} MHz, as in the paper"
            lines.insert(0, [label, *w.cells(_milliseconds(cycles, mhz), w.TENTHS)])
        for build in builds:
            ours = _milliseconds(_cycles(f, build))
            lines += w.beside(f"ours, {_name(build)}", ours, published, w.TENTHS)
        rows += w.under([name], lines)
    note = f"Ours and the ratios are at {_MHZ} MHz. {_ONLY_PUBLISHED}"
    return table("Tables X to XII: milliseconds", ["Code", "Figure", *_COLUMNS], rows, note)


def _attempt_table(f: Figures) -> Table:
    rows = []
    for build in ((row, randomised) for row in plan.ORTEGA_ROWS for randomised in (False, True)):
        cells = [_name(build)]
        figures = zip(_SCHEMES, _lines(f, build), _per_attempt(f, build), strict=True)
        for scheme, line, per_attempt in figures:
            attempts, _ = f.signings(plan.k64f(scheme, *build))
            mean = statistics.fmean(attempts or [math.nan])
            cells += [w.number(mean, w.RATIO), *w.cells([per_attempt, (line.once, line.each)])]
        rows.append(cells)
    for name in _STEPS:
        changes = w.cells(_step(f, name, _per_attempt), w.CHANGE)
        rows.append(
            [f"Change from {name}", *(x for change in changes for x in ("", change, "", ""))]
        )
    header = ["Ours", *w.columns(_LEVELS, ("attempts", "per attempt", "fit: once", "fit: each"))]
    note = (
        "Per attempt is all cycles over all attempts of the balanced inputs. The fit is a cost "
        "paid once and a cost for each attempt, by least squares. The two modes have different "
        "inputs, which alone can tilt the line by a few percent."
    )
    return table("Signing per attempt, in thousands of cycles", header, rows, note)


def _luck(f: Figures) -> Table:
    columns = []
    gains = w.signing(w.changes(_OPTIMISED, _PQM4))
    both = zip(_lines(f, _BEFORE), _lines(f, _AFTER), plan.EXPECTED_ATTEMPTS, gains, strict=True)
    for before, after, expected, gain in both:
        usual = before.at(expected)
        needed = ((1 + gain) * usual - after.once) / after.each
        # Attempts are geometric, with a variance of n * (n - 1) for a mean of n.
        spread = before.each * math.sqrt(expected * (expected - 1)) / usual
        columns.append(
            (
                w.number(gain, w.CHANGE),
                w.number(after.at(expected) / usual - 1, w.CHANGE),
                *w.cells([(expected, needed)], w.RATIO),
                w.number(spread, ".0%"),
                w.number(2 * (2 * spread / gain) ** 2 // 1),
            )
        )
    names = (
        "Published change in signing",
        "Ours from both changes, at the expected attempts",
        "Expected attempts",
        "Mean attempts that would give us the published change",
        "Standard deviation of one signature, over the mean",
        "Most runs at which luck alone could give the published change",
    )
    rows = [[name, *cells] for name, *cells in zip(names, *columns, strict=True)]
    note = "The last line takes luck to reach two standard errors of the difference of two means."
    return table("Gain or luck", ["", *_LEVELS], rows, note)


def _conclusions(f: Figures) -> list[str]:
    unrolling = w.flat(_step(f, "unrolling alone", _cycles))
    unwaited = w.flat(w.changes(_without_waits(f, "unrolled"), _without_waits(f, "rolled")))
    level_2, level_3 = w.changes(_OPTIMISED, _GRECONICI)
    randomising = [
        change
        for name in ("randomising alone", "randomising `m4-speed`")
        for change in w.flat(_step(f, name, _per_attempt))
    ]
    both, published = w.flat(_step(f, "both", _per_attempt)), w.changes(_OPTIMISED, _PQM4)
    two_clocks = w.changes(_milliseconds(_OPTIMISED), _milliseconds(_PQM4, _OTHER_MHZ))
    return [
        w.unjudged(
            "Unrolling saves cycles.",
            f"with the wait states of {_MHZ} MHz, it changes ours by "
            f"{w.span(unrolling, w.CHANGE)}, and without them by {w.span(unwaited, w.CHANGE)}. "
            "But wait states are what punishes larger code, and no published figure confirms our "
            "model of them",
        ),
        w.claim(
            "At level 2 the code is 17% faster than that of Greconici et al.",
            level_2,
            w.reaches(-0.17),
            f"the paper's own figures change by {w.span(level_2, w.CHANGE)}. But that code has "
            "round 2's larger matrix, 5 by 4, so this is not the gain of the paper's changes",
        ),
        w.claim(
            "At level 3 it is 10% faster than theirs.",
            level_3,
            w.reaches(-0.1),
            f"the paper's own figures change by {w.span(level_3, w.CHANGE)}",
        ),
        w.claim(
            "Randomised signing is faster.",
            randomising,
            lambda change: change <= -0.02,
            f"an attempt changes by {w.span(randomising, w.CHANGE)}",
        ),
        w.claim(
            f"Together they change signing as published: {w.listed(w.signing(published), '+.0%')}.",
            w.flat(w.ratios([both], [w.signing(published)])),
            w.reaches(1),
            f"an attempt changes by {w.listed(both, '+.1%')}. "
            "The last table shows what luck in rejections can add",
        ),
        w.claim(
            "The optimised code takes about 80% less time "
            f"(published: {w.span(w.flat(two_clocks), '+.0%')}).",
            w.flat(published),
            w.reaches(-0.8),
            f"that divides the others by {_OTHER_MHZ} MHz and its own by {_MHZ}. At one clock "
            f"the paper's figures change by {w.span(w.flat(published), '+.0%')}",
        ),
    ]


def blocks(f: Figures) -> list[Block]:
    set_up = [
        f"Both use the FRDM-K64F at {_MHZ} MHz and its DWT cycle counter. Our cycles "
        "include the wait states of its flash, as its manual gives them.",
        "Our Keccak is newer and faster, and our figures leave out the hardware random generator.",
        "The paper unrolls the C loops of pqm4. In `m4-speed` those are assembly already, so we "
        "compare `rolled` with `unrolled`: its schedule in portable C.",
    ]
    tables = (_slow_table, _cycle_table, _percentages, _time_table, _attempt_table, _luck)
    return [
        Bullets(set_up),
        Heading("The paper's conclusions"),
        Bullets(_conclusions(f)),
        Heading("Tables"),
        *(make(f) for make in tables),
        *w.left_out(
            "Tables I to III and Algorithms 1 to 3 restate the specifications.", _ONLY_PUBLISHED
        ),
    ]
