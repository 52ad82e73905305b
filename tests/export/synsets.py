"""Synsets to export: written out, or made up with awkward texts."""

import io

from hypothesis import strategies as st

from synograph.core.properties import PropertyName
from synograph.core.synsets import Expression, Synset, Value
from synograph.export.filters import SynsetFilter

AWKWARD = [*"aE1,;#\\\"'=+-@&<>汉½ \t\r\n\x00\x85\u2028\ufeff", "=>", '"""', "East", "＝"]
texts = st.text(max_size=8) | st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join)


def synset(property, *members, generated=(), language="en", **fields):
    """The first member is the commonest, and the label. One may be a text or a Value."""
    values = tuple(
        Value(f"{property}/{each}", each, len(members) - place, language)
        if isinstance(each, str)
        else each
        for place, each in enumerate(members)
    )
    usual = {
        "id": values[0].key.encode().hex(),
        "label": values[0].text,
        "language": language,
        "confidence": 1.0,
        "placeholder": False,
        "property": PropertyName(property, property.rpartition("/")[2]),
        "members": values,
        "expressions": tuple(Expression(text, 0.8, "a pattern", text) for text in generated),
    }
    return Synset(**usual | fields)


@st.composite
def stores(draw):
    """The synsets of some properties, as the reader gives them."""
    synsets = []
    for property in ("a word", "http://example.org/one", "http://example.org/two"):
        values = draw(st.lists(texts, max_size=8, unique=True))
        while values:
            size = draw(st.integers(1, 3))
            generated = draw(st.lists(texts, max_size=2, unique=True))
            synsets.append(synset(property, *values[:size], generated=generated))
            values = values[size:]
    return synsets


def written(write, synsets, **options):
    file = io.StringIO(newline="")
    write(SynsetFilter(expressions=True).apply(synsets), file, **options)
    return file.getvalue()
