"""Shapoval: Lattice-Based Cryptography on Constrained Devices."""

import functools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from mupq.catalog.families import OPERATIONS
from mupq.papers import pictures, plan, shapoval_ds2
from mupq.papers import shapoval_models as models
from mupq.papers import wording as w
from mupq.papers.figures import Figures, Line, Numbers, fit
from mupq.papers.needs import MOST_ATTEMPTS, Need
from mupq.papers.records import Record
from mupq.report.document import Block, Bullets, Heading, Picture, table
from mupq.report.table import Table

TITLE = "Shapoval: Lattice-Based Cryptography on Constrained Devices"
SOURCE = "a thesis, Brno, 2024"

_ATTEMPTS = range(1, MOST_ATTEMPTS + 1)
_EXPECTED_ATTEMPTS = plan.EXPECTED_ATTEMPTS[0]


@dataclass(frozen=True)
class _Row:
    """A published row, with RAM in KB and cycles in thousands, and our row beside it."""

    ours: str
    software_aes: bool
    ram: Numbers
    keygen_verify: Numbers
    signing: Numbers

    @property
    def name(self) -> str:
        kind = "Standard" if self.ours == "reference" else "New"
        return f"{kind}, {'software AES' if self.software_aes else 'AES peripheral'}"

    @property
    def line(self) -> Line:
        return fit(_ATTEMPTS, self.signing)

    def need(self, kind: str = "speed") -> Need:
        return plan.wb55(kind, self.ours, self.software_aes)

    @property
    def signer(self) -> Need:
        """The new signer has the small key."""
        return self.need("small-key" if self.ours == "regenerate" else "speed")


_ROWS: Sequence[_Row] = (
    _Row("reference", True, (42, 55, 40), (25500, 24100),
         (31800, 41400, 48200, 57800, 65900, 77900, 85900)),
    _Row("regenerate", True, (18, 29, 16), (32000, 26900),
         (51700, 97900, 147000, 196000, 242000, 283000, 341000)),
    _Row("reference", False, (41, 55, 39), (4590, 6250),
         (10900, 15800, 21900, 26800, 31400, 37800, 41300)),
    _Row("regenerate", False, (14, 26, 14), (7000, 8900),
         (14200, 25900, 35400, 42900, 56700, 66300, 73700)),
)  # fmt: skip
_STANDARD, _NEW = slice(0, None, 2), slice(1, None, 2)
_SOFTWARE, _PERIPHERAL = slice(0, 2), slice(2, None)


def _ram(f: Figures, row: _Row) -> Numbers:
    return [f.most(row.need("stack"), f"{operation} firmware") / 1024 for operation in OPERATIONS]


def _keygen_verify(f: Figures, row: _Row) -> Numbers:
    return f.thousands(row.need(), ("keypair", "verify"))


def _signing(f: Figures, row: _Row) -> Numbers:
    pairs = list(zip(*f.signings(row.signer), strict=True))
    groups = ([cycles for count, cycles in pairs if count == attempts] for attempts in _ATTEMPTS)
    return [statistics.fmean(group or [math.nan]) for group in groups]


def _compared(row: _Row, ours: w.Levels, published: w.Levels) -> list[list[str]]:
    lines = [[w.PUBLISHED, *w.cells(published)], *w.beside(f"ours, `{row.ours}`", ours, published)]
    return w.under([row.name], lines)


def _each(values: Numbers) -> w.Levels:
    return [[value] for value in values]


def _main_table(f: Figures) -> Table:
    rows = []
    for row in _ROWS:
        ours = [_ram(f, row), *_each(_keygen_verify(f, row))]
        rows += _compared(row, ours, [row.ram, *_each(row.keygen_verify)])
    header = ["Variant", "Figure", *w.columns(["RAM in KB,"]), *w.columns(["kcycles,"])[::2]]
    title = "Tables 3.2 to 3.4, 3.8 and 3.9: RAM, key generation and verification"
    return table(title, header, rows, "A KB is taken as 1,024 bytes.")


def _signing_table(f: Figures) -> Table:
    rows = []
    for row in _ROWS:
        ours, theirs = f.line(row.signer), row.line
        rows += _compared(
            row,
            _each((*_signing(f, row), ours.once, ours.each)),
            _each((*row.signing, theirs.once, theirs.each)),
        )
    header = ["Variant", "Figure", *map(str, _ATTEMPTS), "Fit: once", "Fit: each"]
    note = (
        "Each of our cells is the mean of up to two inputs that take that many attempts. The fit "
        "is a cost paid once and a cost for each attempt, by least squares; we fit the published "
        "figures too."
    )
    return table("The same tables: signing by attempts, in kcycles", header, rows, note)


def _plot(f: Figures) -> Picture:
    panels: dict[str, dict[str, tuple[Numbers, Numbers]]] = {
        "Ours, modelled": {row.name: f.signings(row.signer) for row in _ROWS},
        "Published, on a board": {row.name: (_ATTEMPTS, row.signing) for row in _ROWS},
    }
    draw = functools.partial(pictures.against_attempts, panels)
    return Picture("Figures 3.1 and 3.3: signing against attempts", "shapoval-attempts.svg", draw)


def _costs(f: Figures, row: _Row) -> tuple[Numbers, Numbers]:
    """The published ones and ours: key generation, verification, and signing by attempts."""
    return [*row.keygen_verify, *row.signing], [*_keygen_verify(f, row), *_signing(f, row)]


def _in_software(f: Figures, ours: str) -> tuple[Numbers, Numbers]:
    return _costs(f, next(row for row in _ROWS[_SOFTWARE] if row.ours == ours))


def _small_key(f: Figures) -> Table:
    software, peripheral = _ROWS[_NEW]
    rows = [
        [name, w.number(f.most(software.signer, size))]
        + [w.number(f.line(row.need(kind)).each) for row in (software, peripheral)]
        for name, kind, size in (("Standard", "speed", "whole key"), ("Small", "small-key", "key"))
    ]
    header = ["Key", "Bytes", "An attempt in software, kcycles", "With the peripheral, kcycles"]
    note = (
        "All ours, in `regenerate`; both keys give the same signatures. The thesis gives 2.5 KB "
        "for its key, which holds all of t. Ours holds t0."
    )
    return table("Algorithms 10 and 11: the small key", header, rows, note)


def _memory_model(f: Figures) -> Table:
    rows = []
    for row in _ROWS[_SOFTWARE]:
        theory = [models.MEMORY_KB[row.ours]]
        lines = [
            ["theory", *w.cells(theory)],
            ["published over that", *w.cells(w.ratios([row.ram], theory), w.RATIO)],
            ["ours over that", *w.cells(w.ratios([_ram(f, row)], theory), w.RATIO)],
        ]
        rows += w.under([row.name], lines)
    note = "The equations count the polynomials of the thesis's code, and 5 KB of application."
    title = "Equations 3.1 to 3.6 and Table 3.2: the memory models, in KB"
    return table(title, ["Variant", "Figure", *w.OPERATIONS], rows, note)


def _on_memory(f: Figures) -> list[str]:
    ram = [_ram(f, row) for row in _ROWS]
    saved = [[-change for change in level] for level in w.changes(ram[_NEW], ram[_STANDARD])]
    means, verifying = [statistics.fmean(level) for level in saved], [level[2] for level in saved]
    standard, new = (_keygen_verify(f, row)[1] for row in _ROWS[_SOFTWARE])
    small = [size for level in ram[_NEW] for size in level[::2]]
    theory = [models.MEMORY_KB[row.ours] for row in _ROWS[_SOFTWARE]]
    errors = w.flat(w.changes([row.ram for row in _ROWS[_SOFTWARE]], theory))
    return [
        w.claim(
            "Regenerating saves over half of Dilithium's RAM, on average.",
            means,
            lambda share: share > 0.5,
            f"ours saves {w.span(means, '.0%')}",
        ),
        w.claim(
            "Verification takes 61% less RAM, for only 11% more time.",
            [min(verifying) / 0.61, 0.11 / max(new / standard - 1, 0.11)],
            w.reaches(1),
            f"ours takes {w.span(verifying, '.0%')} less, for "
            f"{w.number(new / standard - 1, '.0%')} more",
        ),
        w.claim(
            "Key generation and verification then run in 20 KB.",
            small,
            lambda size: size <= 20,
            f"ours take {w.span(small, w.WHOLE)} KB",
        ),
        w.claim(
            "The memory models are within 10% of its measurements.",
            errors,
            lambda error: round(abs(error), 2) <= 0.1,
            f"its own figures differ from them by {w.span(errors, '+.0%')}",
        ),
    ]


def _on_time(f: Figures) -> list[str]:
    standard, new, helped, accelerated = (_signing(f, row) for row in _ROWS)
    slower = [new[n - 1] / standard[n - 1] for n in (3, 7)]
    cut = 1 - statistics.fmean(w.flat(w.ratios([accelerated], [new])))
    others = [_keygen_verify(f, row) for row in _ROWS]
    left = w.ratios(others[_PERIPHERAL], others[_SOFTWARE])
    cuts = [1 - statistics.fmean(w.flat(w.ratios([helped], [standard])))]
    cuts += [1 - variant[operation] for operation in range(2) for variant in left]
    over_models = w.ratios([others[1]], [models.thousands("regenerate", models.timed(f))[:2]])
    straight = [f.line(row.signer).r_squared for row in _ROWS]
    predicted = [models.thousands(row.ours, models.timed(f))[2:] for row in _ROWS[_SOFTWARE]]
    errors = w.flat(w.changes([standard, new], predicted))
    early = 1 - (1 - 1 / _EXPECTED_ATTEMPTS) ** 2
    return [
        w.claim(
            "The new signer is 3 times slower at 3 attempts, and 4 times at 7.",
            [slower[0] / 3, slower[1] / 4],
            w.near(1),
            f"ours is {w.listed(slower, w.RATIO)} times slower",
        ),
        w.claim(
            "The peripheral cuts its time by 76%, on average.",
            [cut],
            w.reaches(0.76),
            f"it cuts ours by {w.number(cut, '.0%')}",
        ),
        w.claim(
            "It cuts standard signing by 56%, key generation by 82% and 78%, and verification by "
            "74% and 67%, for the standard code and the new.",
            w.flat(w.ratios([cuts], [(0.56, 0.82, 0.78, 0.74, 0.67)])),
            w.reaches(1),
            f"it cuts ours by {', '.join(w.number(one, '.0%') for one in cuts)}",
        ),
        w.claim(
            "The new key generation and verification take 11% and 9% more than their models.",
            w.flat(w.ratios(over_models, [(1.11, 1.09)])),
            w.near(1),
            "with our constants, ours differ from them by "
            f"{w.listed((ratio - 1 for ratio in over_models[0]), '+.0%')}",
        ),
        w.claim(
            "Signing cost is linear in the attempts.",
            straight,
            lambda r_squared: r_squared >= 0.98,
            f"a line explains {w.span(straight, '.1%')} of the variance",
        ),
        w.claim(
            "The time models are close enough to judge a change to signing.",
            errors,
            lambda error: abs(error) <= 0.2,
            f"with our constants, our signing differs from them by {w.span(errors, '+.0%')}",
        ),
        w.claim(
            "70% of signatures take one or two attempts.",
            [early],
            w.near(0.7),
            f"the geometric law, with a mean of {_EXPECTED_ATTEMPTS}, gives {early:.0%}",
        ),
    ]


def _ds2(record: Record | None) -> list[Block]:
    if not record:
        return []
    drawn: list[Block] = [table(old.title, old.header, old.rows, old.note) for old in record.tables]
    return drawn or shapoval_ds2.blocks(shapoval_ds2.single(record.figures))


def blocks(f: Figures) -> list[Block]:
    set_up = [
        f"The thesis measures Dilithium2-AES on an STM32WB55 at {plan.WB55_MHZ} MHz. We model "
        "that chip and its [AES peripheral](../boards.md#the-wb55s-aes).",
        "Our software AES is bitsliced and constant time, and our Keccak is our own assembly.",
        "Its message has 256 bytes, and ours 59.",
        "Its RAM includes about 5 KB of application, so ours is "
        "[firmware RAM](../measuring.md#ram): with keys, signed message and harness.",
        "Its new signer has a small key, from whose seed it samples s1 and s2 at each use. So does "
        "ours in the tables of cycles, which call it without firmware. Our RAM is under a standard "
        "key, which is larger.",
        "Our key generation samples s once, since it writes a standard key.",
    ]
    record = f.records.get(plan.DS2)
    measured = shapoval_ds2.single(record.figures if record else {})
    return [
        Bullets(set_up),
        Heading("The thesis's conclusions"),
        Bullets([*_on_memory(f), *_on_time(f), *shapoval_ds2.conclusions(measured)]),
        Heading("Dilithium2-AES"),
        _main_table(f),
        _signing_table(f),
        _plot(f),
        _small_key(f),
        _memory_model(f),
        models.constants(f),
        models.times(f, functools.partial(_in_software, f)),
        Heading("DS2"),
        "Our [multi-signature](../ds2.md) runs on the simulated STM32F4 Discovery. The thesis's "
        "calculated figures are its own theory.",
        *_ds2(record),
        *w.left_out(
            "Tables 2.1 and 3.1 list parameters and chips, and Figures 2.1 and 2.2 are drawings.",
            "Compression alone is said to save 80% of DS2's memory, but no equation is given for "
            "it.",
            "Our sampler has no floating point, so its cost in the thesis cannot be checked.",
            "The thesis sets no limit on signers. Ours has [one for each set](../ds2.md), since "
            "passes grow with them.",
            "Theorems 1 to 3 are proofs. [DS2](../ds2.md#how-it-differs-from-the-thesis) says "
            "where our scheme departs from them.",
        ),
    ]
