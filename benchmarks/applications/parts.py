"""How well lists are split, on a labelled sample of cells, beside a split at every separator.

python -m benchmarks.applications.parts FACTS.tsv.gz... [--errors]
python -m benchmarks.applications.parts FACTS.tsv.gz... --draw SEED

`--draw` prints a sample to label. cells.tsv has the model-labelled one, without the cells' texts:
a digest of each, and the offsets of its parts if it is a list.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.applications.infoboxes import read_facts
from synograph.build.select import SAMPLE_SIZE, assess
from synograph.core.digests import digest
from synograph.core.properties import Distribution
from synograph.core.synsets import Value
from synograph.mining.lists.separators import Lists
from synograph.mining.pieces import entropy

SEPARATOR = re.compile(r"[,，、;；/／|&•·]|\band\b|[和及兼與与]|(?<=[一-鿿]) (?=[一-鿿])")
CELLS = 100  # from each file
MOST_OF_A_PROPERTY = 20


def read_counts(path):
    counts = defaultdict(Counter)
    for _, property, text in read_facts(path):
        counts[property][text] += 1
    return counts


def is_categorical(counts):
    values = [Value(text, text, count) for text, count in counts.most_common()]
    whole = Distribution("", "", counts.total(), len(values), entropy(list(counts.values())))
    return assess(whole, values[:SAMPLE_SIZE], lambda: values).categorical


def drawn(counts, seed):
    """Distinct cells of the categorical properties, in which something could separate a list."""
    draw, cells = random.Random(seed), []
    for property, own in counts.items():
        if is_categorical(own):
            texts = sorted(filter(SEPARATOR.search, own))
            cells += (
                (property, text) for text in draw.sample(texts, len(texts))[:MOST_OF_A_PROPERTY]
            )
    return sorted(draw.sample(cells, CELLS))


def cell_id(property, text):
    return digest((property, text))[:12]


def read_labels(path, files):
    spans = dict(line.split("\t") for line in path.read_text().splitlines()[1:])
    for property, own in (item for counts in files for item in counts.items()):
        for text in own:
            if (labelled := spans.get(cell_id(property, text))) is not None:
                ends = (map(int, span.split("-")) for span in labelled.split())
                parts = [text[start:end] for start, end in ends]
                yield {"property": property, "text": text, "parts": parts}


def everywhere(text):
    pieces = list(filter(None, map(str.strip, SEPARATOR.split(text))))
    return pieces if len(pieces) > 1 else []


def figures(labels, split):
    pairs = [(set(each["parts"]), set(split(each))) for each in labels]
    right = sum(len(wanted & found) for wanted, found in pairs)
    precision = right / max(1, sum(len(found) for _, found in pairs))
    recall = right / sum(len(wanted) for wanted, _ in pairs)
    whole = sum(wanted == found for wanted, found in pairs) / len(pairs)
    return f"{precision:.3f} | {recall:.3f} | {whole:.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("facts", nargs="+", type=Path)
    parser.add_argument("--labels", type=Path, default=Path(__file__).with_name("cells.tsv"))
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--draw", type=int)
    arguments = parser.parse_args()
    files = list(map(read_counts, arguments.facts))
    if arguments.draw is not None:
        for property, text in (cell for each in files for cell in drawn(each, arguments.draw)):
            print(cell_id(property, text), property, text, sep="\t")
        return

    labels = list(read_labels(arguments.labels, files))
    wanted = {each["property"] for each in labels}
    lists = {
        name: dict(Lists(own)) for each in files for name, own in each.items() if name in wanted
    }

    def learned(cell):
        return lists[cell["property"]].get(cell["text"], [])

    print(f"{sum(bool(each['parts']) for each in labels)} of {len(labels)} cells are lists")
    print("split | P of parts | R of parts | cells wholly right")
    print("learned |", figures(labels, learned))
    print("at every separator |", figures(labels, lambda cell: everywhere(cell["text"])))
    for each in labels if arguments.errors else ():
        if set(learned(each)) != set(each["parts"]):
            print(each["property"], each["text"], each["parts"], learned(each), sep=" | ")


if __name__ == "__main__":
    main()
