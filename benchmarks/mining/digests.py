"""Print a file of labels with a digest in place of each value, as public/ keeps them.

python -m benchmarks.mining.digests DATA/columns/labels.tsv > benchmarks/mining/public/labels.tsv
"""

import argparse
import hashlib
from pathlib import Path

from benchmarks.mining.gold import read_gold

HEADER = ("property", "value", "count", "group_a", "group_b")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    gold = read_gold(parser.parse_args().labels)
    print(*HEADER, sep="\t")
    for name, labelled in gold.items():
        for text, count, passes in labelled:
            print(name, digest(text), count, *passes, sep="\t")


if __name__ == "__main__":
    main()
