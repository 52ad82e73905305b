"""How long work tells its caller where it is."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

Advance = Callable[[float], None]

PATIENCE_SECONDS = 3.0


class Progress:
    """Says nothing. A front end overrides both methods."""

    def note(self, message: str) -> None:
        """Report something that the user should know."""

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        """Span one piece of work, and yield a function to call with each amount done."""
        yield lambda amount: None


SILENT = Progress()


class PatientProgress(Progress):
    """For a notebook or a script: a bar appears only for work that takes a while."""

    def note(self, message: str) -> None:
        print(message, file=sys.stderr)

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Advance]:
        from tqdm import tqdm

        with tqdm(desc=title, total=total, delay=PATIENCE_SECONDS, leave=False, miniters=0) as bar:
            # tqdm draws only on an update, and loading a model makes none.
            timer = threading.Timer(PATIENCE_SECONDS + bar.mininterval, bar.update, [0])
            timer.start()
            try:
                yield lambda amount: cast(None, bar.update(amount))
            finally:
                timer.cancel()


@contextmanager
def announced_if_slow(progress: Progress, message: str) -> Iterator[None]:
    notice = threading.Timer(PATIENCE_SECONDS, progress.note, [message])
    notice.start()
    try:
        yield
    finally:
        notice.cancel()
