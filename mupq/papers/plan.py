"""What is measured for each paper."""

from itertools import product

from mupq.catalog import boards
from mupq.papers.needs import BALANCED, BY_ATTEMPTS, MEAN, Need

ML_DSA = ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")
ROUND3 = ("dilithium2", "dilithium3", "dilithium5")

# Rows that differ from the paper's own combination only in c * s, with their member of
# lithe_small_state.
PRODUCTS = {"product-sparse": "sparse", "low-memory-paper": "ntt", "product-kronecker": "kronecker"}
BOS_ROWS = ("m4-speed", "reference", "low-memory", "low-memory-paper", "m4-stack", "m4-tiny")
MATRIX_ROWS = ("reference", "matrix-row", "matrix-poly")
SEED_ROW = "matrix-poly"
ORTEGA_ROWS = ("m4-speed", "rolled", "unrolled")
EXPECTED_ATTEMPTS = (4.36, 5.14)  # at levels 2 and 3
WB55_MHZ = 64  # as in the thesis
NO_WAIT_MHZ = 24  # of Ortega's Table IV

LIFETIMES = Need("trace", ROUND3[0], "low-memory")
DS2 = Need("ds2", "dilithium2", "ds2")


def speed(scheme: str, row: str, platform: str = Need.platform, opt: str | None = None) -> Need:
    return Need("speed", scheme, row, MEAN, platform, opt)


def stack(scheme: str, row: str, platform: str = Need.platform) -> Need:
    return Need("stack", scheme, row, platform=platform)


def size(scheme: str, row: str, opt: str | None = None) -> Need:
    return Need("size", scheme, row, opt=opt)


def keccak(scheme: str) -> Need:
    return Need("profile", scheme, "low-memory", BALANCED)


def one_attempt(scheme: str, row: str) -> Need:
    return Need("profile", scheme, row)


def seed(scheme: str, platform: str) -> Need:
    return Need("seed", scheme, SEED_ROW, MEAN, platform)


def k64f(scheme: str, row: str, randomised: bool, clock: int | None = None) -> Need:
    return Need("speed", scheme, row, MEAN, "frdm-k64f", randomised=randomised, clock=clock)


def wb55(kind: str, row: str, software_aes: bool) -> Need:
    pick = BY_ATTEMPTS if kind in ("speed", "small-key") else Need.pick
    return Need(
        kind,
        "dilithium2-aes",
        row,
        pick,
        "nucleo-wb55rg",
        software_aes=software_aes,
        clock=WB55_MHZ,
    )


CONSTANTS = wb55("steps", "regenerate", True)


def _bos() -> list[Need]:
    rows = dict.fromkeys((*BOS_ROWS, *PRODUCTS, "low-memory-w23"))
    needs = [f(scheme, row) for f in (speed, stack, size) for scheme in ROUND3 for row in rows]
    needs += (size(scheme, row, "size") for scheme in ROUND3 for row in BOS_ROWS[:2])
    needs += (speed(scheme, "reference", opt="size") for scheme in ROUND3)
    needs += (stack(scheme, row) for scheme in ROUND3 for row in ("matrix-poly", "regenerate"))
    needs += (one_attempt(scheme, row) for scheme in ROUND3 for row in PRODUCTS)
    return [*needs, *map(keccak, ROUND3), LIFETIMES]


def _meneses() -> list[Need]:
    needs = [size(scheme, row) for scheme in (*ML_DSA, *ROUND3) for row in MATRIX_ROWS]
    for scheme, platform in product((*ML_DSA, *ROUND3), (boards.HOST, Need.platform)):
        needs += (f(scheme, row, platform) for f in (speed, stack) for row in MATRIX_ROWS)
        needs.append(seed(scheme, platform))
    return needs


def _ortega() -> list[Need]:
    fast = [k64f(*choice) for choice in product(ROUND3[:2], ORTEGA_ROWS, (False, True))]
    return fast + [k64f(s, row, False, NO_WAIT_MHZ) for s, row in product(ROUND3[:2], ORTEGA_ROWS)]


def _shapoval() -> list[Need]:
    choices = product(("speed", "stack"), ("reference", "regenerate"), (True, False))
    small_keys = (wb55("small-key", "regenerate", software) for software in (True, False))
    return [*(wb55(*choice) for choice in choices), *small_keys, CONSTANTS, DS2]


NEEDS = {"bos": _bos(), "meneses": _meneses(), "ortega": _ortega(), "shapoval": _shapoval()}
