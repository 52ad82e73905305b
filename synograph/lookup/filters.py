"""Turn the texts of filters, and the kinds of their synsets, into ids."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from synograph.core.errors import NotFoundError
from synograph.core.filters import Filter
from synograph.core.synsets import Synset

if TYPE_CHECKING:
    from synograph.mining.resolver import Match

Resolve = Callable[[Sequence[str], str], Sequence["Match[Synset] | None"]]
Descendants = Callable[[Sequence[str]], Sequence[str]]


def with_ids(
    where: Iterable[Filter], resolve: Resolve, descendants: Descendants
) -> tuple[Filter, ...]:
    """A text that means no synset is an error: left out, it would give a wrong count unnoticed."""

    def resolved(filter: Filter) -> Filter:
        if filter.property is None:
            return filter
        ids = list(filter.any_of)
        for text, match in zip(filter.texts, resolve(filter.texts, filter.property), strict=True):
            if not match:
                raise NotFoundError(
                    f"No synset of {filter.property} surely means {text!r}. "
                    "Search for it, and filter by the id."
                )
            ids.append(match.synset.id)
        return replace(filter, any_of=ids, property=None, texts=())

    def widened(filter: Filter) -> Filter:
        kinds = descendants(filter.any_of) if filter.narrower else ()
        return replace(filter, any_of=[*filter.any_of, *kinds], narrower=False)

    return tuple(widened(resolved(each)) for each in where)
