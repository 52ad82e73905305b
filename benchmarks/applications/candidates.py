"""Rank synsets for labelled values that were held out of the property, beside rapidfuzz.

python -m benchmarks.applications.candidates DATA SCORERS [--fast]

Of each labelled group of several values, a random one other than the commonest is held out.
A synset is right if it has another value of that group. benchmarks.mining.fit writes SCORERS.
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

from more_itertools import map_reduce, unique_everseen
from rapidfuzz import fuzz, process, utils

from benchmarks.mining.columns import Column
from benchmarks.mining.fit import arguments, held_out, local_miner
from benchmarks.mining.gold import grouping_of
from benchmarks.mining.quality import REAL
from synograph.mining.miner import Miner
from synograph.mining.ranking import rank

FIRST = 5


def trials(column: Column, miner: Miner) -> Iterator[tuple[str, bool, bool]]:
    """A method, whether its first synset is right, and whether one of its first five is."""
    random, hidden = Random(column.property.iri), {}
    for own in map_reduce(column.labelled, lambda each: each.passes).values():
        if rest := sorted(own, key=lambda each: -each.count)[1:]:
            hidden[random.choice(rest).text] = [each.text for each in own]
    groups = miner.mine(column.property, [v for v in column.values if v.text not in hidden]).groups
    places, resolver = grouping_of(groups), miner.resolver(column.property, groups)
    texts = list(places)
    for text, fellows in hidden.items():
        near = process.extract(
            text, texts, scorer=fuzz.WRatio, processor=utils.default_process, limit=100
        )
        found = {
            "candidates": [each.synset.members[0].text for each in rank(resolver, text, FIRST)],
            "rapidfuzz": [each for each, _, _ in near],
        }
        right = {places[each] for each in fellows if each in places}
        for method, own in found.items():
            ranked = list(unique_everseen(map(places.__getitem__, own)))
            yield method, bool(right & set(ranked[:1])), bool(right & set(ranked[:FIRST]))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take one column in this many")
    given = parser.parse_args()
    columns = held_out(local_miner(fast=given.fast), given.data, given.scorers)
    results = defaultdict(list)
    for column, miner in [each for each in columns if each[0].family in REAL][:: given.every]:
        for method, *hits in trials(column, miner):
            results["all", method].append(hits)
            results[column.family, method].append(hits)
    print("family | method | texts | first | among five")
    for key, hits in sorted(results.items()):
        print(
            *key, len(hits), *(f"{fmean(each):.3f}" for each in zip(*hits, strict=True)), sep=" | "
        )


if __name__ == "__main__":
    main()
