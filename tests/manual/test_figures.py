"""The generated tables of the README and the results page."""

import json
import re
import shutil

import pytest

from tools import figures


@pytest.fixture
def copy(tmp_path):
    for name in (
        *figures.PAGES,
        *(path.relative_to(figures.ROOT) for path in figures.ROOT.glob("budgets/*.json")),
        *("budget.json", "budget-m0plus.json"),
        "tools/peers.json",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(figures.ROOT / name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize("page", figures.PAGES)
def test_a_page_is_up_to_date(page):
    path = figures.ROOT / page
    fresh = figures.pages(figures.ROOT)[path]
    assert path.read_text(encoding="utf-8") == fresh, "run: python -m tools.figures"


def test_the_plot_shows_the_figures_of_the_budget():
    def points(svg):
        return sorted(re.findall(r"<title>([^<]+ cycles[^<]*)", svg))

    shown = points((figures.ROOT / figures.PLOT).read_text(encoding="utf-8"))
    for name in (*figures.RIVALS, "pqm4's m4f", "pqm4's m4fstack", "m4-elastic, 12 KiB"):
        assert any(point.startswith(f"{name}:") for point in shown), name
    assert shown == points(figures.plot()), "run: python -m tools.figures"


def test_a_new_budget_reaches_both_pages_and_their_ratios(copy):
    budget = json.loads((copy / "budget.json").read_text())
    peers = json.loads((copy / "tools/peers.json").read_text())
    theirs = peers["pqm4"]["figures"]["ML-DSA-65 - m4f"]["kcycles"][0]
    budget["rows"]["ml-dsa-65 - m4-speed"]["keypair cycles"] = 7 * 1000 * theirs
    (copy / "budget.json").write_text(json.dumps(budget))
    for page in figures.PAGES:
        text = figures.pages(copy)[copy / page]
        assert f"| `m4-speed` | {7 * theirs:,} |" in text
        assert "| `m4-speed` | `m4f` | 7.00 |" in text


@pytest.mark.parametrize("mark", ["<!-- figures: headline -->", "<!-- end -->"])
def test_a_table_that_lost_a_mark_is_an_error(copy, mark):
    readme = copy / "README.md"
    readme.write_text(readme.read_text(encoding="utf-8").replace(mark, "", 1), encoding="utf-8")
    with pytest.raises(ValueError, match="must mark each"):
        figures.pages(copy)
