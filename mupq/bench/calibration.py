"""Runs the timing probes of common/programs/calibrate on a board and on the model."""

from mupq.base.elf import Elf
from mupq.base.errors import LitheError
from mupq.bench import pipeline
from mupq.catalog import header
from mupq.images import build
from mupq.report.document import Bullets, Page
from mupq.report.table import Table
from mupq.run import runners
from mupq.run.protocol import Order
from mupq.sim import boards as models

_TITLES = {"probe": "Probes, in cycles for one turn of the loop", "kernel": "Kernels, in cycles"}

Cycles = dict[tuple[str, str], float]  # by a key of _TITLES and a name


def measure(runner: runners.Runner, config: build.Config, image: Elf) -> Cycles:
    run = runners.run(runner, config, image, Order(1, []))
    per = {"probe": run.values("turns:", 1)[0], "kernel": 1}
    labels = (line.removesuffix(":").partition(" ") for line in run.lines if line.endswith(":"))
    return {
        (kind, name): run.values(f"{kind} {name}:", 1)[0] / per[kind]
        for kind, _, name in labels
        if kind in per
    }


def _table(kind: str, modelled: Cycles, measured: Cycles | None) -> Table:
    form, lines = ",.2f" if kind == "probe" else ",.0f", []
    for key, model in (item for item in modelled.items() if item[0][0] == kind):
        lines.append([key[1], format(model, form)])
        if measured:
            lines[-1] += format(measured[key], form), f"{model / max(measured[key], 1) - 1:+.1%}"
    columns = [kind.capitalize(), "Modelled", *(["On the board", "Error"] if measured else [])]
    note = (
        "Each turn includes the delay loop."
        if kind == "probe"
        else "The stack stays in its own bank."
    )
    return Table(_TITLES[kind], columns, lines, [note], name_columns=1)


def page(config: build.Config, runner: runners.Runner) -> Page:
    """With the simulator as `runner`, it holds the model's figures alone."""
    models.find(config.platform)
    if not isinstance(runner, runners.Simulator | runners.SerialBoard):
        raise LitheError(f"{runner.name} counts no cycles")
    elf = config.folder / "elf" / "calibrate.elf"
    build.make(config, [elf])
    image, model = Elf(elf), runners.Simulator(runner.timeout)
    runs = {side: measure(side, config, image) for side in dict.fromkeys((model, runner))}
    measured = None if runner == model else runs[runner]
    if measured is not None and measured.keys() != runs[model].keys():
        raise LitheError("the board ran other probes than the model")
    facts = [f"{pipeline.setup(config, side)}." for side in runs]
    facts.append(f"Lithe {header.version()}, image `{image.build_id}`.")
    tables = (_table(kind, runs[model], measured) for kind in _TITLES)
    return Page(f"Calibration of {config.platform} at {config.mhz} MHz", [Bullets(facts), *tables])
