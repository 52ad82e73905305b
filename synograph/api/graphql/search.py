"""The GraphQL queries that lead from a text to its synsets."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

import strawberry
from starlette.concurrency import run_in_threadpool

from synograph.api.graphql.connections import First, page_size
from synograph.api.graphql.context import Info
from synograph.api.graphql.synsets import PROPERTY_NAME, Synset, Within, load_property
from synograph.api.limits import MAX_LIST_ITEMS
from synograph.core import synsets
from synograph.lookup.reader import Lookup


@strawberry.type(description="The synset that a text means.")
class Match:
    synset: Synset = strawberry.field(description="The synset.")
    score: float = strawberry.field(
        description="1 for an observed value, and lower for each step that it took to reach one."
    )


@strawberry.type(description="A synset that a text may mean.")
class Candidate:
    synset: Synset = strawberry.field(description="The synset.")
    score: float = strawberry.field(
        description="From 0 to 1. Only what `resolve` would give reaches the store's threshold."
    )
    reasons: list[str] = strawberry.field(description="What speaks for it, and what against.")
    values: list[str] = strawberry.field(
        description="Its values exactly as the sources have them, ready for an IN list."
    )


@strawberry.type(description="A stretch of a text that names a synset.")
class Mention:
    start: int = strawberry.field(description="Its offset, in Unicode code points.")
    end: int = strawberry.field(description="The offset of what follows it.")
    text: str = strawberry.field(description="The stretch, as it is written.")
    synset: Synset = strawberry.field(description="The synset.")
    score: float = strawberry.field(
        description="1 for a member as it is written, and less the more the text differs from one."
    )


@strawberry.type
class FindingQueries:
    @strawberry.field(
        description="Synsets that have this text: exact matches first, then those that differ in "
        "case, punctuation, plural or word order, then generated expressions."
    )
    async def synsets(
        self,
        info: Info,
        text: Annotated[str, strawberry.argument(description="The value to look up.")],
        property: Within = None,
        first: First = 10,
    ) -> list[Synset]:
        return await _find(info, info.context.reader.lookups, text, property, first)

    @strawberry.field(
        description="Each text's synset, in the text's position, or null if none fits. The graph "
        "need not hold the spelling. What mining keeps apart is never matched."
    )
    async def resolve(
        self,
        info: Info,
        texts: Annotated[
            list[str], strawberry.argument(description=f"Raw values, up to {MAX_LIST_ITEMS}.")
        ],
        property: Annotated[str, strawberry.argument(description=PROPERTY_NAME)],
    ) -> list[Match | None]:
        iri = (await load_property(info, property)).iri
        matches = await run_in_threadpool(info.context.synograph.resolve, texts, iri)
        return [
            Match(synset=Synset.of(match.synset), score=match.score) if match else None
            for match in matches
        ]

    @strawberry.field(description="The synsets that a user's words may mean, the likeliest first.")
    async def candidates(
        self,
        info: Info,
        text: Annotated[str, strawberry.argument(description="What the user wrote.")],
        property: Within = None,
        first: First = 10,
    ) -> list[Candidate]:
        iri = None if property is None else (await load_property(info, property)).iri
        find = partial(info.context.synograph.candidates, text, iri, first=page_size(first))
        return [
            Candidate(synset=Synset.of(c.synset), score=c.score, reasons=c.reasons, values=c.values)
            for c in await run_in_threadpool(find)
        ]

    @strawberry.field(
        description="For type-ahead: synsets with a member whose words start with these, the "
        "commonest first. Typos are forgiven if there is none, or for a far commoner synset."
    )
    async def search(
        self,
        info: Info,
        text: Annotated[str, strawberry.argument(description="What has been typed so far.")],
        property: Within = None,
        first: First = 10,
    ) -> list[Synset]:
        return await _find(info, info.context.reader.searches, text, property, first)

    @strawberry.field(
        description="The synsets that a free text names, the longest match first. Matches do not "
        "overlap, and one that fits several synsets is given for each, the best first."
    )
    async def mentions(
        self,
        info: Info,
        text: Annotated[str, strawberry.argument(description="In English or Chinese.")],
        properties: Annotated[
            list[str] | None, strawberry.argument(description=f"Only in these. {PROPERTY_NAME}")
        ] = None,
        first: First = None,
    ) -> list[Mention]:
        chosen = await asyncio.gather(*(load_property(info, name) for name in properties or ()))
        found = await run_in_threadpool(
            info.context.reader.mentions, text, chosen, page_size(first)
        )
        return [
            Mention(
                start=each.start,
                end=each.end,
                text=each.text,
                synset=Synset.of(each.synset),
                score=each.score,
            )
            for each in found
        ]


async def _find(
    info: Info,
    read: Callable[[Sequence[Lookup]], list[list[synsets.Synset]]],
    text: str,
    property: str | None,
    first: int | None,
) -> list[Synset]:
    iri = None if property is None else (await load_property(info, property)).iri
    found = await info.context.load(read, Lookup(text, iri, page_size(first)))
    return [Synset.of(record) for record in found]
