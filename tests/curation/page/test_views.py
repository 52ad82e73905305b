"""Signing in, the properties, the decisions, similes and GraphiQL."""

from playwright.sync_api import expect

from synograph.core.progress import SILENT
from synograph.graph.lease import lease
from tests.curation.page.conftest import serving
from tests.curation.page.using import kinds, of, press, row
from tests.similes.small_models import use_small_models


def test_the_page_says_whether_it_can_decide(page, url):
    banner, mark = page.get_by_text("This page is read-only"), page.get_by_text("Mark categorical")
    page.goto(f"{url}/#token=wrong")
    expect(page.get_by_role("status")).to_contain_text("does not accept that token")
    expect(banner).to_be_visible()
    expect(mark.first).to_be_disabled()
    assert "wrong" not in page.url

    page.get_by_label("Token").fill("secret")
    page.keyboard.press("Enter")
    expect(mark.first).to_be_enabled()
    expect(banner).to_be_hidden()
    with page.context.new_page() as tab:
        tab.goto(url)
        press(tab, "Sign out")
        expect(banner).to_be_visible()


def test_a_mark_shows_its_wait_and_is_reversed_by_its_button(page, visit, built, curation):
    visit()
    page.get_by_label("Filter by name").fill("mot")
    with lease(built.workspace.database(), SILENT):
        press(page, "Mark categorical")
        expect(page.get_by_role("status")).to_contain_text("motto: Waiting for another")
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("motto: Waiting for another")
    expect(page.get_by_role("link", name="motto")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(1)

    press(page, "Mark not categorical")
    expect(page.get_by_role("link", name="motto")).to_have_count(0)
    assert kinds(curation) == ["not-categorical"]


def test_decisions_are_searched_and_undone_and_read_on_a_phone(page, visit, curation):
    curation.join("日本", "美国", "国籍")
    gone = curation.signed("Maximiliane").ignore("zzz", "surface").decision
    curation.label("France", "French Republic", "country")
    visit("decisions")
    for width in (1000, 375):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.get_by_text("Maximiliane").bounding_box()["height"] < 30
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    curation.undo(gone.id)
    press(row(page, "Maximiliane"), "Undo")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Search the decisions").fill("JOIN 日本")
    expect(page.locator("tbody tr")).to_have_count(1)
    press(page.locator("tbody"), "Undo")
    expect(page.get_by_text("No decision has those words")).to_be_visible()
    assert kinds(curation) == ["label"]
    visit(of("decisions", "country"))
    expect(page.locator("tbody tr")).to_contain_text(["French Republic"])


def test_picks_narrow_the_entities_and_are_taken_back(page, visit):
    visit()
    page.get_by_role("link", name="Explore").click()
    facets, heading = page.get_by_role("navigation", name="Facets"), page.locator(".heading")
    facets.get_by_role("link", name="France").click()
    expect(heading).to_contain_text("3 entities with 1 pick")
    facets.get_by_role("link", name="United Kingdom").click()
    expect(page.locator("tbody tr")).to_have_count(7)
    page.reload()
    press(heading, "country: France ×")
    expect(heading).to_contain_text("4 entities with 1 pick")


def test_a_simile_is_rejected_and_its_form_is_kept(page, visit, built, monkeypatch):
    use_small_models(monkeypatch)
    best, second = built.similes.generate("love", "sweet", first=2)
    visit("similes")
    page.get_by_label("Attribute").fill("sweet")
    press(page, "Complete")
    top = page.locator("tbody tr").first
    expect(top).to_contain_text(best.sentence)
    press(top, "Reject")
    expect(top).to_contain_text(second.sentence)
    page.get_by_role("link", name="Properties").click()
    expect(page.locator(".plot span").first).to_be_attached()
    page.go_back()
    expect(page.get_by_label("Attribute")).to_have_value("sweet")
    expect(top).to_contain_text(second.sentence)


def test_a_sentence_gets_similes_and_has_one_explained(page, visit, built, monkeypatch):
    use_small_models(monkeypatch)
    visit("similes")
    page.get_by_label("Sentence").fill("My feet were so cold.")
    press(page, "Suggest similes")
    expect(row(page, "My feet were as cold as ice.")).to_contain_text("stock")
    page.get_by_label("Leave out stock").check()
    expect(row(page, "My feet were as cold as ice.")).to_have_count(0)
    press(page, "Explain its simile")
    expect(page.get_by_text("The sentence has no simile")).to_be_visible()
    page.get_by_label("Sentence").fill("He ran like a deer.")
    press(page, "Explain its simile")
    expect(page.locator("tbody tr").first).to_contain_text("He ran as")

    page.get_by_label("Tenor").fill("")
    press(page, "Complete")
    press(page.locator("tbody tr").first, "Reject for every tenor")
    expect(page.get_by_role("status")).to_contain_text("for every tenor")


def test_graphiql_runs_from_this_server_alone_and_survives_a_reload(page, url):
    page.goto(f"{url}/graphql?q=left+over")
    page.locator(".graphiql-query-editor .CodeMirror").click()
    page.keyboard.type("# typed")
    page.wait_for_function("() => localStorage.getItem('graphiql:query')?.includes('typed')")
    page.reload()
    page.locator(".graphiql-execute-button").click()
    expect(page.locator(".graphiql-query-editor")).to_contain_text("typed")
    expect(page.locator(".result-window")).to_contain_text("synsetCount")


def test_graphiql_opens_on_a_private_server_and_answers_once_signed_in(page, built):
    with serving(built, private=True) as url:
        for fragment, answer in (("", "UNAUTHENTICATED"), ("#token=secret", "synsetCount")):
            page.goto(f"{url}/{fragment}")
            page.locator("#curator input").wait_for()
            page.goto(f"{url}/graphql")
            page.locator(".graphiql-execute-button").click()
            expect(page.locator(".result-window")).to_contain_text(answer)
        page.close()


def test_a_good_link_clears_the_complaint_about_a_bad_one(page, url):
    page.goto(f"{url}/#token=wrong")
    expect(page.get_by_role("status")).to_contain_text("does not accept that token")
    page.goto(f"{url}/#token=secret")
    expect(page.get_by_role("status")).to_have_text("")


def test_alike_properties_are_pooled_marked_and_parted(page, visit, curation):
    visit("pools")
    press(page.get_by_role("row").filter(has_text="countries"), "Pool")
    expect(page.get_by_role("heading", name="1 pool")).to_be_visible()
    page.get_by_role("link", name="Properties").click()
    expect(row(page, "countries")).to_contain_text("pooled")
    page.get_by_role("link", name="countries").click()
    expect(page.locator(".heading")).to_contain_text("Pooled with country: 23 facts")
    page.get_by_role("link", name="Pooled").click()
    press(page.locator("main"), "Undo")
    expect(page.get_by_role("heading", name="0 pools")).to_be_visible()
    assert kinds(curation) == []
