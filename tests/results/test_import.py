"""`lithe import`. benchmarks.csv has pqm4's shape, and made-up figures."""

import csv
import io
import re
from pathlib import Path

import pytest

from mupq.results import store
from mupq.results.imports import sheet
from mupq.results.imports.numbers import Notation
from tests.support.results import HOSTILE, made, save, stored

SHEET = Path(__file__).with_name("benchmarks.csv").read_text()


def signature_rows(text):
    return [line for line in text.splitlines() if line.startswith(("ml-dsa", "slow"))]


def resaved(change=str, **dialect):
    out = io.StringIO()
    rows = csv.reader(SHEET.splitlines())
    csv.writer(out, **dialect).writerows([change(cell) for cell in row] for row in rows)
    return out.getvalue()


def localised(thousands, point):
    def change(cell):
        if cell.isdecimal():
            return f"{int(cell):,}".replace(",", thousands)
        return cell.removesuffix(".0").replace(".", point) if cell[:1].isdecimal() else cell

    return change


SAVED = {
    "as written": SHEET.encode(),
    "Excel": resaved().encode("utf-8-sig"),
    "Unicode text": resaved(delimiter="\t").encode("utf-16"),
    "German": resaved(localised(".", ","), delimiter=";").encode("cp1252"),
    "French": resaved(localised("\xa0", ","), delimiter=";").encode("cp1252"),
    "Swiss": resaved(localised("\u2019", "."), delimiter=";").encode(),
    "thousands": resaved(localised(",", ".")).encode(),
    "all quoted": resaved(quoting=csv.QUOTE_ALL).encode(),
    "old Mac": resaved(lineterminator="\r").encode(),
    "two decimals": resaved(lambda cell: f"{cell}.00" if cell.isdecimal() else cell).encode(),
    "three decimals": resaved(lambda cell: f"{cell}.000" if cell.isdecimal() else cell).encode(),
    "no last line break": SHEET.rstrip().encode(),
    "unpadded, with no last line break": re.sub(",+\n", "\n", SHEET).rstrip().encode(),
    "percent": resaved(lambda cell: re.sub(r"^\d+\.\d$", r"\g<0>0%", cell)).encode(),
    "a column of remarks": SHEET.replace("\n", ",seen\n").encode(),
    "unpadded, with a title": ("sep=,\nMine\n\n" + re.sub(",+\n", "\n\n", SHEET)).encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_sheet_gives_back_its_figures(lithe, data):
    Path("in.csv").write_bytes(data)
    assert lithe("import", "in.csv", "-p", "my board")[::2] == (0, "")
    out = lithe("report", "csv")[1]
    assert signature_rows(out) == signature_rows(SHEET)
    assert "Imported" in out and "my board" in out and "stale" not in out and "toy-kem" in out


def test_imported_rows_reach_every_report_and_are_stored_once(lithe):
    Path("in.csv").write_text(SHEET)
    save(store.DEFAULT_FOLDER, made("mine"))
    assert lithe("import", "in.csv")[0] == lithe("import", "in.csv")[0] == 0
    assert len(stored(store.DEFAULT_FOLDER)) == 4
    assert [lithe("report", form)[0] for form in ("md", "tex", "html")] == [0, 0, 0]
    assert re.search(
        r"mine \[\d\] +1,500,000 +4,000,123 +1,300,001 +4,108", lithe("report", "table")[1]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("123456789012,1", "1.23457E+11,1", "in.csv:8: '1.23457E+11' has lost digits"),
        (",901,901,901", ",901,902,903", "in.csv:8: a mean is not between"),
        (",901,901,901", ",901,901,18446744073709551000", "ran backwards"),
        (" (1 executions)", "", "lacks its count"),
        ("2100", "21.5", "in.csv:16: '21.5' is no whole number"),
        ("2100", "2.100", "in.csv:16: '2.100' is no whole number"),
        ("2100", "2,100", "in.csv:16: it has more cells"),
        (",2300", "", "in.csv:16: '' is no whole number"),
        ("55.5", "555", "no percentage"),
        ("20108", "20109", "not the sum"),
        ("Sign [%]", "Signs [%]", "lacks the column 'Sign [%]'"),
        ("slow-128s,ref", "ml-dsa-44,mine", "twice"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(lithe, old, new, message):
    Path("in.csv").write_text(SHEET.replace(old, new, 1))
    status, _, errors = lithe("import", "in.csv")
    assert status == 1 and message in errors and errors.count("\n") == 1
    assert signature_rows(SHEET)[0] in lithe("report", "csv")[1]


@pytest.mark.parametrize(
    ("counts", "percentages", "cell", "value"),
    [
        ("44816.000", "", "836.000", 836),
        ("908.000", "61.042", "836.000", 836),
        ("1.426.025", "", "836.000", 836_000),
        ("44816", "61,0", "836.000", 836_000),
        ("8.912", "", "38.304", 38_304),
        ("44816", "", "38.304", None),
        ("908.000", "", "836.000", None),
        ("1.426.025", "61.0", "836.000", None),
    ],
)
def test_thousands_or_decimals(counts, percentages, cell, value):
    notation = Notation([cell, counts], [percentages])
    if value:
        assert notation.whole(cell) == value
    else:
        with pytest.raises(ValueError, match="may be thousands or decimals"):
            notation.whole(cell)


def test_a_sheet_that_is_cut_anywhere_gives_no_wrong_figure(tmp_path):
    def runs(text):
        (tmp_path / "in.csv").write_text(text)
        found = sheet.read(tmp_path / "in.csv")
        return [(target, kind, m) for target, _, kind, m in found.runs], found.complaints

    whole = runs(SHEET)[0]
    assert all(run in whole for end in range(len(SHEET)) for run in runs(SHEET[:end])[0])
    (complaint,) = runs(SHEET[: SHEET.index(",2300") + 3])[1]
    assert "in.csv:16: the last line seems cut short" in complaint


def test_a_bad_file_is_named_and_the_rest_are_read(lithe):
    bad = {"book.xlsx": b"PK\3\4", "empty.csv": b"", "noise.csv": bytes(range(256))}
    for name, data in (bad | {"in.csv": SHEET.encode()}).items():
        Path(name).write_bytes(data)
    status, _, errors = lithe("import", *bad, "absent.csv", "in.csv")
    assert status == 1 and all(name in errors for name in (*bad, "absent.csv", "as CSV"))
    assert len(stored(store.DEFAULT_FOLDER)) == 3


@pytest.mark.parametrize("name", [HOSTILE, "../../outside", ".hidden"])
def test_any_name_survives_our_own_csv(lithe, same_sources, tmp_path, name):
    save(tmp_path / "first", made(name))
    assert lithe("report", "csv", "--results", "first", "--output", "in.csv")[0] == 0
    assert lithe("import", "in.csv")[0] == 0
    assert [r.target.implementation for r in stored(store.DEFAULT_FOLDER)] == [name]


def write(kind, name, text, primitive="crypto_sign"):
    path = Path("pqm4/benchmarks", kind, primitive, "ml-dsa-44", "mine", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def iteration(sign):
    return f"\nkeypair cycles:\n10\nsign cycles:\n{sign}\nverify cycles:\n30\n"


@pytest.fixture
def theirs(lithe):
    write("speed", "20240101120000_0", iteration(1000))
    for number in range(11):
        write("speed", f"20240102120000_{number}", iteration(number).replace("\n", "\r\n"))
    usage = "keypair stack usage:\n1\nsign stack usage:\n2\nverify stack usage:\n3\n"
    write("stack", "20240102110000", f"{usage}Signature valid!\n\n")
    write("size", "20240102130000", ".text bytes:\n7\n.data bytes:\n8\n.bss bytes:\n9\n")
    hashes = "keypair hash cycles:\n5\nsign hash cycles:\n10\nverify hash cycles:\n3\n"
    write("hashing", "20240102123000_0", iteration(40) + hashes)


def test_folders_keep_their_runs_apart(lithe, theirs):
    assert lithe("import", "pqm4")[::2] == (0, "")
    assert [row.rstrip(",") for row in signature_rows(lithe("report", "csv")[1])] == [
        "ml-dsa-44 (11 executions),mine,10,10,10,5,0,10,30,30,30",
        "ml-dsa-44,mine,1,2,3",
        "ml-dsa-44,mine,50.0,25.0,10.0",
        "ml-dsa-44,mine,7,8,9,24",
    ]
    (newest,) = store.latest(stored(store.DEFAULT_FOLDER))
    assert newest.measurements["speed"].figures["sign"] == list(range(11))
    assert newest.measurements["stack"].most("static") == 17


def test_folders_pool_on_request(lithe, theirs):
    assert "lithe import" in lithe("report", "md", "--results", "pqm4/benchmarks")[2]
    lithe("import", "pqm4/benchmarks", "--pool")
    assert "(12 executions),mine,10,10,10,87,0,1000," in lithe("report", "csv")[1]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("20240102120000_11", iteration(5) + "ERROR Signature did not verify", "the run failed"),
        ("20240102120000_11", iteration(5)[:-3], "'' under 'verify cycles:'"),
        ("20240102120000_11", iteration(5)[:-2], "seems cut short"),
        ("20240102120000_11", iteration("1x"), "no whole number"),
        ("20240102120000_11", iteration(2**64 - 5), "ran backwards"),
        ("20240102120000_11", "", "lacks the line"),
        ("notes", iteration(5), "its name is no time"),
    ],
)
def test_a_bad_iteration_is_named_and_left_out(lithe, theirs, name, text, message):
    write("speed", name, text)
    status, _, errors = lithe("import", "pqm4")
    assert status == 1 and name in errors and message in errors
    assert "(11 executions)" in lithe("report", "csv")[1]


def test_the_board_and_the_clock_that_are_given_are_shown(lithe):
    Path("in.csv").write_text(SHEET)
    assert lithe("import", "in.csv", "-p", "nucleo-l4r5zi", "--clock", "20")[0] == 0
    assert "nucleo-l4r5zi at 20 MHz;" in lithe("report", "md")[1]


def test_a_folder_of_a_kem(lithe):
    cycles = "keypair cycles:\n1\nencaps cycles:\n2\ndecaps cycles:\n3\nOK KEYS\n"
    write("speed", "20240102120000_0", cycles, "crypto_kem")
    assert lithe("import", "pqm4")[::2] == (0, "")
    rows = lithe("report", "csv")[1]
    assert "Decapsulation [cycles] (max)\nml-dsa-44 (1 executions),mine,1,1,1,2,2,2,3,3,3\n" in rows
