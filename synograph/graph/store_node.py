"""The Store node: the format and its migrations, the revision, and what the store remembers."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from more_itertools import split_when
from neo4j import Session
from neo4j.exceptions import ClientError

from synograph.core.errors import StoreError
from synograph.graph.database import Database, Transaction, query

FORMAT = 3
OLDEST_READABLE = 2  # in format 1, lookups compared other norms
WHOLE_SECONDS = 0.5  # for so long, a reader that has found no undo note does not look again

_INDEX = re.compile(r"CREATE (FULLTEXT )?INDEX ")


def open_store(database: Database, *, create: bool) -> int:
    """Its format. A store of an earlier one stays as it is."""
    # Labels are read first: whoever wrote data under them had written the format before.
    used_labels = database.read("store/used_labels")[0]["labels"]
    stored = database.read("store/format")[0]["format"]
    place = f"Database {database.name!r} at {database.uri}"
    if stored is None and used_labels:
        raise StoreError(
            f"{place} holds other data under the labels {', '.join(used_labels)}. "
            "Name an empty database with SYNOGRAPH_NEO4J_DATABASE."
        )
    if stored is None and not create:
        raise StoreError(f"{place} holds no store. Create one with `synograph build FILE`.")
    if stored is not None and stored > FORMAT:
        raise StoreError(
            f"{place} has store format {stored}, and this Synograph reads up to format {FORMAT}. "
            "Upgrade Synograph."
        )
    if create:
        _require_gds(database)
    if stored:
        return int(stored)
    for format in range(1, FORMAT + 1):
        create_indexes(database, format)
    database.write("store/set_format", format=FORMAT)
    return FORMAT


def stored_format(database: Database) -> int:
    return int(database.read("store/format")[0]["format"])


def undo_note(database: Database) -> str | None:
    """What a restore has noted of the store before it, until it is whole."""
    note: str | None = database.read("store/undo")[0]["undo"]
    return note


def _require_gds(database: Database) -> None:
    if not database.read("store/gds_procedures"):
        raise StoreError(
            f"Neo4j at {database.uri} lacks the Graph Data Science plugin. Install the GDS that "
            "suits its version (2.13 for Neo4j 5.26), and set "
            "dbms.security.procedures.unrestricted=gds.* in its neo4j.conf."
        )


def create_indexes(database: Database, format: int) -> None:
    """Every statement of a migration can be repeated, so an interrupted one runs again."""
    statements = filter(None, map(str.strip, query(f"migrations/{format:03}").split(";\n")))
    with database.session() as session:
        # The indexes of one transaction are filled by one pass over the graph.
        for together in split_when(statements, lambda *pair: not all(map(_INDEX.match, pair))):
            if not _created(session, together):
                for statement in together:
                    _created(session, [statement])


def _created(session: Session, statements: Sequence[str]) -> bool:
    """IF NOT EXISTS does not see what another command is creating at that moment."""
    try:
        session.execute_write(lambda tx: [tx.run(text).consume() for text in statements])
    except ClientError as error:
        if error.code != "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists":
            raise
        return False
    return True


def revision(database: Database) -> int:
    """Rises whenever properties or synsets change."""
    return int(database.read("store/revision")[0]["revision"])


def raise_revision(transaction: Transaction, iris: Sequence[str]) -> None:
    """With the versions of these properties.

    Twice: a reader can see the first rise before the rest of its commit, and cache old data.
    """
    transaction.run("store/raise_revision", iris=iris)
    transaction.after_commit["store/raise_revision"] = {"iris": iris}


def read_options(database: Database) -> dict[str, Any]:
    options: dict[str, Any] = json.loads(database.read("store/options")[0]["options"])
    return options


def write_options(database: Database, options: dict[str, Any]) -> None:
    database.write("store/set_options", options=json.dumps(options))


def read_tunings(database: Database) -> str | None:
    tunings: str | None = database.read("store/tunings")[0]["tunings"]
    return tunings


def update_tunings(database: Database, change: Callable[[str | None], str]) -> None:
    def work(transaction: Transaction) -> None:
        transaction.run("similes/raise_revision")  # which locks out another search
        (saved,) = transaction.run("store/tunings")[0]
        transaction.run("store/set_tunings", tunings=change(saved))

    database.transact(work)
