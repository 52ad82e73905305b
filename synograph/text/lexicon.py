"""The synonyms of a file that the user gave. `ingest.lexicons` reads it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from synograph.text.packed import PackedGroups, TermIndex

Kind = Literal["solr", "table", "cilin", "redirects"]


@dataclass(frozen=True, repr=False)
class Lexicon:
    kind: Kind
    groups: tuple[tuple[str, ...], ...] | PackedGroups  # a preferred term comes first
    preferred: frozenset[str] = frozenset()  # the terms that a rule maps onto, which become labels
    ambiguous: int = 0  # terms that were left out, because they are mapped onto several

    @property
    def exact(self) -> bool:
        """Whether it was written for this purpose. A thesaurus and redirects are looser."""
        return self.kind in ("solr", "table")

    def __repr__(self) -> str:
        """Fingerprints hold its digest, and a set's order differs from run to run."""
        return f"Lexicon{self.kind, self.groups, sorted(self.preferred)}"


@lru_cache(maxsize=8)
def index_of(lexicon: Lexicon, normalise: Callable[[str], str]) -> TermIndex:
    """Kept, since normalising a million terms takes many seconds."""
    return TermIndex(lexicon.groups, normalise)
