"""`lithe overheads`. Its targets belong to the benchmark, so this only asks for sense."""

import re

from mupq import cli


def test_each_defence_costs_something(capsys):
    assert cli.main(["overheads", "ml-dsa-44", "--impl", "m4-speed", "-i", "1"]) == 0
    text = capsys.readouterr().out
    ratios = [float(ratio) for ratio in re.findall(r"\d\.\d{3}\b", text)]
    shares = [float(share) for share in re.findall(r"([\d.]+)%", text)]
    assert len(ratios) == 5 and min(ratios) > 1
    assert len(shares) == 2 and min(shares) > 0
