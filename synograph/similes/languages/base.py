"""The part of probing that differs from one language to the next."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

from glin_profanity.data.dictionary import dictionary

from synograph.similes.records import LanguageCode, Task

GAP = "\0"  # stands for the missing word; no question can contain it

# The library's lists are mostly of sexual terms, and miss these.
_MORE = {
    "english": (
        "arse blackamoor chinaman chink coolie cripple crippled dago darkie darky dike dyke fag "
        "fagot gook gypsy harlot homo honky hussy injun jap kaffir kraut mammy midget mongoloid "
        "mulatto negress negroid nigga nigger paki pansy piss poofter prick prostitute queer "
        "redskin sissy skank slutty spastic squaw strumpet tranny turd wanker whitey whore wog wop"
    ),
    "chinese": "棒子 蠢货 蠢猪 畜生 鬼子 黑鬼 混蛋 娼妓 弱智 王八 洋鬼子 支那",
}


class Word(NamedTuple):
    text: str
    lemma: str
    commonness: float
    articles: frozenset[str] = frozenset({""})  # those it may follow; "" is none at all
    follows_be: bool = True  # unlike "quickly"
    follows_verb: bool = True  # unlike "yellow"


class Language(Protocol):
    code: LanguageCode
    sentence_pattern: str  # the pattern in which a finished simile is shown

    def canonical(self, text: str) -> str:
        """The one spelling under which a user's phrase is probed and stored."""

    def knows(self, text: str) -> bool:
        """Whether a canonical phrase is one entry of the dictionary."""

    def attribute(self, text: str) -> str:
        """A canonical phrase as it stands in a simile. It fails if that cannot be an attribute."""

    def candidates(self, task: Task) -> Iterator[Word]:
        """Every word that may be an answer."""

    def fields(
        self, tenor: str, attribute: str, vehicle: str, article: str | None
    ) -> dict[str, str]:
        """What fills a pattern. Unless it is given, the vehicle's article is chosen by grammar."""

    def lemmas(self, text: str) -> set[str]:
        """All that the text's words may be inflections of."""

    def echoes(self, text: str) -> set[str]:
        """The lemmas that would only repeat the text."""

    def synonyms(self, word: str, task: Task) -> set[str]:
        """The lemmas that count as right when this word is the expected answer."""

    def is_offensive(self, word: Word, task: Task) -> bool: ...


def offensive_words(language: Literal["english", "chinese"]) -> set[str]:
    return {*dictionary.get_words(language), *_MORE[language].split()}
