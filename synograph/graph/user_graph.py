"""A user's own Neo4j database, which is read as a source and may be cleaned where it is.

It needs no plug-in. Labels, types and keys only ever travel as parameters.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from operator import itemgetter
from urllib.parse import urlsplit

import neo4j
from more_itertools import map_reduce

from synograph.core.elements import CLEAN_SUFFIX, LABELS, TYPES, Edit, Element, readings
from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.core.settings import SourceSettings
from synograph.graph.database import BATCH_ROWS, Database, Transaction

PAGE = 2000  # elements, whose texts may be long
STORE_LABELS = [
    *("Store", "Lease", "Entity", "Value", "Property", "Synset", "Expression", "Retired"),
    *("Decision", "Word", "Probe", "Adviser", "Answer", "Question"),
    *("SynographSource", "SynographFile", "SynographChange", "SynographCleaned"),
]


class UserGraph:
    def __init__(self, address: str, database: Database) -> None:
        self.address, self._database = address, database
        ((self.id, self.size, self.holds_store),) = database.read("user_graph/describe")

    def elements(
        self, properties: Collection[str], *, of_nodes: bool, with_clean: bool = False
    ) -> Iterator[Element]:
        pairs = [pair for each in properties for pair in readings(each)]
        keys = sorted({key for _, key in pairs})
        clean = [key + CLEAN_SUFFIX for key in keys if with_clean]
        wants_all = not properties or (LABELS if of_nodes else TYPES) in properties
        with (
            self._database.session(neo4j.READ_ACCESS, PAGE) as session,
            session.begin_transaction(timeout=0) as reading,  # 0 overrides the server's limit
        ):
            records = Transaction(reading).stream(
                "user_graph/nodes" if of_nodes else "user_graph/relationships",
                names=None if wants_all else sorted({name for name, _ in pairs}),
                keys=sorted({*keys, *clean}) if properties else None,
                any_type=clean,
                hidden=STORE_LABELS if self.holds_store else [],
            )
            yield from map(itemgetter(0), records)

    def change(self, edits: Sequence[Edit]) -> set[int]:
        """In one transaction. Returns the places of those that found what they expected."""
        assert len(edits) <= BATCH_ROWS
        by_kind = map_reduce(
            enumerate(edits), lambda each: each[1].is_node, lambda each: [each[0], *each[1][1:]]
        )

        def work(transaction: Transaction) -> set[int]:
            made: set[int] = set()
            for is_node, rows in by_kind.items():
                name = "user_graph/change_nodes" if is_node else "user_graph/change_relationships"
                made.update(transaction.run(name, rows=rows)[0][0])
            return made

        return self._database.transact(work)


@contextmanager
def open_graph(address: str, settings: SourceSettings, progress: Progress) -> Iterator[UserGraph]:
    """The address may end in a database's name. Without one, it means the user's home database."""
    if any(sign in address for sign in "@?#"):  # the message must not repeat a password
        raise InputError(
            "A graph's address is only bolt://HOST:PORT/DATABASE. "
            "Give the login in SYNOGRAPH_SOURCE_USERNAME and SYNOGRAPH_SOURCE_PASSWORD."
        )
    try:
        parts = urlsplit(address)
        parts.port  # noqa: B018 (it raises if the port is no number)
    except ValueError:
        raise InputError("A graph's address is like bolt://localhost:7687.") from None
    server, name = f"{parts.scheme}://{parts.netloc}", parts.path.strip("/")
    password = settings.source_password
    auth = (settings.source_username, password.get_secret_value()) if password else None
    remedy = "Check that it is running, and that this is the address of its Bolt port."
    with closing(Database(server, auth, name or None, remedy, login="SOURCE")) as database:
        graph = UserGraph(f"{server}/{name}".rstrip("/"), database)
        if graph.holds_store:
            progress.note(
                f"{graph.address} holds a Synograph store, so all nodes with its labels, such as "
                "Entity and Value, are left out with their relationships."
            )
        yield graph
