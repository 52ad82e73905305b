"""--only gives the same facts whether or not lines are passed over unparsed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph import SynographError
from synograph.core.facts import RDFS_LABEL
from synograph.ingest.options import Filter, ReadOptions
from tests.ingest.reading import read_content

NAMES = ["colour", "café", "a+b", "P21", "AC/DC"]
IRIS = st.sampled_from(
    [
        *(f"http://e.org/{name}" for name in NAMES),
        *("http://e.org/o#colour", "http://e.org/colour/", "http://e.org/colours", "urn:other"),
        *("http://e.org/caf%C3%A9", r"http://e.org/caf\u00E9", r"http://e.org/\u0050%321"),
        *("http://e.org/resource/AC/DC", RDFS_LABEL),
    ]
).map("<{}>".format)
OBJECTS = st.sampled_from(['"x"', '"colour>"@en', r'"\" ."', '"1"^^<urn:t>', "_:b"]) | IRIS
LINES = st.tuples(IRIS | st.just("_:a"), IRIS, OBJECTS, st.just("."))
WANTED = [*NAMES, "label", "urn:other", "http://e.org/caf%C3%A9", "http://e.org/prop/P21"]


@given(
    st.lists(st.builds(str.join, st.sampled_from("  \t"), LINES) | st.just("# no"), max_size=15),
    st.lists(st.sampled_from(WANTED), min_size=1, max_size=2),
    st.sampled_from(["a.nt", "a.nq", "a.ttl"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
)
def test_no_wanted_fact_is_passed_over(lines, only, name, line_end):
    content = line_end.join(lines)
    everything, reading = read_content(content, name), read_content(content, name, only=only)
    assert reading.facts == Filter(ReadOptions(only=only))(everything.facts)
    assert reading.filtered == len(everything.facts) - len(reading.facts)


@pytest.mark.parametrize(
    "turtle",
    [
        '<urn:s> <urn:other> "x" ; <urn:p> "wanted" .',
        '<urn:s> <urn:other> "x" . <urn:s> <urn:p> "wanted" .',
        '<s> <urn:other> "x" .\n<s> <urn:p> "wanted" .',
        '@prefix u: <urn:> .\n<urn:s> <urn:other> "x" .\n<urn:s> u:p "wanted" .',
    ],
)
def test_turtle_is_not_taken_for_lines(turtle):
    reading = read_content(turtle, "a.ttl", only=["urn:p"])
    assert (reading.values, reading.filtered) == (["wanted"], 1)


def test_only_strict_checks_the_terms_of_unwanted_lines():
    content = (
        '<urn:s> <urn:q> "x"@en-muchtoolong .\n<urn:s> <urn:q> "cut\n<urn:s> <urn:p> "\\q" .\n'
    )
    reading = read_content(content, "a.nt", only=["urn:p"])
    assert (reading.filtered, list(reading.rejects)) == (1, [2, 3])
    with pytest.raises(SynographError, match="line 1: "):
        read_content(content, "a.nt", only=["urn:p"], strict=True)
