"""The files of raw infobox facts."""

import gzip
from collections.abc import Iterator
from pathlib import Path


def read_facts(path: Path) -> Iterator[list[str]]:
    """Each is a subject, a property and a text."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        next(lines)
        yield from (line.rstrip("\n").split("\t") for line in lines)
