"""Which of a synset's texts a search has found it by."""

from rapidfuzz import fuzz

from synograph.core.synsets import Synset
from synograph.text.spelling import MAX_LENGTH, fold


def closest_text(synset: Synset, typed: str) -> str:
    """Of equally close ones, the commonest member."""
    wanted = fold(typed[:MAX_LENGTH])

    def closeness(text: str) -> tuple[float, bool]:
        folded = fold(text[:MAX_LENGTH])
        # Padded, or a text as short as "U" would be found whole within what was typed.
        within = fuzz.partial_ratio(wanted, folded.ljust(len(wanted)))
        return within, folded == wanted

    texts = [each.text for each in synset.members] + [each.text for each in synset.expressions]
    return max(texts, key=closeness)
