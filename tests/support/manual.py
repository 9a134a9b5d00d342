"""The manual's pages, for tests that run its examples or hold its tables to what they measure."""

import re

import pytest

from mupq.bench import budget
from mupq.images.build import Config
from tests.support.toolchain import ROOT

_PLACES = ("*.md", "docs/**/*.md", "examples/*/*.md", "ports/*/*.md")
PAGES = sorted(page for place in _PLACES for page in ROOT.glob(place))


def blocks(page, language):
    """The line and the text of each example."""
    text = page.read_text(encoding="utf-8")
    for found in re.finditer(rf"^ *```{language}\n(.*?)^ *```", text, re.M | re.S):
        yield text.count("\n", 0, found.start()) + 2, found[1]


def results_section(title):
    """Skips the test under another compiler than that of the figures."""
    compiler, ours = budget.read(ROOT / "budget.json").compiler, Config().compiler()
    if compiler != ours:
        pytest.skip(f"the figures are for {compiler}, not {ours}")
    page = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    return page.split(f"\n## {title}\n")[1].partition("\n## ")[0]
