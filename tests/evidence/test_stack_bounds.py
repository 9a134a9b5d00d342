"""The bound from the call graph, against painting."""

import pytest

from mupq.bench.workloads import KERNELS
from mupq.conformance.fips204 import ML_DSA_44, ML_DSA_65, ML_DSA_87
from tests.evidence.bounds import SHIPPED, graph, table_row
from tests.support import rows, toolchain
from tests.support.api import CALLS, FUNCTIONS, STREAMING
from tests.support.manual import results_section
from tests.support.samples import sample

# The call graph allows these chains, and no input takes them.
NEVER = [
    # z needs only s1, which signing from a seed keeps.
    ("lithe_lean_z", "derive"),
    # The workspaces here have no room to spare. test_elastic.py holds such calls to their bound.
    ("lithe_multiply_in_room",),
]
# One function fills both kinds of prepared key.
NEVER_IN = {"prepare_public_key": [("fill", "expand_secret")]}
# These reach a callback in the call graph, though lithe_tr_of_key passes none.
CALL_BACK = [*STREAMING, "tr_of_key"]

every_row = pytest.mark.parametrize("impl", SHIPPED)


def assert_agrees_with_painting(impl, s, names):
    lib, x = rows.shipped(impl), sample(s)
    for name in names:
        results = [lib.call(name, s, **inputs) for inputs in x.forms(name, lib)]
        assert {result.code for result in results} == {FUNCTIONS[name].success}, name
        painted = max(len(result.stack) for result in results)
        assert painted <= graph(impl).bound(name).bytes, name
        # Whether a block ends at the deepest point depends on the level and the lengths.
        taken = graph(impl).bound(name, NEVER + NEVER_IN.get(name, []))
        assert taken.bytes - painted in range(33), (name, taken)


@every_row
def test_painting_agrees(impl):
    assert_agrees_with_painting(impl, ML_DSA_44, ["keygen", "sign", "sign_seed_mu", "verify"])


@pytest.mark.audit
@every_row
def test_painting_agrees_for_every_function(impl):
    assert_agrees_with_painting(impl, ML_DSA_44, [n for n in FUNCTIONS if n not in CALL_BACK])
    for s in (ML_DSA_65, ML_DSA_87):
        assert_agrees_with_painting(impl, s, ["sign", "verify"])


@every_row
def test_the_bounds_of_calls_with_callbacks_hold(impl):
    """They allow a callback more than ours take, so painting may stay well under them."""
    lib, x = rows.shipped(impl), sample(ML_DSA_44)
    for name in CALL_BACK:
        result = lib.call(name, x.scheme, **x.inputs(name))
        assert result.code == CALLS[name].success, name
        assert len(result.stack) <= graph(impl).bound(name).bytes, name


@every_row
def test_the_assembly_keeps_to_the_frames_that_the_wipe_allows(impl):
    calls, machine = graph(impl), rows.shipped(impl).machine
    in_assembly = [source for source in toolchain.sources(impl) if source.suffix == ".S"]
    named = {word for source in in_assembly for word in source.read_text().split()}
    leaves = [kernel for kernel in KERNELS if f"lithe_{kernel}" in named]
    for kernel in ["keccak_xor_lanes", "keccak_read_lanes", *leaves]:
        assert calls.bound(kernel).bytes <= machine.symbol("lithe_leaf_bytes_"), kernel
    bottom = machine.call("lithe_keccak_bottom").value
    assert machine.register("sp") - bottom == calls.bound("keccak_permute").bytes


@every_row
def test_the_docs_give_the_bounds(impl):
    text = results_section("Stack bounds")
    assert table_row(impl) in text, "paste the output of: python -m tests.evidence.bounds"
