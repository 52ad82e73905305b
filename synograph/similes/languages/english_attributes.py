"""Which English words can stand in "as ... as", after "be" or after another verb."""

from synograph.similes.languages.english_nouns import DETERMINERS, lemma_of
from synograph.text.wordnet import PERTAINS_TO, SIMILAR_TO, WordNet

DEGREES = {
    *"very really so quite extremely incredibly terribly awfully pretty rather fairly".split(),
    *"truly utterly completely totally absolutely perfectly remarkably unbelievably".split(),
    *"amazingly surprisingly somewhat super".split(),
}
# With these, "as ... as" joins or measures, and does not liken.
_NO_LIKENESS = {
    *"well much many few far soon often early late next last first other same own able".split(),
    *"sure sorry".split(),
    *"likely only nearly really actually usually probably recently finally certainly".split(),
}
_LINKS = {"of", "to", "with", "at", "in", "on", "for", "from", "up", "out", "down"}
_MANNERS_WITHOUT_LY = set(
    "fast hard high low deep loud slow quick straight still tight close".split()
)
_ADJECTIVE_ENDINGS = (
    "y",
    "ed",
    "ing",
    "ful",
    "less",
    "ous",
    "ish",
    "ive",
    "able",
    "ic",
    "al",
    "like",
)


def is_attribute(phrase: str, wordnet: WordNet) -> bool:
    """Whether it fits "It is as ... as": "cold", "ice cold" and "full of life" do."""
    first, *rest = words = phrase.lower().split()
    if "as" in words or first in DETERMINERS or first in ("less", "least"):
        return False
    return is_adjective(first, wordnet) if _LINKS & set(rest) else is_adjective(words[-1], wordnet)


def is_adjective(word: str, wordnet: WordNet) -> bool:
    """In its plain degree. A word that WordNet lacks is judged by its ending."""
    if wordnet.is_lemma(word, "a"):
        return not (word.endswith(("er", "est")) and _is_compared(word, wordnet))
    if "-" in word:
        last = word.rpartition("-")[2]
        return is_adjective(last, wordnet) or last.endswith(_ADJECTIVE_ENDINGS)
    if word.endswith(("ed", "ing")):
        return True
    is_known = any(wordnet.base_forms(word, pos) for pos in ("n", "v", "a", "r"))
    return not is_known and word.endswith(_ADJECTIVE_ENDINGS)


def _is_compared(word: str, wordnet: WordNet) -> bool:
    return lemma_of(word, "a", wordnet) != word or word in ("better", "best")


def is_gradable(word: str, wordnet: WordNet) -> bool:
    """Unlike "French", "dental" and "three"."""
    if word in _NO_LIKENESS or not is_adjective(word, wordnet):
        return False
    for sense in wordnet.senses(word, "a")[:1]:
        heads = [head.words[0] for head in wordnet.related_senses(sense, SIMILAR_TO)]
        is_relational = PERTAINS_TO in sense.symbols
        return word in sense.words and not (is_relational or {"cardinal", "ordinal"} & set(heads))
    return True


def is_manner(word: str, wordnet: WordNet) -> bool:
    """Whether it is an adverb that says how a thing is done."""
    if word in _MANNERS_WITHOUT_LY:
        return True
    is_derived = any(PERTAINS_TO in sense.symbols for sense in wordnet.senses(word, "r"))
    return word.endswith("ly") and word not in _NO_LIKENESS and is_derived
