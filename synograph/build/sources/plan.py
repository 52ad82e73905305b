"""Work out what a load changes in each of its named sources, before anything is written.

The stage's `facts` get what the sources lack, and its `surplus` what `--replace` takes from them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from more_itertools import chunked

from synograph.build.options import LoadOptions
from synograph.build.sources.earlier import take_over
from synograph.build.sources.identify import Table, identify, with_fingerprints
from synograph.build.sources.naming import naming_of
from synograph.build.sources.notes import SourceChange, explain
from synograph.build.sources.rows import match_rows
from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.graph.database import BATCH_ROWS
from synograph.graph.lease import Leased
from synograph.graph.sources import (
    EARLIER_TABLES,
    UNNAMED,
    KnownSource,
    held_values,
    known_sources,
)
from synograph.graph.stage import Stage, packed
from synograph.ingest.options import Filter
from synograph.ingest.reader import Origin

SET_ASIDE = f"""
    CREATE TABLE cells AS FROM facts WHERE source <> {UNNAMED} ORDER BY source;
    DELETE FROM facts WHERE source <> {UNNAMED}
"""
TABLE_CELLS = """
    CREATE OR REPLACE TABLE table_cells AS
        SELECT subject, key, property FROM cells JOIN objects USING (key) WHERE source = ?
"""
SOURCE_CELLS = """
    CREATE OR REPLACE TABLE source_cells AS
        SELECT subject, key, property, is_wanted FROM stored JOIN stored_values USING (key)
        WHERE source = ?
"""
DIFFERENCE = """
    CREATE OR REPLACE TABLE lacking AS FROM table_cells ANTI JOIN source_cells USING (subject, key);
    CREATE OR REPLACE TABLE missed AS FROM source_cells ANTI JOIN table_cells USING (subject, key)
        WHERE is_wanted AND coalesce(list_contains($chosen::TEXT[], property), true)
"""
# Beside its old value, an edited cell would count twice.
HOLD_BACK = """
    DELETE FROM lacking WHERE (subject, property) IN (SELECT subject, property FROM missed)
"""
TO_REMOVE = f"INSERT INTO facts SELECT subject, key, {UNNAMED} FROM table_cells EXCEPT FROM facts"
RENAME = """
    CREATE OR REPLACE TABLE table_cells AS SELECT * REPLACE ({name} AS subject) FROM table_cells
"""
POSITION = "dense_rank() OVER (ORDER BY position_of(subject), subject)::TEXT"
ROWS = """
    WITH rows AS (SELECT DISTINCT subject FROM table_cells),
        edited AS (SELECT DISTINCT subject FROM missed)
    SELECT (SELECT count(*) FROM rows ANTI JOIN source_cells USING (subject)),
        (SELECT count(*) FROM edited SEMI JOIN rows USING (subject)),
        (SELECT count(*) FROM edited ANTI JOIN rows USING (subject))
"""


class SourcePlan:
    def __init__(
        self,
        stage: Stage,
        parts: Mapping[Origin | None, int],
        options: LoadOptions,
        progress: Progress,
    ) -> None:
        self._stage, self._options, self._progress = stage, options, progress
        self._origins = {part: origin for origin, part in parts.items() if origin}
        self._wanted = Filter(options)
        self._known: dict[int, KnownSource] = {}
        self.sources: list[KnownSource] = []  # to be saved
        self.changes: list[SourceChange] = []
        self.more_read = 0  # ids that have turned out to be values

    def make(self, database: Leased | None = None) -> list[KnownSource]:
        """Without a database, the store is taken to be empty. Returns the sources to save."""
        if not self._origins:
            return []
        self._stage.sql.execute(SET_ASIDE)
        known = known_sources(database) if database else []
        read = set(self._stage.properties())
        # Those that an upgrade has found are read whole, to be known by their rows.
        found = [
            each for each in known if not (each.fingerprint or read.isdisjoint(each.properties))
        ]
        self._fetch(database, found)
        known = with_fingerprints(self._stage, known) if found else known
        self._known = {each.id: each for each in known}
        earlier = next((each for each in found if each.name == EARLIER_TABLES), None)
        candidates = [each for each in known if each.name != EARLIER_TABLES]
        tables = identify(self._stage, self._origins, candidates, self._options, self._progress)
        fetched = {each.id for each in found}
        self._fetch(database, [t.known for t in tables if t.known and t.known.id not in fetched])
        for table in tables:
            self._plan(table, earlier)
        self._stage.drop_unused_objects()
        return self.sources

    def _fetch(self, database: Leased | None, sources: Sequence[KnownSource]) -> None:
        if database and sources:
            iris = sorted({iri for source in sources for iri in source.properties})
            values = held_values(database, iris, [source.id for source in sources])
            with self._progress.task("Comparing with the store"):
                self._stage.add_held(values, self._wanted.keeps)

    def _plan(self, table: Table, earlier: KnownSource | None) -> None:
        stage, options = self._stage, self._options
        stage.sql.execute(TABLE_CELLS, [table.part])
        id = table.known.id if table.known else max(self._known, default=UNNAMED) + 1
        source = KnownSource(id, table.name, *naming_of(table, stage, options))
        if earlier and source.naming != "position" and not options.remove:
            source = take_over(stage, earlier, source, self._known.values())
        stage.sql.execute(SOURCE_CELLS, [id])
        self._name_rows(table, source)
        if not options.remove:
            self._update(table, source)
        elif source.prefix and not table.known:
            raise InputError(
                f"The store knows no source that {table.origin.file.name} could be. "
                "`synograph sources` lists them, and --source names one."
            )
        else:
            stage.sql.execute(TO_REMOVE)

    def _update(self, table: Table, source: KnownSource) -> None:
        stage, options, shape = self._stage, self._options, table.origin.shape
        stage.sql.execute(DIFFERENCE, {"chosen": shape.columns if shape.is_partial else None})
        if options.replace or shape.graph:
            self._check_replace(table)
            stage.sql.execute(f"INSERT INTO surplus SELECT subject, key, {source.id} FROM missed")
        elif shape.is_wide:
            stage.sql.execute(HOLD_BACK)
        stage.sql.execute(f"INSERT INTO facts SELECT subject, key, {source.id} FROM lacking")

        read = stage.column("SELECT DISTINCT property FROM table_cells")
        properties = sorted({*read, *(table.known.properties if table.known else ())})
        source = replace(source, properties=properties, fingerprint=table.fingerprint)
        change = SourceChange(source.name, *next(stage.rows(ROWS)))
        for note in explain(table, source, change, self._known.values(), options):
            self._progress.note(note)
        if properties:
            self._known[source.id] = source
            self.sources.append(source)
        self.changes.append(change)

    def _name_rows(self, table: Table, source: KnownSource) -> None:
        stage, shape = self._stage, table.origin.shape
        if source.naming == "position" and not shape.has_unnamed_rows:
            self._make_ids_values(table)
        if source.prefix:
            stage.sql.execute(RENAME.format(name="? || subject"), [source.prefix])
        if source.naming == "position" and table.known:
            match_rows(stage, source.prefix, edits=not self._options.remove)
        # The reader left the filters to us, since every cell helps to know a row.
        if shape.has_unnamed_rows and (self._options.only or self._options.skip):
            read = stage.column("SELECT DISTINCT property FROM table_cells")
            unwanted = [iri for iri in read if not self._wanted.keeps(iri)]
            stage.sql.execute(
                "DELETE FROM table_cells WHERE list_contains(?::TEXT[], property)", [unwanted]
            )

    def _make_ids_values(self, table: Table) -> None:
        """The first column now passes for an id, as it may in a table that has grown."""
        stage, column = self._stage, table.origin.shape.id_column
        if table.known and column in table.known.properties:
            ids = stage.column("SELECT DISTINCT subject FROM table_cells")
            self.more_read += len(ids)
            for some in chunked(ids, BATCH_ROWS):
                facts, objects, _ = packed([Fact(id, column, id) for id in some])
                stage.sql.from_arrow(objects).insert_into("objects")
                stage.sql.from_arrow(facts.append_column("c", [[column] * len(some)])).insert_into(
                    "table_cells"
                )
        stage.sql.execute(RENAME.format(name=POSITION))

    def _check_replace(self, table: Table) -> None:
        stage, known = self._stage, table.known
        is_other = (
            known and known.fingerprint and known.fingerprint.digest != table.fingerprint.digest
        )
        if is_other and not self._options.replace:
            raise InputError(
                f"{table.origin.file.name} is another database than the source {table.name!r} was. "
                "Nothing was changed. Give --replace to take it in its place, or --source with "
                "another name to keep both."
            )
        if not table.origin.shape.is_table:
            self._options.check_drop(stage.count("missed"), stage.count("source_cells"))
        elif stage.count("missed") and not (stage.count("table_cells") or self._options.force):
            raise InputError(
                f"{table.origin.file.name} holds no facts, so this would empty the source "
                f"{table.name!r}. Nothing was changed; --force empties it."
            )
