"""The review queue loses no answer, and gives none that was not meant."""

import pytest
from playwright.sync_api import expect

from tests.curation.page.using import Gate, kinds, of, press


@pytest.fixture
def asked(page, visit):
    visit(of("review", "surface"))
    expect(page.locator(".asked")).to_have_count(2)
    return page.locator(".asked")


def answer(page, keys):
    """Gives the questions that the keys were pressed for."""
    seen = []
    for key in keys:
        expect(page.locator(".asked")).to_have_count(2)
        seen.append(page.locator(".asked").all_text_contents())
        page.keyboard.press(key)
    return seen


def settled(page):
    expect(page.locator(".review")).to_have_attribute("aria-busy", "false")


def decided(curation):
    return [[term.text for term in each.values] for each in curation.decisions()]


def test_a_reload_is_warned_of_and_loses_no_answer(page, asked, curation):
    gate, warnings = Gate(page), []
    page.get_by_text("Suggestions").click()
    settled(page)
    seen = answer(page, "nnnn")
    expect(page.locator(".question")).to_contain_text("4 being saved")
    gate.next().fetch()  # saved, though the page never hears so
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    gate.open()
    expect(page.locator(".question")).to_contain_text("4 answered")
    assert (warnings, decided(curation)) == (["beforeunload"], seen)
    page.keyboard.type("uuuuu")
    expect(asked).to_have_text(seen[0])
    settled(page)
    assert decided(curation) == []


def test_answers_wait_for_the_server_and_one_whose_reply_was_lost_is_undone(page, asked, curation):
    page.get_by_text("Suggestions").click()
    settled(page)
    gate = Gate(page)
    seen = answer(page, "nnn")
    gate.lose_reply()
    expect(page.get_by_role("status")).to_contain_text("Not confirmed yet")
    assert decided(curation) == seen[:1]
    gate.open()
    expect(page.locator(".question")).to_contain_text("3 answered")
    assert decided(curation) == seen
    page.keyboard.type("uuu")
    expect(asked).to_have_text(seen[0])
    settled(page)
    assert decided(curation) == []


def test_a_double_click_is_one_answer(page, asked, curation):
    first = asked.all_text_contents()
    page.get_by_role("button", name="Same").dblclick()
    settled(page)
    assert (kinds(curation), decided(curation)) == (["join"], [first])


def test_undo_takes_back_the_last_step_and_nothing_else(page, asked, curation):
    first, second = answer(page, "ns")
    page.keyboard.press("u")
    settled(page)
    expect(asked).to_have_text(second)
    assert decided(curation) == [first]

    theirs = curation.signed("another").separate(*second, "surface").decision
    page.keyboard.press("n")
    expect(page.get_by_role("status")).to_contain_text("another decided that already")
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("so it stays")

    curation.undo(curation.decisions()[0].id)
    again = curation.signed("another").separate(*first, "surface").decision
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("undone already")
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("nothing more to undo")
    assert curation.decisions() == [theirs, again]


def test_an_answer_replaces_a_decision_and_undo_brings_that_back(page, asked, curation):
    theirs = curation.separate(*asked.all_text_contents(), "surface").decision
    page.keyboard.press("y")
    press(page, "Replace the earlier decision")
    expect(page.get_by_role("status")).to_contain_text("Decided: join")
    assert kinds(curation) == ["join"]
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("Brought back: separate")
    assert curation.decisions() == [theirs]


def test_the_keys_work_once_the_name_is_entered(page, asked, curation):
    page.get_by_label("Deciding as").fill("Yann")
    page.keyboard.press("Enter")
    page.keyboard.press("n")
    expect(page.locator(".question")).to_contain_text("1 answered")
    assert [each.author for each in curation.decisions()] == ["Yann"]


@pytest.mark.parametrize(("kind", "together"), [("Doubtful members", True), ("Suggestions", False)])
def test_questions_are_filtered_by_kind(page, asked, curation, kind, together):
    wanted = [each for each in curation.review("surface") if each.together is together]
    press(page, kind)
    expect(page.locator(".question")).to_contain_text(f"· {len(wanted)} left")
    expect(page.get_by_text("now apart" if together else "now together")).to_have_count(0)


def test_questions_that_could_not_be_fetched_are_asked_for_again(page, visit, url):
    visit()
    gate = Gate(page, "review(")
    page.goto(f"{url}/#/{of('review', 'surface')}")
    gate.next().abort()
    gate.open()
    expect(page.get_by_text("Nothing more is in doubt")).to_have_count(0)
    press(page, "Try again")
    expect(page.locator(".asked")).to_have_count(2)
