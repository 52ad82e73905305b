"""What mining asks about single words. Words are given in lower case."""

import math
import re
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from synograph.text.letter_model import LetterModel
from synograph.text.spelling import fold
from synograph.text.wordnet import (
    ANTONYM,
    DERIVATION,
    HYPERNYM,
    INSTANCE_OF,
    PERTAINS_TO,
    SIMILAR_TO,
    Sense,
    WordNet,
)

REMEMBERED_WORDS = 1 << 17
MIN_FREQUENCY_OF_WORD = 3.5  # on the Zipf scale, where no dictionary tells words from names
# WordNet's files of nouns: for people, and for animals, foods, plants and substances.
PEOPLE, NATURAL_KINDS = 18, (5, 13, 20, 27)
MAX_SENSES = 2
MIN_DEPTH = 4  # higher nouns, such as "object", have other senses in a property

_OF_A_WOMAN = re.compile(r"(an?|the) (\w+ ){0,2}(woman|female|girl|wife)\b(?! or| and)")


class Dictionary:
    """Knows only how common a word is. It stands for every language but English."""

    def __init__(self, language: str) -> None:
        self._language = language
        for name in vars(Dictionary):
            if not name.startswith("_"):
                setattr(self, name, lru_cache(REMEMBERED_WORDS)(getattr(self, name)))

    def is_word(self, word: str) -> bool:
        return False

    def may_be_name(self, word: str) -> bool:
        """Whether a person or a place is called so, or else nothing common is."""
        return self.frequency(word) < MIN_FREQUENCY_OF_WORD

    def singular(self, word: str) -> str:
        return word

    def is_feminine(self, word: str) -> bool:
        return False

    def frequency(self, word: str) -> float:
        """On the Zipf scale: the power of ten of its uses in a billion words, or 0."""
        share = _frequencies(self._language).get(word)
        return math.log10(share) + 9 if share else 0.0

    def surprise(self, word: str) -> float:
        """How unlike the language's words it is spelled: minus the log of its probability."""
        return _letter_model(self._language).surprise(word)

    def relatives(self, word: str) -> frozenset[str]:
        """Other forms and spellings of the word: eastern for east, grey for gray."""
        return frozenset()

    def synonyms(self, phrase: str) -> frozenset[str]:
        return frozenset()

    def usual_synonyms(self, phrase: str) -> frozenset[str]:
        """Those of its commonest sense alone."""
        return frozenset()

    def is_adjective(self, word: str) -> bool:
        return False

    def antonyms(self, word: str) -> frozenset[str]:
        return frozenset()

    def kinds(self, word: str) -> frozenset[Sense]:
        """What the word, in its commonest sense, is a kind or an instance of."""
        return frozenset()

    def broader(self, word: str) -> frozenset[str]:
        """The words for all that it is a kind of, in its commonest senses."""
        return frozenset()

    def hypernyms(self, phrase: str) -> tuple[str, ...]:
        """The nouns whose usual sense is above its own, the nearest first."""
        return ()

    def may_be_kind(self, compound: str, head: str) -> bool:
        """False if the compound is known, and is no kind of its head: a sea lion."""
        return True

    def is_proper(self, phrase: str) -> bool:
        """Whether its commonest sense is one place, person or other single thing."""
        return False

    def is_place(self, word: str) -> bool:
        """Whether it names a kind of place, as city and neighborhood do."""
        return False

    def depth(self, word: str) -> int:
        """How far down the tree of nouns it stands: "type" is high, "trawler" low. Else 0."""
        return 0


class EnglishDictionary(Dictionary):
    # WordNet leaves out function words.
    FUNCTION_WORDS = frozenset(
        "and are but for from had has have her his how into its nor of onto our per she since "
        "than that the their them then these they this those to until upon versus via was were "
        "what when where which who whom whose with without you your".split()
    )

    def __init__(self, wordnet: WordNet) -> None:
        super().__init__("en")
        self._wordnet = wordnet
        self._parents = cache(lambda sense: wordnet.related_senses(sense, HYPERNYM, INSTANCE_OF))
        self._opposites = cache(self._opposites_of)
        self._above, self._ancestors = cache(self._chain_above), cache(self._all_above)

    def is_word(self, word: str) -> bool:
        forms = (self._wordnet.base_forms(word, part) for part in ("n", "a", "v", "r"))
        return word in self.FUNCTION_WORDS or any(forms)

    def may_be_name(self, word: str) -> bool:
        senses = self._wordnet.senses(word, "n")
        return not self.is_word(word) or any(
            self._wordnet.related_senses(sense, INSTANCE_OF) for sense in senses
        )

    def singular(self, word: str) -> str:
        if len(word) < 4 or word.endswith("ss"):
            return word
        forms = [
            form for form in self._wordnet.base_forms(word, "n") if form != word and " " not in form
        ]
        # A plural that is common as a word of its own means something else: news, goods.
        frequency = self._wordnet.frequency
        if not forms or frequency(word, "n") > 1 + frequency(forms[0], "n") / 4:
            return word
        return max(forms, key=lambda form: frequency(form, "n"))

    def is_feminine(self, word: str) -> bool:
        senses = (*self._wordnet.senses(word, "n")[:1], *self.kinds(word))
        glosses = (sense.gloss for sense in senses)
        return word.endswith(("woman", "female")) or any(map(_OF_A_WOMAN.match, glosses))

    def is_adjective(self, word: str) -> bool:
        uses = self._wordnet.frequency
        return self._wordnet.is_lemma(word, "a") and uses(word, "a") >= uses(word, "n")

    def usual_synonyms(self, phrase: str) -> frozenset[str]:
        words = {word.lower() for sense in self._commonest(phrase, 1) for word in sense.words}
        return self._with_singulars(words) - {phrase}

    def relatives(self, word: str) -> frozenset[str]:
        if not self.is_word(word):
            return frozenset()
        wordnet = self._wordnet
        spellings: set[str] = set()
        derived = set(wordnet.base_forms(word, "v"))
        for sense in self._commonest(word, 1):
            spellings.update(each for each in sense.words if _is_respelling(word, each))
            derived.update(self._pertainyms(word, sense))
        for sense in wordnet.senses(word, "a"):
            stems = (*sense.words, *(head.words[0] for head in self._head_adjectives(sense)))
            derived.update(stem for stem in stems if _is_suffixed(word, stem))
        for sense in self._commonest(word, 2):
            derived.update(wordnet.related_words(word, sense, DERIVATION))
        # An adjective can stand for its noun, but one noun not for another: bomb, bomber.
        if self._is_only_a_noun(word):
            derived = {each for each in derived if not self._is_only_a_noun(each)}
        return self._with_singulars(spellings | derived) - {word}

    def synonyms(self, phrase: str) -> frozenset[str]:
        words = {word.lower() for sense in self._commonest(phrase, None) for word in sense.words}
        return self._with_singulars(words) - {phrase}

    def antonyms(self, word: str) -> frozenset[str]:
        senses = (sense for lemma in self._lemmas(word) for sense in self._wordnet.senses(lemma))
        return frozenset(each for sense in senses for each in self._opposites(sense))

    def _opposites_of(self, sense: Sense) -> list[str]:
        return [
            each.lower()
            for near in (sense, *self._head_adjectives(sense))
            for opposite in self._wordnet.related_senses(near, ANTONYM)
            for each in opposite.words
        ]

    def kinds(self, word: str) -> frozenset[Sense]:
        senses = self._wordnet.senses(word, "n")[:1]
        return frozenset(kind for sense in senses for kind in self._parents(sense))

    def broader(self, word: str) -> frozenset[str]:
        above = (each for sense in self._commonest(word, 3) for each in self._above(sense))
        return frozenset(each.lower().split()[-1] for sense in above for each in sense.words)

    def hypernyms(self, phrase: str) -> tuple[str, ...]:
        senses = self._wordnet.senses(phrase, "n")
        natural = [sense for sense in senses[1:3] if sense.lexicographer_file in NATURAL_KINDS]
        return tuple(
            word
            for sense in (*senses[:1], *natural)
            for above in self._ancestors(sense)
            if len(self._above(above)) >= MIN_DEPTH
            and self._names(word := above.words[0].lower(), above)
        )

    def _names(self, word: str, sense: Sense) -> bool:
        """A word of many senses is seldom used as WordNet ranks them, unless for a natural kind."""
        senses = self._wordnet.senses(word, "n")
        is_clear = len(senses) <= MAX_SENSES or sense.lexicographer_file in NATURAL_KINDS
        return is_clear and senses[0] is sense

    def may_be_kind(self, compound: str, head: str) -> bool:
        senses = self._wordnet.senses(compound, "n") if " " in compound else ()
        if any(sense.lexicographer_file == PEOPLE for sense in senses):
            return True  # WordNet files an executive director elsewhere, but she is a director
        near = (each for own in senses for each in (own, *self._ancestors(own)))
        heads = (word.lower() for each in near for word in each.words)
        return not senses or any(w == head or (w.endswith(head) and w != compound) for w in heads)

    def is_proper(self, phrase: str) -> bool:
        senses = self._wordnet.senses(phrase, "n")[:1]
        return any(self._wordnet.related_senses(sense, INSTANCE_OF) for sense in senses)

    def is_place(self, word: str) -> bool:
        senses = self._wordnet.senses(self.singular(word), "n")[:1]
        near = (each for sense in senses for each in (sense, *self._ancestors(sense)))
        return word in ("place", "location") or any("region" in each.words for each in near)

    def _all_above(self, sense: Sense) -> list[Sense]:
        parents = self._wordnet.related_senses(sense, HYPERNYM)
        return [*parents, *(each for parent in parents for each in self._ancestors(parent))]

    def depth(self, word: str) -> int:
        return sum(1 + len(self._above(sense)) for sense in self._wordnet.senses(word, "n")[:1])

    def _chain_above(self, sense: Sense) -> list[Sense]:
        parents = self._parents(sense)
        return [parents[0], *self._above(parents[0])] if parents else []

    def _with_singulars(self, phrases: set[str]) -> frozenset[str]:
        """Mining has made every word singular by now, even in the United States."""
        return frozenset(phrases | {" ".join(map(self.singular, p.split())) for p in phrases})

    def _lemmas(self, word: str) -> set[str]:
        base_forms = self._wordnet.base_forms
        return {
            *base_forms(word, "n"),
            *base_forms(word, "v"),
            *base_forms(word, "a"),
            *base_forms(word, "r"),
        }

    def _commonest(self, lemma: str, senses: int | None) -> list[Sense]:
        by_part = (self._wordnet.senses(lemma, part)[:senses] for part in ("n", "a", "r"))
        return [sense for part in by_part for sense in part]

    def _pertainyms(self, word: str, sense: Sense) -> list[str]:
        """A place is given by its first name: American is of the United States."""
        usual = [each.words[0] for each in self._wordnet.related_senses(sense, PERTAINS_TO)]
        pointed_at = self._wordnet.related_words(word, sense, PERTAINS_TO)
        if pointed_at and usual[0][0].isupper():
            return [usual[0].lower(), *(each for each in pointed_at if " " not in each)]
        return pointed_at

    def _head_adjectives(self, sense: Sense) -> list[Sense]:
        """An adjective without an antonym of its own borrows that of the one it is similar to."""
        if self._wordnet.related_senses(sense, ANTONYM):
            return []
        return self._wordnet.related_senses(sense, SIMILAR_TO)

    def _is_only_a_noun(self, word: str) -> bool:
        return self._wordnet.is_lemma(word, "n") and not self._wordnet.is_lemma(word, "a")


english_dictionary = cache(EnglishDictionary)
plain_dictionary = cache(Dictionary)


def _is_respelling(word: str, synonym: str) -> bool:
    return (
        min(len(word), len(synonym)) > 3 and synonym.islower() and OSA.distance(word, synonym) == 1
    )


def _is_suffixed(word: str, stem: str) -> bool:
    """Southern is south with a suffix; southwest is not."""
    return word.startswith(stem) and len(word) - len(stem) < 4


@cache
def _frequencies(language: str) -> dict[str, float]:
    import wordfreq  # late: only mining needs it

    if language not in wordfreq.available_languages():
        return {}
    shares: dict[str, float] = wordfreq.get_frequency_dict(language)
    if language in ("en", "zh"):
        return shares
    # Mining compares words without their accents. The commonest comes first, and so counts.
    return {w if w.isascii() else fold(w): share for w, share in reversed(shares.items())}


@cache
def _letter_model(language: str) -> LetterModel:
    return LetterModel(_frequencies(language))
