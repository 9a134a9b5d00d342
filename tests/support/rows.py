"""The rows of implementations.txt as libraries, each built and started once per process."""

import functools

import pytest

from tests.support import toolchain
from tests.support.api import Library
from tests.support.core import UNDEFINED, CoreLibrary
from tests.support.host import HostLibrary
from tests.support.stubs import Stub

ON_QEMU = ["m0-tiny", "m0-stack", "m3-stack", "m4-boot"]
"""These share their schedules with other rows, and test_qemu.py runs the public vectors on them."""

PAPERS = [impl for impl in toolchain.implementations() if toolchain.column(impl, "set") == "paper"]
"""Variations for the tables of the papers. tests/variants runs a few cases on each."""

ELASTIC = ["elastic", "m4-elastic"]
"""In the least workspace these are the streamed rows. test_elastic.py gives them more."""

_OTHERS = ON_QEMU + ELASTIC + PAPERS
ALL = [impl for impl in toolchain.implementations() if impl not in _OTHERS]
PORTABLE = [impl for impl in ALL if toolchain.is_portable(impl)]
ASSEMBLY = [impl for impl in ALL if impl not in PORTABLE]
EVERY = [*ALL, *(pytest.param(impl, marks=pytest.mark.audit) for impl in _OTHERS)]

AUDIT_ASSEMBLY = [*PORTABLE, *(pytest.param(impl, marks=pytest.mark.audit) for impl in ASSEMBLY)]
"""Every row, for tests that are too long for the simulator to run by default."""


@functools.cache
def shipped(impl: str, stub: Stub | None = None, *, keccak: str | None = None) -> Library:
    """On the simulated core, compiled as for firmware."""
    return CoreLibrary(impl, stub=stub, keccak=keccak)


@functools.cache
def sanitized(impl: str, *, bounds: bool = True, stub: Stub | None = None) -> Library:
    """Under every sanitizer that can run the row, and with its stated bounds asserted."""
    flags = [toolchain.CHECK_BOUNDS] if bounds else []
    if toolchain.is_portable(impl):
        return HostLibrary(impl, flags, stub)
    return CoreLibrary(impl, [*UNDEFINED, *flags], stub)


def library(impl: str, stub: Stub | None = None) -> Library:
    """Portable rows sanitized on the host, and the others as shipped."""
    return sanitized(impl, stub=stub) if toolchain.is_portable(impl) else shipped(impl, stub)
