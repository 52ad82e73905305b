"""Read an exported table whose labels were edited, and make the decisions that the edits call for.

Each edited row says that its value has that label. So values that are given one label are joined,
and a value whose label differs from that of its synset's other rows leaves them. A row that was not
edited asks for nothing, whatever has become of its value since the export.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from more_itertools import map_reduce

from synograph.core.errors import ContradictionError, InputError
from synograph.core.properties import PropertyName, not_mined
from synograph.core.spreadsheets import plain_cell
from synograph.core.synsets import Synset, Value, commonest_first
from synograph.curation.transaction import DecisionTransaction, Outcome
from synograph.decisions.decision import MAX_TEXT_LENGTH, Decision, quoted
from synograph.decisions.kinds.members import Eject, Join
from synograph.decisions.kinds.texts import Label
from synograph.decisions.proposal import Curator, Proposal
from synograph.graph.database import Database, Transaction
from synograph.graph.properties import require_property
from synograph.ingest.tables.named import NamedRow, read_table

COLUMNS = ("property", "value", "label")
OPTIONAL = ("synset", "language", "generated", "exported_label")


def import_labels(database: Database, path: Path, curator: Curator) -> tuple[list[Outcome], int]:
    """All of the edits or none. Also counts the unedited rows whose labels are out of date."""
    tables: dict[PropertyName, list[NamedRow]] = defaultdict(list)
    found = read_table(path, COLUMNS, OPTIONAL)
    for name, rows in map_reduce(found, lambda row: plain_cell(row.cells["property"])).items():
        leader = require_property(database, name)
        tables[PropertyName(leader.iri, leader.name)] += rows

    def work(transaction: Transaction) -> tuple[list[Outcome], int]:
        outcomes, outdated = [], 0
        for property in sorted(tables, key=lambda each: each.iri):
            change = DecisionTransaction(transaction, [property.iri])
            if not change.synsets(property.iri):
                raise not_mined(property.name)
            edits = Relabelling(Sheet(path, tables[property], change, property.iri), curator)
            outdated += edits.outdated
            # In two steps, because which labels are needed shows only once the values have moved.
            if moved := change.decide(property, edits.moves, curator):
                outcomes.append(moved)
                change = DecisionTransaction(transaction, [property.iri])
            labels = partial(edits.labels, synsets=change.synsets(property.iri))
            if labelled := change.decide(property, labels, curator):
                outcomes.append(labelled)
        return outcomes, outdated

    return database.transact(work)


@dataclass
class Row:
    line: int
    text: str
    label: str
    exported: str | None  # the label before any edit, if that is known
    synset: str  # the id in the row, if any
    values: list[Value]  # those that it may mean
    is_generated: bool


class Sheet:
    """One property's rows, beside its synsets as they are now."""

    def __init__(
        self, path: Path, rows: Iterable[NamedRow], change: DecisionTransaction, iri: str
    ) -> None:
        self.path, self._change, self._iri = path, change, iri
        self.synsets = {synset.id: synset for synset in change.synsets(iri)}
        self.owners = {value.key: each for each in self.synsets.values() for value in each.members}
        members = (value for synset in self.synsets.values() for value in synset.members)
        self._values = map_reduce(members, lambda value: plain_cell(value.iri or value.text))
        self._labels = map_reduce(Label.among(change.standing(iri)), lambda d: d.value_keys()[0])
        read = list(map(self._row, rows))
        for fellows in map_reduce(read, self._synset_id).values():
            if unknown := [row for row in fellows if row.exported is None]:
                exported = self._guess_exported(fellows)
                for row in unknown:
                    row.exported = exported
        # Generated expressions follow their values.
        self.rows = [row for row in read if not row.is_generated]

    def label_of(self, value: Value) -> str:
        return plain_cell(self.owners[value.key].label)

    def has_moved(self, row: Row) -> bool:
        return bool(row.synset) and any(self.owners[v.key].id != row.synset for v in row.values)

    def labelling(self, synset: Synset) -> list[Label]:
        """The decisions that have labelled it."""
        return [label for value in synset.members for label in self._labels.get(value.key, ())]

    def _row(self, row: NamedRow) -> Row:
        cells = row.cells
        text, label = plain_cell(cells["value"]), plain_cell(cells["label"])
        values = self._values.get(text, [])
        values = [each for each in values if each.language == cells["language"]] or values
        values = [each for each in values if self.owners[each.key].id == cells["synset"]] or values
        values = [each for each in values if self.label_of(each) == label] or values
        exported, is_generated = plain_cell(cells["exported_label"]), cells["generated"].casefold()
        return Row(
            row.line, text, label, exported or None, cells["synset"], values, is_generated == "true"
        )

    def _synset_id(self, row: Row) -> str:
        return row.synset or (self.owners[row.values[0].key].id if row.values else "")

    def _guess_exported(self, rows: Sequence[Row]) -> str | None:
        """The rows of one synset were exported with one label. A row that still has that label
        shows it: it is one that the synset has, or has had."""
        said = Counter(row.label for row in rows)
        synset = self.synsets.get(self._synset_id(rows[0]))
        if synset and plain_cell(synset.label) in said:
            return plain_cell(synset.label)
        if not (values := [value for row in rows for value in row.values]):
            return None
        head = min(values, key=commonest_first)
        former = {self._mined_labels[head.key]}
        former.update(plain_cell(each.text) for each in self.labelling(self.owners[head.key]))
        return next((label for label, _ in said.most_common() if label in former), None)

    @cached_property
    def _mined_labels(self) -> dict[str, str]:
        groups = self._change.mined(self._iri).groups
        return {value.key: plain_cell(group.label) for group in groups for value in group.members}


class Relabelling:
    """Of one property. It is refused unless every edited row can be matched with certainty."""

    def __init__(self, sheet: Sheet, curator: Curator) -> None:
        self._sheet, self._curator = sheet, curator
        self._labelled = map_reduce(sheet.synsets.values(), lambda synset: plain_cell(synset.label))
        self._wanted: dict[str, str] = {}  # labels by key
        self._rows: dict[str, Row] = {}  # by key
        # A spreadsheet may have changed the value of a row that nobody edited: 007 to 7.
        unedited = [row for row in sheet.rows if row.label == row.exported and row.values]
        self.outdated = sum(sheet.label_of(row.values[0]) != row.label for row in unedited)
        for row in unedited:
            for value in () if sheet.has_moved(row) else row.values:
                self._want(value, sheet.label_of(value), row)
        renamed = self._renamed(unedited)
        for row in sheet.rows:
            if row.label != row.exported:
                self._take_edit(row, renamed.get(row.label, row.label))
        self._touched = {
            sheet.owners[key].id: sheet.owners[key]
            for key, label in self._wanted.items()
            if label != plain_cell(sheet.owners[key].label)
        }

    def moves(self, proposal: Proposal) -> list[Decision]:
        """The ejections and joins that bring together the values of each label."""
        decisions: list[Decision] = []
        joining: dict[str, list[str]] = defaultdict(list)  # names of values or synsets, by label
        for synset in self._touched.values():
            (label, staying), *leaving = self._parts(synset)
            if label != plain_cell(synset.label):
                self._refuse_conflict(synset, self._rows[staying[0].key])
                joining[label].append(staying[0].key if leaving else synset.id)
            for other, values in leaving:
                decisions += (Eject.propose(proposal, v.key, staying[0].key) for v in values)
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
                one, other, *_ = sorted(self._rows[key].line for key in labels.values())
                raise self._error(other, f"It cannot be parted from the value on line {one}.")
            if labels and plain_cell(synset.label) not in labels:
                decisions.append(Label.propose(proposal, keys[0], self._wanted[keys[0]]))
        return decisions

    def _renamed(self, unedited: Sequence[Row]) -> dict[str, str]:
        """What the labels in the sheet are now. An edit to one of them means that synset."""
        renamed = {}
        for label, rows in map_reduce(unedited, lambda row: row.label).items():
            rows = [row for row in rows if not self._sheet.has_moved(row)] or rows
            now = {self._sheet.label_of(row.values[0]) for row in rows}
            if len(now) == 1:
                renamed[label] = now.pop()
        return renamed

    def _take_edit(self, row: Row, label: str) -> None:
        text = quoted(row.text)
        if not row.values:
            raise self._error(row.line, f"There is no value {text}. Was it changed?")
        if any(self._sheet.label_of(value) != label for value in row.values):
            if self._sheet.has_moved(row):
                raise self._error(row.line, f"{text} is not in that synset now. Export again.")
            if len({self._sheet.owners[value.key].id for value in row.values}) > 1:
                message = "Several synsets have that value. Keep the column `synset`."
                raise self._error(row.line, message)
            if not 0 < len(label) <= MAX_TEXT_LENGTH:
                raise self._error(row.line, f"A label has from 1 to {MAX_TEXT_LENGTH} characters.")
        for value in row.values:
            self._want(value, label, row)

    def _want(self, value: Value, label: str, row: Row) -> None:
        first = self._rows.setdefault(value.key, row)
        if self._wanted.setdefault(value.key, label) != label:
            message = f"Line {first.line} gives {quoted(row.text)} another label."
            raise self._error(row.line, message)

    def _refuse_conflict(self, synset: Synset, row: Row) -> None:
        """The sheet renames a synset whose label its author may never have seen."""
        now = plain_cell(synset.label)
        if self._curator.is_replacing or row.exported == now:
            return
        setting = [each for each in self._sheet.labelling(synset) if plain_cell(each.text) == now]
        by = f" through {setting[-1].citation()}" if setting else ""
        if row.exported is not None:
            cause = f"since the export it has become {quoted(now)}{by}"
        elif any(each.author != self._curator.name for each in setting):
            cause = (
                f"it is {quoted(now)}{by}, and the file does not show that it was exported later"
            )
        else:
            return
        raise ContradictionError(
            f"{self._sheet.path}, line {row.line}: The label is edited to {quoted(row.label)}, "
            f"but {cause}. Export a fresh csv, or give --replace to have the file's label."
        )

    def _parts(self, synset: Synset) -> list[tuple[str, list[Value]]]:
        """Its listed values by label. First come those that stay, and with them go the unlisted."""
        listed = (value for value in synset.members if value.key in self._wanted)
        parts = map_reduce(listed, lambda value: self._wanted[value.key])
        own = plain_cell(synset.label)
        return sorted(parts.items(), key=lambda part: (part[0] != own, commonest_first(part[1][0])))

    def _holder(self, label: str) -> list[str]:
        """The synset that has the label and keeps it, if there is one."""
        names = []
        for synset in self._labelled.get(label, ()):
            if synset.id not in self._touched:
                names.append(synset.id)
            elif staying := dict(self._parts(synset)).get(label):
                names.append(staying[0].key)
        if len(names) > 1:
            raise InputError(
                f"{self._sheet.path}: several synsets are labelled {quoted(label)}. "
                "Join or rename them first."
            )
        return names

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self._sheet.path}, line {line}: {message}")
