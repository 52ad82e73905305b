"""Where Chinese words begin and end, by jieba's dictionary."""

import logging
from functools import cache
from typing import Any


def word_spans(text: str) -> list[tuple[int, int]]:
    """No word is guessed: what the dictionary lacks falls into single characters."""
    return [(start, end) for _, start, end in _jieba().tokenize(text, HMM=False)]


@cache
def _jieba() -> Any:
    # Imported late: it takes a second, and English does not need it.
    import jieba

    jieba.setLogLevel(logging.WARNING)
    return jieba
