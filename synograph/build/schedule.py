"""Cut batches of properties into tasks for workers, and put their results together again."""

import pickle
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain

from more_itertools import constrained_batches

from synograph.build.plan import Planner
from synograph.build.tasks import (
    Job,
    Scored,
    Setup,
    Task,
    analysed,
    answers,
    score,
    score_in_worker,
)
from synograph.core.progress import Advance
from synograph.core.properties import Property
from synograph.mining.advice import NO_ADVICE
from synograph.mining.analysis import Analysis, Slice
from synograph.mining.lists import parts
from synograph.mining.miner import Miner
from synograph.mining.pipeline import Mined
from synograph.publish.write import MinedProperty
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from synograph.workspace import Workspace

VALUES_PER_TASK = 500  # small properties share one
VALUES_PER_SLICE, MAX_SLICES = 10_000, 8  # of a large one, which each worker has to index whole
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
    # Local workers would each load a model on the GPU, so the command encodes for them.
    setup = Setup(
        miner.identity, *(() if settings.scheduler else (own.cache, own.maven_repository, "cpu"))
    )
    encodes = not settings.scheduler and own.device not in (None, "cpu")
    workers = Workers(
        settings,
        workspace.progress,
        bytes_each=FAST_WORKER_BYTES if miner.options.fast else WORKER_BYTES,
        answer=answers(miner, workspace.progress),
    )
    total = sum(property.values for property in wanted.values())
    with workspace.progress.task("Mining", total) as advance, workers:
        collector = _Collector(miner, planner, wanted, advance, encodes)
        worth, tasks = _worth(task for batch in batches for task in collector.begin(batch))
        there, here = partial(score_in_worker, setup), partial(score, collector.analyses)
        for scored in workers.map(there, tasks, ordered=False, worth=worth, here=here):
            collector.take(scored)
            yield from collector.finished()
        yield from collector.finished()


def _worth(tasks: Iterator[Sequence[Task]]) -> tuple[int, Iterator[Sequence[Task]]]:
    """How many tasks make workers worth starting, and the tasks again."""
    seen, values = [], 0
    for task in tasks:
        seen.append(task)
        values += sum(each.size for each in task)
        if values >= MIN_VALUES_FOR_WORKERS:
            return 2, chain(seen, tasks)
    return len(seen) + 2, iter(seen)


@dataclass
class _Batch:
    awaited: set[str]  # IRIs
    drafts: list[MinedProperty]


@dataclass
class _Begun:
    """A property that awaits its slices."""

    batch: _Batch
    job: Job
    fingerprint: str
    miner: Miner
    scored: list[list[Slice]] = field(default_factory=list)  # of each task, for each language

    @cached_property
    def analyses(self) -> list[Analysis]:
        return analysed(self.miner, self.job)

    @property
    def slices(self) -> int:
        if not (self.miner.scores_pairs and self.job.values):
            return 0
        return min(MAX_SLICES, 1 + len(self.job.values) // VALUES_PER_SLICE)


class _Collector:
    """Groups a property once all its slices are scored."""

    def __init__(
        self,
        miner: Miner,
        planner: Planner,
        wanted: Mapping[str, Property],
        advance: Advance,
        encodes: bool,
    ) -> None:
        self._miner, self._planner, self._wanted = miner, planner, wanted
        self._advance, self._encodes = advance, encodes
        self._begun: dict[str, _Begun] = {}  # by IRI
        self._finished: deque[list[MinedProperty]] = deque()

    def begin(self, iris: Sequence[str]) -> Iterable[Sequence[Task]]:
        wanted = [self._wanted[iri] for iri in iris if iri in self._wanted]
        changed = self._planner.changed(wanted)
        batch = _Batch(
            {job.property.iri for job, _ in changed},
            [self._planner.empty(iri) for iri in iris if iri not in self._wanted],
        )
        self._advance(sum(each.values for each in wanted if each.iri not in batch.awaited))
        self._check(batch)
        tasks = (
            task for each in changed for task in self._tasks(_Begun(batch, *each, self._miner))
        )
        return constrained_batches(
            tasks, VALUES_PER_TASK, get_len=lambda task: task.size, strict=False
        )

    def analyses(self, task: Task) -> list[Analysis]:
        return self._begun[task.iri].analyses

    def take(self, results: Sequence[Scored]) -> None:
        for iri, slices in results:
            begun = self._begun[iri]
            begun.scored.append(slices)
            self._advance(self._wanted[iri].values / begun.slices)
            if len(begun.scored) == begun.slices:
                self._group(begun)
            else:  # what grouping needs beside the scores is made while the workers are busy
                _ = [(each.vetoes, each.kinds) for each in begun.analyses]

    def finished(self) -> Iterator[list[MinedProperty]]:
        while self._finished:
            yield self._finished.popleft()

    def _tasks(self, begun: _Begun) -> list[Task]:
        iri, slices = begun.job.property.iri, begun.slices
        self._begun[iri] = begun
        if not slices:
            self._advance(self._wanted[iri].values)
            self._group(begun)
            return []
        for analysis in begun.analyses if self._encodes else ():
            _ = analysis.embeddings  # into the cache, where the workers find them
        job = pickle.dumps(begun.job._replace(advice=NO_ADVICE))
        size = len(begun.job.values) // slices
        return [Task(iri, job, begun.fingerprint, number, slices, size) for number in range(slices)]

    def _group(self, begun: _Begun) -> None:
        batch, job = begun.batch, begun.job
        for language, slices in enumerate(zip(*begun.scored, strict=True)):
            begun.analyses[language].adopt(slices)
        mined = Mined.joined(self._miner.group(each, job.advice) for each in begun.analyses)
        recounted = parts.recounted(mined, job.values)
        batch.drafts.append(self._planner.draft(job.property, recounted, begun.fingerprint))
        batch.awaited.remove(job.property.iri)
        del self._begun[job.property.iri]
        self._check(batch)

    def _check(self, batch: _Batch) -> None:
        if not batch.awaited:
            # In one order, whichever task ended first.
            batch.drafts.sort(key=lambda draft: (not draft.fingerprint, draft.property.iri))
            self._finished.append(batch.drafts)
