"""What the resolvers of one request share."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

import strawberry
from starlette.concurrency import run_in_threadpool
from strawberry.dataloader import DataLoader

from synograph.api.backend import Backend
from synograph.api.graphql.batching import SharedReads
from synograph.core.properties import Property
from synograph.curation.background import BackgroundCuration
from synograph.similes.records import Probe

K = TypeVar("K")
V = TypeVar("V")


class Context:
    def __init__(
        self,
        synograph: Backend,
        curation: BackgroundCuration,
        known_properties: dict[str, Property],
        deadline: float,
        max_bytes: int,
        shared: Mapping[object, SharedReads[Any, Any]],
        has_token: bool,
    ) -> None:
        self.synograph = synograph
        self.curation = curation
        self.reader = synograph.reader
        self.known_properties = known_properties  # by name; shared by the requests of a revision
        self.deadline = deadline  # by time.monotonic
        self.max_bytes = max_bytes  # of the answer
        self.bytes = 0  # no more than the answer has so far
        self.has_token = has_token
        self.new_probes: set[Probe] = set()
        self._shared = shared  # the reads that go together with those of other requests
        self._loaders: dict[object, DataLoader[Any, Any]] = {}

    def load(self, read: Callable[[Sequence[K]], Sequence[V]], key: K) -> Awaitable[V]:
        """All that one level of the query asks of `read` goes to it in one call, on a thread."""
        if read in self._shared:
            return self._shared[read].load(key)
        if read not in self._loaders:
            self._loaders[read] = DataLoader(lambda keys: run_in_threadpool(read, keys))
        return self._loaders[read].load(key)

    def forget(self) -> None:
        """After a write, which the rest of the request must see."""
        self._loaders.clear()
        self.known_properties.clear()

    async def find_property(self, name: str) -> Property | None:
        if name not in self.known_properties:
            # The loader raises an answer that is an exception.
            found = await self.load(self.reader.find_properties, name)
            if not isinstance(found, Property):
                return None
            self.known_properties[name] = self.known_properties[found.iri] = found
        return self.known_properties[name]


Info = strawberry.Info[Context, None]
