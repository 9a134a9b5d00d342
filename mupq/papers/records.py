"""Finds the stored measurement of each need."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq.base.errors import DoesNotFit, LitheError
from mupq.base.formats import Count, Format
from mupq.catalog import boards
from mupq.papers.needs import Need
from mupq.report.staleness import Today
from mupq.results import store
from mupq.results.records import Result


@dataclass(frozen=True)
class DrawnTable:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str

    def __post_init__(self) -> None:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError("a table's rows must be as long as its header")


@dataclass(frozen=True)
class Record:
    """What a page uses of a result."""

    source: str  # sources.digest()
    compiler: str
    inputs: Count
    attempts: list[Count]  # of the first inputs, as far as they are known
    figures: dict[str, list[Count]] = field(default_factory=dict)
    missing: str = ""  # why there are no figures
    tables: list[DrawnTable] = field(
        default_factory=list
    )  # release 1 kept DS2's in place of figures
    stale: bool = False  # even if `source` is today's
    model: Count = 1  # of timing; 0 for the host
    mhz: Count = 0
    slow_banks: str = ""


# Release 1 kept each record in a file of its own, outside the store.
_RELEASE_1 = Format("lithe-paper-figures", 1, Record)


def of(need: Need, outcome: Result | LitheError) -> Record:
    if isinstance(outcome, LitheError):
        return Record("", "", 0, [], missing=str(outcome), model=0)
    found = outcome.measurements[need.kind_name]
    attempts = [item.attempts for item in need.inputs(len(found.seeds)) if item.attempts]
    record = Record(
        outcome.source,
        outcome.setup.compiler,
        len(found.seeds),
        attempts,
        found.figures,
        model=outcome.setup.model,
        mhz=outcome.setup.mhz,
        slow_banks=found.slow_banks,
    )
    missing = found.does_not_fit and str(DoesNotFit(found.does_not_fit))
    return dataclasses.replace(record, missing=missing)


def load(folder: Path, needs: Sequence[Need]) -> tuple[dict[Need, Record | None], list[str]]:
    """Also a message for each bad file in the store."""
    results, complaints = store.load(folder)
    today = Today()
    newest = {
        (r.target, r.setup.platform, r.setup.options, r.setup.mhz, kind): r
        for r in results
        for kind in r.measurements
    }

    def record(need: Need) -> Record | None:
        key = need.target, need.platform, need.config.options(), need.config.mhz, need.kind_name
        if result := newest.get(key):
            return dataclasses.replace(of(need, result), stale=bool(today.change_since(result)))
        old = folder / "papers" / f"{need.name}.figures"
        if not old.exists():
            return None
        model, mhz = int(need.platform != boards.HOST), boards.usual_mhz(need.platform)
        return dataclasses.replace(_RELEASE_1.read(old), model=model, mhz=mhz)

    found = {need: record(need) for need in needs}
    newest_model = max((own.model for own in found.values() if own), default=0)

    # A page divides its figures by each other, so all must be of one model.
    def of_one_model(own: Record | None) -> Record | None:
        if not own or own.model in (0, newest_model):
            return own
        return Record("", "", 0, [], missing="measured only under an older timing model", model=0)

    return {need: of_one_model(own) for need, own in found.items()}, complaints
