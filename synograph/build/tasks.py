"""Mine properties in a worker. What needs the database, it asks of the command that sent them."""

import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from synograph.core.errors import DownloadError, ModelError
from synograph.core.partition import evident_communities
from synograph.core.progress import Advance, Progress
from synograph.core.properties import PropertyName
from synograph.core.settings import Settings
from synograph.core.synsets import Value
from synograph.miner_config import MinerConfig
from synograph.mining.advice import Advice
from synograph.mining.knowledge import SameAs
from synograph.mining.lists import parts
from synograph.mining.miner import Miner
from synograph.mining.pipeline import Mined
from synograph.workers.tasks import WorkerError, ask

# Tokenisers cannot be shared between threads, and a Dask worker may have several.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    property: PropertyName
    values: Sequence[Value]  # with their parts
    advice: Advice
    same_as: SameAs


class Setup(NamedTuple):
    """A worker keeps its miner, and so its models, for as long as this stays the same."""

    miner: str  # its identity
    cache: Path | None = None  # on another machine, the worker's own
    maven_repository: str | None = None


def mine_here(miner: Miner, jobs: Sequence[Job]) -> dict[str, Mined]:
    return {
        name.iri: parts.recounted(miner.mine(name, parts.for_mining(values), advice, same), values)
        for name, values, advice, same in jobs
    }


def mine_in_worker(setup: Setup, jobs: Sequence[Job]) -> dict[str, Mined]:
    try:
        with _one_at_a_time:
            return mine_here(_miner(setup), jobs)
    except (ModelError, DownloadError) as error:
        raise type(error)(f"In the worker on {socket.gethostname()}: {error}") from None


def answers(miner: Miner, progress: Progress) -> Callable[[Any], Any]:
    """The command's end of the questions below."""
    kinds: dict[str, Callable[..., Any]] = {
        "config": partial(MinerConfig, miner.options, miner.scorer, miner.lexicons),
        "communities": miner.cluster,
        "note": lru_cache(progress.note),  # once, however many workers say it
    }
    return lambda question: kinds[question[0]](*question[1:])


@lru_cache(1)
def _miner(setup: Setup) -> Miner:
    config: MinerConfig = ask(["config"])
    settings = Settings.read(**setup._asdict())
    miner = config.miner(settings, _Relayed(), _communities)
    if miner.identity != setup.miner:
        raise WorkerError(
            f"The worker on {socket.gethostname()} would mine differently. It lacks a model's "
            "folder, or has another version of one or of a library of standard names."
        )
    return miner


def _communities(edges: Sequence[tuple[int, int, float]]) -> dict[int, int]:
    evident = evident_communities(edges)
    return ask(["communities", edges]) if evident is None else evident


class _Relayed(Progress):
    def note(self, message: str) -> None:
        ask(["note", message])

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        self.note(f"{title}...")
        yield lambda amount: None
