"""A few values of the exam in a real block, which test a model on long prompts and all along."""

from collections.abc import Sequence
from typing import NamedTuple

from synograph.advice.answers import Answer
from synograph.core.digests import digest
from synograph.core.synsets import Value

PREFIX = "known:"  # of their keys
IN_A_BLOCK = 2


class Trio(NamedTuple):
    text: str
    synonym: str
    look_alike: str


TRIOS = (
    Trio("Carbon dioxide", "CO2", "Carbon monoxide"),
    Trio("Sulfuric acid", "Sulphuric acid", "Sulfurous acid"),
    Trio("Every 6 hours", "every six hours", "Every 8 hours"),
    Trio("Twice a day", "two times per day", "Twice a week"),
    Trio("Portland, Maine", "Portland ME", "Portland, Oregon"),
    Trio("Rotterdam", "Roterdam", "Amsterdam"),
)


def known_values(beside: Sequence[Value], seed: object) -> list[Value]:
    """None of them is a value of the block, and their counts are like its own."""
    taken = {value.text.casefold() for value in beside}
    free = (trio for trio in TRIOS if taken.isdisjoint(map(str.casefold, trio)))
    chosen = sorted(free, key=lambda trio: digest((seed, trio.text)))[:IN_A_BLOCK]
    count = min(value.count for value in beside)
    return [
        Value(PREFIX + text, text, count) for texts in zip(*chosen, strict=True) for text in texts
    ]


def is_rash(answer: Answer) -> bool:
    return any(
        _joins(answer, trio.look_alike, text)
        for trio in TRIOS
        for text in (trio.text, trio.synonym)
    )


def is_idle(answer: Answer) -> bool:
    shown = [trio for trio in TRIOS if PREFIX + trio.text in answer.block.keys]
    return bool(shown) and not any(_joins(answer, trio.text, trio.synonym) for trio in shown)


def _joins(answer: Answer, one: str, other: str) -> bool:
    return any(PREFIX + one in group and PREFIX + other in group for group in answer.groups)
