"""The app that api_speed compares with: bare Strawberry, and one Bolt query for each request."""

import os

import neo4j
import strawberry
from strawberry.asgi import GraphQL

from synograph.text.spelling import normalise

CYPHER = """
MATCH (:Value {norm: $norm})-[:IN]->(synset)
WITH DISTINCT synset ORDER BY synset.count DESC LIMIT 10
RETURN synset.id, synset.label, [(synset)<-[:IN]-(value) | [value.text, value.count]][..100]
"""

driver = neo4j.AsyncGraphDatabase.driver(
    os.environ["SYNOGRAPH_NEO4J_URI"], auth=("neo4j", os.environ["SYNOGRAPH_NEO4J_PASSWORD"])
)


@strawberry.type
class Member:
    text: str
    count: int


@strawberry.type
class Members:
    nodes: list[Member]


@strawberry.type
class Synset:
    id: strawberry.ID
    label: str
    members: Members


@strawberry.type
class Query:
    @strawberry.field
    async def synsets(self, text: str) -> list[Synset]:
        async with driver.session(database="neo4j") as session:
            rows = await (await session.run(CYPHER, norm=normalise(text))).values()
        return [
            Synset(
                id=id,
                label=label,
                members=Members(nodes=[Member(text=text, count=count) for text, count in members]),
            )
            for id, label, members in rows
        ]


app = GraphQL(strawberry.Schema(Query))
