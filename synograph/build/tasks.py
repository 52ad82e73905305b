"""Score slices of properties in a worker. Grouping needs the database, and is the command's."""

import pickle
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from synograph.core.errors import DownloadError, ModelError
from synograph.core.progress import Advance, Progress
from synograph.core.properties import PropertyName
from synograph.core.settings import Settings
from synograph.core.synsets import Value
from synograph.miner_config import MinerConfig
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis, Slice
from synograph.mining.grouping.louvain import louvain
from synograph.mining.knowledge import SameAs
from synograph.mining.lists import parts
from synograph.mining.miner import Miner
from synograph.workers.tasks import WorkerError, ask

# Tokenisers cannot be shared between threads, and a Dask worker may have several.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    property: PropertyName
    values: Sequence[Value]  # with their parts
    advice: Advice
    same_as: SameAs


class Task(NamedTuple):
    """One of the slices of a property."""

    iri: str
    job: bytes  # pickled once for all slices, and read by a worker only for its first
    fingerprint: str
    number: int
    slices: int
    size: int  # in values


class Scored(NamedTuple):
    iri: str
    slices: list[Slice]  # one for each language


class Setup(NamedTuple):
    """A worker keeps its miner, and so its models, for as long as this stays the same."""

    miner: str  # its identity
    # On another machine, these are the worker's own.
    cache: Path | None = None
    maven_repository: str | None = None
    device: str | None = None


def analysed(miner: Miner, job: Job) -> list[Analysis]:
    return miner.analyse(job.property, parts.for_mining(job.values), job.same_as)


def score(analyses: Callable[[Task], Sequence[Analysis]], tasks: Sequence[Task]) -> list[Scored]:
    return [
        Scored(task.iri, [each.score_slice(task.number, task.slices) for each in analyses(task)])
        for task in tasks
    ]


def score_in_worker(setup: Setup, tasks: Sequence[Task]) -> list[Scored]:
    try:
        with _one_at_a_time:
            return score(partial(_analysed_once, setup), tasks)
    except (ModelError, DownloadError) as error:
        raise type(error)(f"In the worker on {socket.gethostname()}: {error}") from None


@cached(LRUCache(1), key=lambda setup, task: (setup, task.iri, task.fingerprint))
def _analysed_once(setup: Setup, task: Task) -> list[Analysis]:
    return analysed(_miner(setup), pickle.loads(task.job))


def answers(miner: Miner, progress: Progress) -> Callable[[Any], Any]:
    """The command's end of the questions below."""
    kinds: dict[str, Callable[..., Any]] = {
        "config": partial(MinerConfig, miner.options, miner.scorer, miner.lexicons),
        "note": lru_cache(progress.note),  # once, however many workers say it
    }
    return lambda question: kinds[question[0]](*question[1:])


@lru_cache(1)
def _miner(setup: Setup) -> Miner:
    config: MinerConfig = ask(["config"])
    settings = Settings.read(**setup._asdict())
    miner = config.miner(settings, _Relayed(), louvain)
    if miner.identity != setup.miner:
        raise WorkerError(
            f"The worker on {socket.gethostname()} would mine differently. It lacks a model's "
            "folder, or has another version of one or of a library of standard names."
        )
    return miner


class _Relayed(Progress):
    def note(self, message: str) -> None:
        ask(["note", message])

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        self.note(f"{title}...")
        yield lambda amount: None
