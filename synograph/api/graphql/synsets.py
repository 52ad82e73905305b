"""Synsets, their members and their properties in GraphQL."""

import asyncio
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Annotated

import strawberry
from starlette.concurrency import run_in_threadpool

from synograph.api.graphql.connections import (
    After,
    Connection,
    First,
    connection,
    decode_cursor,
    page_size,
    slice_connection,
)
from synograph.api.graphql.context import Info
from synograph.api.graphql.similes import Simile, stored_similes
from synograph.core import properties, synsets
from synograph.core.errors import NotFoundError
from synograph.core.filters import Filter
from synograph.core.synsets import Value
from synograph.graph import entities
from synograph.graph.entities import EntitySynsetsQuery
from synograph.graph.pools import node_keys
from synograph.graph.synsets import ExampleQuery, Position, SynsetPageQuery, Wanted
from synograph.lookup.closest_text import closest_text
from synograph.lookup.entities import EntityPage, EntityQuery

PROPERTY_NAME = "An IRI, a prefixed name such as dbo:colour, or a unique local name or label."

Parts = Annotated[
    bool, strawberry.argument(description="Whether a list also counts for each of its parts.")
]
Within = Annotated[
    str | None, strawberry.argument(description=f"Look in this property only. {PROPERTY_NAME}")
]


@strawberry.type(description="One of an entity's facts, as it was loaded.")
class EntityValue:
    synset_id: strawberry.Private[str | None]
    property: "Property" = strawberry.field(description="The fact's own property, even in a pool.")
    text: str = strawberry.field(description="The literal verbatim, or an IRI's name.")
    language: str | None = strawberry.field(description="The literal's language tag.")
    iri: str | None = strawberry.field(description="The IRI, if the value is one.")

    @classmethod
    def of(cls, record: entities.EntityValue) -> "EntityValue":
        return cls(
            synset_id=record.synset,
            property=Property(iri=record.property.iri, name=record.property.name),
            text=record.text,
            language=record.language or None,
            iri=record.iri or None,
        )

    @strawberry.field(description="Null if the value has not been mined, or is ignored.")
    async def synset(self, info: Info) -> "Synset | None":
        found = await _by_id(info, [self.synset_id] if self.synset_id else [])
        return found[0] if found else None


@strawberry.type(description="A subject of the graph's facts.")
class Entity:
    iri: str = strawberry.field(description="As in the input.")
    name: str = strawberry.field(description="Its label, or else the last part of its IRI.")

    @strawberry.field(description="Its values, mined or not, by property and text.")
    async def values(
        self, info: Info, property: Within = None, first: First = None, after: After = None
    ) -> Connection[EntityValue]:
        iri = None if property is None else (await load_property(info, property)).iri
        size, skip = page_size(first), 0 if after is None else max(0, *decode_cursor(after, int))
        query = entities.EntityValuesQuery(self.iri, iri, size + 1, min(skip, entities.EVERY))
        found, total = await info.context.load(info.context.reader.explorer.values, query)
        following = [((place,), EntityValue.of(each)) for place, each in enumerate(found, skip + 1)]
        return connection(following, size, total, after)

    @strawberry.field(description="The synsets of its values, by property and commonest first.")
    async def synsets(
        self, info: Info, property: Within = None, first: First = None, parts: Parts = True
    ) -> list["Synset"]:
        iri = None if property is None else (await load_property(info, property)).iri
        query = EntitySynsetsQuery(self.iri, iri, parts, page_size(first))
        return await _by_id(
            info, await info.context.load(info.context.reader.explorer.synset_ids, query)
        )


@strawberry.type(description="Evidence that a member means the same as another.")
class Link:
    member: "Member" = strawberry.field(description="The other member.")
    weight: float = strawberry.field(description="From 0 to 1: how strong the evidence is.")
    reasons: list[str] = strawberry.field(description="Its kinds, such as `spelling`.")


@strawberry.type(description="A value that facts of the graph have.")
class Member:
    key: strawberry.Private[str]
    fellows: strawberry.Private[Mapping[str, Value]]  # the synset's members, by key
    text: str = strawberry.field(description="The literal verbatim, or an IRI's name.")
    count: int = strawberry.field(description="How many facts have it. 0 if only lists do.")
    language: str | None = strawberry.field(description="The literal's language tag.")
    iri: str | None = strawberry.field(description="The IRI, if the value is one.")

    @classmethod
    def of(cls, key: str, fellows: Mapping[str, Value]) -> "Member":
        value = fellows[key]
        return cls(
            key=key,
            fellows=fellows,
            text=value.text,
            count=value.count,
            language=value.language or None,
            iri=value.iri or None,
        )

    @strawberry.field(description="Names this very value in a decision.")
    def id(self) -> strawberry.ID:
        return strawberry.ID(self.key)

    @strawberry.field(description="Some of the entities that have this value, in no set order.")
    async def examples(self, info: Info, first: First = 5) -> list[Entity]:
        query = ExampleQuery(node_keys(self.fellows[self.key]), page_size(first))
        found = await info.context.load(info.context.reader.examples, query)
        return [Entity(iri=iri, name=name) for iri, name in found]

    @strawberry.field(description="What ties it to other members of its synset, strongest first.")
    async def links(self, info: Info, first: First = 10, after: After = None) -> Connection[Link]:
        node = node_keys(self.fellows[self.key])[0]
        links = [
            Link(
                member=Member.of(link.target, self.fellows),
                weight=link.weight,
                reasons=list(link.reasons),
            )
            for link in await info.context.load(info.context.reader.links, node)
            if link.target in self.fellows
        ]
        return slice_connection(links, first, after)


@strawberry.type(description="A generated way to write a synset, which no fact has.")
class Expression:
    text: str = strawberry.field(description="The expression.")
    score: float = strawberry.field(description="From 0 to 1: how well its pattern is attested.")
    origin: str = strawberry.field(description="The core and the pattern that it was made from.")

    @classmethod
    def of(cls, expression: synsets.Expression) -> "Expression":
        return cls(text=expression.text, score=expression.score, origin=expression.origin)


@strawberry.type(description="Values of one property that mean the same.")
class Synset:
    record: strawberry.Private[synsets.Synset]
    id: strawberry.ID = strawberry.field(description="Stays the same from build to build.")
    label: str = strawberry.field(description="A clean and common way to write it.")
    language: str | None = strawberry.field(description="The language that it was mined in.")
    confidence: float = strawberry.field(
        description="From 0 to 1: how likely its members are to belong together."
    )
    placeholder: bool = strawberry.field(description="Whether it stands for a missing value.")
    count: int = strawberry.field(description="How many facts have one of its members.")

    @classmethod
    def of(cls, record: synsets.Synset) -> "Synset":
        return cls(
            record=record,
            id=strawberry.ID(record.id),
            label=record.label,
            language=record.language or None,
            confidence=record.confidence,
            placeholder=record.placeholder,
            count=record.count,
        )

    @strawberry.field(description="Changes when its members do. See `approve` and `join`.")
    def version(self) -> str:
        return self.record.version

    @strawberry.field(description="The property whose values these are.")
    def property(self) -> "Property":
        return Property(iri=self.record.property.iri, name=self.record.property.name)

    @strawberry.field(description="Its observed values, commonest first.")
    def members(self, first: First = None, after: After = None) -> Connection[Member]:
        fellows = {member.key: member for member in self.record.members}
        return slice_connection([Member.of(key, fellows) for key in fellows], first, after)

    @strawberry.field(description="The synsets of the things that it lists, if it is a list.")
    async def parts(self, info: Info) -> list["Synset"]:
        return await _by_id(info, self.record.parts)

    @strawberry.field(
        description="Up to 20 other synsets that may mean the same, the likeliest first. "
        "`join` confirms one, and `separate` rejects it."
    )
    def suggestions(self, first: First = None) -> list["Suggestion"]:
        return list(map(Suggestion.of, self.record.suggestions[: page_size(first)]))

    @strawberry.field(description="The synsets that it is directly a kind of.")
    async def broader(self, info: Info, first: First = 10) -> list["Synset"]:
        return await _by_id(info, [each.of for each in self.record.broader[: page_size(first)]])

    @strawberry.field(description="The same, each with its probability and its reason.")
    def kinds(self, first: First = 10) -> list["Kind"]:
        own = self.record.broader[: page_size(first)]
        return [Kind(id=k.of, probability=k.probability, reason=k.reason) for k in own]

    @strawberry.field(description="The synsets that are directly a kind of it, commonest first.")
    async def narrower(self, info: Info, first: First = 20) -> list["Synset"]:
        ids = await info.context.load(info.context.reader.narrower, str(self.id))
        return await _by_id(info, ids[: page_size(first)])

    @strawberry.field(description="How many of those there are.")
    async def narrower_count(self, info: Info) -> int:
        return len(await info.context.load(info.context.reader.narrower, str(self.id)))

    @strawberry.field(description="The entities that have it, in the order of their IRIs.")
    async def entities(
        self, info: Info, first: First = None, after: After = None, parts: Parts = True
    ) -> Connection[Entity]:
        return await entities_where(info, (Filter([self.id]),), parts, first, after)

    @strawberry.field(description="Its generated expressions, best first.")
    def expressions(self, first: First = None, after: After = None) -> Connection[Expression]:
        expressions = [Expression.of(each) for each in self.record.expressions]
        return slice_connection(expressions, first, after)

    @strawberry.field(description="The member or expression that is most like a searched text.")
    def closest(
        self, text: Annotated[str, strawberry.argument(description="What has been typed.")]
    ) -> str:
        return closest_text(self.record, text)

    @strawberry.field(description="Stored similes in which one of its members is a part.")
    async def similes(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Simile]:
        members = tuple(member.text for member in self.record.members)
        return await stored_similes(info, first, after, about=members)


@strawberry.type(description="That a synset is a kind of a broader one.")
class Kind:
    id: strawberry.Private[str]
    probability: float = strawberry.field(description="From 0 to 1: how likely that is.")
    reason: str = strawberry.field(description="Such as `shared head` or `decision`.")

    @strawberry.field(description="The broader synset, or null if a build has just removed it.")
    async def of(self, info: Info) -> Synset | None:
        return next(iter(await _by_id(info, [self.id])), None)


@strawberry.type(description="A merge that is not sure, and is not applied until it is confirmed.")
class Suggestion:
    synset_id: strawberry.Private[str]
    label: str = strawberry.field(description="The label of the other synset.")
    value: str = strawberry.field(description="The member of this synset that comes nearest to it.")
    other: str = strawberry.field(description="The member of the other synset that it is like.")
    probability: float = strawberry.field(description="From 0 to 1: how likely they are the same.")
    reasons: list[str] = strawberry.field(description="What speaks for it, and what against.")

    @classmethod
    def of(cls, record: synsets.Suggestion) -> "Suggestion":
        return cls(
            synset_id=record.synset,
            label=record.label,
            value=record.value,
            other=record.other,
            probability=record.probability,
            reasons=list(record.reasons),
        )

    @strawberry.field(description="The other synset, or null if a build has just removed it.")
    async def synset(self, info: Info) -> Synset | None:
        return next(iter(await _by_id(info, [self.synset_id])), None)


@strawberry.type(description="A value as it is loaded, whether or not it has been mined.")
class Tally:
    text: str = strawberry.field(description="The literal verbatim, or an IRI's name.")
    count: int = strawberry.field(description="How many facts have it.")


@strawberry.enum(
    description="Which synsets come first: those with most facts, least confidence or most "
    "members, or by label. Of equal ones, the commoner does."
)
class SynsetOrder(Enum):
    COMMONEST = "commonest"
    DOUBTFUL = "doubtful"
    LARGEST = "largest"
    LABEL = "label"


# What a cursor holds of a Position, in each order.
_CURSORS: dict[SynsetOrder, tuple[type, ...]] = {
    SynsetOrder.COMMONEST: (int, str),
    SynsetOrder.DOUBTFUL: (int, str, float),
    SynsetOrder.LARGEST: (int, str, int),
    SynsetOrder.LABEL: (int, str, str),
}


@strawberry.type(description="A predicate of the graph.")
class Property:
    iri: str = strawberry.field(description="As in the input.")
    name: str = strawberry.field(description="Its label, or else the last part of its IRI.")

    @strawberry.field(description="All that are mined as one with it, the leader first.")
    async def pool(self, info: Info, first: First = 20) -> list["Property"]:
        pool = (await load_property(info, self.iri)).pool
        return await _properties(info, pool[: page_size(first)])

    @strawberry.field(description="Whether its values are categories, and so mined by default.")
    async def categorical(self, info: Info) -> bool:
        return (await load_property(info, self.iri)).categorical

    @strawberry.field(description="Why it is or is not categorical.")
    async def reason(self, info: Info) -> str:
        return (await load_property(info, self.iri)).reason

    @strawberry.field(description="How many facts it has.")
    async def triples(self, info: Info) -> int:
        return (await load_property(info, self.iri)).triples

    @strawberry.field(description="How many distinct values it has.")
    async def values(self, info: Info) -> int:
        return (await load_property(info, self.iri)).values

    @strawberry.field(description="The Shannon entropy of its values, in bits.")
    async def entropy(self, info: Info) -> float:
        return (await load_property(info, self.iri)).entropy

    @strawberry.field(description="The head of its value distribution.")
    async def commonest_values(self, info: Info, first: First = 10) -> list[Tally]:
        query = self.iri, page_size(first)
        found = await info.context.load(info.context.reader.commonest_values, query)
        return [Tally(text=text, count=count) for text, count in found]

    @strawberry.field(description="How many synsets it has. 0 until it has been mined.")
    async def synset_count(self, info: Info) -> int:
        return (await load_property(info, self.iri)).synset_count

    @strawberry.field(description="Its synsets. Empty until it has been mined.")
    async def synsets(
        self,
        info: Info,
        first: First = None,
        after: After = None,
        order: Annotated[
            SynsetOrder, strawberry.argument(description="Which come first.")
        ] = SynsetOrder.COMMONEST,
        min_members: Annotated[
            int, strawberry.argument(description="Only those with this many members or more.")
        ] = 1,
        max_confidence: Annotated[
            float, strawberry.argument(description="Only those with this confidence or less.")
        ] = 1,
        placeholder: Annotated[
            bool | None, strawberry.argument(description="Only placeholders, or only the others.")
        ] = None,
        top: Annotated[
            bool, strawberry.argument(description="Only those that have no broader synset.")
        ] = False,
    ) -> Connection[Synset]:
        size, parts = page_size(first), _CURSORS[order]
        position = None if after is None else Position(*decode_cursor(after, *parts))
        wanted = Wanted(min_members, max_confidence, placeholder, top)
        query = SynsetPageQuery(self.iri, size + 1, position, order.value, wanted)
        if wanted == Wanted():
            total = (await load_property(info, self.iri)).synset_count
        else:
            total = await info.context.load(info.context.reader.totals, query)
        found = await info.context.load(info.context.reader.pages, query)
        following = [
            (Position.of(record, order.value)[: len(parts)], Synset.of(record)) for record in found
        ]
        return connection(following, size, total, after)


@strawberry.type(description="Properties that seem to mean the same, and could be pooled.")
class Alike:
    iris: strawberry.Private[Sequence[str]]
    score: float = strawberry.field(description="From 0 to 1: how likely that is.")

    @strawberry.field(description="The one with most facts comes first.")
    async def properties(self, info: Info, first: First = 20) -> list[Property]:
        return await _properties(info, self.iris[: page_size(first)])


async def _properties(info: Info, iris: Sequence[str]) -> list[Property]:
    found = await asyncio.gather(*map(info.context.find_property, iris))
    return [Property(iri=each.iri, name=each.name) for each in found if each]


async def _by_id(info: Info, ids: Sequence[str]) -> list[Synset]:
    found = await asyncio.gather(
        *(info.context.load(info.context.reader.synsets, id) for id in ids)
    )
    return [Synset.of(record) for record in found if record]


async def entities_where(
    info: Info, where: tuple[Filter, ...], parts: bool, first: int | None, after: str | None
) -> Connection[Entity]:
    last_iri = "" if after is None else decode_cursor(after, str)[0]
    query = EntityQuery(where, parts, page_size(first), last_iri)
    page = await info.context.load(info.context.reader.explorer.pages, query)
    assert isinstance(page, EntityPage)  # the loader raises an answer that is an exception
    return Connection(
        nodes=[Entity(iri=iri, name=name) for iri, name in page.entities],
        total_count=page.total,
        positions=[(iri,) for iri, _ in page.entities],
        has_previous=after is not None,
        has_next=page.has_more,
    )


async def load_property(info: Info, name: str) -> properties.Property:
    record = await info.context.find_property(name)
    if not record:
        known, _ = await run_in_threadpool(info.context.reader.properties)
        hint = properties.did_you_mean(name, known) or " The query `properties` lists them."
        raise NotFoundError(f"There is no property {name!r}.{hint}")
    return record


def _known_property(info: Info, record: properties.Property) -> Property:
    info.context.known_properties[record.iri] = record
    return Property(iri=record.iri, name=record.name)


@strawberry.type
class SynsetQueries:
    @strawberry.field(description="One synset. An id that a merge retired gives its successor.")
    async def synset(
        self,
        info: Info,
        id: Annotated[strawberry.ID, strawberry.argument(description="A synset's id.")],
    ) -> Synset | None:
        record = await info.context.load(info.context.reader.synsets, id)
        return Synset.of(record) if record else None

    @strawberry.field(description="The graph's properties, in the order of their IRIs.")
    async def properties(
        self,
        info: Info,
        categorical: Annotated[
            bool | None, strawberry.argument(description="Only those that are, or are not.")
        ] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Property]:
        size = page_size(first)
        last_iri = "" if after is None else decode_cursor(after, str)[0]
        read = info.context.reader.properties
        found, total = await run_in_threadpool(read, categorical, size + 1, last_iri)
        following = [((record.iri,), _known_property(info, record)) for record in found]
        return connection(following, size, total, after)

    @strawberry.field(
        description="Suggestions for `pool`, the likeliest first. The first call takes a while."
    )
    async def alike_properties(self, info: Info, first: First = None) -> list[Alike]:
        found = await run_in_threadpool(info.context.reader.alike)
        return [Alike(iris=each.properties, score=each.score) for each in found[: page_size(first)]]

    @strawberry.field(description="One property, or null if there is none of that name.")
    async def property(
        self, info: Info, name: Annotated[str, strawberry.argument(description=PROPERTY_NAME)]
    ) -> Property | None:
        try:
            return _known_property(info, await load_property(info, name))
        except NotFoundError:
            return None
