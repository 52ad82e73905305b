"""What is to change in a table, whatever it was saved as."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from synograph.core.facts import Fact
from synograph.ingest.tables.layout import LINK_MARKUP, Layout, text_of
from synograph.ingest.tables.rows import Row
from synograph.normalize.writers.writer import PART_SEPARATOR, Replacements, clean_name


def value_of(property: str, written: str) -> Fact:
    """With the spaces that its cell has around it, but without markup."""
    has_markup = "<a>" in written
    return Fact("", property, LINK_MARKUP.sub(r"\1", written.strip()) if has_markup else written)


@dataclass(frozen=True)
class Edits:
    layout: Layout
    replacements: Replacements
    columns: Collection[int]  # that hold a value to replace
    beside: Collection[int]  # these columns stay, and each gets a clean one
    made: Counter[Fact] = field(default_factory=Counter)  # each format counts what it has written

    def is_data(self, row: Row) -> bool:
        return bool(row.cells) and isinstance(self.layout.as_data(row), Row)

    def due(self, row: Row) -> dict[int, Fact]:
        """The values to replace in a row of data, by column."""
        layout, due = self.layout, {}
        for at in self.columns:
            if row.cell(at):
                name = layout.name(at) if layout.property is None else text_of(row, layout.property)
                if (value := value_of(name, row.written[at])) in self.replacements:
                    due[at] = value
        return due

    def text(self, value: Fact) -> str:
        """What replaces the value within one cell."""
        return PART_SEPARATOR.join(self.replacements[value])

    def texts(self, value: Fact) -> Sequence[str]:
        """One for each row that takes the place of the value's. Only triples can gain rows."""
        return [self.text(value)] if self.layout.property is None else self.replacements[value]

    def headings(self, row: Row) -> dict[int, str] | None:
        """The new columns' cells, if the row is of the header. A name goes beside the old one."""
        header = self.layout.header
        cells = row.without_merged().cells
        if cells not in self.layout.header_cells:
            return None

        def home(column: int) -> Sequence[str]:
            name = self.layout.name(column)
            named = (each for each in header.rows if each.cell(column - header.shift) == name)
            return next(named, header.rows[-1]).cells

        return {at: name if home(at) == cells else "" for at, name in self.new_names.items()}

    @cached_property
    def new_names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        for at in sorted(self.beside):
            taken = (*self.layout.header.names, *names.values())
            names[at] = clean_name(self.layout.name(at), taken)
        return names
