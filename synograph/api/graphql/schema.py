"""The whole GraphQL schema. `python -m synograph.api.graphql.schema` rewrites schema.graphql."""

import sys
from pathlib import Path

import strawberry
from graphql import GraphQLSchema, build_schema, find_breaking_changes
from strawberry.types import get_object_definition

from synograph.api.graphql.decisions import DecisionQueries, Mutation
from synograph.api.graphql.facets import ExploringQueries
from synograph.api.graphql.review import ReviewQueries
from synograph.api.graphql.search import FindingQueries
from synograph.api.graphql.similes import SimileQueries
from synograph.api.graphql.synsets import SynsetQueries
from synograph.mining.lists.separators import MAX_PARTS

SDL_FILE = Path(__file__).parents[1] / "schema.graphql"


@strawberry.type(description="What can be read.")
class Query(
    SynsetQueries, FindingQueries, ExploringQueries, SimileQueries, DecisionQueries, ReviewQueries
):
    pass


# Every field of a `mutation=` type given here needs the bearer token, with no code of its own.
schema = strawberry.Schema(Query, Mutation)

# The endpoint runs operations on graphql-core itself, to bound their cost, time and size.
EXECUTABLE = GraphQLSchema(
    schema.schema_converter.from_object(get_object_definition(Query, strict=True)),
    schema.schema_converter.from_object(get_object_definition(Mutation, strict=True)),
)

# These types change only when the store's revision rises. An answer that holds no other is cached.
REVISIONED_TYPES = {"PageInfo", "Facet", "Mention", "Suggestion", "Kind", "Candidate"} | {
    name + suffix
    for name in "Synset Member Link Entity EntityValue Expression Property Match Tally".split()
    for suffix in ("", "Connection", "Edge")
}

# These lists are read with their parent, so they add nothing to a query's cost by themselves.
EMBEDDED_LISTS = {("Synset", name) for name in ("members", "expressions", "suggestions", "kinds")}

# The most records of the lists that have no `first`.
BOUNDED_LISTS = {("Synset", "parts"): MAX_PARTS}

# These list arguments ask one question together. Any other gives a record for each of its items.
JOINT_ARGUMENTS = {"where", "properties", "parts", "more"}

# These go through all the entities of a property or of their filters, however few they give.
SCANS = {("Query", "entities"), ("Query", "facets")}


def breaking_changes() -> list[str]:
    """What would break a client that was written against schema.graphql."""
    promised = build_schema(SDL_FILE.read_text(encoding="utf-8"))
    return [change.description for change in find_breaking_changes(promised, EXECUTABLE)]


if __name__ == "__main__":
    if SDL_FILE.exists() and (changes := breaking_changes()):
        sys.exit("\n".join([*changes, f"To break clients on purpose, delete {SDL_FILE} first."]))
    SDL_FILE.write_text(f"{schema}\n", encoding="utf-8")
