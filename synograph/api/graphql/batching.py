"""Let requests that arrive together share a query, which costs far more than one of its rows."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from starlette.concurrency import run_in_threadpool

K = TypeVar("K")
V = TypeVar("V")

MAX_SHARING_COST = 100  # a larger request would hold up the others
MOST_AT_ONCE = 64
PATIENCE_SECONDS = 0.02


class SharedReads(Generic[K, V]):
    """A key goes at once if no query is running, and else with all that come meanwhile.

    It is never answered by a query that began before it came, so it sees every earlier write.
    """

    def __init__(self, read: Callable[[Sequence[K]], Sequence[V]]) -> None:
        self._read = read
        self._waiting: list[tuple[K, asyncio.Future[V]]] = []
        self._running: set[asyncio.Task[None]] = set()  # the loop keeps no hold on a task
        self._latest: asyncio.Task[None] | None = None

    def load(self, key: K) -> asyncio.Future[V]:
        answer: asyncio.Future[V] = asyncio.get_running_loop().create_future()
        if not self._waiting or len(self._waiting) == MOST_AT_ONCE:
            self._waiting = []
            self._latest = asyncio.create_task(self._send(self._waiting, self._latest))
            self._running.add(self._latest)
            self._latest.add_done_callback(self._running.discard)
        self._waiting.append((key, answer))
        return answer

    async def _send(
        self, batch: list[tuple[K, asyncio.Future[V]]], previous: asyncio.Task[None] | None
    ) -> None:
        if previous and not previous.done():
            await asyncio.wait([previous], timeout=PATIENCE_SECONDS)  # it may never end
        if self._waiting is batch:
            self._waiting = []
        await self._answer(batch)

    async def _answer(self, batch: Sequence[tuple[K, asyncio.Future[V]]]) -> None:
        try:
            found = await run_in_threadpool(self._read, [key for key, _ in batch])
        except Exception as error:  # noqa: BLE001 (its request raises it)
            if len(batch) > 1:  # one key's failure must not be another request's
                await asyncio.gather(*(self._answer([each]) for each in batch))
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
        else:
            for (_, answer), value in zip(batch, found, strict=True):
                if not answer.done():  # as it is once its request has timed out
                    answer.set_result(value)
