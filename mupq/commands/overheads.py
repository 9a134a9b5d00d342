"""Measure the other ways to sign: from a seed, and in steps.

Both are set against lithe_sign on the same inputs, and must give its bytes. Cycles are modelled.
RAM is the stack plus the workspace. The longest step includes lithe_sign_start.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq import build, inputs, parallel, select
from mupq.commands import _images
from mupq.direct import NO_CONTEXT, Library
from mupq.errors import LitheError
from mupq.report.rows import MARGIN_NOTE

_AGAIN = -10  # LITHE_ERR_AGAIN
_MU_BYTES = 64
_MU_STATE_BYTES = 208
_HEADER = (
    "Scheme",
    "Implementation",
    "RAM from a seed",
    "More than with the key",
    "More time, in key generations",
    "Longest step, cycles",
)


def _linked(config: build.Config, target: select.Target) -> Path:
    return config.linked(target, f"{target.scheme}-overheads")


def _measure_one(library: Library, item: inputs.Input, scheme: str) -> dict[str, int]:
    new, holding, call, machine = library.new, library.holding, library.call, library.machine
    pk, sk, seed, message = new("pk"), new("sk"), holding(item.seed), holding(item.message)
    rnd = holding(item.randomness(scheme))
    plain, seeded, stepped = signatures = [new("signature") for _ in range(3)]
    keygen = call("lithe_keygen", pk, sk, seed, new("keygen work"))
    sign = call("lithe_sign", plain, message, NO_CONTEXT, sk, rnd, new("sign work"))
    seed_sign = call(
        "lithe_sign_seed", seeded, message, NO_CONTEXT, seed, rnd, new("sign seed work")
    )

    state, mu, work = (
        machine.alloc(_MU_STATE_BYTES),
        holding(bytes(_MU_BYTES)),
        new("sign steps work"),
    )
    machine.call("lithe_mu_init", state, library.scheme, *NO_CONTEXT, *sk)
    machine.call("lithe_mu_update", state, *message)
    machine.call("lithe_mu_finish", state, *mu)
    steps = [call("lithe_sign_start", mu, sk, rnd, work)]
    while len(steps) == 1 or steps[-1].value == _AGAIN:
        steps.append(call("lithe_sign_step", stepped, sk, work, allowed=_AGAIN))

    if len({machine.read(*signature) for signature in signatures}) != 1:
        raise LitheError(f"the ways to sign disagree, for seed {item.seed.hex()}")
    machine.release()
    return {
        "keygen": keygen.cycles,
        "more cycles": seed_sign.cycles - sign.cycles,
        "ram": sign.stack + library.size["sign work"],
        "seed ram": seed_sign.stack + library.size["sign seed work"],
        "step": max(step.cycles for step in steps),
    }


@dataclass(frozen=True)
class _Row:
    config: build.Config
    target: select.Target
    inputs: Sequence[inputs.Input]

    def __call__(self) -> list[str]:
        library = Library(self.config, self.target, _linked(self.config, self.target))
        runs = [_measure_one(library, item, self.target.scheme) for item in self.inputs]
        column = {name: [one[name] for one in runs] for name in runs[0]}
        return [
            self.target.scheme,
            self.target.implementation,
            f"{max(column['seed ram']):,}",
            f"{max(column['seed ram']) - max(column['ram']):,}",
            f"{sum(column['more cycles']) / sum(column['keygen']):.2f}",
            f"{max(column['step']):,}",
        ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("schemes", nargs="*", metavar="SCHEME", help="default: the three of ML-DSA")
    add("--impl", default="m4-speed,m4-stack,m4-tiny", metavar="A,B", help="default: %(default)s")
    add(
        "-i",
        "--iterations",
        type=_images.positive,
        default=inputs.SET_SIZE,
        help="how many balanced inputs to run (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    config, targets = build.Config(), select.targets(args.schemes, args.impl.split(","))
    for reason in build.make(config, [_linked(config, target) for target in targets]).values():
        raise LitheError(f"the library does not fit: {reason}")
    jobs = [
        _Row(config, target, inputs.choose(target.scheme, inputs.SETS[0], args.iterations))
        for target in targets
    ]
    rows = dict(parallel.run(jobs, workers=build.cores(), title="Measuring"))
    print(f"Modelled cycles; RAM in bytes; {config.compiler()}\n{MARGIN_NOTE}\n")
    print(f"| {' | '.join(_HEADER)} |\n|---|---|--:|--:|--:|--:|")
    for _, row in sorted(rows.items()):
        if isinstance(row, LitheError):
            raise row
        print(f"| {' | '.join(row)} |")
    return 0
