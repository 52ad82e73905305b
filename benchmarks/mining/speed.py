"""The CPU time of mining beside an earlier release, and its recall and cost as a property grows.

python -m benchmarks.mining.speed release DATA CHECKOUT_OF_0.2 [--every N] [--ways fast default]
python -m benchmarks.mining.speed scale [VALUES...]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from wordfreq import top_n_list

from benchmarks.loading.runs import cache_without_outputs
from benchmarks.mining.columns import read_columns
from benchmarks.mining.fit import local_miner
from benchmarks.mining.gold import grouping_of, mean, score
from benchmarks.mining.store import named
from synograph.core.settings import Settings
from synograph.core.synsets import Value

WAYS = ("fast", "default")
SHARE_OF_TYPOS = 0.1
# What a process runs to time one version. It gets the columns as JSON, and has no cached output.
TIMED = """
import dataclasses, json, sys, time
import networkx
from synograph.core.properties import PropertyName
from synograph.core.synsets import Value
fast = sys.argv[1] == "fast"
{make}
def louvain(edges):
    (graph := networkx.Graph()).add_weighted_edges_from(edges)
    found = networkx.community.louvain_communities(graph, seed=0) if edges else []
    return {{node: number for number, nodes in enumerate(found) for node in nodes}}
miner = dataclasses.replace(miner, cluster=louvain)
def mined(name, counts):
    groups = miner.mine(PropertyName(name, name), [Value(t, t, n) for t, n in counts]).groups
    return {{each.text: number for number, group in enumerate(groups) for each in group.members}}
columns = json.load(sys.stdin)
mined("vehicle", [["Car", 9], ["Automobile", 2], ["Motor car", 1]])  # loads all that it needs
start = time.process_time()
groupings = [mined(*each) for each in columns]
print(json.dumps([time.process_time() - start, groupings]))
"""
THIS = "from benchmarks.mining.fit import local_miner; miner = local_miner(fast=fast)"
RELEASE = """
from synograph.core.progress import SILENT
from synograph.mining.options import BuildOptions
from synograph.workspace import Workspace
miner = Workspace({}, SILENT).recipe(BuildOptions(fast=fast))
miner = dataclasses.replace(miner, shared_entities=lambda keys: {})
"""


def beside_release(data: Path, release: Path, every: int, ways: Sequence[str]) -> None:
    """Both scorers were fitted on these columns, so their quality here only compares them."""
    columns = [each for each in read_columns(data) if each.family == "English"][::every]
    given = json.dumps([(c.property.name, [(v.text, v.count) for v in c.values]) for c in columns])
    values = sum(len(each.values) for each in columns)
    print(f"{len(columns)} columns, {values:,} values\nway | ms a value | precision | F1")
    for way in ways:
        for name, folder, make in (("0.2", release, RELEASE), ("this", Path.cwd(), THIS)):
            with tempfile.TemporaryDirectory() as scratch:
                cache = cache_without_outputs(Settings.read().cache, Path(scratch))
                own = {"PYTHONPATH": str(folder), "SYNOGRAPH_CACHE": cache, "OMP_NUM_THREADS": "1"}
                command = [sys.executable, "-c", TIMED.format(make=make), way]
                printed = subprocess.check_output(
                    command, input=given, text=True, cwd=folder, env=os.environ | own
                )
            seconds, groupings = json.loads(printed)
            found = mean(map(score, (each.labelled for each in columns), groupings))
            figures = 1000 * seconds / values, found.precision, found.f1
            print(f"{name}, {way}", *(f"{each:.3f}" for each in figures), sep=" | ", flush=True)


def with_typos(size: int) -> tuple[list[Value], dict[str, str]]:
    """Values of two words with Zipf's counts, and for some a typo: two letters have swapped."""
    random = Random(size)
    words = [word for word in top_n_list("en", 30_000)[200:] if word.isalpha() and len(word) > 4]
    counts: dict[str, int] = {}
    while len(counts) < (1 - SHARE_OF_TYPOS) * size:
        counts[" ".join(random.sample(words, 2)).capitalize()] = 5 + size // (len(counts) + 1)
    typos: dict[str, str] = {}
    for text in random.sample(sorted(counts), size - len(counts)):
        at = random.randrange(1, text.index(" ") - 1)
        typos[text[:at] + text[at + 1] + text[at] + text[at + 2 :]] = text
    typos = {typo: text for typo, text in typos.items() if typo not in counts}
    return [Value(t, t, n) for t, n in (counts | dict.fromkeys(typos, 1)).items()], typos


def scaling(sizes: Sequence[int]) -> None:
    """The encoder's cost is bounded for each property, so it is left out."""
    miner = local_miner(fast=True)
    miner.mine(named("kind"), with_typos(300)[0])
    print("values | typos joined | other merges | ms a value | peak GB")
    for size in sizes:
        values, typos = with_typos(size)
        start = time.process_time()
        groups = miner.mine(named("kind"), values).groups
        spent, places = time.process_time() - start, grouping_of(groups)
        joined = sum(places[typo] == places[text] for typo, text in typos.items())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # in kB on Linux
        cells = f"{joined / len(typos):.1%}", len(values) - len(groups) - joined
        print(size, *cells, f"{1000 * spent / size:.2f}", f"{peak:.1f}", sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    release = commands.add_parser("release")
    release.add_argument("data", type=Path)
    release.add_argument("checkout", type=Path)
    release.add_argument("--every", type=int, default=5, help="take one column in this many")
    release.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    scale = commands.add_parser("scale")
    scale.add_argument("sizes", type=int, nargs="*", default=[2_000, 20_000, 200_000])
    given = parser.parse_args()
    if given.command == "scale":
        scaling(given.sizes)
    else:
        beside_release(given.data, given.checkout.absolute(), given.every, given.ways)


if __name__ == "__main__":
    main()
