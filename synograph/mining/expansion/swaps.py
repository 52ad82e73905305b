"""Sem4SAP's expansion: swap cores and patterns among the groups of a property.

A core is a piece of a member that is itself a value. The rest of the member is its pattern.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import NamedTuple

import regex

from synograph.core.synsets import Expression, Group
from synograph.mining.expansion.cores import Cores, Cut
from synograph.mining.rules.rewrites import Rewriter
from synograph.text.markup import readable
from synograph.text.spelling import normalise

MAX_FORMS = 3  # of each group, used as a core
MAX_CORES = 2  # of each member, swapped for their synonyms
MAX_JOINERS = 3
MIN_PATTERN_GROUPS = 2
# A pattern that only a few odd values have is no way of writing the others.
COMMONEST_GROUPS = 20
MIN_PATTERN_SHARE = 0.25
MIN_JOINER_SHARE = 0.05
SWAP_SCORE = 0.8
JOINER_SCORE = 0.7

_JOINER = regex.compile(r"(\s*[&/,、]\s*|\s+and\s+)")
# Words, their joiners and whole brackets. Debris makes more debris.
_WELL_FORMED = regex.compile(
    r"""
    (?! (?:and|or|of) \b )
    (?&words) (?: \ ? \( (?&words) \) )?
    (?<! \b (?:and|or|of|the|in|for|with) )
    (?(DEFINE) (?<words> \w [\w'’+]* (?: (?:\ ?[-&/]\ ?|[,;]?\ |[.:、]) \w [\w'’+]* )*+ ) )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


class Pattern(NamedTuple):
    before: str
    after: str

    def fill(self, core: str) -> str:
        return self.before + core + self.after

    @property
    def is_list(self) -> bool:
        """Whether a core stands in it as an item, and not as part of a phrase."""
        return not (_JOINER.split(self.before)[-1] + _JOINER.split(self.after)[0]).strip()


class Swaps:
    """Groups are known by their position."""

    def __init__(self, groups: Sequence[Group], rewriter: Rewriter) -> None:
        self._groups = groups
        # What a rewrite absorbs is right only where it stands: no Federal Republic of India.
        heads = {node.head.key for node in rewriter.nodes}
        left_out = {value.key for node in rewriter.nodes for value in node.values} - heads
        self._forms = [_forms(group, left_out) for group in groups]
        self._owners = {
            text.casefold(): index for index, forms in enumerate(self._forms) for text in forms
        }
        cores = Cores(item for forms in self._forms for item in forms.items())
        self._cuts = [[cores.cuts(text, self._owners) for text in forms] for forms in self._forms]
        self._patterns = self._neutral_patterns()
        self._joiners = self._usual_joiners()
        self._seen_in = {
            (cut.core.casefold(), _pattern(cut).is_list) for _, cut in self._every_cut()
        }

    def expressions(self, index: int) -> Iterator[Expression]:
        for swap in (self._with_other_patterns, self._with_other_cores, self._with_other_joiners):
            for text, score, origin in swap(index):
                if _WELL_FORMED.fullmatch(text):
                    yield Expression(text, round(score, 3), origin, normalise(text))

    def _every_cut(self) -> Iterator[tuple[int, Cut]]:
        for index, members in enumerate(self._cuts):
            yield from ((index, cut) for cuts in members for cut in cuts)

    def _owner(self, cut: Cut) -> int:
        return self._owners[cut.core.casefold()]

    def _neutral_patterns(self) -> dict[Pattern, tuple[float, set[object]]]:
        """Those that leave their core in its group, with a score and the shapes of those cores."""
        commonest = min(len(self._groups), COMMONEST_GROUPS)
        kept: dict[Pattern, dict[int, str]] = defaultdict(dict)
        changed: dict[Pattern, set[int]] = defaultdict(set)
        for index, cut in self._every_cut():
            if self._owner(cut) == index:
                kept[_pattern(cut)][index] = cut.core
            else:
                changed[_pattern(cut)].add(index)
        return {
            pattern: (
                len(cores) / (len(cores) + len(changed[pattern]) + 1),
                set(map(_shape, cores.values())),
            )
            for pattern, cores in kept.items()
            if len(cores) >= MIN_PATTERN_GROUPS
            and sum(index < commonest for index in cores) >= MIN_PATTERN_SHARE * commonest
        }

    def _usual_joiners(self) -> list[str]:
        used = Counter(
            joiner for forms in self._forms for text in forms for joiner in _JOINER.findall(text)
        )
        least = max(MIN_PATTERN_GROUPS, MIN_JOINER_SHARE * used.total())
        return [joiner for joiner, times in used.most_common(MAX_JOINERS) if times >= least]

    def _with_other_patterns(self, index: int) -> Iterator[tuple[str, float, str]]:
        """French cuisine is French, so Thai is Thai cuisine."""
        framed = {
            "".join(cut) for cuts in self._cuts[index] for cut in cuts if self._owner(cut) == index
        }
        bare = [text for text in self._forms[index] if text not in framed]
        for rank, core in enumerate(bare[:MAX_FORMS]):
            for pattern, (score, shapes) in self._patterns.items():
                frame = regex.findall(r"\p{Han}|\p{L}+", pattern.fill(" ").casefold())
                if _shape(core) in shapes and not any(word in core.casefold() for word in frame):
                    yield pattern.fill(core), score - rank / 100, _origin(pattern, core)

    def _with_other_cores(self, index: int) -> Iterator[tuple[str, float, str]]:
        """Grass is Turf, so Grass/Clay is Turf/Clay, if Turf has been seen in a list."""
        for rank, cuts in enumerate(self._cuts[index][:MAX_FORMS]):
            for cut in islice((each for each in cuts if self._owner(each) != index), MAX_CORES):
                owner, pattern = self._owner(cut), _pattern(cut)
                score = SWAP_SCORE * self._groups[owner].confidence - rank / 100
                for core in islice(self._forms[owner], MAX_FORMS):
                    # A longer or shorter form has a pattern of its own, which need not fit here.
                    fits = len(core.split()) == len(cut.core.split())
                    is_free = (core.casefold(), pattern.is_list) in self._seen_in
                    if fits and is_free and normalise(core) != normalise(cut.core):
                        yield pattern.fill(core), score, _origin(pattern, core)

    def _with_other_joiners(self, index: int) -> Iterator[tuple[str, float, str]]:
        """A pattern with two cores: Blue and White is Blue/White, and White and Blue."""
        for text in islice(self._forms[index], MAX_FORMS):
            parts = _JOINER.split(text)[::2]
            if len(parts) == 2 and all(part.casefold() in self._owners for part in parts):
                for order, (first, second) in enumerate(permutations(parts)):
                    for rank, joiner in enumerate(self._joiners):
                        origin = f'"{first}" and "{second}" in "…{joiner}…"'
                        yield (
                            first + joiner + second,
                            JOINER_SCORE - order / 10 - rank / 100,
                            origin,
                        )


def _forms(group: Group, left_out: set[str]) -> dict[str, int]:
    """Its clean texts, one for each letter case, commonest first."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for member in group.members:
        if member.key not in left_out and _WELL_FORMED.fullmatch(text := readable(member.text)):
            counts[spellings.setdefault(text.casefold(), text)] += member.count
    return dict(counts.most_common())


def _pattern(cut: Cut) -> Pattern:
    return Pattern(cut.before, cut.after)


def _origin(pattern: Pattern, core: str) -> str:
    return f'"{core}" in "{pattern.fill("…")}"'


def _shape(text: str) -> object:
    """A pattern is filled only with cores like those that it was seen with."""
    return len(text.split()), frozenset(regex.sub(r"\d", "0", regex.sub(r"[\p{L} -]", "", text)))
