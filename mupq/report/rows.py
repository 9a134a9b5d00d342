"""What all tables share: the names of rows, and the notes that say how they were measured."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mupq.catalog.families import OPERATIONS
from mupq.report.staleness import Today
from mupq.results.records import Measurement, Result, Setup


@dataclass(frozen=True)
class Row:
    implementation: str  # with a mark where set-ups differ or the sources have changed
    result: Result
    stale: bool = False

    @property
    def scheme(self) -> str:
        return self.result.target.scheme

    @property
    def measurements(self) -> dict[str, Measurement]:
        return self.result.measurements

    def get(self, kind: str) -> Measurement | None:
        """The measurement, if it has figures."""
        found = self.measurements.get(kind)
        return found if found and found.figures else None


class Rows:
    def __init__(self, results: Sequence[Result], today: Today | None = None) -> None:
        """With `today`, results that a run would no longer give are marked as stale."""
        setups = list(dict.fromkeys(result.setup for result in results))
        marks = [f"[{number + 1}]" if len(setups) > 1 else "" for number in range(len(setups))]
        self.notes = [f"{mark} {setup}.".strip() for mark, setup in zip(marks, setups, strict=True)]
        uses = Counter((r.target.scheme, r.target.implementation, r.setup) for r in results)
        self._rows, changes, failures = [], [], []
        for result in results:
            target, setup = result.target, result.setup
            change = today.change_since(result) if today else ""
            twice = target.folder and uses[target.scheme, target.implementation, setup] > 1
            words = [target.implementation, f"in {target.folder}" if twice else ""]
            words += [f"(with {result.slow_banks})" if result.slow_banks else ""]
            words += [marks[setups.index(setup)], "(stale)" if change or result.failed else ""]
            name = " ".join(filter(None, words))
            self._rows.append(Row(name, result, bool(change or result.failed)))
            changes += [change] * bool(change)
            for why in dict.fromkeys(result.failed.values()):
                failures.append(f"The newest run of {target.scheme} {name} failed: {why}")
        since = [f"Since stale figures were measured, {c}." for c in dict.fromkeys(changes)]
        self.why_stale = since + failures
        self.notes += self.why_stale + [BANK_NOTE] * any(result.slow_banks for result in results)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def having(self, kind: str) -> list[tuple[Row, Measurement]]:
        return [(row, found) for row in self._rows if (found := row.get(kind))]

    def alike(self) -> dict[tuple[str, Setup], list[Row]]:
        """The rows that may be set against each other: those of one scheme and set-up."""
        groups: dict[tuple[str, Setup], list[Row]] = {}
        for row in self._rows:
            groups.setdefault((row.scheme, row.result.setup), []).append(row)
        return groups

    def misfits(self) -> list[str]:
        return [
            f"{row.scheme} {row.implementation} does not fit: {row.result.does_not_fit}."
            for row in self._rows
            if row.result.does_not_fit
        ]


def hashing_shares(hashing: Measurement) -> list[float]:
    """For each operation, the mean percentage of its cycles that the permutation took."""
    shares = []
    for operation in OPERATIONS:
        pairs = zip(hashing.figures[f"{operation} hash"], hashing.figures[operation], strict=True)
        shares.append(sum(100 * part / max(whole, 1) for part, whole in pairs) / hashing.count)
    return shares


def working_ram(stack: Measurement, operation: str) -> int:
    return stack.most(operation) + stack.most("static")


def total_ram(stack: Measurement, operation: str) -> int | None:
    """None for results that do not say how large keys and signatures are."""
    name = f"{operation} held"
    return working_ram(stack, operation) + stack.most(name) if name in stack.figures else None


TOTAL_NOTE = (
    "Total RAM adds both keys to key generation, and the signature to the others. "
    "`lithe overheads` measures the calls that need no such buffer."
)
BANK_NOTE = (
    "A row that names a bank of RAM needs that one too, and it is slower than the first. "
    "To build such an image yourself, give --stack-bytes the size of all the RAM."
)
HASHING_NOTE = "Hashing is time in the Keccak permutation; pqm4 counts the sponge too."
MARGIN_NOTE = "RAM leaves out interrupts. Lithe's own code is built without the 208 bytes for them."
