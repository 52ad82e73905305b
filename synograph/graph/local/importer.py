"""A first load by Neo4j's offline importer, which writes a database's files directly.

It builds a whole data folder beside the store's own, and a rename then puts it in place.
"""

import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import pyarrow
from duckdb.func import ARROW

from synograph.core.errors import StoreError
from synograph.core.facts import RDFS_LABEL, display_name, local_name
from synograph.core.progress import Progress
from synograph.core.settings import Settings
from synograph.graph.local.home import Home
from synograph.graph.local.java import Java
from synograph.graph.local.server import LocalServer
from synograph.graph.sources import KnownSource, source_node
from synograph.graph.stage import Stage

# Labels are chosen in the same order as in cypher/facts/rename.cypher.
# An id is the node's place in Neo4j's file, which spares the importer a table of them. So they
# rise from file to file, and a property's values, which are read together, lie together.
NUMBERING = """
    CREATE TABLE labels AS
        SELECT subject AS iri, lexical AS name FROM facts JOIN objects USING (key)
        WHERE property = getvariable('label') AND NOT is_iri AND lexical <> ''
        QUALIFY 1 = row_number() OVER (
            PARTITION BY subject
            ORDER BY language = 'en' DESC, language IN ('', 'mul') DESC, language, key
        );
    CREATE TABLE entity_ids AS
        SELECT subject, row_number() OVER (ORDER BY subject) AS id
        FROM (SELECT DISTINCT subject FROM facts);
    CREATE TABLE value_ids AS
        SELECT key, row_number() OVER (ORDER BY property, key)
                    + (SELECT count(*) FROM entity_ids) AS id
        FROM objects;
    CREATE TABLE property_ids AS
        SELECT property, row_number() OVER (ORDER BY property)
                         + (SELECT max(id) FROM value_ids) AS id
        FROM (SELECT DISTINCT property FROM objects)
"""
SOURCES = """
    CREATE TABLE sources (
        id INT, name TEXT, naming TEXT, prefix TEXT, properties TEXT[],
        digest TEXT, ordered TEXT, sample BIGINT[]
    )
"""
TABLES = {
    # Format 0 has the first connection run every migration, which creates the indexes.
    "--nodes=Store": """
        SELECT 0 AS ":ID", 'synograph' AS product, 0 AS "format:long", 0 AS "revision:long",
               '{}' AS options, getvariable('undo') AS undo,
               CASE WHEN getvariable('undo') IS NOT NULL THEN 'restore' END AS unfinished""",
    "--nodes=Entity": """
        SELECT id AS ":ID", subject AS iri, coalesce(name, display_name(subject)) AS name
        FROM entity_ids LEFT JOIN labels ON iri = subject ORDER BY id""",
    "--nodes=Value": """
        SELECT id AS ":ID", key, property,
               CASE WHEN is_iri THEN coalesce(name, display_name(lexical)) ELSE lexical END AS text,
               CASE WHEN is_iri THEN lexical END AS iri, nullif(language, '') AS language,
               nullif(datatype, '') AS datatype, facts AS "count:long"
        FROM counted JOIN value_ids USING (key) LEFT JOIN labels ON labels.iri = lexical
        ORDER BY id""",
    "--nodes=Property": """
        SELECT id AS ":ID", property AS iri, local_name(property) AS name,
               0 AS "synset_count:long", true AS "stale:boolean"
        FROM property_ids ORDER BY id""",
    "--nodes=SynographSource": """
        SELECT row_number() OVER (ORDER BY id) + (SELECT max(id) FROM property_ids) AS ":ID",
               id AS "id:long", name, naming, prefix, digest, ordered,
               array_to_string(properties, chr(31)) AS "properties:string[]",
               nullif(array_to_string(sample, chr(31)), '') AS "sample:long[]"
        FROM sources ORDER BY id""",
    "--relationships=HAS": """
        SELECT entity_ids.id AS ":START_ID", value_ids.id AS ":END_ID", sources AS "sources:long[]"
        FROM edges JOIN entity_ids USING (subject) JOIN value_ids USING (key) ORDER BY 1""",
}
SWITCHES = (
    "--id-type=actual",
    "--array-delimiter=U+001F",
    "--multiline-fields=true",
    "--legacy-style-quoting=false",  # a backslash is text
    "--read-buffer-size=16m",
    "--bad-tolerance=0",
    "--input-encoding=UTF-8",
)


def import_if_untouched(
    stage: Stage,
    prepare: Callable[[], Sequence[KnownSource]],
    undo: str | None,
    settings: Settings,
    progress: Progress,
) -> bool:
    """Does nothing unless the store holds nothing and no one is connected to it."""
    server = LocalServer(settings, progress)
    with server.exclusively():
        if (server.home.data / "databases").exists():
            with closing(server.connect()) as database:
                if not database.read("store/untouched")[0]["untouched"]:
                    return False
            server.stop()
        _stage_sources(stage, prepare())
        stage.sql.execute("SET VARIABLE undo = ?::TEXT", [undo])
        java = Java(server.home, settings, progress)
        try:
            with progress.task("Importing"):
                _import(stage, java, server.home)
            _swap(server.home)
        finally:
            shutil.rmtree(server.home.staging, ignore_errors=True)
        server.start()
    return True


def _stage_sources(stage: Stage, sources: Sequence[KnownSource]) -> None:
    stage.sql.execute(SOURCES)
    if sources:
        nodes = pyarrow.Table.from_pylist(list(map(source_node, sources)))
        stage.sql.from_arrow(nodes).query("nodes", "INSERT INTO sources BY NAME FROM nodes")


def _import(stage: Stage, java: Java, home: Home) -> None:
    shutil.rmtree(home.staging, ignore_errors=True)
    home.staging.mkdir()
    config = home.staging / "import.conf"
    config.write_text(
        f"server.directories.data={home.staging.name}/data\ndb.tx_log.preallocate=false\n"
    )
    tables = _write_tables(stage, home.staging)
    # Paths are relative to the home, because the importer reads them as lists and patterns.
    java.run_admin(
        *("database", "import", "full", *SWITCHES),
        f"--additional-config={config.relative_to(home.path)}",
        f"--report-file={home.staging.name}/report",
        *(f"{option}={path.relative_to(home.path)}" for option, path in tables.items()),
    )


def _write_tables(stage: Stage, folder: Path) -> dict[str, Path]:
    for function in (display_name, local_name):
        stage.sql.create_function(
            function.__name__, _over_column(function), ["TEXT"], "TEXT", type=ARROW
        )
    stage.sql.execute("SET VARIABLE label = ?", [RDFS_LABEL])
    stage.sql.execute(NUMBERING)
    paths = {option: folder / f"{option.partition('=')[2]}.csv" for option in TABLES}
    for option, select in TABLES.items():
        try:
            stage.sql.sql(select).write_csv(str(paths[option]), header=True)
        except duckdb.IOException as error:
            raise StoreError(f"Cannot prepare the import: {error}. Make room.") from error
    return paths


def _over_column(function: Callable[[str], str]) -> Callable[[Any], Any]:
    return lambda column: pyarrow.array(map(function, column.to_pylist()), pyarrow.string())


def _swap(home: Home) -> None:
    """A crash between the renames leaves no data folder, which is as empty as the old one."""
    if home.data.exists():
        home.data.rename(home.staging / "replaced")
    (home.staging / "data").rename(home.data)
