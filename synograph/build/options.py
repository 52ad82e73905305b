"""The options of a load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from typing import TypedDict

from synograph.core.errors import InputError
from synograph.ingest.options import ReadOptions

MAX_DROPPED_SHARE = 0.2


class LoadArguments(TypedDict, total=False):
    """The options of `synograph load`, as `load` and `build` take them."""

    remove: bool
    replace: bool
    force: bool
    source: str | None
    format: str | None
    encoding: str
    strict: bool
    rejects: str | PathLike[str] | None
    language: str | None
    only: Sequence[str]
    skip: Sequence[str]
    wide: bool
    row_ids: bool
    shared_ids: bool
    columns: Sequence[str]
    sheet: str | None
    separator: str | None


@dataclass(frozen=True, kw_only=True)
class LoadOptions(ReadOptions):
    remove: bool = False
    replace: bool = False
    force: bool = False
    rejects: str | PathLike[str] | None = None
    source: str | None = None  # its name, in place of the file's
    shared_ids: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.remove and self.replace:
            raise InputError("Give either --remove or --replace.")

    def check_drop(self, dropped: int, stored: int) -> None:
        """For RDF, which comes in several files, of which one is easily forgotten."""
        if dropped > MAX_DROPPED_SHARE * stored and not self.force:
            raise InputError(
                f"--replace would drop {dropped:,} of the store's {stored:,} facts, more than a "
                "fifth. Is a file missing? Nothing was changed; --force drops them."
            )

    def as_flags(self) -> Iterator[str]:
        """Those that would read the same file in the same way."""
        for field in fields(ReadOptions):
            flag, value = f"--{field.name.replace('_', '-')}", getattr(self, field.name)
            if value is True:
                yield flag
            elif field.name == "columns" and value:
                yield from (flag, ",".join(value))
            elif value != field.default:
                for each in [value] if isinstance(value, str) else value:
                    yield from (flag, each)
