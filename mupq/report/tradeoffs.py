"""Implementations of one scheme and set-up, as points in time and memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mupq.catalog.families import FAMILIES
from mupq.report.rows import Row, total_ram, working_ram
from mupq.results.records import BALANCED_MEANS, Measurement, on_shared_inputs

# The values of --op: the name of an operation, or all of them.
CHOICES = [*dict.fromkeys(name for family in FAMILIES.values() for name in family.names), "all"]


@dataclass(frozen=True)
class Point:
    implementation: str
    cycles: int  # the sum of the operations' means
    ram: int  # working RAM of the deepest operation
    code: int | None  # linked, with Keccak
    total: int | None = None  # total RAM of the operation with the most
    work: int = 0  # the workspace of signing, if it is larger than the least

    @property
    def name(self) -> str:
        return self.implementation + (f", {self.work / 1024:.4g} KiB" if self.work else "")


@dataclass(frozen=True)
class _Variant:
    """A row, with one size of workspace."""

    row: Row
    work: int
    speeds: dict[str, Measurement]  # by operation
    stack: Measurement


def _variants(row: Row, operations: Sequence[str]) -> Iterator[_Variant]:
    speed, stack, sized = row.get("speed"), row.get("stack"), row.get("work")
    if not (speed and stack):
        return
    speeds = dict.fromkeys(operations, speed)
    yield _Variant(row, 0, speeds, stack)
    if sized and "sign" in operations:
        for size in sized.work_sizes:
            cycles = replace(sized, figures={"sign": sized.figures[f"{size} cycles"]})
            deeper = replace(
                stack, figures=stack.figures | {"sign": sized.figures[f"{size} stack"]}
            )
            yield _Variant(row, size, speeds | {"sign": cycles}, deeper)


def points(rows: Sequence[Row], choice: str) -> tuple[list[Point], str]:
    """A point for each row and workspace with cycles and RAM, and words for the means' inputs.

    Only the inputs that all rows have count, lest one win by having had luckier ones.
    """
    operations = [op for op, name in rows[0].family.named.items() if choice in (name, "all")]
    variants = [variant for row in rows for variant in _variants(row, operations)]
    if not (variants and operations):
        return [], ""
    sums, basis = [0] * len(variants), ""
    for operation in operations:
        speeds = [variant.speeds[operation] for variant in variants]
        if shared := on_shared_inputs(speeds, operation):
            means = [sum(values) // len(values) for values in shared]
            basis = f"means over {len(shared[0]):,} shared input{'s' * (len(shared[0]) > 1)}"
        else:
            means = [speed.mean(operation) for speed in speeds]
            balanced = all(speed.inputs == BALANCED_MEANS for speed in speeds)
            basis = BALANCED_MEANS if balanced else "means over unpaired inputs"
        sums = [so_far + mean for so_far, mean in zip(sums, means, strict=True)]
    scope = "verify only" if operations == [rows[0].family.operations[-1]] else "one level"
    found = []
    for variant, cycles in zip(variants, sums, strict=True):
        size = variant.row.get("size")
        code = size.most(scope) if size and scope in size.figures else None
        ram = max(working_ram(variant.stack, operation) for operation in operations)
        total = max(total_ram(variant.stack, operation) or 0 for operation in operations) or None
        found.append(Point(variant.row.implementation, cycles, ram, code, total, variant.work))
    return found, basis


def front(candidates: Sequence[Point]) -> list[Point]:
    """The Pareto front, by rising RAM: those that no other beats in one figure without losing."""
    best: list[Point] = []
    for point in sorted(candidates, key=lambda point: (point.ram, point.cycles)):
        last = best[-1] if best else point
        if point.cycles < last.cycles or (point.ram, point.cycles) == (last.ram, last.cycles):
            best.append(point)
    return best
