"""Split an English sentence into words, and tell the part of speech of each.

Function words are listed. WordNet says what any other word can be, and its neighbours what it is.
"""

from dataclasses import dataclass
from enum import Enum, auto

import regex

from synograph.similes.languages.english_attributes import DEGREES
from synograph.similes.languages.english_nouns import DETERMINERS, PRONOUN_VERBS, lemma_of
from synograph.text.wordnet import PartOfSpeech, WordNet


class Tag(Enum):
    BREAK = auto()  # punctuation
    AND = auto()
    CLAUSE = auto()  # a word that opens one, such as "when"
    RELATIVE = auto()
    PREPOSITION = auto()
    DETERMINER = auto()
    POSSESSIVE = auto()  # of a noun
    PRONOUN = auto()
    BE = auto()
    AUXILIARY = auto()
    VERB = auto()
    NOUN = auto()
    ADJECTIVE = auto()
    ADVERB = auto()


VERBAL = {Tag.BE, Tag.AUXILIARY, Tag.VERB}
OPENERS = {Tag.DETERMINER, Tag.POSSESSIVE}
NOMINAL = {Tag.PRONOUN, Tag.NOUN, Tag.ADJECTIVE, *OPENERS}

SUBJECTS = {"i", "he", "she", "we", "they"}
HAVE = {"have", "has", "had", "having"}
_LISTED = {
    Tag.PRONOUN: " ".join(PRONOUN_VERBS),
    Tag.DETERMINER: " ".join(DETERMINERS),
    Tag.AND: "and but or nor yet then",
    Tag.CLAUSE: "when while because although though if unless until where whether how why what",
    Tag.RELATIVE: "who which whom",
    Tag.PREPOSITION: "about above across after against along among around as at before behind "
    "below beneath beside between beyond by down during for from in inside into like near of off "
    "on onto out outside over past since than through to toward towards under up upon with "
    "within without",
    Tag.BE: "am is are was were be been being isn't aren't wasn't weren't 'm 're 's",
    Tag.AUXILIARY: "do does did don't doesn't didn't hasn't haven't hadn't will won't would "
    "wouldn't can can't cannot could couldn't shall should shouldn't may might must 'll 'd 've "
    + " ".join(HAVE),
    Tag.ADVERB: "not never always often sometimes also just almost already even ever too enough "
    "here there now today tonight yesterday tomorrow again away soon once",
}
_TAGS = {word: tag for tag, words in _LISTED.items() for word in words.split()}
_OPEN: dict[PartOfSpeech, Tag] = {"n": Tag.NOUN, "a": Tag.ADJECTIVE, "r": Tag.ADVERB}
_TOKEN = regex.compile(
    r"(?i)\b(?:I|you|he|she|it|we|they|that|there|who)(?=['’](?:s|m|re|ll|d|ve)\b)"
    r"|(?<=\w)['’](?:s|m|re|ll|d|ve)\b|\b(?:Mrs?|Ms|Dr|St)\."
    r"|\w+(?:[-'’]\w+)*(?:(?<=s)['’](?= \w))?|[^\w\s_]"
)


@dataclass
class Token:
    word: str  # in lower case
    start: int
    end: int
    tag: Tag | None  # None until it is known


def tokenise(sentence: str, wordnet: WordNet) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(sentence):
        word = match[0].lower().replace("’", "'")
        tag = _TAGS.get(word) if any(map(str.isalnum, word)) else Tag.BREAK
        tokens.append(Token(word, *match.span(), tag))
    _Tagger(tokens, wordnet).run()
    return tokens


_EDGE = Token("", 0, 0, Tag.BREAK)


def at(tokens: list[Token], place: int) -> Token:
    """A sentence lies between two breaks."""
    return tokens[place] if 0 <= place < len(tokens) else _EDGE


class _Tagger:
    def __init__(self, tokens: list[Token], wordnet: WordNet) -> None:
        self._tokens, self._wordnet = tokens, wordnet
        self._needs_verb = True  # whether a subject has begun that has none yet

    def run(self) -> None:
        outer_needs_verb = False  # that of the clause around a relative one
        for place, token in enumerate(self._tokens):
            token.tag = self._listed_tag(place) if token.tag else self._open_tag(place)
            if token.tag is Tag.VERB or (token.tag is Tag.BE and not outer_needs_verb):
                self._needs_verb, outer_needs_verb = outer_needs_verb, False
            elif token.tag is Tag.RELATIVE:
                outer_needs_verb = self._needs_verb
            elif token.tag in (Tag.BREAK, Tag.AND, Tag.CLAUSE):
                self._needs_verb = True

    def _listed_tag(self, place: int) -> Tag | None:
        token, before, after = self._tokens[place], self._before(place), at(self._tokens, place + 1)
        opens_noun = after.tag is None and not self._is_past(after.word)
        if token.word == "like" and self._likes(before):
            return Tag.VERB
        if token.word == "that" and before.tag in (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE):
            return Tag.RELATIVE if before.tag is Tag.NOUN else Tag.CLAUSE
        if token.word in PRONOUN_VERBS and token.tag is Tag.DETERMINER and not opens_noun:
            is_possessive = token.word == "her" and before.tag is not Tag.VERB and not after.tag
            return Tag.DETERMINER if is_possessive else Tag.PRONOUN
        if token.word in HAVE and not (
            after.tag in (Tag.BE, Tag.ADVERB) or self._is_past(after.word)
        ):
            return Tag.VERB
        return token.tag

    def _likes(self, before: Token) -> bool:
        """Whether "like" is the verb."""
        if before.tag is Tag.AUXILIARY or before.word in SUBJECTS or before.word == "to":
            return True
        is_object = before.word in ("me", "him", "her", "us", "them")
        return self._needs_verb and before.tag in (Tag.NOUN, Tag.PRONOUN) and not is_object

    def _open_tag(self, place: int) -> Tag:
        word, before = self._tokens[place].word, self._before(place)
        after = at(self._tokens, place + 1)
        if word.endswith(("'s", "'")):
            return Tag.NOUN if after.tag in (Tag.BREAK, Tag.BE) else Tag.POSSESSIVE
        if word in DEGREES and self._modifies(place):
            return Tag.ADVERB
        if self._can_be(word, "v") and self._is_verb(word, before, after):
            return Tag.VERB
        parts = [pos for pos in _OPEN if self._can_be(word, pos)]
        if before.tag in (Tag.ADJECTIVE, *OPENERS) and before.word not in ("more", "most"):
            ends_phrase = after.tag is not None or self._is_past(after.word)
            if "n" in parts and ends_phrase:
                return Tag.NOUN
        elif "a" in parts and (before.tag in (Tag.BE, Tag.VERB) or before.word == "as"):
            is_noun = self._uses(word, "n") > 3 * (self._uses(word, "a") + 1)
            return Tag.NOUN if is_noun and before.tag is Tag.VERB else Tag.ADJECTIVE
        if not parts:
            is_participle = word.endswith(("ed", "ing"))
            is_compound = "-" in word and not self._can_be(word.rpartition("-")[2], "n")
            return Tag.ADJECTIVE if is_participle or is_compound else Tag.NOUN
        return _OPEN[max(parts, key=lambda pos: self._uses(word, pos))]

    def _modifies(self, place: int) -> bool:
        """Whether a word of degree stands before an adjective or adverb, unlike "a pretty girl"."""
        following = at(self._tokens, place + 1).word
        return self._can_be(following, "a") or self._can_be(following, "r") or following == "like"

    def _is_verb(self, word: str, before: Token, after: Token) -> bool:
        is_verb_mostly = self._uses(word, "v") > self._uses(word, "n") + self._uses(word, "a")
        if before.tag is Tag.BE:
            is_participle = word.endswith("ing") or self._is_past(word)
            is_adjective = self._wordnet.is_lemma(word, "a") and after.word not in ("like", "by")
            is_gradable = self._uses(word, "a") > self._uses(word, "v") / 15
            return is_participle and not (is_adjective and is_gradable)
        if self._uses(word, "r") > self._uses(word, "v") and not self._is_past(word):
            return False  # "he still stood"
        if before.tag is Tag.AUXILIARY or before.word in SUBJECTS or before.tag is Tag.RELATIVE:
            return self._is_past(word) or before.tag is not Tag.RELATIVE or is_verb_mostly
        if before.word == "to":
            return is_verb_mostly and self._wordnet.is_lemma(word, "v")
        if before.tag in (Tag.BREAK, Tag.AND):
            if self._is_past(word) or word.endswith("ing"):
                return after.tag is not None or after.word.endswith("ly") or is_verb_mostly
            return is_verb_mostly and after.tag not in VERBAL and not self._is_past(after.word)
        if before.tag in (Tag.NOUN, Tag.PRONOUN):
            return self._follows_subject(word, before, after)
        return before.tag is Tag.VERB and word.endswith("ing") and after.tag is not None

    def _follows_subject(self, word: str, before: Token, after: Token) -> bool:
        if after.tag in (Tag.BE, Tag.AUXILIARY):
            return self._is_past(word) and not self._can_be(word, "n")
        if not self._needs_verb:
            return self._is_past(word) and self._uses(word, "v") > 5 * self._uses(word, "n")
        if self._is_past(word):
            return True
        if self._is_past(after.word) and not self._can_be(after.word, "a"):
            return False
        is_plural = before.word == "you" or lemma_of(before.word, "n", self._wordnet) != before.word
        agrees = is_plural != (lemma_of(word, "v", self._wordnet) != word)
        return agrees or self._uses(word, "v") > self._uses(word, "n")

    def _before(self, place: int) -> Token:
        """The last word that is no adverb."""
        return next((t for t in reversed(self._tokens[:place]) if t.tag is not Tag.ADVERB), _EDGE)

    def _is_past(self, word: str) -> bool:
        is_inflected = any(form != word for form in self._wordnet.base_forms(word, "v"))
        return is_inflected and not word.endswith(("ing", "s")) and word not in _TAGS

    def _can_be(self, word: str, pos: PartOfSpeech) -> bool:
        return bool(self._wordnet.base_forms(word, pos))

    def _uses(self, word: str, pos: PartOfSpeech) -> int:
        return self._wordnet.frequency(lemma_of(word, pos, self._wordnet), pos)
