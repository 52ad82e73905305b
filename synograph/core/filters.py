"""What an application asks of entities."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from synograph.core.errors import InputError


@dataclass(frozen=True)
class Filter:
    """Passes the entities that have one of these synsets or, with `exclude`, that have none.

    Name the synsets by id, or as in `Filter(property="colour", texts=["red"])`.
    """

    any_of: Sequence[str] = ()  # ids; a retired one stands for its successor
    exclude: bool = False
    _: KW_ONLY
    narrower: bool = False  # whether a kind of one of the synsets passes too
    property: str | None = None
    texts: Sequence[str] = ()  # each stands for the synset that `resolve` gives

    def __post_init__(self) -> None:
        for name in "any_of", "texts":
            given = getattr(self, name)
            distinct = {given} if isinstance(given, str) else set(given)
            object.__setattr__(self, name, tuple(sorted(distinct)))
        if self.texts and self.property is None:
            raise InputError("A filter with `texts` needs a `property`.")
