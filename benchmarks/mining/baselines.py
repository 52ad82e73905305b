"""Score the paper's method, its ablations, and other tools on the labelled values alone.

python -m benchmarks.mining.baselines STORE DATA [--family NAME...]
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.mining import peers
from benchmarks.mining.columns import Column, read_all
from benchmarks.mining.gold import Grouping, grouping_of, mean, score
from benchmarks.mining.store import loaded_store
from synograph.mining.miner import Miner
from synograph.mining.sem4sap import Factors

ABLATIONS = {
    "sem4sap": Factors(),
    "sem4sap, no frequency": Factors(frequency=False),
    "sem4sap, no TS": Factors(text=False),
    "sem4sap, no DRS": Factors(embedding=False),
}
PEERS = {
    "OpenRefine's key": peers.by_fingerprint,
    "string_grouper": peers.by_string_grouper,
    "skrub": peers.by_skrub,
}


def as_published(miner: Miner, column: Column) -> Grouping:
    texts = {each.text for each in column.labelled}
    labelled = column._replace(values=[each for each in column.values if each.text in texts])
    return grouping_of(miner.mine(labelled.property, labelled.values).groups)


def methods(miner: Miner) -> Iterator[tuple[str, Callable[[Column], Grouping]]]:
    for name, group in PEERS.items():
        yield name, lambda column, group=group: group([each.text for each in column.labelled])
    for name, factors in ABLATIONS.items():
        yield name, partial(as_published, replace(miner, factors=factors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--family", nargs="+", default=["DBpedia", "Hudong", "English"])
    given = parser.parse_args()
    columns = read_all(given.data)
    print("family | method | P | R | F1 | Rand | weighted Rand")
    with loaded_store(given.store) as store:
        for family in given.family:
            for name, method in methods(store.miner(method="sem4sap")):
                found = mean(score(c.labelled, method(c)) for c in columns if c.family == family)
                print(family, name, *(f"{each:.3f}" for each in found), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
