"""What the other ways to sign and to verify cost beside the plain calls, on the same inputs."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench.budget import Figures
from mupq.bench.jobs import Job, Kind, Request, by_figure
from mupq.catalog import inputs
from mupq.catalog.header import LITHE
from mupq.catalog.select import Target
from mupq.images.build import Config
from mupq.report.rows import MARGIN_NOTE
from mupq.report.table import Cell, Table
from mupq.results.records import Measurement, Result
from mupq.run.calls import Argument, Buffer
from mupq.run.library import Library, Round


def _files(config: Config, target: Target) -> list[Path]:
    return [config.linked(target, f"{target.scheme}-overheads")]


def _mu(one: Round) -> Buffer:
    lib = one.library
    state, mu = (
        lib.buffer(LITHE.ffi.sizeof("lithe_mu_state")).address,
        lib.buffer(LITHE["mu bytes"]),
    )
    lib.call("lithe_mu_init", state, lib.scheme, one.context, one.sk)
    lib.call("lithe_mu_update", state, one.message)
    lib.call("lithe_mu_finish", state, mu)
    return mu


def _seeds_and_steps(one: Round, mu: Buffer) -> dict[str, int]:
    lib, message = one.library, (one.message, one.context)
    plain = one.sign("sign", lib.new("sign work"), *message, one.sk)
    seeded = one.sign("sign_seed", lib.new("sign seed work"), *message, one.seed)
    work, one.sig = lib.new("sign steps work"), lib.new("signature")
    steps = [lib.run("sign_start", mu, one.sk, one.rnd, work)]
    while len(steps) == 1 or steps[-1].value == LITHE["err again"]:
        steps.append(lib.run("sign_step", one.sig, one.sk, work, allow=["err again"]))
    one.check_signature()
    return {
        "sign message": plain.cycles,
        "sign message from a seed": seeded.cycles,
        "ram": plain.stack + lib.size("sign work"),
        "seed ram": seeded.stack + lib.size("sign seed work"),
        "step": max(step.cycles for step in steps),
    }


def _defences(one: Round, mu: Buffer) -> dict[str, int]:
    """Each plain call takes mu, as the hardened ones do."""
    lib, found = one.library, {}

    def prepared(kind: str, form: str) -> Buffer:
        key = one.prepared(kind)
        found[f"{form} checksum"] = lib.call("lithe_checksum", 1, 0, key, lib.new_trail()).cycles
        return key

    secret = prepared("secret", "sign prepared")
    for form, key in (("sign", one.sk), ("sign seed", one.seed), ("sign prepared", secret)):
        work = lib.new(f"{form} work")
        found[form] = one.sign(f"{form.replace(' ', '_')}_mu", work, mu, key).cycles
        found[f"{form} hardened"] = one.sign("sign_hardened", work, mu, key).cycles
    public = prepared("public", "verify prepared")
    for form, key in (("verify", one.pk), ("verify prepared", public)):
        given = (one.sig, mu, key, lib.new(f"{form} work"))
        found[form] = lib.run(f"{form.replace(' ', '_')}_mu", *given).cycles
        found[f"{form} hardened"] = lib.run("verify_hardened", *given, allow=["verified"]).cycles
    return found


def _streaming(one: Round, mu: Buffer) -> dict[str, int]:
    """No key or signature need lie in RAM, so total RAM is the workspace and the stack."""
    lib, found = one.library, {}
    sink, source = (functools.partial(lib.stream, f"stream_{way}") for way in ("write", "read"))

    def measure(name: str, *arguments: Argument) -> bytes:
        """Returns the workspace that the call left."""
        work = lib.new(f"{name} work")
        call = lib.run(name.replace(" ", "_"), *arguments, work)
        found.update({name: call.cycles, f"{name} ram": call.stack + work.size})
        return lib.read(work)

    pk, sk, sig = map(lib.new, ("public key", "secret key", "signature"))
    tr = lib.buffer(LITHE["tr bytes"])
    lib.run("tr_of_key", tr, one.pk, lib.new("keygen to work"))
    measure("keygen to", sink(pk), sink(sk), one.seed)
    measure("sign to", sink(sig), mu, one.sk, one.rnd)
    in_place = measure("sign in place", mu, one.sk, one.rnd)[: sig.size]
    measure("verify from", source(sig), mu, source(pk), tr)
    if [*map(lib.read, (pk, sk, sig)), in_place] != [
        *map(lib.read, (one.pk, one.sk, one.sig, one.sig))
    ]:
        raise LitheError("the calls without buffers disagree with the plain ones")
    return found


def _round(one: Round) -> dict[str, int]:
    keygen, mu = one.keygen(), _mu(one)
    found = {"keygen": keygen.cycles} | _seeds_and_steps(one, mu) | _defences(one, mu)
    return found | _streaming(one, mu)


def _measure(job: Job) -> Measurement:
    scheme = job.target.scheme
    lib = Library(job.machine(), scheme)
    return job.measured(by_figure(_round(Round(lib, scheme, item)) for item in job.inputs))


KIND = Kind("overheads", _measure, _files)


def requests(config: Config, targets: Sequence[Target], iterations: int) -> list[Request]:
    name = inputs.SETS[0]
    return [
        [Job(KIND, config, t, inputs.choose(t.scheme, name, iterations), name)] for t in targets
    ]


def figures(result: Result) -> Figures:
    """The most RAM, the longest step, and the means of all other cycles."""
    found = result.measurements[KIND.name]
    ram = {name: found.most(name) for name in found.figures if name.endswith("ram")}
    means = {f"{name} cycles": found.mean(name) for name in found.figures if name not in ram}
    return means | ram | {"step cycles": found.most("step")}


Column = Callable[[Figures], Cell]


def _ratio(call: str, plain: str) -> Column:
    return lambda f: f"{f[f'{call} cycles'] / f[f'{plain} cycles']:.3f}"


def _hardened(form: str) -> Column:
    return _ratio(f"{form} hardened", form)


def _total(call: str) -> Column:
    return lambda f: f[f"{call} ram"]


def _seed_cost(f: Figures) -> Cell:
    more = f["sign message from a seed cycles"] - f["sign message cycles"]
    return f"{more / f['keygen cycles']:.2f}"


def _checksum(form: str) -> Column:
    return lambda f: f"{f[f'{form} checksum cycles'] / f[f'{form} cycles']:.1%}"


# Each call without buffers, and the plain call that it is set against.
STREAMING = {
    "keygen to": "keygen",
    "sign in place": "sign",
    "sign to": "sign",
    "verify from": "verify",
}

_TABLES: dict[str, dict[str, Column]] = {
    "Calls without buffers: total RAM, and times the cycles of the plain call": {
        **{f"{call},\nRAM": _total(call) for call in STREAMING},
        **{f"{call},\ntime": _ratio(call, plain) for call, plain in STREAMING.items()},
    },
    "Signing from a seed and in steps": {
        "RAM from\na seed": lambda f: f["seed ram"],
        "more than\nwith the key": lambda f: f["seed ram"] - f["ram"],
        "more time, in\nkey generations": _seed_cost,
        "longest step,\ncycles": lambda f: f["step cycles"],
    },
    "Hardened calls, in times the cycles of the plain call that takes mu": {
        "sign": _hardened("sign"),
        "sign,\nseed": _hardened("sign seed"),
        "sign,\nprepared": _hardened("sign prepared"),
        "verify": _hardened("verify"),
        "verify,\nprepared": _hardened("verify prepared"),
    },
    "The checksum of a prepared key, as a share of the call": {
        "sign": _checksum("sign prepared"),
        "verify": _checksum("verify prepared"),
    },
}


def tables(measured: Mapping[Target, Figures], setup: str) -> list[Table]:
    def lines(columns: dict[str, Column]) -> list[list[Cell]]:
        return [
            [target.scheme, target.implementation, *(cell(own) for cell in columns.values())]
            for target, own in measured.items()
        ]

    notes = [f"{setup}. RAM is in bytes.", MARGIN_NOTE]
    return [
        Table(
            title,
            ["scheme", "implementation", *columns],
            lines(columns),
            notes[: 2 if n < 2 else 1],
        )
        for n, (title, columns) in enumerate(_TABLES.items())
    ]
