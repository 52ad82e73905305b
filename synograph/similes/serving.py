"""Similes for a server's requests, which must never wait long for the model or for each other."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from synograph.core.errors import BusyError, ModelLoadingError, ProbingDisabledError
from synograph.models.hub import downloaded_bytes
from synograph.similes.prober import Prober
from synograph.similes.records import TASKS, Answer, LanguageCode, Probe, Task
from synograph.similes.sentences.rewrites import Rewrite, plan_rewrites
from synograph.similes.store import Page, SimilePageQuery, read_answers, read_pages
from synograph.workspace import Workspace

RETRY_LOAD_SECONDS = 60


class _Load(NamedTuple):
    done: Future[None]
    started: float


class SimileServer:
    """One thread runs the probes, one after another. Another loads the models."""

    def __init__(self, workspace: Workspace, prober: Prober) -> None:
        self._workspace = workspace
        self._prober = prober
        self.settings = prober.settings
        self._lock = threading.Lock()
        self._loading = threading.Lock()  # transformers cannot load two models at once
        self._waiting: dict[Probe, Future[list[Answer]]] = {}
        self._loads: dict[LanguageCode, _Load] = {}
        self._worker = ThreadPoolExecutor(1, "simile-probe")

    def plan(self, task: Task, tenor: str | None, given: str, language: str | None) -> Probe:
        return self._prober.plan(self._prober.asked(task, tenor, given, language))

    def plan_sentence(self, task: Task, sentence: str) -> list[Rewrite]:
        return plan_rewrites(self._prober, task, sentence)

    def stored(self, probes: Sequence[Probe]) -> list[list[Answer] | None]:
        return read_answers(self._workspace.database(), probes)

    def pages(self, queries: Sequence[SimilePageQuery]) -> list[Page]:
        database, prober = self._workspace.database(), self._prober
        return read_pages(database, queries, prober.current_recipes(), prober.in_dictionary)

    def submit(self, probe: Probe) -> Future[list[Answer]]:
        """Returns or fails at once. Callers who ask the same thing share one probe."""
        if not self.settings.simile_probing:
            raise ProbingDisabledError("That simile is not stored, and this server does not probe.")
        with self._lock:
            self._require_model(probe)
            if probe not in self._waiting:
                if len(self._waiting) >= self.settings.simile_queue:
                    raise BusyError("Too many similes are being probed. Ask again in a moment.")
                self._waiting[probe] = self._worker.submit(self._answer, probe)
            return self._waiting[probe]

    def _answer(self, probe: Probe) -> list[Answer]:
        try:
            return self._prober.complete(probe, self.settings.simile_store_limit)
        finally:
            with self._lock:
                del self._waiting[probe]

    def _require_model(self, probe: Probe) -> None:
        language = probe.question.language
        load = self._loads.get(language)
        failed = load is not None and load.done.done() and load.done.exception()
        if load is None or (failed and time.monotonic() > load.started + RETRY_LOAD_SECONDS):
            load = self._loads[language] = _Load(Future(), time.monotonic())
            # A daemon, so that a long download does not keep a stopped server alive.
            threading.Thread(target=self._load, args=(language, load.done), daemon=True).start()
        if not load.done.done():
            size = downloaded_bytes(probe.model)
            state = "loading" if size is None else f"downloading: {size // 10**6:,} MB so far"
            raise ModelLoadingError(f"The model {probe.model} is {state}. Ask again in a moment.")
        if error := load.done.exception():
            raise error.with_traceback(None)

    def _load(self, language: LanguageCode, done: Future[None]) -> None:
        try:
            with self._loading:
                for task in TASKS:
                    self._prober.vocabulary(language, task)
        except Exception as error:  # noqa: BLE001 (each caller gets it from the future)
            done.set_exception(error)
        else:
            done.set_result(None)
