"""What all tables share: the names of rows, and the notes that say how they were measured."""

import copy
import re
import shlex
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.catalog.families import Family
from mupq.report.staleness import Today
from mupq.results.records import IMPORTED, Measurement, Result, Setup


@dataclass(frozen=True)
class Row:
    implementation: str  # with a mark where set-ups differ or the sources have changed
    result: Result
    stale: bool = False

    @property
    def scheme(self) -> str:
        return self.result.target.scheme

    @property
    def family(self) -> Family:
        return self.result.target.family

    @property
    def measurements(self) -> dict[str, Measurement]:
        return self.result.measurements

    def get(self, kind: str) -> Measurement | None:
        """The measurement, if it has figures."""
        found = self.measurements.get(kind)
        return found if found and found.figures else None


_BEFORE_A_PATH = r"@|-[^/]*[=,]|-i(?:system|quote|nclude|macros|dirafter)|-[ILBT]"


def _without_paths(setup: Setup) -> Setup:
    """Only the last name of each stays, for a reader who has not this computer."""
    if setup.runner == IMPORTED:
        return replace(setup, options=f"from {Path(setup.options.removeprefix('from ')).name}")

    def short(word: str) -> str:
        if word.startswith("--cflags="):
            flags = shlex.split(word.removeprefix("--cflags="))
            return "--cflags=" + " ".join(map(short, flags))
        if re.fullmatch(r"-D\w+=[^/\"'.~].*", word):
            return word  # a slash in it divides
        return re.sub(rf"^({_BEFORE_A_PATH})?.*/(?=.)", r"\1", word)

    return replace(setup, options=shlex.join(map(short, shlex.split(setup.options))))


def _mark(number: int, for_paper: bool) -> str:
    letters = string.ascii_lowercase
    return f"({letters[number % 26] * (number // 26 + 1)})" if for_paper else f"[{number + 1}]"


class Rows:
    def __init__(
        self, results: Sequence[Result], today: Today | None = None, *, for_paper: bool = False
    ) -> None:
        """With `today`, results that a run would no longer give are marked as stale.

        A paper names no local path, and has letters for marks, since [1] would cite something.
        """
        setups = list(dict.fromkeys(result.setup for result in results))
        marks = [_mark(number, for_paper) * (len(setups) > 1) for number in range(len(setups))]
        self.marks = list(filter(None, marks))
        shown = map(_without_paths, setups) if for_paper else setups
        self.notes = [f"{mark} {setup}.".strip() for mark, setup in zip(marks, shown, strict=True)]
        shared = {(marks[setups.index(r.setup)], r.shared_code) for r in results if r.shared_code}
        for mark, whose in sorted(shared):
            self.notes.append(f"{mark} Folders use {whose} Keccak, SHA-2 and AES.".strip())
        uses = defaultdict(list)
        for result in results:
            target = result.target
            uses[target.scheme, target.implementation, result.setup].append(target)
        self._rows, changes, failures = [], [], []
        for result in results:
            target, setup = result.target, result.setup
            change = today.change_since(result) if today else ""
            twins = uses[target.scheme, target.implementation, setup]
            place = f"no. {twins.index(target) + 1}" if for_paper else f"in {target.folder}"
            words = [target.implementation, place if target.folder and len(twins) > 1 else ""]
            words += result.remarks
            words += [marks[setups.index(setup)], "(stale)" if change or result.failed else ""]
            name = " ".join(filter(None, words))
            self._rows.append(Row(name, result, bool(change or result.failed)))
            changes += [change] * bool(change)
            for why in dict.fromkeys(result.failed.values()):
                failures.append(f"The newest run of {target.scheme} {name} failed: {why}")
        since = [f"Since stale figures were measured, {c}." for c in dict.fromkeys(changes)]
        self.why_stale = since + failures
        if self.why_stale and for_paper:
            self.why_stale = ["Stale figures are not what a run would give now."]
        self.notes += self.why_stale + [*BANK_NOTES] * any(result.slow_banks for result in results)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def of(self, family: Family) -> "Rows":
        """With the same notes and marks."""
        part = copy.copy(self)
        part._rows = [row for row in self._rows if row.family is family]
        return part

    def having(self, kind: str) -> list[tuple[Row, Measurement]]:
        return [(row, found) for row in self._rows if (found := row.get(kind))]

    def alike(self) -> dict[tuple[str, Setup], list[Row]]:
        """The rows that may be set against each other: those of one scheme and set-up."""
        groups: dict[tuple[str, Setup], list[Row]] = {}
        for row in self._rows:
            groups.setdefault((row.scheme, row.result.setup), []).append(row)
        return groups

    def hashing_notes(self) -> list[str]:
        """What counts as hashing, in each kind of row that is here."""
        found = (row.result for row, _ in self.having("hashing"))
        kinds = {"pqm4's" if r.setup.runner == IMPORTED else r.shared_code for r in found}
        return [note for kind, note in _HASHING_NOTES.items() if kind in kinds]

    def misfits(self) -> list[str]:
        return [
            f"{row.scheme} {row.implementation} does not fit: {row.result.does_not_fit}."
            for row in self._rows
            if row.result.does_not_fit
        ]


def hashing_shares(hashing: Measurement) -> list[float]:
    """For each operation, the mean percentage of its cycles that hashing took."""
    shares = []
    for operation in hashing.family.operations:
        pairs = zip(hashing.figures[f"{operation} hash"], hashing.figures[operation], strict=True)
        shares.append(sum(100 * part / max(whole, 1) for part, whole in pairs) / hashing.count)
    return shares


def working_ram(stack: Measurement, operation: str) -> int:
    return stack.most(operation) + stack.most("static")


def total_ram(stack: Measurement, operation: str) -> int | None:
    """None for results that do not say how large keys and signatures are."""
    name = f"{operation} held"
    return working_ram(stack, operation) + stack.most(name) if name in stack.figures else None


TOTAL_NOTES = (
    "Total RAM adds both keys to key generation. To the others it adds the signature, or a KEM's "
    "ciphertext and shared secret.",
    "`lithe overheads` measures the calls that need no such buffer.",
)
BANK_NOTES = (
    "A row that names a bank of RAM needs that one too, and it is slower than the first.",
    "To build such an image yourself, give --stack-bytes the size of all the RAM.",
)
ADVICE = (TOTAL_NOTES[-1], BANK_NOTES[-1])  # for a reader who has the commands
_HASHING_NOTES = {  # by the shared code
    "": "In Lithe's implementations, hashing is time in the Keccak permutation.",
    "Lithe's": "With Lithe's shared code, hashing is time in the cores of Keccak, SHA-2 and AES.",
    "pqm4's": "With pqm4's shared code, hashing is time in Keccak, SHA-2 and AES, modes included.",
}
MARGIN_NOTE = "RAM leaves out interrupts. Lithe's own code is built without the 208 bytes for them."
