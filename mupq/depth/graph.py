"""The deepest chain of calls below a public function of the library."""

import functools
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mupq.base.errors import LitheError
from mupq.catalog.header import LITHE
from mupq.depth import routines
from mupq.depth.program import NoBound, Program
from mupq.depth.values import Sort

_SCHEME = r"(ml_dsa_\d\d|dilithium\d(_aes)?)"
# Firmware may supply these, and their structures are not ours to interpret.
_SEAM = r"(keccak|aes_stream)_\w+"
# The two functions that call the firmware's sinks and sources.
_CALLS_BACK = r"sink_write|source_read"
WIPE = "(wiped below that)"
CALLBACK = "(allowed to your callback)"
_FOREIGN_BYTES = 256  # as in crypto_sign/arch/trail.h
_JOB_DERIVE = 20  # offsetof(lithe_job, derive)


@dataclass(frozen=True)
class Frame:
    function: str
    bytes: int  # 0 for a function that has left by a tail call


@dataclass(frozen=True)
class Bound:
    chain: tuple[Frame, ...]

    @property
    def bytes(self) -> int:
        return sum(frame.bytes for frame in self.chain)


Route = tuple[str, ...]  # functions, each somewhere below the one before


class _Visit(NamedTuple):
    address: int
    foreign: bool  # at or below a seam
    routes: frozenset[Route]  # what remains of each


class CallGraph:
    """Calls through a scheme go to the functions of every scheme that is linked. Those through a
    job go to every function whose address is taken below the public function."""

    def __init__(self, elf: Path, prefix: str = "lithe_") -> None:
        self._program = program = Program(elf)
        self._prefix = prefix
        self._burns = program.copies(prefix + "burn_limit")
        self._routine = functools.cache(functools.partial(routines.analyse, program))
        self._scheme_fields: dict[int, set[int]] = {}
        for name, span in program.objects.items():
            if re.fullmatch(re.escape(prefix) + _SCHEME, name):
                for address in span[::4]:
                    if (function := program.number(address) - 1) in program.functions:
                        self._scheme_fields.setdefault(address - span.start, set()).add(function)

    def linked(self) -> list[str]:
        """The public functions in the image."""
        return [n for n in LITHE.functions() if self._program.copies(self._prefix + n)]

    def bounds(self, names: Sequence[str] = ()) -> dict[str, Bound]:
        """By the full name of each of these functions, or of every one that is linked."""
        linked, wanted = self.linked(), [name.removeprefix(self._prefix) for name in names]
        if not linked:
            raise LitheError(
                f"{self._program.image.path} has no public function that starts with "
                f"'{self._prefix}'; check --prefix"
            )
        for name in (name for name in wanted if name not in linked):
            raise LitheError(f"'{name}' is not among the linked functions: {', '.join(linked)}")
        return {self._prefix + name: self.bound(name) for name in wanted or linked}

    def bound(self, name: str, without: Collection[Route] = ()) -> Bound:
        """For a public function, leaving out the chains that pass through a route's functions."""
        bounds = []
        for address in self._program.copies(self._prefix + name):
            start = _Visit(address, False, frozenset(without))
            frames, visited = self._search(start, self._own_frame)
            bounds.append(frames)
            if visited.intersection(self._burns):
                bounds.append(self._search(start, self._wiped)[0])
        return max(bounds, key=lambda bound: bound.bytes)

    def _own_frame(self, address: int) -> Bound:
        own = Frame(self._program.name(address), self._routine(address).frame)
        return Bound(
            (own, Frame(CALLBACK, _FOREIGN_BYTES)) if self._calls_back(address) else (own,)
        )

    def _calls_back(self, address: int) -> bool:
        name = self._program.name(address).removeprefix(self._prefix)
        return bool(re.fullmatch(_CALLS_BACK, name))

    def _wiped(self, address: int) -> Bound:
        """How far the wipe goes on a function's account, as crypto_sign/core/wipe.c reckons it."""
        program, routine = self._program, self._routine(address)
        try:
            leaf, interrupt, least = (
                program.settings[f"lithe_{name}_bytes_"] for name in ("leaf", "interrupt", "burn")
            )
        except KeyError:
            raise NoBound("no bound: the image has lost the symbols of its wipe") from None
        own = self._own_frame(address)
        further = interrupt + leaf * routine.marks
        if address in self._burns:
            further = max(interrupt + leaf, least)
        elif program.name(address) == self._prefix + "keccak_permute":
            probes = program.copies(self._prefix + "keccak_bottom")
            stated = max((self._routine(probe).bottom for probe in probes), default=0)
            further = interrupt + max(stated - own.bytes, 0)
        return Bound((*own.chain, Frame(WIPE, further)))

    def _search(self, start: _Visit, end: Callable[[int], Bound]) -> tuple[Bound, set[int]]:
        """The deepest chain, where `end` gives its last frames, and every function on the way."""
        pointers: set[int] = set()
        while True:
            found: dict[_Visit, Bound] = {}
            bound = self._deepest(start, (), pointers, found, end)
            taken = {p for visit in found for p in self._routine(visit.address).pointers}
            if taken <= pointers:
                return bound, {visit.address for visit in found}
            pointers |= taken

    def _enter(self, caller: _Visit, address: int) -> _Visit:
        name = self._program.name(address)
        foreign = caller.foreign or bool(re.fullmatch(re.escape(self._prefix) + _SEAM, name))
        routes = (route[1:] if route[0] == name else route for route in caller.routes)
        return _Visit(address, foreign, frozenset(routes))

    def _deepest(
        self,
        visit: _Visit,
        above: tuple[int, ...],
        pointers: set[int],
        found: dict[_Visit, Bound],
        end: Callable[[int], Bound],
    ) -> Bound:
        path, name = (*above, visit.address), self._program.name(visit.address)
        if visit.address in above:
            raise NoBound(f"no bound: {' > '.join(map(self._program.name, path))} is recursive")
        if visit not in found:
            routine = self._routine(visit.address)
            bounds = [end(visit.address)]
            for call in sorted(routine.calls, key=lambda call: call.site):
                for target in self._targets(call, visit.foreign, pointers):
                    callee = self._enter(visit, target)
                    if () not in callee.routes:
                        below = self._deepest(callee, path, pointers, found, end)
                        bounds.append(Bound((Frame(name, call.depth), *below.chain)))
            found[visit] = max(bounds, key=lambda bound: bound.bytes)
        return found[visit]

    def _targets(self, call: routines.Call, foreign: bool, pointers: set[int]) -> Iterator[int]:
        sort, number = call.target
        if sort == Sort.CONSTANT:
            yield number % 2**32 & ~1
        elif self._calls_back(call.site):
            return
        elif not foreign and number in self._scheme_fields:
            yield from sorted(self._scheme_fields[number])
        elif not foreign and number == _JOB_DERIVE:
            yield from sorted(pointers)
        else:
            place = self._program.image.locate(call.site)
            raise NoBound(f"no bound: {place} calls through a pointer that no linked scheme holds")
