"""The memory that redirects take as a lexicon, beside plain tuples with a dictionary for an index.

python -m benchmarks.loading.redirects FILE.nt [--redirects 1000000]

The redirects are generated: their titles are the subjects of FILE, with a word added.
"""

import argparse
import multiprocessing
import random
import resource
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from wordfreq import top_n_list
from xopen import xopen

from synograph.ingest.lexicons import read_lexicon
from synograph.text.lexicon import index_of
from synograph.text.spelling import normalise

WAYS = ("packed", "plain")
REDIRECTS_TO_A_PAGE = 3
LINE = "{}_{}> <http://dbpedia.org/ontology/wikiPageRedirects> {}_{}> .\n"


def write_redirects(source: Path, count: int, target: Path) -> None:
    with xopen(source, threads=0) as file:
        titles = sorted({line.partition(">")[0] for line in islice(file, 300_000)})
    chance, words = random.Random(0), top_n_list("en", 5000, ascii_only=True)
    with target.open("w", encoding="utf-8") as file:
        for _ in range(count):
            word, title = divmod(chance.randrange(count // REDIRECTS_TO_A_PAGE), len(titles))
            page = titles[title], words[word]
            file.write(LINE.format(chance.choice(titles), chance.choice(words), *page))


def measured(path: Path, packed: bool) -> str:
    before, start = _peak_megabytes(), time.process_time()
    lexicon = read_lexicon(path)
    if packed:
        index_of(lexicon, normalise)
    else:
        groups, index = tuple(lexicon.groups), defaultdict(list)
        del lexicon
        for number, terms in enumerate(groups):
            for norm in set(map(normalise, terms)):
                index[norm].append(number)
    peak, seconds = _peak_megabytes(), time.process_time() - start
    return f"{peak:,.0f} MB at the peak, {peak - before:,.0f} more than before; {seconds:.0f} CPU s"


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--redirects", type=int, default=1_000_000)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    arguments = parser.parse_args()
    # A process starts with its parent's peak, so the parent does nothing itself.
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as process,
    ):
        path = Path(folder, "redirects.nt")
        process.submit(write_redirects, arguments.file, arguments.redirects, path).result()
        for way in arguments.ways:
            print(f"{way}: {process.submit(measured, path, way == 'packed').result()}", flush=True)


if __name__ == "__main__":
    main()
