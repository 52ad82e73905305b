"""The tools that read. Their docstrings are what the assistant is told."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from synograph.api.errors import LimitError
from synograph.api.limits import MAX_LIST_ITEMS, MAX_PAGE_SIZE, MAX_TEXT_LENGTH, TOO_MANY_ITEMS
from synograph.core.errors import InputError
from synograph.core.filters import Filter
from synograph.facade import Synograph

MAX_ENTITIES = 100  # each is read with its values
MAX_FILTERS = 50

Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]
Name = Annotated[Text, Field(description="A property's name or IRI, from list_properties.")]
First = Annotated[int, Field(ge=1, le=MAX_PAGE_SIZE, description="At most this many.")]


class Condition(BaseModel):
    """An entity must have one of these synsets. Give `synsets`, or `property` and `texts`."""

    model_config = ConfigDict(extra="forbid")  # a misspelt key would give a wrong count unnoticed

    synsets: list[Text] = Field([], description="Ids, from find_values or count_facets.")
    property: Name | None = None
    texts: list[Text] = Field([], description="Each must surely mean a synset of the property.")
    narrower: bool = Field(False, description="Whether a kind of one of them passes too.")
    exclude: bool = Field(False, description="Whether it must have none of them instead.")


Where = Annotated[
    Sequence[Condition], Field(max_length=MAX_FILTERS, description="An entity must meet them all.")
]


class PropertySummary(BaseModel):
    name: str
    iri: str
    facts: int
    values: int
    synsets: int = Field(description="0 if it is not mined.")


class Properties(BaseModel):
    properties: list[PropertySummary]
    total: int


class Candidate(BaseModel):
    synset: str = Field(description="Its id.")
    label: str
    property: str
    score: float = Field(description="From 0 to 1.")
    reasons: list[str]
    values: list[str] = Field(description="Exactly as the source has them, for an IN list.")
    facts: int


class Candidates(BaseModel):
    candidates: list[Candidate]


class Facet(BaseModel):
    synset: str = Field(description="Its id.")
    label: str
    entities: int


class Facets(BaseModel):
    facets: list[Facet]
    more: bool


class Entity(BaseModel):
    iri: str
    name: str
    values: dict[str, list[str]] = Field(description="By property.")


class Entities(BaseModel):
    entities: list[Entity]
    total: int = Field(description="On all pages.")
    more: bool


class Reads:
    def __init__(self, synograph: Synograph) -> None:
        self._synograph = synograph

    def list_properties(
        self,
        containing: Annotated[Text, Field(description="Only names that have this text.")] = "",
        first: First = 100,
    ) -> Properties:
        """List the properties, which are a table's columns or a graph's predicates.

        Those with synsets come first. Only they can be searched, counted and filtered.
        """
        found = [
            PropertySummary(
                name=each.name,
                iri=each.iri,
                facts=each.triples,
                values=each.values,
                synsets=each.synset_count,
            )
            for each in self._synograph.properties()
            if containing.casefold() in each.name.casefold()
        ]
        found.sort(key=lambda each: (not each.synsets, -each.facts))
        return Properties(properties=found[:first], total=len(found))

    def find_values(
        self,
        text: Annotated[Text, Field(description='One thing in any words, as in "United States".')],
        property: Name | None = None,
        first: First = 10,
    ) -> Candidates:
        """Find the stored values that a user's words may mean, the likeliest first.

        Use it before you write a WHERE clause: the data spell one thing in many ways, and a
        candidate's `values` has them all. Candidates are alternatives, so choose those that fit.
        Without a property it searches all.
        """
        return Candidates(
            candidates=[
                Candidate(
                    synset=each.synset.id,
                    label=each.synset.label,
                    property=each.synset.property.name,
                    score=each.score,
                    reasons=each.reasons,
                    values=each.values,
                    facts=each.synset.count,
                )
                for each in self._synograph.candidates(text, property, first=first)
            ]
        )

    def count_facets(
        self,
        property: Name,
        where: Where = (),
        narrower: Annotated[bool, Field(description="Whether to count a synset's kinds.")] = False,
        first: First = 25,
    ) -> Facets:
        """Count the entities, or rows, for each synset of a property, the largest first.

        It is a GROUP BY in which all spellings of one thing count together.
        """
        filters = _filters(where)
        found = self._synograph.facets(property, *filters, narrower=narrower, first=first + 1)
        facets = [Facet(synset=f.synset.id, label=f.synset.label, entities=f.count) for f in found]
        return Facets(facets=facets[:first], more=len(facets) > first)

    def find_entities(
        self,
        where: Annotated[Where, Field(min_length=1)],
        first: Annotated[int, Field(ge=0, le=MAX_ENTITIES, description="0 only counts.")] = 10,
        after: Annotated[Text, Field(description="The last IRI of the page before.")] = "",
    ) -> Entities:
        """Count and list the entities, or rows, that meet the conditions, each with its values."""
        page = self._synograph.entities(*_filters(where), first=first, after=after)
        entities = [Entity(iri=each.iri, name=each.name, values={}) for each in page.entities]
        for entity in entities:
            for each in self._synograph.values_of(entity.iri):
                entity.values.setdefault(each.property.name, []).append(each.text)
        return Entities(entities=entities, total=page.total, more=page.has_more)


def _filters(where: Sequence[Condition]) -> list[Filter]:
    if sum(len(each.synsets) + len(each.texts) for each in where) > MAX_LIST_ITEMS:
        raise LimitError(TOO_MANY_ITEMS)
    if not all(each.synsets or each.texts for each in where):
        raise InputError("A condition needs `synsets`, or `property` and `texts`.")
    return [
        Filter(
            each.synsets,
            each.exclude,
            narrower=each.narrower,
            property=each.property if each.texts else None,
            texts=each.texts,
        )
        for each in where
    ]
