"""`lithe mcuboot` on images of the real imgtool, and the port on the simulator.

The port is compiled against the headers of the MCUboot that MCUBOOT_DIR names, or else stand-ins.
"""

import hashlib
import os
import shlex
import sys
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization

from mupq.base.process import ToolFailed
from mupq.faults import campaign, verdicts
from mupq.faults.inputs import Claim
from mupq.faults.sites import Plan
from mupq.run.calls import Caller
from mupq.sim import Machine
from tests.support import manual, toolchain

PORT = toolchain.ROOT / "ports" / "mcuboot"
HERE = Path(__file__).with_name("c")
HOOKS = "-DMCUBOOT_IMAGE_ACCESS_HOOKS"
LABEL = b"Lithe MCUboot v1"


def includes(impl="m4-boot"):
    headers = [HERE / "mcuboot"]
    if theirs := os.environ.get("MCUBOOT_DIR"):
        headers = [Path(theirs, "boot/bootutil/include"), Path(theirs, "ext/tinycrypt/lib/include")]
    flags = [f"-I{PORT}", f"-I{HERE / 'platform'}", *(f"-isystem{folder}" for folder in headers)]
    return [*toolchain.row_flags(impl), *flags, "-std=gnu11", "-DMCUBOOT_USE_TINYCRYPT"]


def imgtool(line):
    return toolchain.run([Path(sys.executable).with_name("imgtool"), *line.split()])


def make_image(name, options=""):
    imgtool(f"sign -H 512 --pad-header -S 32768 --align 4 -v 1.2.3 {options} app.bin {name}")
    return Path(name).read_bytes()


@pytest.fixture
def ok(lithe):
    """Runs a command that must succeed, in a folder with an image and three keys."""

    def run(line):
        status, out, err = lithe(*line.split())
        assert status == 0, err
        return out

    Path("app.bin").write_bytes(bytes(range(256)) * 4)
    for seed, (name, level) in enumerate((("old", 44), ("new", 87), ("other", 44)), 1):
        Path("seed").write_bytes(bytes([0x80 + seed]) * 32)
        run(f"keygen -s ml-dsa-{level} --from seed --secret {name}.pem --public {name}.pub")
    imgtool("keygen -k ec.pem -t ecdsa-p256")
    make_image("plain.bin", "-k ec.pem --security-counter 5")
    run("mcuboot sign old.pem plain.bin -o signed.bin")
    return run


def linked(ok, impl="m4-boot"):
    ok("mcuboot trust old.pub new.pub -o keys.c")
    sources = [*sorted(PORT.glob("*.c")), Path("keys.c"), HERE / "platform.c"]
    files = toolchain.objects(toolchain.ARM, sources, [*includes(impl), HOOKS])
    files += toolchain.library_objects(toolchain.ARM, impl, toolchain.column(impl, "keccak"))
    flags = ["--specs=nano.specs", "-Wl,--gc-sections", "-Wl,-u,check"]
    return toolchain.link_arm(files, flags=flags)


def caller_of(elf):
    """No start-up code runs, so the two constants get their values here."""
    caller = Caller(Machine(elf), guarded=False)
    for name, value in (("FIH_FAILURE", b"\xff" * 4), ("FIH_BOOT_HOOK_REGULAR", b"\1\0\0\0")):
        caller.machine.write(caller.machine.symbol(name), value)
    return caller


def bootloader(ok, impl="m4-boot"):
    caller = caller_of(linked(ok, impl))

    def boots(image, bad_read=0):
        caller.release()
        answer = caller.call("check", image, bad_read).value
        assert answer in (0, 1)
        return bool(answer)

    return boots


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def payload(image):
    return image[: image.index(b"\x07\x69", 512 + 1024)]


@pytest.mark.parametrize("impl", ["m4-boot", "m4-speed"])
def test_the_hook_passes_only_a_trusted_signature(ok, impl):
    boots, good = bootloader(ok, impl), Path("signed.bin").read_bytes()
    ok("mcuboot sign other.pem plain.bin -o other.bin")
    ok("mcuboot sign new.pem other.bin -o two.bin")
    assert boots(good) and boots(Path("two.bin").read_bytes())

    changed = flipped(good, 600)
    hashes = (hashlib.sha256(payload(image)).digest() for image in (good, changed))
    other, at = Path("other.bin").read_bytes(), good.index(LABEL)
    refused = {
        "changed, with its hash": changed.replace(*hashes),
        "ECDSA alone": Path("plain.bin").read_bytes(),
        "another key": other,
        "another key under a trusted name": other[:at] + good[at : at + 24] + other[at + 24 :],
        "another version": flipped(good, at + 15),
        "changed key": flipped(good, at + 100),
        "changed signature": flipped(good, len(good) - 200),
        "cut": good[:-1],
        "erased": b"\xff" * len(good),
    }
    assert [name for name, image in refused.items() if boots(image)] == []


def test_a_read_that_fails_refuses_the_image(ok):
    boots, good = bootloader(ok), Path("signed.bin").read_bytes()
    # The header and the walk to the signature, its label, the same twice for the hash, and then
    # the pieces to verify.
    reads = (2 + 4 + 1) + 2 * (2 + 1 + 1) + 26
    assert [boots(good, bad) for bad in range(1, reads + 2)] == [False] * reads + [True]


@pytest.mark.audit
def test_no_skip_in_the_port_passes_a_bad_image(ok):
    elf, good = linked(ok), Path("signed.bin").read_bytes()
    changed = flipped(good, 600)
    signed, own = (hashlib.sha256(payload(image)).digest() for image in (good, changed))
    as_hash, as_key = b"\x10\0\x20\0", b"\x01\0\x20\0"
    at = good.index(as_hash + signed)
    images = {
        "good": good,
        "changed": changed.replace(signed, own),
        "the signed hash in another TLV": changed[:at]
        + as_key
        + signed
        + as_hash
        + own
        + good[at + 72 :],
        "ECDSA alone": Path("plain.bin").read_bytes(),
    }
    claims = [Claim(name, b"", b"", image) for name, image in images.items()]
    trials = verdicts.verifying(
        elf, lambda c: caller_of(elf).enter("check", c.signature, 0), claims, 1
    )
    ours = (
        "boot_image_check_hook",
        "lithe_mcuboot_*",
        "hash*",
        "read_at",
        "start_walk*",
        "bootutil_*",
        "memcmp",
        "flash_area_read",
    )
    for trial in trials:
        tally = campaign.run(trial, Plan(only=ours))
        assert tally.outcomes and tally.findings == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Define MCUBOOT_IMAGE_ACCESS_HOOKS"),
        *(
            ([HOOKS, f"-DMCUBOOT_{name}"], message)
            for name, message in (
                ("SINGLE_APPLICATION_SLOT", "never asks"),
                ("FIRMWARE_LOADER", "never asks"),
                ("SIGN_PURE", "does not hold an image"),
                ("RAM_LOAD", "a copy in RAM"),
            )
        ),
    ],
)
def test_a_set_up_that_would_go_unchecked_does_not_compile(flags, message):
    with pytest.raises(ToolFailed, match=message):
        toolchain.objects(toolchain.ARM, [PORT / "verify.c"], [*includes(), *flags])


@pytest.mark.parametrize(
    "options", ["", "-k ec.pem --pad --confirm", "--sha 512 --pad --erased-val 0"]
)
def test_imgtool_and_openssl_accept_what_we_sign(ok, options):
    before = make_image("in.bin", options)
    ok("mcuboot sign old.pem in.bin -o out.bin")
    ok("mcuboot sign old.pem out.bin -o again.bin")
    assert ok("mcuboot verify old.pub again.bin") == "valid ML-DSA-44 signature\n"
    assert "correctly validated" in imgtool(f"verify {'-k ec.pem' * ('ec' in options)} again.bin")

    after = Path("again.bin").read_bytes()
    assert after.count(LABEL) == 1
    if "--pad" in options:
        assert (len(after), after[-64:]) == (len(before), before[-64:])
    key = serialization.load_pem_public_key(Path("old.pub").read_bytes())
    raw = key.public_bytes_raw()
    signature = after.partition(LABEL + hashlib.shake_256(raw).digest(8) + raw)[2][:2420]
    digest = hashlib.new("sha512" if "512" in options else "sha256", payload(after)).digest()
    key.verify(signature, digest, LABEL)


def test_a_signer_elsewhere(ok, lithe):
    ok("mcuboot mu new.pub plain.bin -o mu")
    key = serialization.load_pem_private_key(Path("new.pem").read_bytes(), None)
    Path("sig").write_bytes(key.sign_mu(Path("mu").read_bytes()))
    ok("mcuboot sign new.pub plain.bin --signature sig -o out.bin")
    ok("mcuboot verify new.pub out.bin")

    make_image("else.bin")
    status, _, err = lithe(*shlex.split("mcuboot sign new.pub else.bin --signature sig -o no.bin"))
    assert (status, "not valid" in err, Path("no.bin").exists()) == (1, True, False)


def test_a_refusal_names_its_cause(ok, lithe):
    good = Path("signed.bin").read_bytes()
    make_image("in.hex", "--hex-addr 0x8000")
    make_image("encrypted.bin", "-k ec.pem -E ec.pem")
    ok("mcuboot sign old.pem encrypted.bin -o both.bin")
    Path("app.bin").write_bytes(bytes(28000))
    make_image("full.bin", "--pad --overwrite-only")
    ok("mcuboot sign old.pem full.bin --trailer 32 -o tight.bin")
    written = {
        "changed": flipped(good, 600),
        "forged": flipped(good, len(good) - 200),
        "cut": good[:-1],
        "newer": good.replace(LABEL, LABEL[:-1] + b"2"),
        "blank.pub": bytes(1312),
    }
    for name, data in written.items():
        Path(name).write_bytes(data)
    for line, message in {
        "verify old.pub plain.bin": "no ML-DSA signature",
        "verify other.pub signed.bin": "not by this key",
        "verify old.pub changed": "its hash is wrong",
        "verify old.pub forged": "not valid",
        "verify old.pub cut": "truncated",
        "verify old.pub newer": "does not know",
        "verify old.pub both.bin": "is encrypted",
        "sign old.pem in.hex -o out": "Intel HEX",
        "sign old.pem app.bin -o out": "not an image",
        "sign old.pem full.bin -o out": "no room",
        "sign old.pub plain.bin -o out": "needs the secret key",
        "sign old.pem plain.bin -o plain.bin": "is an input",
        "sign old.pem plain.bin -o new.pem": "a secret key",
        "trust blank.pub -o out": "blank",
    }.items():
        status, _, err = lithe("mcuboot", *line.split())
        assert (status, message in err) == (1, True), (line, err)
    assert not Path("out").exists()


def test_the_example_of_the_manual(ok, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    _, script = next(manual.blocks(PORT / "README.md", "sh"))
    assert toolchain.run(["sh", "-ec", script]).endswith("valid ML-DSA-65 signature\n")
