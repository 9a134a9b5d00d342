"""A page, and its Markdown and LaTeX. Text may hold `code`, **bold** and [links](to)."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.report.latex import PACKAGES, floating, from_markdown
from mupq.report.markdown import grid
from mupq.report.table import Table

TICK = "\N{CHECK MARK}"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Picture:
    title: str
    file: str
    draw: Callable[[Path], None]


Block = str | Heading | Bullets | Table | Picture


@dataclass(frozen=True)
class Page:
    title: str
    blocks: Sequence[Block]


def table(title: str, columns: Sequence[str], lines: Sequence[Sequence[str]], note: str) -> Table:
    """One whose text has such marks too."""
    return Table(title, columns, lines, [note], name_columns=1, marked_up=True)


def _wrapped(text: str, first: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        100, first, " " * len(first), break_long_words=False, break_on_hyphens=False
    )
    # A line that began with a sign or a number and a full stop would open a list.
    joined = re.sub(r" (?=[-+] |\d+\.( |$))", "\0", text)
    return wrapper.fill(joined).replace("\0", " ") + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {text}\n"
        case Bullets(items):
            return "".join(_wrapped(item, "- ") for item in items)
        case Table():
            return f"### {block.title}\n\n{grid(block)}\n{_wrapped(' '.join(block.notes))}"
        case Picture(title, file):
            return f"![{title}]({file})\n"
        case _:
            return _wrapped(block)


def markdown(page: Page, *, pictures: bool = True) -> str:
    blocks = (block for block in page.blocks if pictures or not isinstance(block, Picture))
    return "\n".join((f"# {page.title}\n", *map(_markdown, blocks)))


def _latex(block: Block) -> list[str]:
    match block:
        case Heading(text):
            return [f"\\subsection*{{{from_markdown(text)}}}"]
        case Bullets(items):
            return [
                r"\begin{itemize}",
                *(f"\\item {from_markdown(i)}" for i in items),
                r"\end{itemize}",
            ]
        case Table():
            return floating(block).splitlines()
        case Picture():
            return []
        case _:
            return [from_markdown(block)]


def latex(page: Page) -> str:
    """A fragment, without the pictures."""
    parts = [[PACKAGES.strip(), f"\\section*{{{from_markdown(page.title)}}}"]]
    parts += filter(None, map(_latex, page.blocks))
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"
