"""What `normalize` did to each distinct value, and why."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import TextIO

from synograph.export.rows import write_for_spreadsheet


@dataclass(frozen=True)
class Change:
    property: str  # as the source names it
    value: str
    label: str  # what was written in its place; empty if it fits none of the user's categories
    count: int
    reason: str
    confidence: float


def write_changes(changes: Iterable[Change], file: TextIO) -> None:
    header = [field.name for field in fields(Change)]
    write_for_spreadsheet([header, *map(astuple, changes)], file)
