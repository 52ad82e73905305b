"""A small addition, a --replace and a backup, beside the first build of the same files.

python -m benchmarks.loading.update_speed FILE.nt... [--fast] [--restore]
"""

import argparse
import os
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from xopen import xopen

from benchmarks.loading.growth import varied
from benchmarks.loading.runs import Run, cache_without_outputs, megabytes_on_disk, new_store, timed
from synograph.core.settings import Settings

PROPERTIES = (b"runwaySurface>", b"campusType>", b"transmission>")
ADDED_FACTS = 1000
NEW_SPELLINGS = 0.1  # of the added facts
CHANGED_SHARE = 0.02


def write_updates(files: Sequence[Path], added: Path, replacement: Path) -> None:
    """In the replacement a changed fact has another value of its property, so counts change."""
    chance = random.Random(0)
    candidates, latest = [], {}
    with replacement.open("wb") as target:
        for path in files:
            with xopen(path, "rb", threads=0) as file:
                for line in file:
                    subject, property, value = line.split(b" ", 2)
                    if property.endswith(PROPERTIES):
                        candidates.append((property, value))
                    previous = latest.get(property, value)
                    latest[property] = value
                    if chance.random() < CHANGED_SHARE:
                        value = previous if previous != value else varied(value, 0)
                    target.write(b" ".join((subject, property, value)))
    with added.open("wb") as target:
        for number, (property, value) in enumerate(chance.choices(candidates, k=ADDED_FACTS)):
            if chance.random() < NEW_SPELLINGS:
                value = value.replace(b'"', b'"mostly ', 1)
            target.write(b"<http://example.org/%d> %s %s" % (number, property, value))


def show(name: str, run: Run, first: Run) -> None:
    print(f"{name}: {run}; {run.seconds / first.seconds:.0%} of the first build", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--fast", action="store_true", help="Mine without models.")
    parser.add_argument("--restore", action="store_true", help="Also restore the backup.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        added, replacement, backup = (Path(name, each) for each in ("a.nt", "b.nt", "backup.gz"))
        write_updates(arguments.files, added, replacement)
        os.environ["SYNOGRAPH_CACHE"] = cache_without_outputs(Settings.read().cache, Path(name))
        with new_store(started=False) as store:
            first = timed(store, "build", *arguments.files, fast=arguments.fast)
            print(f"first build: {first}; {megabytes_on_disk(store)}", flush=True)
            run = timed(store, "build", added)
            show(f"addition, {len(run.report.mined)} properties mined", run, first)
            run = timed(store, "build", replacement, replace=True)
            show(f"replace, {len(run.report.mined)} properties mined", run, first)
            print(f"  {run.report.load.loaded:,} facts added, {run.report.load.removed:,} removed")
            run = timed(store, "db.backup", backup)
            show(f"backup of {backup.stat().st_size / 1e6:,.0f} MB", run, first)
        if arguments.restore:
            with new_store(started=False) as store:
                show("restore", timed(store, "db.restore", backup), first)


if __name__ == "__main__":
    main()
