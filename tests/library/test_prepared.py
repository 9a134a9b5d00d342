"""Prepared keys, whole and damaged. test_contract.py compares their bytes with the format."""

import itertools
import random
import struct

import pytest

from mupq.conformance.fips204 import ML_DSA_44, SCHEMES, Q
from tests.support import prepared, rows, toolchain
from tests.support.api import Code
from tests.support.samples import noise, sample

each_use = pytest.mark.parametrize("name", ["verify_prepared", "sign_prepared"])


each_version = pytest.mark.parametrize("version", [1, 2])


def regions(x, name):
    if name == "verify_prepared":
        return prepared.public_regions(x.scheme, x.pk)
    return prepared.secret_regions(x.scheme, x.sk)


def whole(x, name, version):
    if name == "verify_prepared":
        return prepared.public_key(x.scheme, x.pk, version)
    return prepared.secret_key(x.scheme, x.sk, version)


def with_region(x, name, region, data, version):
    """The header stays that of the whole key."""
    body = b"".join((regions(x, name) | {region: bytes(data)}).values())[prepared.HEADER_BYTES :]
    return whole(x, name, version)[: prepared.HEADER_BYTES] + body


def check(lib, s, key):
    return lib.call("check_prepared_key", s, prepared=key).code


def use(lib, x, name, key):
    result = lib.call(name, x.scheme, **x.inputs(name) | {"prepared": key})
    assert result.code == Code.OK or not any(b"".join(result.outputs.values()))
    return result.code


def refused_by_both(lib, x, name, key, code):
    return use(lib, x, name, key) == check(lib, x.scheme, key) == code


@each_use
@each_version
def test_a_whole_key_passes_the_check_and_works(lib, s, name, version):
    x = sample(s, attempts=2)
    key = whole(x, name, version)
    assert check(lib, s, key) == Code.OK
    outputs = lib.output(name, s, **x.inputs(name) | {"prepared": key})
    assert outputs == b"".join(x.outputs(name).values())


def test_a_bad_signature_is_refused(lib, s):
    x = sample(s)
    for change in ({"msg": x.msg + b"!"}, {"ctx": b""}, {"sig": sample(s, attempts=2).sig}):
        assert not lib.accepts("verify_prepared", s, **x.inputs("verify_prepared") | change)


@each_use
@each_version
def test_every_byte_of_the_header_counts(lib, name, version):
    x = sample(ML_DSA_44)
    for at, flip in itertools.product(range(prepared.HEADER_BYTES), (0x01, 0x03, 0x80)):
        key = bytearray(whole(x, name, version))
        key[at] ^= flip  # 3 turns "P" into "S", and each version into the other
        code = Code.KEY if key[prepared.VERSION_AT] in (1, 2) else Code.VERSION
        assert refused_by_both(lib, x, name, bytes(key), code), at


@each_use
def test_a_key_of_another_scheme_is_refused(lib, name):
    key = sample(SCHEMES[0]).inputs(name)["prepared"]
    assert refused_by_both(lib, sample(SCHEMES[1]), name, key, Code.KEY)


def test_public_and_secret_keys_cannot_change_places(lib):
    x = sample(ML_DSA_44)
    for name, key in (("verify_prepared", x.prepared_sk), ("sign_prepared", x.prepared_pk)):
        assert lib.call(name, x.scheme, **x.inputs(name) | {"prepared": key}).code == Code.KEY


@each_use
@each_version
def test_one_changed_bit_in_each_region(lib, name, version):
    x = sample(ML_DSA_44)
    for region, data in regions(x, name).items():
        # Nothing in version 1 follows from K. Under another K, signatures are as good.
        if region == "header" or (region, version) == ("K", 1):
            continue
        for at in (0, -1):
            damaged = bytearray(data)
            damaged[at] ^= 0x80 if at else 0x01
            key = with_region(x, name, region, damaged, version)
            assert refused_by_both(lib, x, name, key, Code.KEY), (region, at)


def accidents(key, rng):
    """What flash does: pages and tails erased or zeroed, pages swapped, and stuck bits."""
    for fill, length in itertools.product((b"\0", b"\xff"), (32, 1024, 6144)):
        yield key[:-length] + fill * length
        at = rng.randrange(prepared.HEADER_BYTES, len(key) - length)
        yield key[:at] + fill * length + key[at + length :]
    yield key[:-2048] + key[-1024:] + key[-2048:-1024]
    for bit in (0, 22, 31):
        words = (word ^ 1 << bit for word in struct.unpack("<64I", key[-256:]))
        yield key[:-256] + struct.pack("<64I", *words)


@each_version
@pytest.mark.parametrize("impl", rows.AUDIT_ASSEMBLY)
def test_every_call_notices_an_accident(lib, s, version):
    x, rng = sample(s), random.Random(version)
    for name, hardened, argument in (
        ("verify_prepared", "verify_hardened", "pk"),
        ("sign_prepared", "sign_hardened", "sk"),
    ):
        for key in accidents(whole(x, name, version), rng):
            assert use(lib, x, name, key) == use(lib, x, f"{name}_mu", key) == Code.KEY
            work = lib.scratch(name, s)["work"]
            result = lib.call(hardened, s, **x.inputs(hardened) | {argument: key}, work=work)
            assert result.code == Code.KEY
            assert version == 1 or lib.call("mu_init", s, key=key).code == Code.KEY


def test_version_1_with_a_blank_k_or_a_changed_tr(lib):
    x = sample(ML_DSA_44)
    for k in (bytes(32), x.sk[32:37] + b"\xff" * 16 + x.sk[53:64]):
        key = with_region(x, "sign_prepared", "K", k, 1)
        assert refused_by_both(lib, x, "sign_prepared", key, Code.KEY)
    key = with_region(x, "verify_prepared", "tr", bytes(64), 1)
    assert lib.call("mu_init", x.scheme, key=key).code == Code.KEY


def test_a_damaged_secret_key_gets_no_checksum(lib):
    x = sample(ML_DSA_44)
    for at in (0, 64, 600, len(x.sk) - 1):
        sk = x.sk[:at] + bytes([x.sk[at] ^ 1]) + x.sk[at + 1 :]
        result = lib.call("prepare_secret_key", x.scheme, sk=sk)
        assert result.code == Code.KEY and not any(result.outputs["prepared"]), at


@each_use
def test_the_check_does_not_trust_the_checksum(lib, name):
    x = sample(ML_DSA_44)
    for region, data in regions(x, name).items():
        if region.endswith("-hat"):
            for shift in (1, Q, -Q):
                word = struct.pack("<i", struct.unpack("<i", data[-4:])[0] + shift)
                key = prepared.sealed(with_region(x, name, region, data[:-4] + word, 2))
                assert check(lib, x.scheme, key) == Code.KEY, region
    assert check(lib, x.scheme, prepared.sealed(x.prepared_pk, rows=1)) == Code.KEY


def test_the_check_refuses_secrets_out_of_range(lib):
    x = sample(ML_DSA_44)
    sk = x.sk[:128] + b"\xff" + x.sk[129:]
    assert check(lib, x.scheme, prepared.secret_key(x.scheme, sk)) == Code.KEY


def forged(x, name, region, data):
    """With a right checksum, as someone who can write the key would leave it."""
    return prepared.sealed(with_region(x, name, region, data, 2))


def forged_keys(x, name, wanted):
    for region, data in regions(x, name).items():
        if region in wanted:
            for word in (b"\xff\xff\xff\x7f", b"\x00\x00\x00\x80", b"\xff" * 4):
                yield region, forged(x, name, region, word * (len(data) // 4))
            yield region, forged(x, name, region, noise(region, len(data)))


def test_verifying_with_a_forged_key_is_safe(impl, s):
    lib, x, name = rows.sanitized(impl, bounds=False), sample(s), "verify_prepared"
    for region, key in forged_keys(x, name, ("A-hat", "t1-hat")):
        accepted = lib.accepts(name, s, **x.inputs(name) | {"prepared": key})
        # Only the cached schedule reads the transform of t1.
        unread = region == "t1-hat" and toolchain.column(impl, "schedule") != "cached"
        assert accepted == unread, region


def sign_with_forged_keys(impl, s, keys):
    lib, inputs = rows.sanitized(impl, bounds=False), sample(s).inputs("sign_prepared")
    for region, key in keys:
        result = lib.call("sign_prepared", s, **inputs | {"prepared": key})
        assert result.code in (Code.OK, Code.KEY, Code.ATTEMPTS), region
        assert any(result.outputs["sig"]) == (result.code == Code.OK), region


def test_signing_with_a_forged_matrix_or_packed_key_is_safe(impl):
    x = sample(ML_DSA_44)
    keys = forged_keys(x, "sign_prepared", ("A-hat", "s1", "s2"))
    sign_with_forged_keys(impl, x.scheme, keys)


@pytest.mark.parametrize(
    "region", ["s1-hat", *(pytest.param(r, marks=pytest.mark.audit) for r in ("s2-hat", "t0-hat"))]
)
def test_signing_with_forged_secrets_is_safe(impl, region):
    """Slow where a schedule reads these transforms: every attempt is then rejected."""
    x = sample(ML_DSA_44)
    words = b"\xff\xff\xff\x7f" * 256 + b"\x00\x00\x00\x80" * 256 + noise(region, 2048)
    sign_with_forged_keys(impl, x.scheme, [(region, forged(x, "sign_prepared", region, words))])
