"""What Neo4j Browser draws, which is not always what a query returns."""

import re

import pytest
from playwright.sync_api import expect

from synograph.graph.browser.site import favourites
from tests.curation.conftest import SURFACES
from tests.facts import write_facts
from tests.similes.small_models import use_small_models

# An arrow is read from its data, since its caption on the screen may be cut short.
DRAWN = """frame => ({
    nodes: [...frame.querySelectorAll('g.node')].map(each => each.textContent.replace(/\\s/g, '')),
    arrows: [...frame.querySelectorAll('g.relationship')].map(({ __data__: arrow }) =>
        [arrow.source.propertyMap.text, arrow.caption, arrow.target.propertyMap.text]),
})"""


@pytest.fixture
def surfaces(tmp_path):
    path = write_facts(
        tmp_path / "surfaces.nt",
        surface=SURFACES | {"Concrete": 30, "concrete": 9, "CONCRETE": 8, "Concrte": 1},
        code={"VU": 9, "vu": 2, "Paved": 1},
    )
    lines = (f'<urn:{n}> <http://dbpedia.org/ontology/status> "Open" .\n' for n in range(3))
    path.write_text(path.read_text() + "".join(lines))
    return path


def filled(favourite, /, **given):
    query = favourites()[favourite]
    for variable, text in given.items():
        assert f"'' AS {variable}" in query
        query = query.replace(f"'' AS {variable}", f"'{text}' AS {variable}")
    return query


@pytest.fixture
def draw(curation, cli, page):
    """Follows the printed link, and then runs queries as a user does."""
    printed = dict(line.split(maxsplit=1) for line in cli("browser").stdout.splitlines())
    username, password = printed["Login:"].split(" / ")
    page.goto(printed["Browser:"])
    page.get_by_test_id("username").fill(username)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("Synograph: a property's synsets")).to_be_visible()

    def draw(query):
        frames = page.get_by_test_id("frame")
        before = frames.count()
        if query:
            page.locator("#monaco-main-editor").click()
            page.keyboard.insert_text(re.sub(r"(?m)(^| )// .*$", "", query).replace("\n", " "))
        else:
            page.locator("pre.runnable").first.click()
        page.keyboard.press("Control+Enter")
        expect(frames).to_have_count(before + 1)
        expect(frames.first.locator("g.relationship").first).to_be_attached()
        page.wait_for_timeout(500)  # Browser would add arrows of its own with a second query
        return frames.first.evaluate(DRAWN)

    return draw


def test_browser_draws_what_was_asked_for(draw, page, synograph, curation, monkeypatch):
    assert {"surface", "Tarmac", "asphalt"} <= set(draw(None)["nodes"])
    assert sorted(draw(filled("property", name="dbo:status"))["nodes"]) == ["Open"] * 2 + ["status"]
    nodes = draw(filled("entities", text="vu"))["nodes"]
    assert ("vu" in nodes, len(nodes)) == (True, 3)
    assert len(draw(filled("entities", text="paved", name="code"))["nodes"]) == 2

    use_small_models(monkeypatch)
    best = synograph.similes.generate("lake", "cold")[0].vehicle
    synograph.similes.generate("lake", "deep")
    synograph.similes.interpret("lake", best)
    synograph.similes.generate(None, "cold")
    curation.reject_simile("the lakes", "cold", f"a {best}")
    arrows = draw(filled("similes", text="Lake"))["arrows"]
    assert len(arrows) == 12
    assert ["lake", "cold", best] not in arrows
    assert "anything" in draw(filled("similes", text=best))["nodes"]

    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-Synograph").click()
    expect(page.get_by_test_id("scriptTitle-A word's similes")).to_be_visible()


def test_the_favourites_choose_by_text_and_by_property(curation, synograph, server):
    for name in favourites():
        first = "name" if name in ("property", "doubtful", "suggestions") else "text"
        assert not server.cypher(filled(name, **{first: "nothing"}))
    assert server.cypher(filled("synset"))
    assert server.cypher(filled("entities"))
    assert server.cypher(filled("suggestions"))
    curation.broader("Tarmac", "Paved", "surface")
    assert server.cypher(filled("broader"))
    for name in ("surface", "code"):
        row, *_ = server.cypher(filled("synset", text="paved", name=name))
        assert row["synset"]["id"] == synograph.lookup("Paved", name)[0].id

    shown = {row["value"]["text"] for row in server.cypher(filled("doubtful", name="surface"))}
    assert "Concrte" in shown


def test_the_favourite_leaves_out_a_simile_rejected_in_another_spelling(curation, server):
    server.cypher(
        "CREATE (:Word {norm: 'children'})-[:LIKE {attribute: 'quiet', offensive: false}]"
        "->(:Word {norm: 'mice'})"
    )
    assert server.cypher(filled("similes"))
    curation.reject_simile("A child", "quiet", "a mouse.")
    assert not server.cypher(filled("similes"))


def test_the_files_for_another_browser_are_written(cli, tmp_path):
    cli("browser", "--output", tmp_path)
    assert "caption: '{reasons}'" in (tmp_path / "style.grass").read_text()
    assert (tmp_path / "doubtful.cypher").read_text() == favourites()["doubtful"]
