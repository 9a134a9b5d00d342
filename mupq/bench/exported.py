"""Verification as a user builds it: an exported folder, with newlib-nano and no harness."""

import hashlib
from pathlib import Path

from mupq import export
from mupq.base import compiling, files, paths
from mupq.base.errors import LitheError
from mupq.bench.jobs import Job, Kind, Request, by_figure
from mupq.catalog import boards, implementations, inputs
from mupq.catalog.header import LITHE, scheme_symbol
from mupq.catalog.select import Target
from mupq.images.build import Config
from mupq.keys import library
from mupq.results.records import Measurement
from mupq.sim import Machine

_PROGRAM = paths.FIRMWARE / "programs" / "verifier.c"


def _folder(row: implementations.Implementation) -> Path:
    texts = export.contents(row, row.keccak)
    home = paths.cache() / hashlib.sha256(repr(sorted(texts.items())).encode()).hexdigest()[:20]
    home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with files.alone_in(home):
        for name, text in texts.items():
            if not (home / name).exists():
                files.write(home / name, text)
    return home


def _image(job: Job) -> Path:
    row, board = implementations.find(job.target.implementation), boards.find(job.config.platform)
    folder, cure = _folder(row), board.cpu.architecture.cure
    compiler = [f"{job.config.cross_prefix}-gcc", *board.cpu.flags, row.opt]
    compiler += ["-ffunction-sections", "-fdata-sections"]
    objects = compiling.objects(compiler, sorted(folder.glob("*.[cS]")), cure=cure)
    symbol = scheme_symbol(job.target.scheme)
    scheme = [
        f"-I{folder}",
        f"-DSCHEME={symbol}",
        f"-DNAME={symbol.removeprefix('lithe_').upper()}",
    ]
    layout = f"-Wl,--gc-sections,-Ttext={board.flash.start:#x},--entry=verifier"
    link = [*compiler, *scheme, "--specs=nano.specs", "-nostartfiles", layout]
    return compiling.built("verifier.elf", [*link, _PROGRAM, *objects], cure=cure)


def _measure(job: Job) -> Measurement:
    machine = Machine(_image(job), job.config.platform, clock=job.config.mhz)

    def verify(item: inputs.Input) -> dict[str, int]:
        key = library.from_seed(job.target.scheme, item.seed)
        signature = library.sign(key, library.mu(key, [item.message], b""), item.rnd)
        machine.release()
        sig, message, pk = map(machine.alloc, (signature, item.message, key.public))
        good, bad = (
            machine.call("verifier", sig, message, len(item.message) - cut, pk) for cut in (0, 1)
        )
        if (good.value, bad.value) != (LITHE["ok"], LITHE["err signature"]):
            raise LitheError(f"the verifier returned {good.value} and {bad.value}")
        return {"cycles": good.cycles, "stack": good.stack, "flash": machine.image.flash_bytes}

    return job.measured(by_figure(map(verify, job.inputs)))


KIND = Kind("exported", _measure, splits=False)


def request(config: Config, target: Target) -> Request:
    """Verifying takes nearly the same time for every input, so a few serve."""
    return [Job(KIND, config, target, inputs.balanced(target.scheme)[:4], inputs.SETS[0])]
