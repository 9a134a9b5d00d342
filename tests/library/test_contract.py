"""The rules at the head of lithe.h, for every function.

Each call here and elsewhere has buffers of exactly the documented sizes, with guards round them.
"""

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, SCHEMES
from tests.support import rows
from tests.support.api import CALLS, FILL, FUNCTIONS, Buffer, Code, Size
from tests.support.samples import sample

each_function = pytest.mark.parametrize("name", FUNCTIONS)

# These hand the kernels nothing that another function does not.
VARIATIONS = ("_mu", "_hardened", "sign_checked", "test_key_pair", "self_test")
each_function_briefly = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.audit] if name.endswith(VARIATIONS) else [])
        for name in FUNCTIONS
    ],
)

WRONG_LENGTH = {
    "seed": Code.ARGUMENT,
    "rnd": Code.ARGUMENT,
    "mu": Code.ARGUMENT,
    "sig": Code.SIGNATURE,
    "pk": Code.KEY,
    "sk": Code.KEY,
    "prepared": Code.KEY,
}


def arguments(lib, name, s):
    return lib.scratch(name, s) | sample(s).inputs(name)


def refused(lib, name, s, code, **changes):
    """A good call but for `changes` gives `code` and zero outputs."""
    given = arguments(lib, name, s) | changes
    result = lib.call(name, s, **given)
    label = {key: len(getattr(value, "data", value)) for key, value in changes.items()}
    assert result.code == code, label
    for argument, data in result.outputs.items():
        assert getattr(given[argument], "null", False) or not any(data), (argument, label)


def test_size_macros_agree_with_lithe_size(lib, s):
    assert [lib.size(s, item) for item in Size] == [lib.macro_size(s, item) for item in Size]


def test_sizes_of_keys_and_signatures(lib, s):
    x = sample(s)
    expected = [s.pk_bytes, s.sk_bytes, s.sig_bytes, len(x.prepared_pk), len(x.prepared_sk)]
    assert [lib.size(s, item) for item in range(5)] == expected


def test_a_workspace_suits_the_levels_below(lib):
    for item in {function.work for function in CALLS.values()} - {None}:
        sizes = [lib.size(s, item) for s in SCHEMES]
        assert sizes == sorted(sizes), item


def test_the_workspace_for_a_seed_suits_its_public_key(lib, s):
    assert lib.size(s, Size.SIGN_SEED_WORK) >= lib.size(s, Size.KEY_WORK)


def test_size_of_nothing_is_zero(lib):
    assert not any(lib.size(None, item) for item in Size)
    assert not any(lib.size(ML_DSA_44, item) for item in (-1, len(Size), 256, 2**31 - 1, -(2**31)))


def test_each_code_has_its_own_text(lib):
    texts = {lib.error_text(code) for code in Code}
    unknown = {lib.error_text(code) for code in (1, min(Code) - 1, 2**31 - 1, -(2**31))}
    assert len(texts) == len(Code) and len(unknown) == 1
    assert texts.isdisjoint(unknown) and all(texts | unknown)


@each_function
def test_good_call(lib, s, name):
    x = sample(s)
    result = lib.call(name, s, **x.inputs(name))
    assert (result.code, result.outputs) == (FUNCTIONS[name].success, x.outputs(name))
    assert set(result.work) <= {0, *FILL}, "the workspace is neither wiped nor untouched"


@each_function
def test_spare_capacity_is_not_written(lib, name):
    s, spare = ML_DSA_44, FILL * 13
    roomy = {argument: data + spare for argument, data in lib.scratch(name, s).items()}
    result = lib.call(name, s, **sample(s).inputs(name), **roomy)
    assert result.code == FUNCTIONS[name].success
    assert result.outputs == {key: data + spare for key, data in sample(s).outputs(name).items()}


@each_function_briefly
def test_every_alignment(impl, name):
    """On the core, which faults where silicon would. Each buffer takes each offset in turn."""
    lib, s = rows.shipped(impl), ML_DSA_44
    given = arguments(lib, name, s)
    for turn in range(8):
        moved = {key: Buffer(given[key], (turn + 3 * i) % 8) for i, key in enumerate(given)}
        result = lib.call(name, s, **moved | {"work": Buffer(given["work"], 4 * (turn % 2))})
        assert (result.code, result.outputs) == (
            FUNCTIONS[name].success,
            sample(s).outputs(name),
        ), turn


@pytest.mark.parametrize("impl", rows.PORTABLE)
@each_function
def test_no_misaligned_access_in_c(lib, s, name):
    """UBSan refuses what a Cortex-M0 would, and the Cortex-M4 lets pass."""
    given = arguments(lib, name, s)
    for offset in range(1, 8):
        moved = {key: Buffer(data, offset) for key, data in given.items()}
        result = lib.call(name, s, **moved | {"work": Buffer(given["work"], offset & 4)})
        assert (result.code, result.outputs) == (
            FUNCTIONS[name].success,
            sample(s).outputs(name),
        ), offset


def test_empty_inputs_may_be_null(lib):
    x, null = sample(ML_DSA_44), Buffer(b"", null=True)
    s, empty = x.scheme, {"msg": null, "ctx": null}
    sig = fips204.sign(s, x.sk, b"")
    assert lib.output("sign", s, sk=x.sk, rnd=null, **empty) == sig
    assert lib.output("sign_prepared", s, prepared=x.prepared_sk, rnd=null, **empty) == sig
    assert lib.accepts("verify", s, sig=sig, pk=x.pk, **empty)
    assert lib.accepts("verify_prepared", s, sig=sig, prepared=x.prepared_pk, **empty)


@each_function
def test_null_scheme(lib, name):
    result = lib.call(name, None, **arguments(lib, name, ML_DSA_44))
    assert result.code == Code.ARGUMENT
    assert not any(b"".join(result.outputs.values()))


@each_function
def test_null_pointers(lib, name):
    for argument, data in arguments(lib, name, ML_DSA_44).items():
        refused(lib, name, ML_DSA_44, Code.ARGUMENT, **{argument: Buffer(data, null=True)})


@each_function
def test_null_with_no_length_is_no_way_round_a_check(lib, name):
    given = arguments(lib, name, ML_DSA_44)
    for argument in given.keys() - {"msg", "ctx", "rnd"}:
        result = lib.call(name, ML_DSA_44, **given | {argument: Buffer(b"", null=True)})
        assert result.code < 0, argument
        assert not any(b"".join(result.outputs.values())), argument


@each_function
def test_inputs_of_the_wrong_length(lib, s, name):
    for argument, data in sample(s).inputs(name).items():
        if argument in WRONG_LENGTH:
            for wrong in (data[:-1], data + b"\0", data[:1], *([] if argument == "rnd" else [b""])):
                # lithe_tr_of_key takes any key, and tells a seed by its length.
                code = Code.KEY if name == "tr_of_key" else WRONG_LENGTH[argument]
                refused(lib, name, s, code, **{argument: wrong})


@each_function
def test_short_outputs_and_workspaces(lib, s, name):
    for argument, data in lib.scratch(name, s).items():
        code = Code.WORKSPACE if argument == "work" else Code.OUTPUT
        for short in (data[:-1], data[:4], b""):
            refused(lib, name, s, code, **{argument: short})


@each_function
def test_misaligned_workspace(lib, name):
    work = lib.scratch(name, ML_DSA_44)["work"] + FILL * 8
    for offset in (1, 2, 3):
        refused(lib, name, ML_DSA_44, Code.WORKSPACE, work=Buffer(work, offset))


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if "ctx" in FUNCTIONS[name].inputs])
def test_long_context(lib, name):
    ctx = sample(ML_DSA_44).ctx
    for length in (256, 256 + len(ctx)):
        refused(lib, name, ML_DSA_44, Code.CONTEXT, ctx=ctx.ljust(length, b"\0"))


@pytest.mark.parametrize(
    "name", ["sign", "sign_mu", "prepare_secret_key", "check_secret_key", "public_from_secret"]
)
def test_secrets_out_of_range(lib, s, name):
    """Each unused code of s1 and s2, at each place in a group of eight and at both ends of each."""
    sk, bits = sample(s).sk, s.eta_bits
    end = 128 + 32 * bits * (s.ell + s.k)
    codes = fips204.unpack(sk[128:end], bits)
    unused = range(2 * s.eta + 1, 2**bits)
    places = [*range(8), 256 * s.ell - 1, 256 * s.ell, *range(len(codes) - 8, len(codes))]
    for turn, at in enumerate(places):
        small = fips204.pack([*codes[:at], unused[turn % len(unused)], *codes[at + 1 :]], bits)
        refused(lib, name, s, Code.KEY, sk=sk[:128] + small + sk[end:])
