"""A table, before it has a format. Each format has one writer in this package."""

from collections.abc import Sequence
from dataclasses import dataclass

Cell = int | str
MISSING = "-"


@dataclass(frozen=True)
class Measure:
    """What a column of figures holds, for a heading in two levels."""

    name: str
    group: str = ""
    unit: str = ""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]  # a line feed marks where a heading may break
    lines: Sequence[Sequence[Cell]]  # one that is short ends in empty cells
    notes: Sequence[str] = ()
    name_columns: int = 2  # those that come first, and hold text whatever it looks like
    marked_up: bool = False  # its text is our own Markdown, in which names are already escaped
    label: str = ""  # by which a paper refers to it
    measures: Sequence[Measure] = ()  # those of its last columns

    def texts(self) -> list[list[str]]:
        texts = ([f"{c:,}" if isinstance(c, int) else c for c in line] for line in self.lines)
        return [line + [""] * (len(self.columns) - len(line)) for line in texts]

    def holds_text(self) -> list[bool]:
        """For each column, whether it holds words and so stands to the left."""
        texts = self.texts()
        return [
            n < self.name_columns or not any(line[n][:1] in tuple("0123456789+-") for line in texts)
            for n in range(len(self.columns))
        ]
