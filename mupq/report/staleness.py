"""Whether a stored result is still what a run would give."""

import contextlib
import functools

from mupq.base.errors import LitheError
from mupq.catalog import boards, timing
from mupq.images import build, sources
from mupq.results.records import IMPORTED, Result


def _compiler(platform: str) -> tuple[str, str] | None:
    """The name and the identity of today's compiler for a board, if there is one."""
    with contextlib.suppress(LitheError):
        config = build.Config(boards.find(platform).id)
        return config.compiler(), config.toolchain()
    return None


class Today:
    """The tree and the compilers as they are now."""

    def __init__(self) -> None:
        self.source = sources.digest()
        self._compiler = functools.cache(_compiler)

    def change_since(self, result: Result) -> str:
        """What has changed, or nothing. Imported figures never were of this tree."""
        if result.setup.runner == IMPORTED:
            return ""
        if result.setup.modelled and result.setup.model != timing.MODEL:
            return "the timing model has changed"
        if sources.of_target(self.source, result.target) != result.source:
            return "the sources have changed"
        now = sources.read({name for m in result.measurements.values() for name in m.read})
        for measurement in result.measurements.values():
            for name in (name for name, then in measurement.read.items() if now[name] != then):
                return f"{name if name.isprintable() else ascii(name)} has changed"
        # A compiler of another version is another set-up, and makes no row stale.
        found = self._compiler(result.setup.platform) if result.toolchain else None
        if found and found[0] == result.setup.compiler and found[1] != result.toolchain:
            return "another compiler of the same version is in use"
        return ""
