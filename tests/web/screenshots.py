"""Redraws the README's screenshots. Run it with `make screenshots`."""

import itertools
import json
import tempfile
from pathlib import Path

from person import Person, launch
from playwright.sync_api import sync_playwright
from server import REPOSITORY, Meno

FOLDER = REPOSITORY / "docs" / "images"
ANSWERS = json.loads((REPOSITORY / "tests/e2e/exams/food-chains.json").read_text())["learners"]["prepared"]["says"]

with tempfile.TemporaryDirectory() as data, Meno(Path(data)) as meno, sync_playwright() as playwright:
    person = Person(launch(playwright), meno, viewport={"width": 1180, "height": 820})
    person.go("/")
    person.submit("Add the examples")

    person.learn("food-chains", "Demo")
    for answer in itertools.chain(ANSWERS, itertools.repeat("That is all I can think of.")):
        if person.box.count() == 0:
            break
        person.say(answer)
    person.follow("See my result")
    person.follow("Review it as the teacher")
    person.page.screenshot(path=FOLDER / "review.png")

    person.page.set_viewport_size({"width": 400, "height": 820})
    person.page.emulate_media(color_scheme="dark")
    person.learn("why-ice-floats", "Demo")
    person.say("can I have a hint?")
    person.page.screenshot(path=FOLDER / "learn.png")
