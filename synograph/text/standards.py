"""Standard vocabularies, from the Unicode CLDR, the ISO lists and WordNet."""

import gettext
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pycountry
from babel import Locale, localedata
from babel.numbers import get_currency_name
from babel.units import format_unit
from cleanco.termdata import terms_by_type
from unicode_rbnf import RbnfEngine

from synograph.text.wordnet import PERTAINS_TO, WordNet

LIBRARIES = ("babel", "pycountry")  # whose versions decide what `all_names` gives
COUNTRY, LANGUAGE, MONTH, WEEKDAY = "country", "language", "month", "weekday"
CURRENCY, UNIT, REGION = "currency", "unit", "region"
MAX_SPELLED_NUMBER = 100

_COUNTS = (*range(101), 1_000_000, 1.5)  # among them, every plural form of every language
_IN_BRACES = "{0}"  # a number format
_FORMER_COUNTRY = re.compile(r"a former (\w+ ){0,2}(country|republic|empire|kingdom)\b")


class Name(NamedTuple):
    vocabulary: str  # the regions of each country are one, as in "region US"
    entry: str
    text: str
    language: str  # empty for a code


def all_names(wordnet: WordNet) -> Iterator[Name]:
    yield from _places()
    yield from _codes()
    yield from _from_wordnet(wordnet)
    for identifier in sorted(localedata.locale_identifiers()):
        if "_" not in identifier or identifier in ("zh_Hant", "en_GB"):
            yield from _cldr_names(Locale.parse(identifier))


@cache
def number_words(language: str) -> dict[str, str]:
    """From "two" to "2", and from "second" to "2th": one ending marks every ordinal."""
    if language not in RbnfEngine.get_supported_languages():
        return {}
    engine = RbnfEngine.for_language(language)
    words: dict[str, str] = {}
    for number in range(MAX_SPELLED_NUMBER + 1):
        for ending, kind in (("th", "spellout-ordinal"), ("", "spellout-cardinal")):
            if rules := [name for name in engine.rulesets if name.startswith(kind)]:
                spelled = engine.format_number(number, ruleset_names=rules).text_by_ruleset
                words |= dict.fromkeys(spelled.values(), f"{number}{ending}")
    return words


def legal_forms() -> Iterator[tuple[str, str]]:
    """Such as Inc. and GmbH, each with its kind."""
    return ((term, kind) for kind, terms in terms_by_type.items() for term in terms)


def _places() -> Iterator[Name]:
    yield Name(COUNTRY, "GB", "UK", "")  # reserved in ISO 3166, and more used than GB
    catalogues = {domain: list(_catalogues(domain)) for domain in ("iso3166-1", "iso3166-2")}

    def translated(vocabulary: str, entry: str, name: str, domain: str) -> Iterator[Name]:
        yield Name(vocabulary, entry, name.partition(" [")[0], "en")
        for language, catalogue in catalogues[domain]:
            if (text := catalogue.gettext(name)) != name:
                yield Name(vocabulary, entry, text, language)

    for country in pycountry.countries:
        yield from (
            Name(COUNTRY, country.alpha_2, c, "") for c in (country.alpha_2, country.alpha_3)
        )
        for kind in ("name", "common_name", "official_name"):
            if name := getattr(country, kind, ""):
                yield from translated(COUNTRY, country.alpha_2, name, "iso3166-1")
    for region in pycountry.subdivisions:
        vocabulary, code = f"{REGION} {region.country_code}", region.code.partition("-")[2]
        yield from translated(vocabulary, code, region.name, "iso3166-2")
        if code.isalpha():
            yield from (Name(vocabulary, code, text, "") for text in (code, region.code))


def _codes() -> Iterator[Name]:
    for language in pycountry.languages:
        if entry := getattr(language, "alpha_2", ""):
            codes = entry, language.alpha_3, getattr(language, "bibliographic", entry)
            yield from (Name(LANGUAGE, entry, code, "") for code in codes)
    yield from (Name(CURRENCY, each.alpha_3, each.alpha_3, "") for each in pycountry.currencies)
    yield from (Name(MONTH, str(number), str(number), "") for number in range(1, 13))


def _catalogues(domain: str) -> Iterator[tuple[str, gettext.GNUTranslations]]:
    for path in sorted(Path(pycountry.LOCALES_DIR).glob(f"*/LC_MESSAGES/{domain}.mo")):
        with path.open("rb") as file:
            yield re.split("[_@]", path.parents[1].name)[0], gettext.GNUTranslations(file)


def _from_wordnet(wordnet: WordNet) -> Iterator[Name]:
    """Demonyms, and the countries that are no more."""
    english = Locale("en").territories
    present = {english[each.alpha_2]: each.alpha_2 for each in pycountry.countries}
    for lemma in wordnet.lemmas("a"):
        places = [
            place
            for sense in wordnet.senses(lemma, "a")[:1]
            for place in wordnet.related_senses(sense, PERTAINS_TO)
            if lemma.title() in sense.words and not _FORMER_COUNTRY.match(place.gloss)
        ]
        codes = {present[word] for place in places for word in place.words if word in present}
        if len(places) == len(codes) == 1:
            yield Name(COUNTRY, codes.pop(), lemma, "en")
    for lemma in wordnet.lemmas("n"):
        sense = wordnet.senses(lemma, "n")[0]
        is_present = lemma.title() in present or sense.words[0] in present
        if _FORMER_COUNTRY.match(sense.gloss) and not is_present:
            yield Name(COUNTRY, sense.words[0], lemma, "en")


def _cldr_names(locale: Locale) -> Iterator[Name]:
    def named(vocabulary: str, names: Iterator[tuple[object, str]]) -> Iterator[Name]:
        return (Name(vocabulary, str(entry), text, locale.language) for entry, text in names)

    countries = locale.territories.items()
    yield from named(COUNTRY, (each for each in countries if each[0] in _country_codes()))
    yield from named(LANGUAGE, (each for each in locale.languages.items() if "_" not in each[0]))
    for vocabulary, contexts in ((MONTH, locale.months), (WEEKDAY, locale.days)):
        for widths in contexts.values():
            for width in ("wide", "abbreviated"):
                names = widths[width].items()
                yield from named(vocabulary, (each for each in names if len(each[1]) > 1))
    # Babel gives a plural form only for a number, so this has one number for each form.
    counts = {locale.plural_form(count): count for count in _COUNTS}
    for code in _currency_codes():
        forms = (get_currency_name(code, count, locale) for count in (None, *counts.values()))
        yield from named(CURRENCY, ((code, text) for text in forms if text != code))
    yield from _units(locale, [*(counts | {"one": "{1}"}).values()])  # a text counts as one


def _units(locale: Locale, counts: list[float | str]) -> Iterator[Name]:
    for unit, count in product(locale.unit_display_names, counts):
        for length, language in (("long", locale.language), ("short", "")):
            if language or locale.language == "en":
                amount = format_unit(count, unit, length, _IN_BRACES, locale)  # type: ignore[arg-type]
                if len(around := re.split(r"\{\d+\}", amount)) > 1:
                    yield Name(UNIT, unit, "".join(around).strip(), language)


@cache
def _country_codes() -> frozenset[str]:
    return frozenset(each.alpha_2 for each in pycountry.countries)


@cache
def _currency_codes() -> list[str]:
    return [each.alpha_3 for each in pycountry.currencies]
