"""Time `--fast` beside skrub, on ever more values, and beside the default.

python -m benchmarks.mining.speed STORE peers GOLD.tsv
python -m benchmarks.mining.speed STORE scale [VALUES...]
python -m benchmarks.mining.speed STORE models DATA
"""

import argparse
import os
import random
import resource
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

from wordfreq import top_n_list

from benchmarks.mining.columns import Column, read_columns
from benchmarks.mining.gold import grouping_of, mean, read_gold, score
from benchmarks.mining.store import LoadedStore, loaded_store, named
from synograph.core.synsets import Value
from synograph.mining.miner import Miner
from synograph.models.output_cache import OutputCache, Outputs

COMMONEST = 1500
VARIANT_SHARE = 0.3
NO_ENTAILMENT = {"SYNOGRAPH_ENTAILMENT_BUDGET": "0"}
FORMS = [
    each.split("/")
    for each in "east/eastern west/western grey/gray wood/wooden gold/golden sun/sunny".split()
]


def beside_skrub(store: LoadedStore, path: Path) -> None:
    from benchmarks.mining.peers import by_skrub

    gold, miner = read_gold(path), store.miner(fast=True)
    values = {iri: store.values(iri)[:COMMONEST] for iri in gold}
    methods = {
        "--fast": lambda iri: grouping_of(miner.mine(named(iri), values[iri]).groups),
        "skrub": lambda iri: by_skrub([value.text for value in values[iri]]),
    }
    print(f"{sum(map(len, values.values())):,} values\nmethod | seconds | P | F1")
    for name, method in methods.items():
        start = time.perf_counter()  # loading WordNet counts
        groupings = {iri: method(iri) for iri in gold}
        seconds = time.perf_counter() - start
        found = mean(score(gold[iri], grouping) for iri, grouping in groupings.items())
        print(f"{name} | {seconds:.1f} | {found.precision:.3f} | {found.f1:.3f}")


def phrase(chance: random.Random) -> str:
    """Common words, at times in another case, order or spelling."""
    parts = [chance.choice(_words()) for _ in range(chance.randint(1, 3))]
    text = " ".join(parts)
    typo = chance.randrange(len(text))
    variants = (text.title(), " / ".join(parts[::-1]), text[:typo] + text[typo + 1 :])
    return chance.choice(variants) if chance.random() < VARIANT_SHARE else text


def chinese(chance: random.Random) -> str:
    return "".join(chr(0x4E00 + chance.randrange(300)) for _ in range(chance.randint(2, 6)))


def word_forms(chance: random.Random) -> str:
    return " ".join(chance.choice(chance.choice(FORMS)) for _ in range(chance.randint(2, 6)))


def leaked_field(chance: random.Random) -> str:
    return f"{chance.choice(_words()[:20])} {chance.choice(_words()[20:25])} = {phrase(chance)}"


@cache
def _words() -> list[str]:
    return top_n_list("en", 20_000)[200:]


def generated_values(make: Callable[[random.Random], str], size: int) -> list[Value]:
    """With Zipf's counts."""
    chance = random.Random(size)
    texts: dict[str, None] = {}
    while len(texts) < size:
        texts[make(chance)] = None
    return [Value(str(rank), text, 1 + size // (10 * rank)) for rank, text in enumerate(texts, 1)]


def cpu_seconds(miner: Miner, name: str, values: Sequence[Value]) -> float:
    start = time.process_time()
    miner.mine(named(name), values)
    return time.process_time() - start


def scaling(store: LoadedStore, sizes: Sequence[int]) -> None:
    """The models' cost is bounded for each property, so they are left out."""
    miner = store.miner(fast=True)
    print("values", *(f"CPU seconds for {size:,}" for size in sizes), "peak GB", sep=" | ")
    for make in (phrase, chinese, word_forms, leaked_field):
        cpu_seconds(miner, "kind", generated_values(make, 300))
        times = [cpu_seconds(miner, "kind", generated_values(make, size)) for size in sizes]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # in kB on Linux
        print(make.__name__, *(f"{each:.1f}" for each in (*times, peak)), sep=" | ", flush=True)


def with_models(store: LoadedStore, data: Path, every: int) -> None:
    """Each way runs in a new process, which loads all that it needs and has no cached output."""
    columns = [each for each in read_columns(data) if each.family == "English"][::every]
    print(f"{len(columns)} columns, {sum(len(each.values) for each in columns):,} values")
    ways = {
        "--fast": (True, {}),
        "--entailment-budget 0": (False, NO_ENTAILMENT),
        "default": (False, {}),
    }
    for name, (fast, environment) in ways.items():
        with (
            patch.dict(os.environ, environment),
            ProcessPoolExecutor(1, get_context("spawn")) as process,
        ):
            seconds = process.submit(_cold, store.path, columns, fast).result()
        print(f"{name} | {seconds:.1f} CPU seconds", flush=True)


def _cold(path: Path, columns: Sequence[Column], fast: bool) -> float:
    with loaded_store(path) as store, patch.object(OutputCache, "rows", _uncached):
        miner = store.miner(fast=fast)
        return sum(cpu_seconds(miner, each.property.name, each.values) for each in columns)


def _uncached(_: OutputCache, texts: Sequence[str], compute: Callable[..., Outputs]) -> Outputs:
    return compute(list(texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("peers").add_argument("gold", type=Path)
    scale = commands.add_parser("scale")
    scale.add_argument("sizes", type=int, nargs="*", default=[2_000, 20_000])
    models = commands.add_parser("models")
    models.add_argument("data", type=Path)
    models.add_argument("--every", type=int, default=3, help="take one column in this many")
    arguments = parser.parse_args()
    with loaded_store(arguments.store) as store:
        if arguments.command == "peers":
            beside_skrub(store, arguments.gold)
        elif arguments.command == "scale":
            scaling(store, arguments.sizes)
        else:
            with_models(store, arguments.data, arguments.every)


if __name__ == "__main__":
    main()
