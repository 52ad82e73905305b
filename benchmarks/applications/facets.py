"""Facets under two filters beside hand-written Cypher, and pages of a small and a large synset.

python -m benchmarks.applications.facets STORE

The cases are the pairs of synsets, from two properties, that are commonest together, and some
rarer ones. "First" is with an empty cache, as after a build.
"""

import time
from itertools import combinations
from statistics import median

import click
from neo4j import GraphDatabase

from synograph import Filter
from synograph.api.backend import Backend
from synograph.lookup.entities import Explorer

ROUNDS = 5
PROPERTIES = 12
COUNTED = """
MATCH (entity)-[:HAS]->(value) WHERE value.property = $property
MATCH (value)-[:IN|PART]->(synset) WHERE synset.parts IS NULL
RETURN synset.id, count(DISTINCT entity)
"""
BY_HAND = {
    "probe": """
    MATCH (:Synset {id: $other})<-[:IN|PART]-(wanted) WITH collect(wanted) AS wanted
    MATCH (:Synset {id: $one})<-[:IN|PART]-()<-[:HAS]-(entity) WITH DISTINCT entity, wanted
    WHERE EXISTS { (entity)-[:HAS]->(value) WHERE value IN wanted }
    """,
    "join": """
    MATCH (:Synset {id: $one})<-[:IN|PART]-()<-[:HAS]-(entity)
    MATCH (:Synset {id: $other})<-[:IN|PART]-()<-[:HAS]-(entity) USING JOIN ON entity
    WITH DISTINCT entity
    """,
}


def milliseconds(work, before=lambda: None):
    times = []
    for _ in range(ROUNDS):
        before()
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def cases(graph):
    """Two synsets, the rarer first, and a third property that their entities have."""
    mined = sorted((p for p in graph.properties() if p.synset_count > 1), key=lambda p: -p.triples)
    iris = [each.iri for each in mined[:PROPERTIES]]
    together = []
    for one, other in combinations(iris, 2):
        for facet in graph.facets(one, first=10)[::9]:
            where = Filter([facet.synset.id])
            together += (
                (f.count, facet.synset, f.synset) for f in graph.facets(other, where, first=1)
            )
    together.sort(key=lambda each: -each[0])
    for count, *synsets in together[:3] + together[3::4][:5]:
        synsets.sort(key=lambda synset: synset.count)
        where = [Filter([synset.id]) for synset in synsets]
        others = sorted({*iris} - {synset.property.iri for synset in synsets})
        yield count, synsets, max(others, key=lambda iri: len(graph.facets(iri, *where)))


@click.command()
@click.argument("store")
def main(store):
    with Backend(store) as graph:
        status = graph.db.start()
        with GraphDatabase.driver(
            status.uri, auth=(status.username, status.password), notifications_min_severity="OFF"
        ) as driver:

            def forget():
                graph.reader.explorer = Explorer(graph.workspace.database)

            print("filters | entities | by hand, ms | first | again | first against by hand")
            for case in list(cases(graph)):
                compare(graph, driver, forget, *case)
            print("a page of 100 | first, ms | again")
            synsets = [each.synset for p in graph.properties() if p.synset_count
                       for each in graph.facets(p.iri, first=20)]  # fmt: skip
            for size in (100, 100_000):
                page(graph, forget, min(synsets, key=lambda synset: abs(synset.count - size)))


def compare(graph, driver, forget, count, synsets, property):
    where = [Filter([synset.id]) for synset in synsets]
    given = {"one": synsets[0].id, "other": synsets[1].id, "property": property}

    def by_hand(query):
        with driver.session(database="neo4j") as session:
            return dict(session.run(query + COUNTED, given).values())

    def ours():
        return graph.facets(property, *where, first=10)

    exact = {each.synset.id: each.count for each in graph.facets(property, *where)}
    assert all(by_hand(query) == exact for query in BY_HAND.values())
    best = min(milliseconds(lambda query=query: by_hand(query)) for query in BY_HAND.values())
    first, again = milliseconds(ours, forget), milliseconds(ours)
    names = " and ".join(f"{synset.label} ({synset.count:,})" for synset in synsets)
    print(f"{names} | {count:,} | {best:.0f} | {first:.0f} | {again:.0f} | {first / best:.2f}")


def page(graph, forget, synset):
    def read():
        return graph.entities(Filter([synset.id]))

    first, again = milliseconds(read, forget), milliseconds(read)
    print(f"{synset.label} ({synset.count:,}) | {first:.0f} | {again:.0f}")


if __name__ == "__main__":
    main()
