"""Hand a table the facts that it put in the store before format 3, which recorded no sources.

The upgrade has filed them under one source. `table_cells` still have their ids as written.
"""

from collections.abc import Collection
from dataclasses import replace

from synograph.graph.sources import KnownSource
from synograph.graph.stage import Stage

MIN_AGREEING = 0.9  # share of the rows whose number the earlier tables have too

# Their facts in the table's cells, and whether any of those in a cell is the table's own.
OVERLAP = """
    CREATE OR REPLACE TABLE overlap AS
    SELECT *, bool_or(is_equal) OVER (PARTITION BY subject, property) AS agrees FROM (
        SELECT subject, key, property,
            (subject, key) IN (SELECT subject, key FROM table_cells) AS is_equal
        FROM stored JOIN stored_values USING (key) SEMI JOIN table_cells USING (subject, property)
        WHERE source = ?
    )
"""
AGREEING = (
    "SELECT avg(agrees::INT) FROM (SELECT bool_and(agrees) agrees FROM overlap GROUP BY subject)"
)


def take_over(
    stage: Stage, earlier: KnownSource, source: KnownSource, others: Collection[KnownSource]
) -> KnownSource:
    """Returns the source, which may now name its rows as they were named then."""
    stage.sql.execute(OVERLAP, [earlier.id])
    if source.naming == "number":
        if (stage.value(AGREEING) or 0) < MIN_AGREEING:
            return source  # another table, whose numbers run from 1 too
        # Tables then shared the bare numbers. The first to come back keeps them.
        is_new = all(each.id != source.id for each in others)
        if is_new and not any(each.naming == "number" and not each.prefix for each in others):
            source = replace(source, prefix="")
    taken = "FROM overlap WHERE is_equal OR NOT agrees"
    stage.sql.execute(f"INSERT INTO surplus SELECT subject, key, {earlier.id} {taken}")
    stage.sql.execute(f"""
        DELETE FROM stored
        WHERE source = {earlier.id} AND (subject, key) IN (SELECT subject, key {taken})""")
    if not source.prefix:
        for table in ("facts", "stored"):
            stage.sql.execute(f"""
                INSERT INTO {table} SELECT subject, key, {source.id} {taken}
                EXCEPT FROM stored""")
    return source
