"""Rewrites the tables of figures in README.md and docs/results.md, and the README's plot.

Our figures come from the budget files. Those that no budget can give, such as a peer's, stand with
their sources in peers.json, each as key generation, signing and verification.
"""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mupq.bench import budget, firmware, gate, overheads
from mupq.catalog import boards, cores
from mupq.catalog.select import Target
from mupq.report import formats
from mupq.report.markdown import grid
from mupq.report.rows import Rows
from mupq.report.table import Table
from mupq.results import store
from mupq.results.records import BALANCED_MEANS, Measurement, Result

ROOT = Path(__file__).resolve().parent.parent
PAGES = ("README.md", "docs/results.md")
PLOT = "docs/pareto.svg"

LEVELS = ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87")
HEADLINE_LEVEL = "ML-DSA-65"
# Each implementation that the tables show, with the one of pqm4's that has the same aim.
RIVALS = {
    "m4-speed": "m4f",
    "m4-stack": "m4fstack",
    "m4-tiny": "m4fstack",
    "low-memory": "m4fstack",
    "tiny": "m4fstack",
    "reference": None,
}
OPERATIONS = {"keypair": "Keygen", "sign": "Sign", "verify": "Verify"}
CODE = {
    "One level": "code, one level",
    "All levels": "code, all levels",
    "All levels, no Keccak": "code, all levels without keccak",
    "Verify only": "code, verify only",
}

_KERNELS = {"Keccak-f[1600]": "keccak_permute", "NTT": "ntt", "Inverse NTT": "intt"}
_FASTEST = ("m4-speed", "m4-stack")
_LEAST_RAM = {
    "keygen to": "m4-tiny",
    "sign to": "m4-tiny",
    "sign in place": "m4-stack",
    "verify from": "m4-stack",
}
_SMALL_PARTS_KIB = (4, 8)
_NAMES = ("Scheme", "Implementation")
_COSTS = tuple(f"{op} {unit}" for unit in ("kcycles", "RAM") for op in OPERATIONS.values())
_MARKED = re.compile(r"(<!-- figures: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return grid(Table("", header, list(lines), name_columns=1, marked_up=True))


@dataclass(frozen=True)
class Peer:
    """An entry of peers.json: figures by "SCHEME - IMPLEMENTATION", and where they come from."""

    source: str
    figures: dict[str, dict[str, list[Any]]]

    def note(self) -> str:
        wrapped = textwrap.fill(self.source, 100, break_long_words=False, break_on_hyphens=False)
        return f"\n{wrapped}\n"


def _row(ours: budget.Budget, scheme: str, implementation: str) -> budget.Figures:
    return ours.rows[f"{scheme.lower()} - {implementation}"]


def _kcycles(row: budget.Figures) -> list[float]:
    return [row[f"{op} cycles"] / 1000 for op in OPERATIONS]


def _whole(figures: Iterable[float]) -> list[str]:
    return [f"{figure:,.0f}" for figure in figures]


def _ratios(ours: Iterable[float], theirs: Iterable[float]) -> list[str]:
    return [f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True)]


def _error(modelled: float, published: float) -> str:
    return f"{modelled / published - 1:+.1%}"


def _names(target: str) -> list[str]:
    scheme, implementation = target.split(" - ")
    return [scheme, f"`{implementation}`"]


def _costs(row: budget.Figures) -> list[str]:
    return _whole([*_kcycles(row), *(row[f"{op} stack"] for op in OPERATIONS)])


def _headline(m4: budget.Budget) -> str:
    lines, held = [], gate.held_bytes(HEADLINE_LEVEL)
    for name in RIVALS:
        row = _row(m4, HEADLINE_LEVEL, name)
        totals = (row[f"{op} stack"] + held[op] for op in OPERATIONS)
        lines.append([f"`{name}`", *_whole([*_kcycles(row), *totals, row[CODE["One level"]]])])
    columns = (f"{op} total RAM" for op in OPERATIONS.values())
    return markdown(["Implementation", *_COSTS[:3], *columns, "Code"], lines)


def _least_ram(ours: budget.Budget) -> str:
    lines = []
    for call, name in _LEAST_RAM.items():
        rows = [_row(ours, scheme, name) for scheme in LEVELS]
        time = max(
            row[f"{call} cycles"] / row[f"{overheads.STREAMING[call]} cycles"] for row in rows
        )
        function = f"`lithe_{call.replace(' ', '_')}`"
        sizes = _whole(row[f"{call} ram"] for row in rows)
        lines.append([function, f"`{name}`", *sizes, f"{time:.2f}"])
    return markdown(["Call", "Implementation", *LEVELS, "Time over the plain call"], lines)


def _elastic(ours: budget.Budget, pqm4: Peer) -> str:
    lines = []
    for scheme in LEVELS:
        fast, portable = (_row(ours, scheme, name) for name in ("m4-elastic", "elastic"))
        theirs = [pqm4.figures[f"{scheme} - {name}"]["kcycles"][1] for name in ("m4fstack", "m4f")]
        sizes = sorted({int(name.split()[1]) for name in fast if name.startswith("work ")})
        for label, key in (("least", "sign"), *((f"{n // 1024}", f"work {n}") for n in sizes)):
            kcycles = [row[f"{key} cycles"] / 1000 for row in (fast, portable)]
            cells = _whole([fast[f"{key} stack"], *kcycles])
            lines.append([scheme, label, *cells, *_ratios(kcycles[:1] * 2, theirs)])
    columns = ["Working RAM", "`m4-elastic`, kcycles", "`elastic`, kcycles"]
    return markdown(["Scheme", "Workspace, KiB", *columns, "Over `m4fstack`", "Over `m4f`"], lines)


def _over_pqm4(
    clocks: Sequence[budget.Budget],
    peer: Peer,
    schemes: Sequence[str],
    names: Iterable[str] = RIVALS,
) -> str:
    """`clocks` holds the usual budget, and then those of other clocks."""
    keys = ["kcycles", *(f"kcycles at {file.mhz}" for file in clocks[1:])]
    lines = []
    for scheme, name in ((s, name) for s in schemes for name in names if RIVALS[name]):
        theirs = peer.figures[f"{scheme} - {RIVALS[name]}"]
        line = [scheme, f"`{name}`", f"`{RIVALS[name]}`"]
        for file, key in zip(clocks, keys, strict=True):
            line += _ratios(_kcycles(_row(file, scheme, name)), theirs[key])
        lines.append(line)
    columns = [
        *_NAMES,
        "Over",
        *(f"{op}, {file.mhz} MHz" for file in clocks for op in OPERATIONS.values()),
    ]
    first = int(len(schemes) == 1)
    return markdown(columns[first:], (line[first:] for line in lines))


def _cycles(ours: budget.Budget) -> str:
    lines = [
        [*_names(name.replace("ml-dsa", "ML-DSA")), *_whole(_kcycles(row))]
        for name, row in ours.rows.items()
    ]
    return markdown([*_NAMES, *_COSTS[:3]], lines)


def _peer_cycles(own: Peer, shared: Peer, key: str) -> str:
    lines = [
        [*_names(name), *_whole(figures[key] + shared.figures[name][key])]
        for name, figures in own.figures.items()
    ]
    columns = [f"{op}, {keccak} Keccak" for keccak in ("own", "our") for op in OPERATIONS.values()]
    return markdown([*_NAMES, *columns], lines)


def _our_costs(ours: budget.Budget, schemes: Iterable[str], names: Iterable[str]) -> str:
    lines = [[s, f"`{name}`", *_costs(_row(ours, s, name))] for s in schemes for name in names]
    return markdown([*_NAMES, *_COSTS], lines)


def _peer_costs(peer: Peer) -> str:
    lines = [[*_names(name), *_whole(f["kcycles"] + f["ram"])] for name, f in peer.figures.items()]
    return markdown([*_NAMES, *_COSTS], lines) + peer.note()


def _code(ours: budget.Budget, columns: Sequence[str], names: Iterable[str] = RIVALS) -> str:
    lines = []
    for name in names:
        sizes = (max(_row(ours, s, name)[CODE[column]] for s in LEVELS) for column in columns)
        lines.append([f"`{name}`", *_whole(sizes)])
    return markdown(["Implementation", *columns], lines)


def _overheads(ours: budget.Budget) -> list[str]:
    rows = {}
    for name, row in ours.rows.items():
        scheme, implementation = name.split(" - ")
        rows[Target(scheme.upper(), f"`{implementation}`")] = row
    return [
        markdown([name[0].upper() + name[1:] for name in table.columns], table.texts())
        for table in overheads.tables(rows, ours.compiler)
    ]


def _firmware(ours: budget.Budget) -> str:
    lines, kcycles_a_ms = [], ours.mhz
    for op in firmware.KINDS:
        for name in ("m0-tiny", "m0-stack") if op in firmware.STREAMING else ("m0-tiny",):
            for scheme in LEVELS:
                row = _row(ours, scheme, name)
                parts = (f"{kib} KiB" for kib in _SMALL_PARTS_KIB if row[f"{op} ram"] <= 1024 * kib)
                sizes = (row[f"{op} {figure}"] for figure in ("stack", "ram", "flash"))
                cells = _whole([*sizes, row[f"{op} cycles"] / 1000 / kcycles_a_ms])
                lines.append([f"`{op}`", f"`{name}`", scheme, *cells, next(parts, "a larger part")])
    figures = ["Working RAM", "Firmware RAM", "Flash", "Modelled ms", "Fits in"]
    return markdown(["Operation", "Implementation", "Scheme", *figures], lines)


def _cores(ours: budget.Budget) -> str:
    lines = []
    for core in sorted(cores.on_qemu().values(), key=lambda core: core.name):
        for name in core.implementations:
            keygen, sign, verify = (
                [_row(ours, scheme, name)[f"{core.id} {op} stack"] for scheme in LEVELS]
                for op in OPERATIONS
            )
            lines.append([core.name, f"`{name}`", *_whole([max(keygen), *sign, max(verify)])])
    signing = [f"Sign, {scheme}" for scheme in LEVELS]
    return markdown(["Core", "Implementation", "Keygen", *signing, "Verify"], lines)


def _kernels(*files: budget.Budget) -> str:
    lines = [
        [
            boards.find(file.platform).cpu.name,
            f"`{name.split(' - ')[1]}`",
            *_whole(row[f"{kernel} cycles"] for kernel in _KERNELS.values()),
        ]
        for file in files
        for name, row in file.rows.items()
    ]
    return markdown(["Core", "Kernels", *_KERNELS], lines)


def _verifiers(exported: budget.Budget, wolfssl: Peer) -> str:
    figures = ("verify cycles", "verify flash", "verify stack")
    builds = {
        f"`lithe export {name}`": [_row(exported, HEADLINE_LEVEL, name)[n] for n in figures]
        for name in ("low-memory", "m4-boot")
    } | {name: theirs["cycles, flash, ram"] for name, theirs in wolfssl.figures.items()}
    lines = [[name, *_whole([cycles / 1000, *sizes])] for name, (cycles, *sizes) in builds.items()]
    return markdown(["Build", "Verify kcycles", "Flash", "RAM"], lines)


def _rv32(ours: budget.Budget, pqclean: Peer) -> str:
    lines = []
    for scheme in LEVELS:
        theirs = pqclean.figures[f"{scheme} - clean"]["kinstructions"]
        lines.append([scheme, "PQClean's `clean`", *_whole(theirs), "", "", ""])
        for name in ("reference", "low-memory", "tiny"):
            own = [_row(ours, scheme, name)[f"{op} instructions"] / 1000 for op in OPERATIONS]
            lines.append([scheme, f"`{name}`", *_whole(own), *_ratios(own, theirs)])
    columns = [*OPERATIONS.values(), *(f"{op} over `clean`" for op in OPERATIONS.values())]
    return markdown([*_NAMES, *columns], lines) + pqclean.note()


def _prepared(m4: budget.Budget, pqm4: Peer) -> str:
    lines = []
    for scheme in LEVELS:
        for name in ("m4-speed", "m4-stack"):
            row = _row(m4, scheme, name)
            kcycles = [row[f"prepared {op} cycles"] / 1000 for op in ("sign", "verify")]
            ram = [row[f"prepared {op} stack"] for op in ("sign", "verify")]
            ratios = _ratios(kcycles, pqm4.figures[f"{scheme} - m4f"]["kcycles"][1:])
            lines.append([scheme, f"`{name}`", *_whole([*kcycles, *ram]), *ratios])
    columns = [f"{op} {x}" for x in ("kcycles", "RAM", "over `m4f`") for op in ("Sign", "Verify")]
    return markdown([*_NAMES, *columns], lines)


def _ds2(ours: budget.Budget) -> str:
    lines = []
    for name, row in ours.rows.items():
        scheme, build = name.split(" - ")
        millions = (f"{row[n] / 1e6:.1f}" if n in row else "" for n in ("cycles", "keygen cycles"))
        lines.append(
            [f"`{scheme.split('-')[1]}`", build, *_whole([row["RAM"], row["flash"]]), *millions]
        )
    columns = ["Set", "Build", "RAM", "Flash", "Cycles, millions", "Key generation, millions"]
    return markdown(columns, lines)


def _model_error(peer: Peer) -> str:
    """A figure of null is one whose published runs vary too much to compare."""
    lines = []
    for name, figures in peer.figures.items():
        line = _names(name)
        pairs = zip(figures["modelled kcycles"], figures["published kcycles"], strict=True)
        for modelled, published in pairs:
            line += [f"{published:,}", _error(modelled, published)] if published else ["varies", ""]
        lines.append(line)
    columns = [text for op in OPERATIONS.values() for text in (f"{op}, published", "Error")]
    return markdown([*_NAMES, *columns], lines) + peer.note()


def _routine_error(peer: Peer) -> str:
    lines = [
        [name, *(f"{n:,g}" for n in figures["cycles"]), _error(*reversed(figures["cycles"]))]
        for name, figures in peer.figures.items()
    ]
    return markdown(["Routine", "Published", "Modelled", "Error"], lines) + peer.note()


def _over_pqclean(ours: budget.Budget, pqclean: Peer) -> str:
    lines = []
    for scheme in LEVELS:
        row = _row(ours, scheme, "m0-stack")
        own = [row[f"{op.lower()} cycles"] / 1000 for op in OPERATIONS.values()]
        theirs = pqclean.figures[f"{scheme} - clean"]
        for i, op in enumerate(OPERATIONS.values()):
            runs = [theirs[f"{run} kcycles"][i] for run in ("published", "libgcc", "short helper")]
            lines.append([scheme, op, *_whole([own[i]]), *_ratios([own[i]] * 3, runs)])
    over = ["Over published", "Over modelled, libgcc", "Over modelled, short helper"]
    return markdown(["Scheme", "Operation", "`m0-stack`, kcycles", *over], lines)


def _pqclean(pqclean: Peer) -> str:
    lines = []
    for scheme in LEVELS:
        theirs = pqclean.figures[f"{scheme} - clean"]
        for i, op in enumerate(OPERATIONS.values()):
            published = theirs["published kcycles"][i]
            line = [scheme, op, *_whole([theirs["ram"][i], published])]
            for run in ("libgcc", "short helper"):
                modelled = theirs[f"{run} kcycles"][i]
                line += [f"{modelled:,}", _error(modelled, published)]
            lines.append(line)
    runs = ["Published kcycles", "Modelled, libgcc", "Error", "Modelled, short helper", "Error"]
    return markdown(["Scheme", "Operation", "Stack", *runs], lines) + pqclean.note()


def tables(root: Path) -> dict[str, str]:
    """The text of each marked place, by the name in its mark."""
    m4, m0 = budget.read(root / "budget.json"), budget.read(root / "budget-m0plus.json")
    more = {path.stem: budget.read(path) for path in (root / "budgets").glob("*.json")}
    entries = json.loads((root / "tools" / "peers.json").read_text(encoding="utf-8"))
    peers = {name: Peer(**entry) for name, entry in entries.items()}
    pqm4, folders, clocks = peers["pqm4"], peers["folders"], (m4, more["168mhz"])
    if len(models := {file.model for file in (m4, m0, *more.values())}) > 1:
        raise ValueError(
            f"the budgets are of the timing models {sorted(models)}; run: make figures"
        )
    return {
        "headline": _headline(m4),
        "headline least ram": _least_ram(more["overheads"]),
        "elastic": _elastic(more["elastic"], pqm4),
        "headline over pqm4": _over_pqm4(clocks, pqm4, [HEADLINE_LEVEL]),
        "headline with one keccak": _over_pqm4(clocks, folders, [HEADLINE_LEVEL], _FASTEST),
        "headline verifiers": _verifiers(more["exported"], peers["wolfssl"]),
        "verifiers": _verifiers(more["exported"], peers["wolfssl"]) + peers["wolfssl"].note(),
        "rv32": _rv32(more["rv32"], peers["pqclean on rv32"]),
        "compiler": f"The compiler is {' and '.join(sorted({m4.compiler, m0.compiler}))}. "
        f"Cycles are of timing model {m4.model}.\n",
        "cortex-m4": _our_costs(m4, LEVELS, RIVALS),
        "over pqm4": _over_pqm4(clocks, pqm4, LEVELS),
        "with one keccak": _over_pqm4(clocks, folders, LEVELS, _FASTEST),
        "168 mhz": _cycles(more["168mhz"]),
        "pqm4 at 168 mhz": _peer_cycles(pqm4, folders, "kcycles at 168"),
        "cortex-m33": _cycles(more["m33"]),
        "pqm4": _peer_costs(pqm4),
        "folders": _peer_costs(folders),
        "code": _code(
            replace(m4, rows=m4.rows | more["elastic"].rows),
            list(CODE),
            [*RIVALS, "m4-elastic", "elastic"],
        ),
        "portable keccak": _code(more["portable-keccak"], ["One level", "Verify only"]),
        **dict(
            zip(
                ("without buffers", "seeds", "hardened", "checksum"),
                _overheads(more["overheads"]),
                strict=True,
            )
        ),
        "firmware": _firmware(more["firmware"]),
        "kernels": _kernels(more["kernels"], more["kernels-m0plus"]),
        "cores": _cores(more["cores"]),
        "prepared": _prepared(m4, pqm4),
        "cortex-m0plus": _our_costs(m0, LEVELS[:1], ["m0-stack", "m0-tiny"]),
        "over pqclean": _over_pqclean(more["firmware"], peers["pqclean"]),
        "pqclean": _pqclean(peers["pqclean"]),
        "ds2": _ds2(more["ds2"]),
        "error in tuning": _model_error(peers["tuning"]),
        "error held out": _model_error(peers["held out"]),
        "error on the m33": _model_error(peers["m33"]),
        **{name: _routine_error(peer) for name, peer in peers.items() if "routines" in name},
    }


def pages(root: Path) -> dict[Path, str]:
    """What each page should hold. A table that has lost its mark would go stale, so that fails."""
    fresh = tables(root)
    texts = {root / page: (root / page).read_text(encoding="utf-8") for page in PAGES}
    marked = sorted(found[2] for text in texts.values() for found in _MARKED.finditer(text))
    if marked != sorted(fresh):
        raise ValueError(f"the pages mark {marked}, and must mark each of {sorted(fresh)} once")
    return {
        path: _MARKED.sub(lambda found: f"{found[1]}\n{fresh[found[2]]}\n{found[3]}", text)
        for path, text in texts.items()
    }


def plot() -> str:
    shown = store.filtered(gate.shipped_results(), [HEADLINE_LEVEL], [*RIVALS, "m4-elastic"], [])
    peers = json.loads((ROOT / "tools" / "peers.json").read_text(encoding="utf-8"))
    for name in ("m4f", "m4fstack"):
        theirs = peers["pqm4"]["figures"][f"{HEADLINE_LEVEL} - {name}"]
        cycles = {op: [1000 * n] for op, n in zip(OPERATIONS, theirs["kcycles"], strict=True)}
        stack = {op: [n] for op, n in zip(OPERATIONS, theirs["ram"], strict=True)} | {"static": [0]}
        measured = {
            "speed": Measurement(cycles, inputs=BALANCED_MEANS),
            "stack": Measurement(stack),
        }
        target = Target(HEADLINE_LEVEL.lower(), f"pqm4's {name}")
        shown.append(Result(target, shown[0].setup, "", "", measured))
    return formats.plot(Rows(shown), ["sign", "verify"])


if __name__ == "__main__":
    for path, text in (pages(ROOT) | {ROOT / PLOT: plot()}).items():
        path.write_text(text, encoding="utf-8", newline="\n")
