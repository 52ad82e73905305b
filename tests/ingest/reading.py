"""Read files as a load does, without a store."""

import csv
import tempfile
from pathlib import Path
from typing import NamedTuple

from synograph.build.options import LoadOptions
from synograph.core.progress import SILENT
from synograph.ingest.reader import FactReader
from synograph.ingest.results import RejectsFile
from synograph.ingest.sources import gather


class Reading(NamedTuple):
    facts: list
    rejects: dict  # reasons by line
    filtered: int

    @property
    def triples(self):
        return [fact[:3] for fact in self.facts]

    @property
    def values(self):
        return [fact.lexical for fact in self.facts]


def read(*sources, progress=SILENT, spread=map, **options):
    with tempfile.TemporaryDirectory() as folder:
        with RejectsFile(Path(folder, "rejects.tsv")) as rejects:
            reader = FactReader(LoadOptions(**options), rejects, progress, list, spread)
            batches = reader.batches(gather(sources, Path(folder), progress))
            facts = [fact for _, batch in batches for fact in batch]
        rows = []
        if rejects.path.exists():
            with rejects.path.open(encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file, dialect="excel-tab"))
    assert len(rows) == reader.rejected
    assert reader.read == len(facts) + reader.filtered + reader.rejected
    return Reading(facts, {int(row["line"] or 0): row["reason"] for row in rows}, reader.filtered)


def read_content(content, name, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **options)


def line(value, subject="urn:s"):
    return f'<{subject}> <urn:p> "{value}" .\n'
