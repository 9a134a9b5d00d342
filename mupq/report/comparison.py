"""Ratios between measurements, paired input by input, and limits on them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mupq.catalog.families import FAMILIES, SIGN, Family
from mupq.report.rows import working_ram
from mupq.report.table import MISSING, Cell, Table
from mupq.results.records import Measurement, on_shared_inputs

Figures = dict[str, Any]  # as --json prints them; None where there is no figure


@dataclass(frozen=True)
class Entrant:
    scheme: str
    name: str
    measurements: Mapping[str, Measurement]  # by kind
    facts: Mapping[str, str] = field(default_factory=dict)  # how it was measured
    doubt: str = ""  # why its figures can meet no limit
    model: int = 0  # the version of the timing model, if its cycles are modelled
    family: Family = SIGN

    def get(self, kind: str) -> Measurement | None:
        found = self.measurements.get(kind)
        return found if found and found.figures else None


def _ratio(value: int | None, baseline: int | None) -> float | None:
    return value / baseline if value is not None and baseline else None


def mixes_models(entrant: Entrant, first: Entrant) -> bool:
    return bool(entrant.model and first.model and entrant.model != first.model)


def _cycles(mine: Measurement | None, first: Measurement | None, operation: str) -> Figures:
    shared = on_shared_inputs([mine, first], operation) if mine and first else None
    if not shared:
        mean, baseline = (found.mean(operation) if found else None for found in (mine, first))
        unpaired = dict.fromkeys(("least_ratio", "most_ratio", "cycles"))
        return {"mean_cycles": mean, "cycles_ratio": _ratio(mean, baseline), "pairs": 0} | unpaired
    cycles, baselines = shared
    ratios = [value / max(other, 1) for value, other in zip(cycles, baselines, strict=True)]
    return {
        "mean_cycles": sum(cycles) // len(cycles),
        "cycles_ratio": _ratio(sum(cycles), sum(baselines)),
        "pairs": len(cycles),
        "least_ratio": min(ratios),
        "most_ratio": max(ratios),
        "cycles": cycles,
    }


def _stack(entrant: Entrant, operation: str) -> int | None:
    found = entrant.get("stack")
    return working_ram(found, operation) if found else None


def _code(entrant: Entrant) -> int | None:
    found = entrant.get("size")
    return found.most("one level") if found and "one level" in found.figures else None


def against(entrant: Entrant, first: Entrant) -> Figures:
    figures: Figures = {"scheme": entrant.scheme, "name": entrant.name, **entrant.facts}
    figures["baseline"] = None if entrant is first else first.name
    sides = [first] if entrant is first else [first, entrant]
    figures["doubts"] = [f"{side.name}: {side.doubt}" for side in sides if side.doubt]
    figures |= {"code": _code(entrant), "code_ratio": _ratio(_code(entrant), _code(first))}
    figures["mixes_models"] = mixed = mixes_models(entrant, first)
    baseline = None if mixed else first.get("speed")
    for operation, name in first.family.named.items():
        stack = _stack(entrant, operation)
        figures[name] = _cycles(entrant.get("speed"), baseline, operation)
        figures[name] |= {"stack": stack, "stack_ratio": _ratio(stack, _stack(first, operation))}
    return figures


def _operations(figures: Figures) -> list[str]:
    return list(dict.fromkeys(n for f in FAMILIES.values() for n in f.names if n in figures))


def breaches(figures: Figures, limits: Mapping[str, float]) -> Iterator[str]:
    """`limits` are by "cycles", "stack" and "code". One that cannot be checked is not met."""
    if limits and figures["doubts"]:
        yield from (f"{figures['scheme']} {doubt}" for doubt in figures["doubts"])
        return
    for what, limit in limits.items():
        parts = (
            {"": figures} if what == "code" else {f"{n} ": figures[n] for n in _operations(figures)}
        )
        for operation, part in parts.items():
            ratio = part[f"{what}_ratio"]
            subject = f"{figures['scheme']} {figures['name']}: {operation}{what}"
            if what == "cycles" and figures["mixes_models"]:
                yield f"{subject}: the two are of different timing models"
            elif ratio is None:
                yield f"{subject}: one side has no figure"
            elif what == "cycles" and not part["pairs"]:
                yield f"{subject}: the two share no inputs"
            elif ratio > limit:
                yield f"{subject}: {ratio:.4f} is over {limit:g}"


def _cell(value: float | None) -> Cell:
    return f"{value:.3f}" if isinstance(value, float) else MISSING if value is None else value


def table(entries: Sequence[Figures], notes: Sequence[str]) -> Table:
    columns = ["scheme", "name", "operation", "cycles", "ratio", "range\nover inputs", "pairs"]
    columns += ["stack", "ratio"]
    with_code = any(entry["code"] for entry in entries)
    lines: list[list[Cell]] = []
    for entry in entries:
        for number, operation in enumerate(_operations(entry)):
            part = entry[operation]
            spread = f"{_cell(part['least_ratio'])} to {_cell(part['most_ratio'])}"
            spread = "" if not entry["baseline"] else spread if part["pairs"] else "unpaired"
            line = [entry["scheme"], entry["name"]] if number == 0 else ["", ""]
            line += [operation, _cell(part["mean_cycles"]), _cell(part["cycles_ratio"]), spread]
            line += [part["pairs"], _cell(part["stack"]), _cell(part["stack_ratio"])]
            if with_code and number == 0:
                line += [_cell(entry["code"]), _cell(entry["code_ratio"])]
            lines.append(line)
    title = "Mean cycles and deepest stack in bytes, with ratios to the first"
    return Table(title, columns + ["linked\ncode", "ratio"] * with_code, lines, notes, 3)
