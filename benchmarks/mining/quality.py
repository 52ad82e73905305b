"""Score mining by cross-validation: each column with a scorer that never saw its data set.

python -m benchmarks.mining.quality STORE DATA SCORERS [--fast] [--threshold P...]

It also answers the review queue from the labels. benchmarks.mining.fit writes SCORERS.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from benchmarks.curation.review_queue import Curves
from benchmarks.mining.columns import Column
from benchmarks.mining.fit import analysed, arguments, held_out
from benchmarks.mining.gold import Score, agreed_pairs, grouping_of, mean, score
from benchmarks.mining.store import loaded_store
from synograph.core.synsets import Link
from synograph.mining.advice import NO_ADVICE
from synograph.mining.pipeline import mine

BANDS = (0.95, 0.9, 0.8, 0.7, 0)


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
    print("confidence from | links | mean confidence | right")
    for low, found in sorted(bands.items(), reverse=True):
        print(low, len(found), *(f"{fmean(c):.3f}" for c in zip(*found, strict=True)), sep=" | ")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--threshold", type=float, nargs="*", default=[], help="others to try")
    parser.add_argument("--plot", help="Draw the review queue's curves into this image.")
    given = parser.parse_args()
    scores: dict[tuple[float, str], list[Score]] = defaultdict(list)
    links: list[tuple[float, bool]] = []
    curves = Curves()
    with loaded_store(given.store) as store:
        for column, miner in held_out(store.miner(fast=given.fast), given.data, given.scorers):
            analysis = analysed(miner, column)
            for threshold in {miner.threshold, *given.threshold}:
                mined = mine(analysis, threshold, miner.cluster, NO_ADVICE)
                found = score(column.labelled, grouping_of(mined.groups))
                scores[threshold, column.family].append(found)
                if threshold == miner.threshold and column.family != "written":
                    links += judged(column, mined.links)
                    curves.add(column, analysis, mined)
    print("threshold | family | columns | P | R | F1 | Rand | weighted Rand")
    for (threshold, family), found in sorted(scores.items()):
        print(threshold, family, len(found), *(f"{each:.3f}" for each in mean(found)), sep=" | ")
    report_calibration(links)
    curves.report()
    if given.plot:
        curves.plot(given.plot)


if __name__ == "__main__":
    main()
