"""Checks of an implementation on the target: pqm4's test and its test vectors."""

import hashlib
import json
from pathlib import Path
from typing import NoReturn

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.catalog import inputs
from mupq.catalog.families import KEM, SIGN, Family
from mupq.catalog.rounds import ROUND_3_OF, other_version
from mupq.catalog.select import Target, schemes
from mupq.conformance import folder
from mupq.images.build import Config
from mupq.run import runners
from mupq.run.protocol import Order

TEST_ROUNDS = 15
VECTORS = Path(__file__).with_name("testvectors.json")

MESSAGE_LENGTHS = (0, *(1 << n for n in range(11)))

# The lines of one vector.
_PARTS = {
    SIGN: ("public key", "secret key", "signed message"),
    KEM: ("public key", "secret key", "ciphertext", "secret sent", "secret received"),
}


def test(runner: runners.Runner, config: Config, target: Target, rounds: int = TEST_ROUNDS) -> str:
    if target.folder:
        folder.check_registers(config, target, runner.timeout)
    order = Order(rounds, marks_per_round=2)
    run = runners.run(runner, config, Elf(config.image(target, "test")), order)
    passed = sum(line.startswith("OK") for line in run.lines)
    if passed != 2 * run.rounds:
        raise LitheError(f"{passed} rounds passed, not {2 * run.rounds}")
    return folder.check_standard(config, target, runner.timeout) if target.folder else ""


def line_digest(line: str) -> str:
    return hashlib.sha3_256(line.encode("latin-1")).hexdigest()[:8]


def _known(scheme: str) -> tuple[str, list[str]]:
    """pqm4's digest of the text, and short digests of its lines, which say where it differs."""
    known = json.loads(VECTORS.read_text(encoding="utf-8"))["schemes"][scheme]
    return known["sha3-256"], known["lines"].split()


def _matches(scheme: str, lines: list[str]) -> bool:
    return hashlib.sha3_256("\n".join(lines).encode("latin-1")).hexdigest() == _known(scheme)[0]


def check_vectors(scheme: str, lines: list[str]) -> None:
    if _matches(scheme, lines):
        return
    older = ROUND_3_OF.get(scheme)
    if older and [*map(line_digest, lines[:1])] == _known(older)[1][:1]:
        raise folder.older_than_standard(scheme)
    _refuse(SIGN, lines, _known(scheme)[1])


def _refuse(family: Family, lines: list[str], wanted: list[str]) -> NoReturn:
    for number, (line, short) in enumerate(zip(lines, wanted, strict=False)):
        if line_digest(line) != short:
            vector, part = divmod(number, len(_PARTS[family]))
            where = f"the {_PARTS[family][part]} of vector {vector + 1}"
            if family is SIGN:
                where += f" (a message of {MESSAGE_LENGTHS[vector]} bytes)"
            raise LitheError(f"the test vectors first differ in {where}")
    raise LitheError(f"the test vectors differ: {len(lines)} lines came, of {len(wanted)}")


def _known_vectors(runner: runners.Runner, config: Config, target: Target, image: Elf) -> str:
    lines = runners.run(runner, config, image, None).lines
    # A folder may choose randomised signing in a header of its own.
    randomised = target.scheme + inputs.RANDOMISED
    if target.folder and target.scheme.startswith("dilithium") and _matches(randomised, lines):
        return "round 3.1, with randomised signing"
    check_vectors(inputs.signer(target.scheme, config.cflags), lines)
    return ""


def testvectors(runner: runners.Runner, config: Config, target: Target) -> str:
    image, version = Elf(config.image(target, "testvectors")), ""
    if target.scheme in schemes(round3=True):
        sizes = (image.symbol(name).size for name in ("public_key", "secret_key"))
        if not (version := other_version(target.scheme, *sizes)):
            return _known_vectors(runner, config, target, image)
    which = f"{version}, which this folder follows in place of round 3.1" if version else ""
    reference, expected = folder.host_vectors(
        config, target, runner.timeout, which or target.scheme
    )
    run = runners.run(runner, config, image, None, expected_bytes=sum(map(len, expected)))
    if run.lines != expected:
        _refuse(target.family, run.lines, [line_digest(line) for line in expected])
    return f"the same as {reference} on the host" + f"; it is {which}" * bool(version)
