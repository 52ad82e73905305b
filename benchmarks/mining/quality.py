"""Score mining by cross-validation: each column with a scorer that never saw its data set.

python -m benchmarks.mining.quality DATA SCORERS [--fast] [--threshold P...] [--store STORE]

benchmarks.mining.fit writes SCORERS. With a store, Louvain runs in its GDS, and the columns whose
groups differ from those of the in-process Louvain are counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.curation.review_queue import Curves
from benchmarks.mining.columns import Column, damped
from benchmarks.mining.fit import analysed, arguments, held_out, local_miner
from benchmarks.mining.gold import Score, agreed_pairs, grouping_of, mean, score
from benchmarks.mining.store import loaded_store
from benchmarks.mining.typos import plant
from synograph.core.synsets import Link
from synograph.mining.advice import NO_ADVICE
from synograph.mining.analysis import Analysis
from synograph.mining.miner import Miner
from synograph.mining.pipeline import Mined, mine

BANDS = (0.95, 0.9, 0.8, 0.5, 0.2, 0.05, 0)
PLANTED_SHARE = 0.03
REAL = ("English", "Chinese", "other", "DBpedia", "Hudong")


class Results:
    """Of one threshold."""

    def __init__(self, threshold: float) -> None:
        self.threshold = threshold
        self._scores: dict[str, list[Score]] = defaultdict(list)
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)  # by family

    def add(self, column: Column, analysis: Analysis, miner: Miner) -> Mined:
        mined = mine(analysis, self.threshold, miner.cluster, NO_ADVICE)
        groups, counts = grouping_of(mined.groups), self._counts[column.family]
        ends = (frozenset((groups[link.source], groups[link.target])) for link in mined.links)
        suggested = {pair for pair in ends if len(pair) == 2}
        counts.update(values=len(column.values), suggestions=len(suggested))
        if column.family == "planted":
            counts.update(repairs(column, mined))
        elif column.family.startswith("tidy"):
            counts.update(merged=len(analysis.nodes) - len(mined.groups))
            counts.update(rewritten=len(column.values) - len(analysis.nodes))
        else:
            self._scores[column.family].append(score(column.labelled, groups))
            for one, other, same in agreed_pairs(column.labelled):
                pair = frozenset((groups.get(one.text), groups.get(other.text)))
                counts.update(true=same, found=same and (len(pair) == 1 or pair in suggested))
        return mined

    def report(self) -> None:
        print(f"threshold {self.threshold}")
        print("family | columns | P | R | F1 | Rand | weighted | joined or suggested | suggestions")
        for family, found in sorted(self._scores.items()):
            n = self._counts[family]
            shares = (*mean(found), n["found"] / n["true"], n["suggestions"] / n["values"])
            print(family, len(found), *(f"{each:.3f}" for each in shares), sep=" | ")
        for family in self._counts.keys() - self._scores.keys():
            print(family, dict(self._counts[family]))


def repairs(column: Column, mined: Mined) -> Iterator[str]:
    """For each cell that has a planted typo or is changed wrongly, what became of it."""
    meant = {each.text: each.passes[0] for each in column.labelled}
    groups = grouping_of(mined.groups)
    for value in column.values:
        if value.text != meant[value.text]:
            head = mined.groups[groups[value.text]].members[0].text
            is_right = groups[value.text] == groups.get(meant[value.text])
            fate = (
                "repaired" if is_right else "left" if meant[head] == meant[value.text] else "misled"
            )
            yield from [fate] * value.count


def judged(column: Column, links: list[Link]) -> Iterator[tuple[float, bool]]:
    """The weight of each link between labelled values, and whether it is right."""
    labelled = {each.text: each for each in column.labelled}
    for link in links:
        if link.source in labelled and link.target in labelled:
            for *_, same in agreed_pairs([labelled[link.source], labelled[link.target]]):
                yield link.weight, same


def report_calibration(links: list[tuple[float, bool]]) -> None:
    bands = defaultdict(list)
    for weight, right in links:
        bands[next(low for low in BANDS if weight >= low)].append((weight, right))
    print("probability from | links and suggestions | mean probability | right")
    for low, found in sorted(bands.items(), reverse=True):
        print(low, len(found), *(f"{fmean(c):.3f}" for c in zip(*found, strict=True)), sep=" | ")


def versions(column: Column) -> Iterator[Column]:
    yield column
    if column.family == "tidy":
        yield damped(column)._replace(family="tidy, damped counts")
        yield plant(damped(column), PLANTED_SHARE)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--threshold", type=float, nargs="*", default=[], help="others to try")
    parser.add_argument("--store", type=Path)
    parser.add_argument("--plot", help="Answer the review queue, and draw its curves here.")
    given = parser.parse_args()
    local = local_miner(fast=given.fast)
    default, *others = results = list(map(Results, [local.threshold, *given.threshold]))
    links: list[tuple[float, bool]] = []
    curves, differing = Curves(), []
    with loaded_store(given.store) if given.store else nullcontext() as store:
        chosen = replace(local, cluster=store.miner().cluster) if store else local
        for whole, miner in held_out(chosen, given.data, given.scorers):
            for column in versions(whole):
                analysis = analysed(miner, column)
                mined = default.add(column, analysis, miner)
                for each in others:
                    each.add(column, analysis, miner)
                if column.family in REAL:
                    links += judged(column, mined.links)
                    if store and local.group(analysis).groups != mined.groups:
                        differing.append(column.property.iri)
                    if given.plot:
                        curves.add(column, mined)
    for each in results:
        each.report()
    report_calibration(links)
    if given.store:
        print("The two Louvains differ on", len(differing), "columns:", *differing)
    if given.plot:
        curves.report()
        curves.plot(given.plot)


if __name__ == "__main__":
    main()
