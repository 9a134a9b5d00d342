"""Shapoval: Lattice-Based Cryptography on Constrained Devices."""

import functools
import math
import statistics
from dataclasses import dataclass

from mupq.catalog.families import OPERATIONS
from mupq.papers import pictures, plan, shapoval_ds2
from mupq.papers import wording as w
from mupq.papers.figures import Figures, Line, Numbers, fit
from mupq.papers.needs import MOST_ATTEMPTS, Need
from mupq.report.document import Block, Bullets, Heading, Picture, table
from mupq.report.table import Table

TITLE = "Shapoval: Lattice-Based Cryptography on Constrained Devices"
SOURCE = "a thesis, Brno, 2024"

_ATTEMPTS = range(1, MOST_ATTEMPTS + 1)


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


_ROWS = (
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
    pairs = list(zip(*f.signings(row.need()), strict=True))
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
        ours, theirs = f.line(row.need()), row.line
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
        "Ours, modelled": {row.name: f.signings(row.need()) for row in _ROWS},
        "Published, on a board": {row.name: (_ATTEMPTS, row.signing) for row in _ROWS},
    }
    draw = functools.partial(pictures.against_attempts, panels)
    return Picture("Signing against attempts, with fitted lines", "shapoval-attempts.svg", draw)


def _conclusions(f: Figures) -> list[str]:
    lines = [f.line(row.need()) for row in _ROWS]
    ram, their_ram = [_ram(f, row) for row in _ROWS], [row.ram for row in _ROWS]
    each, their_each = _each([x.each for x in lines]), _each([row.line.each for row in _ROWS])
    costs = [[*_keygen_verify(f, row), *_signing(f, row)] for row in _ROWS]
    their_costs = [[*row.keygen_verify, *row.signing] for row in _ROWS]
    smaller, theirs_smaller = (w.flat(w.ratios(x[_NEW], x[_STANDARD])) for x in (ram, their_ram))
    slower, theirs_slower = (w.flat(w.ratios(x[_NEW], x[_STANDARD])) for x in (each, their_each))
    faster, theirs_faster = (
        w.flat(w.ratios(x[_SOFTWARE], x[_PERIPHERAL])) for x in (costs, their_costs)
    )
    straight = [line.r_squared for line in lines]
    return [
        w.claim(
            f"Regenerating needs at most 0.55 of the RAM (published: {w.span(theirs_smaller)}).",
            smaller,
            lambda ratio: ratio <= 0.55,
            f"ours needs {w.span(smaller)}",
        ),
        w.claim(
            f"An attempt costs 1.5 times as much or more (published: {w.span(theirs_slower)}).",
            slower,
            lambda ratio: ratio >= 1.5,
            f"ours costs {w.span(slower)} times as much",
        ),
        w.claim(
            f"The peripheral divides every cost by 2 or more (published: {w.span(theirs_faster)}).",
            faster,
            lambda ratio: ratio >= 2,
            f"it divides ours by {w.span(faster)}",
        ),
        w.claim(
            "Signing cost is linear in the attempts.",
            straight,
            lambda r_squared: r_squared >= 0.98,
            f"a line explains {w.span(straight, '.1%')} of the variance",
        ),
    ]


def _ds2(f: Figures) -> list[Table]:
    if not (record := f.records.get(plan.DS2)):
        return []
    drawn = [table(old.title, old.header, old.rows, old.note) for old in record.tables]
    return drawn or shapoval_ds2.tables(record.figures)


def blocks(f: Figures) -> list[Block]:
    set_up = [
        f"The thesis measures Dilithium2-AES on an STM32WB55 at {plan.WB55_MHZ} MHz. We model "
        "that chip and its [AES peripheral](../boards.md#the-wb55s-aes).",
        "Our software AES is bitsliced and constant time, and our Keccak is our own assembly.",
        "Its message has 256 bytes, and ours 59.",
        "Its RAM includes about 5 KB of application, so ours is "
        "[firmware RAM](../measuring.md#ram): with keys, signed message and harness.",
        "Its new signer regenerates s from seeds. A standard secret key has none, so `regenerate` "
        "unpacks s at each use.",
    ]
    return [
        Bullets(set_up),
        Heading("The thesis's conclusions"),
        Bullets(_conclusions(f)),
        Heading("Dilithium2-AES"),
        _main_table(f),
        _signing_table(f),
        _plot(f),
        Heading("DS2"),
        "Our [multi-signature](../ds2.md) runs on the simulated STM32F4 Discovery. The thesis's "
        "calculated figures are its own theory.",
        *_ds2(f),
    ]
