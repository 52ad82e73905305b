"""The facts of a property graph. An entity is a node or a relationship, under its element id."""

from collections.abc import Collection, Generator, Iterable, Iterator
from functools import cache, partial

from synograph.core.elements import (
    CLEAN_SUFFIX,
    LABELS,
    TYPES,
    Element,
    PropertyGraph,
    property_name,
)
from synograph.core.facts import Fact
from synograph.core.progress import Advance
from synograph.ingest.blocks import MAX_LINE
from synograph.ingest.results import BATCH_FACTS, ParseResult, Shape


def graph_facts(
    graph: PropertyGraph, only: Collection[str], advance: Advance
) -> Generator[ParseResult, None, None]:
    """The first result has no facts, so that an empty graph is known too."""
    shape = Shape(is_table=True, graph=graph.id)
    yield ParseResult([], [], [], shape=shape)
    for of_nodes, naming in ((True, LABELS), (False, TYPES)):
        for elements, facts in _pages(graph.elements(only, of_nodes=of_nodes), naming, only):
            advance(elements)
            yield ParseResult(facts, [None] * len(facts), [], shape=shape)


def _pages(
    elements: Iterable[Element], naming: str, only: Collection[str]
) -> Iterator[tuple[int, list[Fact]]]:
    """Each with the number of its elements."""
    name_of = cache(property_name)
    make = partial(tuple.__new__, Fact)  # this loop sets the pace, and Fact() takes twice as long
    facts: list[Fact] = []
    count = characters = 0
    for id, names, texts in elements:
        for name in names:
            facts.append(make((id, naming, name, False, "", "", "")))  # noqa: PERF401 (slower)
        for key, value in texts:
            is_copy = key.endswith(CLEAN_SUFFIX) and key.removesuffix(CLEAN_SUFFIX) in dict(texts)
            if is_copy and not only:  # what `normalize --beside` wrote
                continue
            for item in (value,) if isinstance(value, str) else value:
                if text := item.strip():
                    characters += len(item)
                    written = "" if text == item else item
                    for name in names or ("",):
                        fields = id, name_of(name, key), text, False, "", "", written
                        facts.append(make(fields))
        count += 1
        if len(facts) >= BATCH_FACTS or characters >= MAX_LINE:
            yield count, facts
            facts, count, characters = [], 0, 0
    yield count, facts
