"""Decide which source each table of a load is: one that the store knows, or a new one."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import PurePath

from synograph.build.options import LoadOptions
from synograph.build.sources.fingerprints import Fingerprints
from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.graph.sources import Fingerprint, KnownSource
from synograph.graph.stage import Stage
from synograph.ingest.reader import Origin
from synograph.ingest.sources import plain_name

FOLDERS_IN_NAME = 2
NO_ROWS = Fingerprint("", "", ())


@dataclass
class Table:
    """What a load has read for one source. Its facts are those of `part` in the stage's cells."""

    part: int
    origin: Origin
    fingerprint: Fingerprint
    names: Sequence[str]  # that it may go by, the shortest first
    name: str = ""  # the one that it gets
    known: KnownSource | None = None


Rule = Callable[[Table, KnownSource], bool]


def identify(
    stage: Stage,
    parts: Mapping[int, Origin],
    known: Sequence[KnownSource],
    options: LoadOptions,
    progress: Progress,
) -> list[Table]:
    """A table that another of the load repeats is left out."""
    unnamed = [part for part, origin in parts.items() if origin.shape.has_unnamed_rows]
    # A graph is known by its database's id.
    graphs = {part: origin.shape.graph for part, origin in parts.items() if origin.shape.graph}
    rows = Fingerprints(stage, "cells", unnamed, skipped=graphs)
    rows.of |= {part: Fingerprint(id, id, ()) for part, id in graphs.items()}
    tables = [
        Table(part, origin, rows.of.get(part, NO_ROWS), _names(origin, options))
        for part, origin in parts.items()
    ]
    if options.source:
        (table,) = tables
        (table.name,) = table.names
        table.known = next((each for each in known if each.name == table.name), None)
        return tables
    tables, free = list(_without_copies(tables, rows, progress)), list(known)
    for is_same in _rules(rows, known, options):
        for table in tables:
            if not table.known and (same := [each for each in free if is_same(table, each)]):
                table.known = max(same, key=lambda each: _goes_by(table, each) * len(each.name))
                free.remove(table.known)
    _give_names(tables, {each.name for each in known})
    return tables


def with_fingerprints(stage: Stage, sources: Sequence[KnownSource]) -> list[KnownSource]:
    """For those that an upgrade has found, whose facts are now in the stage's `stored`."""
    unnamed = [source.id for source in sources if source.naming == "position"]
    found = Fingerprints(stage, "stored", unnamed).of
    return [replace(each, fingerprint=each.fingerprint or found.get(each.id)) for each in sources]


def _names(origin: Origin, options: LoadOptions) -> list[str]:
    if options.source:
        if name := plain_name(options.source.strip()):
            return [name]
        raise InputError("--source needs a name.")
    file = origin.file
    if not file.file_name:
        return [file.name] if origin.shape.graph else []
    name = plain_name(file.file_name)
    name += f" ({options.sheet})" if options.sheet and file.binary_format == "xlsx" else ""
    folders = (PurePath(file.url) if file.url else file.path.absolute()).parent.parts[1:]
    depths = range(min(FOLDERS_IN_NAME, len(folders)) + 1)
    return ["/".join((*folders[len(folders) - depth :], name)) for depth in depths]


def _without_copies(
    tables: Sequence[Table], rows: Fingerprints, progress: Progress
) -> Iterator[Table]:
    by_part = {table.part: table for table in tables}
    # Of equal tables the one with the shortest name stays: a.csv, not a (1).csv.
    longest_first = sorted(tables, key=lambda table: -len(table.origin.file.name))
    equal = {table.fingerprint.digest: table for table in longest_first}
    grown = {
        ordered: by_part[part]
        for part, ordered in rows.beginning_with(table.fingerprint for table in tables)
        if ordered != by_part[part].fingerprint.ordered
    }
    for table in tables:
        other = grown.get(table.fingerprint.ordered) or equal[table.fingerprint.digest]
        if other is table or table.fingerprint is NO_ROWS:
            yield table
        else:
            progress.note(
                f"Left out {table.origin.file.name}: {other.origin.file.name} has its rows."
            )


def _rules(rows: Fingerprints, known: Sequence[KnownSource], options: LoadOptions) -> list[Rule]:
    """The surest first."""
    fingerprints = [each.fingerprint for each in known if each.fingerprint]
    beginning, having = rows.beginning_with(fingerprints), rows.having_most_of(fingerprints)

    def has_name(table: Table, source: KnownSource) -> bool:
        columns = table.origin.shape.columns
        shares_a_column = not columns or not set(columns).isdisjoint(source.properties)
        return _goes_by(table, source) and shares_a_column

    def has_rows(table: Table, source: KnownSource) -> bool:
        return bool(source.fingerprint and source.fingerprint.digest == table.fingerprint.digest)

    def has_most_rows(table: Table, source: KnownSource) -> bool:
        digest, ordered, _ = source.fingerprint or NO_ROWS
        return (table.part, ordered) in beginning or (table.part, digest) in having

    if options.replace:  # it may have been edited until it equals another
        return [has_name, has_rows, has_most_rows]
    return [lambda *pair: has_name(*pair) and has_rows(*pair), has_rows, has_name, has_most_rows]


def _goes_by(table: Table, source: KnownSource) -> bool:
    return source.name in table.names


def _give_names(tables: Sequence[Table], taken: set[str]) -> None:
    """A new source gets the shortest name that no other table could mean."""
    uses = Counter(name for table in tables for name in table.names)
    for table in tables:
        first = table.names[0] if table.names else table.origin.file.name
        own = (name for name in table.names if uses[name] == 1)
        choices = chain(own, [first], (f"{first} {number}" for number in count(2)))
        table.name = table.known.name if table.known else next(c for c in choices if c not in taken)
        taken.add(table.name)
