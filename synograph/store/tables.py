"""Give a source to the tables of a store before format 3, which recorded none."""

from collections.abc import Iterator, Mapping, Sequence

from more_itertools import map_reduce

from synograph.graph.database import BATCH_ROWS
from synograph.graph.lease import Leased
from synograph.graph.sources import EARLIER_TABLES, KnownSource, save_sources

DIGEST_IN_PREFIX = len("-3fa1c2d4#")


def find_tables(database: Leased) -> None:
    """Numbered rows were named after their file. Of other tables only the columns show."""
    found = dict(map(tuple, database.read("upgrade/tables")))
    if not found:
        return
    sources, prefixes = zip(*_sources(found), strict=True)
    save_sources(database, sources)
    ids = {prefix: each.id for each, own in zip(sources, prefixes, strict=True) for prefix in own}
    after: str | None = ""
    while after is not None:
        ((after,),) = database.write("upgrade/file_facts", ids=ids, after=after, first=BATCH_ROWS)


def _sources(found: Mapping[str, Sequence[str]]) -> Iterator[tuple[KnownSource, list[str]]]:
    """`found` has the properties for each prefix. A table that was counted twice has two."""
    tables = map_reduce(
        sorted(found), lambda prefix: (prefix[:-DIGEST_IN_PREFIX], *sorted(found[prefix]))
    )
    names = {EARLIER_TABLES}
    for id, ((name, *properties), prefixes) in enumerate(tables.items(), 1):
        if prefix := prefixes[0]:
            name = prefix.removesuffix("#") if name in names else name
            names.add(name)
            yield KnownSource(id, name, "position", prefix, properties), prefixes
        else:
            yield KnownSource(id, EARLIER_TABLES, "key", "", properties), prefixes
