"""Redraws the README's screenshots. Run it with `make screenshots`."""

import tempfile
from pathlib import Path

from content import EXAM_ANSWERS
from person import Person, launch
from playwright.sync_api import sync_playwright
from server import REPOSITORY, Meno

FOLDER = REPOSITORY / "docs" / "images"

with tempfile.TemporaryDirectory() as data, Meno(Path(data)) as meno, sync_playwright() as playwright:
    person = Person(launch(playwright), meno, viewport={"width": 1180, "height": 820})
    person.go("/")
    person.submit("Add the examples")

    person.learn("food-chains", "Demo")
    for answer in EXAM_ANSWERS:
        person.say(answer)
    person.finish()
    person.follow("See my result")
    person.follow("Review it as the teacher")
    person.page.screenshot(path=FOLDER / "review.png")

    person.page.set_viewport_size({"width": 400, "height": 820})
    person.page.emulate_media(color_scheme="dark")
    person.learn("why-ice-floats", "Demo")
    person.say("can I have a hint?")
    person.page.screenshot(path=FOLDER / "learn.png")
