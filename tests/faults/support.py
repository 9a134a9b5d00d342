import re

_COLUMNS = ("function", "line", "address", "instruction", "execution", "input", "result", "skips")


def findings(output):
    """The lines of the tables of harmful instructions."""
    rows = (re.split(r"  +", line.strip()) for line in output.splitlines())
    return [
        dict(zip(_COLUMNS, row, strict=True)) for row in rows if re.search("^0x", "".join(row[2:3]))
    ]
