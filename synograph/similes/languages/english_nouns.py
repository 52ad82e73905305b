"""The article and the verb that an English noun phrase takes."""

from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING

from wordfreq import zipf_frequency

from synograph.text.wordnet import INSTANCE_OF, PartOfSpeech, WordNet

if TYPE_CHECKING:
    import inflect

PRONOUN_VERBS = {
    **dict.fromkeys(["he", "she", "it", "him", "her", "this", "that"], "is"),
    **dict.fromkeys(["everyone", "everybody", "someone", "somebody", "nobody"], "is"),
    **dict.fromkeys(["everything", "something", "anything", "nothing"], "is"),
    **dict.fromkeys(["you", "we", "they", "us", "them", "these", "those"], "are"),
    **dict.fromkeys(["i", "me"], "am"),
}
DETERMINERS = {
    *("a", "an", "the", "this", "that", "these", "those", "one", "each", "every", "another"),
    *("my", "your", "his", "her", "its", "our", "their", "some", "any", "no", "all", "both"),
    *("much", "many", "few", "several", "more", "most", "such"),
}
_AFTER_THE_HEAD = {"of", "in", "on", "at", "with", "without", "from", "for", "that", "who", "under"}
_UNMARKED_PLURALS = {"people", "police", "cattle", "clothes"}

# WordNet's lexicographer files.
_LIVING = {5, 18, 20}
_ARTIFACT, _NATURAL_OBJECT, _PERSON, _SUBSTANCE = 6, 17, 18, 27
_ABSTRACT = {3, 4, 7, 9, 10, 11, 12, 16, 21, 22, 24, 26, 28}
_SELDOM_COUNTED = {7, 12, 19, 26, 28, _SUBSTANCE}
_USUALLY_COUNTED = {11, 14, 15}  # events, groups and places


@cache
def _inflector() -> "inflect.engine":
    # Imported late: it takes seconds, and an answer from the store seldom needs it.
    import inflect

    return inflect.engine()


def lemma_of(word: str, pos: PartOfSpeech, wordnet: WordNet) -> str:
    """The word's commonest lemma: "eye" for "eyes", but not "mod" for "modest"."""
    forms = wordnet.base_forms(word, pos)
    return max(forms, key=lambda form: wordnet.frequency(form, pos), default=word)


def indefinite_article(phrase: str) -> str:
    return _inflector().a(phrase.split()[0]).partition(" ")[0]


class NounPhrase:
    def __init__(self, text: str, wordnet: WordNet) -> None:
        self.text = text
        self._wordnet = wordnet
        first, *rest = self._words = text.split()
        self._head = [first, *takewhile(lambda word: word not in _AFTER_THE_HEAD, rest)][-1]
        self._senses = wordnet.senses(self._head.lower(), "n")

    @property
    def verb(self) -> str:
        return PRONOUN_VERBS.get(self.text.lower()) or ("are" if self.is_plural else "is")

    @property
    def pronoun(self) -> str:
        """One that takes the same form of a verb."""
        if self._kind == _PERSON and self.verb == "is":
            return "he"
        if self.text.lower() in PRONOUN_VERBS:
            return self.text
        return "they" if self.is_plural else "it"

    @property
    def noun(self) -> str:
        """The phrase as it stands after an adjective."""
        if self.text.lower() in PRONOUN_VERBS:
            return "one"
        first, *rest = self._words
        return " ".join(rest) if rest and first in DETERMINERS else self.text

    @property
    def as_tenor(self) -> str:
        """A particular thing, "the boy", unless it is an idea such as "love"."""
        if not self._takes_article or (self._kind in _ABSTRACT and self._is_mass):
            return self.text
        return f"the {self.text}"

    @property
    def as_vehicle(self) -> str:
        """Any such thing, "a rock" or "ice", unless there is only "the sun"."""
        if not self._takes_article or self.is_plural:
            return self.text
        if len(self._words) == 1 and self._is_unique:
            return f"the {self.text}"
        return self.text if self._is_mass else f"{indefinite_article(self.text)} {self.text}"

    @property
    def is_plural(self) -> bool:
        if "and" in self._words[1:-1] or self._head in _UNMARKED_PLURALS:
            return True
        return self._head.islower() and lemma_of(self._head, "n", self._wordnet) != self._head

    @property
    def is_countable(self) -> bool:
        return self._plural_rarity < 1

    @property
    def _takes_article(self) -> bool:
        first = self._words[0]
        is_name = self._head[0].isupper()
        is_determined = first in DETERMINERS or first[0].isdigit() or first.endswith(("'s", "’s"))
        return not (is_name or is_determined or self.text.lower() in PRONOUN_VERBS)

    @property
    def _kind(self) -> int | None:
        return self._senses[0].lexicographer_file if self._senses else None

    @property
    def _is_unique(self) -> bool:
        if self._kind != _NATURAL_OBJECT:
            return False
        is_instance = bool(self._wordnet.related_senses(self._senses[0], INSTANCE_OF))
        return is_instance or self._plural_rarity > 0.8

    @property
    def _is_mass(self) -> bool:
        """WordNet does not say, so judge by the kind of thing and by how rare its plural is."""
        if self.is_plural or self._kind in _LIVING or self._kind is None:
            return False
        if self._kind == _ARTIFACT and all(
            s.lexicographer_file != _SUBSTANCE for s in self._senses
        ):
            return False
        if self._kind in _USUALLY_COUNTED:
            return self._plural_rarity > 1.5
        return self._plural_rarity > (0.45 if self._kind in _SELDOM_COUNTED else 1)

    @property
    def _plural_rarity(self) -> float:
        """How many powers of ten rarer the plural is than the singular."""
        singular = self._head.lower()
        plural = _inflector().plural_noun(singular)
        return zipf_frequency(singular, "en") - zipf_frequency(plural, "en")
