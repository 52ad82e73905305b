"""Read synsets, each from one revision.

Neo4j reads are only read-committed, so a query that overlaps a commit can see a synset half old
and half new. Such a synset fails its digest, and the query is run again.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Literal, NamedTuple

import orjson

from synograph.core import digests
from synograph.core.properties import PropertyName
from synograph.core.synsets import (
    Expression,
    Kind,
    Link,
    Suggestion,
    Synset,
    Value,
    best_first,
    commonest_first,
)
from synograph.graph.database import Database, TornReadError, retried
from synograph.graph.lucene import search_query
from synograph.graph.pools import folded, unfolded

Order = Literal["commonest", "doubtful", "largest", "label"]
SORTED_LETTERS = 40  # of a label, which a cursor has to hold
RARE_FACTS = 100
COMMONER = 10  # times the facts of the commonest exact match


class TextQuery(NamedTuple):
    text: str
    norm: str
    property: str | None  # an IRI
    first: int


class Position(NamedTuple):
    """A place among a property's synsets, which are ordered by rank, falling count and id."""

    facts: int
    id: str
    rank: float | str = 0

    @classmethod
    def of(cls, synset: Synset, order: Order) -> "Position":
        ranks: dict[Order, float | str] = {
            "commonest": 0,
            "doubtful": float(synset.confidence),
            "largest": -len(synset.members),
            "label": synset.label[:SORTED_LETTERS],
        }
        return cls(synset.count, synset.id, ranks[order])


class Wanted(NamedTuple):
    min_members: int = 1
    max_confidence: float = 1
    placeholder: bool | None = None
    top: bool = False  # whether only those that are a kind of no other


class SynsetPageQuery(NamedTuple):
    property: str  # an IRI
    first: int | None = None
    after: Position | None = None
    order: Order = "commonest"
    wanted: Wanted = Wanted()


def by_text(database: Database, queries: Sequence[TextQuery]) -> list[list[Synset]]:
    """Exact matches, then normalised ones, then those of generated expressions."""

    def still_matches(index: int, synset: Synset) -> bool:
        norms = [member.norm for member in synset.members] + [
            each.norm for each in synset.expressions
        ]
        return queries[index].norm in norms

    rows = [query._asdict() for query in queries]
    return _read_whole(database, "synsets/by_text", rows, still_matches)


def search(database: Database, queries: Sequence[TextQuery]) -> list[list[Synset]]:
    """By the starts of words, and then with typos forgiven, unless something common was found.

    A rare match may itself be a typo, so it must not hide a far commoner synset.
    """
    exact = _search(database, dict.fromkeys(queries, 0), forgiving=False)
    most = {query: max((each.count for each in exact[query]), default=-1) for query in queries}
    least = {
        query: COMMONER * max(facts, 1) if exact[query] else 0
        for query, facts in most.items()
        if facts < RARE_FACTS
    }
    forgiven = _search(database, least, forgiving=True)

    def merged(query: TextQuery) -> list[Synset]:
        ours, theirs = exact[query], [s for s in forgiven.get(query, []) if s not in exact[query]]
        kept = max(query.first - len(theirs), (query.first + 1) // 2)
        return [*ours[:kept], *theirs][: query.first]

    return list(map(merged, queries))


def _search(
    database: Database, least_facts: Mapping[TextQuery, int], *, forgiving: bool
) -> dict[TextQuery, list[Synset]]:
    rows = {
        query: query._asdict()
        | {"lucene": written, "typed": query.text.strip().lower(), "least": least}
        for query, least in least_facts.items()
        if (written := search_query(query.text, query.norm, forgiving=forgiving))
    }
    found = _read_whole(database, "synsets/search", list(rows.values())) if rows else []
    return {query: [] for query in least_facts} | dict(zip(rows, found, strict=True))


class Spelling(NamedTuple):
    """A member or an expression, and its synset."""

    text: str
    synset: str  # an id
    label: str
    facts: int
    expression_score: float | None


def spellings(
    database: Database, norms: Sequence[str], properties: Collection[str] | None
) -> dict[str, list[Spelling]]:
    """For each norm, all that have it. Placeholders are left out."""
    found: dict[str, list[Spelling]] = {norm: [] for norm in norms}
    iris = None if properties is None else sorted(properties)
    for norm, fields in database.read("synsets/spellings", norms=norms, properties=iris):
        found[norm].append(Spelling(*fields))
    return found


def by_id(database: Database, ids: Sequence[str]) -> list[Synset | None]:
    """A retired id gives its successor."""
    return [found[0] if found else None for found in _read_whole(database, "synsets/by_id", ids)]


def narrower(database: Database, ids: Sequence[str]) -> list[list[str]]:
    """For each, the ids directly below it, the commonest first."""
    return [row["ids"] for row in database.read("synsets/narrower", ids=ids)]


def hierarchy(database: Database, iri: str) -> dict[str, list[str]]:
    """For each synset of the property that has any, the ids directly above it."""
    return dict(map(tuple, database.read("synsets/hierarchy", iri=iri)))


def descendants(database: Database, ids: Sequence[str]) -> list[str]:
    return [id for (id,) in database.read("synsets/descendants", ids=ids)]


def by_property(database: Database, queries: Sequence[SynsetPageQuery]) -> list[list[Synset]]:
    return _read_whole(database, "synsets/by_property", list(map(_page_row, queries)))


def totals(database: Database, queries: Sequence[SynsetPageQuery]) -> list[int]:
    """How many synsets each has on all its pages."""
    rows = database.read("synsets/count_wanted", queries=list(map(_page_row, queries)))
    return [row["total"] for row in rows]


def _page_row(query: SynsetPageQuery) -> dict[str, Any]:
    after = query.after and list(query.after)
    return query._asdict() | {
        "after": after,
        "wanted": query.wanted._asdict(),
        "letters": SORTED_LETTERS,
    }


def _read_whole(
    database: Database,
    name: str,
    queries: Sequence[Any],
    fits: Callable[[int, Synset], bool] = lambda index, synset: True,
) -> list[list[Synset]]:
    def read() -> list[list[Synset]]:
        answers: list[list[Synset]] = [[] for _ in queries]
        for index, row in database.read(name, queries=queries):
            synset = _if_whole(row)
            if not synset or not fits(index, synset):
                raise TornReadError(
                    "A synset is being published, or was edited by hand. Try again; "
                    "if this stays, `synograph build --again` repairs it."
                )
            answers[index].append(synset)
        return answers

    return retried(read)


def _if_whole(row: dict[str, Any] | None) -> Synset | None:
    try:
        synset = from_row(row) if row else None
        return synset if row and synset and synset_digest(synset) == row["digest"] else None
    except TypeError:  # a node that is being deleted reads as nulls
        return None


def synset_digest(synset: Synset) -> str:
    """Covers all that publishing writes, and nothing that a load can change before then."""
    content = (
        (synset.label, synset.language, float(synset.confidence), synset.placeholder),
        sorted((member.key, member.count, member.norm) for member in synset.members),
        sorted((each.text, float(each.score), each.origin) for each in synset.expressions),
    )
    # Without parts, shares, suggestions and kinds the digest is that of store format 1.
    more = sorted((m.key, m.parts, m.shares) for m in synset.members if m.parts or m.shares)
    listed = (synset.parts, more) if more else ()
    kinds = sorted(
        (m.key, kind.of, kind.probability, kind.reason) for m in synset.members for kind in m.kinds
    )
    return digests.digest((*content, *listed, *synset.suggestions, *kinds, *synset.broader), 8)


def to_row(synset: Synset) -> dict[str, Any]:
    return {
        "node": {
            "id": synset.id,
            "label": synset.label,
            "language": synset.language,
            "confidence": synset.confidence,
            "placeholder": synset.placeholder,
            "count": synset.count,
            "size": len(synset.members),
            "parts": synset.parts or None,
            "suggestions": orjson.dumps(synset.suggestions).decode()
            if synset.suggestions
            else None,
            "digest": synset_digest(synset),
        },
        "property": synset.property.iri,
        "members": [
            [
                node.key,
                node.count,
                node.norm,
                None if node.key == member.key else member.key,
                node.parts or None,
                orjson.dumps(node.kinds).decode() if node.kinds else None,
            ]
            for member in synset.members
            for node in unfolded(member)
        ],
        "expressions": [asdict(expression) for expression in synset.expressions],
    }


def from_row(row: dict[str, Any]) -> Synset:
    property = PropertyName(**row["property"])
    members = folded(property.iri, (_stored(property.iri, **each) for each in row["members"]))
    expressions = (Expression(**expression) for expression in row["expressions"])
    return Synset(
        id=row["id"],
        label=row["label"],
        language=row["language"],
        confidence=row["confidence"],
        placeholder=row["placeholder"],
        property=property,
        parts=tuple(row["parts"] or ()),
        suggestions=tuple(
            Suggestion(**fields | {"reasons": tuple(fields["reasons"])})
            for fields in orjson.loads(row["suggestions"] or "[]")
        ),
        broader=tuple(Kind(*each) for each in sorted(row["broader"])),
        members=tuple(sorted(members, key=commonest_first)),
        expressions=tuple(sorted(expressions, key=best_first)),
    )


def _stored(
    leader: str,
    pooled: Sequence[str] | None,
    parts: Sequence[str] | None,
    kinds: str | None,
    **fields: Any,
) -> tuple[str, str, Value]:
    above = tuple(Kind(**each) for each in orjson.loads(kinds)) if kinds else ()
    value = Value(parts=tuple(parts or ()), kinds=above, **fields)
    key, iri = pooled or (value.key, leader)
    return key, iri, value


class Entity(NamedTuple):
    iri: str
    name: str


class ExampleQuery(NamedTuple):
    keys: tuple[str, ...]  # of a value's nodes
    first: int


def examples(database: Database, queries: Sequence[ExampleQuery]) -> list[list[Entity]]:
    """Cypher's LIMIT cannot vary by row, so each distinct `first` takes a query."""
    by_first = defaultdict(list)
    for keys, first in queries:
        by_first[first].append(keys)
    found = {
        ExampleQuery(tuple(keys), first): [Entity(*entity) for entity in entities]
        for first, members in by_first.items()
        for keys, entities in database.read("members/examples", members=members, first=first)
    }
    return [found[query] for query in queries]


def links(database: Database, keys: Sequence[str]) -> list[list[Link]]:
    """Each value's links, strongest first, all turned to have that value as their source."""
    rows = database.read("members/links", keys=keys)
    return [
        [Link(key, other, weight, tuple(reasons)) for other, weight, reasons in row["links"]]
        for key, row in zip(keys, rows, strict=True)
    ]


def source_texts(database: Database, ids: Sequence[str], iri: str | None = None) -> list[list[str]]:
    """For each synset, a list that matches every cell of its members, untrimmed ones too.

    `iri` keeps to one property of a pool. An IRI is given as such, and not as it reads.
    """
    found = dict(map(tuple, database.read("synsets/source_texts", ids=sorted({*ids}), iri=iri)))
    return [found.get(id, []) for id in ids]
