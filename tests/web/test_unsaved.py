"""A teacher's work is never lost, and never replaces another's unseen."""

import pytest
from content import EXAM_ANSWERS, LESSON, sums
from playwright.sync_api import expect
from server import Meno


@pytest.fixture
def reviewer(tmp_path, visit):
    with Meno(tmp_path, "--judge=off") as meno:
        person = visit(meno)
        person.go("/")
        person.submit("Add the examples")
        person.learn("food-chains", "ada")
        person.say(EXAM_ANSWERS[0])
        person.box.fill("half an answer")
        person.button("Finish").click()
        expect(person.page.get_by_text("has not been sent")).to_be_visible()
        person.press("Yes, finish")
        person.follow("See my result")
        person.follow("Review it as the teacher")
        person.page.wait_for_load_state("networkidle")
        yield person


def test_a_typed_override_outlasts_a_note_holds_up_a_release_and_can_be_taken_back(reviewer):
    page = reviewer.page
    earned = page.locator(".big").inner_text()
    page.get_by_label("The whole score").fill("70")
    page.get_by_label("Reason").fill("Said more aloud")
    page.get_by_label("Add a note").fill("Ask again on Monday")
    reviewer.submit("Save the note")
    expect(page.get_by_label("The whole score")).to_have_value("70")
    expect(page.get_by_label("Add a note")).to_have_value("")
    reviewer.button("Release").click()
    reviewer.sees("and not saved it")
    reviewer.submit("Save the override")
    expect(page.locator(".big")).to_contain_text("70%")

    page.get_by_label("Reason").fill("The wrong learner")
    page.get_by_label("Take back earlier overrides").check()
    reviewer.submit("Save the override")
    expect(page.locator(".big")).to_have_text(earned)


def test_an_old_draft_does_not_undo_a_newer_version_unseen(open_meno, visit):
    slow, quick = visit(open_meno), visit(open_meno)
    slow.publish("counting.yaml", sums(dozen=13))
    slow.follow("Edit")
    slow.page.wait_for_load_state("networkidle")
    slow.button("Check").click()
    slow.sees("Ready to publish")
    quick.publish("counting.yaml", sums(dozen=12))
    slow.button("Publish").click()
    slow.sees("not based on the newest version")
    slow.page.reload()
    slow.submit("Discard it")
    expect(slow.page.get_by_label("Text", exact=True)).to_have_value(sums(dozen=12))


def test_a_second_file_takes_its_own_name_and_an_edit_keeps_its_base_address(open_meno, visit):
    author = visit(open_meno)
    author.go("/author/new")
    author.upload("counting.yaml", sums(dozen=12).encode())
    author.sees("version 1 of counting")
    author.upload("halves.md", LESSON.encode())
    author.sees("version 1 of halves")
    author.page.get_by_text("Links and images").click()
    author.page.get_by_label("The address that").fill("https://pictures.example/")
    author.submit("Publish")
    author.follow("Edit")
    expect(author.page.get_by_label("The address that")).to_have_value("https://pictures.example/")
