"""A fact as every source gives it, and the identity of its value."""

import hashlib
from typing import NamedTuple
from urllib.parse import unquote

# Subjects and properties are indexed, and Neo4j fails a transaction on an entry over 8 kB.
MAX_NAME_BYTES = 4000

RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"


class Fact(NamedTuple):
    subject: str
    property: str
    lexical: str  # a literal's lexical form, or an IRI
    is_iri: bool = False
    language: str = ""  # in lower case
    datatype: str = ""  # empty for plain and language-tagged strings
    written: str = ""  # a table's cell as the file has it, if that is not `lexical`


def value_key(fact: Fact) -> str:
    """Identifies the fact's object within its property. Stores depend on it never changing."""
    kind = "iri" if fact.is_iri else "literal"
    identity = "\n".join((fact.property, kind, fact.language, fact.datatype, fact.lexical))
    return hashlib.blake2b(identity.encode(), digest_size=12).hexdigest()


def local_name(iri: str) -> str:
    """What follows an IRI's namespace, decoded. A name that is no IRI stays whole."""
    if "://" not in iri:
        return iri
    # Wikipedia's titles, and so DBpedia's names, may hold slashes: AC/DC.
    name = iri.partition("/resource/")[2] or iri.rstrip("/#").rpartition("/")[2].split("#")[-1]
    return unquote(name)


def display_name(iri: str) -> str:
    """How an IRI reads when no label has been loaded for it."""
    return local_name(iri).replace("_", " ")
