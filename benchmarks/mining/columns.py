"""Labelled columns, with all their values and counts, read without a database.

DATA is a folder with columns/ and, for the labelled properties of graphs, gold/, dbpedia/ and
chinese/.
"""

import bz2
import csv
import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import RdfFormat, parse

from benchmarks.mining.gold import Labelled, read_gold
from synograph.core.facts import local_name
from synograph.core.properties import PropertyName
from synograph.core.synsets import Value

FULL_COUNT = 100  # a higher count grows only by its logarithm, as when the columns are loaded
FOLDS = 5
WRITTEN = Path(__file__).with_name("written_columns.txt")


class Column(NamedTuple):
    property: PropertyName
    data_set: str
    family: str  # English, Chinese, other, DBpedia, Hudong or written
    values: list[Value]  # the key of each is its text
    labelled: list[Labelled]


def read_all(data: Path) -> list[Column]:
    return [*read_columns(data), *read_graphs(data), *read_written()]


def read_columns(data: Path) -> list[Column]:
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    with gzip.open(data / "columns/values.tsv.gz", "rt", encoding="utf-8", newline="\n") as file:
        for line in list(file)[1:]:
            name, text, count = line.removesuffix("\n").split("\t")
            counts[name][text] = _damped(int(count))
    columns = []
    for name, labelled in read_gold(data / "columns/labels.tsv").items():
        data_set, _, column = name.partition("/")
        language = "".join(re.findall(r"-([a-z]{2})$", data_set))
        family = {"": "English", "en": "English", "zh": "Chinese"}.get(language, "other")
        values = [Value(text, text, count, language) for text, count in counts[name].items()]
        columns.append(Column(PropertyName(name, column), data_set, family, values, labelled))
    return columns


def read_graphs(data: Path) -> list[Column]:
    english, chinese = (read_gold(data / f"gold/synsets_{each}.tsv") for each in ("en", "zh"))
    wanted = {f"<{iri}>" for iri in english}
    with bz2.open(data / "dbpedia/literals_en.nt.bz2", "rt", encoding="utf-8") as file:
        lines = "".join(line for line in file if line.split(" ", 2)[1] in wanted)
    triples = (
        (each.subject.value, each.predicate.value, each.object.value)
        for each in parse(lines, RdfFormat.N_TRIPLES)
    )
    with gzip.open(data / "chinese/hudong_attributes.csv.gz", "rt", encoding="utf-8") as file:
        rows = [tuple(map(str.strip, row)) for row in csv.reader(file) if len(row) == 3]
    return [*_of_graph(english, triples, "DBpedia", "en"), *_of_graph(chinese, rows, "Hudong", "")]


def read_written(path: Path = WRITTEN) -> list[Column]:
    columns = []
    for block in path.read_text(encoding="utf-8").split("\n# ")[1:]:
        name, *groups = block.strip().split("\n")
        labelled = [
            Labelled(text, int(count or 1), (group, group))
            for group in groups
            for text, _, count in (entry.partition("*") for entry in group.split(" | "))
        ]
        values = [Value(each.text, each.text, each.count) for each in labelled]
        columns.append(Column(PropertyName(name, name), name, "written", values, labelled))
    return columns


def folds(columns: Iterable[Column]) -> dict[str, int]:
    """By the column's IRI. The columns of a data set, in all its languages, share a fold."""
    sources = {each.property.iri: (each.family, each.data_set.split("-")[0]) for each in columns}
    numbers: dict[str, int] = {}
    for _, source in sorted(sources.values()):
        numbers.setdefault(source, len(numbers) % FOLDS)
    return {iri: numbers[source] for iri, (_, source) in sources.items()}


def _of_graph(
    gold: dict[str, list[Labelled]], triples: Iterable[tuple[str, ...]], family: str, language: str
) -> Iterator[Column]:
    texts: dict[str, dict[str, set[str]]] = {iri: defaultdict(set) for iri in gold}
    for subject, iri, text in triples:
        if iri in gold:
            texts[iri][subject].add(text)
    for iri, by_subject in texts.items():
        counts = Counter(text for own in by_subject.values() for text in own)
        values = [Value(text, text, count, language) for text, count in counts.items()]
        yield Column(PropertyName(iri, local_name(iri)), iri, family, values, gold[iri])


def _damped(count: int) -> int:
    return count if count <= FULL_COUNT else round(FULL_COUNT * (1 + math.log(count / FULL_COUNT)))
