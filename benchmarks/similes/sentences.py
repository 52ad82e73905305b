"""How often the right parts are found in a sentence, beside a baseline of regular expressions.

python -m benchmarks.similes.sentences [--half tuning]

A noun phrase is right if its head is, and a verb if the main verb is. A sentence without parts
must be refused. Of several similes in one sentence, the first counts.
"""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

from synograph.core.errors import InputError
from synograph.core.settings import Settings
from synograph.similes.sentences.slots import find_room, find_similes
from synograph.text.wordnet import WordNet, load_wordnet

PARTS = ("tenor", "verb", "attribute", "vehicle")
_VERB = r"(?P<tenor>\w+) (?:is|are|was|were|(?P<verb>\w+))"
BASELINES = {
    "explain": rf"{_VERB} (?:like|as (?P<attribute>\w+) as) (?:an? |the )?(?P<vehicle>\w+)",
    "suggest": rf"{_VERB} (?:very |so |really )?(?P<attribute>\w+)\W*$",
}


def head(phrase: str) -> str:
    return re.split(r" (?:of|in|on|at|from) ", phrase)[0].rpartition(" ")[2]


def found_by_synograph(task: str, sentence: str, wordnet: WordNet) -> list[str]:
    try:
        slot = (find_similes if task == "explain" else find_room)(sentence, wordnet)[0]
    except InputError:
        return [""] * len(PARTS)
    verb = re.sub(r" (it|him|her|them|me|us|you)$", "", slot.verb).rpartition(" ")[2]
    return [head(slot.tenor), verb, slot.attribute, head(slot.vehicle)]


def found_by_baseline(task: str, sentence: str) -> list[str]:
    match = re.search(BASELINES[task], sentence)
    return [(match and match.groupdict().get(part)) or "" for part in PARTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tuning", "held out"])
    half = parser.parse_args().half
    wordnet = load_wordnet(Settings.read())
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    results = defaultdict(list)
    for row in (row for row in rows if half in (None, row["half"])):
        task, sentence = row["task"], row["sentence"].strip()
        expected = [row[part].lower() for part in PARTS]
        ours = found_by_synograph(task, sentence, wordnet)
        for name, found in ("synograph", ours), ("baseline", found_by_baseline(task, sentence)):
            results[row["half"], name].append([part.lower() for part in found] == expected)
        if not results[row["half"], "synograph"][-1]:
            print(f"wrong ({row['half']}): {sentence} {ours}")
    for (half, name), right in results.items():
        print(f"{half}, {name}: {sum(right)} of {len(right)}")


if __name__ == "__main__":
    main()
