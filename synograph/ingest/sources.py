"""Turn what the user names into files on disk."""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from tempfile import mkdtemp
from typing import Literal
from urllib.parse import unquote, urlsplit
from zipfile import BadZipFile, ZipFile

from filelock import FileLock, Timeout

from synograph.core.elements import is_address
from synograph.core.errors import DownloadError, InputError, StoreError
from synograph.core.progress import Progress
from synograph.ingest.options import format_named

Source = str | os.PathLike[str]

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".bzip2", ".gzip", ".xz", ".zst", ".zstd")
SILENCE_SECONDS = 60
DOWNLOAD_CHUNK = 1 << 20


@dataclass(frozen=True)
class SourceFile:
    name: str  # for messages
    path: Path
    file_name: str = ""  # the original's, which may tell the format
    url: str = ""

    @property
    def suffix(self) -> str:
        """The one before that of the compression."""
        name = PurePath(self.file_name.lower())
        return PurePath(name.stem).suffix if self.is_named_archive else name.suffix

    @property
    def is_named_archive(self) -> bool:
        return self.file_name.lower().endswith(COMPRESSION_SUFFIXES)

    @property
    def changeset_part(self) -> str:
        """Which of the four files of a DBpedia Live changeset it is named as, if any."""
        named = re.match(r"\d+\.(clear|removed|added|reinserted)\.nt\b", self.file_name)
        return named[1] if named else ""

    @cached_property
    def binary_format(self) -> Literal["xlsx", "parquet"] | None:
        """By its content, whatever its name."""
        if not self.path.is_file():
            return None
        with self.path.open("rb") as file, suppress(BadZipFile):
            start = file.read(5)
            if start.startswith(b"PK\x03\x04") and "xl/workbook.xml" in ZipFile(file).namelist():
                return "xlsx"
        return "parquet" if re.match(rb"PAR1[\x00-\x08\x0e-\x1f]", start) else None

    def blank_node(self, label: str) -> str:
        """Differs from every other file's, and is the same on every load of this one."""
        return f"_:{self.digest}-{label}"

    @cached_property
    def digest(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    @property
    def base_iri(self) -> str:
        """For relative IRIs. A local path would make the facts depend on where the file lies."""
        return self.url or "file:///"


def plain_name(file_name: str) -> str:
    """Without the suffixes of its format and compression, which a table may change."""
    name = file_name
    while (suffix := PurePath(name).suffix) and (
        format_named(suffix) or suffix.lower() in (*COMPRESSION_SUFFIXES, ".txt")
    ):
        name = name.removesuffix(suffix)
    return name


def gather(sources: Sequence[Source], scratch: Path, progress: Progress) -> Iterator[SourceFile]:
    """Every path is checked before the first file is given. A stream is copied when it is due."""
    given = (_saved(each, scratch) if is_in_memory(each) else each for each in sources)
    named = [each for source in given for each in _expand(source, progress)]
    for source in named:
        if isinstance(source, Path) and source.is_file():
            yield SourceFile(str(source), source, source.name)
            continue
        copy = scratch / "stream"
        if isinstance(source, str) and source != "-":
            yield _download(source, copy, progress)
        else:
            yield _drain(source, copy, progress)
        copy.unlink()


def is_in_memory(source: object) -> bool:
    return not isinstance(source, str | os.PathLike)


def _saved(table: object, scratch: Path) -> Path:
    from synograph.ingest.frames import Frame  # late: it brings narwhals

    return Frame(table).saved(Path(mkdtemp(dir=scratch)))


def _expand(source: Source, progress: Progress) -> Sequence[str | Path]:
    if isinstance(source, str) and (
        source == "-" or source.lower().startswith(("http://", "https://"))
    ):
        return [source]
    if is_address(source):  # it may hold a password, so the message leaves it out
        raise InputError("This takes a file, and not the address of a Neo4j graph.")
    path = Path(source)
    if not source or not os.access(path, os.R_OK):
        raise InputError(f"There is no file {source} that can be read.")
    return _dumps_in(path, progress) if path.is_dir() else [path]


def _dumps_in(folder: Path, progress: Progress) -> list[Path]:
    dumps = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_dir() or any(part.startswith((".", "~$")) for part in parts):  # ~$: Excel's lock
            continue
        suffix = SourceFile("", path, path.name).suffix
        is_notice = path.name.lower().startswith(("readme", "licen"))
        if format_named(suffix) or (suffix == ".txt" and not is_notice):
            dumps.append(path)
        else:
            progress.note(f"Left out {path}: its name is not that of a dump.")
    if not dumps:
        raise InputError(f"The folder {folder} holds no file with the name of a dump.")
    live = {SourceFile("", path, path.name).changeset_part for path in dumps}
    if live & {"clear", "removed"} and live & {"added", "reinserted"}:
        raise InputError(
            f"The folder {folder} holds DBpedia Live's changesets. For each in turn, load its "
            ".clear and .removed files with --remove, and then its .added and .reinserted files."
        )
    return dumps


def _drain(pipe: str | Path, copy: Path, progress: Progress) -> SourceFile:
    name = "standard input" if pipe == "-" else str(pipe)
    with progress.task(f"Waiting for {name}"), copy.open("wb") as target:
        if isinstance(pipe, Path):
            with pipe.open("rb") as stream:
                shutil.copyfileobj(stream, target)
        else:
            shutil.copyfileobj(sys.stdin.buffer, target)
    return SourceFile(name, copy)


def _download(url: str, copy: Path, progress: Progress) -> SourceFile:
    import requests  # late: most loads download nothing

    try:
        with requests.get(url, stream=True, timeout=SILENCE_SECONDS) as response:
            # A login or a signed query must reach neither messages nor the store.
            parts = urlsplit(requests.utils.requote_uri(url))
            public = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
            if not response.ok:
                raise DownloadError(f"{public} answered {response.status_code} {response.reason}.")
            size = response.headers.get("Content-Length", "")
            with (
                progress.task(
                    f"Downloading {public}", int(size) if size.isdigit() else None
                ) as got,
                copy.open("wb") as target,
            ):
                for chunk in response.iter_content(DOWNLOAD_CHUNK):
                    got(target.write(chunk))
    except (requests.RequestException, ValueError) as error:
        cause = re.sub(r"\?\S+|[^\s/]+@", "", str(error))
        raise DownloadError(f"A download failed or was cut short: {cause}") from None
    return SourceFile(public, copy, unquote(parts.path).rpartition("/")[2], public)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder is locked while in use, so one that is not locked was left by a killed load."""
    parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(parent / "sweep.lock"):
        for other in parent.glob("load-*"):
            with suppress(Timeout, FileNotFoundError), FileLock(other / "lock", blocking=False):
                shutil.rmtree(other, ignore_errors=True)
        folder = Path(tempfile.mkdtemp(prefix="load-", dir=parent))
        held = FileLock(folder / "lock").acquire()
    with held:
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch(cache: Path) -> Iterator[Path]:
    """Room on disk for one load."""
    try:
        with scratch_folder(cache / "scratch") as folder:
            yield folder
    except OSError as error:
        raise StoreError(
            f"Cannot work in {cache}: {error}. Make room, or move it with --cache."
        ) from error
