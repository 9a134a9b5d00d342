"""Reads one folder or file of pqm4's, and stores what it holds."""

from pathlib import Path

from mupq.base.errors import LitheError
from mupq.results import store
from mupq.results.imports import folders, sheet


def take(path: Path, folder: Path, platform: str, mhz: int, *, pool: bool) -> list[str]:
    """Returns the complaints."""
    try:
        found = folders.read(path, pool=pool) if path.is_dir() else sheet.read(path)
    except (LitheError, OSError) as error:
        return [str(error)]
    results = found.results(path, platform, mhz)
    if not results:
        sought = "KIND/crypto_*/SCHEME/IMPL/TIME" if path.is_dir() else "pqm4's tables as CSV"
        return [*found.complaints, f"{path}: no results; expected {sought}"]
    for result in results:
        store.save(folder, result)
    print(f"{path}: stored {len({r.target for r in results})} implementations in {folder}")
    return found.complaints
