"""Each value with its label, so that a later table gets the same labels."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from more_itertools import map_reduce

from synograph.core.facts import Fact, value_key
from synograph.core.spreadsheets import plain_cell, write_for_spreadsheet
from synograph.core.synsets import Group, Link, Value, commonest_first
from synograph.ingest.tables.named import NamedRow, read_table
from synograph.mining.pipeline import Mined
from synograph.normalize.changes import Change
from synograph.normalize.columns import Column
from synograph.normalize.replacements import mined_value

# `synograph export csv` has these too.
COLUMNS, OPTIONAL = ("property", "value", "label"), ("count", "placeholder", "generated")
REASON = ("mapping",)


class Entry(NamedTuple):
    property: str
    value: str
    label: str
    facts: int
    placeholder: bool


def mapping_of(columns: Sequence[Column], changes: Sequence[Change]) -> Iterator[Entry]:
    labels = {(each.property, each.value.strip()): each.label for each in changes if each.label}
    for column in columns:
        missing = {m.text for each in column.synsets if each.placeholder for m in each.members}
        counts = Counter[tuple[str, str]]()
        for value, count in column.values.items():
            counts[value.property, value.lexical.strip()] += count
        for (name, text), count in counts.most_common():
            yield Entry(name, text, labels.get((name, text), text), count, text in missing)


def write_mapping(entries: Iterable[Entry], file: TextIO) -> None:
    write_for_spreadsheet([(*COLUMNS, *OPTIONAL[:2]), *entries], file)


def read_mapping(path: Path) -> list[Entry]:
    rows = read_table(path, COLUMNS, OPTIONAL)
    return [_entry(row) for row in rows if row.cells["generated"].casefold() != "true"]


def as_mined(property: str, entries: Iterable[Entry]) -> Mined:
    """The values of one label are a group, which has the label too unless it is another's value."""
    values = {
        each.value: (each, mined_value(Fact("", property, each.value), each.facts))
        for each in entries
    }
    groups: list[Group] = []
    links: list[Link] = []
    for label, own in map_reduce(values.values(), lambda pair: pair[0].label).items():
        members = sorted((value for _, value in own), key=commonest_first)
        if label not in values:
            members.append(Value(value_key(Fact("", property, label)), label, 0))
        groups.append(Group(label, "", 1.0, own[0][0].placeholder, tuple(members), ()))
        links += (Link(each.key, members[0].key, 1.0, REASON) for each in members[1:])
    return Mined(groups, links)


def _entry(row: NamedRow) -> Entry:
    property, value, label = (plain_cell(row.cells[name]) for name in COLUMNS)
    count, is_missing = row.cells["count"], row.cells["placeholder"].casefold() == "true"
    return Entry(
        property, value, label or value, int(count) if count.isdecimal() else 1, is_missing
    )
