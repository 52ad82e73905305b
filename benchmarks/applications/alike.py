"""How well `properties --alike` finds the groups of a same_properties file.

python -m benchmarks.applications.alike NAME.tsv.gz... [--fit] [--errors]

NAME.same_properties.tsv lies beside each. A file is scored with weights that were fitted on the
others, and with the shipped ones.
"""

import argparse
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.applications.infoboxes import read_facts
from synograph.core.progress import SILENT
from synograph.lookup.alike import MAX_PROPERTIES, VALUES_COMPARED, name_encoder
from synograph.mining import alike
from synograph.workspace import Workspace

LABELLED = 150  # the groups were labelled among this many of the commonest properties
PENALTY = 0.05
# Which way each kind of evidence may count. Two files are too few to learn that from.
AGAINST = {"conflict", "rivalled", "numbered"}


def pairs_of(groups):
    return {frozenset(map(str.strip, pair)) for group in groups for pair in combinations(group, 2)}


def read_profiles(path):
    """As the store gives them."""
    facts = defaultdict(set)
    for subject, property, text in read_facts(path):
        facts[property].add((subject, text[:100]))
    ranked = sorted(facts.items(), key=lambda item: (-len(item[1]), item[0]))
    for name, own in ranked[:MAX_PROPERTIES]:
        counts = Counter(text for _, text in own).items()
        commonest = sorted(counts, key=lambda each: (-each[1], each))[:VALUES_COMPARED]
        hashed = np.array([(hash(subject), hash(text.casefold())) for subject, text in own])
        yield alike.Profile(name, name, commonest, hashed)


class Case:
    def __init__(self, path, encoder):
        self.name = path.name.partition(".")[0]
        groups = path.with_name(f"{self.name}.same_properties.tsv").read_text(encoding="utf-8")
        self.gold = pairs_of(line.split("\t") for line in groups.splitlines()[1:])
        self.profiles = list(read_profiles(path))
        self.evidence = alike.weigh_pairs(self.profiles, encoder)
        # Properties that tie for the last place may have been labelled or not.
        self.labelled = {each.iri.strip() for each in self.profiles[:LABELLED]}.union(*self.gold)

    def examples(self):
        for places, evidence in self.evidence.items():
            pair = frozenset(self.profiles[place].iri.strip() for place in places)
            if pair <= self.labelled:
                yield evidence, pair in self.gold

    def found(self, weights):
        groups = alike.group_alike(self.profiles, self.evidence, weights)
        return {pair for pair in pairs_of(iris for iris, _ in groups) if pair <= self.labelled}

    def scores(self, found):
        right = len(found & self.gold)
        figures = right / max(len(found), 1), right / len(self.gold)
        f1 = 2 * right / (len(found) + len(self.gold))
        return " | ".join(f"{figure:.2f}" for figure in (*figures, f1))

    def by_letters(self):
        """The baseline: names that have the same letters and digits."""
        groups = defaultdict(list)
        for name in self.labelled:
            groups["".join(filter(str.isalnum, name.casefold()))].append(name)
        return pairs_of(groups.values())


def fit(cases):
    rows, labels = zip(*(each for case in cases for each in case.examples()), strict=True)
    evidence, same = np.column_stack([np.ones(len(rows)), rows]), np.array(labels)
    worth = 1 + same

    def loss(weights):
        odds = evidence @ weights
        slope = evidence.T @ (worth * (1 / (1 + np.exp(-odds)) - same))
        slope[1:] += 2 * PENALTY * weights[1:]
        misfit = worth @ (np.logaddexp(0, odds) - same * odds)
        return misfit + PENALTY * weights[1:] @ weights[1:], slope

    signs = [(None, 0) if name in AGAINST else (0, None) for name in alike.Evidence._fields]
    best = minimize(loss, np.zeros(len(signs) + 1), jac=True, bounds=[(None, None), *signs])
    bias, *weights = (round(float(weight), 1) for weight in best.x)
    return alike.Weights(bias, alike.Evidence._make(weights))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--fit", action="store_true", help="Print the weights of a fit on all.")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    encoder = name_encoder(Workspace({}, SILENT))
    print("data | encoder | weights | P | R | F1")
    for used, shipped in ((encoder, alike.WEIGHTS), (None, alike.WEIGHTS_WITHOUT_ENCODER)):
        cases = [Case(path, used) for path in arguments.paths]
        for case in cases:
            ways = {"shipped": case.found(shipped), "same letters": case.by_letters()}
            if others := [each for each in cases if each is not case]:
                ways["held out"] = case.found(fit(others))
            for way, found in ways.items():
                print(case.name, bool(used), way, case.scores(found), sep=" | ")
            if arguments.errors:
                print("  wrong", sorted(map(sorted, ways["shipped"] - case.gold)))
                print("  missed", sorted(map(sorted, case.gold - ways["shipped"])))
        if arguments.fit:
            print(fit(cases))


if __name__ == "__main__":
    main()
