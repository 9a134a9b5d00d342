"""What a run yields, and the figures that each kind of measurement holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timezone

from mupq.base.errors import DoesNotFit, LitheError
from mupq.base.formats import Count, Line
from mupq.catalog import boards, families, timing
from mupq.catalog.families import FAMILIES, SIGN, Family
from mupq.catalog.scopes import KECCAKS, SCOPES
from mupq.catalog.select import Target

_LINKED = tuple(scope + keccak for scope in SCOPES for keccak in KECCAKS)


def _beside_stack(family: Family) -> list[str]:
    return [f"{op} {figure}" for op in family.operations for figure in ("firmware", "held")]


def figures_of(family: Family) -> dict[str, tuple[str, ...]]:
    """The kinds that `lithe report` shows. A result may also hold others, with their own."""
    operations = family.operations
    return {
        "speed": operations,
        "stack": (*operations, *_beside_stack(family), "static"),
        "hashing": (*operations, *(f"{operation} hash" for operation in operations)),
        "size": ("text", "data", "bss", *_LINKED),
        "prepared": ("sign", "verify", "sign stack", "verify stack", "secret key", "public key"),
        "work": (),  # "N cycles" and "N stack", for signing in a workspace of N bytes
    }


FIGURES = figures_of(SIGN)

# A folder has no linked size of all levels, and pqm4 records neither those nor other RAM.
OPTIONAL = {*_LINKED, *(name for family in FAMILIES.values() for name in _beside_stack(family))}

IMPORTED = "imported"

_LONGEST_LINE = 300

# What each runner says of its figures.
RUNNERS = {
    "sim": "Cycles are modelled by the simulator",
    "board": "Cycles are measured on a board",
    "qemu": "Run on QEMU, which counts no cycles",
    "renode": "Run on Renode, which counts no cycles",
    "valgrind": "Run under Valgrind; in place of cycles stand callgrind's counts of instructions",
    IMPORTED: "Imported from pqm4's format, which does not say how figures were made",
}

# The name of the inputs of a board that could not hear the host.
BOARD_INPUTS = "the board's own"

# In place of the name of inputs, where only the mean over them is known.
BALANCED_MEANS = "means over the balanced inputs"


@dataclass(frozen=True)
class Measurement:
    """Each figure has one value for each input. Size has one value, and no inputs."""

    figures: dict[str, list[Count]] = field(default_factory=dict)
    does_not_fit: Line = ""  # what is needed; there are no figures then
    inputs: Line = ""  # one of inputs.SETS, or BOARD_INPUTS
    attempts: list[Count] = field(default_factory=list)  # empty unless all are known
    image: Line = ""  # its build ID
    seeds: list[Count] = field(default_factory=list)  # for inputs.derive; empty if not the host's
    drawn: list[str] = field(default_factory=list)  # a board's own inputs, in hex
    summary_of: Count = 0  # if set, a figure is only the mean, least and most of this many values
    read: dict[str, str] = field(default_factory=dict)  # digests of the files outside the tree
    slow_banks: Line = ""  # those that held any of its stack or data
    follows: Line = ""  # the version of the scheme, if it is another than its name says

    @property
    def family(self) -> Family:
        return families.of_figures(self.figures)

    def check(self, kind: str, family: Family | None = None) -> None:
        """Raises ValueError unless it can be a measurement of this kind."""
        if kind not in FIGURES or self.does_not_fit:
            return
        needed = figures_of(family or self.family)[kind]
        for name in (n for n in needed if n not in self.figures and n not in OPTIONAL):
            raise ValueError(f"'{name}' is missing from the figures of '{kind}'")
        lengths = {len(values) for values in self.figures.values()}
        if kind == "work":
            named = {f"{size} {what}" for size in self.work_sizes for what in ("cycles", "stack")}
            if not named or named != set(self.figures):
                raise ValueError("each workspace of 'work' must have its cycles and its stack")
        if len(lengths) > 1 or 0 in lengths:
            raise ValueError(f"the figures of '{kind}' are empty or differ in length")
        if any(
            found and {len(found)} != lengths for found in (self.attempts, self.seeds, self.drawn)
        ):
            raise ValueError(f"the inputs and the figures of '{kind}' differ in length")
        if self.summary_of and (kind != "speed" or lengths != {3} or self.seeds):
            raise ValueError(f"'{kind}' is no summary of mean, least and most cycles")

    @property
    def work_sizes(self) -> list[int]:
        """For the kind "work", in rising order."""
        words = {name.partition(" ")[0] for name in self.figures}
        return sorted(int(word) for word in words if word.isdecimal())

    def mean(self, name: str) -> int:
        if self.summary_of:
            return self.figures[name][0]
        return sum(self.figures[name]) // len(self.figures[name])

    def least(self, name: str) -> int:
        return min(self.figures[name])

    def percentile(self, name: str, percent: int) -> int | None:
        """By nearest rank: the least value that this share of the values do not exceed."""
        values = sorted(self.figures[name])
        return None if self.summary_of else values[-(-percent * len(values) // 100) - 1]

    def most(self, name: str) -> int:
        return max(self.figures[name])

    @property
    def count(self) -> int:
        return self.summary_of or len(next(iter(self.figures.values()), ()))


@dataclass(frozen=True)
class Setup:
    """Results that differ in any of these never share a row."""

    platform: Line
    runner: str  # one of RUNNERS
    compiler: Line
    options: Line  # those that change the image, as on the command line
    mhz: Count = 0  # the core's clock, if it is known
    model: Count = 0  # the version of the timing model, if cycles are modelled
    pqm4_shared: bool = False  # folders are built with the shared code of a pqm4 checkout

    def __post_init__(self) -> None:
        if self.runner not in RUNNERS:
            raise ValueError(f"unknown runner {self.runner!r}")

    @property
    def modelled(self) -> bool:
        return self.runner == "sim"

    def __str__(self) -> str:
        board = None if self.runner == IMPORTED else boards.load().get(self.platform)
        how = RUNNERS[self.runner] + (f", with model {self.model}" if self.model else "")
        where = f"{self.platform} at {self.mhz} MHz" if self.mhz else self.platform
        where += timing.doubt(self.platform, self.mhz) * self.modelled
        where += ", with randomness from the host" if board and "rng" not in board.features else ""
        return "; ".join(filter(None, (how, where, self.compiler, self.options)))


@dataclass(frozen=True)
class Result:
    """One run of one target."""

    target: Target
    setup: Setup
    source: Line  # sources.of_target()
    time: Line  # UTC, ISO 8601
    measurements: dict[str, Measurement]  # by kind
    flags: Line = ""  # what the compiler was given for the implementation
    toolchain: Line = ""  # identifies the compiler by its contents
    failed: dict[str, Line] = field(default_factory=dict)  # why, for each kind that gave nothing

    def check(self) -> None:
        for kind, measurement in self.measurements.items():
            measurement.check(kind, self.target.family)

    @property
    def does_not_fit(self) -> str:
        """What the first measurement that does not fit would need."""
        return next((m.does_not_fit for m in self.measurements.values() if m.does_not_fit), "")

    @property
    def slow_banks(self) -> str:
        return max((m.slow_banks for m in self.measurements.values()), key=len, default="")

    @property
    def shared_code(self) -> str:
        """Whose Keccak, SHA-2 and AES a folder was built with."""
        return "" if not self.target.folder else "pqm4's" if self.setup.pqm4_shared else "Lithe's"

    @property
    def remarks(self) -> list[str]:
        """What must follow its name wherever its figures stand."""
        versions = {m.follows for m in self.measurements.values() if m.follows}
        banks = [f"with {self.slow_banks}"] if self.slow_banks else []
        return [f"({remark})" for remark in (*versions, *banks)]

    def check_fits(self) -> None:
        if self.does_not_fit:
            raise LitheError(f"{self.target} {DoesNotFit(self.does_not_fit)}")


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="microseconds")


def one_line(text: str) -> str:
    """The start of a text, fit to be stored and shown."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(text.split())[:_LONGEST_LINE])


def join(parts: Sequence[Measurement]) -> Measurement:
    """One measurement from consecutive slices of its inputs, all run on one image."""
    for part in (part for part in parts if part.does_not_fit):
        return part
    first = parts[0]
    if any((part.image, part.read) != (first.image, first.read) for part in parts):
        raise LitheError("the image was rebuilt from changed sources during the run")
    figures = {name: [v for part in parts for v in part.figures[name]] for name in first.figures}
    known = all(part.attempts for part in parts)
    attempts = [count for part in parts for count in part.attempts] if known else []
    seeds = [seed for part in parts for seed in part.seeds]
    drawn = [item for part in parts for item in part.drawn]
    return replace(first, figures=figures, attempts=attempts, seeds=seeds, drawn=drawn)


def on_shared_inputs(measurements: Sequence[Measurement], name: str) -> list[list[int]] | None:
    """Each one's values of a figure, for the inputs that all have. None if they share none."""
    by_seed = [dict(zip(m.seeds, m.figures[name], strict=False)) for m in measurements]
    shared = [seed for seed in by_seed[0] if all(seed in other for other in by_seed)]
    return [[values[seed] for seed in shared] for values in by_seed] if shared else None
