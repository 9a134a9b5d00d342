"""The DS2 tables of Shapoval's thesis, with our figures beside the published ones."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from mupq.base.errors import LitheError
from mupq.bench.jobs import Job, Kind
from mupq.catalog.select import Target
from mupq.ds2 import firmware, measure
from mupq.ds2.library import SETS, Shape, Size
from mupq.images.build import Config
from mupq.papers import pictures
from mupq.papers import shapoval_models as models
from mupq.papers import wording as w
from mupq.papers.figures import Numbers
from mupq.report.document import Block, Picture, table
from mupq.report.table import Table
from mupq.results.records import Measurement

RADIO_BITS_PER_SECOND = 250_000

# Published, by k. RAM is in KB, and cycles in millions.
_ORIGINAL_RAM = {4: 1039, 6: 1542, 8: 2093}
_THESIS_RAM = {4: 80, 6: 134, 8: 206}
_STORED_CALCULATED = {2: 754, 3: 1140, 4: 1530, 5: 1930, 6: 2330}
_STREAMED_CALCULATED = {2: 1120, 3: 2240, 4: 3730, 5: 5590, 6: 7830}
_STREAMED_MEASURED = {2: 1220, 3: 2480, 4: 4180, 5: 6270, 6: 8540}
_PUBLISHED_STEPS = (2.6e6, 2.7e6, 4e4)  # in the order of the next

# The constants of Equations 3.19 and 3.20, each with the functions that one polynomial takes.
_STEPS = {
    "uniform": ("lithe_matrix_entry", "lithe_shake_sample"),  # it ends in a tail call
    "gaussian": ("lithe_ds2_add_r", "lithe_ntt"),
    "product": ("lithe_mac",),
}

_SIGNERS = 5  # from here on, the masks are at their widest
_GROUP_SIZES = {4: (2, 4, 5, 10), 6: (2, 5, 10, 16), 8: (2, 5, 10, 16)}
_EFFORT, _FEWEST = 400, 5  # commitments to spend on each of those, and signatures at least

# What is measured, by names such as "signer 4 small ram".
Measured = Mapping[str, float]


def _times(ratio: float) -> str:
    return f"{ratio:.1f}x"


def _ram(m: Measured) -> Table:
    rows = [
        ["Original DS2, published, KB", *(f"{size:,}" for size in _ORIGINAL_RAM.values())],
        ["Thesis, published, KB", *(f"{size:,}" for size in _THESIS_RAM.values())],
    ]
    shapes = [tuple(map(int, name.split("x"))) for name in SETS]
    for n in (1, 2):
        sizes = [models.ds2_original_kb(k, ell, n) for k, ell in shapes]
        rows.insert(n, [f"Equations 3.13 to 3.16 with n = {n}, KB", *w.cells([sizes])])
    sizes = [models.ds2_new_kb(k, ell) for k, ell in shapes]
    rows.append(["Equations 3.17 and 3.18, KB", *w.cells([sizes])])
    for build in firmware.BUILDS:
        ours = {k: m[f"signer {k} {build} ram"] for k in _THESIS_RAM}
        rows.append([f"Ours, {build}, bytes", *(f"{size:,}" for size in ours.values())])
        ratios = (_times(1024 * _THESIS_RAM[k] / size) for k, size in ours.items())
        rows.append([f"Thesis over ours, {build}", *ratios])
    note = (
        "The thesis calculates its figures and leaves out the application. Ours are the whole "
        "firmware's static data and deepest stack. A KB is taken as 1,024 bytes. The thesis does "
        "not say its n. Our ratios compare two schemes, and not two codes: ours has a narrower "
        "commitment, which is most of what it saves."
    )
    return table("Table 3.5: a signer's RAM", ["(k, l)", *SETS], rows, note)


def _predicted(m: Measured, way: str) -> list[float]:
    """Millions of cycles for each k, by the thesis's equations with our constants."""
    steps = [m[f"step {name}"] for name in _STEPS]
    return [models.ds2_product(k, *steps)[way] / 1e6 for k in _STORED_CALCULATED]


def _millions(m: Measured, way: str) -> list[float]:
    return [m[f"product {k} {way} cycles"] / 1e6 for k in _STORED_CALCULATED]


def _constants(m: Measured) -> Table:
    theirs, ours = [_PUBLISHED_STEPS], [[m[f"step {name}"] for name in _STEPS]]
    rows = [[w.PUBLISHED, *w.cells(theirs)], *w.beside("ours", ours, theirs)]
    header = ["Figure", "A uniform polynomial", "A Gaussian one", "A product"]
    note = "Our Gaussian polynomial includes its NTT, for which the equations have no term."
    return table("Equations 3.19 and 3.20: the constants, in cycles", header, rows, note)


def _figure(m: Measured) -> Picture:
    ks = list(_STORED_CALCULATED)
    panels: dict[str, tuple[Numbers, Numbers]] = {
        "Ours, modelled": (_predicted(m, "streamed"), _millions(m, "streamed")),
        "Published, on a board": ([*_STREAMED_CALCULATED.values()], [*_STREAMED_MEASURED.values()]),
    }
    draw = functools.partial(pictures.against_theory, ks, panels)
    return Picture(
        "Figure 3.2: the streamed product against its model", "shapoval-product.svg", draw
    )


def _product(m: Measured) -> Table:
    ks = list(_STORED_CALCULATED)

    def gain(published: dict[int, int], way: str) -> list[str]:
        return [_times(published[k] * 1e6 / m[f"product {k} {way} cycles"]) for k in ks]

    rows = [
        ["Stored, published, calculated", *(f"{n:,}" for n in _STORED_CALCULATED.values())],
        ["Stored, ours, modelled", *(f"{n:.1f}" for n in _millions(m, "stored"))],
        ["Stored, published over ours", *gain(_STORED_CALCULATED, "stored")],
        ["Streamed, published, calculated", *(f"{n:,}" for n in _STREAMED_CALCULATED.values())],
        ["Streamed, published, measured", *(f"{n:,}" for n in _STREAMED_MEASURED.values())],
        ["Streamed, ours, modelled", *(f"{n:.1f}" for n in _millions(m, "streamed"))],
        ["Streamed, measured over ours", *gain(_STREAMED_MEASURED, "streamed")],
        *(
            [f"{way.capitalize()}, ours, calculated", *w.cells([_predicted(m, way)], w.TENTHS)]
            for way in ("stored", "streamed")
        ),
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


def single(figures: Mapping[str, list[int]]) -> Measured:
    """One that is missing reads as NaN."""
    return defaultdict(lambda: math.nan, {name: values[0] for name, values in figures.items()})


def blocks(m: Measured) -> list[Block]:
    if "most signatures" not in m:
        return []
    return [_ram(m), _constants(m), _product(m), _figure(m), _gains(m), _group_sizes(m)]


def conclusions(m: Measured) -> list[str]:
    saved = [1 - m[f"signer {k} small ram"] / 1024 / size for k, size in _ORIGINAL_RAM.items()]
    slower = [m[f"product {k} streamed cycles"] / m[f"product {k} stored cycles"] for k in (4, 6)]
    errors = w.flat(w.changes([_millions(m, "streamed")], [_predicted(m, "streamed")]))
    product = m["product 4 streamed cycles"]
    share = product / (product + m["signer 4 small commit"] + m["signer 4 small respond"])
    pair = Shape(4, 2)
    early = 1 - (1 - 1 / measure.expected_passes(pair)) ** 3
    return [
        w.claim(
            "A DS2 signer needs 90% less memory than the original.",
            saved,
            w.reaches(0.9),
            f"ours, with another commitment, needs {w.span(saved, '.1%')} less",
        ),
        w.claim(
            "Streaming makes the commitment product 2.44 and 3.36 times slower, at k = 4 and 6.",
            [slower[0] / 2.44, slower[1] / 3.36],
            w.near(1),
            f"ours is {w.listed(slower, w.RATIO)} times slower. The uniform polynomials that are "
            "made again cost us far less than the Gaussian ones, and the thesis about the same",
        ),
        w.claim(
            "The streamed product takes about 1.1 times what its model says.",
            [1 + error for error in errors],
            w.near(1.1),
            f"with our constants, ours differs from it by {w.span(errors, '+.0%')}",
        ),
        w.unjudged(
            "That product is 95% of a signer's time.",
            f"our signer is another. The product would be {w.number(share, '.0%')} of its time",
        ),
        w.unjudged(
            "90% of signatures have two rejections or fewer.",
            f"our parameters are others. For two signers at 4x4 they give {early:.0%}",
        ),
        w.unjudged(
            "A signature takes 5 KB.",
            f"our scheme is another. For two signers at 4x4 it takes {pair.size(Size.SIGNATURE):,} "
            "bytes",
        ),
    ]


def figures(config: Config, most_signatures: int = 50) -> dict[str, list[int]]:
    m = {"most signatures": most_signatures}
    for k, build in itertools.product(SETS.values(), firmware.BUILDS):
        signer = measure.signer(Shape(k, _SIGNERS), build, config)
        m |= {f"signer {k} {build} ram": signer.ram, f"signer {k} {build} commit": signer.commit}
        m[f"signer {k} {build} respond"] = signer.respond
    profile = measure.thesis_product(min(_STORED_CALCULATED), True, config, profile=True).profile
    assert profile
    for name, functions in _STEPS.items():
        m[f"step {name}"] = sum(profile.inside(f) // profile.calls_of(f) for f in functions)
    for k in _STORED_CALCULATED:
        ways = {
            way: measure.thesis_product(k, way == "stored", config)
            for way in ("stored", "streamed")
        }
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
