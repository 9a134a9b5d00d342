"""Made-up results, and real runs that are cut into small jobs."""

import dataclasses
import os
import signal
import subprocess
import sys
import time

from mupq.base.paths import ROOT
from mupq.catalog import timing
from mupq.catalog.families import OPERATIONS
from mupq.catalog.select import Target
from mupq.results import store
from mupq.results.records import FIGURES, Measurement, Result, Setup

SETUP = Setup("stm32f4discovery", "sim", "arm-none-eabi-gcc 12.2.1", "", 24, timing.MODEL)
SOURCE = "0123456789abcdef"
HOSTILE = r"=1+1,[red]|<b>$x_1$&%\end{table}</svg><script>document.title='!'</script>"

# The quickest real run.
BENCH = ("bench", "ml-dsa-44", "--impl", "m4-speed", "--nostack", "--nohashing", "--nosize")


def made(name, signing=(1000,), ram=2000, code=10_000, seeds=None, scheme="ml-dsa-44", **changes):
    """Key generation and verification take 100 cycles and 1,000 bytes; the latter half the code."""
    seeds = list(range(len(signing)) if seeds is None else seeds)
    cycles = {op: list(signing) if op == "sign" else [100] * len(signing) for op in OPERATIONS}
    stack = {figure: [1000] for figure in FIGURES["stack"]} | {"sign": [ram], "static": [0]}
    size = {figure: [code // 2 if "verify" in figure else code] for figure in FIGURES["size"]}
    measurements = {
        "speed": Measurement(cycles, inputs="random", seeds=seeds),
        "stack": Measurement(stack),
        "size": Measurement(size),
    }
    result = Result(Target(scheme, name), SETUP, SOURCE, "2026-01-01T00:00:00+00:00", measurements)
    return dataclasses.replace(result, **changes)


def save(folder, *results):
    return [store.save(folder, result) for result in results]


def stored(folder):
    results, complaints = store.load(folder)
    assert not complaints
    return results


def python(code, *words, **options):
    # A shell starts background jobs with SIGINT ignored.
    code = (
        f"import signal, sys\nsignal.signal({signal.SIGINT:d}, signal.default_int_handler)\n{code}"
    )
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, words)],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def start(*words, **options):
    """`lithe` in a process of its own, with a job for each input."""
    code = "from mupq import cli\nfrom mupq.bench import slices\nslices.SIZE = 1\n"
    code += "sys.exit(cli.main())"
    return python(code, *words, **options)


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def jobs_done(folder):
    return sum(path.read_bytes().count(b"\n") for path in folder.glob(".unfinished/*"))
