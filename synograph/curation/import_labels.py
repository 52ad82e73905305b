"""Read an exported table whose labels were edited, and propose the decisions that make it true.

Each row says that its value has that label. So values that are given one label are joined, and a
value whose label differs from that of its synset's other rows leaves them. The rows of
generated expressions are passed over, since those follow their values.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from synograph.core.errors import InputError
from synograph.core.synsets import Synset, Value, commonest_first
from synograph.decisions.decision import MAX_TEXT_LENGTH, Decision, quoted
from synograph.decisions.kinds.members import Eject, Join
from synograph.decisions.kinds.texts import Label
from synograph.decisions.proposal import Proposal
from synograph.ingest.tables.named import NamedRow, read_table

COLUMNS = ("property", "value", "label")
OPTIONAL = ("synset", "language", "generated")

# The csv export keeps a spreadsheet from taking a cell for a formula with an apostrophe.
_GUARD = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?=[\s"\x00]*[-=+@－＝＋＠])""")


def read_rows(path: Path) -> dict[str, list[NamedRow]]:
    """By the name of their property."""
    rows = defaultdict(list)
    for row in read_table(path, COLUMNS, OPTIONAL):
        rows[_plain(row.cells["property"])].append(row)
    return rows


def _plain(text: str) -> str:
    """What survives the export, a spreadsheet and the reader."""
    return _GUARD.sub("", text.strip()).strip().replace("\r\n", "\n")


class Relabelling:
    """Of one property. It is refused unless every edited row can be matched with certainty."""

    def __init__(self, path: Path, rows: Sequence[NamedRow], synsets: Sequence[Synset]) -> None:
        self._path = path
        self._synsets = {synset.id: synset for synset in synsets}
        self._owners = {value.key: synset for synset in synsets for value in synset.members}
        self._values: dict[str, list[Value]] = defaultdict(list)
        self._labelled: dict[str, list[Synset]] = defaultdict(list)
        for synset in synsets:
            self._labelled[_plain(synset.label)].append(synset)
            for value in synset.members:
                self._values[_plain(value.iri or value.text)].append(value)
        self._wanted: dict[str, str] = {}  # labels by key
        self._lines: dict[str, int] = {}
        for row in rows:
            if row.cells["generated"].casefold() != "true":
                self._take(row)
        self._touched = {
            self._owners[key].id: self._owners[key]
            for key, label in self._wanted.items()
            if label != _plain(self._owners[key].label)
        }

    def moves(self, proposal: Proposal) -> list[Decision]:
        """The ejections and joins that bring together the values of each label."""
        decisions: list[Decision] = []
        joining: dict[str, list[str]] = defaultdict(list)  # names of values or synsets, by label
        for synset in self._touched.values():
            (label, staying), *leaving = self._parts(synset)
            if label != _plain(synset.label):
                joining[label].append(staying[0].key if leaving else synset.id)
            for other, values in leaving:
                decisions += (
                    Eject.propose(proposal, value.key, leaving=staying[0].key) for value in values
                )
                joining[other] += (value.key for value in values)
        for label, names in joining.items():
            if len(together := [*self._holder(label), *names]) > 1:
                decisions.append(Join.propose(proposal, *together))
        return decisions

    def labels(self, proposal: Proposal, synsets: Sequence[Synset]) -> list[Decision]:
        """For the synsets as the moves have left them, whose labels may have changed with that."""
        decisions: list[Decision] = []
        for synset in synsets:
            keys = [value.key for value in synset.members if value.key in self._wanted]
            labels = {self._wanted[key]: key for key in keys}
            if len(labels) > 1:
                one, other, *_ = sorted(self._lines[key] for key in labels.values())
                raise self._error(other, f"It cannot be parted from the value on line {one}.")
            if labels and _plain(synset.label) not in labels:
                decisions.append(Label.propose(proposal, keys[0], self._wanted[keys[0]]))
        return decisions

    def _take(self, row: NamedRow) -> None:
        text, label = _plain(row.cells["value"]), _plain(row.cells["label"])
        exported = self._synsets.get(row.cells["synset"])
        values = self._values.get(text, [])
        values = [each for each in values if each.language == row.cells["language"]] or values
        values = [each for each in values if self._owners[each.key] is exported] or values
        owners = {self._owners[value.key].id: self._owners[value.key] for value in values}
        unedited = [each for each in values if _plain(self._owners[each.key].label) == label]
        if unedited:
            values = unedited
        elif exported and _plain(exported.label) == label:
            return  # unedited too, though a spreadsheet has changed its value: 007 to 7
        elif not values:
            raise self._error(row.line, f"There is no value {quoted(text)}. Was it changed?")
        elif row.cells["synset"] and list(owners) != [row.cells["synset"]]:
            raise self._error(row.line, f"{quoted(text)} is not in that synset now. Export again.")
        elif len(owners) > 1:
            raise self._error(
                row.line, "Several synsets have that value. Keep the column `synset`."
            )
        elif not 0 < len(label) <= MAX_TEXT_LENGTH:
            raise self._error(row.line, f"A label has from 1 to {MAX_TEXT_LENGTH} characters.")
        for value in values:
            if self._wanted.setdefault(value.key, label) != label:
                line = self._lines[value.key]
                raise self._error(row.line, f"Line {line} gives {quoted(text)} another label.")
            self._lines.setdefault(value.key, row.line)

    def _parts(self, synset: Synset) -> list[tuple[str, list[Value]]]:
        """Its listed values by label. First come those that stay, and with them go the unlisted."""
        parts = defaultdict(list)
        for value in synset.members:
            if value.key in self._wanted:
                parts[self._wanted[value.key]].append(value)
        own = _plain(synset.label)
        return sorted(parts.items(), key=lambda part: (part[0] != own, commonest_first(part[1][0])))

    def _holder(self, label: str) -> list[str]:
        """The synset that has the label and keeps it, if there is one."""
        names = []
        for synset in self._labelled[label]:
            if synset.id not in self._touched:
                names.append(synset.id)
            elif staying := dict(self._parts(synset)).get(label):
                names.append(staying[0].key)
        if len(names) > 1:
            raise InputError(
                f"{self._path}: several synsets are labelled {quoted(label)}. "
                "Join or rename them first."
            )
        return names

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self._path}, line {line}: {message}")
