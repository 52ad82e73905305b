"""What is known about a property, and the names that it goes by."""

import re
import shlex
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from synograph.core.errors import InputError
from synograph.core.facts import local_name

P = TypeVar("P", bound="PropertyName")

PREFIXES = {
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dct": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wdt": "http://www.wikidata.org/prop/direct/",
}


@dataclass(frozen=True)
class PropertyName:
    iri: str  # as in the input; a table's properties are plain words
    name: str


@dataclass(frozen=True)
class Distribution(PropertyName):
    """How a property's facts spread over its values."""

    triples: int
    values: int
    entropy: float  # in bits


@dataclass(frozen=True)
class Assessment:
    relative_entropy: float  # 0 when all facts share one value, 1 when no two do
    pcp: float  # Sem4SAP's possibility of being a categorical property
    categorical: bool
    reason: str


@dataclass(frozen=True)
class Property(Assessment, Distribution):
    synset_count: int  # 0 until it has been mined
    pool: tuple[str, ...] = ()  # the IRIs that are mined as one with it, the leader first


def expand_prefix(name: str) -> str:
    prefix, _, rest = name.partition(":")
    return PREFIXES[prefix] + rest if rest and prefix in PREFIXES else name


def meant_by(name: str, properties: Collection[P], *, loosely: bool = False) -> P | None:
    """By IRI, prefixed or local name, or label. `loosely`, "Runway surface" is runwaySurface."""
    spell = _squeezed if loosely else str
    iri, spelled = expand_prefix(name), spell(name)
    matches = (
        [each for each in properties if each.iri == name]
        or [p for p in properties if p.iri == iri or spell(local_name(p.iri)) == spelled]
        or [each for each in properties if spell(each.name) == spelled]
    )
    if len(matches) > 1:
        choices = " or ".join(property.iri for property in matches)
        raise InputError(f"{name!r} is the name of several properties. Write {choices}.")
    return matches[0] if matches else None


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def not_mined(name: str) -> InputError:
    command = shlex.join(["synograph", "build", "--property", name])
    return InputError(f"{name!r} has not been mined. `{command}` mines it.")


def did_you_mean(name: str, properties: Collection[PropertyName]) -> str:
    """A sentence to add to a message, if some property's name is close."""
    names = {_squeezed(each.name): each.name for each in properties}
    close = get_close_matches(_squeezed(local_name(name)[:100]), names, 1)
    return "".join(f" Did you mean {names[each]!r}?" for each in close)
