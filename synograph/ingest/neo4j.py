"""The facts of a property graph. An entity is a node or a relationship, under its element id."""

from collections.abc import Collection, Generator, Iterable, Iterator
from functools import cache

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
    facts: list[Fact] = []
    count = characters = 0
    for id, names, texts in elements:
        facts += [Fact(id, naming, name) for name in names]
        for key, value in texts:
            is_copy = key.endswith(CLEAN_SUFFIX) and key.removesuffix(CLEAN_SUFFIX) in dict(texts)
            if is_copy and not only:  # what `normalize --beside` wrote
                continue
            for item in (value,) if isinstance(value, str) else value:
                if text := item.strip():
                    characters += len(item)
                    rest = text, False, "", "", "" if text == item else item
                    facts += [Fact(id, name_of(name, key), *rest) for name in names or ("",)]
        count += 1
        if len(facts) >= BATCH_FACTS or characters >= MAX_LINE:
            yield count, facts
            facts, count, characters = [], 0, 0
    yield count, facts
