"""Run a function on each of many tasks, wherever the settings say."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, Self, TypeVar

from more_itertools import spy

from synograph.core.progress import SILENT, Progress
from synograph.workers.settings import WorkerSettings
from synograph.workers.tasks import ATTEMPTS, Pool, WorkerError, answering, kept_dying

T = TypeVar("T")
R = TypeVar("R")

AHEAD = 2  # tasks in hand for each worker, so that none waits and the rest take no memory


class Workers:
    """They start with the first work that is worth it, and last until the `with` ends.

    `bytes_each` is the memory that one may need. `answer` serves the tasks' `tasks.ask`, one
    question at a time and on a thread of its own.
    """

    def __init__(
        self,
        settings: WorkerSettings,
        progress: Progress = SILENT,
        *,
        bytes_each: int = 256 << 20,
        answer: Callable[[Any], Any] = lambda question: None,
    ) -> None:
        self._settings, self._progress = settings, progress
        self._bytes_each, self._reply = bytes_each, answering(answer)
        self._pool: Pool | None = None

    def map(
        self,
        function: Callable[[T], R],
        tasks: Iterable[T],
        *,
        ordered: bool = True,
        worth: int = 2,
        here: Callable[[T], R] | None = None,
    ) -> Iterator[R]:
        """The function, its tasks, results and errors are pickled. A task may run twice.

        No process is started for a single task, nor unasked for fewer than `worth`. Those run in
        this one, where `here` stands in for the function.
        """
        needed = 1 if self._pool or self._settings.scheduler else worth
        if self._settings.workers:
            needed = min(needed, 2)
        first, tasks = spy(tasks, needed)
        if len(first) == needed:
            self._pool = self._pool or self._start()
        if self._pool:
            pickled = (pickle.dumps((function, task)) for task in tasks)
            yield from map(pickle.loads, self._results(self._pool, pickled, ordered))
        else:
            yield from map(here or function, tasks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None

    def _start(self) -> Pool | None:
        # Imported late: reading needs neither, and Dask is an extra.
        if self._settings.scheduler:
            try:
                from synograph.workers.cluster import Cluster
            except ImportError as error:
                raise WorkerError(
                    "--scheduler needs Dask: pip install 'synograph[cluster]'."
                ) from error
            return Cluster(self._settings.scheduler, self._reply, self._progress)
        from synograph.workers.processes import Processes, affordable

        count = self._settings.workers or affordable(self._bytes_each)
        return Processes(count, self._reply) if count > 1 else None

    def _results(self, pool: Pool, tasks: Iterator[bytes], ordered: bool) -> Iterator[bytes]:
        running: list[tuple[Future[bytes], bytes, int]] = []  # with the task and its attempt
        while True:
            room = max(0, AHEAD * pool.threads() - len(running))
            running += ((pool.submit(task), task, 1) for task in islice(tasks, room))
            if not running:
                return
            futures = [future for future, _, _ in running[: 1 if ordered else None]]
            done = wait(futures, return_when=FIRST_COMPLETED).done
            place = next(place for place, future in enumerate(futures) if future in done)
            future, task, attempt = running.pop(place)
            if (result := pool.result(future)) is not None:
                yield result
            elif attempt < ATTEMPTS:
                running.insert(place, (pool.submit(task), task, attempt + 1))
            else:
                raise kept_dying()
