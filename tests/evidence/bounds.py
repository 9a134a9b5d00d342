"""Stack bounds of the shipped rows. `python -m tests.evidence.bounds` prints the docs' table."""

import functools

from mupq.depth.graph import CallGraph
from tests.support import rows
from tests.support.api import STREAMING

SHIPPED = [*rows.ALL, *rows.ELASTIC, *sorted(rows.ON_QEMU)]
COLUMNS = {
    "Key generation": ["keygen"],
    "Signing": ["sign", "sign_mu", "sign_prepared", "sign_prepared_mu", "sign_start", "sign_step"],
    "From a seed": ["sign_seed", "sign_seed_mu"],
    "Verification": ["verify", "verify_mu", "verify_prepared", "verify_prepared_mu"],
    "Without buffers": list(STREAMING),
    "Any function": [],
}


@functools.cache
def graph(impl):
    return CallGraph(rows.shipped(impl).machine.image.path)


def table_row(impl):
    calls = graph(impl)
    groups = (names or calls.linked() for names in COLUMNS.values())
    cells = [str(max(calls.bound(name).bytes for name in names)) for names in groups]
    return f"| `{impl}` | {' | '.join(cells)} |"


if __name__ == "__main__":
    print(f"| Implementation | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    print(*map(table_row, SHIPPED), sep="\n")
