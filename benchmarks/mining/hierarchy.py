"""Score broader synsets on labelled pairs, beside "has all the other's words".

python -m benchmarks.mining.hierarchy DATA
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

from benchmarks.mining.columns import Column, read_columns
from benchmarks.mining.fit import local_miner
from synograph.core.paths import reachable
from synograph.mining.lists import parts
from synograph.publish.write import decided_synsets
from synograph.text.spelling import tokenize

IsUnder = Callable[[str, str], bool]


def by_mining(column: Column) -> IsUnder:
    name = column.property
    listed = parts.with_parts(name.iri, column.values, parts.listed_texts(column.values))
    mined = local_miner(fast=True).mine(name, parts.for_mining(listed))
    synsets = decided_synsets({name: mined}, {}, {name.iri: []}).synsets
    ids = {value.text: synset.id for synset in synsets for value in synset.members}
    above = {synset.id: [kind.of for kind in synset.broader] for synset in synsets}
    return lambda narrow, broad: ids[broad] in reachable(above, ids[narrow])


def by_words(column: Column) -> IsUnder:
    return lambda narrow, broad: set(tokenize(broad)) < set(tokenize(narrow))


def main(data: Path) -> None:
    labels: dict[str, dict[str, list[list[str]]]] = defaultdict(dict)
    for line in (data / "columns/broader.tsv").read_text(encoding="utf-8").split("\n")[1:-1]:
        name, value, *lists = line.split("\t")
        labels[name][value] = list(map(json.loads, lists))
    columns = [each for each in read_columns(data) if each.property.iri in labels]
    for method in (by_mining, by_words):
        pairs: Counter[tuple[bool, bool]] = Counter()
        for column in columns:
            is_under, own = method(column), labels[column.property.iri]
            for narrow, broad in permutations(own, 2):
                broader, arguable = own[narrow]
                if broad not in arguable:
                    pairs[broad in broader, is_under(narrow, broad)] += 1
        right = pairs[True, True]
        precision, recall = (right / (right + pairs[miss]) for miss in permutations((False, True)))
        print(f"{method.__name__} | precision {precision:.3f} | recall {recall:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
