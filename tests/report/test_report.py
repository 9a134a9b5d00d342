"""The web page, the plot and LaTeX."""

import dataclasses
import html
import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mupq.report import escape
from mupq.report.tradeoffs import Point, front
from mupq.results import store
from mupq.results.records import Measurement, Setup
from tests.support.results import HOSTILE, SETUP, made, save

RESULTS = store.DEFAULT_FOLDER


@pytest.fixture
def results(lithe, same_sources):
    tail = range(1_000_000, 201_000_000, 1_000_000)
    save(RESULTS, made("fast", [900_000], ram=40_000), made("small", tail, ram=3000))
    save(
        RESULTS,
        made(HOSTILE, [10_000_000], ram=9000),
        made("_empty", measurements={"speed": Measurement(does_not_fit="needs more")}),
    )


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), max_size=8))
def test_the_front_is_what_nothing_beats(pairs):
    points = [Point(str(n), cycles, ram, None) for n, (cycles, ram) in enumerate(pairs)]

    def beaten(p):
        return any(c <= p.cycles and r <= p.ram and (c, r) != (p.cycles, p.ram) for c, r in pairs)

    assert set(front(points)) == {point for point in points if not beaten(point)}


@given(st.text(r"ab_*`[]()<>&;#|\~$!:", min_size=1, max_size=12))
def test_markdown_shows_a_name_as_it_is(name):
    table = f"| {escape.markdown(name)} |\n| - |"
    shown = MarkdownIt().enable(["table", "strikethrough"]).render(table)
    assert html.unescape(re.search("<th>([^<]*)</th>", shown)[1]) == name


def test_latex(lithe, results):
    out = lithe("report", "tex")[1]
    assert r"{[}red{]}\textbar{}\textless{}b\textgreater{}\$x\_1\$\&\%\textbackslash{}end\{" in out
    assert out.count(r"\begin{table}") == out.count(r"\end{table}") == out.count("modelled") == 4
    assert escape.latex("--opt ~^#\n") == r"-{}-opt \textasciitilde{}\textasciicircum{}\# "


def test_the_plot(lithe, results):
    status, out, _ = lithe("report", "svg")
    root = ElementTree.fromstring(out)
    assert status == 0 and len(out) < 20_000 and out == lithe("report", "svg")[1]
    assert {title.text for title in root.iterfind(".//{*}title")} == {
        "fast: 40,000 bytes, 900,000 cycles, on the Pareto front",
        "small: 3,000 bytes, 1,000,000 cycles, on the Pareto front",
        f"{HOSTILE}: 9,000 bytes, 10,000,000 cycles",
    }
    assert HOSTILE in root.itertext() and "modelled" in out and "1 shared input" in out


def test_a_plot_never_mixes_set_ups(lithe, results):
    save(RESULTS, made("fast", setup=dataclasses.replace(SETUP, platform="frdm-k64f")))
    assert "one set-up" in lithe("report", "svg")[2]
    assert "small" not in lithe("report", "svg", "-p", "frdm-k64f")[1]


def test_the_page_stands_alone(lithe, results):
    assert lithe("report")[:2] == (0, "Wrote report.html.\n")
    page = Path("report.html").read_text()
    assert page.count("<svg") == 2 and page.count("<script>") == 1 and "<b>" not in page
    assert "small: 99th percentile of 200, 198,000,000 cycles" in page
    assert not re.search(r'(src|href)="[^#]|url\([^#]|@import', page)


# Sorts the first table by clicks, as a reader would, and reports what the browser has made of all.
PROBE = """<iframe src="report.html" width="1300"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, table = page.querySelector("table");
  const after = (column) => {
    table.querySelectorAll("button")[column].click();
    return [...table.tBodies[0].rows].map((row) => row.cells[1].textContent);
  };
  document.querySelector("pre").textContent = JSON.stringify({
    orders: [after(3), after(3), after(6)],
    title: page.title,
    plots: [...page.querySelectorAll("svg")].map((svg) => svg.getBoundingClientRect().height > 200),
    loaded: frames[0].performance.getEntriesByType("resource").length,
  });
};</script>"""


@pytest.mark.audit
def test_the_page_in_a_browser(lithe, results, tmp_path):
    assert shutil.which("chromium"), "install chromium"
    lithe("report")
    (tmp_path / "probe.html").write_text(PROBE)
    # As root, Chromium starts only without its sandbox. It can resolve no host.
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--allow-file-access-from-files", f"--user-data-dir={tmp_path / 'profile'}"]
    command = ["chromium", *flags, "--dump-dom", (tmp_path / "probe.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=300).stdout
    assert json.loads(html.unescape(re.search("<pre>(.*?)</pre>", shown)[1])) == {
        "orders": [
            ["fast", HOSTILE, "small", "_empty"],
            ["small", HOSTILE, "fast", "_empty"],
            ["small", HOSTILE, "fast", "_empty"],
        ],
        "title": "Lithe results",
        "plots": [True, True],
        "loaded": 0,
    }


def test_latex_for_a_paper(lithe, results):
    choice = ("--table", "summary", "--columns", "sign cycles,stack", "--units", "kcycles,KiB")
    text = lithe("report", "tex", *choice, "--impl", "fast")[1]
    assert text.count(r"\begin{table}") == 1 and r"\label{tab:lithe-summary}" in text
    assert r"\multicolumn{1}{c}{Time (kcycles)} & \multicolumn{3}{c}{Stack (KiB)}" in text
    assert r"\cmidrule(lr){3-3} \cmidrule(lr){4-6}" in text and r"\hline" not in text
    assert "in bytes" not in text and "fast & 900 & 1.0 & 39.1 & 1.0 " in text


@pytest.mark.parametrize(
    ("option", "message"),
    [("--table", "summary"), ("--columns", "sign time"), ("--units", "kcycles")],
)
def test_a_wrong_choice_for_latex_lists_the_right_ones(lithe, results, option, message):
    status, out, err = lithe("report", "tex", option, "nonsense")
    assert (status, out) == (1, "") and message in err.partition("choose from")[2]


def test_latex_names_no_local_folder(lithe, same_sources):
    options = "--opencm3 '/home/a b/opencm3' '--cflags=-I/home/inc -DX=/home/x @/home/flags'"
    ours = dataclasses.replace(SETUP, options=options)
    imported = Setup("a board", "imported", "", "from /home/a b/benchmarks.csv")
    save(store.DEFAULT_FOLDER, made("a", setup=ours), made("b", setup=imported))
    text = lithe("report", "tex")[1]
    assert "home" not in text and "from benchmarks.csv" in text and "-Iinc -DX=x" in text


@pytest.mark.parametrize(
    ("flag", "shown"),
    [("-DX=8/2", "-DX=8/2"), ("-Wl,-T,/p/a.ld", "-Wl,-T,a.ld"), ("-isystem/p/x", "-isystemx")],
)
def test_latex_shortens_only_the_path_in_a_flag(lithe, same_sources, flag, shown):
    save(
        store.DEFAULT_FOLDER,
        made("a", setup=dataclasses.replace(SETUP, options=f"--cflags={flag}")),
    )
    assert shown in lithe("report", "tex")[1]


def test_a_table_in_latex_has_only_what_its_own_rows_need(lithe, same_sources):
    imported = Setup("a board", "imported", "", "from benchmarks.csv")
    size = {"size": Measurement({"text": [700], "data": [0], "bss": [0]})}
    save(RESULTS, made("a"), made("b", setup=imported, measurements=size))
    text = lithe("report", "tex", "--table", "signing,ram")[1]
    assert "modelled" in text and "benchmarks.csv" not in text and "lithe overheads" not in text
    assert "a (a) &" in text or "a (b) &" in text
    assert "b & 700 \\\\" in lithe("report", "tex", "--table", "code", "--impl", "b")[1]
    assert "one unit" in lithe("report", "tex", "--units", "kcycles,Mcycles")[2]


def test_the_plot_leaves_imported_rows_out_from_beside_runs(lithe, same_sources):
    imported = Setup("a board", "imported", "", "from benchmarks.csv")
    save(RESULTS, made("a", [5000]), made("a", [7000], setup=imported))
    status, out, _ = lithe("report", "svg")
    assert status == 0 and "5,000 cycles" in out and "7,000 cycles" not in out
