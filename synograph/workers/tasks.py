"""A task as it travels, and what runs it in a worker."""

import hashlib
import pickle
import socket
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from synograph.core.errors import SynographError
from synograph.core.garbage import fewer_collections

ATTEMPTS = 3  # of a task whose worker dies

Line = Callable[[bytes], bytes]  # from a worker's question to its answer

_line: ContextVar[Line] = ContextVar("line")


class WorkerError(SynographError):
    """Work could not be done where it was sent."""

    code = "WORKER_FAILED"


class Pool(Protocol):
    def threads(self) -> int:
        """How many tasks can run at once just now."""

    def submit(self, task: bytes) -> Future[bytes]: ...

    def result(self, future: Future[bytes]) -> bytes | None:
        """None if its worker died, and it is to be submitted again."""

    def close(self) -> None:
        """Drops what has not finished."""


def ask(question: Any) -> Any:
    """From within a task: what the process that sent it answers, or raises."""
    answer, error = pickle.loads(_line.get()(pickle.dumps(question)))
    if error:
        raise error
    return answer


def answering(answer: Callable[[Any], Any]) -> Line:
    """The other end of `ask`."""

    def reply(question: bytes) -> bytes:
        try:
            return pickle.dumps((answer(pickle.loads(question)), None))
        except Exception as error:  # noqa: BLE001 (the task raises it)
            return pickle.dumps((None, error))

    return reply


def run(version: str, line: Line, task: bytes) -> bytes:
    """Workers of other versions are told so by this, so its name and arguments must last."""
    check_version(version)
    _line.set(line)
    with fewer_collections():
        function, argument = pickle.loads(task)
        return pickle.dumps(function(argument))


def check_version(version: str) -> None:
    if version != own_version():
        raise WorkerError(
            f"The worker on {socket.gethostname()} has {own_version()}, and this command has "
            f"{version}. Install the same on both, and restart the worker."
        )


@cache
def own_version() -> str:
    """Goes by the code itself, since two checkouts can bear one version number."""
    code = hashlib.blake2b(digest_size=4)
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        code.update(file.read_bytes())
    return f"Synograph {code.hexdigest()} on Python {sys.version_info[0]}.{sys.version_info[1]}"


def kept_dying() -> WorkerError:
    return WorkerError(
        f"A worker died {ATTEMPTS} times on one task, most likely for want of memory. "
        "Try fewer workers on each machine."
    )
