"""Time one call of the Python API in a process of its own, on a store made for the purpose."""

import multiprocessing
import os
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter, sub
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from synograph import Progress, Synograph
from synograph.core.progress import Advance

SERVER_STAGES = ("Starting", "Stopping")


def cpu_seconds() -> float:
    """Of this process and of all that it has started."""
    living = psutil.Process().children(recursive=True)
    return sum(os.times()[:4]) + sum(sum(each.cpu_times()[:4]) for each in living)


class Stopwatch(Progress):
    def __init__(self) -> None:
        self.stages: Counter[str] = Counter()
        self.cpu_of_starts = 0.0

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        start, cpu = time.perf_counter(), cpu_seconds() if title.startswith(SERVER_STAGES) else None
        yield lambda amount: None
        if cpu is not None:
            self.cpu_of_starts += cpu_seconds() - cpu
        self.stages[title.split()[0]] += time.perf_counter() - start


@dataclass(frozen=True)
class Run:
    seconds: float  # from the start of Python, without those of the server's start and stop
    cpu_seconds: float  # likewise; with those of the server only if the call started it
    stages: Counter[str]
    megabytes: float  # the most that Python held
    report: Any

    def __str__(self) -> str:
        stages = ", ".join(f"{name.lower()} {spent:.1f}" for name, spent in self.stages.items())
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB ({stages})"


@contextmanager
def new_store(*, started: bool) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder, Synograph(folder) as synograph:
        try:
            if started:
                synograph.db.start()
            yield Path(folder)
        finally:
            synograph.db.stop()


@contextmanager
def running_store(given: Path | None) -> Iterator[Path]:
    if given:
        Synograph(given).db.start()
        yield given
    else:
        with new_store(started=True) as store:
            yield store


def cache_without_outputs(usual: Path, folder: Path) -> str:
    cache = Path(tempfile.mkdtemp(dir=folder))
    for each in usual.iterdir():
        if each.name != "model-outputs":
            (cache / each.name).symlink_to(each)
    return str(cache)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of this process, its workers and the server


def cost_of(work: Callable[[], object], store: Path) -> Cost:
    server = psutil.Process(Synograph(store).db.status().pid)

    def now() -> Cost:
        return Cost(time.perf_counter(), sum(os.times()[:4]) + sum(server.cpu_times()[:2]))

    before = now()
    work()
    return Cost(*map(sub, now(), before))


def timed(store: Path, method: str, *arguments: Any, **options: Any) -> Run:
    """`method` is as in `load` or `db.backup`."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        start = time.perf_counter()
        cpu, stages, megabytes, report = process.submit(
            _call, store, method, arguments, options
        ).result()
        seconds = time.perf_counter() - start - sum(stages[name] for name in SERVER_STAGES)
    return Run(seconds, cpu, stages, megabytes, report)


def megabytes_on_disk(store: Path) -> str:
    def size(folder: str) -> float:
        files = (store / "neo4j" / "data" / folder).rglob("*")
        return sum(file.stat().st_size for file in files if file.is_file()) / 1e6

    return f"{size('databases'):,.0f} MB on disk and {size('transactions'):,.0f} MB of logs"


def _call(
    store: Path, method: str, arguments: tuple[Any, ...], options: dict[str, Any]
) -> tuple[float, Counter[str], float, Any]:
    stopwatch = Stopwatch()
    with Synograph(store, progress=stopwatch) as synograph:
        report = attrgetter(method)(synograph)(*arguments, **options)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return cpu_seconds() - stopwatch.cpu_of_starts, stopwatch.stages, megabytes, report
