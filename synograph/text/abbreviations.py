"""How words are shortened."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

SMALL_WORDS = frozenset("a an and at by de des du for in la le of on the to".split())


def shortens(short: str, long: str) -> bool:
    """Mgr of manager: its first letter, and some of the others in order."""
    return short[:1] == long[:1] and LCSseq.similarity(short, long) == len(short)


def initials(words: Sequence[str]) -> set[str]:
    """With and without the small words."""
    main = [word for word in words if word not in SMALL_WORDS]
    return {"".join(word[0] for word in each) for each in (words, main) if len(each) > 1}
