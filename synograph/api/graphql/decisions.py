"""Decisions in GraphQL."""

import time
from collections.abc import Callable
from enum import Enum
from functools import partial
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
)
from synograph.api.graphql.context import Info
from synograph.api.graphql.synsets import PROPERTY_NAME, Synset, load_property
from synograph.curation.service import Curation
from synograph.curation.transaction import Outcome as OutcomeRecord
from synograph.decisions.decision import Decision as DecisionRecord
from synograph.decisions.decision import oldest_first
from synograph.decisions.kinds import KINDS

DEFAULT_AUTHOR = "API"
POLL_SECONDS = 1
SPARE_SECONDS = 2  # of a request's time, to answer in

Name = Annotated[
    str,
    strawberry.argument(
        description="A value's text, IRI or id. A synset's id stands for its commonest value."
    ),
]
In = Annotated[str, strawberry.argument(description=PROPERTY_NAME)]
Text = Annotated[str, strawberry.argument(description="Up to 300 characters.")]
Author = Annotated[
    str, strawberry.argument(description="Who decides. The server takes it on trust.")
]
More = Annotated[list[str] | None, strawberry.argument(description="Further values.")]
Replace = Annotated[
    bool, strawberry.argument(description="Undo the decisions that it contradicts, and go ahead.")
]
Versions = Annotated[
    list[str] | None,
    strawberry.argument(
        description="The `version` of each synset as it was read. If one has changed since, "
        "nothing is decided and the error is NOT_FOUND."
    ),
]
RequestId = Annotated[
    str | None,
    strawberry.argument(
        description="A text that no other mutation has. Sent again after a lost reply, "
        "it decides nothing twice and gives what the first try made."
    ),
]
Wait = Annotated[
    bool,
    strawberry.argument(
        description="Wait, while the request may last, for the build that it calls for."
    ),
]


DecisionKind = Enum(  # type: ignore[misc]
    "DecisionKind", {kind.upper().replace("-", "_"): kind for kind in KINDS}
)
strawberry.enum(DecisionKind, description="What a decision does.")


@strawberry.type(description="A curator's correction, which binds every build until it is undone.")
class Decision:
    id: strawberry.ID = strawberry.field(description="The same in every store.")
    kind: DecisionKind = strawberry.field(description="What it does.")
    summary: str = strawberry.field(description="The decision in words.")
    property: str | None = strawberry.field(description="Its property's IRI. A simile has none.")
    author: str = strawberry.field(description="Who made it.")
    time: str = strawberry.field(description="When, in ISO 8601.")

    @classmethod
    def of(cls, record: DecisionRecord) -> "Decision":
        return cls(
            id=strawberry.ID(record.id),
            kind=DecisionKind(record.kind),
            summary=record.summary(),
            property=record.property or None,
            author=record.author,
            time=record.time,
        )


@strawberry.type(description="A decision that was made or undone, and what came of it.")
class Outcome:
    decision: Decision = strawberry.field(description="The decision.")
    synsets: list[Synset] = strawberry.field(description="Those that now hold its values.")
    changed: list[Decision] = strawberry.field(
        description="All that were made or undone as asked. None, if the decision stood already."
    )
    replaced: list[Decision] = strawberry.field(description="Those that were undone to make way.")
    restored: list[Decision] = strawberry.field(
        description="Those that an undone decision had replaced, and that stand again."
    )
    namesakes: list[Synset] = strawberry.field(
        description="Synsets that it has left with the same label. They are not joined."
    )
    pending: str | None = strawberry.field(
        description="What the build that it calls for is doing, if that goes on. See `followBuild`."
    )


@strawberry.type
class DecisionQueries:
    @strawberry.field(description="The standing decisions, the newest first.")
    async def decisions(
        self,
        info: Info,
        property: Annotated[
            str | None, strawberry.argument(description=f"Only those about it. {PROPERTY_NAME}")
        ] = None,
        first: First = None,
        after: After = None,
        search: Annotated[
            str | None,
            strawberry.argument(
                description="Only those with all these words in their values, texts, kind, "
                "property, author, date or id."
            ),
        ] = None,
    ) -> Connection[Decision]:
        size = page_size(first)
        last = None if after is None else tuple(decode_cursor(after, str, str))
        found = await run_in_threadpool(info.context.curation.decisions, property)
        found = [each for each in found if not search or each.mentions(search)]
        older = [each for each in reversed(found) if last is None or oldest_first(each) < last]
        following = [(oldest_first(each), Decision.of(each)) for each in older[: size + 1]]
        return connection(following, size, len(found), after)


@strawberry.type(description="Decisions. One that contradicts another fails with CONTRADICTION.")
class Mutation:
    @strawberry.mutation(description="Keep two or more values together, and merge their synsets.")
    async def join(
        self,
        info: Info,
        a: Name,
        b: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        more: More = None,
        replace: Replace = False,
        versions: Versions = None,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(
            info, partial(curation.join, a, b, property, more=more or (), versions=versions or ())
        )

    @strawberry.mutation(description="Keep two values apart, and split their synset.")
    async def separate(
        self,
        info: Info,
        a: Name,
        b: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.separate, a, b, property))

    @strawberry.mutation(description="Say that one synset is a kind of another.")
    async def broader(
        self,
        info: Info,
        narrow: Name,
        broad: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.broader, narrow, broad, property))

    @strawberry.mutation(description="Say that one synset is no kind of another.")
    async def not_broader(
        self,
        info: Info,
        narrow: Name,
        broad: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.not_broader, narrow, broad, property))

    @strawberry.mutation(description="Take one member out of its synset.")
    async def eject(
        self,
        info: Info,
        value: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.eject, value, property))

    @strawberry.mutation(description="Set the label of the synset that has the value.")
    async def label(
        self,
        info: Info,
        value: Name,
        text: Text,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.label, value, text, property))

    @strawberry.mutation(
        description="Keep together all that are in the value's synset, and so for `more`."
    )
    async def approve(
        self,
        info: Info,
        value: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        more: More = None,
        replace: Replace = False,
        versions: Versions = None,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(
            info,
            partial(curation.approve, value, property, more=more or (), versions=versions or ()),
        )

    @strawberry.mutation(description="Set a junk value aside, as a placeholder of its own.")
    async def ignore(
        self,
        info: Info,
        value: Name,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.ignore, value, property))

    @strawberry.mutation(description="Give the value's synset an expression that the graph lacks.")
    async def add_variant(
        self,
        info: Info,
        value: Name,
        text: Text,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.add_variant, value, text, property))

    @strawberry.mutation(description="Remove a generated expression.")
    async def reject_expression(
        self,
        info: Info,
        text: Text,
        property: In,
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.reject_expression, text, property))

    @strawberry.mutation(description="Never give this simile.")
    async def reject_simile(
        self,
        info: Info,
        *,
        tenor: Annotated[str | None, strawberry.argument(description="Null for any.")] = None,
        attribute: Text,
        vehicle: Text,
        author: Author = DEFAULT_AUTHOR,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id)
        return await _outcome(info, partial(curation.reject_simile, tenor, attribute, vehicle))

    @strawberry.mutation(description="Have a property mined or not, whatever its score.")
    async def mark(
        self,
        info: Info,
        property: In,
        categorical: Annotated[bool, strawberry.argument(description="Whether to mine it.")],
        author: Author = DEFAULT_AUTHOR,
        replace: Replace = False,
        wait: Wait = True,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id, replace)
        return await _outcome(info, partial(curation.mark, property, categorical=categorical), wait)

    @strawberry.mutation(
        description="See that a property is mined as its decisions say. Within a second "
        "it tells what that build is doing, or gives null once it is done."
    )
    async def follow_build(self, info: Info, property: In) -> str | None:
        iri = (await load_property(info, property)).iri
        doing = await run_in_threadpool(info.context.curation.follow_build, iri, POLL_SECONDS)
        info.context.forget()
        return doing

    @strawberry.mutation(description="Mine several properties as one, led by the first.")
    async def pool(
        self,
        info: Info,
        properties: Annotated[list[str], strawberry.argument(description=PROPERTY_NAME)],
        author: Author = DEFAULT_AUTHOR,
        wait: Wait = True,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id)
        return await _outcome(info, partial(curation.pool, *properties), wait)

    @strawberry.mutation(description="Say what a value lists.")
    async def set_parts(
        self,
        info: Info,
        value: Name,
        parts: Annotated[list[str], strawberry.argument(description="None if it is no list.")],
        property: In,
        author: Author = DEFAULT_AUTHOR,
        wait: Wait = True,
        request_id: RequestId = None,
    ) -> Outcome:
        curation = _curation(info, author, request_id)
        return await _outcome(info, partial(curation.set_parts, value, parts, property), wait)

    @strawberry.mutation(description="Take a decision back, and bring back those that it replaced.")
    async def undo(
        self,
        info: Info,
        id: Annotated[strawberry.ID, strawberry.argument(description="Its id.")],
        more: Annotated[
            list[strawberry.ID] | None, strawberry.argument(description="Further ids.")
        ] = None,
        made_at: Annotated[
            str | None,
            strawberry.argument(description="Its `time`, to spare one that has been made anew."),
        ] = None,
        wait: Wait = True,
    ) -> Outcome:
        undo = partial(info.context.curation.undo, id, more=more or (), made_at=made_at)
        return await _outcome(info, undo, wait)


def _curation(info: Info, author: str, request_id: str | None, replace: bool = False) -> Curation:
    curation = info.context.curation.signed(author.strip() or DEFAULT_AUTHOR).once(request_id or "")
    return curation.replacing() if replace else curation


async def _outcome(info: Info, act: Callable[[], OutcomeRecord], wait: bool = True) -> Outcome:
    outcome = await run_in_threadpool(act)
    pending = None
    if outcome.decision.calls_for_build:
        seconds = info.context.deadline - time.monotonic() - SPARE_SECONDS if wait else 0
        follow = info.context.curation.follow_build
        pending = await run_in_threadpool(follow, outcome.decision.property, seconds)
    info.context.forget()  # a request's later mutations read what this one wrote
    return Outcome(
        decision=Decision.of(outcome.decision),
        synsets=list(map(Synset.of, outcome.synsets)),
        changed=list(map(Decision.of, outcome.changed)),
        replaced=list(map(Decision.of, outcome.replaced)),
        restored=list(map(Decision.of, outcome.restored)),
        namesakes=list(map(Synset.of, outcome.namesakes)),
        pending=pending,
    )
