"""The GraphQL queries of faceted search."""

from typing import Annotated

import strawberry
from starlette.concurrency import run_in_threadpool

from synograph.api.graphql.connections import After, Connection, First, page_size
from synograph.api.graphql.context import Info
from synograph.api.graphql.synsets import (
    PROPERTY_NAME,
    Entity,
    Parts,
    Synset,
    entities_where,
    load_property,
)
from synograph.core import filters
from synograph.core.errors import InputError
from synograph.lookup.filters import with_ids


@strawberry.input(description="A condition on an entity's synsets.")
class Filter:
    any_of: list[strawberry.ID] | None = strawberry.field(
        default=None,
        description="It must have one of these synsets. A retired id stands for its successor.",
    )
    property: str | None = strawberry.field(
        default=None, description=f"The property of `texts`. {PROPERTY_NAME}"
    )
    texts: list[str] | None = strawberry.field(
        default=None,
        description="In place of ids: each stands for the synset that `resolve` gives.",
    )
    narrower: bool | None = strawberry.field(
        default=False, description="Or a kind of one of them, at any depth."
    )
    exclude: bool | None = strawberry.field(default=False, description="Or else none of them.")


@strawberry.type(description="A synset, and how many of the entities in question have it.")
class Facet:
    synset: Synset = strawberry.field(description="The synset.")
    count: int = strawberry.field(description="The exact number of entities.")


_WHERE = strawberry.argument(description="An entity must pass every filter.")


@strawberry.type
class ExploringQueries:
    @strawberry.field(description="One entity, or null if no fact is about it.")
    async def entity(
        self, info: Info, iri: Annotated[str, strawberry.argument(description="As in the input.")]
    ) -> Entity | None:
        found = await info.context.load(info.context.reader.explorer.entities, iri)
        return Entity(iri=found.iri, name=found.name) if found else None

    @strawberry.field(description="The entities that pass the filters, in the order of their IRIs.")
    async def entities(
        self,
        info: Info,
        where: Annotated[list[Filter], _WHERE],
        first: First = None,
        after: After = None,
        parts: Parts = True,
    ) -> Connection[Entity]:
        return await entities_where(info, await _filters(info, where), parts, first, after)

    @strawberry.field(
        description="A property's synsets among the entities that pass the filters, the commonest "
        "first. With `parts`, a list is left out, and its parts are counted."
    )
    async def facets(
        self,
        info: Info,
        property: Annotated[str, strawberry.argument(description=PROPERTY_NAME)],
        where: Annotated[list[Filter] | None, _WHERE] = None,
        first: First = None,
        parts: Parts = True,
        narrower: Annotated[
            bool, strawberry.argument(description="Whether a synset's kinds count for it too.")
        ] = False,
    ) -> list[Facet]:
        record, wanted = await load_property(info, property), await _filters(info, where or [])
        found = await run_in_threadpool(
            info.context.reader.facets, record, wanted, parts, page_size(first), narrower
        )
        return [Facet(synset=Synset.of(each.synset), count=each.count) for each in found]


async def _filters(info: Info, where: list[Filter]) -> tuple[filters.Filter, ...]:
    if any(each.any_of is None and each.texts is None for each in where):
        raise InputError("A filter needs `anyOf`, or `property` and `texts`.")
    given = tuple(
        filters.Filter(
            each.any_of or (),
            bool(each.exclude),
            narrower=bool(each.narrower),
            property=each.property,
            texts=each.texts or (),
        )
        for each in where
    )
    if all(each.property is None and not each.narrower for each in given):
        return given
    resolve, descendants = info.context.synograph.resolve, info.context.reader.descendants
    return await run_in_threadpool(with_ids, given, resolve, descendants)
