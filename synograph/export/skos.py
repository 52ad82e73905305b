"""A SKOS vocabulary in Turtle: a scheme for each property, and a concept for each synset.

rdflib writes the terms. Its Graph is not used, because that would hold the whole vocabulary.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO
from urllib.parse import quote

from pyoxigraph import NamedNode
from rdflib import FOAF, RDFS, SKOS, Literal, URIRef

from synograph.core.errors import InputError
from synograph.core.properties import PropertyName
from synograph.core.synsets import Synset

PLACEHOLDER_NOTE = Literal("A placeholder: it stands for a missing value.", "en")

Statement = tuple[str, str]  # a predicate and an object, as Turtle writes them


def write_skos(synsets: Iterable[Synset], file: TextIO, base: str) -> None:
    if not (_is_iri(base) and base.endswith(("/", "#", ":")) and _is_iri(f"{base}scheme")):
        raise InputError("--base must be an IRI that ends in / or #, as in https://example.org/id/")
    prefixes = {"foaf": FOAF, "rdfs": RDFS, "skos": SKOS}
    file.writelines(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
    for property, own in groupby(synsets, lambda synset: synset.property):
        scheme = URIRef(f"{base}scheme/{quote(property.iri, safe='')}").n3()
        _write(file, scheme, _scheme(property))
        for synset in own:
            _write(file, URIRef(f"{base}synset/{synset.id}").n3(), _concept(synset, scheme, base))


def _write(file: TextIO, subject: str, statements: Iterable[Statement]) -> None:
    """The full stop has a line of its own, so that a new label is one line of a diff."""
    lines = "".join(f"    {predicate} {term} ;\n" for predicate, term in statements)
    file.write(f"\n{subject}\n{lines}    .\n")


def _scheme(property: PropertyName) -> Iterator[Statement]:
    yield "a", "skos:ConceptScheme"
    yield "skos:prefLabel", Literal(_one_line(property.name)).n3()
    if _is_iri(property.iri):
        yield "rdfs:seeAlso", URIRef(property.iri).n3()


def _concept(synset: Synset, scheme: str, base: str) -> Iterator[Statement]:
    yield "a", "skos:Concept"
    yield "skos:inScheme", scheme
    for above in synset.broader:
        yield "skos:broader", URIRef(f"{base}synset/{above.of}").n3()
    if not synset.broader:
        yield "skos:topConceptOf", scheme
    written = set()  # SKOS forbids a label to be of two kinds
    for kind, text, language in (
        ("skos:prefLabel", synset.label, ""),
        *(("skos:altLabel", member.text, member.language) for member in synset.members),
        *(("skos:hiddenLabel", expression.text, "") for expression in synset.expressions),
    ):
        if (label := _one_line(text)) not in written:
            written.add(label)
            yield kind, Literal(label, language or synset.language or None).n3()
    if synset.placeholder:
        yield "skos:scopeNote", PLACEHOLDER_NOTE.n3()
    # SKOS's own matching properties have the range Concept, which a country or a person is not.
    for member in synset.members:
        if _is_iri(member.iri):
            yield "foaf:focus", URIRef(member.iri).n3()


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _is_iri(text: str) -> bool:
    """A table's properties are plain words, and a blank node has no IRI."""
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True
