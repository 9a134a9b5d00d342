"""The kinds of measurement that `lithe bench` makes on a board: pqm4's four, and prepared keys."""

import functools
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.bench import host
from mupq.bench.jobs import Job, Kind, Request, by_figure
from mupq.catalog import boards, inputs, rounds
from mupq.catalog.families import SIGN, Family
from mupq.catalog.inputs import Input
from mupq.catalog.select import Target, schemes
from mupq.conformance import registers
from mupq.images import sizes
from mupq.images.build import Config
from mupq.keys import library
from mupq.results.records import BOARD_INPUTS, Measurement
from mupq.run import runners
from mupq.run.library import Library, Round
from mupq.run.protocol import Order, Transcript

# Depth hardly depends on the input, since the accepted attempt takes every path.
STACK_INPUTS = 2


def answered(scheme: str, item: Input) -> Input:
    """With its attempts and its signature's checksum, from the reference on this computer."""
    key = library.from_seed(scheme, item.seed)
    signature, attempts = library.sign_counting(key, library.mu(key, [item.message], b""), item.rnd)
    return replace(item, attempts=attempts, checksum=zlib.crc32(signature + item.message))


def with_answers(job: Job) -> Job:
    scheme = job.target.scheme
    if job.target.folder or scheme not in library.SCHEMES:
        return job
    return replace(job, inputs=[i if i.attempts else answered(scheme, i) for i in job.inputs])


def _without_answers(job: Job) -> Job:
    """Under another version of the scheme, the inputs are as good as random."""
    unknown = [replace(item, attempts=None, checksum=None) for item in job.inputs]
    return replace(job, inputs=unknown, inputs_name="random")


def _key_bytes(image: Elf) -> tuple[int, int]:
    return image.symbol("public_key").size, image.symbol("secret_key").size


def _cycles(run: Transcript, family: Family, *suffixes: str) -> dict[str, list[int]]:
    names = [operation + suffix for operation in family.operations for suffix in ("", *suffixes)]
    return {name: run.values(f"{name} cycles:", run.rounds) for name in names}


def held_bytes(public: int, secret: int, output: int, family: Family = SIGN) -> dict[str, int]:
    """What total RAM adds to each operation. A key that is only read can lie in flash."""
    return family.by_operation((public + secret, output, output))


def _stack(run: Transcript, job: Job, image: Elf) -> dict[str, list[int]]:
    archive = sizes.archive(job.config, job.target)
    figures = {"static": [archive["data"] + archive["bss"]] * run.rounds}
    harness = run.values("harness stack usage:", 1)[0] + image.static_bytes
    family = job.target.family
    output = sum(image.symbol(name).size for name in family.output_buffers)
    held = held_bytes(*_key_bytes(image), output - len(job.inputs[0].message), family)
    for operation, unused in family.by_operation(family.unused_buffers).items():
        figures[operation] = run.values(f"{operation} stack usage:", run.rounds)
        figures[f"{operation} held"] = [held[operation]] * run.rounds
        rest = harness - image.symbol(unused).size
        figures[f"{operation} firmware"] = [depth + rest for depth in figures[operation]]
    return figures


def _entries(config: Config, target: Target) -> list[Path]:
    """The simulator checks a folder's registers, in which the harness may keep a figure."""
    checked = target.folder and boards.find(config.platform).model
    return [config.linked(target, "entries")] if checked else []


def _image_files(program: str, config: Config, target: Target) -> list[Path]:
    archive = [config.archive(target)] if program == "stack" else []
    return [config.image(target, program), *archive, *_entries(config, target)]


def _run_image(program: str, job: Job) -> Measurement:
    """No figure is kept for other work than was asked, or for a wrong answer."""
    for elf in _entries(job.config, job.target):
        registers.check(elf, job.config, job.runner.timeout, floating_point=False)
    image = Elf(job.files[0])
    run = runners.run(job.runner, job.config, image, Order(len(job.inputs), job.inputs))
    if program == "stack":
        figures = _stack(run, job, image)
    else:
        figures = _cycles(run, job.target.family, *[" hash"] * (program == "hashing"))
    slow = boards.find(job.config.platform).slow_banks_of(image.ram)
    version = rounds.other_version(job.target.scheme, *_key_bytes(image))
    if not run.heard_host:
        drawn = run.fields("input")
        return Measurement(
            figures,
            "",
            BOARD_INPUTS,
            image=image.build_id,
            drawn=drawn,
            slow_banks=slow,
            follows=version,
        )
    if run.fields("input") != [bytes(item).hex() for item in job.inputs]:
        raise LitheError("the target used other inputs than it was sent")
    job = _without_answers(job) if version else with_answers(job)
    for item, checksum in zip(job.inputs, run.fields(job.target.family.result), strict=True):
        item.check_signature(int(checksum, 16))
    return replace(job.measured(figures, image.build_id), slow_banks=slow, follows=version)


def _of_image(program: str, *, travels: bool) -> Kind:
    measure, files = (
        functools.partial(_run_image, program),
        functools.partial(_image_files, program),
    )
    return Kind(program, measure, files, travels=travels)


def _size(job: Job) -> Measurement:
    return Measurement({name: [n] for name, n in sizes.measure(job.config, job.target).items()})


def _prepared_files(config: Config, target: Target) -> list[Path]:
    return [config.linked(target, f"{target.scheme}-prepared")]


def _prepared_round(one: Round) -> dict[str, int]:
    lib = one.library
    one.keygen()
    message, work = (one.message, one.context), lib.new("sign prepared work")
    sign = one.sign("sign_prepared", work, *message, one.prepared("secret"))
    key = one.prepared("public")
    verify = lib.run("verify_prepared", one.sig, *message, key, lib.new("verify prepared work"))
    return {
        "sign": sign.cycles,
        "verify": verify.cycles,
        "sign stack": sign.stack + lib.size("sign prepared work"),
        "verify stack": verify.stack + lib.size("verify prepared work"),
        "secret key": lib.size("prepared secret key"),
        "public key": lib.size("prepared public key"),
    }


def _prepared(job: Job) -> Measurement:
    """The functions are called directly, since the firmware has no driver to write its flash."""
    job, scheme = with_answers(job), job.target.scheme
    lib = Library(job.machine(), scheme)
    return job.measured(by_figure(_prepared_round(Round(lib, scheme, i)) for i in job.inputs))


KINDS = {
    kind.name: kind
    for kind in (
        _of_image("speed", travels=True),
        _of_image("hashing", travels=True),
        _of_image("stack", travels=False),
        Kind("size", _size, sizes.files),
        Kind("prepared", _prepared, _prepared_files, travels=True),
    )
}


def requests(
    config: Config,
    targets: Sequence[Target],
    names: Sequence[str],
    runner: runners.Runner,
    inputs_name: str = inputs.SETS[0],
    iterations: int = inputs.SET_SIZE,
) -> list[Request]:
    """One for each target, with a job for each named kind that suits it."""
    table = host.KINDS if config.platform == boards.HOST else KINDS

    def job(target: Target, name: str) -> Job:
        count = {"size": 0, "stack": STACK_INPUTS}.get(name, iterations)
        # The randomised inputs of round 3.1 suit its unhashed signing, which has no prepared form.
        signer = inputs.signer(target.scheme, "" if name == "prepared" else config.cflags)
        which = inputs_name if target.scheme in schemes(round3=True) else "random"
        given = inputs.choose(signer, which, count, target.family)
        return Job(table[name], config, target, given, which, runner)

    def request(target: Target) -> Request:
        # pqm4's API has no prepared keys.
        if jobs := [job(target, n) for n in names if n != "prepared" or not target.folder]:
            return jobs
        raise LitheError(f"nothing is left to measure of {target}: it has no prepared keys")

    return list(map(request, targets))
