"""The bench of Lithe: select, build, run, parse, store, report."""

import pkgutil

# pqm4's own mupq is a folder with no __init__.py, which this package would hide from its scripts.
__path__ = pkgutil.extend_path(__path__, __name__)
