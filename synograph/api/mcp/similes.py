"""The tool for similes. It waits in the same queue as GraphQL's requests."""

import time
from typing import Annotated

from pydantic import BaseModel, Field

from synograph.api.mcp.reads import Text
from synograph.core.errors import InputError, ModelLoadingError
from synograph.facade import Synograph
from synograph.similes.records import MOST_ANSWERS, Answer, AnswerFilter, Probe, Task
from synograph.similes.service import server_of

LOADING_SECONDS = 20  # after which the assistant is told to ask again


class Simile(BaseModel):
    sentence: str
    tenor: str | None
    attribute: str
    vehicle: str
    score: float


class Similes(BaseModel):
    similes: list[Simile]


class SimileTools:
    def __init__(self, synograph: Synograph) -> None:
        self._synograph = synograph

    def complete_simile(
        self,
        tenor: Annotated[Text | None, Field(description='What is described: "lawyer".')] = None,
        attribute: Annotated[Text | None, Field(description='The quality: "cunning".')] = None,
        vehicle: Annotated[Text | None, Field(description='What it is like: "fox".')] = None,
        first: Annotated[int, Field(ge=1, le=MOST_ANSWERS, description="At most this many.")] = 10,
        fresh: Annotated[bool, Field(description="Whether to leave out cliches.")] = False,
    ) -> Similes:
        """Complete a simile in English or Chinese, the best first.

        Give a tenor and a vehicle to learn what they share. Give an attribute, with or without a
        tenor, to get vehicles.
        """
        given = attribute or vehicle
        if not given or (attribute and vehicle):
            raise InputError("Give either an attribute or a vehicle.")
        task: Task = "generate" if attribute else "interpret"
        probe = server_of(self._synograph.similes).plan(task, tenor, given, None)
        found = probe.similes(self._answers(probe), AnswerFilter(first, fresh=fresh))
        return Similes(similes=[Simile.model_validate(s, from_attributes=True) for s in found])

    def _answers(self, probe: Probe) -> list[Answer]:
        server, deadline = server_of(self._synograph.similes), time.monotonic() + LOADING_SECONDS
        (stored,) = server.stored([probe])
        while stored is None:
            try:
                stored = server.submit(probe).result()
            except ModelLoadingError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
        return stored
