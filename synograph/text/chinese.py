"""Chinese: its two scripts, and where its words begin and end."""

import logging
from functools import cache
from typing import Any

from opencc import OpenCC

from synograph.text.spelling import has_han


def word_spans(text: str) -> list[tuple[int, int]]:
    """No word is guessed: what the dictionary lacks falls into single characters."""
    return [(start, end) for _, start, end in _jieba().tokenize(text, HMM=False)]


@cache
def _jieba() -> Any:
    # Imported late: it takes a second, and English does not need it.
    import jieba

    jieba.setLogLevel(logging.WARNING)
    return jieba


def simplified(text: str) -> str:
    return str(_converter().convert(text)) if has_han(text) else text


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")
