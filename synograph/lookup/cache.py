"""The one cache of what is read from the store, or worked out from it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from cachetools import LRUCache

from synograph.core.properties import Property, not_mined
from synograph.graph.database import Database
from synograph.graph.properties import with_version

V = TypeVar("V")

REMEMBERED_PROPERTIES = 16


class Cache(Generic[V]):
    """An entry counts only for the version that it was made from. Safe to share between threads."""

    def __init__(self, capacity: int = REMEMBERED_PROPERTIES) -> None:
        self.capacity = capacity
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, tuple[object, V | Future[V], int]] = LRUCache(
            capacity, getsizeof=lambda entry: entry[2]
        )

    def get(self, key: Hashable, version: object) -> V | None:
        """What `put` has left."""
        with self._lock:
            made_from, value, _ = self._entries.get(key, (None, None, 0))
        return value if made_from == version and not isinstance(value, Future) else None

    def put(self, key: Hashable, version: object, value: V, size: int = 1) -> None:
        with self._lock:
            self._entries[key] = version, value, size

    def fetch(self, key: Hashable, version: object, make: Callable[[], V], size: int = 1) -> V:
        """`make` runs outside the lock, and once for all who ask for the same meanwhile."""
        with self._lock:
            begun = self._find(key, version)
            future = begun or Future()
            self._entries[key] = version, future, min(size, self.capacity)
        if not begun:
            try:
                future.set_result(make())
            except BaseException as error:  # noqa: BLE001 (every caller gets it from the future)
                future.set_exception(error)
        return future.result()

    def of_property(
        self, database: Database, name: str, make: Callable[[Property], V], size_of_value: int = 0
    ) -> V:
        """Lasts until that property changes, whatever happens to the others."""
        property, version = with_version(database, name)
        if not property.synset_count:
            raise not_mined(name)
        return self.fetch(
            property.iri, version, lambda: make(property), 1 + size_of_value * property.values
        )

    def _find(self, key: Hashable, version: object) -> Future[V] | None:
        made_from, future, _ = self._entries.get(key, (None, None, 0))
        if made_from != version or not isinstance(future, Future):
            return None
        return None if future.done() and future.exception() else future
