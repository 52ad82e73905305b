"""The file that a writer reads, and the one that it writes."""

import shutil
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

from xopen import xopen

from synograph.core.files import open_unnamed
from synograph.core.progress import Progress
from synograph.ingest.blocks import Block, read_blocks
from synograph.ingest.formats import SNIFFED_CHARACTERS, sniff
from synograph.ingest.options import ReadOptions, format_named
from synograph.ingest.sources import SourceFile


@dataclass(frozen=True)
class Files:
    source: SourceFile
    target: IO[Any]
    options: ReadOptions
    progress: Progress

    @cached_property
    def format(self) -> str:
        if self.source.binary_format:
            return "table"
        with closing(read_blocks(self.source, self.options.encoding)) as blocks:
            start = next(blocks, Block("", 1)).text[:SNIFFED_CHARACTERS]
        return format_named(self.options.format or self.source.suffix) or sniff(start)

    def title(self, doing: str) -> str:
        return f"{doing} {self.source.file_name or self.source.name}"

    def blocks(self, doing: str) -> Generator[Block, None, None]:
        with self.progress.task(self.title(doing), self.source.path.stat().st_size) as advance:
            yield from read_blocks(self.source, self.options.encoding, advance)

    def binary_target(self) -> IO[bytes]:
        self.target.flush()
        return getattr(self.target, "buffer", self.target)

    def copy(self) -> None:
        with self.source.path.open("rb") as source:
            shutil.copyfileobj(source, self.binary_target())

    @property
    def has_byte_order_mark(self) -> bool:
        return self._start.startswith(BOM_UTF8)

    @property
    def lost_encoding(self) -> list[str]:
        """Text is always written as UTF-8."""
        is_utf16 = self._start.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        name = "utf-16" if is_utf16 else lookup(self.options.encoding).name
        return [] if name in ("utf-8", "utf-8-sig", "ascii") else [f"its encoding ({name})"]

    @cached_property
    def _start(self) -> bytes:
        with open_unnamed(self.source.path) as raw, xopen(raw, "rb", threads=0) as plain:
            return plain.read(3)
