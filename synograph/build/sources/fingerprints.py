"""Know a table by its rows, whatever its file is called."""

from collections.abc import Collection, Iterable

from synograph.graph.sources import Fingerprint
from synograph.graph.stage import Stage

MIN_START = 8  # rows; fewer may begin another table by chance
SAMPLE_SIZE, MIN_SAMPLE = 40, 10
MIN_UNIQUE = 0.9  # share of the rows; where more repeat, two tables have the same rows by chance
MIN_SHARED = 0.8

# A row's name is part of it, unless that is only its position.
HASHING = r"""
    CREATE OR REPLACE TABLE {table}_hashed AS
    WITH contents AS (
        SELECT source, subject, sum(number(key)) AS content FROM {table}
        WHERE NOT list_contains($skipped::INT[], source) GROUP BY ALL
    ), placed AS (
        SELECT source,
            number(md5(content || if(list_contains($unnamed, source), '', subject))) AS hash,
            count(*) OVER (PARTITION BY source, content) = 1 AS is_unique,
            row_number() OVER (PARTITION BY source ORDER BY position_of(subject), subject) AS place
        FROM contents
    )
    SELECT *, sum(number(md5(place || '-' || hash))) OVER (PARTITION BY source ORDER BY place)::TEXT
        AS start
    FROM placed
"""


class Fingerprints:
    """Of each source in a table of the stage. The `unnamed` ones have rows without names."""

    def __init__(
        self, stage: Stage, table: str, unnamed: Collection[int], skipped: Collection[int] = ()
    ) -> None:
        self._sql, self._table = stage.sql, f"{table}_hashed"
        self._sql.execute(
            HASHING.format(table=table), {"unnamed": list(unnamed), "skipped": list(skipped)}
        )
        found = self._sql.execute(f"""
            SELECT source, sum(hash)::TEXT, arg_max(start, place), avg(is_unique::INT),
                min(hash, {SAMPLE_SIZE}) FILTER (is_unique)
            FROM {self._table} GROUP BY source""").fetchall()
        self.of = {
            source: Fingerprint(digest, ordered, _usable(sample or [], unique))
            for source, digest, ordered, unique, sample in found
        }

    def beginning_with(self, fingerprints: Iterable[Fingerprint]) -> set[tuple[int, str]]:
        """Each source that begins with the rows of one of these, and that one's `ordered`."""
        select = f"""
            SELECT source, start FROM {self._table}
            WHERE place >= {MIN_START} AND start IN (SELECT unnest(?::TEXT[]))"""
        return set(self._sql.execute(select, [[each.ordered for each in fingerprints]]).fetchall())

    def having_most_of(self, fingerprints: Collection[Fingerprint]) -> set[tuple[int, str]]:
        """Each source that has most rows of one of these, and that one's `digest`."""
        select = f"""
            WITH samples AS (
                SELECT digest, unnest(sample) AS hash, len(sample) AS size
                FROM (SELECT DISTINCT unnest(?::TEXT[]) AS digest, unnest(?::BIGINT[][]) AS sample)
            )
            SELECT source, digest FROM {self._table} JOIN samples USING (hash) WHERE is_unique
            GROUP BY source, digest, size HAVING count(*) >= {MIN_SHARED} * size"""
        columns = [each.digest for each in fingerprints], [each.sample for each in fingerprints]
        return set(self._sql.execute(select, columns).fetchall())


def _usable(sample: list[int], unique: float) -> list[int]:
    return sample if unique >= MIN_UNIQUE and len(sample) >= MIN_SAMPLE else []
