"""What `normalize` did to each distinct value and why, and what it was not sure enough to do."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import TextIO

from synograph.core.spreadsheets import write_for_spreadsheet


@dataclass(frozen=True)
class Change:
    property: str  # as the source names it
    value: str
    label: str  # what was written in its place; empty if it fits none of the user's categories
    count: int
    reason: str
    confidence: float


@dataclass(frozen=True)
class SuggestedChange:
    """The result still has `value`. With yes or no under `accept`, this can be given back."""

    property: str
    value: str
    suggestion: str
    count: int
    probability: float
    reasons: str
    accept: str = ""


Record = Change | SuggestedChange


def write_records(kind: type[Record], records: Iterable[Record], file: TextIO) -> None:
    header = [field.name for field in fields(kind)]
    write_for_spreadsheet([header, *map(astuple, records)], file)
