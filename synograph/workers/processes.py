"""Workers on this machine. Those of loky do not run the caller's script again."""

import os
import secrets
import signal
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any

import loky
import psutil
from tqdm import tqdm

from synograph.workers.tasks import Line, own_version, run

# The limit and the use of a container's memory, in cgroups v2 and v1. psutil sees only the host's.
CGROUP = Path("/sys/fs/cgroup")
MEMORY_FILES = (
    ("memory.max", "memory.stat", "anon"),
    ("memory/memory.limit_in_bytes", "memory/memory.stat", "total_rss"),
)


def affordable(bytes_each: int) -> int:
    """One for each core, as far as the free memory goes."""
    free = [psutil.virtual_memory().available]
    for limit, statistics, used in MEMORY_FILES:
        with suppress(OSError, ValueError, KeyError):  # there is none, or it is "max"
            figures = dict(map(str.split, (CGROUP / statistics).read_text().splitlines()))
            free.append(int((CGROUP / limit).read_text()) - int(figures[used]))
    return max(1, min(int(loky.cpu_count()), min(free) // bytes_each))


class Processes:
    def __init__(self, count: int, reply: Line) -> None:
        self._count, self._key = count, secrets.token_bytes(32)
        self._listener = Listener(authkey=self._key, backlog=count + 1)
        self._line = partial(_ask, self._listener.address, self._key)
        self._answering = threading.Thread(target=self._answer, args=[reply], daemon=True)
        self._answering.start()
        self._executor = self._started()

    def threads(self) -> int:
        return self._count

    def submit(self, task: bytes) -> Future[bytes]:
        try:
            future: Future[bytes] = self._executor.submit(run, own_version(), self._line, task)
        except loky.BrokenProcessPool:  # one death ends them all
            self._executor.shutdown(kill_workers=True)
            self._executor = self._started()
            future = self._executor.submit(run, own_version(), self._line, task)
        return future

    def result(self, future: Future[bytes]) -> bytes | None:
        try:
            return future.result()
        except loky.BrokenProcessPool:
            return None

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._line(b"")
        self._answering.join()
        self._listener.close()

    def _started(self) -> Any:
        environment = {
            # torch's threads spin, so more of them than cores are far slower than fewer.
            **dict.fromkeys(
                ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"),
                str(max(1, loky.cpu_count() // self._count)),
            ),
            # Or loky takes a loaded model for a leak, and replaces its worker.
            "LOKY_MAX_MEMORY_LEAK_SIZE": str(psutil.virtual_memory().total),
        }
        return loky.ProcessPoolExecutor(
            self._count, initializer=_follow, initargs=(os.getpid(),), env=environment
        )

    def _answer(self, reply: Line) -> None:
        """One question at a time, until an empty one."""
        question = None
        while question != b"":
            # A worker may die while it asks.
            with suppress(EOFError, OSError, AuthenticationError), self._listener.accept() as asker:
                question = asker.recv_bytes()
                asker.send_bytes(question and reply(question))


def _ask(address: str, key: bytes, question: bytes) -> bytes:
    with Client(address, authkey=key) as connection:
        connection.send_bytes(question)
        return connection.recv_bytes()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A model's library would have tqdm make a semaphore, which outlives a worker with a warning.
    tqdm.set_lock(threading.RLock())

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
