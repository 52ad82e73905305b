"""Similes in GraphQL."""

import asyncio
from dataclasses import asdict
from enum import Enum
from typing import Annotated, Any

import strawberry
from starlette.concurrency import run_in_threadpool

from synograph.api.errors import LimitError
from synograph.api.graphql.connections import (
    After,
    Connection,
    First,
    connection,
    decode_cursor,
    page_size,
)
from synograph.api.graphql.context import Info
from synograph.similes import records
from synograph.similes.records import MOST_ANSWERS, Answer, AnswerFilter, Probe, Task
from synograph.similes.sentences.rewrites import rewritten
from synograph.similes.service import server_of
from synograph.similes.serving import SimileServer
from synograph.similes.store import SimilePageQuery

Tenor = strawberry.argument(description="What is described: a word, phrase, pronoun or name.")
Attribute = strawberry.argument(description="The quality that tenor and vehicle share.")
Vehicle = strawberry.argument(description="What the tenor is likened to.")
Count = Annotated[int, strawberry.argument(description=f"How many: {MOST_ANSWERS} at most.")]
Novelty = Annotated[
    float, strawberry.argument(description="From 0 to 1: how far to favour rarer words.")
]
Offensive = Annotated[bool, strawberry.argument(description="Let slurs and obscenities through.")]
Fresh = Annotated[bool, strawberry.argument(description="Leave out stock similes.")]
Sentence = Annotated[str, strawberry.argument(description="One sentence, in English.")]
Language = Annotated[
    str | None,
    strawberry.argument(description='"en" or "zh". By default, guessed from the script.'),
]


@strawberry.enum(description="Which part of a simile the model supplied.")
class SimileTask(Enum):
    INTERPRET = strawberry.enum_value("interpret", description="The attribute.")
    GENERATE = strawberry.enum_value("generate", description="The vehicle.")


@strawberry.type(description='A comparison such as "Love is as thorny as a rose."')
class Simile:
    tenor: str | None = strawberry.field(description="Love. Null if generated without a tenor.")
    attribute: str = strawberry.field(description="Thorny.")
    vehicle: str = strawberry.field(description="Rose.")
    score: float = strawberry.field(
        description="From 0 to 1: its share among the question's answers."
    )
    sentence: str = strawberry.field(description="The simile written out.")
    model: str = strawberry.field(description="The language model that it came from.")
    task: SimileTask = strawberry.field(description="Which part the model supplied.")
    stock: bool = strawberry.field(description='Whether it is a cliche, such as "as cold as ice".')

    @classmethod
    def of(cls, record: records.Simile) -> "Simile":
        fields = asdict(record)
        return cls(task=SimileTask(fields.pop("task")), **fields)


@strawberry.type
class SimileQueries:
    @strawberry.field(description="In what way the tenor is like the vehicle, best first.")
    async def interpret_simile(
        self,
        info: Info,
        tenor: Annotated[str, Tenor],
        vehicle: Annotated[str, Vehicle],
        first: Count = 10,
        novelty: Novelty = 0,
        offensive: Offensive = False,
        language: Language = None,
        fresh: Fresh = False,
    ) -> list[Simile]:
        selection = AnswerFilter(first, novelty, offensive, fresh)
        probe = await run_in_threadpool(_server(info).plan, "interpret", tenor, vehicle, language)
        return await _complete(info, probe, selection)

    @strawberry.field(
        description="What the tenor can be likened to for this attribute, best first."
    )
    async def generate_simile(
        self,
        info: Info,
        *,
        tenor: Annotated[str | None, Tenor] = None,
        attribute: Annotated[str, Attribute],
        first: Count = 10,
        novelty: Novelty = 0,
        offensive: Offensive = False,
        language: Language = None,
        fresh: Fresh = False,
    ) -> list[Simile]:
        selection = AnswerFilter(first, novelty, offensive, fresh)
        probe = await run_in_threadpool(_server(info).plan, "generate", tenor, attribute, language)
        return await _complete(info, probe, selection)

    @strawberry.field(description="What the two parts of a sentence's simile share.")
    async def explain_simile(
        self,
        info: Info,
        sentence: Sentence,
        first: Count = 10,
        novelty: Novelty = 0,
        offensive: Offensive = False,
        fresh: Fresh = False,
    ) -> list[Simile]:
        selection = AnswerFilter(first, novelty, offensive, fresh)
        return await _rewrite(info, "interpret", sentence, selection)

    @strawberry.field(description="The sentence, with one simile or another put into it.")
    async def suggest_similes(
        self,
        info: Info,
        sentence: Sentence,
        first: Count = 10,
        novelty: Novelty = 0,
        offensive: Offensive = False,
        fresh: Fresh = False,
    ) -> list[Simile]:
        selection = AnswerFilter(first, novelty, offensive, fresh)
        return await _rewrite(info, "generate", sentence, selection)

    @strawberry.field(
        description="Stored similes with these parts, best first. Never runs the model. "
        "Without the token, only those whose words are in a dictionary or are values of the graph."
    )
    async def similes(
        self,
        info: Info,
        tenor: Annotated[str | None, Tenor] = None,
        attribute: Annotated[str | None, Attribute] = None,
        vehicle: Annotated[str | None, Vehicle] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Simile]:
        return await stored_similes(
            info, first, after, tenor=tenor, attribute=attribute, vehicle=vehicle
        )


async def stored_similes(
    info: Info, first: int | None, after: str | None, **filters: Any
) -> Connection[Simile]:
    size = page_size(first)
    position: Any = None if after is None else tuple(decode_cursor(after, float, str, str))
    query = SimilePageQuery(size + 1, position, public=not info.context.has_token, **filters)
    page = await info.context.load(_server(info).pages, query)
    following = [(place, Simile.of(record)) for place, record in page.similes]
    return connection(following, size, page.total, after)


def _server(info: Info) -> SimileServer:
    return server_of(info.context.synograph.similes)


async def _complete(info: Info, probe: Probe, selection: AnswerFilter) -> list[Simile]:
    return list(map(Simile.of, probe.similes(await _answers(info, probe), selection)))


async def _rewrite(info: Info, task: Task, sentence: str, selection: AnswerFilter) -> list[Simile]:
    rewrites = await run_in_threadpool(_server(info).plan_sentence, task, sentence)
    answers = [await _answers(info, each.probe) for each in rewrites]
    return list(map(Simile.of, rewritten(rewrites, answers, selection)))


async def _answers(info: Info, probe: Probe) -> list[Answer]:
    answers = await info.context.load(_server(info).stored, probe)
    return await _run(info, probe) if answers is None else answers


async def _run(info: Info, probe: Probe) -> list[Answer]:
    server = _server(info)
    limit = server.settings.simile_probes_per_request
    info.context.new_probes.add(probe)
    if len(info.context.new_probes) > limit:
        raise LimitError(
            f"A request may ask for {limit} similes that are not stored yet. "
            "Split it, or fill the store with `synograph simile probe`."
        )
    # Shielded: when this caller goes away, others may still be waiting for the same probe.
    return await asyncio.shield(asyncio.wrap_future(server.submit(probe)))
