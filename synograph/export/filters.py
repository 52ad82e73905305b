"""Which synsets are written, and in what order. It imports no writer, so `--help` can use it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from synograph.core.errors import InputError
from synograph.core.synsets import Synset

FORMATS = ("tsv", "csv", "jsonl", "solr", "skos")
DEFAULT_BASE = "urn:synograph:"  # of the IRIs of synsets and schemes


@dataclass(frozen=True, kw_only=True)
class SynsetFilter:
    min_count: int = 0  # of a whole synset's facts
    min_confidence: float = 0
    expressions: bool = False

    def __post_init__(self) -> None:
        if self.min_count < 0:
            raise InputError("--min-count cannot be negative.")
        if not 0 <= self.min_confidence <= 1:
            raise InputError("--min-confidence must be from 0 to 1.")

    def admits(self, synset: Synset) -> bool:
        return synset.count >= self.min_count and synset.confidence >= self.min_confidence

    def apply(self, synsets: Iterable[Synset]) -> Iterator[Synset]:
        """Takes and gives them property by property.

        All is ordered by text and nothing by count, so that new facts move no line of an export.
        """
        for _, own in groupby(synsets, lambda synset: synset.property):
            admitted = list(filter(self.admits, own))
            ids = {synset.id for synset in admitted}
            for synset in sorted(admitted, key=lambda each: (*alphabetical(each.label), each.id)):
                members = sorted(synset.members, key=lambda m: (*alphabetical(m.text), m.key))
                generated = synset.expressions if self.expressions else ()
                expressions = sorted(generated, key=lambda each: alphabetical(each.text))
                broader = tuple(kind for kind in synset.broader if kind.of in ids)
                yield replace(
                    synset, members=tuple(members), expressions=tuple(expressions), broader=broader
                )


def alphabetical(text: str) -> tuple[str, str]:
    return text.casefold(), text
