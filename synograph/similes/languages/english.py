"""English: adjectives and nouns from WordNet, with their commonness from wordfreq."""

import math
import re
from collections.abc import Iterator
from itertools import dropwhile

from wordfreq import get_frequency_dict

from synograph.core.errors import InputError
from synograph.similes.languages.base import GAP, Word, offensive_words
from synograph.similes.languages.english_attributes import DEGREES, is_attribute, is_manner
from synograph.similes.languages.english_nouns import (
    DETERMINERS,
    PRONOUN_VERBS,
    NounPhrase,
    indefinite_article,
    lemma_of,
)
from synograph.similes.records import LanguageCode, Task
from synograph.text.wordnet import DERIVATION, SIMILAR_TO, PartOfSpeech, Sense, WordNet

LEAST_COMMONNESS = 2.2  # rarer words are mostly ones that a reader would have to look up

_PARTS: dict[Task, PartOfSpeech] = {"interpret": "a", "generate": "n"}
_USAGE = ";u"
_OFFENSIVE_USAGES = {"obscenity", "disparagement", "ethnic slur"}


class English:
    code: LanguageCode = "en"
    sentence_pattern = "p1"

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._profanity = offensive_words("english")

    def canonical(self, text: str) -> str:
        """Keep capitals for names alone, so that "Love" is "love" and "John" is not "john"."""
        words = (word.lower() if self._is_ordinary(word) else word for word in text.split())
        return " ".join("I" if word == "i" else word for word in words)

    def knows(self, text: str) -> bool:
        """Perhaps inflected, or with an article. Names do not count, even those in WordNet."""
        bare = re.sub(r"^(?:an?|the) ", "", text)
        lemmas = {
            bare,
            *(form for pos in ("n", "a", "v") for form in self._wordnet.base_forms(bare, pos)),
        }
        return bare.lower() in PRONOUN_VERBS or (
            bare.islower()
            and any(
                lemma in sense.words for lemma in lemmas for sense in self._wordnet.senses(lemma)
            )
        )

    def attribute(self, text: str) -> str:
        """Without a word of degree: "as very quiet as" is no sentence."""
        *degrees, last = text.split()
        phrase = " ".join([*dropwhile(DEGREES.__contains__, degrees), last])
        if not is_attribute(phrase, self._wordnet):
            raise InputError(
                f'{text!r} cannot be an attribute. Give an adjective that fits "as ... as", such '
                'as "quiet" or "worn out". For a verb or an adverb, ask for suggestions for a '
                'whole sentence, such as "He ran quickly."'
            )
        return phrase

    def candidates(self, task: Task) -> Iterator[Word]:
        pos = _PARTS[task]
        for text, frequency in get_frequency_dict("en").items():
            commonness = math.log10(frequency) + 9
            if commonness < LEAST_COMMONNESS or len(text) < 3 or not text.isalpha():
                continue
            lemma = lemma_of(text, pos, self._wordnet)
            follows_verb = pos == "a" and is_manner(text, self._wordnet)
            if follows_verb and not self._wordnet.is_lemma(text, "a"):
                yield Word(text, text, commonness, follows_be=False)
            if not self._is_content_word(text, lemma, pos, commonness):
                continue
            if pos == "n":
                singular = [indefinite_article(text)] if text == lemma else []
                yield Word(text, lemma, commonness, frozenset(["", "the", *singular]))
            elif text == lemma:  # "as colder as" is no sentence
                yield Word(text, lemma, commonness, follows_verb=follows_verb)

    def fields(
        self, tenor: str, attribute: str, vehicle: str, article: str | None
    ) -> dict[str, str]:
        subject = NounPhrase(tenor or "it", self._wordnet)
        image = NounPhrase(vehicle, self._wordnet)
        if article is None and vehicle != GAP:
            vehicle = image.as_vehicle
        return {
            "tenor": subject.as_tenor,
            "tenor_noun": subject.noun,
            "tenor_is": subject.verb,
            "pronoun": subject.pronoun,
            "attribute": attribute,
            "vehicle": f"{article} {vehicle}" if article else vehicle,
            "vehicle_noun": image.noun,
            "vehicle_is": image.verb,
        }

    def lemmas(self, text: str) -> set[str]:
        words = text.lower().replace("-", " ").split()
        parts: tuple[PartOfSpeech, ...] = ("n", "a", "v")
        forms = (self._wordnet.base_forms(word, pos) for word in words for pos in parts)
        return set(words).union(*forms)

    def echoes(self, text: str) -> set[str]:
        """Derived words too: nothing is learnt from "as thorny as a thorn"."""
        lemmas = self.lemmas(text)
        return lemmas.union(
            word
            for lemma in lemmas
            for sense in self._wordnet.senses(lemma)
            for word in self._wordnet.related_words(lemma, sense, DERIVATION)
        )

    def synonyms(self, word: str, task: Task) -> set[str]:
        lemma = lemma_of(word.lower(), _PARTS[task], self._wordnet)
        return {lemma, *self._wordnet.synonyms(lemma, _PARTS[task])}

    def is_offensive(self, word: Word, task: Task) -> bool:
        """WordNet marks only some such words, and the lists have only some others."""
        senses = self._wordnet.senses(word.lemma, _PARTS[task])
        marked = sum(map(self._is_offensive_sense, senses))
        return word.lemma in self._profanity or 2 * marked > len(senses)

    def _is_offensive_sense(self, sense: Sense) -> bool:
        usages = self._wordnet.related_senses(sense, _USAGE)
        return any(usage.words[0] in _OFFENSIVE_USAGES for usage in usages)

    def _is_ordinary(self, word: str) -> bool:
        lower = word.lower()
        if word == lower or lower in DETERMINERS or lower in PRONOUN_VERBS:
            return True
        lemma = lemma_of(lower, "n", self._wordnet)
        senses = self._wordnet.senses(lemma)
        if not any(lemma in sense.words for sense in senses):
            return False
        if self._wordnet.frequency(lemma) >= 5 or self._wordnet.is_lemma(lemma, "a"):
            return True
        return word.isupper() or NounPhrase(lemma, self._wordnet).is_countable

    def _is_content_word(self, text: str, lemma: str, pos: PartOfSpeech, commonness: float) -> bool:
        """WordNet also has names, numerals, and "possible" and "was" as nouns."""
        senses = [sense for sense in self._wordnet.senses(lemma, pos) if lemma in sense.words]
        if (
            not senses
            or text in DETERMINERS
            or text in PRONOUN_VERBS
            or self._is_numeral(senses[0])
        ):
            return False
        uses = self._wordnet.frequency(lemma, pos)
        if pos == "n" and commonness > 5.3 and uses < 15:
            return False
        modifier_uses = self._wordnet.frequency(lemma, "a") + self._wordnet.frequency(lemma, "r")
        return 5 * (uses + 1) > modifier_uses

    def _is_numeral(self, sense: Sense) -> bool:
        heads = self._wordnet.related_senses(sense, SIMILAR_TO)
        return any(head.words[0] in ("cardinal", "ordinal") for head in heads)
