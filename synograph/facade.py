"""The Python API.

Each method imports its own feature, so that a command that only reads starts within a second.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self, TextIO, TypeVar, Unpack

from synograph.advice.settings import AdviceSettings
from synograph.build.options import LoadArguments, LoadOptions
from synograph.core.elements import is_address
from synograph.core.errors import InputError
from synograph.core.filters import Filter
from synograph.core.progress import SILENT, Progress
from synograph.core.properties import Property
from synograph.core.synsets import Synset
from synograph.export.filters import SynsetFilter
from synograph.graph.synsets import Entity
from synograph.ingest.options import ReadOptions
from synograph.lookup.filters import with_ids
from synograph.lookup.reader import Lookup, Reader
from synograph.mining.options import BuildOptions
from synograph.server import Server
from synograph.settings import checked_settings
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.build.advice import AdviceService
    from synograph.build.build import BuildReport
    from synograph.build.load import LoadReport
    from synograph.build.sources.service import SourceInfo
    from synograph.curation.refit import RefitReport
    from synograph.curation.service import Curation
    from synograph.export.solr import LeftOut
    from synograph.graph.entities import EntityValue
    from synograph.ingest.sources import Source
    from synograph.lookup.alike import Alike
    from synograph.lookup.candidates import Candidate
    from synograph.lookup.entities import EntityPage, Facet
    from synograph.lookup.mentions import Mention
    from synograph.mining.resolver import Match
    from synograph.normalize.categories.lists import Categories
    from synograph.normalize.normalize import NormalizeReport
    from synograph.normalize.writers.neo4j.undo import UndoReport
    from synograph.publish.differences import Difference
    from synograph.similes.service import Similes
    from synograph.training.service import Training

N = TypeVar("N", int, int | None)
Table = Any  # a DataFrame of pandas or polars, an Arrow table, a Series or a list of texts


class Synograph:
    """One store. It connects when first used, and starts a local store's server if need be.

    `settings` are the command line's, with underscores: `heap="4g"`, `neo4j_uri=...`. One that is
    not given comes from its SYNOGRAPH_ variable. A property is named by its IRI, a usual prefix or
    its local name. Every expected failure is a SynographError.

    The examples of all methods follow this one, on the `example.nt` that comes with the package.

    >>> graph = Synograph("my-store")
    >>> graph.build("example.nt")
    """

    def __init__(
        self,
        store: str | PathLike[str] | None = None,
        *,
        progress: Progress = SILENT,
        **settings: str | float | bool | PathLike[str] | None,
    ) -> None:
        self._workspace = Workspace({"store": store, **checked_settings(settings)}, progress)
        self.db = Server(self._workspace)
        self._reader = Reader(self._workspace)

    @cached_property
    def curation(self) -> Curation:
        """Decisions that correct the synsets, and explanations of merges."""
        from synograph.curation.service import Curation

        return Curation(self._workspace)

    @cached_property
    def advice(self) -> AdviceService:
        """A language model's advice on which values mean the same."""
        from synograph.build.advice import AdviceService

        return AdviceService(self._workspace)

    @cached_property
    def similes(self) -> Similes:
        """Similes from a masked language model."""
        from synograph.similes.service import Similes

        return Similes(self._workspace)

    @cached_property
    def training(self) -> Training:
        """Further training of language models."""
        from synograph.training.service import Training

        return Training(self._workspace)

    def load(self, *sources: Source | Table, **options: Unpack[LoadArguments]) -> LoadReport:
        """Add the sources' facts and measure the properties, without mining.

        A source is a file, a folder, a URL, a bolt:// address or a DataFrame.
        `LoadArguments` lists the options.

        >>> graph.load("facts.nt.bz2", only=["dbo:country"], language="en")
        """
        from synograph.build.load import load

        return load(self._workspace, sources, LoadOptions(**options))

    def sources(self) -> list[SourceInfo]:
        """The tables that have been loaded, and RDF that was given a name, the oldest first.

        >>> graph.sources()
        []
        """
        from synograph.build.sources.service import list_sources

        return list_sources(self._workspace)

    def remove_source(self, name: str) -> int:
        """Take out the facts that only this source has, and return how many they were.

        As after a load, the synsets stay as they are until the next build.

        >>> graph.remove_source("airfields")
        """
        from synograph.build.sources.service import remove_source

        return remove_source(self._workspace, name)

    def build(
        self,
        *sources: Source | Table,
        properties: Sequence[str] = (),
        all_properties: bool = False,
        lexicons: Sequence[str | PathLike[str]] = (),
        method: str | None = None,
        fast: bool = False,
        threshold: float | None = None,
        scorer: str | PathLike[str] | None = None,
        unset: Collection[str] = (),
        again: bool = False,
        dry_run: bool = False,
        **load_options: Unpack[LoadArguments],
    ) -> BuildReport:
        """Load the sources, then mine what has changed, or with `again` all that is wanted.

        The store remembers the mining options until `unset` names them. `properties` also limits
        this build to those properties. A dry run reports every difference, and changes nothing.

        >>> graph.build("airfields.csv", wide=True, fast=True)
        >>> graph.build(threshold=0.9, dry_run=True).differences
        """
        from synograph.build import build, load
        from synograph.ingest.lexicons import checked_lexicons
        from synograph.mining.scoring.model import read_scorer

        self._workspace.read(AdviceSettings).check_for_build()
        files = checked_lexicons([lexicons] if isinstance(lexicons, str | PathLike) else lexicons)
        fitted = str(Path(scorer).expanduser().absolute()) if scorer else None
        if fitted:
            read_scorer(Path(fitted))  # fail now, not after a long load
        given = BuildOptions(
            _several(properties), all_properties, files, method, fast, threshold, fitted
        )
        options = LoadOptions(**load_options)
        with load.loaded(self._workspace, sources, options, dry_run) as (database, loaded):
            report = build.build(self._workspace, database, given, _several(unset), again)
        return replace(report, load=loaded)

    def changes(self) -> list[Difference]:
        """How the last build changed the synsets, member by member.

        >>> graph.changes()
        """
        from synograph.build.changes import last_changes

        return last_changes(self._workspace.database())

    def refit(
        self, output: str | PathLike[str], *, labels: str | PathLike[str] | None = None
    ) -> RefitReport:
        """Write a scorer that is corrected by the decisions, or fitted anew to the labels.

        >>> graph.refit("scorer.json")
        >>> graph.build(scorer="scorer.json")
        """
        from synograph.curation.refit import refit

        return refit(self._workspace, Path(output), Path(labels) if labels else None)

    def properties(self, *, categorical: bool | None = None) -> list[Property]:
        """Return the properties with their statistics: all, or those that are categorical or not.

        >>> "runwaySurface" in [each.name for each in graph.properties(categorical=True)]
        True
        """
        return self._reader.properties(categorical)[0]

    def revision(self) -> int:
        """Return a number that rises whenever synsets or facts change, to key a cache with.

        >>> graph.revision() > 0
        True
        """
        return self._reader.revision()

    def property(self, name: str) -> Property:
        """Return one property, or raise NotFoundError.

        >>> graph.property("dbo:runwaySurface").categorical
        True
        """
        return self._reader.property(name)

    def lookup(self, text: str, property: str | None = None, *, first: int = 10) -> list[Synset]:
        """Return the synsets that have this very text, then those that spell it another way.

        >>> [synset.label for synset in graph.lookup("ASPHALT", "runwaySurface")]
        ['Asphalt']
        """
        return self._reader.lookups([self._lookup(text, property, first)])[0]

    def search(self, text: str, property: str | None = None, *, first: int = 10) -> list[Synset]:
        """Return the synsets with a member whose words start with these, or else nearly do.

        >>> graph.search("asp", "runwaySurface")[0].label
        'Asphalt'
        """
        return self._reader.searches([self._lookup(text, property, first)])[0]

    def resolve(self, texts: Sequence[str], property: str) -> list[Match[Synset] | None]:
        """Match each text to a synset, or to None. The graph need not hold the spelling.

        >>> typo, nonsense = graph.resolve(["asphlat", "custard"], "runwaySurface")
        >>> typo.synset.label, nonsense
        ('Asphalt', None)
        """
        return self._reader.resolver(property)(_several(texts))

    def candidates(
        self, text: str, property: str | None = None, *, first: int = 10
    ) -> list[Candidate]:
        """Return the synsets that a text may mean, the likeliest first, with their stored values.

        >>> graph.candidates("asphlat", "runwaySurface")[0].values[:2]
        ['Asphalt', 'asphalt']
        """
        from synograph.lookup.candidates import find_candidates

        chosen = None if property is None else self.property(property)
        return find_candidates(self._reader, text, chosen, _not_negative(first))

    def synset(self, id: str) -> Synset | None:
        """Return the synset of an id. A retired id gives the synset that took its place.

        >>> (asphalt,) = graph.lookup("asphalt", "runwaySurface")
        >>> graph.synset(asphalt.id).label
        'Asphalt'
        """
        return self._reader.synsets([id])[0]

    def narrower(self, id: str) -> list[Synset]:
        """Return the synsets that are directly a kind of this one, the commonest first.

        `Synset.broader` leads the other way.

        >>> (eagles,) = graph.lookup("Eagles", "mascot")
        >>> [synset.label for synset in graph.narrower(eagles.id)]
        ['Golden Eagles']
        """
        return list(filter(None, self._reader.synsets(self._reader.narrower([id])[0])))

    def synsets(self, *properties: str) -> Iterator[Synset]:
        """Yield every synset of these properties, or of all, each property's commonest first.

        >>> next(graph.synsets("runwaySurface")).label
        'Asphalt'
        """
        return self._reader.all_synsets(properties)

    def mentions(
        self, text: str, properties: Sequence[str] = (), *, first: int | None = None
    ) -> list[Mention]:
        """Return the synsets that a free text names, the longest match first.

        >>> [(each.start, each.synset.label) for each in graph.mentions("an asphalt strip")]
        [(3, 'Asphalt')]
        """
        chosen = [self.property(name) for name in _several(properties)]
        return self._reader.mentions(text, chosen, _not_negative(first))

    def entity(self, iri: str) -> Entity | None:
        """Return the entity that has this IRI, or None.

        >>> graph.entity("urn:nobody") is None
        True
        """
        return self._reader.explorer.entities([iri])[0]

    def synsets_of(
        self, iri: str, property: str | None = None, *, parts: bool = True
    ) -> list[Synset]:
        """Return the synsets of an entity's values and, with `parts`, of what those list.

        >>> (asphalt,) = graph.lookup("asphalt", "runwaySurface")
        >>> airfield = graph.entities(Filter([asphalt.id])).entities[0]
        >>> asphalt in graph.synsets_of(airfield.iri, "runwaySurface")
        True
        """
        return self._reader.synsets_of(iri, property, parts)

    def values_of(self, iri: str, property: str | None = None) -> list[EntityValue]:
        """Return an entity's values as they were loaded, mined or not, by property.

        >>> airfield = graph.entities(Filter(property="runwaySurface", texts="asphalt")).entities[0]
        >>> graph.values_of(airfield.iri, "runwaySurface")[0].property.name
        'runwaySurface'
        """
        return self._reader.values_of(iri, property)

    def entities(
        self, *where: Filter, parts: bool = True, first: int = 100, after: str = ""
    ) -> EntityPage:
        """Return a page of the entities that pass every filter, in the order of their IRIs.

        For the next page, give the last IRI as `after`.

        >>> asphalt = Filter(property="runwaySurface", texts=["asphalt"])
        >>> len(graph.entities(asphalt, first=5).entities)
        5
        """
        from synograph.lookup.entities import EntityQuery

        where = with_ids(where, self.resolve, self._reader.descendants)
        return self._reader.entities(EntityQuery(where, parts, _not_negative(first), after))

    def facets(
        self,
        property: str,
        *where: Filter,
        parts: bool = True,
        narrower: bool = False,
        first: int | None = None,
    ) -> list[Facet]:
        """Count the property's synsets among the entities that pass every filter, largest first.

        With `narrower`, an entity also counts for all that its synset is a kind of.

        >>> (asphalt,) = graph.lookup("asphalt", "runwaySurface")
        >>> graph.facets("runwaySurface", Filter([asphalt.id]))[0].synset.label
        'Asphalt'
        """
        where = with_ids(where, self.resolve, self._reader.descendants)
        chosen = self.property(property)
        return self._reader.facets(chosen, where, parts, _not_negative(first), narrower)

    def alike_properties(self) -> list[Alike]:
        """Return the properties that seem to mean the same, the likeliest first.

        >>> graph.curation.pool(*graph.alike_properties()[0].properties)
        """
        return self._reader.alike()

    def export(
        self,
        format: str,
        file: TextIO,
        *,
        properties: Sequence[str] = (),
        min_count: int = 0,
        min_confidence: float = 0,
        expressions: bool = False,
        mapping: bool = False,
        narrower: bool = False,
        base: str | None = None,
    ) -> LeftOut:
        """Write the synsets as tsv, csv, jsonl, solr or skos, and return what solr left out.

        `mapping` and `narrower` are for solr, and `base` for skos.

        >>> with open("synonyms.txt", "w", encoding="utf-8", newline="") as file:
        ...     graph.export("solr", file, properties=["runwaySurface"], min_count=5)
        """
        from synograph.export import export

        wanted = export.ExportOptions(
            min_count=min_count,
            min_confidence=min_confidence,
            expressions=expressions,
            mapping=mapping,
            narrower=narrower,
            base=base,
        )
        return export.export(self._reader, format, file, _several(properties), wanted)

    def normalize(
        self,
        source: Source | Table,
        file: IO[Any] | None = None,
        *,
        properties: Sequence[str] = (),
        exact: bool = False,
        min_count: int = 0,
        min_confidence: float = 0,
        format: str | None = None,
        encoding: str = "utf-8",
        columns: Sequence[str] = (),
        wide: bool = False,
        sheet: str | None = None,
        separator: str | None = None,
        beside: bool = False,
        placeholders: bool = False,
        parts: bool = False,
        categories: Categories | None = None,
        roll_up: bool = False,
        in_place: bool = False,
        force: bool = False,
    ) -> NormalizeReport:
        """Write the source to the file, with each value replaced by its synset's label.

        The options are those of `synograph normalize`. For a workbook or Parquet, open the file
        with "wb". A table in memory needs no file: its clean copy is the report's `data`.
        Nor does a bolt:// address, which takes `beside` or `in_place`: see the report's `graph`.

        >>> with open("clean.csv", "w", encoding="utf-8", newline="") as file:
        ...     graph.normalize("airfields.csv", file, beside=True)
        """
        from synograph.advice.categories import ask_for_categories
        from synograph.advice.storage import StoredLedger
        from synograph.normalize.graph import normalize_graph
        from synograph.normalize.normalize import Normalizer
        from synograph.normalize.stored import StoredColumns

        if categories:
            self._workspace.read(AdviceSettings).check_for_build()
        stored = StoredColumns(
            self._workspace, self._reader.resolver, _several(properties), categories
        )
        normalizer = Normalizer(
            workspace=self._workspace,
            miner=self._workspace.miner,
            ask=partial(
                ask_for_categories, self._workspace, StoredLedger(self._workspace.database())
            ),
            selection=SynsetFilter(min_count=min_count, min_confidence=min_confidence),
            exact=exact,
            beside=beside,
            placeholders=placeholders,
            parts=parts,
            roll_up=roll_up,
        )
        if is_address(source):
            report = normalize_graph(normalizer, stored, source, in_place=in_place, force=force)
            if file and report.graph:
                file.write(report.graph.cypher)
            return report
        if in_place or force:
            raise InputError("--in-place and --force are for a graph. For a file, name it with -o.")
        options = ReadOptions(
            format=format,
            encoding=encoding,
            columns=columns,
            wide=wide,
            sheet=sheet,
            separator=separator,
        )
        return normalizer.of_source(source, file, options, stored)

    def undo_normalize(self, address: str, file: str | PathLike[str]) -> UndoReport:
        """Bring back the values that `normalize` overwrote in a graph, unless they have changed.

        >>> done = graph.normalize("bolt://localhost:7687", in_place=True)
        >>> graph.undo_normalize("bolt://localhost:7687", done.graph.undo)
        """
        from synograph.normalize.graph import undo_graph

        return undo_graph(self._workspace, address, Path(file))

    def close(self) -> None:
        """Disconnect, as leaving a `with` block does. A local server runs on until `db.stop()`.

        >>> graph.close()
        """
        self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _lookup(self, text: str, property: str | None, first: int) -> Lookup:
        iri = None if property is None else self.property(property).iri
        return Lookup(text, iri, _not_negative(first))


def _not_negative(first: N) -> N:
    if first is not None and first < 0:
        raise InputError("`first` cannot be negative.")
    return first


def _several(names: Collection[str]) -> tuple[str, ...]:
    """A lone string is one name, not its letters."""
    return (names,) if isinstance(names, str) else tuple(names)
