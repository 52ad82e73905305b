"""Decide whether a property is categorical: by its entropy, and by what its values look like."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import regex

from synograph.core.properties import Assessment, Distribution
from synograph.core.synsets import Value, commonest_first
from synograph.mining.lists.parts import listed_texts
from synograph.mining.pieces import entropy, pcp
from synograph.text.spelling import normalise

SAMPLE_SIZE = 1000
MIN_FACTS = 20
MAX_RELATIVE_ENTROPY = 0.8
MAX_SHARE = 0.4  # of facts that are dates, quantities or prose
# A relation can repeat its objects a great deal, as birthplaces do, and still have no end of them.
MAX_ENTROPY_OF_IRIS = math.log2(100)
MAX_WORDS = 8
PROSE, NAMES = "free text", "names or identifiers"

# Values that seem too various get a second look, as the things that they list and spell.
MIN_LISTS = 0.05  # of the facts,
NEAR_RELATIVE_ENTROPY = 0.9  # or else this little entropy
MAX_VALUES_LOOKED_AT = 100_000
# Few facts overstate entropy, so a property of lists also passes if a few things lead the rest.
MOSTLY_LISTS = 0.2
LEADING = 10
MIN_LEADING_SHARE = 0.15
MAX_SHARE_SEEN_ONCE = 0.55

_DATE_TYPE = regex.compile(r"#(?:date|g[A-Z]|time)")
_DATE = regex.compile(
    r"""
    \b\d{3,4}[-/.]\d\d?[-/.]\d\d?\b | \b\d\d?[-/.]\d\d?[-/.]\d{4}\b | \d{3,4}年
    | (?=.*\b\d{4}\b) .* \b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
      (?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_MEASURE = regex.compile(r"\W*\d[\d\W]*(?:\p{L}{1,3}\W*\d?|(?<=\d\d )\p{L}+)?")
_WORD = regex.compile(r"\p{Han}{1,2}|[^\W\p{Han}]+")


def assess(
    distribution: Distribution,
    sample: Sequence[Value],
    read_all: Callable[[], Sequence[Value]] | None = None,
) -> Assessment:
    """`sample` has the commonest values. `read_all` is called only if the rest could matter."""
    relative = _relative(distribution.entropy, distribution.triples)
    objection = _objection(distribution, relative, sample)
    reason = objection or "its values repeat"
    if objection in (PROSE, NAMES) and distribution.values <= MAX_VALUES_LOOKED_AT:
        is_whole = len(sample) == distribution.values
        if _share_of_lists(sample) >= MIN_LISTS or (is_whole and relative <= NEAR_RELATIVE_ENTROPY):
            values = sample if is_whole or not read_all else read_all()
            if _parts_repeat(values):
                objection, reason = None, "the things that it names repeat"
    return Assessment(relative, pcp(distribution, sample), not objection, reason)


def assess_values(values: Sequence[Value]) -> Assessment:
    """For a property whose values are all at hand."""
    found = sorted(values, key=commonest_first)
    bits = entropy([value.count for value in found])
    whole = Distribution("", "", _facts(found), len(found), bits)
    return assess(whole, found[:SAMPLE_SIZE], lambda: found)


def _relative(bits: float, facts: int) -> float:
    return bits / math.log2(facts) if facts > 1 else 0.0


def _facts(values: Iterable[Value]) -> int:
    return sum(value.count for value in values)


def _share_of_lists(values: Sequence[Value]) -> float:
    lists = listed_texts(values)
    return _facts(each for each in values if each.key in lists) / _facts(values)


def _parts_repeat(values: Sequence[Value]) -> bool:
    lists = listed_texts(values)
    things: Counter[str] = Counter()
    prose = 0
    for value in values:
        for text in lists.get(value.key, [value.text]):
            things[normalise(text)] += value.count
            prose += value.count * _is_prose(text)
    total = things.total()
    if prose > MAX_SHARE * total:
        return False
    return _relative(entropy(list(things.values())), total) <= MAX_RELATIVE_ENTROPY or (
        _facts(each for each in values if each.key in lists) >= MOSTLY_LISTS * _facts(values)
        and sum(count - 1 for _, count in things.most_common(LEADING)) >= MIN_LEADING_SHARE * total
        and sum(count == 1 for count in things.values()) <= MAX_SHARE_SEEN_ONCE * total
    )


def _objection(distribution: Distribution, relative: float, sample: Sequence[Value]) -> str | None:
    # A scraped cell is often cut into pieces, of which the lone brackets say nothing.
    worded = [value for value in sample if value.iri or _WORD.search(value.text)]

    def many_are(kind: Callable[[Value], object]) -> bool:
        return _facts(filter(kind, worded)) > MAX_SHARE * _facts(worded)

    if distribution.triples < MIN_FACTS:
        return f"fewer than {MIN_FACTS} facts"
    if many_are(lambda value: value.iri):
        is_open = distribution.entropy > MAX_ENTROPY_OF_IRIS or relative > MAX_RELATIVE_ENTROPY
        return "an open-ended relation" if is_open else None
    if many_are(lambda value: _DATE_TYPE.search(value.datatype) or _DATE.match(value.text)):
        return "dates"
    if many_are(_is_quantity):
        return "quantities or numbered codes"
    if many_are(lambda value: _is_prose(value.text)):
        return PROSE
    return NAMES if relative > MAX_RELATIVE_ENTROPY else None


def _is_quantity(value: Value) -> bool:
    """A number with at most a unit, or a code that is half digits. 5-speed manual is neither."""
    digits = sum(map(str.isdigit, value.text))
    letters = sum(map(str.isalpha, value.text))
    return bool(_MEASURE.fullmatch(value.text)) or digits >= max(letters, 2)


def _is_prose(text: str) -> bool:
    return len(_WORD.findall(text)) > MAX_WORDS
