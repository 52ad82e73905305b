"""Find the entities of a table's rows, where nothing but their cells tells which they are.

The stage's `table_cells` are those of the table, and `source_cells` those that the store has.
"""

from synograph.graph.stage import Stage

ROUNDS_OF_EDITS = 3

# A column that only one side has says nothing about which row is which.
BEGIN = """
    CREATE OR REPLACE TABLE compared AS
        SELECT true AS is_new, subject, key FROM table_cells
            WHERE property IN (SELECT property FROM source_cells)
        UNION ALL
        SELECT false, subject, key FROM source_cells
            WHERE property IN (SELECT property FROM table_cells);
    CREATE OR REPLACE TABLE unpaired AS
        SELECT is_new, subject, position_of(subject) AS place,
            coalesce(sum(number(key)), 0) AS content, count(key) AS cells
        FROM (
            SELECT true AS is_new, subject FROM table_cells
            UNION SELECT false, subject FROM source_cells
        ) LEFT JOIN compared USING (is_new, subject) GROUP BY is_new, subject;
    CREATE OR REPLACE TABLE pairs (row_name TEXT, entity TEXT)
"""
UNMOVED = """
    SELECT a.subject, b.subject FROM unpaired a JOIN unpaired b USING (subject, content)
    WHERE a.is_new AND NOT b.is_new
"""
# The nth of some equal rows is the nth of them in the store.
EQUAL = """
    WITH ranked AS (
        SELECT *, row_number() OVER (PARTITION BY is_new, content ORDER BY place, subject) AS nth
        FROM unpaired
    )
    SELECT a.subject, b.subject FROM ranked a JOIN ranked b USING (content, nth)
    WHERE a.is_new AND NOT b.is_new
"""
# An edited row keeps half of its cells, unless it has but one, and rare cells tell the most.
# Comparing all rows with all would take too long, so the nth row with a value is compared with the
# nth that had it. All have the value ''.
EDITED = """
    WITH cells AS MATERIALIZED (
        SELECT *, row_number() OVER (PARTITION BY is_new, key ORDER BY place, subject) AS nth,
            1000000 // count(*) OVER (PARTITION BY key) AS rarity
        FROM (FROM compared UNION ALL SELECT is_new, subject, '' FROM unpaired)
        JOIN unpaired USING (is_new, subject)
    ), candidates AS (
        SELECT DISTINCT a.subject AS row_name, b.subject AS entity,
            greatest(a.cells, b.cells) AS size
        FROM cells a JOIN cells b USING (key, nth) WHERE a.is_new AND NOT b.is_new
    ), offered AS MATERIALIZED (
        SELECT row_name, entity, size, key
        FROM candidates JOIN cells ON is_new AND subject = row_name
    ), scored AS (
        SELECT row_name, entity, sum(rarity) AS score FROM offered
        JOIN cells ON NOT is_new AND subject = entity AND cells.key = offered.key
        GROUP BY row_name, entity, size HAVING 2 * (count(*) - 1) >= size OR size = 1
    )
    SELECT row_name, entity FROM scored
    QUALIFY row_number() OVER (PARTITION BY row_name ORDER BY score DESC, entity) = 1
        AND row_number() OVER (PARTITION BY entity ORDER BY score DESC, row_name) = 1
"""
SETTLE = """
    DELETE FROM unpaired WHERE is_new AND subject IN (SELECT row_name FROM pairs);
    DELETE FROM unpaired WHERE NOT is_new AND subject IN (SELECT entity FROM pairs)
"""
# A new row is named by its position or, if another has that name, by a number after all others.
NAME_NEW = """
    INSERT INTO pairs
    SELECT subject, $prefix || (row_number() OVER (ORDER BY place) + (
        SELECT max(position_of(subject))
        FROM (SELECT subject FROM table_cells UNION ALL SELECT subject FROM source_cells)
    ))
    FROM unpaired WHERE is_new AND subject IN (SELECT subject FROM source_cells)
"""
RENAME = """
    CREATE OR REPLACE TABLE table_cells AS
        SELECT * EXCLUDE (row_name, entity) REPLACE (coalesce(entity, subject) AS subject)
        FROM table_cells LEFT JOIN pairs ON subject = row_name
"""


def match_rows(stage: Stage, prefix: str, *, edits: bool) -> None:
    """Give each row in `table_cells` the name of its entity or, if it has none, an unused one."""
    stage.sql.execute(BEGIN)
    for pairing in (UNMOVED, EQUAL, *[EDITED] * ROUNDS_OF_EDITS * edits):
        if not stage.value("SELECT count(DISTINCT is_new) = 2 FROM unpaired"):
            break
        stage.sql.execute(f"INSERT INTO pairs {pairing}; {SETTLE}")
    stage.sql.execute(NAME_NEW, {"prefix": prefix})
    stage.sql.execute(RENAME)
