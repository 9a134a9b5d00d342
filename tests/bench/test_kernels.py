"""`lithe kernels`."""

import json
import re

from mupq import cli
from mupq.base.paths import LIBRARY
from mupq.bench.workloads import KERNELS, WORKLOADS
from tests.kernels.core import Core


def test_every_kernel_of_the_headers_has_a_workload():
    headers = "".join(
        (LIBRARY / f"arch/{n}.h").read_text() for n in ("keccak", "ring", "sample", "storage")
    )
    assert {*KERNELS, "keccak_bottom"} == set(
        re.findall(r"^\w+ lithe_(\w+)\(", headers, re.MULTILINE)
    )


def test_json_has_the_figures_of_a_direct_call(lithe):
    report = json.loads(lithe("kernels", "--json", "lithe_ntt", "outside", "keccak_permute")[1])
    results = {(row["kernel"], row["set"]): row for row in report["results"]}
    assert report["version"] == 1
    assert {kernel for kernel, _ in results} == {"ntt", "outside", "keccak_permute"}

    workload = next(workload for workload in WORKLOADS if workload.kernel == "ntt")
    direct, row = workload.call(Core("armv7em")), results["ntt", "armv7em"]
    assert (row["modelled_cycles"], row["stack_bytes"]) == (direct.cycles, direct.stack)
    # A kernel counts its own table of 256 words, and no other kernel's.
    assert results["outside", "portable"]["code_bytes"] < 1024
    assert results["ntt", "portable"]["code_bytes"] > 1024


def test_table_says_that_cycles_are_modelled(lithe):
    title, *_, last, note = lithe("kernels", "-o", "size", "mac")[1].strip().splitlines()
    assert "Modelled" in title
    assert title.endswith("-Os")
    assert "model 2; stm32f4discovery at 24 MHz" in note
    assert re.fullmatch(r" *mac +256( +[\d,]+){6,}", last)


def test_unknown_kernel_is_refused(capsys):
    assert cli.main(["kernels", "fft"]) == 1
    assert "unknown kernel 'fft'; choose from: keccak_permute" in capsys.readouterr().err
