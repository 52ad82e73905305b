"""The places in a sentence where a simile stands, or could."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from synograph.core.errors import InputError
from synograph.similes.languages.english_attributes import DEGREES, is_gradable, is_manner
from synograph.similes.languages.english_nouns import indefinite_article, lemma_of
from synograph.similes.questions import LONGEST_PHRASE
from synograph.similes.sentences.clauses import Clause, Sentence
from synograph.similes.sentences.tokens import OPENERS, VERBAL, Tag
from synograph.text.wordnet import HYPERNYM, WordNet

LONGEST_SENTENCE = 400  # characters
MOST_SLOTS = 3  # each takes a probe

NO_SIMILE = (
    "The sentence has no simile. Give one that compares with like or as, such as "
    '"Her smile was like the sun." or "He ran as fast as a hare."'
)
NO_ROOM = (
    "The sentence has nothing to put a simile to. Give one that says how something is or is done, "
    'such as "The room was very quiet." or "He ran quickly."'
)

_SOFTENERS = DEGREES | {"just", "exactly", "almost", "much"}
_COMPLEMENTS = {"of", "to", "that", "than", "enough", "about", "like", "as"}
_PARTICLES = {"up", "down", "away", "off", "out", "back", "around", "on"}
# WordNet's lexicographer files of verbs that have a manner: those of the body, communication,
# competition, consumption, contact, creation, motion, perception, social life and weather.
_DOINGS = {29, 32, 33, 34, 35, 36, 38, 39, 41, 43}
_NO_MANNER = set("go come say tell ask thank meet arrive leave return live start do".split())


class Slot(NamedTuple):
    """A simile's parts, as the sentence has them. The new words go between `before` and `after`."""

    tenor: str
    verb: str  # empty if it is "be", or means as much
    attribute: str
    vehicle: str
    before: str
    after: str


def find_similes(text: str, wordnet: WordNet) -> list[Slot]:
    """Each slot is the place of "like", or of "as ATTRIBUTE as"."""
    sentence = _read(text, wordnet)
    found = (_simile_at(sentence, place) for place in range(len(sentence.tokens)))
    return _some(list(filter(None, found)), NO_SIMILE)


def find_room(text: str, wordnet: WordNet) -> list[Slot]:
    """Each slot is the place of an attribute, or else the place after a verb."""
    sentence = _read(text, wordnet)
    places = range(len(sentence.tokens))
    compared = [_comparison(sentence, place) for place in places if _simile_at(sentence, place)]
    taken = {clause.verb for clause, _, _ in filter(None, compared)}
    for find in (_predicate_at, _modifier_at, _bare_verb_at):
        found = [
            slot for place in places for verb, slot in find(sentence, place) if verb not in taken
        ]
        if found:
            break
    return _some(found, "The sentence has a simile already." if taken else NO_ROOM)


def _read(text: str, wordnet: WordNet) -> Sentence:
    if len(text) > LONGEST_SENTENCE:
        raise InputError(f"Give one sentence, of up to {LONGEST_SENTENCE} characters.")
    if regex.search(r"\p{Han}|\p{Cs}", text) or not regex.search(r"\p{Latin}", text):
        raise InputError("Give a sentence in English. For Chinese, give a simile's two parts.")
    return Sentence(text, wordnet)


def _some(slots: list[Slot], otherwise: str) -> list[Slot]:
    if not (fitting := [each for each in slots if max(map(len, each[:4])) <= LONGEST_PHRASE]):
        raise InputError(otherwise)
    return fitting[:MOST_SLOTS]


def _around(sentence: Sentence, start: int, end: int) -> tuple[str, str]:
    return sentence.text[: sentence[start].start], sentence.text[sentence[end - 1].end :]


def _comparison(sentence: Sentence, place: int) -> tuple[Clause, int, int] | None:
    """Of a "like" or "as" that compares: its clause, where it begins, and its vehicle's end."""
    word, before = sentence[place].word, sentence[place - 1]
    if sentence[place].tag is not Tag.PREPOSITION or word not in ("like", "as"):
        return None
    end = sentence.phrase_end(place + 1)
    if end == place + 1 or sentence[place + 1].tag is Tag.PRONOUN:
        return None
    start = place - _is_stated(sentence, place)
    if word == "as" and (start == place or sentence[end].tag in VERBAL):
        return None
    start -= sentence[start - 1].word == "as"
    while sentence[start - 1].word in _SOFTENERS:
        start -= 1
    clause = sentence.clause_before(start)
    if not clause and before.tag is Tag.BREAK:
        clause = sentence.clause_after(end)
    elif sentence[end].tag in (Tag.BE, Tag.AUXILIARY):  # "It looks like the rain has stopped"
        return None
    return clause and (clause, start, end)


def _is_stated(sentence: Sentence, place: int) -> bool:
    """Whether the attribute stands before it: "cold as ice", "cold like ice"."""
    word, wordnet = sentence[place - 1].word, sentence.wordnet
    if sentence[place - 2].word == "as":
        return is_gradable(word, wordnet) or is_manner(word, wordnet)
    return sentence[place - 1].tag is Tag.ADJECTIVE and is_gradable(word, wordnet)


def _simile_at(sentence: Sentence, place: int) -> Slot | None:
    if not (found := _comparison(sentence, place)):
        return None
    clause, start, end = found
    attribute = sentence[place - 1].word if _is_stated(sentence, place) else ""
    tenor, verb = clause.subject, clause.action
    if sentence.links(clause.verb, to_adjective=bool(attribute)):
        verb = ""
    if sentence[start - 1].tag is Tag.NOUN and clause.verb < start:
        opening = sentence.phrase_start(start)
        if _is_kind_of(sentence[end - 1].word, sentence[start - 1].word, sentence.wordnet):
            return None  # "fruits like apples"
        if not verb or sentence.has(clause.verb) or sentence[opening - 1].word == "with":
            tenor, verb = sentence.written(opening, start), ""
    if (
        sentence[end].word in ("in", "on", "at", "from", "without")
        and sentence[end + 1].word == "a"
    ):
        end = sentence.phrase_end(end + 1)  # "a bull in a china shop"
    vehicle = sentence.written(place + 1, end)
    return Slot(tenor, verb, attribute, vehicle, *_around(sentence, start, place + 1))


def _is_kind_of(noun: str, kind: str, wordnet: WordNet) -> bool:
    kinds = wordnet.senses(lemma_of(kind, "n", wordnet), "n")[:2]
    senses = list(wordnet.senses(lemma_of(noun, "n", wordnet), "n")[:2])
    while senses and not any(sense in kinds for sense in senses):
        senses = [above for sense in senses for above in wordnet.related_senses(sense, HYPERNYM)]
    return bool(senses)


Found = Iterator[tuple[int, Slot]]  # with the place of its clause's verb


def _predicate_at(sentence: Sentence, place: int) -> Found:
    """ "The room was very [quiet]", "He ran [quickly]"."""
    token, following = sentence[place], sentence[place + 1]
    if token.tag not in (Tag.ADJECTIVE, Tag.ADVERB) or token.word in DEGREES:
        return
    start = _with_degree(sentence, place)
    is_comparing = following.word == "as" and _comparison(sentence, place + 1)
    is_continued = following.word in _COMPLEMENTS - {"as"} or is_comparing
    if is_continued or following.tag in (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB):
        return
    before = sentence[start - 1]
    if before.word in ("too", "more", "most", "less", "as", "how") or before.tag in OPENERS:
        return
    if not (clause := sentence.clause_before(start)) or before.tag is Tag.PREPOSITION:
        return
    if sentence.links(clause.verb, to_adjective=True) and is_gradable(token.word, sentence.wordnet):
        if not any(each.tag is Tag.NOUN for each in sentence.tokens[clause.verb : place]):
            parts = clause.subject, "", token.word, ""
            yield clause.verb, Slot(*parts, *_around(sentence, start, place + 1))
    elif sentence[clause.verb].tag is Tag.VERB and is_manner(token.word, sentence.wordnet):
        parts = clause.subject, clause.action, token.word, ""
        yield clause.verb, Slot(*parts, *_around(sentence, start, place + 1))


def _with_degree(sentence: Sentence, place: int) -> int:
    while sentence[place - 1].word in DEGREES:
        place -= 1
    return place


def _modifier_at(sentence: Sentence, place: int) -> Found:
    """ "She had [cold] hands" becomes "She had hands as cold as ice"."""
    token, end = sentence[place], sentence.phrase_end(place)
    start = _with_degree(sentence, place)
    clause = sentence.clause_before(start)
    is_last = sentence[place + 1].tag is Tag.NOUN and sentence[end].tag in (Tag.BREAK, Tag.AND)
    if token.tag is not Tag.ADJECTIVE or not (clause and is_last):
        return
    if sentence[start - 1].tag not in (Tag.DETERMINER, Tag.VERB, Tag.BE):
        return
    if is_gradable(token.word, sentence.wordnet) and sentence[start - 1].word != "the":
        noun = sentence.written(place + 1, end)
        before, after = _around(sentence, start, end)
        if sentence[start - 1].word in ("a", "an"):
            before = f"{_around(sentence, start - 1, end)[0]}{indefinite_article(noun)} "
        yield clause.verb, Slot(noun, "", token.word, "", f"{before}{noun} ", after)


def _bare_verb_at(sentence: Sentence, place: int) -> Found:
    """ "He ran [] to the station"."""
    end = place + 1
    if sentence[end].word in _PARTICLES and sentence[end + 1].tag in (Tag.BREAK, Tag.PREPOSITION):
        end += 1
    is_bare = sentence[end].tag in (Tag.BREAK, Tag.AND, Tag.CLAUSE, Tag.PREPOSITION, Tag.ADVERB)
    if sentence[place].tag is not Tag.VERB or not (is_bare or sentence[end].word == "all"):
        return
    is_passive = sentence[place - 1].tag is Tag.BE and not sentence[place].word.endswith("ing")
    is_infinitive = sentence[place - 1].word == "to"
    goes_on = (
        sentence[end].word in {"that", *_PARTICLES} - {"on"} or sentence[end + 1].tag is Tag.VERB
    )
    if is_passive or is_infinitive or goes_on or sentence.links(place):
        return
    lemma, clause = sentence.lemma(place), sentence.clause_before(place + 1)
    senses = sentence.wordnet.senses(lemma, "v")
    if clause and lemma not in _NO_MANNER and senses and senses[0].lexicographer_file in _DOINGS:
        cut = sentence[end - 1].end
        verb = clause.action.removesuffix(" it")
        yield (
            place,
            Slot(clause.subject, verb, "", "", f"{sentence.text[:cut]} ", sentence.text[cut:]),
        )
