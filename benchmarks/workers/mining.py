"""The time of mining against the number of values, in one process and with two workers.

python -m benchmarks.workers.mining values.tsv.gz [--models] [--plot FILE]
python -m benchmarks.workers.mining 100000       one generated property of that many values

Each run is a whole `build --again` in a new process, so the workers' start counts. With
--models, the models' outputs are computed anew in each.
"""

import argparse
import gzip
import os
import resource
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.loading.runs import cache_without_outputs, new_store, timed
from benchmarks.mining.speed import with_typos
from benchmarks.plots import plot_beside_baseline
from synograph import Synograph
from synograph.core.settings import Settings

MOST_FACTS = 2  # of a value: the file's counts run to millions
WORKERS = (1, 2)


def write_facts(values: Path, path: Path) -> list[str]:
    """Gives the properties, the largest first."""
    sizes = defaultdict(int)
    with (
        gzip.open(values, "rt", encoding="utf-8") as lines,
        path.open("w", encoding="utf-8") as out,
    ):
        for line in list(lines)[1:]:
            property, text, count = line.rstrip("\n").split("\t")
            for _ in range(min(int(count), MOST_FACTS) if text.strip() else 0):
                sizes[property] += 1
                literal = text.replace("\\", "\\\\").replace('"', '\\"')
                out.write(f'<urn:row:{sizes[property]}> <{iri(property)}> "{literal}" .\n')
    return [iri(name) for name in sorted(sizes, key=sizes.get, reverse=True)]


def generate(size: int, path: Path) -> Path:
    with gzip.open(path, "wt", encoding="utf-8") as file:
        file.write("column\tvalue\tcount\n")
        file.writelines(f"kind\t{each.text}\t{each.count}\n" for each in with_typos(size)[0])
    return path


def iri(property: str) -> str:
    return "http://example.org/" + "".join(c if c.isalnum() or c == "/" else "_" for c in property)


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def plot(rows: list[tuple[int, list[float]]], path: Path) -> None:
    sizes, times = zip(*rows, strict=True)
    lines = {f"--workers {n}": [each[place] for each in times] for place, n in enumerate(WORKERS)}
    plot_beside_baseline(path, sizes, lines, xlabel="values", ylabel="seconds", xlim=0, ylim=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("values", type=Path)
    parser.add_argument("--models", action="store_true")
    parser.add_argument("--every", type=int, nargs="+", default=[8, 3, 1], help="Nth property.")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    usual, rows = Settings.read().cache, []
    with tempfile.TemporaryDirectory() as folder, new_store(started=False) as store:
        source = arguments.values
        if source.name.isdecimal():
            source = generate(int(source.name), Path(folder, "values.gz"))
        properties = write_facts(source, Path(folder, "facts.nt"))
        with Synograph(store) as synograph:
            synograph.build(
                Path(folder, "facts.nt"), all_properties=True, fast=not arguments.models
            )
        print("properties | values | seconds, and Python's CPU seconds, by workers | ratio")
        for step in arguments.every:
            times, cells = [], []
            for count in WORKERS:
                os.environ["SYNOGRAPH_WORKERS"] = str(count)
                os.environ["SYNOGRAPH_CACHE"] = cache_without_outputs(usual, Path(folder))
                before = cpu_seconds()
                run = timed(store, "build", properties=properties[::step], again=True)
                times.append(run.seconds)
                cells.append(f"{run.seconds:.1f} ({cpu_seconds() - before:.1f})")
            values = sum(each.values for each in run.report.mined)
            rows.append((values, times))
            ratio = f"{times[0] / times[1]:.2f}"
            print(len(run.report.mined), f"{values:,}", *cells, ratio, sep=" | ", flush=True)
    if arguments.plot:
        plot(rows, arguments.plot)


if __name__ == "__main__":
    main()
