"""Labelled columns, with all their values and counts, read without a database.

DATA is a folder with columns/ and tidy/. For the labelled properties of graphs it may also have
gold/, dbpedia/ and chinese/.
"""

import bz2
import csv
import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import RdfFormat, parse

from benchmarks.mining.gold import Labelled, read_gold
from synograph.core.facts import local_name
from synograph.core.properties import PropertyName
from synograph.core.synsets import Value

FULL_COUNT = 100  # a higher count grows only by its logarithm, as when the columns are loaded
FOLDS = 5
WRITTEN = Path(__file__).with_name("written")


class Column(NamedTuple):
    property: PropertyName
    data_set: str
    family: str  # English, Chinese, other, DBpedia, Hudong, tidy, or the name of a written file
    values: list[Value]  # the key of each is its text
    labelled: list[Labelled]


def read_all(data: Path) -> list[Column]:
    graphs = read_graphs(data) if (data / "gold").exists() else []
    return [
        *read_columns(data),
        *graphs,
        *read_tidy(data),
        *read_written(*sorted(WRITTEN.glob("*.txt"))),
    ]


def read_tidy(data: Path) -> list[Column]:
    """Each value is a thing of its own. The counts are the real ones."""
    return [
        column_of(name, name.partition("/")[0], "tidy", {(t, t): n for t, n in counts.items()})
        for name, counts in _read_counts(data / "tidy/values.tsv.gz").items()
    ]


def column_of(
    name: str, data_set: str, family: str, cells: Mapping[tuple[str, str], int], language: str = ""
) -> Column:
    """`cells` counts each text with the name of its group."""
    labelled = {text: Labelled(text, n, (group, group)) for (text, group), n in cells.items()}
    values = [Value(text, text, each.count, language) for text, each in labelled.items()]
    property = PropertyName(name, name.rpartition("/")[2])
    return Column(property, data_set, family, values, list(labelled.values()))


def damped(column: Column) -> Column:
    return column._replace(values=[replace(v, count=_damped(v.count)) for v in column.values])


def read_columns(data: Path) -> list[Column]:
    counts, columns = _read_counts(data / "columns/values.tsv.gz"), []
    for name, labelled in read_gold(data / "columns/labels.tsv").items():
        data_set, _, column = name.partition("/")
        language = "".join(re.findall(r"-([a-z]{2})$", data_set))
        family = {"": "English", "en": "English", "zh": "Chinese"}.get(language, "other")
        values = [Value(text, text, count, language) for text, count in counts[name].items()]
        columns.append(Column(PropertyName(name, column), data_set, family, values, labelled))
    return list(map(damped, columns))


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


def read_written(*paths: Path) -> Iterator[Column]:
    for path in paths:
        for block in path.read_text(encoding="utf-8").split("\n# ")[1:]:
            title, *groups = block.strip().split("\n")
            name, _, language = title.partition(" @")
            cells = {
                (text, group): int(count or 1)
                for group in groups
                for text, _, count in (entry.partition("*") for entry in group.split(" | "))
            }
            name = f"{path.stem}-{language}/{name}"
            yield column_of(name, name.replace("-", ""), path.stem, cells, language)


def folds(columns: Iterable[Column]) -> dict[str, int]:
    """By the column's IRI. The columns of a data set, in all its languages, share a fold."""
    sources = {each.property.iri: (each.family, each.data_set.split("-")[0]) for each in columns}
    numbers: dict[str, int] = {}
    for _, source in sorted(sources.values()):
        numbers.setdefault(source, len(numbers) % FOLDS)
    return {iri: numbers[source] for iri, (_, source) in sources.items()}


def _read_counts(path: Path) -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        for line in list(file)[1:]:
            name, text, count = line.removesuffix("\n").split("\t")
            counts[name][text] = int(count)
    return counts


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
