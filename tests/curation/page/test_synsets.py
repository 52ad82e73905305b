"""Finding, reading and correcting synsets."""

from playwright.sync_api import expect

from synograph.cli.lookup import describe
from tests.curation.page.using import MARKUP, Gate, kinds, of, press, row
from tests.facts import texts

LABEL = "</h2><script>document.title='run'</script>"


def synset_of(built, text, property="surface"):
    return built.lookup(text, property)[0]


def test_a_synset_is_read_and_corrected(page, visit, built, curation):
    synset = synset_of(built, "Asphalt")
    visit(f"synset/{synset.id}")
    page.get_by_label("Deciding as").fill("<b>tester</b>")
    confidence = describe(synset).partition("confidence ")[2][:4]
    expect(page.locator(".synset header")).to_contain_text(f"confidence {confidence}")
    press(row(page, MARKUP), "Eject")
    expect(page.get_by_role("status")).to_contain_text("<img src=x")
    expect(row(page, MARKUP)).to_have_count(0)
    press(page.get_by_role("status"), "Undo")
    expect(row(page, MARKUP)).to_have_count(1)

    press(page, "Rename")
    press(page, "Cancel")
    expect(page.locator("h2")).to_have_text("Asphalt")
    press(page, "Rename")
    page.get_by_label("Label", exact=True).fill(LABEL)
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text(LABEL)
    page.get_by_label("Add a variant").fill("Blacktop")
    page.keyboard.press("Enter")
    expect(page.locator(".expressions")).to_contain_text("Blacktop")
    page.get_by_label("Find another synset").fill("zzz")
    page.get_by_role("listbox").get_by_role("option").click()
    press(page, "Join them")
    expect(row(page, "zzz")).to_contain_text("decision")

    press(page.locator("tbody tr").first, "Ignore")
    press(page, "Replace the earlier decision")
    expect(page.get_by_role("status")).to_contain_text("Replaced: join")
    assert synset_of(built, "asphalt").label == LABEL
    assert {each.author for each in curation.decisions()} == {"<b>tester</b>"}


def test_a_double_click_ejects_one_member(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'Asphalt').id}")
    rows = page.locator("tbody tr")
    before = rows.count()
    rows.nth(1).get_by_role("button", name="Eject").hover()
    page.mouse.down()
    page.mouse.up()
    expect(rows).to_have_count(before - 1)  # a quick server redraws between the two clicks
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("button[aria-busy]")).to_have_count(0)
    assert kinds(curation) == ["eject"]


def test_the_obvious_button_reverses_a_decision(page, visit, built, curation):
    curation.add_variant("Asphalt", "Blacktop", "surface")
    visit(f"synset/{synset_of(built, 'Asphalt').id}")
    press(page, "Reject Blacktop")
    press(page, "Replace the earlier decision")
    expect(page.locator(".expressions")).not_to_contain_text("Blacktop")

    reason = row(page, "Asphalts").locator(".chip").first.text_content()
    press(page, "Approve")
    expect(row(page, "Asphalts").locator(".chip").last).to_have_text("decision")
    expect(row(page, "Asphalts").locator(".chip").first).to_have_text(reason)
    press(row(page, "Asphalts"), "Eject")
    press(page, "Replace the earlier decision")
    expect(row(page, "Asphalts")).to_have_count(0)

    page.get_by_label("Select Asphalt", exact=True).check()
    page.get_by_label("Select Asphalts", exact=True).check()
    press(page, "Join 2")
    press(page, "Replace the earlier decision")
    expect(row(page, "Asphalts")).to_have_count(1)
    assert kinds(curation) == ["reject-expression", "approve", "join"]


def test_the_most_doubtful_are_listed_and_approved_at_once(page, visit, built, curation):
    several = [each for each in built.synsets("surface") if len(each.members) > 1]
    doubtful = sorted(several, key=lambda each: each.confidence)
    visit(of("property", "surface"))
    page.get_by_label("Order").select_option("Most doubtful first")
    page.get_by_label("Show", exact=True).select_option("With several values")
    expect(page.locator(".entry .label")).to_have_text([each.label for each in doubtful])
    for place in range(2):
        page.get_by_role("checkbox").nth(place).check()
    press(page, "Approve 2")
    expect(page.get_by_role("status")).to_contain_text("and 1 more")
    approved = sorted([term.text for term in each.values] for each in curation.decisions())
    assert approved == sorted(map(texts, doubtful[:2]))
    press(page.get_by_role("status"), "Undo")
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert kinds(curation) == []


def test_members_that_were_not_shown_are_not_approved(page, visit, built, curation):
    visit(of("property", "surface"))
    for label in ("Asphalt", "Paved"):
        page.get_by_label(f"Select {label}", exact=True).check()
    curation.join("zzz", "Paved", "surface")
    press(page, "Approve 2")
    expect(page.get_by_role("status")).to_contain_text("Nothing was decided")
    assert kinds(curation) == ["join"]


def test_a_label_that_is_taken_is_warned_of_even_after_a_lost_reply(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'zzz').id}")
    gate = Gate(page)
    press(page, "Rename")
    page.get_by_label("Label", exact=True).fill("Paved")
    page.keyboard.press("Enter")
    gate.lose_reply()
    gate.open()
    expect(page.get_by_role("status")).to_contain_text('2 synsets have the label "Paved"')
    press(page.get_by_role("status"), "Join them")
    expect(row(page, "Paved")).to_have_count(1)
    assert kinds(curation) == ["label", "join"]


def test_a_long_list_keeps_its_length_and_place_while_several_are_joined(page, visit, curation):
    visit(of("property", "code"))
    press(page, "Show more")
    entries = page.locator(".entry")
    expect(entries).to_have_count(230)
    label = entries.nth(220).locator(".label").text_content()
    entries.nth(220).click()
    expect(page.locator("h2")).to_have_text(label)
    for place in (220, 221, 222):
        expect(entries.nth(place - 1)).to_be_in_viewport()
        page.get_by_role("checkbox").nth(place).check()
    press(page, "Join 3")
    expect(entries).to_have_count(228)
    expect(entries.nth(220)).to_be_in_viewport()
    assert [len(each.values) for each in curation.decisions()] == [3]


def test_a_stale_page_is_refreshed(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'zzz').id}")
    curation.join("zzz", "Asphalt", "surface")
    page.get_by_label("Add a variant").fill("Snore")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text("Asphalt")
    expect(page.get_by_role("status")).to_contain_text("Nothing was decided")
    curation.join("Coral", "Asphalt", "surface")
    press(page, "Approve")
    expect(row(page, "Coral").first).to_be_visible()
    assert kinds(curation) == ["join", "join"]


def test_enter_opens_what_was_typed_and_not_the_stale_list(page, visit):
    visit()
    page.keyboard.press("/")
    page.keyboard.type("united")
    expect(page.get_by_role("option").first).to_contain_text("United States")
    gate = Gate(page, "search(")
    page.keyboard.type(" kingdom\n")
    gate.open()
    expect(page.locator("h2")).to_have_text("United Kingdom")


def test_a_chinese_value_is_found_by_a_slip_and_shown_as_the_match(page, visit, curation):
    curation.label("中华人民共和国", "中国大陆", "国籍")
    visit()
    page.get_by_label("Search all").fill("人民共合國")
    expect(page.get_by_role("option")).to_contain_text(["中国大陆 as 中华人民共和国"])


def test_parts_are_shown_and_corrected(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'Grass/Clay').id}")
    page.locator(".parts button").click()
    page.get_by_label("Parts, one to a line").fill("Grass\n Loam \n")
    press(page, "Save the parts")
    expect(page.locator(".parts a")).to_have_text(["Grass", "Loam"])
    page.locator(".parts").get_by_role("link", name="Loam").click()
    expect(page.locator(".synset")).to_contain_text("No fact has this alone")
    page.get_by_role("link", name="Its entities").click()
    expect(page.locator("tbody tr")).to_have_count(2)


def test_the_focus_outlasts_a_decision(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'Asphalt').id}")
    press(row(page, "Asphalts"), "Eject")
    expect(row(page, "Asphalts")).to_have_count(0)
    expect(page.locator(".synset")).to_be_focused()
    press(page, "Approve")
    expect(page.locator(".chip.decided").first).to_be_visible()
    expect(page.get_by_role("button", name="Approve")).to_be_focused()


def test_a_suggestion_is_rejected_or_confirmed_on_the_card(page, visit, built, curation):
    synset = next(each for each in built.synsets("surface") if 0 < len(each.suggestions) <= 5)
    visit(f"synset/{synset.id}")
    rows = page.locator(".suggestions tbody tr")
    label = rows.first.locator("a").text_content()
    press(rows.first, "Different")
    expect(rows).to_have_count(len(synset.suggestions) - 1)
    press(page.get_by_role("status"), "Undo")
    press(rows.filter(has=page.get_by_role("link", name=label, exact=True)), "Same")
    expect(page.locator(".synset > table").get_by_text(label, exact=True)).to_be_visible()
    assert kinds(curation) == ["join"]


def test_a_synset_is_put_under_another_and_shown_in_the_tree(page, visit, built, curation):
    visit(f"synset/{synset_of(built, 'zzz').id}")
    page.get_by_label("Show", exact=True).select_option("As a tree")
    press(page, "Add a broader synset")
    page.keyboard.type("paved\n")
    expect(page.locator(".broader a")).to_have_text("Paved")
    expect(page.locator(".entry", has_text="zzz")).to_have_count(0)
    press(page, "1 kind of Paved")
    expect(page.locator(".kinds .entry")).to_contain_text("zzz")

    page.locator(".broader a").click()
    expect(page.locator(".narrower a")).to_have_text("zzz")
    expect(page.locator(".kinds .entry")).to_contain_text("zzz")
    press(page, "zzz is not a kind of it")
    expect(page.locator(".narrower")).to_have_count(0)
    expect(page.locator(".entry", has_text="zzz")).to_have_count(1)
    assert kinds(curation) == ["not-broader"]
