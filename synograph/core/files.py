"""Read and write the files that users name, compressed or not."""

import os
import stat
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from xopen import xopen

from synograph.core.errors import InputError

MAX_SMALL_BYTES = 200_000_000  # of a file that is held in memory


class EncodingError(InputError):
    """A file is not text in the encoding that it was read in."""


def not_utf8(path: Path) -> EncodingError:
    return EncodingError(f"{path} is not UTF-8 text. Save it as UTF-8.")


def check_small(path: Path) -> None:
    try:
        size = path.stat().st_size
        if path.is_dir() or size:  # opening an empty pipe would wait
            path.open("rb").close()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if size > MAX_SMALL_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_SMALL_BYTES // 10**6} MB.")


def read_text(path: Path) -> str:
    """The whole of a file that the user named."""
    check_small(path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise not_utf8(path) from None


def open_unnamed(path: Path) -> IO[bytes]:
    """By descriptor, so that xopen judges by the content and not by the name."""
    return os.fdopen(os.open(path, os.O_RDONLY), "rb")


def private(path: str, flags: int) -> int:
    """An `opener` for a file that only its owner may read, even if it was there before."""
    descriptor = os.open(path, flags, 0o600)
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        with suppress(OSError):  # a file system without permissions
            os.fchmod(descriptor, 0o600)
    return descriptor


def read_lines(path: Path, longest: int, encoding: str = "utf-8-sig") -> Generator[str, None, None]:
    try:
        with xopen(path, "rt", encoding=encoding, threads=0) as file:
            for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
                if len(line) > longest:
                    raise InputError(f"{path}, line {number}: longer than {longest:,} characters.")
                if "\0" in line:
                    raise UnicodeError
                yield line.rstrip()
    except UnicodeError:
        raise not_utf8(path) from None
    except InputError:
        raise
    except Exception as error:  # each of xopen's decompressors has errors of its own
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {cause}.") from error


@contextmanager
def replacing(path: Path, origin: Path | None = None) -> Iterator[Path]:
    """A draft that takes the file's place once it is whole. A link to the file stays a link.

    It keeps the old file's permissions, but is open to no one who cannot read `origin`.
    """
    target = path.resolve()
    draft = target.with_name(f".draft.{path.name}")  # the same suffix, for xopen
    try:
        draft.unlink(missing_ok=True)
        models = [each.stat() for each in (target, origin) if each and each.exists()]
        if models:
            _create_like(draft, models, is_new=not target.exists())
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _create_like(path: Path, models: Sequence[os.stat_result], is_new: bool) -> None:
    """An empty file that grants others only what each of the models grants them."""
    mode = stat.S_IMODE(models[0].st_mode)
    if is_new:
        path.touch()  # only to learn what the umask allows
        mode = stat.S_IMODE(path.stat().st_mode)
        path.unlink()
    path.touch(0o600, exist_ok=False)  # whoever opens it while it is empty could read it later
    if path.stat().st_gid != models[0].st_gid:
        with suppress(OSError):
            os.chown(path, -1, models[0].st_gid)
    for model in models:
        others = model.st_mode & 0o007
        group = model.st_mode & 0o070 if model.st_gid == path.stat().st_gid else others << 3
        mode &= 0o700 | group | others
    path.chmod(mode)
