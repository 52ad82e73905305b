"""Cut batches of properties into tasks for workers, and put their results together again."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from more_itertools import constrained_batches

from synograph.build.plan import Planner
from synograph.build.tasks import Job, Setup, answers, mine_here, mine_in_worker
from synograph.core.progress import Advance
from synograph.core.properties import Property, PropertyName
from synograph.mining.miner import Miner
from synograph.mining.pipeline import Mined
from synograph.publish.write import MinedProperty
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from synograph.workspace import Workspace

VALUES_PER_TASK = 500  # small properties share one
MIN_VALUES_FOR_WORKERS = 10_000  # fewer are mined before a worker would be ready
WORKER_BYTES, FAST_WORKER_BYTES = 2500 << 20, 700 << 20


def mine_batches(
    workspace: Workspace,
    miner: Miner,
    planner: Planner,
    wanted: Mapping[str, Property],
    batches: Iterable[Sequence[str]],
) -> Iterator[list[MinedProperty]]:
    """Each batch's drafts once it is whole. An IRI that is not wanted gets an empty one."""
    settings, own = workspace.read(WorkerSettings), workspace.settings
    is_local = not settings.scheduler
    setup = Setup(miner.identity, *((own.cache, own.maven_repository) if is_local else ()))
    workers = Workers(
        settings,
        workspace.progress,
        bytes_each=FAST_WORKER_BYTES if miner.options.fast else WORKER_BYTES,
        answer=answers(miner, workspace.progress),
    )
    total = sum(property.values for property in wanted.values())
    with workspace.progress.task("Mining", total) as advance, workers:
        collector = _Collector(planner, wanted, advance)
        worth, tasks = _worth(task for batch in batches for task in collector.begin(batch))
        there, here = partial(mine_in_worker, setup), partial(mine_here, miner)
        for mined in workers.map(there, tasks, ordered=False, worth=worth, here=here):
            collector.take(mined)
            yield from collector.finished()
        yield from collector.finished()


def _worth(tasks: Iterator[Sequence[Job]]) -> tuple[int, Iterator[Sequence[Job]]]:
    """How many tasks make workers worth starting, and the tasks again."""
    seen, values = [], 0
    for task in tasks:
        seen.append(task)
        values += sum(len(job.values) for job in task)
        if values >= MIN_VALUES_FOR_WORKERS:
            return 2, chain(seen, tasks)
    return len(seen) + 2, iter(seen)


@dataclass
class _Batch:
    awaited: dict[str, tuple[PropertyName, str]]  # by IRI, with the fingerprint
    drafts: list[MinedProperty]


class _Collector:
    def __init__(self, planner: Planner, wanted: Mapping[str, Property], advance: Advance) -> None:
        self._planner, self._wanted, self._advance = planner, wanted, advance
        self._begun: dict[str, _Batch] = {}  # by each IRI that is awaited
        self._finished: deque[list[MinedProperty]] = deque()

    def begin(self, iris: Sequence[str]) -> Iterable[Sequence[Job]]:
        wanted = [self._wanted[iri] for iri in iris if iri in self._wanted]
        changed = self._planner.changed(wanted)
        batch = _Batch(
            {job.property.iri: (job.property, fingerprint) for job, fingerprint in changed},
            [self._planner.empty(iri) for iri in iris if iri not in self._wanted],
        )
        self._begun |= dict.fromkeys(batch.awaited, batch)
        self._advance(sum(each.values for each in wanted if each.iri not in batch.awaited))
        self._check(batch)
        jobs = (job for job, _ in changed)
        return constrained_batches(
            jobs, VALUES_PER_TASK, get_len=lambda job: len(job.values), strict=False
        )

    def take(self, results: Mapping[str, Mined]) -> None:
        for iri, mined in results.items():
            batch = self._begun.pop(iri)
            property, fingerprint = batch.awaited.pop(iri)
            batch.drafts.append(self._planner.draft(property, mined, fingerprint))
            self._advance(self._wanted[iri].values)
            self._check(batch)

    def finished(self) -> Iterator[list[MinedProperty]]:
        while self._finished:
            yield self._finished.popleft()

    def _check(self, batch: _Batch) -> None:
        if not batch.awaited:
            # In one order, whichever task ended first.
            batch.drafts.sort(key=lambda draft: (not draft.fingerprint, draft.property.iri))
            self._finished.append(batch.drafts)
