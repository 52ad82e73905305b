"""`clean` beside skrub and a rapidfuzz loop: the time, and the cells repaired and damaged.

python -m benchmarks.applications.clean DATA

The column has 100,000 rows. Its right values are those of the largest tidy column that has under
1,000, and single-letter typos are planted until it has 2,000. Each way runs in a new process, and
its imports count.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from benchmarks.mining.columns import read_tidy
from benchmarks.mining.typos import mistyped

ROWS, DISTINCT = 100_000, 2000
WAYS = {
    "clean(fast=True)": """
import synograph
cleaned = synograph.clean(cells, fast=True).data
assert "torch" not in sys.modules
""",
    "skrub's deduplicate": """
import skrub
cleaned = list(skrub.deduplicate(cells))
""",
    "a rapidfuzz loop, at a ratio of 90": """
from collections import Counter
from rapidfuzz import fuzz, process
kept, labels = [], {}
for text, _ in Counter(cells).most_common():
    near = process.extractOne(text, kept, scorer=fuzz.ratio, score_cutoff=90)
    labels[text] = near[0] if near else kept.append(text) or text
cleaned = [labels[each] for each in cells]
""",
}


def column(data: Path) -> tuple[list[str], list[str]]:
    """The cells as they should be, and as they are."""
    small = (each.values for each in read_tidy(data) if len(each.values) < DISTINCT / 2)
    values, random = max(small, key=len), Random(0)
    right = random.choices([v.text for v in values], [v.count for v in values], k=ROWS)
    cells, distinct = list(right), set(right)
    while len(distinct) < DISTINCT:
        if any(map(str.isalpha, right[at := random.randrange(ROWS)])):
            cells[at] = mistyped(right[at], random)
            distinct.add(cells[at])
    return right, cells


def main(data: Path) -> None:
    right, cells = column(data)
    print(f"{sum(map(str.__ne__, right, cells)):,} wrong cells\nway | seconds | repaired | damaged")
    for name, code in WAYS.items():
        program = f"import json, sys\ncells = json.load(sys.stdin){code}print(json.dumps(cleaned))"
        start = time.perf_counter()
        printed = subprocess.check_output(
            [sys.executable, "-c", program], input=json.dumps(cells), text=True
        )
        seconds = time.perf_counter() - start
        rows = list(zip(right, cells, json.loads(printed), strict=True))
        repaired = sum(was != meant == now for meant, was, now in rows)
        damaged = sum(was == meant != now for meant, was, now in rows)
        print(f"{name} | {seconds:.1f} | {repaired:,} | {damaged:,}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
