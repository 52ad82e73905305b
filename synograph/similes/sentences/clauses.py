"""The verbs and noun phrases of a tagged sentence."""

from typing import NamedTuple

from synograph.similes.languages.english_nouns import lemma_of
from synograph.similes.sentences.tokens import (
    HAVE,
    NOMINAL,
    OPENERS,
    SUBJECTS,
    VERBAL,
    Tag,
    Token,
    at,
    tokenise,
)
from synograph.text.wordnet import WordNet

# After these, as after "be", an adjective describes the subject.
_LINKING = set("seem look feel sound smell taste appear become remain".split())
_LINKING_TO_ADJECTIVE = _LINKING | set("turn grow get go stay keep prove".split())
_WITHIN_PHRASE = {Tag.NOUN, Tag.ADJECTIVE, Tag.ADVERB, Tag.POSSESSIVE}
_STOPS = {Tag.BREAK, Tag.AND, Tag.CLAUSE, Tag.RELATIVE}
_SPELLED_OUT = {"'m": "am", "'re": "are", "'s": "is", "'ll": "will", "'d": "had", "'ve": "have"}


class Clause(NamedTuple):
    subject: str
    verb: int  # the place of its main verb
    action: str  # its verbs, and a pronoun for any object: "had hit it"


class Sentence:
    def __init__(self, text: str, wordnet: WordNet) -> None:
        self.text, self.wordnet = text, wordnet
        self.tokens = tokenise(text, wordnet)

    def __getitem__(self, place: int) -> Token:
        return at(self.tokens, place)

    def written(self, start: int, end: int) -> str:
        return self.text[self[start].start : self[end - 1].end] if start < end else ""

    def lemma(self, verb: int) -> str:
        return lemma_of(self[verb].word, "v", self.wordnet)

    def links(self, verb: int, *, to_adjective: bool = False) -> bool:
        """Whether what follows the verb says what its subject is, and not how it acts."""
        linking = _LINKING_TO_ADJECTIVE if to_adjective else _LINKING
        return self[verb].tag is Tag.BE or self.lemma(verb) in linking

    def has(self, verb: int) -> bool:
        return self[verb].word in HAVE

    def clause_before(self, place: int) -> Clause | None:
        """That of the nearest verb to the left."""
        for verb in reversed(range(place)):
            if self[verb].tag in (Tag.BE, Tag.VERB):
                return self._clause(verb)
            if self[verb].tag is Tag.CLAUSE or self[verb].word in ".!?;":
                break
        return None

    def clause_after(self, place: int) -> Clause | None:
        verbs = (n for n in range(place, len(self.tokens)) if self[n].tag in (Tag.BE, Tag.VERB))
        verb = next((n for n in verbs if self[n + 1].tag is not Tag.VERB), None)
        return None if verb is None else self._clause(verb)

    def phrase_end(self, start: int) -> int:
        """Of the noun phrase that begins there, without what prepositions add to it."""
        if self[start].tag is Tag.PRONOUN:
            return start + 1
        end = start
        while self[end].tag is Tag.DETERMINER:
            end += 1
        last_noun = start - 1
        while self[end].tag in _WITHIN_PHRASE or self._joins_adjectives(end):
            if self[end].tag is Tag.NOUN:
                last_noun = end
            elif last_noun >= start and self[end].tag is Tag.ADVERB:
                break
            end += 1
        if last_noun < start and end > start and self[end - 1].tag is Tag.ADJECTIVE:
            return end  # a noun that is mostly an adjective: "like gold"
        if last_noun >= start and self[last_noun + 1].word == "of":
            more = self.phrase_end(last_noun + 2)
            return more if more > last_noun + 2 else last_noun + 1
        return last_noun + 1

    def _joins_adjectives(self, place: int) -> bool:
        is_between = self[place - 1].tag is self[place + 1].tag is Tag.ADJECTIVE
        return is_between and self[place].word in ("and", ",")

    def phrase_start(self, end: int) -> int:
        start = end
        while self[start - 1].tag in _WITHIN_PHRASE - {Tag.ADVERB}:
            start -= 1
        while self[start - 1].tag is Tag.DETERMINER:
            start -= 1
        return start

    def _clause(self, verb: int) -> Clause | None:
        first = verb
        while self[first - 1].tag in (Tag.BE, Tag.AUXILIARY, Tag.ADVERB) or (
            self[first - 1].tag is Tag.VERB and self[first].word.endswith("ing")
        ):
            first -= 1
        verbs = [each.word for each in self.tokens[first : verb + 1] if each.tag in VERBAL]
        action = [_SPELLED_OUT.get(word, word) for word in verbs]
        if self[verb + 1].tag is Tag.PRONOUN:
            action.append(self[verb + 1].word)
        elif self[verb + 1].tag in OPENERS and self[verb + 1].word != "all":
            action.append("it")
        if subject := self._subject(first):
            return Clause(subject, verb, " ".join(action))
        # It shares that of an earlier verb: "She turned and ran", "She began to run".
        earlier = self.clause_before(first)
        if not earlier:
            return None
        return Clause(earlier.subject, verb, " ".join([*self._helping(first, verb), *action]))

    def _helping(self, first: int, verb: int) -> list[str]:
        """What a verb needs to stand alone with its subject."""
        if self[first - 1].word == "to":
            return ["would"]
        return ["kept"] if first == verb and self[verb].word.endswith("ing") else []

    def _subject(self, end: int) -> str:
        if self[end - 1].word in SUBJECTS:
            return self.written(end - 1, end)
        if self[end - 1].tag is Tag.RELATIVE:
            end -= 1 + (self[end - 2].word == ",")
            return self.written(self.phrase_start(end), end)
        if self[end - 1].word == ",":  # after an aside, if the subject had no verb before it
            aside = next((n for n in reversed(range(end - 1)) if self[n].word == ","), None)
            is_open = aside is not None and not self.clause_before(aside)
            return self._subject(aside) if aside and is_open else ""
        if self[end - 1].tag not in NOMINAL:
            return ""
        start = end
        while self[start - 1].tag not in _STOPS | VERBAL:
            start -= 1
        if self[start - 1].tag in VERBAL and (relative := self._relative_before(start)):
            return self._subject(relative)
        return self._first_free_phrase(start, end)

    def _relative_before(self, place: int) -> int | None:
        stop = next((n for n in reversed(range(place)) if self[n].tag in _STOPS), None)
        return stop if stop and self[stop].tag is Tag.RELATIVE else None

    def _first_free_phrase(self, start: int, end: int) -> str:
        """The last noun phrase that no preposition governs: "At dawn [the lake] by the road"."""
        found, last, place = "", "", start
        while place < end:
            phrase_end = min(self.phrase_end(place), end)
            if phrase_end > place:
                last = self.written(place, phrase_end)
                if self[place - 1].tag is not Tag.PREPOSITION or self[place - 1].word == "as":
                    found = last
            place = max(phrase_end, place + 1)
        return found or last
