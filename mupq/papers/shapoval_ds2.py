"""The DS2 tables of Shapoval's thesis, with our figures beside the published ones."""

import itertools
import math
from collections.abc import Mapping
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench.jobs import Job, Kind
from mupq.catalog.select import Target
from mupq.ds2 import firmware, measure
from mupq.ds2.library import SETS, Shape, Size
from mupq.images.build import Config
from mupq.report.document import table
from mupq.report.table import Table
from mupq.results.records import Measurement

RADIO_BITS_PER_SECOND = 250_000

# Published, by k. RAM is in KB, and cycles in millions.
_ORIGINAL_RAM = {4: 1039, 6: 1542, 8: 2093}
_THESIS_RAM = {4: 80, 6: 134, 8: 206}
_STORED_CALCULATED = {2: 754, 3: 1140, 4: 1530, 5: 1930, 6: 2330}
_STREAMED_CALCULATED = {2: 1120, 3: 2240, 4: 3730, 5: 5590, 6: 7830}
_STREAMED_MEASURED = {2: 1220, 3: 2480, 4: 4180, 5: 6270, 6: 8540}

_SIGNERS = 5  # from here on, the masks are at their widest
_GROUP_SIZES = {4: (2, 4, 5, 10), 6: (2, 5, 10, 16), 8: (2, 5, 10, 16)}
_EFFORT, _FEWEST = 400, 5  # commitments to spend on each of those, and signatures at least

# What is measured, by names such as "signer 4 small ram".
Measured = Mapping[str, int]


def _times(ratio: float) -> str:
    return f"{ratio:.1f}x"


def _ram(m: Measured) -> Table:
    rows = [
        ["Original DS2, published, KB", *(f"{size:,}" for size in _ORIGINAL_RAM.values())],
        ["Thesis, published, KB", *(f"{size:,}" for size in _THESIS_RAM.values())],
    ]
    for build in firmware.BUILDS:
        ours = {k: m[f"signer {k} {build} ram"] for k in _THESIS_RAM}
        rows.append([f"Ours, {build}, bytes", *(f"{size:,}" for size in ours.values())])
        ratios = (_times(1024 * _THESIS_RAM[k] / size) for k, size in ours.items())
        rows.append([f"Thesis over ours, {build}", *ratios])
    note = (
        "The thesis calculates its figures and leaves out the application. Ours are the whole "
        "firmware's static data and deepest stack. A KB is taken as 1,024 bytes."
    )
    return table("Table 3.5: a signer's RAM", ["(k, l)", *SETS], rows, note)


def _product(m: Measured) -> Table:
    ks = list(_STORED_CALCULATED)

    def millions(way: str) -> list[float]:
        return [m[f"product {k} {way} cycles"] / 1e6 for k in ks]

    def gain(published: dict[int, int], way: str) -> list[str]:
        return [_times(published[k] * 1e6 / m[f"product {k} {way} cycles"]) for k in ks]

    rows = [
        ["Stored, published, calculated", *(f"{n:,}" for n in _STORED_CALCULATED.values())],
        ["Stored, ours, modelled", *(f"{n:.1f}" for n in millions("stored"))],
        ["Stored, published over ours", *gain(_STORED_CALCULATED, "stored")],
        ["Streamed, published, calculated", *(f"{n:,}" for n in _STREAMED_CALCULATED.values())],
        ["Streamed, published, measured", *(f"{n:,}" for n in _STREAMED_MEASURED.values())],
        ["Streamed, ours, modelled", *(f"{n:.1f}" for n in millions("streamed"))],
        ["Streamed, measured over ours", *gain(_STREAMED_MEASURED, "streamed")],
        ["Stored, our RAM in bytes", *(format(m[f"product {k} stored ram"], ",") for k in ks)],
        ["Streamed, our RAM in bytes", *(format(m[f"product {k} streamed ram"], ",") for k in ks)],
    ]
    note = (
        "A uniform k x 69 matrix times a Gaussian 69 x k one, sampling included. Streaming samples "
        "the Gaussian one once and the uniform one k times. Our RAM leaves out the result; the "
        "stored matrices fit no board here, so the simulator lends them memory."
    )
    title = "Tables 3.6 and 3.7: the thesis's commitment product, in millions of cycles"
    return table(title, ["k", *map(str, ks)], rows, note)


def _gains(m: Measured) -> Table:
    rows = []
    for name, k in SETS.items():
        if k in _STREAMED_MEASURED:
            cycles = (
                _STREAMED_MEASURED[k] * 1e6,
                m[f"product {k} streamed cycles"],
                m[f"signer {k} small commit"],
            )
            ratios = (cycles[0] / cycles[1], cycles[1] / cycles[2])
            rows.append([name, *(f"{n / 1e6:,.1f}" for n in cycles), *map(_times, ratios)])
    header = ["Set", "Its product, published", "Its product, ours", "Our commitment"]
    header += ["From the implementation", "From the narrower key"]
    note = (
        "Our commitment is the signer's whole first round, the mask and its product with A "
        "included. The first gain divides cycles on a board by modelled ones of the Discovery, "
        "whose clock needs no flash wait states."
    )
    return table("Where the gain comes from, in millions of cycles", header, rows, note)


def _group_sizes(m: Measured) -> Table:
    rows, most = [], m["most signatures"]
    for name, k in SETS.items():
        for n in _GROUP_SIZES[k]:
            shape = Shape(k, n)
            expected = measure.expected_passes(shape)
            signatures, wire = m[f"group {k} {n} signatures"], m[f"group {k} {n} pass bytes"]
            error = math.sqrt(expected * (expected - 1) / signatures)
            passes = (expected, m[f"group {k} {n} passes"] / signatures, error)
            sizes = (shape.size(Size.SIGNATURE), m[f"group {k} {n} keygen bytes"], wire)
            air = 8 * wire / RADIO_BITS_PER_SECOND
            cells = (*(f"{x:.2f}" for x in passes), *(f"{x:,}" for x in sizes), f"{air:.2f}")
            rows.append([name, str(n), *cells])
    header = ["Set", "n", "Passes, predicted", "Passes, measured", "Standard error", "Signature"]
    header += ["Wire, key generation", "Wire, accepted pass", "Air time of that pass, s"]
    note = (
        f"Passes are the mean of up to {most} signatures, fewer for large groups; the standard "
        "error is that of the predicted law over as many. Sizes are bytes. Wire counts one "
        f"signer's frames in both directions, for a message of {len(measure.MESSAGE)} bytes. Air "
        "time is those bytes at 250 kbit/s, without the radio's own headers and gaps; n signers "
        "on one channel take n times as long."
    )
    return table("Passes, traffic and signature size against n", header, rows, note)


def tables(figures: Mapping[str, list[int]]) -> list[Table]:
    m = {name: values[0] for name, values in figures.items()}
    return [_ram(m), _product(m), _gains(m), _group_sizes(m)] if m else []


def figures(config: Config, most_signatures: int = 50) -> dict[str, list[int]]:
    m = {"most signatures": most_signatures}
    for k, build in itertools.product(SETS.values(), firmware.BUILDS):
        signer = measure.signer(Shape(k, _SIGNERS), build, config)
        m |= {f"signer {k} {build} ram": signer.ram, f"signer {k} {build} commit": signer.commit}
    for k in _STORED_CALCULATED:
        ways = {w: measure.thesis_product(k, w == "stored", config) for w in ("stored", "streamed")}
        if len({cost.result for cost in ways.values()}) > 1:
            raise LitheError("the stored and the streamed commitment product differ")
        for way, cost in ways.items():
            m |= {f"product {k} {way} cycles": cost.cycles, f"product {k} {way} ram": cost.ram}
    for k, n in ((k, n) for k, sizes in _GROUP_SIZES.items() for n in sizes):
        shape, group = Shape(k, n), f"group {k} {n}"
        traffic, affordable = measure.traffic(shape), _EFFORT / (n * measure.expected_passes(shape))
        signatures = min(most_signatures, max(_FEWEST, round(affordable)))
        passes = round(measure.mean_passes(shape, signatures) * signatures)
        m |= {f"{group} signatures": signatures, f"{group} passes": passes}
        m |= {f"{group} keygen bytes": traffic.keygen, f"{group} pass bytes": traffic.accepted_pass}
    return {name: [value] for name, value in m.items()}


def _measure(job: Job) -> Measurement:
    return job.measured(figures(job.config))


def _files(config: Config, _: Target) -> list[Path]:
    signers = itertools.starmap(firmware.signer, itertools.product(SETS, firmware.BUILDS))
    return [config.folder / name for name in (*signers, firmware.THESIS_PRODUCT)]


KIND = Kind("ds2", _measure, _files)
