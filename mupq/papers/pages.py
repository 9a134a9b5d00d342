"""Puts a paper's page together from stored results."""

from collections.abc import Sequence
from pathlib import Path

from mupq import output
from mupq.base.errors import LitheError
from mupq.bench import pipeline
from mupq.catalog import inputs, timing
from mupq.images import sources
from mupq.papers import bos, jobs, meneses, ortega, plan, records, shapoval
from mupq.papers.figures import Figures
from mupq.papers.needs import MEAN, Need
from mupq.report import document, escape
from mupq.report.document import Block, Bullets, Heading, Page, Picture
from mupq.report.rows import MARGIN_NOTE

PAPERS = {"bos": bos, "meneses": meneses, "ortega": ortega, "shapoval": shapoval}


def check_names(names: Sequence[str]) -> None:
    for name in names:
        if name not in PAPERS:
            raise LitheError(f"unknown paper '{name}'; choose from: {', '.join(PAPERS)}")


def _inputs(count: int) -> str:
    if count < inputs.SET_SIZE:
        return f"only {count} of the balanced inputs, too few for a fair mean"
    more = f" and {count - inputs.SET_SIZE:,} random ones" * (count > inputs.SET_SIZE)
    return f"the {inputs.SET_SIZE} [balanced inputs](../measuring.md#inputs){more}"


def _our_set_up(figures: Figures) -> str:
    measured = {need: record for need, record in figures.records.items() if not record.missing}
    compilers = " and ".join(sorted({record.compiler for record in measured.values()}))
    counts = sorted({record.inputs for need, record in measured.items() if need.pick == MEAN})
    text = (
        "**Our cycles are modelled** by [the simulator](../simulator.md), never taken on a board. "
        "A ratio is our figure over the published one, unless its line says otherwise. "
        + MARGIN_NOTE
    )
    modelled = ((need, record) for need, record in measured.items() if record.model)
    bases = sorted({(own.model, own.mhz, need.platform) for need, own in modelled})
    for basis in bases:
        text += f" On `{basis[2]}` they are of {timing.label(*basis)}."
    if any(model == 1 for model, *_ in bases):
        text += " Model 1 had no flash wait states, so at full clock its times are lower bounds."
    slow = sorted(
        {f"{n.scheme} `{n.row}` ({r.slow_banks})" for n, r in measured.items() if r.slow_banks}
    )
    text += f" These need a slow bank of RAM too: {', '.join(slow)}." * bool(slow)
    text += f" We build with {escape.markdown(compilers)}." if compilers else ""
    return text + (f" Means are over {', or '.join(map(_inputs, counts))}." if counts else "")


def _gap(reason: str, needs: Sequence[Need]) -> str:
    names = ", ".join(f"`{need.name}`" for need in needs[:3])
    more = f" and {len(needs) - 3} more" * (len(needs) > 3)
    return f"{names}{more}: {escape.markdown(reason)}."


def _page(name: str, figures: Figures) -> Page:
    paper = PAPERS[name]
    blocks: list[Block] = [
        f"Source: {paper.SOURCE}. `make tables` writes this page; [README.md](README.md) says how."
    ]
    current = ("", sources.digest())
    if any(record.stale or record.source not in current for record in figures.records.values()):
        blocks.append(
            "**Stale:** the sources or the compiler have changed since these figures were measured."
        )
    if figures.gaps:
        blocks += Heading("Missing figures"), Bullets([_gap(*gap) for gap in figures.gaps.items()])
    blocks += Heading("What differs in the set-up"), _our_set_up(figures)
    return Page(paper.TITLE, [*blocks, *paper.blocks(figures)])


def stored(name: str, results: Path) -> tuple[Page, list[str]]:
    """Also a message for each bad file."""
    check_names([name])
    found, complaints = records.load(results, plan.NEEDS[name])
    figures = Figures(found)
    if not figures.records:
        raise LitheError(f"no results for {name} in {results}; run `lithe tables {name}` first")
    return _page(name, figures), complaints


def write(name: str, page: Page, folder: Path) -> Path:
    """The page and its pictures."""
    for block in page.blocks:
        if isinstance(block, Picture):
            block.draw(folder / block.file)
    output.write(folder / f"{name}.md", document.markdown(page))
    return folder / f"{name}.md"


def measured(
    names: Sequence[str], iterations: int, how: pipeline.How
) -> tuple[dict[str, Page], list[str]]:
    """Each paper's page from a new run, and a message for each need that failed."""
    check_names(names)
    needs = list(dict.fromkeys(need for name in names for need in plan.NEEDS[name]))
    outcomes = dict(pipeline.run([[jobs.job(need, iterations)] for need in needs], how))
    found = {need: records.of(need, outcomes[index]) for index, need in enumerate(needs)}
    failed = [f"{needs[n].name}: {e}" for n, e in outcomes.items() if isinstance(e, LitheError)]
    figures = {name: Figures({need: found[need] for need in plan.NEEDS[name]}) for name in names}
    return {name: _page(name, figures[name]) for name in names}, failed
