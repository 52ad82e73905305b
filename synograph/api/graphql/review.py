"""Explanations and the review queue in GraphQL."""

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
)
from synograph.api.graphql.context import Info
from synograph.api.graphql.decisions import Decision, In, Name
from synograph.api.graphql.synsets import Member, Synset
from synograph.core import synsets
from synograph.curation import review


@strawberry.enum(description="What put two values together, or kept them apart.")
class Cause(Enum):
    EVIDENCE = "evidence"
    DECISION = "decision"
    LANGUAGE = "language"
    VETO = "veto"
    CLUSTERING = "clustering"
    WEAK_EVIDENCE = "weak evidence"
    NO_EVIDENCE = "no evidence"


@strawberry.type(description="One link on the way from one value to another.")
class Step:
    one: str = strawberry.field(description="The text that it leads from.")
    other: str = strawberry.field(description="The text that it leads to.")
    weight: float = strawberry.field(description="From 0 to 1: how strong the evidence is.")
    reasons: list[str] = strawberry.field(description="Its kinds, such as `spelling`.")


@strawberry.type(description="Why two values are in one synset, or are not.")
class Explanation:
    together: bool = strawberry.field(description="Whether they are.")
    cause: Cause = strawberry.field(description="What settled it.")
    summary: str = strawberry.field(description="The same in words.")
    path: list[Step] = strawberry.field(description="Their surest path, even if it was overruled.")
    decisions: list[Decision] = strawberry.field(description="Those that had a part in it.")


@strawberry.type(description="Do two values mean the same? `join` says yes, and `separate` no.")
class Question:
    together: bool = strawberry.field(
        description="True of a doubtful member, false of a suggestion."
    )
    value: Member = strawberry.field(description="The one that would move.")
    other: Member = strawberry.field(description="The one that it is compared with.")
    synset: Synset = strawberry.field(description="That of `value`.")
    other_synset: Synset = strawberry.field(description="That of `other`.")
    chance: float = strawberry.field(description="From 0 to 1: how likely the answer is yes.")
    facts: int = strawberry.field(description="How many facts would move.")
    reasons: list[str] = strawberry.field(description="What speaks for it, and what against.")

    @classmethod
    def of(cls, record: review.Question) -> "Question":
        return cls(
            together=record.together,
            value=_member(record.value, record.synset),
            other=_member(record.other, record.other_synset),
            synset=Synset.of(record.synset),
            other_synset=Synset.of(record.other_synset),
            chance=record.chance,
            facts=record.facts,
            reasons=list(record.reasons),
        )


def _member(value: synsets.Value, synset: synsets.Synset) -> Member:
    return Member.of(value.key, {member.key: member for member in synset.members})


@strawberry.type
class ReviewQueries:
    @strawberry.field(description="The path that joined two values, or what kept them apart.")
    async def explain(self, info: Info, a: Name, b: Name, property: In) -> Explanation:
        found = await run_in_threadpool(info.context.synograph.curation.explain, a, b, property)
        return Explanation(
            together=found.together,
            cause=Cause(found.cause),
            summary=found.summary,
            path=[
                Step(one=step.one, other=step.other, weight=step.weight, reasons=list(step.reasons))
                for step in found.path
            ],
            decisions=[Decision.of(decision) for decision in found.decisions],
        )

    @strawberry.field(
        description="A property's doubtful members and suggested merges, those most worth a "
        "decision first. Each decision changes the list."
    )
    async def review(
        self,
        info: Info,
        property: In,
        first: First = 20,
        after: After = None,
        together: Annotated[
            bool | None,
            strawberry.argument(
                description="Only doubtful members if true, and only suggestions if false."
            ),
        ] = None,
    ) -> Connection[Question]:
        size = page_size(first)
        start = 0 if after is None else max(0, decode_cursor(after, int)[0] + 1)
        queue = await run_in_threadpool(info.context.synograph.curation.review, property)
        queue = [question for question in queue if together in (None, question.together)]
        page = enumerate(queue[start : start + size + 1], start)
        following = [((index,), Question.of(question)) for index, question in page]
        return connection(following, size, len(queue), after)
