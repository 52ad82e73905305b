"""What every writer does, wherever the data lives. Writers know nothing of synsets or the store."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from synograph.core.facts import Fact

PART_SEPARATOR = "; "  # between the texts that replace one value, where they must share its place

# Here a value is a fact with an empty subject. Its text keeps any spaces around it.
Replacements = Mapping[Fact, Sequence[str]]  # one text for each value, or several if it is a list


class Written(NamedTuple):
    replaced: Counter[Fact]  # how often each value really was; a formula's result, say, never is
    unreadable: int = 0  # lines, which were copied as they are
    lost: Sequence[str] = ()  # what the original has and the result lacks, as in "its comments"


class Writer(Protocol):
    @property
    def properties(self) -> Collection[str]:
        """All that `values` has met, whether or not they were wanted."""

    def values(self, wanted: Callable[[str], bool]) -> Counter[Fact]:
        """Count the values of the wanted properties. This comes first, and writes nothing."""

    def write(self, replacements: Replacements, beside: Collection[str] = ()) -> Written:
        """Write the data with the replacements, and with all else as it was.

        Each property in `beside` stays as it is, and a copy of it gets the replacements.
        """


def clean_name(name: str, taken: Iterable[object]) -> str:
    """For a column's clean copy. Excel and DuckDB take names that differ in case for the same."""
    folded = {str(each).casefold() for each in taken}
    tries = (f"{name} (clean{f' {n}' if n > 1 else ''})" for n in count(1))
    return next(each for each in tries if each.casefold() not in folded)
