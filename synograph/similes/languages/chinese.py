"""Chinese: words and their parts of speech from jieba's dictionary. Each character is a mask."""

import math
from collections.abc import Iterator
from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path

import regex
from opencc import OpenCC
from wordfreq import get_frequency_dict

from synograph.core.errors import InputError
from synograph.similes.languages.base import Word, offensive_words
from synograph.similes.records import LanguageCode, Task

LEAST_COUNT = 30
_UNLISTED_FREQUENCY = 1e-7

# The dictionary has one tag for a word, and files everyday ones such as 太阳 and 美丽 as names.
_NAMES = {"nr", "ns"}
_TAGS: dict[Task, set[str]] = {
    # A Chinese simile's attribute is as often a verb or an idiom as an adjective.
    "interpret": {"a", "ad", "an", "b", "i", "l", "v", "vn", "z", *_NAMES},
    "generate": {"n", "nz", "t", *_NAMES},
}
_HAN = regex.compile(r"\p{Han}+")
_SUFFIX = regex.compile(r"(?<=.)[儿的们]$")
_DOUBLED = regex.compile(r"(.)\1")


class Chinese:
    code: LanguageCode = "zh"
    sentence_pattern = "z1"

    def __init__(self) -> None:
        self._simplified = OpenCC("t2s").convert
        self._profanity = offensive_words("chinese")

    def canonical(self, text: str) -> str:
        return text

    def knows(self, text: str) -> bool:
        return self._simplified(text) in self._tags

    @cached_property
    def _tags(self) -> dict[str, str]:
        return _read_tags()

    def attribute(self, text: str) -> str:
        """The dictionary's one tag for a word is too often wrong to refuse a word by."""
        if not _HAN.search(text):
            raise InputError(f"{text!r} cannot be an attribute. Give a Chinese word, such as 红.")
        return text

    def candidates(self, task: Task) -> Iterator[Word]:
        frequencies = get_frequency_dict("zh")
        for text, tag in self._tags.items():
            if tag in _TAGS[task]:
                commonness = math.log10(frequencies.get(text, _UNLISTED_FREQUENCY)) + 9
                yield Word(text, _lemma(text), commonness)

    def fields(
        self, tenor: str, attribute: str, vehicle: str, article: str | None
    ) -> dict[str, str]:
        return {"tenor": tenor or "它", "attribute": attribute, "vehicle": vehicle}

    def lemmas(self, text: str) -> set[str]:
        return {_lemma(self._simplified(text))}

    def echoes(self, text: str) -> set[str]:
        """Every run of the text's characters, since no spaces show where its words end."""
        (lemma,) = self.lemmas(text)
        return {lemma[start:end] for end in range(len(lemma) + 1) for start in range(end)}

    def synonyms(self, word: str, task: Task) -> set[str]:
        return self.lemmas(word)

    def is_offensive(self, word: Word, task: Task) -> bool:
        return word.text in self._profanity


def _lemma(text: str) -> str:
    """花儿 is 花, and 圆圆的 is 圆."""
    return _DOUBLED.sub(r"\1", _SUFFIX.sub("", text))


def _read_tags() -> dict[str, str]:
    # Found by path, because importing jieba is slow and noisy.
    text = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text("utf-8")
    entries = (line.split() for line in text.splitlines())
    return {
        word: tag
        for word, count, tag in entries
        if int(count) >= LEAST_COUNT and _HAN.fullmatch(word)
    }
