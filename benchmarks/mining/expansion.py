"""Hide a fifth of the rare members of the mined synsets, and count those that come back.

python -m benchmarks.mining.expansion STORE [--fast] [--sample N]
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.mining.gold import grouping_of
from benchmarks.mining.store import loaded_store
from synograph.core.synsets import Group

MAX_RARE_COUNT = 5
HIDDEN_SHARE = 0.2


def hide(groups: Sequence[Group], generator: random.Random) -> set[str]:
    """The commonest member of a synset is never hidden."""
    rare = [m.text for group in groups for m in group.members[1:] if m.count <= MAX_RARE_COUNT]
    return set(generator.sample(rare, round(HIDDEN_SHARE * len(rare))))


def tally(before: Sequence[Group], after: Sequence[Group], hidden: set[str]) -> Counter[str]:
    """Letter case aside, an expression must be the very text that was hidden."""
    home = grouping_of(before)
    generated = {each.text.casefold(): group for group in after for each in group.expressions}
    remaining = {member.text.casefold() for group in after for member in group.members}
    counts = Counter({"expressions": len(generated), "hidden": len(hidden)})
    for text in hidden:
        counts["hidden, and not left in another case"] += text.casefold() not in remaining
        if group := generated.get(text.casefold()):
            counts["regenerated"] += 1
            counts["in their own synset"] += home[group.members[0].text] == home[text]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--sample", type=int, default=0, help="expressions to print")
    arguments = parser.parse_args()
    generator = random.Random(0)
    counts: Counter[str] = Counter()
    lines = []
    with loaded_store(arguments.store) as store:
        miner = store.miner(fast=arguments.fast)
        for property in miner.selected(store.properties()):
            values = store.values(property.iri)
            before = miner.mine(property, values).groups
            hidden = hide(before, generator)
            after = miner.mine(property, [each for each in values if each.text not in hidden])
            counts.update(tally(before, after.groups, hidden))
            lines += [
                f"{property.name} | {group.label} | {each.text} | {each.origin}"
                for group in before
                for each in group.expressions
            ]
    for line in sorted(generator.sample(lines, min(arguments.sample, len(lines)))):
        print(line)
    for name, count in counts.items():
        print(f"{name}: {count:,}")


if __name__ == "__main__":
    main()
