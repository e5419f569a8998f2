"""The chat under a learner's worst luck."""

import pytest
from content import LESSON, sums
from playwright.sync_api import expect


@pytest.fixture
def learner(open_meno, visit):
    person = visit(open_meno)
    person.publish("counting.yaml", sums(dozen=12))
    person.learn("counting", "ada")
    return person


def said(page):
    return page.locator(".mine .typed")


def test_what_was_typed_survives_a_reload_until_it_is_sent(learner):
    learner.box.fill("I think it is")
    learner.page.reload()
    expect(learner.box).to_have_value("I think it is")
    learner.say("7")
    learner.page.reload(wait_until="networkidle")
    expect(learner.box).to_have_value("")
    expect(said(learner.page)).to_have_text(["7"])


def test_a_double_click_is_one_turn_however_slow_its_second_half(learner):
    learner.turn(learner.button("Skip").dblclick)
    learner.button("Skip").dispatch_event("click", {"detail": 2})
    learner.say("7")
    expect(learner.page.locator(".mine")).to_have_count(2)
    learner.sees("Problem 2 of 2")


def test_a_second_tab_follows_the_first(learner):
    second = learner.context.new_page()
    second.goto(learner.page.url, wait_until="networkidle")
    second.get_by_label("Your message").fill("not yet sent")
    learner.say("7")
    expect(said(second)).to_have_text(["7"])
    expect(second.get_by_label("Your message")).to_have_value("not yet sent")


def test_an_answer_from_a_stale_page_is_kept_and_not_judged(learner, open_meno, visit):
    elsewhere = visit(open_meno)
    elsewhere.page.goto(learner.page.url, wait_until="networkidle")
    elsewhere.press("Skip")
    learner.say("12")
    learner.sees("moved on in another tab")
    expect(learner.box).to_have_value("12")
    expect(said(learner.page)).to_have_count(0)


def test_an_answer_waits_out_a_server_that_is_down(learner, open_meno):
    open_meno.stop()
    learner.box.fill("12")
    learner.box.press("Enter")
    learner.sees("Your answer is kept")
    open_meno.start()
    expect(learner.reply).to_contain_text("Correct")
    expect(said(learner.page)).to_have_text(["12"])
    expect(learner.box).to_have_value("")


def test_an_answer_whose_reply_is_lost_is_taken_once(learner):
    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        route.abort()

    learner.page.route("**/chat/*", lose_the_reply, times=1)
    learner.say("7")
    expect(said(learner.page)).to_have_text(["7"])
    expect(learner.page.locator("#trouble")).to_be_hidden()


def test_a_message_that_is_too_long_is_named_and_kept(learner):
    learner.box.fill("x" * 8_001)
    learner.box.press("Enter")
    learner.sees("the limit is 8000")
    expect(learner.box).to_have_value("x" * 8_001)


def test_a_long_conversation_is_paged(learner):
    for number in range(32):
        learner.say(f"what does word {number} mean?")
    expect(said(learner.page)).to_have_count(30)
    learner.follow("Earlier messages")
    expect(said(learner.page)).to_have_text(["what does word 0 mean?", "what does word 1 mean?"])


def test_a_lesson_can_be_learned_by_keyboard_alone(open_meno, visit):
    learner = visit(open_meno)
    learner.publish("halves.md", LESSON)
    learner.learn("halves", "ada")
    for _ in range(20):
        learner.page.keyboard.press("Tab")
        if "Exactly two" in learner.page.evaluate(
            "document.activeElement.matches('button') ? document.activeElement.innerText : ''"
        ):
            break
    assert "Congratulations" in learner.turn(lambda: learner.page.keyboard.press("Enter"))
    expect(learner.reply).to_be_focused()


def test_a_typed_turns_reply_is_announced(learner):
    learner.say("12")
    expect(learner.box).to_be_focused()
    expect(learner.page.get_by_role("status")).to_contain_text("Correct")


def test_it_works_with_no_script(learner, open_meno, visit):
    plain = visit(open_meno, java_script_enabled=False)
    plain.learn("counting", "bob")
    plain.box.fill("12")
    plain.submit("Send")
    expect(plain.reply).to_contain_text("Correct")
