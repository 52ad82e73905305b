"""The first review of a large property, and `resolve` in many properties, beside a release.

python -m benchmarks.api.first_reads FILE.nt CHECKOUT_OF_0.2

Each version builds a store of its own. So this file uses only the API that both have.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from synograph import Synograph

REVIEWED_VALUES = 5000
CYCLED_PROPERTIES = 20
ROUNDS = 2


def show(name: str, work: Callable[[], object]) -> None:
    start = time.perf_counter()
    work()
    seconds, memory = time.perf_counter() - start, psutil.Process().memory_info().rss
    print(f"  {name} | {seconds:.2f} s | {memory / 1e6:.0f} MB", flush=True)


def read(graph: Synograph) -> None:
    mined = sorted(graph.properties(categorical=True), key=lambda each: -each.values)
    large = min(mined, key=lambda each: abs(each.values - REVIEWED_VALUES))
    show(f"first review of {large.values:,} values", partial(graph.curation.review, large.iri))
    cycled = mined[:CYCLED_PROPERTIES]

    def resolve_in_each(text: str) -> None:
        for each in cycled:
            graph.resolve([text], each.iri)

    size = f"{len(cycled)} properties with {sum(each.values for each in cycled):,} values"
    for number in range(1, ROUNDS + 1):
        show(f"resolve in {size}, round {number}", partial(resolve_in_each, f"unseen {number}"))


def main(file: str, release: str) -> None:
    for name, checkout in (("this", Path.cwd()), ("0.2", Path(release).absolute())):
        print(name, flush=True)
        run = partial(subprocess.check_call, env=os.environ | {"PYTHONPATH": str(checkout)})
        with tempfile.TemporaryDirectory() as store:
            command = [sys.executable, "-P", "-m", "synograph", "--store", store]
            try:
                run([*command, "build", file, "--fast"], stdout=subprocess.DEVNULL)
                run([sys.executable, "-P", __file__, store])  # in a process that has read nothing
            finally:
                run([*command, "db", "stop"], stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if sys.argv[2:]:
        main(*sys.argv[1:])
    else:
        with Synograph(sys.argv[1]) as opened:
            read(opened)
