"""A first load and a load over Bolt, beside two kinds of batched MERGE and rdflib-neo4j.

python -m benchmarks.loading.speed FILE.nt... [--lines N] [--ways WAY...]
"""

import argparse
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from xopen import xopen

from benchmarks.loading.baselines import batched_merge, lean_merge, rdflib_neo4j
from benchmarks.loading.runs import cpu_seconds, megabytes_on_disk, new_store, timed
from synograph import Synograph

BASELINES = {"merge": batched_merge, "lean": lean_merge, "rdflib-neo4j": rdflib_neo4j}
WAYS = ("first", "running", *BASELINES)


def seconds_of(way: str, files: Sequence[Path]) -> float:
    with new_store(started=way != "first") as store:
        if way in BASELINES:
            before = cpu_seconds()
            seconds = BASELINES[way](store, files)
            print(f"{way}: {seconds:.1f} s, {cpu_seconds() - before:.1f} s of CPU", flush=True)
            return seconds
        with Synograph(store) as client:
            if way == "running":
                client.properties()  # a connection keeps the importer away
            run = timed(store, "load", *files)
        print(f"{way}: {run}; {run.report.read:,} facts; {megabytes_on_disk(store)}", flush=True)
        if way == "first":
            print(f"{way}: {run.cpu_seconds:.1f} s of CPU", flush=True)
        return run.seconds


def first_lines(path: Path, lines: int, folder: Path) -> Path:
    sample = folder / f"{path.name.partition('.')[0]}.nt"
    with xopen(path, "rb", threads=0) as file:
        sample.write_bytes(b"".join(islice(file, lines)))
    return sample


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--lines", type=int, help="Take only so many of each file.")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS[:4])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = arguments.files
        if arguments.lines:
            files = [first_lines(path, arguments.lines, Path(folder)) for path in files]
        seconds = {way: seconds_of(way, files) for way in arguments.ways}
    baselines = {way: seconds.pop(way) for way in ("merge", "lean") if way in seconds}
    for name, baseline in baselines.items():
        for way, spent in seconds.items():
            print(f"{way}: {baseline / spent:.2f} times as fast as {name}")


if __name__ == "__main__":
    main()
