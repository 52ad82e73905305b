"""Which IRIs name one thing. Equal labels do not show that: there are many Springfields."""

from collections.abc import Iterator, Sequence

from synograph.core.facts import display_name
from synograph.core.partition import Partition
from synograph.core.synsets import Value
from synograph.mining.knowledge import Knowledge
from synograph.text.spelling import normalise


def same_entities(values: Sequence[Value], knowledge: Knowledge) -> Partition[str]:
    """By the graph's own statements, and by the user's redirects."""
    entities: Partition[str] = Partition()
    for pair in (*knowledge.same_as, *_redirected(values, knowledge)):
        entities.join(*pair)
    return entities


def _redirected(values: Sequence[Value], knowledge: Knowledge) -> Iterator[tuple[str, str]]:
    thesaurus = knowledge.thesaurus
    first: dict[int, str] = {}  # by the group of a page and all that lead to it
    for iri in sorted(value.iri for value in values if value.iri and thesaurus):
        name = display_name(iri)
        for group in thesaurus.groups(normalise(name)):
            if thesaurus.kind(group) == "redirects" and name in thesaurus.terms(group):
                yield iri, first.setdefault(group, iri)
