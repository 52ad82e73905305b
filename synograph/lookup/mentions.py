"""Find the synsets that a free text names."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import regex

from synograph.core.synsets import Synset
from synograph.graph import synsets
from synograph.graph.synsets import Spelling
from synograph.text.chinese import word_spans
from synograph.text.spelling import has_han, normalise
from synograph.text.wordnet import WordNet, load_wordnet
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.mining.resolver import Resolver

MAX_WORDS = 10  # of a mention
MAX_RESOLVED_WORDS = 3
MAX_CODE_LENGTH = 3
VERBATIM, ANOTHER_CASE, ANOTHER_SPELLING, GENERATED = 1.0, 0.95, 0.9, 0.8
WITHIN_A_WORD = 0.9  # a factor, for 美国 in 美国人

# English has few of these and gains none. WordNet lists many as nouns: in for inch, he for helium.
GRAMMAR_WORDS = frozenset(
    """a about above after all also am an and any are as at be been before being below between both
    but by can could did do does down each either for from had has have he her here hers him his how
    i if in into is it its may me might more most much must my neither no nor not of off on only
    onto or other our out over per shall she should since so some such than that the their them then
    there these they this those through to too under until up upon us very via was we were what when
    where which while who whom whose why will with without would yes yet you your""".split()
)

_WORD = regex.compile(
    r"""\p{Han}+ | (?: (?<![\w+-]) [-+<>≤≥] (?=\d) )? [\w--\p{Han}]+ (?: (?<=\d) [.,] \d+ )*
    (?: [+\#%*]+ (?![\w--\p{Han}]) | (?<=\b\p{Lu}{1,3}) - (?!\w) )?""",
    regex.VERBOSE | regex.V1,
)
_CLAUSE_END = regex.compile(r"[!?;:。！？；：\n]|(?<=\w{3})\.\s")
_SENTENCE_START = regex.compile(r"(?:^|[.!?:\n])\W*$", regex.REVERSE)


@dataclass(frozen=True)
class Mention:
    start: int  # in Unicode code points, so that `text` is the whole text's [start:end]
    end: int
    text: str
    synset: Synset
    score: float  # 1 for a member as it is written, and less the more the text differs from one


class Span(NamedTuple):
    start: int
    end: int
    factor: float = 1.0


def find_mentions(
    workspace: Workspace,
    text: str,
    properties: Collection[str] | None,
    resolvers: Iterable["Resolver[Synset]"],
    first: int | None,
) -> list[Mention]:
    """`properties` are the IRIs that hold the synsets."""
    database = workspace.database()
    norms = {span: normalise(text[span.start : span.end]) for span in spans(text)}
    known = synsets.spellings(database, sorted(set(norms.values())), properties)
    judge = Judge(text, lambda: load_wordnet(workspace.settings), bool(properties))
    found = longest_first(text, {span: known[norm] for span, norm in norms.items()}, judge)
    taken = {at for span, _, _ in found for at in range(span.start, span.end)}
    rest = [span for span in norms if taken.isdisjoint(range(span.start, span.end))]
    found += longest_first(text, _resolved(text, rest, resolvers), judge)
    found = sorted(found, key=lambda each: (each[0].start - each[0].end, each[0].start))[:first]
    ids = sorted({id for _, id, _ in found})
    records = dict(zip(ids, synsets.by_id(database, ids), strict=True))
    return [
        Mention(start, end, text[start:end], synset, score)
        for (start, end, _), id, score in found
        if (synset := records[id])
    ]


def _resolved(
    text: str, open_spans: Sequence[Span], resolvers: Iterable["Resolver[Synset]"]
) -> dict[Span, Sequence[Spelling]]:
    """What `resolve` makes of the short stretches that are spelled like no stored text."""
    written = {span: text[span.start : span.end] for span in open_spans}
    asked = {
        span: each
        for span, each in written.items()
        if len(words := each.lower().split()) <= MAX_RESOLVED_WORDS
        and GRAMMAR_WORDS.isdisjoint((words[0], words[-1]))
    }
    found: dict[Span, list[Spelling]] = {span: [] for span in asked}
    for resolver in resolvers if asked else ():
        for span, match in zip(asked, resolver(list(asked.values())), strict=True):
            if match and not (synset := match.synset).placeholder:
                head = synset.members[0].text
                found[span].append(
                    Spelling(head, synset.id, synset.label, synset.count, match.score)
                )
    return dict(found)


def spans(text: str) -> Iterator[Span]:
    """Runs of whole words, and the beginnings and ends of Chinese words."""
    words = [word for found in _WORD.finditer(text) for word in _words(found)]
    for place, (start, end) in enumerate(words):
        for _, last in words[place : place + MAX_WORDS]:
            yield Span(start, last)
            if text[last : last + 1] in (")", "）") and {"(", "（"} & set(text[start:last]):
                yield Span(start, last + 1)
        if has_han(text[start:end]):
            for length in range(2, end - start):
                yield Span(start, start + length, WITHIN_A_WORD)
                yield Span(end - length, end, WITHIN_A_WORD)


def _words(found: regex.Match[str]) -> list[tuple[int, int]]:
    if not has_han(found[0]):
        return [found.span()]
    return [(found.start() + start, found.start() + end) for start, end in word_spans(found[0])]


class Judge:
    """Scores a span of one text as a mention of a stored spelling that has its norm."""

    def __init__(self, text: str, wordnet: Callable[[], WordNet], takes_numbers: bool) -> None:
        self._text, self._wordnet, self._takes_numbers = text, wordnet, takes_numbers

    def __call__(self, span: Span, spelling: Spelling) -> float:
        """0 if it is none."""
        written = self._text[span.start : span.end]
        is_alike = written.casefold() == spelling.text.casefold()
        if not is_alike and (_CLAUSE_END.search(written) or _has_loose_ends(written, spelling)):
            return 0
        if not any(map(str.isalpha, written)) and not self._takes_numbers:
            return 0
        if written.isascii() and written.isalpha() and self._is_just_a_word(span, spelling):
            return 0
        if spelling.expression_score is not None:
            score = GENERATED * spelling.expression_score
        elif is_alike:
            score = VERBATIM if written == spelling.text else ANOTHER_CASE
        else:
            score = ANOTHER_SPELLING
        return round(score * span.factor, 3)

    def _is_just_a_word(self, span: Span, spelling: Spelling) -> bool:
        """As "in" is not India, nor "can" Canada. Capitals in a text that has others say it is."""
        written = self._text[span.start : span.end]
        word = written.lower()
        opens = bool(_SENTENCE_START.search(self._text, 0, span.start))
        is_alone = written == self._text.strip()
        if written.isupper() and (is_alone or not self._text.isupper()):
            return not is_alone and (word == "i" or (word == "a" and opens))
        if word in GRAMMAR_WORDS:
            is_name = written == spelling.label and written.istitle() and (is_alone or not opens)
            return not is_name  # the month of May
        is_the_label = normalise(spelling.label) == normalise(word) and not spelling.label.isupper()
        if is_the_label or len(normalise(word)) > MAX_CODE_LENGTH:
            return len(word) == 1
        return len(word) == 1 or self._is_common(word)

    def _is_common(self, word: str) -> bool:
        """In the dictionary in lower case, as "arm" is and "uk" is not."""
        wordnet = self._wordnet()
        lemmas = {*wordnet.base_forms(word, "n"), *wordnet.base_forms(word, "v"), word}
        return any(lemma in sense.words for lemma in lemmas for sense in wordnet.senses(lemma))


def _has_loose_ends(written: str, spelling: Spelling) -> bool:
    """Norms leave out "the", "and" and "'s", which are part of a mention only if of its value."""
    words, own = written.casefold().split(), spelling.text.casefold().split() or [""]
    ends = {words[0], words[-1]} if len(words) > 1 else set()
    is_possessive = words[-1].endswith(("'s", "’s")) and not own[-1].endswith("s")
    return is_possessive or bool(ends & {"the", "and"} - set(own))


def longest_first(
    text: str, candidates: dict[Span, Sequence[Spelling]], judge: Judge
) -> list[tuple[Span, str, float]]:
    """Spans that do not overlap, each with the ids of its synsets and their scores, best first."""
    found: list[tuple[Span, str, float]] = []
    taken = bytearray(len(text))
    for span in sorted(candidates, key=lambda each: (each.start - each.end, each.start)):
        if any(taken[span.start : span.end]):
            continue
        scored = [(judge(span, each), each.facts, each.synset) for each in candidates[span]]
        best: dict[str, float] = {}
        for score, _, id in sorted(scored, key=lambda each: (-each[0], -each[1], each[2])):
            if score:
                best.setdefault(id, score)
        if best:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            found += ((span, id, score) for id, score in best.items())
    return found
