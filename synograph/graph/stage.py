"""The facts of one load, made distinct and sorted on their way into the store.

DuckDB holds them. It keeps within a fixed amount of memory, and spills the rest to disk.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pyarrow

from synograph.core.errors import StoreError
from synograph.core.facts import Fact, value_key

MEMORY = "700MB"
THREADS = 2  # each needs its own share of the memory
FETCHED_ROWS = 1000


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


def packed(facts: Sequence[Fact]) -> Packed | None:
    if not facts:
        return None
    keys = list(map(value_key, facts))
    distinct = dict(zip(keys, facts, strict=True))
    _, *fields = zip(*distinct.values(), strict=True)
    return Packed(_table([fact.subject for fact in facts], keys), _table(list(distinct), *fields))


def _table(*columns: Sequence[Any]) -> pyarrow.Table:
    return pyarrow.table({f"c{at}": pyarrow.array(column) for at, column in enumerate(columns)})


class Stage:
    """After `fill`, the table `facts` has (subject, key), and `objects` has each key's value."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self.sql = connection
        self.folder = folder

    def fill(self, batches: Iterable[Packed | None]) -> None:
        self.sql.execute("""
            CREATE TABLE facts (subject TEXT, key TEXT);
            CREATE TABLE objects (
                key TEXT, property TEXT, lexical TEXT, is_iri BOOLEAN, language TEXT, datatype TEXT
            )""")
        for batch in filter(None, batches):
            self.sql.from_arrow(batch.facts).insert_into("facts")
            self.sql.from_arrow(batch.objects).insert_into("objects")
        self.sql.execute("""
            CREATE OR REPLACE TABLE facts AS SELECT DISTINCT * FROM facts;
            CREATE OR REPLACE TABLE objects AS SELECT DISTINCT * FROM objects;
            CREATE VIEW counted AS FROM objects
                JOIN (SELECT key, count(*) AS facts FROM facts GROUP BY key) USING (key)""")

    def subtract(self, stored: Iterable[tuple[list[str], list[list[str]]]]) -> None:
        """Keep in `facts` what the store lacks, and put in `surplus` what only the store has."""
        self.sql.execute("CREATE TABLE stored (subject TEXT, key TEXT)")
        for page in stored:
            entities = self.sql.from_arrow(_table(*page))
            entities.select("c0, unnest(c1)").insert_into("stored")
        self.sql.execute("""
            CREATE TABLE surplus AS FROM stored ANTI JOIN facts USING (subject, key);
            CREATE OR REPLACE TABLE facts AS FROM facts ANTI JOIN stored USING (subject, key)""")

    def count(self, table: str) -> int:
        return len(self.sql.table(table))

    def pairs(self, table: str) -> Iterator[tuple[str, str]]:
        """Subjects and keys. Neo4j's indexes take sorted entries much faster."""
        return self._rows(f"FROM {table} ORDER BY subject, key")

    def properties(self) -> list[str]:
        return [iri for (iri,) in self._rows("SELECT DISTINCT property FROM objects")]

    def values(self) -> Iterator[StagedValue]:
        return map(StagedValue._make, self._rows("FROM counted ORDER BY key"))

    def _rows(self, select: str) -> Iterator[Any]:
        result = self.sql.execute(select)
        while rows := result.fetchmany(FETCHED_ROWS):
            yield from rows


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
