"""What a load tells its user about a source."""

import shlex
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from more_itertools import map_reduce

from synograph.build.options import LoadOptions
from synograph.build.sources.identify import Table
from synograph.graph.sources import EARLIER_TABLES, KnownSource
from synograph.ingest.tables.rows import listed


@dataclass(frozen=True)
class SourceChange:
    """How a table differs from the source that the store had, in rows or entities."""

    name: str
    new: int
    changed: int  # these and the gone ones stay as they were, unless the load replaces
    gone: int


def explain(
    table: Table,
    source: KnownSource,
    change: SourceChange,
    others: Collection[KnownSource],
    options: LoadOptions,
) -> Iterator[str]:
    """`others` are the sources as they were before this table."""
    file, name = table.origin.file.name, repr(source.name)
    if table.known and source.name not in table.names:
        yield (
            f"{file} has the rows of the source {name}, so it is loaded as that. "
            "--source with another name would keep it apart."
        )
    if not table.known and source.naming == "number" and source.prefix:
        yield (
            f"The ids of {file} are running numbers, so its rows are named like {source.prefix}1. "
            "With --shared-ids they would be the entities that other tables have."
        )
    if (change.changed or change.gone) and not (options.replace or table.origin.shape.graph):
        unit = "rows" if table.origin.shape.is_wide else "entities"
        yield (
            f"Of the {unit} that the source {name} has, {change.changed:,} changed and "
            f"{change.gone:,} gone in {file}. The store keeps them until you run "
            f"`{_replacing(table, options)}`. If this is another table, load it with --source NAME."
        )
    if table.origin.shape.is_wide:
        yield from _joins(table, source, others)
    if options.replace:
        yield from _not_replaced(table, source, others)


def _joins(table: Table, source: KnownSource, others: Collection[KnownSource]) -> Iterator[str]:
    own = table.known.properties if table.known else ()
    began = {iri: each.name for each in reversed([*others]) for iri in each.properties}
    joining = (iri for iri in source.properties if iri in began and iri not in own)
    for other, columns in map_reduce(joining, began.__getitem__).items():
        if other != EARLIER_TABLES:
            what = "column {} joins the property" if len(columns) == 1 else "columns {} join those"
            file = table.origin.file.name
            yield f"In {file}, the {what.format(listed(columns))} that the source {other!r} began."


def _not_replaced(
    table: Table, source: KnownSource, others: Collection[KnownSource]
) -> Iterator[str]:
    alike = [each.name for each in others if set(each.properties) & set(source.properties)]
    if EARLIER_TABLES in alike:
        yield (
            f"Rows that {table.origin.file.name} had before the store's upgrade, and has lost, "
            f"stay in the source {EARLIER_TABLES!r}. Once you have loaded all your tables again, "
            f"`synograph sources --remove {EARLIER_TABLES!r}` drops what is left of that."
        )
    elif alike and not table.known:
        yield (
            f"{source.name!r} is a new source, so nothing was replaced. "
            f"`synograph sources --remove NAME` drops another, such as {alike[-1]!r}."
        )


def _replacing(table: Table, options: LoadOptions) -> str:
    """The same load, with --replace."""
    file = table.origin.file
    words = ["synograph", "build", file.name if file.file_name else "-", *options.as_flags()]
    return shlex.join([*words, "--source", table.name, "--replace"])
