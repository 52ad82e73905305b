import pandas as pd
import pytest

from synograph import Synograph

ROWS = {
    "country": ["USA", "USA ", "GBR", "FRA", "DEU", "ZAF"],
    "sex": ["M", "F", "M", "F", "M", "F"],
    "fatal": ["Y", "N", "N", "N", "Y", "N"],
    "style": ["Gothic style", "Gothic style", "Tudor style", "Baroque style", "Tudor", "Baroque"],
}


@pytest.fixture(scope="module")
def graph(server):
    server.empty()
    with Synograph(server.store) as graph:
        graph.build(pd.concat([pd.DataFrame(ROWS)] * 10), fast=True, row_ids=True)
        yield graph


@pytest.mark.parametrize(
    ("text", "property", "values"),
    [
        ("United States", "country", ["USA", "USA "]),
        ("female", "sex", ["F"]),
        ("yes", "fatal", ["Y"]),
        ("South Africa", None, ["ZAF"]),
        ("gothic", None, ["Gothic style"]),
    ],
)
def test_a_users_words_lead_to_the_stored_values(graph, text, property, values):
    assert graph.candidates(text, property)[0].values == values


def test_resolve_knows_standard_names_and_mentions_finds_what_it_does(graph):
    matches = graph.resolve(["United States", "Allemagne", "Niger"], "country")
    assert [each and each.synset.label for each in matches] == ["USA", "DEU", None]
    found = graph.mentions("sharks off South Africa or the Untied Kingdom")
    assert [(each.text, each.synset.label) for each in found] == [("South Africa", "ZAF")]
