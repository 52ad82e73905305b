"""The names of countries and of their states and provinces, from ISO 3166, in lower case."""

import gettext
from functools import cache

import pycountry
from babel import Locale


@cache
def countries() -> frozenset[str]:
    """In English and Chinese."""
    names = {"US", "USA", "U.S", "U.S.A", "UK", "U.K"}
    usual = [Locale(language).territories for language in ("en", "zh")]
    for country in pycountry.countries:
        names.update(getattr(country, kind, country.name) for kind in ("name", "official_name"))
        names.update(each.get(country.alpha_2, country.name) for each in usual)
    names.update(former.name.partition(",")[0] for former in pycountry.historic_countries)
    return frozenset(name.casefold().replace("&", "and") for name in names)


@cache
def regions() -> frozenset[str]:
    """The countries, and their largest parts."""
    chinese = gettext.translation("iso3166-2", pycountry.LOCALES_DIR, ["zh_CN"], fallback=True)
    names = [each.name for each in pycountry.subdivisions if not each.parent_code]
    return countries() | {name.casefold() for name in (*names, *map(chinese.gettext, names))}
