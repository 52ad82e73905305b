"""A stage with room on disk of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from synograph.graph.stage import Stage, open_stage
from synograph.ingest.sources import scratch


@contextmanager
def scratch_stage(cache: Path) -> Iterator[Stage]:
    with scratch(cache) as folder, open_stage(folder) as stage:
        yield stage
