"""Pages from invented figures: what they say must follow from those figures."""

import dataclasses
import json
import re
from xml.etree import ElementTree

import pytest

from mupq.base import files
from mupq.bench import pipeline
from mupq.bench.jobs import Kind
from mupq.catalog import boards
from mupq.images import build, sources
from mupq.papers import jobs, pages, plan
from mupq.papers import shapoval_models as models
from mupq.papers.needs import MOST_ATTEMPTS
from mupq.results import store
from tests.papers import invented


def change(results, need, source=None, **fields):
    return invented.save(results, need, source or sources.digest(), **fields)


def page(lithe, *words):
    status, out, err = lithe("report", "paper", *words)
    assert (status, err) == (0, "")
    return out


def prose(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", pages.PAPERS)
def test_a_page_uses_only_what_its_plan_measures(lithe, results, name):
    text = page(lithe, name)
    assert not re.search(r"(?i)missing|stale|\bnan\b", text)
    assert "Our cycles are modelled" in text
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        assert len({line.count("|") for line in table.splitlines()}) == 1


@pytest.mark.parametrize("name", pages.PAPERS)
def test_latex_has_every_table_and_no_markdown(lithe, results, name):
    text = page(lithe, name, "--latex")
    assert (
        text.count(r"\end{tabular}") - text.count(", continued}")
        == page(lithe, name).count("\n### ")
        > 0
    )
    assert text.isascii()
    assert text.count("{") == text.count("}")
    assert not re.search(r"`|\*\*|\]\(|(?<!\\)[%_#]", text.partition("\n")[2])


@pytest.mark.parametrize("name", pages.PAPERS)
def test_a_cell_holds_one_figure_and_a_line_fills_its_table(lithe, results, name):
    for table in re.findall(r"(?m)(?:^\|.*\n)+", page(lithe, name)):
        assert not re.search(r"\d\S* / ", table)
        assert len({line.count("|") for line in table.splitlines()}) == 1


def test_ours_stands_beside_the_published_figure_with_the_ratio(lithe, results):
    lines = page(lithe, "bos").splitlines()
    at = next(n for n, line in enumerate(lines) if "published | 1,598 | 4,083 | 1,572" in line)
    assert "| ours, `m4-speed` | 1,000 | 3,188 | 1,000 |" in lines[at + 1]
    assert "| ratio | 0.63 | 0.78 | 0.64 |" in lines[at + 2]


def test_the_share_of_the_newer_keccak(lithe, results):
    # 100 calls save 3,677 cycles each, of a gain from 2,927 to 1,000 thousand.
    assert "share of the gain | 19% |" in page(lithe, "bos")


def test_verdicts_and_targets_follow_the_figures(lithe, results):
    claim, target = "about 8 KiB of RAM. **{}:**", "signing under 8 KiB | 8,191 | {} |"
    text = prose(page(lithe, "bos"))
    assert claim.format("Holds") in text
    assert target.format("2,048 | yes") in text

    need = plan.stack("dilithium5", "low-memory")
    for one in (need, plan.stack("dilithium5", "low-memory-paper")):
        change(results, one, figures=invented.figures(need) | {"sign": [9900]})
    text = prose(page(lithe, "bos"))
    assert claim.format("Holds in part") in text
    assert target.format("9,900 | no") in text


def test_the_models_give_the_thesis_its_own_figures():
    assert models.MEMORY_KB == {"reference": [41, 50, 38], "regenerate": [17, 28, 17]}
    for row, printed in models.PRINTED.items():
        assert models.thousands(row, models.PUBLISHED) == pytest.approx(printed, rel=0.08)
    assert models.ds2_original_kb(8, 7, 1) == pytest.approx(2093, rel=0.002)
    assert models.ds2_new_kb(8, 7) == pytest.approx(206, rel=0.01)
    product = {"stored": 1.53e9, "streamed": 3.73e9}
    assert models.ds2_product(4, 2.6e6, 2.7e6, 4e4) == pytest.approx(product, rel=0.02)


def test_one_clock_and_the_fit_per_attempt(lithe, results):
    text = page(lithe, "ortega")
    assert "| published cycles at 120 MHz | 18.4 | 62.7 | 18.4 |" in text
    assert re.search(r"`rolled`, deterministic \| 4\.38 \| 729 \| 1,000 \| 500 \|", text)
    assert "at 120 MHz, where no published figure confirms the model" in prose(text)


@pytest.mark.parametrize("name", pages.PAPERS)
def test_missing_figures_say_why_and_judge_nothing(lithe, name):
    first = plan.NEEDS[name][0]
    change(store.DEFAULT_FOLDER, first, figures={}, does_not_fit="too large")
    text = prose(page(lithe, name))
    assert f"`{first.name}`: does not fit: too large." in text
    assert "not measured yet" in text
    # A verdict on the paper's own figures needs none of ours.
    claims = re.findall(r"\*\*([^*]+):\*\* (.*?)\. (?:- |#)", text)
    verdicts = {verdict for verdict, evidence in claims if "missing" in evidence}
    assert verdicts - {"Not judged"} == {"Not judged, as figures are missing"}
    assert "| yes |" not in text
    assert not re.search(r"\bnan\b", text)


def test_other_sources_are_stale(lithe, results):
    change(results, plan.NEEDS["ortega"][0], source="older")
    assert "**Stale:**" in page(lithe, "ortega")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("report", "paper"), "name a paper: bos, meneses"),
        (("report", "paper", "knuth"), "unknown paper 'knuth'"),
        (("report", "paper", "bos"), "run `lithe tables bos` first"),
        (("report", "md", "bos"), "for the format paper"),
        (("report", "paper", "bos", "--impl", "tiny"), "--impl is not for"),
        (("tables", "knuth"), "unknown paper 'knuth'"),
    ],
)
def test_bad_requests(lithe, words, complaint):
    status, out, err = lithe(*words)
    assert (status, out) == (1, "")
    assert complaint in err


def test_a_damaged_result_is_named(lithe, results):
    path = change(results, plan.NEEDS["ortega"][0], figures={"sign": ["1"]})
    status, out, err = lithe("report", "paper", "ortega")
    assert status == 1 and path.name in err
    assert "Our cycles are modelled" in prose(out)


def test_the_papers_results_stay_out_of_the_reports(lithe, results):
    assert "no results in benchmarks" in lithe("report", "md")[2]


RELEASE_1 = {
    "format": "lithe-paper-figures",
    "version": 1,
    "source": "older",
    "compiler": "arm-none-eabi-gcc 12.2.1",
    "inputs": 1,
    "attempts": [1],
    "figures": {},
    "missing": "",
    "failed": False,
    "tables": [],
}


def as_release_1(need, **fields):
    path = store.DEFAULT_FOLDER / "papers" / f"{need.name}.figures"
    files.write(path, json.dumps(RELEASE_1 | fields))
    return path


def test_the_records_of_release_1_still_open(lithe):
    table = {"title": "DS2's table", "header": ["k"], "rows": [["2"]], "note": "A note."}
    as_release_1(plan.DS2, tables=[table])
    as_release_1(plan.NEEDS["shapoval"][0], missing="a fault", failed=True)
    text = page(lithe, "shapoval")
    assert "### DS2's table" in text and "A note." in text and "a fault" in text
    as_release_1(plan.speed("dilithium2", "m4-speed"), figures={"keypair": [7_654_000]})
    assert "| 7,654 | missing" in page(lithe, "bos")


@pytest.mark.parametrize("damage", [{"version": 2}, {"figures": {"sign": ["1"]}}, {"tables": [1]}])
def test_a_damaged_record_of_release_1_is_named(lithe, damage):
    path = as_release_1(plan.NEEDS["ortega"][0], **damage)
    status, _, err = lithe("report", "paper", "ortega")
    assert status == 1
    assert path.name in err


def test_pages_and_pictures_are_written_the_same_each_time(results, tmp_path):
    written = []
    for folder in (tmp_path / "a", tmp_path / "b"):
        text = pages.write("shapoval", pages.stored("shapoval", results)[0], folder).read_text(
            encoding="utf-8"
        )
        (picture,) = re.findall(r"\((\S+\.svg)\)", text)
        written.append((text, (folder / picture).read_bytes()))
    assert written[0] == written[1]
    assert "1.00 + 0.50 n" in "".join(ElementTree.fromstring(written[0][1]).itertext())


def test_resuming_keeps_only_what_is_current(tmp_path):
    def measured(need, iterations):
        """Whether the pipeline ran the job, which then has no figures."""
        job = jobs.job(need, iterations)
        idle = dataclasses.replace(job, kind=Kind(job.kind.name, lambda part: part.measured({})))
        (result,) = pipeline.results([[idle]], pipeline.How(results=tmp_path, reuse=True))
        return not result.measurements[need.kind_name].figures

    stale, other_version, other_build, good = needs = plan.NEEDS["ortega"][:4]
    ours = {"compiler": build.Config().compiler(), "toolchain": build.Config().toolchain()}
    change(tmp_path, stale, source="older", **ours)
    change(tmp_path, other_version)
    change(tmp_path, other_build, **ours | {"toolchain": "1"})
    change(tmp_path, good, **ours)
    assert [measured(need, 16) for need in needs] == [True, True, True, False]
    assert measured(good, 17)


def test_without_valgrind_the_hosts_cells_say_so(lithe, monkeypatch, tmp_path):
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setitem(plan.NEEDS, "meneses", [plan.speed("ml-dsa-44", "reference", boards.HOST)])
    status, _, errors = lithe("tables", "meneses")
    text = prose((tmp_path / "docs/papers/meneses.md").read_text(encoding="utf-8"))
    assert status == 1 and "valgrind was not found" in errors and "valgrind was not found" in text


def test_inputs():
    by_attempts = plan.wb55("speed", "reference", True).inputs(10000)
    assert {item.attempts for item in by_attempts} == set(range(1, MOST_ATTEMPTS + 1))
    assert len(set(plan.speed("dilithium2", "reference").inputs(10000))) == 10000
    every = {need for needs in plan.NEEDS.values() for need in needs}
    assert len({need.name for need in every}) == len(every)
    assert all(need.inputs(1) for need in every)
