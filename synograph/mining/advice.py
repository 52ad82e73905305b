"""What language models have answered about one property, as mining takes it."""

from collections.abc import Sequence
from typing import NamedTuple

Keys = tuple[str, ...]


class Ballot(NamedTuple):
    """One answer. Values are known by key, and one that is in no group was said to stand alone."""

    model: str
    keys: Keys  # of the values that were shown
    subjects: Keys = ()  # of those that it was the first to ask about
    groups: tuple[Keys, ...] = ()
    labels: Keys = ()
    placeholders: Keys = ()
    broader: tuple[tuple[str, str], ...] = ()  # the narrower value first
    confirmation: int = 0  # its number, if it was asked to check earlier answers
    trusted: bool = True
    rash: bool = False  # it joined values that are known to differ
    idle: bool = False  # it left apart values that are known to be the same

    @property
    def confirms(self) -> bool:
        return self.confirmation > 0


Advice = Sequence[Ballot]

NO_ADVICE: Advice = ()
