"""Match the columns of the user's data with the store's properties."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.core.properties import Property, meant_by
from synograph.core.synsets import Synset
from synograph.decisions.storage import binding
from synograph.export.export import mined_properties
from synograph.graph.synsets import SynsetPageQuery
from synograph.lookup.reader import Reader, holder
from synograph.mining.resolver import Resolver
from synograph.normalize.categories.lists import Categories, read_categories
from synograph.normalize.columns import Column, Columns
from synograph.normalize.writers.writer import Writer
from synograph.workspace import Workspace


class StoredColumns:
    """Checks the names and the categories when it is made, before any data is read."""

    def __init__(
        self,
        workspace: Workspace,
        resolver: Callable[[str], Resolver[Synset]],
        names: Sequence[str],
        categories: Categories | None,
    ) -> None:
        self._workspace, self._resolver = workspace, resolver
        self._reader = reader = Reader(workspace)
        self._everything, self._chosen = reader.properties()[0], list(map(reader.property, names))
        self._lists = read_categories(categories, self._everything, self._chosen)
        mined_properties(reader, [n for n in names if reader.property(n) not in self._lists])
        usable = (each for each in self._everything if each.synset_count or each in self._lists)
        self._wanted = set(self._chosen or usable)
        self.iris = {each.iri for each in self._wanted}

    def __call__(self, writer: Writer, source: str) -> Columns:
        find = cache(partial(meant_by, properties=self._wanted, loosely=True))
        found: dict[Property, Counter[Fact]] = defaultdict(Counter)
        for value, count in writer.values(lambda name: bool(find(name))).items():
            if own := find(value.property):
                found[own][value] = count
        if not found:
            raise InputError(
                f"{source} has no value of a {'chosen' if self._chosen else 'mined'} property. "
                "`synograph properties` lists their names."
            )
        if lacking := self._lists.keys() - found.keys():
            raise InputError(f"{source} has no value of {lacking.pop().name!r} to categorise.")
        others = {name: self._why_not(name) for name in writer.properties if not find(name)}
        return Columns([self._column(*each) for each in found.items()], others)

    def _column(self, property: Property, values: Counter[Fact]) -> Column:
        leader = holder(property)
        return Column(
            property=property,
            values=values,
            synsets=self._reader.pages([SynsetPageQuery(property.iri)])[0],
            links=self._reader.links,
            resolver=partial(self._resolver, property.iri),
            decisions=binding(self._workspace.database(), [leader])[leader],
            categories=self._lists.get(property, ()),
        )

    def _why_not(self, name: str) -> str:
        if self._chosen:
            return "not chosen"
        try:
            property = meant_by(name, self._everything, loosely=True)
        except InputError:
            return "not mined"
        if not property:
            return "not in the store"
        return "not mined" if property.categorical else property.reason
