"""Picking synsets, and the entities that have them."""

from playwright.sync_api import expect

from tests.curation.page.using import press, row


def test_a_row_has_the_picked_value_and_leads_to_all_of_them(page, visit, built):
    visit(f"explore/{built.lookup('Paved', 'surface')[0].id}")
    rich = page.get_by_role("row").filter(has_text="Note 0")
    expect(rich.locator(".group").first).to_have_text("surface Paved")
    rich.get_by_role("link", name="and 4 more").click()
    page.reload()
    expect(page.locator("tbody tr")).to_have_count(13)
    row(page, "surface").get_by_role("link", name="Paved").click()
    expect(page.locator("h2")).to_have_text("Paved")


def test_a_damaged_address_drops_no_pick_silently(page, visit, url, built):
    visit()
    france = built.lookup("France", "country")[0].id
    page.goto(f"{url}/#/explore/{france},{france[:5]}")
    expect(page.locator("main")).to_contain_text("1 pick that the store does not know")
    press(page, "Go on with the other 1 pick")
    expect(page.locator(".heading")).to_contain_text("3 entities with 1 pick")
    page.goto(f"{url}/#/entity/urn%3")
    expect(page.locator("main")).to_contain_text("address is damaged")


def test_the_values_to_pick_can_be_read(page, visit):
    visit("explore")
    page.get_by_label("Pick a value").fill("united")
    assert page.get_by_role("option").first.bounding_box()["height"] < 40


def test_on_a_phone_what_was_chosen_is_in_sight(page, visit, built):
    page.set_viewport_size({"width": 375, "height": 667})
    asphalt = built.lookup("Asphalt", "surface")[0].id
    for view, chosen in ((f"synset/{asphalt}", ".synset h2"), (f"explore/{asphalt}", "tbody tr")):
        visit(view)
        expect(page.locator(chosen).first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
