"""Keep the differences that a build makes, for `synograph changes`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import orjson
from more_itertools import map_reduce

from synograph.graph.database import Database
from synograph.publish.differences import Difference

Record = Callable[[Sequence[Difference]], None]


@contextmanager
def recording(database: Database) -> Iterator[Record]:
    """Forgets those of the last build, unless that was interrupted and this one completes it."""

    def record(differences: Sequence[Difference]) -> None:
        by_property = map_reduce(differences, lambda each: each.property)
        if rows := [[iri, orjson.dumps(own).decode()] for iri, own in by_property.items()]:
            database.write("changes/add", rows=rows)

    database.write("changes/begin")
    yield record
    database.write("changes/end")


def last_changes(database: Database) -> list[Difference]:
    rows = database.read("changes/all")
    return [Difference(**fields) for (text,) in rows for fields in orjson.loads(text)]
