"""A campaign's results as tables."""

from collections.abc import Mapping, Sequence

from mupq.base.elf import Elf
from mupq.faults.campaign import OUTCOMES, Finding, Tally
from mupq.faults.run import Subject
from mupq.images import lines
from mupq.images.build import Config
from mupq.report.table import Cell, Table
from mupq.sim import decode


def _source(places: Sequence[lines.Place]) -> tuple[str, str]:
    """The function, with the one that it is inlined into, and the line."""
    inner, outer = places[0].function, places[-1].function
    return inner if inner == outer else f"{inner} in {outer}", places[0].line


def _instruction(image: Elf, address: int) -> str:
    return " ".join(decode.disassemble(image.read(address, 4), address))


def harmful(config: Config, subject: Subject, tally: Tally) -> Table:
    """A line for each instruction and kind of harm, with the first skip that showed it."""
    groups: dict[tuple[int, str], list[Finding]] = {}
    for finding in tally.findings:
        groups.setdefault((finding.site.address, finding.harm), []).append(finding)
    body: list[list[Cell]] = []
    for elf in dict.fromkeys(group[0].trial.elf for group in groups.values()):
        own = {key: group for key, group in sorted(groups.items()) if group[0].trial.elf == elf}
        image, sources = Elf(elf), lines.of(config, elf, [address for address, _ in own])
        for (address, harm), (first, *others) in own.items():
            execution = f"{first.site.execution:,} of {first.site.executions:,}"
            where = [*_source(sources[address]), f"{address:#010x}", _instruction(image, address)]
            body.append([*where, execution, first.trial.input, harm, 1 + len(others)])
    columns = ("function", "line", "address", "instruction", "execution", "input", "result")
    title = f"Harmful instructions of {': '.join(subject)}"
    return Table(title, (*columns, "harmful\nskips"), body, name_columns=len(columns))


def summary(tallies: Mapping[Subject, Tally]) -> Table:
    body: list[list[Cell]] = [
        [
            *subject,
            len(tally.addresses),
            tally.outcomes.total(),
            *(tally.outcomes[outcome] for outcome in OUTCOMES),
            len({finding.site.address for finding in tally.findings}),
        ]
        for subject, tally in tallies.items()
    ]
    columns = ("target", "call", "instructions", "skips", *OUTCOMES, "harmful\ninstructions")
    return Table("Single skipped instructions, on the simulator", columns, body)
