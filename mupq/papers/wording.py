"""Cells and sentences made from numbers, so that no page can say what its figures do not."""

import math
from collections.abc import Callable, Iterable, Sequence

from mupq.papers.figures import Numbers
from mupq.report.document import Block, Bullets, Heading

MISSING = "missing"
PUBLISHED = "published"

# Formats.
WHOLE, TENTHS, RATIO, CHANGE = ",.0f", ",.1f", ".2f", "+.1%"

OPERATIONS = ("keygen", "sign", "verify")

_SLACK = 0.2

Levels = Sequence[Numbers]  # some numbers for each column


def number(value: float, form: str = WHOLE) -> str:
    return MISSING if math.isnan(value) else format(value, form)


def listed(values: Iterable[float], form: str = WHOLE) -> str:
    return " and ".join(number(value, form) for value in values)


def cells(levels: Levels, form: str = WHOLE, width: int = 0) -> list[str]:
    """One for each number. A level with fewer than `width` ends in empty cells."""
    texts = ([number(value, form) for value in level] for level in levels)
    return [text for level in texts for text in level + [""] * (width - len(level))]


def columns(levels: Iterable[str], parts: Sequence[str] = OPERATIONS) -> list[str]:
    return [f"{level}\n{part}" for level in levels for part in parts]


def span(values: Iterable[float], form: str = RATIO) -> str:
    numbers = list(values)
    if any(map(math.isnan, numbers)):
        return MISSING
    return " to ".join(dict.fromkeys(format(end(numbers), form) for end in (min, max)))


def combine(operation: Callable[[float, float], float], a: Levels, b: Levels) -> list[list[float]]:
    pairs = zip(a, b, strict=True)
    return [[operation(x, y) for x, y in zip(xs, ys, strict=True)] for xs, ys in pairs]


def ratios(a: Levels, b: Levels) -> list[list[float]]:
    return combine(lambda x, y: x / y if y else math.nan, a, b)


def changes(new: Levels, old: Levels) -> list[list[float]]:
    return [[ratio - 1 for ratio in level] for level in ratios(new, old)]


def flat(levels: Levels) -> list[float]:
    return [value for level in levels for value in level]


def signing(levels: Levels) -> list[float]:
    return [level[1] for level in levels]


def beside(
    label: str, ours: Levels, published: Levels, form: str = WHOLE, width: int = 0
) -> list[list[str]]:
    """A line of our figures, and one of their ratios to the published ones."""
    over = ratios(ours, published)
    return [[label, *cells(ours, form, width)], ["ratio", *cells(over, RATIO, width)]]


def under(names: Sequence[str], lines: Sequence[Sequence[str]]) -> list[list[str]]:
    """The lines, with the names in front of the first."""
    return [[*(name * (at == 0) for name in names), *line] for at, line in enumerate(lines)]


def judge(values: Iterable[float], test: Callable[[float], bool], words: Sequence[str]) -> str:
    """One of three words: for all, some or none of the values passing."""
    numbers = list(values)
    if any(map(math.isnan, numbers)):
        return "Not judged, as figures are missing"
    passed = [test(value) for value in numbers]
    return words[0 if all(passed) else 1 if any(passed) else 2]


def claim(text: str, values: Iterable[float], test: Callable[[float], bool], evidence: str) -> str:
    verdict = judge(values, test, ("Holds", "Holds in part", "Does not hold"))
    return f"{text} **{verdict}:** {evidence}."


def unjudged(text: str, reason: str) -> str:
    """For a claim that our figures cannot speak to, since they are of something else."""
    return f"{text} **Not judged:** {reason}."


def near(least: float, most: float | None = None) -> Callable[[float], bool]:
    """The test of a published number or range, which is positive."""
    return lambda ours: (1 - _SLACK) * least <= ours <= (1 + _SLACK) * (most or least)


def reaches(gain: float) -> Callable[[float], bool]:
    """The test of a published gain, which ours may exceed."""
    return lambda ours: ours / gain >= 1 - _SLACK


def left_out(*reasons: str) -> list[Block]:
    """The end of every page."""
    return [Heading("Not regenerated"), Bullets(reasons)]
