import pytest

from synograph.core.facts import Fact
from synograph.core.synsets import Value
from synograph.normalize.replacements import replacement
from tests.export.synsets import synset

INTEGER = "http://www.w3.org/2001/XMLSchema#integer"
TWO = synset(
    "p",
    "Two",
    Value("a", "_:b", 5, iri="_:b"),
    Value("b", "II", 4, iri="http://example.org/II"),
    Value("c", "Two", 3, iri="http://example.org/Two"),
    Value("d", "2", 2, datatype=INTEGER),
    Value("e", "02", 1, datatype=INTEGER),
)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fact("", "p", "2"), "Two"),
        (Fact("", "p", "http://example.org/II", is_iri=True), "http://example.org/Two"),
        (Fact("", "p", "http://example.org/II"), "http://example.org/Two"),  # a table's cell
        (Fact("", "p", "02", datatype=INTEGER), "2"),
        (Fact("", "p", "2.0", datatype="http://example.org/other"), "2.0"),
    ],
)
def test_a_value_keeps_its_kind(value, expected):
    assert replacement(value, TWO) == expected
