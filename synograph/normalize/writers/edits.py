"""What is to change in a table, whatever it was saved as."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from synograph.core.facts import Fact
from synograph.ingest.tables.layout import Layout
from synograph.ingest.tables.rows import Row
from synograph.normalize.writers.rdf import Replace

PART_SEPARATOR = "; "


def cell_facts(layout: Layout, row: Row) -> dict[int, Fact]:
    """By column, without a subject. A value has the spaces around it that its cell has."""
    return {
        at: Fact("", property, row.written[at] if value == row.cells[at] else value)
        for at, (property, value) in layout.values(row).items()
    }


@dataclass(frozen=True)
class Edits:
    layout: Layout
    new: Replace
    beside: Collection[int] = ()  # these columns stay, and each gets a clean one after it

    def of(self, row: Row) -> list[dict[int, str]]:
        """New cells by column, for each row that takes this one's place."""
        if not isinstance(self.layout.as_data(row), Row):
            return [{}]
        facts = cell_facts(self.layout, row)
        changed = {at: texts for at, fact in facts.items() if (texts := self.new(fact))}
        if self.layout.property is None or not changed:
            return [{at: PART_SEPARATOR.join(texts) for at, texts in changed.items()}]
        return [{at: text} for at, texts in changed.items() for text in texts]

    def headings(self, row: Row) -> dict[int, str] | None:
        """The new columns' cells, if the row is of the header. A name goes beside the old one."""
        header = self.layout.header
        if row.cells not in self.layout.header_cells:
            return None

        def home(column: int) -> Sequence[str]:
            name = self.layout.name(column)
            named = (each for each in header.rows if each.cell(column - header.shift) == name)
            return next(named, header.rows[-1]).cells

        return {at: name if home(at) == row.cells else "" for at, name in self.new_names.items()}

    @cached_property
    def new_names(self) -> dict[int, str]:
        def free(name: str) -> str:
            names = (f"{name} (clean{f' {n}' if n > 1 else ''})" for n in count(1))
            return next(each for each in names if each not in self.layout.header.names)

        return {at: free(self.layout.name(at)) for at in sorted(self.beside)}
