"""`lithe overheads`. Its targets belong to the benchmark, so this only asks for sense."""

import re

from mupq.results import store


def test_each_defence_costs_something(lithe):
    status, text, _ = lithe("overheads", "ml-dsa-44", "--impl", "m4-speed", "-i", "1")
    assert status == 0
    ratios = [float(ratio) for ratio in re.findall(r"\d\.\d{3}\b", text)]
    shares = [float(share) for share in re.findall(r"([\d.]+)%", text)]
    assert len(ratios) == 4 + 5 and min(ratios[:4]) > 0.99 and min(ratios[4:]) > 1
    assert len(shares) == 2 and min(shares) > 0
    (result,), _ = store.load(store.DEFAULT_FOLDER)
    assert list(result.measurements) == ["overheads"]
    assert "no results" in lithe("report", "md")[2] and "come with Lithe" in lithe("fit")[1]
