"""The facts of one load, made distinct and sorted on their way into the store.

DuckDB holds them. It keeps within a fixed amount of memory, and spills the rest to disk.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pyarrow
from more_itertools import constrained_batches

from synograph.core.errors import StoreError
from synograph.core.facts import Fact, value_key
from synograph.graph.sources import UNNAMED, HeldValue

MEMORY = "700MB"
THREADS = 2  # each needs its own share of the memory
FETCHED_ROWS = 1000
HELD_AT_ONCE = 100_000

# `facts` are to be added, `stored` are some that the store has, and `surplus` are to be removed.
# A fact has a row for each of its sources. `objects` has each key's value.
TABLES = r"""
    CREATE TABLE facts (subject TEXT, key TEXT, source INT);
    CREATE TABLE stored AS FROM facts;
    CREATE TABLE surplus AS FROM facts;
    CREATE TABLE objects (
        key TEXT, property TEXT, lexical TEXT, is_iri BOOLEAN, language TEXT, datatype TEXT
    );
    CREATE TABLE untrimmed (key TEXT, written TEXT);
    CREATE TABLE stored_values (key TEXT, property TEXT, is_wanted BOOLEAN);
    CREATE VIEW edges AS
        WITH shared AS (
            SELECT subject, key, string_agg(source, chr(31) ORDER BY source) AS sources FROM facts
            SEMI JOIN (
                SELECT subject, key FROM facts a JOIN facts b USING (subject, key)
                WHERE b.source > 0 AND b.source > a.source
            ) USING (subject, key) GROUP BY ALL
        )
        SELECT subject, key, nullif(source, 0)::TEXT AS sources
        FROM facts ANTI JOIN shared USING (subject, key) UNION ALL FROM shared;
    CREATE VIEW counted AS FROM objects
        JOIN (SELECT key, count(*) AS facts FROM edges GROUP BY key) USING (key);
    CREATE MACRO position_of(name) AS try_cast(regexp_extract(name, '\d{1,15}$') AS BIGINT);
    CREATE MACRO number(hex) AS ('0x' || hex[:15])::BIGINT
"""


class StagedValue(NamedTuple):
    key: str
    property: str
    lexical: str
    is_iri: bool
    language: str
    datatype: str
    facts: int


class Packed(NamedTuple):
    """Facts as the stage takes them. Columns are also cheap to send from a worker."""

    facts: pyarrow.Table
    objects: pyarrow.Table
    untrimmed: pyarrow.Table


def packed(facts: Sequence[Fact]) -> Packed:
    values = list(map(itemgetter(slice(1, None)), facts))
    examples = dict(zip(values, facts, strict=True))  # so that each value is hashed once
    keys = dict(zip(examples, map(value_key, examples.values()), strict=True))
    distinct = dict(zip(keys.values(), examples, strict=True))
    *fields, _ = _columns(distinct.values(), len(Fact._fields) - 1)
    untrimmed = [(key, value[-1]) for value, key in keys.items() if value[-1]]
    return Packed(
        _table(list(map(itemgetter(0), facts)), list(map(keys.__getitem__, values))),
        _table(list(distinct), *fields),
        _table(*_columns(untrimmed, 2)),
    )


def _columns(rows: Iterable[Sequence[Any]], width: int) -> list[Sequence[Any]]:
    return list(zip(*rows, strict=True)) or [()] * width


def _table(*columns: Sequence[Any]) -> pyarrow.Table:
    return pyarrow.table({f"c{at}": pyarrow.array(column) for at, column in enumerate(columns)})


class Stage:
    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self.sql = connection
        self.folder = folder
        self.sql.execute(TABLES)

    def fill(self, batches: Iterable[tuple[int, Packed]]) -> None:
        """Each batch comes with its source."""
        for source, batch in batches:
            self._insert("facts", batch.facts, f"*, {source}")
            self._insert("objects", batch.objects)
            self._insert("untrimmed", batch.untrimmed)
        self._make_distinct("facts", "objects", "untrimmed")

    def add_unnamed(self, pages: Iterable[tuple[list[str], list[list[str]], int]]) -> int:
        """To `stored`. Returns how many facts the pages were chosen from."""
        total = 0
        for subjects, keys, facts in pages:
            self._insert("stored", _table(subjects, keys), f"c0, unnest(c1), {UNNAMED}")
            total += facts
        return total

    def add_held(
        self, values: Iterable[HeldValue], wanted: Callable[[str, str], bool] = lambda *_: True
    ) -> None:
        """To `stored`. `wanted` is asked about each value's property and language."""
        for some in constrained_batches(
            values, HELD_AT_ONCE, get_len=lambda value: len(value.subjects), strict=False
        ):
            sources, keys, properties, _, subjects = zip(*some, strict=True)
            self._insert("stored", _table(subjects, keys, sources), "unnest(c0), c1, c2")
            is_wanted = [wanted(value.property, value.language) for value in some]
            self._insert("stored_values", _table(keys, properties, is_wanted))
        self._make_distinct("stored_values")

    def subtract(self, source: int | None = None) -> None:
        """Keep in `facts` what the store lacks, and put in `surplus` what only the store has."""
        stored = "stored" if source is None else f"(FROM stored WHERE source = {source})"
        self.sql.execute(f"""
            INSERT INTO surplus FROM {stored} ANTI JOIN facts USING (subject, key, source);
            CREATE OR REPLACE TABLE facts AS
                FROM facts ANTI JOIN {stored} USING (subject, key, source)""")

    def drop_unused_objects(self) -> None:
        self.sql.execute(
            "CREATE OR REPLACE TABLE objects AS SELECT DISTINCT * FROM objects "
            "SEMI JOIN facts USING (key)"
        )

    def count(self, table: str) -> int:
        return int(self.value(f"SELECT count(*) FROM {table}"))

    def facts(self, table: str) -> Iterator[tuple[int, str, str]]:
        """Sources, subjects and keys. Neo4j's indexes take sorted entries much faster."""
        return self.rows(f"SELECT source, subject, key FROM {table} ORDER BY ALL")

    def properties(self) -> list[str]:
        return self.column("SELECT DISTINCT property FROM objects")

    def values(self) -> Iterator[StagedValue]:
        return map(StagedValue._make, self.rows("FROM counted ORDER BY key"))

    def untrimmed(self) -> Iterator[tuple[str, str]]:
        return self.rows("FROM untrimmed ORDER BY ALL")

    def value(self, select: str) -> Any:
        return self.column(select)[0]

    def column(self, select: str) -> list[Any]:
        return [cell for (cell,) in self.rows(select)]

    def rows(self, select: str) -> Iterator[Any]:
        result = self.sql.execute(select)
        while rows := result.fetchmany(FETCHED_ROWS):
            yield from rows

    def _insert(self, table: str, columns: pyarrow.Table, select: str = "*") -> None:
        if columns.num_rows:
            self.sql.from_arrow(columns).select(select).insert_into(table)

    def _make_distinct(self, *tables: str) -> None:
        for table in tables:
            self.sql.execute(f"CREATE OR REPLACE TABLE {table} AS SELECT DISTINCT * FROM {table}")


@contextmanager
def open_stage(folder: Path) -> Iterator[Stage]:
    config: dict[str, Any] = {
        "memory_limit": MEMORY,
        "threads": THREADS,
        "temp_directory": str(folder / "spill"),
        "preserve_insertion_order": False,
        "autoinstall_known_extensions": False,
    }
    try:
        with duckdb.connect(config=config) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield Stage(connection, folder)
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(
            f"Cannot sort the facts in {folder.parent}: {cause} Make room, or move it with --cache."
        ) from error
