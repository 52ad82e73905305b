"""Time against size, for a load into a running server and for batched MERGE.

python -m benchmarks.loading.sizes FILE.nt [--facts N...] [--plot FILE] [--store SCRATCH]

The two take turns on one server, after a round that warms it. Each gets facts of its own.
"""

import argparse
import secrets
import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from xopen import xopen

from benchmarks.loading.baselines import batched_merge
from benchmarks.loading.runs import Cost, cost_of, running_store
from benchmarks.plots import plot_beside_baseline
from synograph import Synograph

WARMING_FACTS = 20_000


def write_unseen(source: Path, facts: int, target: Path) -> None:
    """With new subjects and properties, and so new values."""
    mark = secrets.token_hex(2).encode()
    with xopen(source, "rb", threads=0) as file:
        lines = islice((line for line in file if line.startswith(b"<")), facts)
        target.write_bytes(b"".join(line.replace(b"> ", b"_%s> " % mark, 2) for line in lines))


def costs(store: Path, source: Path, facts: int) -> dict[str, Cost]:
    found = {}
    with tempfile.TemporaryDirectory() as folder, Synograph(store) as synograph:
        synograph.properties()  # a connection keeps the importer away
        path = Path(folder, "facts.nt")
        ways = {
            "batched MERGE": partial(batched_merge, store, [path]),
            "synograph load": partial(synograph.load, path),
        }
        for name, way in ways.items():
            write_unseen(source, facts, path)
            found[name] = cost_of(way, store)
    return found


def plot(sizes: Sequence[int], rounds: Sequence[dict[str, Cost]], path: Path) -> None:
    lines = {name: [each[name].seconds for each in rounds] for name in rounds[0]}
    plot_beside_baseline(path, sizes, lines, xlabel="facts", ylabel="seconds", xlim=0, ylim=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--facts", type=int, nargs="+", default=[10_000, 30_000, 100_000, 300_000])
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--store", type=Path, help="Add to this store, and start no new one.")
    arguments = parser.parse_args()
    rounds = []
    with running_store(arguments.store) as store:
        costs(store, arguments.file, WARMING_FACTS)
        print("facts | way | seconds | CPU seconds")
        for facts in arguments.facts:
            rounds.append(costs(store, arguments.file, facts))
            for name, (wall, cpu) in rounds[-1].items():
                print(f"{facts:,} | {name} | {wall:.1f} | {cpu:.1f}", flush=True)
    if arguments.plot:
        plot(arguments.facts, rounds, arguments.plot)


if __name__ == "__main__":
    main()
