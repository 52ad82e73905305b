"""A server's curation, whose requests cannot wait for the builds that decisions call for."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager

from synograph.build.build import build_marked
from synograph.core.progress import Advance, Progress
from synograph.curation.service import Curation
from synograph.workspace import Workspace

REMEMBERED_SECONDS = 5  # how long an ended build answers for its property


class _Job(Progress):
    def __init__(self) -> None:
        self.doing = "Starting"
        self.done: Future[None] = Future()
        self.ended = float("inf")

    def note(self, message: str) -> None:
        self.doing = message

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        outer, self.doing = self.doing, title
        try:
            yield lambda amount: None
        finally:
            self.doing = outer

    def run(self, workspace: Workspace, iris: set[str]) -> None:
        try:
            build_marked(workspace, iris, self)
        except Exception as error:  # noqa: BLE001 (whoever follows it gets it from the future)
            self.done.set_exception(error)
        else:
            self.done.set_result(None)
        self.ended = time.monotonic()


class BackgroundCuration(Curation):
    """It only starts the builds. It is safe to share between threads.

    Processes share nothing: one that is asked about a build that it does not know starts its own,
    which waits for the lease and then finds nothing to do. That also mends a build cut short.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lock = threading.RLock()
        self._jobs: dict[str, _Job] = {}

    def _build(self, iris: set[str]) -> None:
        job = _Job()
        with self._lock:
            self._jobs.update(dict.fromkeys(iris, job))
        # A daemon, so that it does not keep a stopped server alive. The next build finishes it.
        threading.Thread(target=job.run, args=(self._workspace, iris), daemon=True).start()

    def follow_build(self, iri: str, seconds: float) -> str | None:
        """Wait at most that long. Then say what the property's build is doing, if anything."""
        with self._lock:
            job = self._jobs.get(iri)
            if not job or time.monotonic() > job.ended + REMEMBERED_SECONDS:
                self._build({iri})
                job = self._jobs[iri]
        if not wait([job.done], max(seconds, 0)).done:
            return job.doing
        job.done.result()
        return None
