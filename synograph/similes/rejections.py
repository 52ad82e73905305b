"""Leave out the similes that curators have rejected, whatever their punctuation and number.

A rejection is stored as it was given, and its other spellings are worked out when it is read.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from synograph.graph.database import Database
from synograph.similes.records import Answer, Probe

_ARTICLES = ("", "a ", "an ", "the ")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_ENGLISH = re.compile(r"[a-z]+(?:[ '-][a-z]+)*")
_CHINESE_PLURAL = "们"
PUNCTUATION = " .,;:!?…\"'“”‘’«»()[]-–—。，、；：！？「」『』（）"


def trimmed(phrase: str) -> str:
    return phrase.strip(PUNCTUATION)


def simile_word(text: str) -> str:
    """As a rejection holds it, and as the queries for similes compare it."""
    return trimmed(" ".join(text.lower().split()))


def without_rejected(database: Database, probe: Probe, answers: list[Answer]) -> list[Answer]:
    """For answers that come straight from the model. Those that are read lack them already."""
    return allowed(probe, answers, _read(database))


def allowed(probe: Probe, answers: list[Answer], rejected: Sequence[list[str]]) -> list[Answer]:
    if not rejected:
        return answers
    question = probe.question
    similes = [tuple(map(simile_word, question.completed(answer.word))) for answer in answers]
    attributes = {attribute for attribute, _ in similes}
    banned = {
        (attribute, spelling)
        for tenor, attribute, vehicle in (map(simile_word, each) for each in rejected)
        if attribute in attributes
        if not tenor or simile_word(question.tenor) in spellings(tenor)
        for spelling in spellings(vehicle)
    }
    return [each for each, simile in zip(answers, similes, strict=True) if simile not in banned]


def spelled_out(database: Database) -> list[dict[str, object]]:
    """The rejections as the queries that list similes take them."""
    return [spell_out(*each) | {"punctuation": PUNCTUATION} for each in _read(database)]


def spell_out(*simile: str) -> dict[str, object]:
    tenor, attribute, vehicle = map(simile_word, simile)
    return {
        "tenors": spellings(tenor) if tenor else None,
        "attribute": attribute,
        "vehicles": spellings(vehicle),
    }


@lru_cache(maxsize=10_000)
def spellings(phrase: str) -> tuple[str, ...]:
    """A noun phrase with each article and with none, in the singular and the plural."""
    bare = _ARTICLE.sub("", phrase)
    forms = {bare, *_numbers(bare.replace("’", "'"))}
    for one, other in ("-", " "), (" ", "-"), ("'", "’"):
        forms |= {form.replace(one, other) for form in forms}
    return tuple(article + form for form in sorted(forms) for article in _ARTICLES)


def _numbers(phrase: str) -> set[str]:
    if not _ENGLISH.fullmatch(phrase):
        singular = phrase.removesuffix(_CHINESE_PLURAL) or phrase
        return {singular, singular + _CHINESE_PLURAL}
    # Imported late: it takes seconds, and few questions meet a rejection.
    import inflect

    modern, classical = inflect.engine(), inflect.engine()
    classical.classical(all=True)  # "cacti"
    forms = {phrase}
    for engine in modern, classical:
        # It cannot tell a plural from a singular: "glass" would lose an s, and "princes" gain one.
        if not phrase.endswith("ss"):
            forms.add(engine.singular_noun(phrase) or phrase)
        if not (plural := engine.plural_noun(phrase)).endswith("ss"):
            forms.add(plural)
    return forms


def _read(database: Database) -> list[list[str]]:
    return list(database.read("decisions/read_rejected")[0]["rejected"])
