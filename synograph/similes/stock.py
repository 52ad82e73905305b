"""Tell the similes that a reader has met many times."""

from functools import cache
from importlib.resources import files

PREDICTABLE = 0.5  # a score at which the model has learnt the words as one phrase
_ANYTHING = "*"


def is_stock(attribute: str, vehicle: str, score: float) -> bool:
    if score >= PREDICTABLE:
        return True
    noun = vehicle.lower().rpartition(" ")[2]
    nouns = {noun, noun.removesuffix("s"), noun.removesuffix("es")}
    adjectives = {attribute, attribute.removesuffix("ly"), attribute.replace("ily", "y")}
    return any(nouns & _listed().get(each, set()) for each in (_ANYTHING, *adjectives))


@cache
def _listed() -> dict[str, set[str]]:
    text = files("synograph.similes").joinpath("data/stock.txt").read_text(encoding="utf-8")
    listed: dict[str, set[str]] = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            attributes, vehicles = line.split(":")
            for attribute in attributes.split():
                listed.setdefault(attribute, set()).update(vehicles.split())
    return listed
