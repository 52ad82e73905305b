"""One load, build or backup at a time.

The lease is a write lock on one node, held by a transaction that stays open and is never
committed. Neo4j ends that transaction when its connection closes, so a killed build leaves nothing
to expire or clean up.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any, Literal, TypeVar

import neo4j

from synograph.core.progress import Progress, announced_if_slow
from synograph.graph.database import BATCH_ROWS, Database, Transaction

T = TypeVar("T")

Work = Literal["load", "restore"]


class Leased(Database):
    """The database as the lease's holder sees it. Nothing is written once the lease is lost."""

    def __init__(self, database: Database, held: Transaction) -> None:
        vars(self).update(vars(database))
        self.held = held

    def transact(self, work: Callable[[Transaction], T]) -> T:
        self.held.run("store/lease")
        return super().transact(work)

    def at_once(self, work: Callable[["Leased"], T]) -> T:
        """Commit all that the work writes through its argument, or none of it."""
        return self.transact(lambda transaction: work(OneTransaction(self, transaction)))

    def ahead(self, batches: Iterator[T]) -> Iterator[T]:
        """Make or read the next while the caller works on this one, so the server need not wait."""
        with ThreadPoolExecutor(1) as thread:
            coming = thread.submit(next, batches, None)
            while (batch := coming.result()) is not None:
                coming = thread.submit(next, batches, None)
                yield batch


class OneTransaction(Leased):
    """Does all its work in the transaction that it holds."""

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.write(name, **parameters)

    def transact(self, work: Callable[[Transaction], T]) -> T:
        with self.translating_errors():
            return work(self.held)

    def ahead(self, batches: Iterator[T]) -> Iterator[T]:
        return batches  # threads cannot share a transaction


class DryRun(OneTransaction):
    """That is the lease's own, so no one else ever sees any of the work."""


@contextmanager
def lease(database: Database, progress: Progress, *, dry_run: bool = False) -> Iterator[Leased]:
    with open_transaction(database) as held:
        with announced_if_slow(progress, "Waiting for another load or build to end."):
            held.run("store/lease")
        yield (DryRun if dry_run else Leased)(database, held)


@contextmanager
def open_transaction(database: Database) -> Iterator[Transaction]:
    """One that has no time limit, can stream, and is never committed."""
    with closing(database.reconnected()) as own, own.session(fetch_size=BATCH_ROWS) as session:
        try:
            yield Transaction(session.begin_transaction(timeout=0))  # 0 overrides the server's
        except BaseException:
            own.close()  # a rollback would queue behind a wait, or read an answer to its end
            raise


@contextmanager
def marked_unfinished(database: Database, work: Work) -> Iterator[None]:
    """The mark stays unless the block runs to its end."""
    database.write("store/set_unfinished", work=work)
    yield
    database.write("store/set_unfinished", work=None)


def unfinished_work(database: Database) -> Work | None:
    work: Work | None = database.read("store/unfinished")[0]["work"]
    return work
