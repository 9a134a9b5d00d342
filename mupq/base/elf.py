"""Reads a linked program for a 32-bit core: its bytes, its symbols and its sizes."""

import bisect
import functools
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.base.errors import LitheError


@dataclass(frozen=True)
class Segment:
    stored_at: int
    runs_at: int
    data: bytes
    size: int  # at run time, with the zeroed part
    writable: bool
    file_offset: int


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int  # for a function, without the Thumb bit
    size: int
    kind: str  # "function", "object", "constant" or "other"


_KINDS = {"STT_FUNC": "function", "STT_OBJECT": "object"}


class Elf:
    failure: ClassVar[type[LitheError]] = LitheError
    machines: ClassVar[dict[str, str]] = {"EM_ARM": "Arm", "EM_RISCV": "RISC-V"}

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        try:
            self.file = ELFFile(io.BytesIO(self.path.read_bytes()))
            linked = self.file["e_type"] == "ET_EXEC" and self.file.elfclass == 32
            if not linked or self.file["e_machine"] not in self.machines:
                cores = " or ".join(self.machines.values())
                raise self.failure(f"{path} is not a linked program for 32-bit {cores}")
            self.segments = self._segments()
            self._read_symbols()
        except OSError as error:
            raise self.failure(f"cannot read {path}: {error.strerror}") from None
        except ELFError as error:
            raise self.failure(f"{path} is not a usable ELF file: {error}") from None

    def _segments(self) -> list[Segment]:
        # By section, since a segment may also span the file's headers and padding.
        loads, found = list(self.file.iter_segments("PT_LOAD")), []
        for section in self.file.iter_sections():
            owner = next((load for load in loads if load.section_in_segment(section)), None)
            flags, address, size = section["sh_flags"], section["sh_addr"], section["sh_size"]
            if owner is not None and flags & SH_FLAGS.SHF_ALLOC and size:
                data = b"" if section["sh_type"] == "SHT_NOBITS" else section.data()
                stored_at = owner["p_paddr"] + address - owner["p_vaddr"]
                writable = bool(flags & SH_FLAGS.SHF_WRITE)
                found.append(
                    Segment(stored_at, address, data, size, writable, section["sh_offset"])
                )
        if not found:
            raise self.failure(f"{self.path} holds nothing to load")
        return found

    def _read_symbols(self) -> None:
        self.table: list[Symbol] = []
        functions, marks = {0: "?"}, []
        for symbol in (s for t in self.file.iter_sections("SHT_SYMTAB") for s in t.iter_symbols()):
            name, info, value = symbol.name, symbol["st_info"], symbol["st_value"]
            section = symbol["st_shndx"]
            if name[:2] in ("$t", "$d"):
                marks.append((value & ~1, name[1] == "t", section))
            if name[:1] in ("", "$") or section == "SHN_UNDEF" or info["type"] == "STT_FILE":
                continue
            kind = _KINDS.get(info["type"], "constant" if section == "SHN_ABS" else "other")
            if kind == "function":
                value &= ~1
                if value not in functions or info["bind"] == "STB_GLOBAL":
                    functions[value] = name
            self.table.append(Symbol(name, value, symbol["st_size"], kind))
        # Global symbols come last, and so win.
        self._named = {symbol.name: symbol for symbol in self.table}
        self.symbols = {name: symbol.address for name, symbol in self._named.items()}
        self.starts = sorted(functions)
        self.functions = [functions[start] for start in self.starts]
        # The symbols $t and $d mark where Thumb code and data begin. Debug sections have them too.
        with_code = {section for _, is_code, section in marks if is_code}
        self.marks = sorted((at, is_code) for at, is_code, section in marks if section in with_code)

    def symbol(self, name: str) -> Symbol:
        if name not in self._named:
            raise self.failure(f"{self.path} has no symbol '{name}'")
        return self._named[name]

    def segment_at(self, address: int) -> Segment | None:
        return next((s for s in self.segments if 0 <= address - s.runs_at < s.size), None)

    def read(self, address: int, size: int) -> bytes:
        """Fewer bytes if a section ends first, and none where nothing is linked."""
        segment = self.segment_at(address)
        at = address - segment.runs_at if segment else 0
        return segment.data[at : at + size] if segment else b""

    def function_index(self, address: int) -> int:
        return bisect.bisect_right(self.starts, address) - 1

    def function_at(self, address: int) -> str | None:
        index = self.function_index(address)
        return self.functions[index] if index and self.segment_at(address) else None

    def locate(self, address: int) -> str:
        """An address for a message, such as "0x08000124 (main+0x10)"."""
        function, start = self.function_at(address), self.starts[self.function_index(address)]
        return f"{address:#010x}" + (f" ({function}+{address - start:#x})" if function else "")

    @functools.cached_property
    def build_id(self) -> str:
        """What the firmware prints after `image`."""
        (note,) = self.file.get_section_by_name(".note.gnu.build-id").iter_notes()
        return str(note["n_desc"])

    @property
    def flash_bytes(self) -> int:
        return sum(len(segment.data) for segment in self.segments)

    @property
    def static_bytes(self) -> int:
        return sum(segment.size for segment in self.segments if segment.writable)

    @property
    def stack(self) -> range:
        return range(*(self.symbol(f"link_stack_{end}").address for end in ("bottom", "top")))

    @property
    def ram(self) -> list[range]:
        """Where its stack and its static data lie."""
        return [
            self.stack,
            *(range(s.runs_at, s.runs_at + s.size) for s in self.segments if s.writable),
        ]

    def with_contents(self, contents: dict[str, bytes]) -> bytes:
        """The file, with these constants filled in."""
        data = bytearray(self.path.read_bytes())
        for name, value in contents.items():
            symbol = self.symbol(name)
            segment = self.segment_at(symbol.address)
            if not segment or len(value) != symbol.size:
                raise self.failure(
                    f"{self.path} has {symbol.size} bytes for {name}, not {len(value)}"
                )
            at = segment.file_offset + symbol.address - segment.runs_at
            data[at : at + symbol.size] = value
        return bytes(data)


class ArmElf(Elf):
    """One whose instructions are to be read or run."""

    machines: ClassVar[dict[str, str]] = {"EM_ARM": "Arm"}

    def is_code(self, address: int) -> bool:
        index = bisect.bisect_right(self.marks, (address, True)) - 1
        return index >= 0 and self.marks[index][1]

    def fp_instructions(self) -> list[int]:
        """The address of every floating-point instruction."""
        found = []
        ends = [at for at, _ in self.marks[1:]] + [1 << 32]
        for (start, is_code), end in zip(self.marks, ends, strict=False):
            code = self.read(start, end - start) if is_code else b""
            halves, i = memoryview(code[: len(code) & ~1]).cast("H"), 0
            while i + 1 < len(halves):
                # FP instructions are those of coprocessors 10 and 11.
                if halves[i] & 0xEC00 == 0xEC00 and halves[i + 1] & 0x0E00 == 0x0A00:
                    found.append(start + 2 * i)
                i += 2 if halves[i] >= 0xE800 else 1
        return found
