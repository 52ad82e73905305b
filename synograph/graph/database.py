"""One Neo4j database: runs named queries, and turns the driver's failures into Synograph's."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeVar

import neo4j
from more_itertools import sliced
from neo4j import exceptions

from synograph.core.errors import InputError, StoreError, StoreUnavailableError

if TYPE_CHECKING:
    from graphdatascience import GraphDataScience

T = TypeVar("T")

CONNECT_SECONDS = 5
RETRY_SECONDS = 5
# How a read fails when a commit deletes or moves what it is reading.
OVERTAKEN = ("Statement.EntityNotFound", "Transaction.Outdated")
# How a server answers a bookmark of a transaction that it does not have.
UNKNOWN_BOOKMARK = ("Transaction.BookmarkTimeout", "Transaction.InvalidBookmark")
PAUSES = (0, 0.01, 0.05, 0.2, 0.5, 1, 2, 4)
MORE_HEAP = " It needs more heap: `synograph db stop`, and then again with --heap, as in 4g."
BATCH_ROWS = 10_000

_INCLUDE = re.compile(r"^ *// include: (\S+)$", re.MULTILINE)


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> None:
        self._transaction = transaction
        self.after_commit: dict[str, dict[str, Any]] = {}  # queries with their parameters

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self._transaction.run(query(name), parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Holds only part of the answer, if the session has a fetch size."""
        return iter(self._transaction.run(query(name), parameters))

    def run_batches(self, name: str, rows: Sequence[Any], /, **parameters: Any) -> None:
        """Pass the rows as `$rows`, some at a time. No rows, no query."""
        for batch in sliced(rows, BATCH_ROWS):
            self.run(name, rows=batch, **parameters)


class Database:
    """Safe to share between threads."""

    def __init__(
        self,
        uri: str,
        auth: tuple[str, str] | None,
        name: str | None,
        remedy: str,
        trouble: Callable[[], str] = lambda: "",
        login: str = "NEO4J",
    ) -> None:
        """`remedy` is for when the server does not answer; `trouble` may explain any failure.

        `login` is the middle of the names of the variables that `auth` comes from.
        """
        self._login = login
        self.uri = uri
        self.name = name
        self._auth = auth
        self._remedy = remedy
        self._trouble = trouble
        self._bookmarks = _new_bookmarks(uri)
        try:
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=2 * CONNECT_SECONDS,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise InputError(f"The Neo4j address is not usable: {error}") from None

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """One round trip. It does not wait for a server that is away: callers prefer to know."""

        def attempt() -> list[neo4j.Record]:
            with self.session(neo4j.READ_ACCESS) as session:
                return retried(lambda: list(session.run(query(name), parameters)))

        started = time.monotonic()
        try:
            return attempt()
        except StoreUnavailableError:
            if time.monotonic() - started > 1:
                raise
        # A pooled connection that a restart has closed fails once, and takes its like with it.
        return attempt()

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.transact(lambda transaction: transaction.run(name, **parameters))

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Commit all of the work or none. After a deadlock it is called again."""

        def attempt(managed: neo4j.ManagedTransaction) -> tuple[T, dict[str, Any]]:
            transaction = Transaction(managed)
            return work(transaction), transaction.after_commit

        with self.session() as session:
            result, after_commit = session.execute_write(attempt)
        for name, parameters in after_commit.items():
            self.write(name, **parameters)
        return result

    @contextmanager
    def session(
        self, access: str = neo4j.WRITE_ACCESS, fetch_size: int = -1
    ) -> Iterator[neo4j.Session]:
        with (
            self.translating_errors(),
            self._driver.session(
                database=self.name,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
                fetch_size=fetch_size,
            ) as session,
        ):
            yield session

    @cached_property
    def gds(self) -> "GraphDataScience":
        # Imported late: it brings pandas and Arrow, which only a build needs.
        from graphdatascience import GraphDataScience

        return GraphDataScience(self._driver, database=self.name, arrow=False, show_progress=False)

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:  # as from an argument in another encoding
            raise InputError(f"{error.object[:80]!a} is not UTF-8 text.") from None
        except exceptions.AuthError as error:
            raise StoreError(
                f"Neo4j at {self.uri} refused the login. "
                f"Check SYNOGRAPH_{self._login}_USERNAME and SYNOGRAPH_{self._login}_PASSWORD."
            ) from error
        except (exceptions.DriverError, exceptions.DatabaseUnavailable) as error:
            raise StoreUnavailableError(
                f"Neo4j at {self.uri} does not answer ({_first_cause(error)}). "
                f"{self._remedy}{self._trouble()}"
            ) from error
        except exceptions.Neo4jError as error:
            if (error.code or "").endswith(UNKNOWN_BOOKMARK):
                self._bookmarks = _new_bookmarks(self.uri)  # or every later query would fail too
                raise StoreUnavailableError(
                    f"Neo4j at {self.uri} has lost changes, as in a rollback. Try again."
                ) from error
            hint = MORE_HEAP if "Memory" in (error.code or "") else ""
            message = f"Neo4j at {self.uri} failed: {error.message}{hint}{self._trouble()}"
            raise StoreError(message) from error

    def has_halted(self) -> bool:
        """Whether the server runs without it, as after a failed write or a failed recovery."""
        try:
            self.read("store/format")
        except StoreError as error:
            unavailable = isinstance(error.__cause__, exceptions.DatabaseUnavailable)
            return unavailable or "needs to be restarted" in str(error)
        return False

    def reconnected(self) -> "Database":
        """The same database over connections of its own, which can be closed apart."""
        return Database(self.uri, self._auth, self.name, self._remedy, self._trouble, self._login)

    def close(self) -> None:
        self._driver.close()


class TornReadError(StoreUnavailableError):
    """A read saw part of a commit."""


def retried(read: Callable[[], T]) -> T:
    """Repeat a read for as long as commits overtake it."""
    for pause in PAUSES:
        try:
            return read()
        except exceptions.Neo4jError as error:
            if not (error.code or "").endswith(OVERTAKEN):
                raise
        except TornReadError:
            pass
        time.sleep(pause)
    return read()


def _new_bookmarks(uri: str) -> neo4j.api.BookmarkManager | None:
    """On a cluster, they make a read wait for this process's earlier writes."""
    return neo4j.GraphDatabase.bookmark_manager() if uri.startswith("neo4j") else None


def _first_cause(error: BaseException) -> str:
    """Such as a refused connection or a certificate that is not trusted."""
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0]


@cache
def query(name: str) -> str:
    """Read `cypher/NAME.cypher`. A line `// include: OTHER` stands for that other file."""
    text = (files("synograph") / "cypher" / f"{name}.cypher").read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda match: query(match[1]), text)


@contextmanager
def projected(database: Database, name: str, **parameters: Any) -> Iterator[str]:
    """Run the named projection query, and yield the name of its graph.

    The caller holds the lease, so one graph a query is enough. The fixed name lets this drop
    whatever a failed build left in the server's memory. A cluster keeps a projection on one
    member, so all queries on it go to the leader, as writes do.
    """
    graph = f"synograph/{name}"
    database.write("gds/drop", graph=graph)
    database.write(name, graph=graph, **parameters)
    yield graph
    database.write("gds/drop", graph=graph)
