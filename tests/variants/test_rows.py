"""The rows of the papers under ML-DSA, their own parts, and what they must not add to firmware.
`make audit` also gives these rows the per-row tests of tests/library."""

import random
import re
import struct

import pytest

from mupq.conformance import fips204
from mupq.conformance.fips204 import ML_DSA_44, ML_DSA_87, N, Q
from mupq.run.calls import Caller
from tests.library.test_constant_time import memcheck
from tests.support import rows, toolchain
from tests.support.api import Size
from tests.support.samples import sample
from tests.variants.libraries import AES, on_core, symbol

ARM = toolchain.ARM


@pytest.mark.parametrize("impl", rows.PAPERS)
def test_ml_dsa(impl):
    lib, s = on_core(impl), ML_DSA_87
    x = sample(s, attempts=2)
    assert lib.keygen(s, x.seed) == (x.pk, x.sk)
    for name in ("sign", "sign_prepared"):
        assert lib.output(name, s, **x.inputs(name)) == fips204.sign_mu(s, x.sk, x.mu, x.rnd)
    for name in ("verify", "verify_prepared"):
        assert lib.accepts(name, s, **x.inputs(name))


@pytest.mark.audit
@pytest.mark.parametrize("impl", rows.PAPERS)
def test_under_valgrind(impl):
    done = memcheck(impl)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("s", fips204.SCHEMES, ids=str)
def test_each_variation_saves_what_it_drops(s):
    def saved(before, after):
        return on_core(before).size(s, Size.SIGN_WORK) - on_core(after).size(s, Size.SIGN_WORK)

    assert saved("reference", "matrix-row") == 1024 * (s.k - 1) * s.ell
    assert saved("matrix-row", "matrix-poly") == 1024 * (s.ell - 1)
    assert saved("matrix-poly", "regenerate") == 1024 * 2 * (s.k + s.ell - 2)
    verifying = (on_core(row).size(s, Size.VERIFY_WORK) for row in ("matrix-poly", "regenerate"))
    assert int.__sub__(*verifying) == 1024 * (s.k - 1)
    assert saved("low-memory", "low-memory-w23") == 32 * s.k
    assert saved("low-memory-paper", "product-kronecker") == 0


def words(values):
    return struct.pack(f"<{len(values)}i", *values)


def kronecker(s, c, secret):
    machine = on_core("product-kronecker").machine
    machine.release()
    terms = [(at, sign) for at, sign in enumerate(c) if sign]
    signs = sum(1 << n for n, (_, sign) in enumerate(terms) if sign < 0)
    challenge = machine.alloc(signs.to_bytes(8, "little") + bytes(at for at, _ in terms))
    packed = machine.alloc(bytes(4) + fips204.pack_vector([secret], s.eta_bits, top=s.eta)) + 4
    scheme, row = machine.symbol(symbol(s)), machine.alloc(b"\xff" * 1024)
    machine.call("lithe_small_start", scheme, row, challenge, packed, Caller(machine).new_trail())
    product, chunk = [], row + 868  # after the largest state
    for first in range(0, N, 32):
        machine.write(chunk, bytes(128))
        machine.call("lithe_small_add", scheme, row, first, 1, Caller(machine).new_trail())
        product += struct.unpack("<32i", machine.read(chunk, 128))
    return product


@pytest.mark.parametrize("s", fips204.SCHEMES, ids=str)
def test_kronecker_at_the_extremes_of_size_and_sign(s):
    rest, top = [0] * (N - s.tau), s.eta
    challenges = [[1] * s.tau + rest, [*rest, *[-1] * s.tau], fips204.sample_in_ball(s, b"c")]
    secrets = [
        [top] * N,
        [-top] * N,
        [0] * N,
        [-1] + [0] * 255,
        [0] * 255 + [-1],
        [top, -top] * 128,
    ]
    for c in challenges:
        for secret in secrets:
            assert [kronecker(s, c, secret)] == fips204.times_challenge(c, [secret])


@pytest.mark.parametrize("count", [64, 72])
def test_the_big_multiplication(count):
    machine, size = on_core("product-kronecker").machine, 4 * count
    largest, generator = 256**size - 1, random.Random(count)
    for a, b in [(largest, largest), (0, largest), (generator.randrange(largest), largest // 7)]:
        x = machine.alloc(bytes(size) + b.to_bytes(size, "little"))
        machine.call("lithe_big_multiply", x, machine.alloc(a.to_bytes(size, "little")), count)
        assert int.from_bytes(machine.read(x, 2 * size), "little") == a * b


def test_w23_shrinks_and_grows_in_place():
    machine, generator, limit = on_core("low-memory-w23").machine, random.Random(23), 2**21 - 1
    values = words([generator.choice((-limit, -1, 0, 1, limit, n * 8191)) for n in range(N)])
    poly = machine.alloc(values)
    machine.call("lithe_w_store", poly, poly, 8, Caller(machine).new_trail())
    machine.write(poly + 736, b"\xff" * (1024 - 736))
    machine.call("lithe_w_load", poly, poly, 8, Caller(machine).new_trail())
    assert machine.read(poly, 1024) == values


def test_w23_holds_sums_at_the_edges_of_the_field():
    machine, half = on_core("low-memory-w23").machine, Q // 2
    residues = [0, 1, half - 1, half, half + 1, half + 2, Q - 2, Q - 1] * 4
    w, out = machine.alloc(bytes(92)), machine.alloc(128)
    a, b = machine.alloc(words(residues)), machine.alloc(words([2**32 % Q] * 32))
    for times in (1, 2, 3):
        machine.call("lithe_w_mac", w, a, b, Caller(machine).new_trail())
        machine.call("lithe_w_load", out, w, 1, Caller(machine).new_trail())
        assert machine.read(out, 128) == words([fips204.centred(times * x) for x in residues])


@pytest.mark.parametrize("name", ["pack.o", "round.o", "multiply.o"])
def test_unrolled_loops_are_unrolled(name):
    def code_bytes(impl):
        files = toolchain.library_objects(ARM, impl, "armv7em")
        table = toolchain.run(["arm-none-eabi-size", "-t", *(f for f in files if f.name == name)])
        return int(table.splitlines()[-1].split()[0])

    assert code_bytes("unrolled") > 1.1 * code_bytes("rolled")


def kept_objects(impl, scheme, tmp_path):
    """The objects that give code or constants to a program, by its link map."""
    files = toolchain.library_objects(ARM, impl, "armv7em")
    files += toolchain.objects(ARM, AES, toolchain.row_flags(impl))
    roots = (scheme, "lithe_keygen", "lithe_sign", "lithe_verify", "lithe_self_test")
    flags = ["-Wl,--gc-sections", *(f"-Wl,--require-defined={root}" for root in roots)]
    link_map, image = tmp_path / "map", tmp_path / "elf"
    toolchain.run(
        [*ARM, *toolchain.ARM_LAYOUT, *files, *flags, f"-Wl,-Map={link_map}", "-o", image]
    )
    kept = link_map.read_text().partition("Linker script and memory map")[2]
    return set(
        re.findall(r"^ \.(?:text|rodata)\S*\s+0x\w+\s+0x[1-9a-f]\w* \S+/(\w+)\.o$", kept, re.M)
    )


RESEARCH = {"round3", "schemes", "software", "small_kronecker", "big_multiply"}


@pytest.mark.parametrize("impl", rows.ALL)
def test_ml_dsa_alone_links_no_round_3_aes_or_kronecker(impl, tmp_path):
    kept = kept_objects(impl, symbol(ML_DSA_44), tmp_path)
    assert "ml_dsa" in kept and kept & RESEARCH == set()


def test_the_link_map_shows_them_where_they_are_used(tmp_path):
    kept = kept_objects("product-kronecker", "lithe_dilithium2_aes", tmp_path)
    assert kept >= RESEARCH - {"round3"} and "ml_dsa" not in kept
    assert "round3" in kept_objects("low-memory", "lithe_dilithium2", tmp_path)
