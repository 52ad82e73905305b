"""Workers of a Dask cluster. Their questions go by its scheduler, so this needs no open port."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name
from uuid import uuid4

import dask.config
from distributed import Client, KilledWorker, Queue, get_worker

from synograph.core.progress import Progress, announced_if_slow
from synograph.workers import tasks
from synograph.workers.tasks import Line, WorkerError, kept_dying, own_version, run

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 120
POLL_SECONDS = 1


class Cluster:
    def __init__(self, address: str, reply: Line, progress: Progress) -> None:
        self._address = address
        # A client that failed to connect must be closed too. If that is left to the garbage
        # collector, it can happen within Dask's lock, and then hangs.
        self._client = Client.__new__(Client)
        try:
            Client.__init__(self._client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            self._client.close()
            raise WorkerError(f"No Dask scheduler answers at {address}: {error}") from error
        try:
            self._check_workers(progress)
        except BaseException:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False)
        self._questions = Queue(client=self._client)
        self._closing = threading.Event()
        self._answering = threading.Thread(target=self._answer, args=[reply], daemon=True)
        self._answering.start()

    def threads(self) -> int:
        with self._connected():
            return max(1, sum(self._client.nthreads().values()))

    def submit(self, task: bytes) -> Future[bytes]:
        line = partial(_ask, self._questions.name)
        # A task holds its data on purpose.
        quiet = dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
        with quiet, self._connected():
            future: Future[bytes] = self._executor.submit(run, own_version(), line, task)
        return future

    def result(self, future: Future[bytes]) -> bytes:
        """The scheduler itself gives a dead worker's tasks to another."""
        try:
            return future.result()
        except KilledWorker as error:
            raise kept_dying() from error
        except CancelledError as error:
            raise self._gone() from error

    def close(self) -> None:
        self._closing.set()
        self._answering.join()
        self._questions.close()
        self._client.close()

    def _check_workers(self, progress: Progress) -> None:
        try:
            with announced_if_slow(progress, f"Waiting for a worker to join {self._address}."):
                self._client.wait_for_workers(1, FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise WorkerError(
                f"{self._address} has no worker. `dask worker {self._address}` starts one."
            ) from None
        # By a function of Python's own, which a worker without Synograph can still run.
        found = self._client.run(resolve_name, f"{tasks.__name__}:run", on_error="return")
        for worker, answer in found.items():
            if isinstance(answer, Exception):
                raise WorkerError(f"The worker at {worker} cannot run Synograph: {answer}")
        self._client.run(tasks.check_version, own_version())

    @contextmanager
    def _connected(self) -> Iterator[None]:
        if self._client.status != "running":
            raise self._gone()
        try:
            yield
        except (OSError, CancelledError) as error:
            raise self._gone() from error

    def _gone(self) -> WorkerError:
        return WorkerError(f"The scheduler at {self._address} is gone. Run this again to go on.")

    def _answer(self, reply: Line) -> None:
        with suppress(OSError, CancelledError):  # the tasks report a scheduler that is gone
            while not self._closing.is_set() and self._client.status == "running":
                with suppress(TimeoutError):
                    name, question = self._questions.get(POLL_SECONDS)
                    answers = Queue(name, self._client)
                    answers.put(reply(question))
                    answers.close()


def _ask(name: str, question: bytes) -> bytes:
    worker, questions, answers = get_worker(), Queue(name), Queue(uuid4().hex)
    task = worker.state.tasks[worker.get_current_task()]
    try:
        questions.put([answers.name, question])
        while task.state != "cancelled":  # as it is once its command has ended
            with suppress(TimeoutError):
                answer: bytes = answers.get(POLL_SECONDS)
                return answer
        raise CancelledError
    finally:
        questions.close()
        answers.close()
