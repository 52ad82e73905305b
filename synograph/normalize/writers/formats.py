"""Choose a file's writer."""

from io import TextIOBase
from pathlib import Path
from typing import IO, Any

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import SourceFile
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.rdf import RdfWriter
from synograph.normalize.writers.tables import TableWriter
from synograph.normalize.writers.writer import Writer

BINARY_SUFFIXES = {".xlsx": "xlsx", ".xlsm": "xlsx", ".parquet": "parquet"}
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")


def file_writer(
    source: SourceFile,
    target: IO[Any],
    options: ReadOptions,
    progress: Progress,
    *,
    beside: bool = False,
) -> Writer:
    """Refuses at once a target, or a wish for new columns, that does not suit the source."""
    _check_target(source, target)
    files = Files(source, target, options, progress)
    if files.format == "table":
        return TableWriter(files)
    if beside:
        raise InputError(f"--beside adds columns to a table, and {source.name} is RDF.")
    return RdfWriter(files)


def _check_target(source: SourceFile, file: IO[Any]) -> None:
    format, suffix = source.binary_format, Path(str(getattr(file, "name", ""))).suffix.lower()
    if suffix in (*BINARY_SUFFIXES, *TEXT_SUFFIXES) and BINARY_SUFFIXES.get(suffix) != format:
        raise InputError(
            f"{source.name} is written back as {format or 'text'}, so the result cannot be named "
            f"{suffix}."
        )
    if {suffix, source.suffix} == {".xlsx", ".xlsm"}:
        raise InputError(
            f"Excel would not open {source.name} under the suffix {suffix}. Keep {source.suffix}."
        )
    if format and (file.isatty() or (isinstance(file, TextIOBase) and not hasattr(file, "buffer"))):
        raise InputError(f"{source.name} is written back as {format}. Name a file for it with -o.")
