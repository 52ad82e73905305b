from babel import Locale

from synograph.text.standards import _cldr_names


def test_units_and_currencies_have_every_plural_form_and_no_rate():
    def names(language, entry):
        return {name.text for name in _cldr_names(Locale(language)) if name.entry == entry}

    assert names("en", "duration-hour") == {"hour", "hours", "hr"}
    assert {"километр", "километра", "километров"} <= names("ru", "length-kilometer")
    assert names("en", "EUR") == {"Euro", "euro", "euros"}
