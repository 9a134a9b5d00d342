"""The elastic schedule, in workspaces from the least to more than it can use."""

import pytest

from mupq.catalog import inputs
from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44
from tests.evidence.bounds import graph
from tests.support import edge_keys, residue, rows, wiping
from tests.support.api import FILL, Code, Size
from tests.support.samples import sample
from tests.support.traces import Tracing

ENTRY, PLAN = 768, 4
each_row = pytest.mark.parametrize("impl", rows.ELASTIC)


def most_room(s):
    return PLAN + ENTRY * s.k * s.ell + 32 * s.z_bits * s.ell


def rooms(s):
    """Both sides of the size at which each kind of plan starts."""
    guest, matrix = 1024 + ENTRY * s.k, ENTRY * s.k * s.ell
    starts = [ENTRY, guest, guest + ENTRY, 2 * guest, 2 * guest + ENTRY, matrix - ENTRY, matrix]
    starts += [matrix + 32 * s.z_bits, most_room(s) - PLAN]
    return [1, PLAN, 21, *(PLAN + n - less for n in starts for less in (1, 0)), most_room(s) + 999]


def with_room(lib, name, s, given, room):
    return lib.call(
        name, s, **given | {"work": (lib.scratch(name, s) | given)["work"] + FILL * room}
    )


@pytest.mark.parametrize("attempts", [1, 2, 3, 4])
def test_the_signature_never_changes_and_the_workspace_is_left_clear(s, attempts):
    """Under the sanitizers, with the workspace at its exact size."""
    lib, x = rows.library("elastic"), sample(s, attempts)
    for room in rooms(s):
        result = with_room(lib, "sign", s, x.inputs("sign"), room)
        assert (result.code, result.outputs["sig"]) == (Code.OK, x.sig), room
        untouched = result.work.lstrip(b"\0")
        assert untouched == FILL * len(untouched), room
        assert len(untouched) < max(ENTRY + PLAN, room - most_room(s) + 1), room


@each_row
@pytest.mark.parametrize("room", [5000, 18000, 50000])
def test_every_way_to_sign_with_room(impl, room):
    lib, x = rows.library(impl), sample(ML_DSA_44, attempts=3)
    names = ["sign_mu", "sign_seed", "sign_seed_mu", "sign_prepared", "sign_prepared_mu"]
    for name in (*names, "sign_checked", "sign_hardened", "sign_to", "sign_in_place"):
        for given in x.forms(name, lib):
            result = with_room(lib, name, x.scheme, given, room)
            rest = result.work[len(x.sig) :] if name == "sign_in_place" else result.work
            assert (result.code, result.outputs.get("sig", result.work[: len(x.sig)])) == (
                Code.OK,
                x.sig,
            ), name
            assert set(rest) <= {0, *FILL}, name


def test_steps_leave_the_room_alone():
    lib, x = rows.library("elastic"), sample(ML_DSA_44, attempts=2)
    result = with_room(lib, "sign_start", x.scheme, x.inputs("sign_start"), 20000)
    for code in (Code.AGAIN, Code.OK):
        result = lib.call("sign_step", x.scheme, sk=x.sk, work=result.work)
        assert result.code == code and result.work.endswith(FILL * 20000)
    assert result.outputs["sig"] == x.sig


@each_row
@pytest.mark.parametrize("room", [6000, 15000])
def test_the_stack_is_wiped(impl, room):
    lib, x = rows.shipped(impl), sample(ML_DSA_44, attempts=3)
    given = x.inputs("sign") | {"work": FILL * (lib.size(x.scheme, Size.SIGN_WORK) + room)}
    result = lib.call("sign", x.scheme, **given)
    assert residue.find(x, result.stack + result.registers + result.work) == []
    assert wiping.shortfall(lib, "sign", given, result.stack) == 0
    assert graph(impl).bound("sign").bytes - len(result.stack) in range(33)


@each_row
@pytest.mark.parametrize("room", [6000, 15000])
def test_secrets_decide_no_address(impl, room, monkeypatch):
    lib, (keys, msg) = rows.shipped(impl), edge_keys.with_one_transcript(ML_DSA_44)
    monkeypatch.setattr(lib, "machine", tracing := Tracing(lib.machine))
    work = FILL * (lib.size(ML_DSA_44, Size.SIGN_WORK) + room)
    tracing.traces.clear()
    for sk in keys:
        assert (
            lib.call("sign", ML_DSA_44, msg=msg, sk=sk, work=work, sig=bytes(2420)).code == Code.OK
        )
    assert len(keys) > 1 and len(set(tracing.traces)) == 1


@pytest.mark.audit
@each_row
def test_no_change_of_plan_costs_time(impl, s):
    """Within one plan, more room only keeps more. So only here could the modelled mean rise."""
    lib, guest = rows.shipped(impl), 1024 + ENTRY * s.k
    alone = {4: 11, 6: 23, 8: 45}[s.k] * ENTRY
    signing = [
        {"msg": item.message, "sk": fips204.keygen(s, item.seed)[1], "rnd": item.rnd}
        for item in inputs.balanced(s.name.lower())
    ]
    for start in (guest, 2 * guest, alone) if s.k > 4 else (guest, alone):
        before, after = (
            sum(with_room(lib, "sign", s, given, PLAN + start - less).cycles for given in signing)
            for less in (1, 0)
        )
        assert after < before, start
