"""Every relative link in the manual leads somewhere, and the README leads to every page."""

import re

import pytest

from tests.support.manual import PAGES
from tests.support.toolchain import ROOT


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """GitHub's names for the headings: lower case, no punctuation, and hyphens for spaces."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)]*)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def broken(page):
    return [
        link
        for link, path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    assert broken(page) == []


def test_broken_links_are_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# The model's `error`\n```sh\n# comment\n```\n"
        "[1](#the-models-error) [2](a.md) [3](https://example.invalid/b.md)\n"
        "[4](b.md) [5](a.md#gone) [6](#comment)\n"
    )
    assert broken(page) == ["b.md", "a.md#gone", "#comment"]


def test_the_readme_lists_every_page():
    listed = {path for _, path, _ in links(ROOT / "README.md")}
    assert {*ROOT.glob("docs/*.md"), *ROOT.glob("ports/*/README.md")} - listed == set()
