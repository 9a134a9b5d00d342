"""What sinks and sources see, and what they can do. They are Python here, on the host."""

import dataclasses
import functools
import itertools

import pytest

from mupq.base import compiling
from mupq.catalog import implementations
from mupq.catalog.header import LITHE, scheme_symbol
from mupq.conformance import edge_signatures, fips204
from mupq.conformance.fips204 import ML_DSA_44, Q
from tests.support.api import FILL, STREAMING, Code
from tests.support.samples import sample

ffi = LITHE.ffi
LEAN = ["low-memory", "tiny"]


@functools.cache
def loaded(impl):
    row = implementations.find(impl)
    sources = [*row.sources(), *implementations.part_sources("keccak.portable")]
    return ffi.dlopen(str(compiling.shared_library("mldsa", sources, row.includes())))


@pytest.fixture(params=[*LEAN, "reference", "rolled"])
def impl(request):
    """One for each schedule."""
    return request.param


class Device:
    """`on_call` may return an error for a callback, which it knows by its number."""

    def __init__(self, impl, x, on_call=lambda number: 0):
        self.c, self.x, self.on_call, self.calls = loaded(impl), x, on_call, 0
        self.scheme = ffi.addressof(self.c, scheme_symbol(x.scheme.name))
        self.log, self.fill = {"pk": [], "sk": [], "sig": []}, FILL
        self.work, self.room, self._alive = bytearray(), 0, []

    def _stream(self, kind, name, answer):
        def callback(_user, offset, data, length):
            memory = ffi.buffer(ffi.cast("uint8_t *", data), length)
            if answer:
                times = sum(at == offset for at, _ in self.log[name])
                memory[:] = answer(times)[offset : offset + length]
            self.log[name].append((offset, memory[:]))
            self.calls += 1
            return self.on_call(self.calls - 1)

        self._alive.append(ffi.callback(ffi.typeof(kind).fields[0][1].type, callback, error=99))
        return ffi.new(f"{kind} *", [self._alive[-1], ffi.NULL])

    def sink(self, name):
        return self._stream("lithe_sink", name, None)

    def source(self, name, answer):
        """`answer` gives all the bytes, by how often that piece has been read before."""
        return self._stream("lithe_source", name, answer)

    def call(self, name, *arguments):
        least = self.c.lithe_size(self.scheme, STREAMING[name].work)
        self.work = bytearray(self.fill * (least + self.room))
        words = []
        for a in (*arguments, self.work):
            is_data = isinstance(a, bytes | bytearray)
            words += [ffi.from_buffer("uint8_t[]", a), len(a)] if is_data else [a]
        return getattr(self.c, f"lithe_{name}")(self.scheme, *words)

    def sign_to(self, key=None):
        return self.call("sign_to", self.sink("sig"), self.x.mu, key or self.x.sk, self.x.rnd)

    def keygen_to(self):
        return self.call("keygen_to", self.sink("pk"), self.sink("sk"), self.x.seed)

    def verify_from(self, sig=None, pk=None, name="verify_from"):
        x = self.x
        sig, pk = (
            self.source("sig", sig or (lambda _: x.sig)),
            self.source("pk", pk or (lambda _: x.pk)),
        )
        return self.call(name, sig, x.mu, pk, fips204.shake256(x.pk, 64))

    def verify_from_hardened(self, sig=None, pk=None):
        return self.verify_from(sig, pk, "verify_from_hardened")


def joined(pieces):
    """Fails unless each piece starts where the one before it ends."""
    ends = itertools.accumulate(len(data) for _, data in pieces)
    assert [offset for offset, _ in pieces] == [0, *ends][:-1]
    return b"".join(data for _, data in pieces)


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 1 << offset % 8]) + data[offset + 1 :]


def test_a_sink_sees_only_the_accepted_signature_once_and_in_order(impl, s):
    device = Device(impl, sample(s, attempts=2))
    assert device.sign_to() == Code.OK
    assert joined(device.log["sig"]) == device.x.sig


def test_a_sink_sees_nothing_of_a_call_that_fails(impl):
    device = Device(impl, sample(ML_DSA_44))
    assert device.sign_to(device.x.sk[:200] + b"\xff" + device.x.sk[201:]) == Code.KEY
    assert device.calls == 0


def test_keys_come_once_in_pieces_that_suit_flash(impl, s):
    device = Device(impl, sample(s))
    assert device.keygen_to() == Code.OK
    pk, sk = device.log["pk"], device.log["sk"]
    assert (joined(pk), joined(sorted(sk))) == (device.x.pk, device.x.sk)
    assert {n % 8 for offset, data in pk + sk for n in (offset, len(data))} == {0}


def test_the_public_key_is_read_once_and_in_order(impl, s):
    device = Device(impl, sample(s))
    assert device.verify_from() == Code.OK
    assert joined(device.log["pk"]) == device.x.pk
    assert [at for at, _ in device.log["sig"] if at < s.c_bytes] == [0]


@pytest.mark.parametrize("name", ["sign_to", "keygen_to", "verify_from", "verify_from_hardened"])
def test_an_error_of_any_callback_ends_the_call(impl, name):
    whole = Device(impl, sample(ML_DSA_44))
    assert getattr(whole, name)() == STREAMING[name].success
    for last in range(whole.calls):
        device = Device(impl, whole.x, lambda number, last=last: (-1) ** last * (number == last))
        assert (getattr(device, name)(), device.calls) == (Code.IO, last + 1)
        assert not any(device.work)


@pytest.mark.parametrize("name", ["sign_to", "keygen_to", "verify_from", "verify_from_hardened"])
def test_a_callback_that_lends_the_workspace_to_another_call(impl, name):
    """After the wipe y would be known, and the next piece of z would give s1 away."""
    whole = Device(impl, sample(ML_DSA_44))
    getattr(whole, name)()
    for last in range(whole.calls):
        device = Device(impl, whole.x)

        def verify_meanwhile(number, device=device, last=last):
            x, work = device.x, ffi.from_buffer("uint8_t[]", device.work)
            given = (x.sig, len(x.sig), x.mu, 64, x.pk, len(x.pk), work, len(work))
            if number == last and device.c.lithe_verify_mu(device.scheme, *given) != Code.OK:
                device.work[:] = bytes(len(work))  # what a call with a smaller workspace does
            return 0

        device.on_call = verify_meanwhile
        assert (getattr(device, name)(), device.calls) == (Code.STATE, last + 1)


@pytest.mark.parametrize("name", ["sign_to", "keygen_to", "verify_from", "verify_from_hardened"])
def test_a_wipe_is_noticed_in_a_workspace_that_began_blank(impl, name):
    """Every call leaves its workspace so. A blank mu must not hide the wipe either."""
    x = dataclasses.replace(sample(ML_DSA_44), mu=bytes(64))
    for last in range(3):
        device = Device(impl, x)

        def wipe(number, device=device, last=last):
            if number == last:
                device.work[:] = bytes(len(device.work))
            return 0

        device.on_call, device.fill = wipe, b"\0"
        assert (getattr(device, name)(), device.calls) == (Code.STATE, last + 1)


@pytest.mark.parametrize(("impl", "room"), [("tiny", 2000), ("elastic", 16000)])
@pytest.mark.parametrize("form", ["sk", "seed"])
def test_a_sink_that_writes_in_the_workspace_never_gets_a_wrong_z(impl, room, form):
    """A z with a known or a repeated y gives s1 away."""
    x, codes = sample(ML_DSA_44, attempts=2), set()
    for offset, when in itertools.product(range(0, 21000, 64), (0, 2)):
        device = Device(impl, x)

        def scribble(number, device=device, offset=offset, when=when):
            if number == when and offset < len(device.work):
                device.work[offset] ^= 1
            return 0

        device.on_call, device.room = scribble, room
        codes.add(device.sign_to(getattr(x, form)))
        assert x.sig.startswith(joined(device.log["sig"])), (offset, when)
    assert codes == {Code.OK, Code.STATE}


@pytest.mark.parametrize("kind", ["lithe_sink", "lithe_source"])
def test_a_callback_that_is_null(kind):
    device = Device("tiny", sample(ML_DSA_44))
    x, empty = device.x, ffi.new(f"{kind} *")
    if kind == "lithe_sink":
        codes = [device.call("sign_to", empty, x.mu, x.sk, x.rnd)]
        codes += [
            device.call("keygen_to", *pair, x.seed)
            for pair in itertools.permutations((empty, ffi.NULL))
        ]
    else:
        good = device.source("sig", lambda _: x.sig)
        codes = [
            device.call("verify_from", a, x.mu, b, x.tr) for a, b in ((empty, good), (good, empty))
        ]
    assert set(codes) == {Code.ARGUMENT}


@pytest.mark.parametrize(
    ("impl", "s"),
    [
        ("low-memory", ML_DSA_44),
        *(pytest.param("low-memory", s, marks=pytest.mark.audit) for s in fips204.SCHEMES[1:]),
        pytest.param("rolled", ML_DSA_44, marks=pytest.mark.audit),
    ],
    ids=str,
)
def test_a_source_that_changes_at_every_offset(impl, s):
    """One read shows a changed bit, and the others do not. The reads take turns."""
    honest = Device(impl, x := sample(s))
    assert honest.verify_from() == Code.OK
    for offset in range(s.sig_bytes):
        reads = sum(at <= offset < at + len(data) for at, data in honest.log["sig"])
        bad = flipped(x.sig, offset)
        for read in range(reads) if offset >= s.sig_bytes - s.omega - s.k else [offset % reads]:
            code = Device(impl, x).verify_from(lambda n, r=read, b=bad: b if n == r else x.sig)
            assert code == Code.SIGNATURE, (offset, read)
    for offset in range(s.pk_bytes):
        code = Device(impl, x).verify_from(pk=lambda _, at=offset: flipped(x.pk, at))
        assert code == Code.KEY, offset


def two_faced(x, row, column):
    """Two signatures with one c-tilde, which differ in one polynomial of z. One is right for `row`,
    and the other for all other rows. Only their digests can tell them from a valid signature."""
    s, key = x.scheme, fips204.SecretKey.decode(x.scheme, x.sk)
    for number in itertools.count():
        first = fips204.commitment(key, x.mu, x.rnd, number)
        y = [list(poly) for poly in first.y]
        y[column][number % 256] //= 2
        w = list(first.w)
        w[row] = fips204.times_matrix(fips204.expand_a(s, key.rho), y)[row]
        c_tilde = fips204.commit(s, x.mu, fips204.each(lambda a: fips204.decompose(s, a)[0], w))
        usual = fips204.Commitment(first.y, w, c_tilde, fips204.sample_in_ball(s, c_tilde))
        if signature := fips204.respond(key, usual).signature:
            return signature, fips204.respond(key, dataclasses.replace(usual, y=y)).signature


def passes_row_by_row(x, shown):
    """The verdict of a verifier that takes each row's z on trust."""
    s, w1 = x.scheme, []
    c = fips204.sample_in_ball(s, shown(0)[: s.c_bytes])
    ct1 = fips204.times_challenge(c, fips204.unpack_vector(x.pk[32:], 10))
    for row in range(s.k):
        z = fips204.unpack_vector(shown(row)[s.c_bytes : -s.omega - s.k], s.z_bits, top=s.gamma1)
        tail = shown(row)[-s.omega - s.k :]
        hinted = tail[tail[s.omega + row - 1] * (row > 0) : tail[s.omega + row]]
        az = fips204.times_matrix(fips204.expand_a(s, x.pk[:32]), z)[row]
        w = ((a - (t << fips204.D)) % Q for a, t in zip(az, ct1[row], strict=True))
        w1.append([fips204.use_hint(s, n in hinted, a) for n, a in enumerate(w)])
    return fips204.commit(s, x.mu, w1) == shown(0)[: s.c_bytes]


@pytest.mark.parametrize(("row", "column"), [(0, 3), (1, 0), (2, 1), (3, 2), (3, 3)])
def test_a_z_for_each_row_is_no_forgery(row, column):
    x = sample(ML_DSA_44)
    usual, special = two_faced(x, row, column)

    def shown(read):
        return special if read == row else usual

    assert passes_row_by_row(x, shown) and not passes_row_by_row(x, lambda _: usual)
    assert Device("low-memory", x).verify_from(shown) == Code.SIGNATURE
    assert Device("low-memory", x).verify_from_hardened(shown) == Code.SIGNATURE


@pytest.mark.parametrize("family", edge_signatures.FAMILIES)
def test_signatures_at_the_edges_get_the_verdict_of_the_standard(s, family):
    pk = edge_signatures.public_key(s)
    mu = fips204.mu_from_pk(pk, fips204.pure_message(edge_signatures.MESSAGE))
    for case, impl in itertools.product(edge_signatures.build(s, family), ("tiny", "rolled")):
        if len(case.data) == s.sig_bytes:
            x = dataclasses.replace(sample(s), pk=pk, mu=mu, sig=case.data)
            expected = Code.OK if case.valid else Code.SIGNATURE
            assert Device(impl, x).verify_from() == expected, (case.name, impl)


@pytest.mark.parametrize("fill", [0, 255])
def test_a_blank_key_is_refused_even_under_its_own_tr(impl, fill):
    x = sample(ML_DSA_44)
    blank = dataclasses.replace(x, pk=bytes([fill]) * len(x.pk))
    assert Device(impl, blank).verify_from() == Code.KEY


@pytest.mark.parametrize("fill", [0, 255])
def test_only_the_hardened_call_refuses_a_key_that_is_partly_blank(impl, fill):
    x = sample(ML_DSA_44)
    partly = dataclasses.replace(x, pk=x.pk[:-16] + bytes([fill]) * 16)
    assert Device(impl, partly).verify_from() == Code.SIGNATURE
    assert Device(impl, partly).verify_from_hardened() == Code.KEY
