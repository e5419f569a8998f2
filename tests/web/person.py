"""Someone at a browser."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""

expect.set_options(timeout=60_000)


def launch(playwright, *flags):
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "there is no chromium on the PATH; install it, or set CHROMIUM"
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic", *flags])


class Person:
    def __init__(self, browser, meno, **settings):
        self.meno = meno
        self.context = browser.new_context(**{"viewport": LAPTOP, **settings})
        self.context.set_default_timeout(60_000)
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("dialog", lambda dialog: (self.faults.append("a dialog opened"), dialog.dismiss()))
        self.context.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.context.on("request", self._check_host)
        self.page = self.context.new_page()

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith(("http://localhost:", "http://127.0.0.1:")):
            self.faults.append(f"a request to {request.url}")

    def go(self, path):
        return self.page.goto(self.meno.url + path)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def follow(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def submit(self, name):
        with self.page.expect_navigation():
            self.button(name).first.click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def audit(self):
        """The page has no serious violation in light on a laptop or in dark on a phone, and fits the phone."""
        self.page.evaluate(Path(os.environ["AXE_CORE"]).read_text())
        for scheme, size in [("dark", PHONE), ("light", LAPTOP)]:
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size(size)
            assert self.page.evaluate(SERIOUS) == [], f"{self.page.url} in {scheme}"
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], self.page.url

    def publish(self, file_name, text):
        self.go("/author/new")
        self.upload(file_name, text.encode())
        self.submit("Publish")

    def upload(self, file_name, data):
        self.page.wait_for_load_state("networkidle")
        self.page.get_by_label("File").set_input_files({"name": file_name, "mimeType": "text/plain", "buffer": data})

    def learn(self, content_id, name):
        """As a platform would send them, or with no tokens, by the form."""
        self.page.goto(self.meno.link(f"/learn/{content_id}", "learner", name, "--content", content_id))
        if not self.meno.has_auth:
            self.page.get_by_label("Your name").fill(name)
        if "/chat/" not in self.page.url:
            self.submit("Start")
        self.page.wait_for_load_state("networkidle")
        return self.page.url.split("/chat/")[1]

    @property
    def box(self):
        return self.page.get_by_label("Your message")

    @property
    def reply(self):
        return self.page.locator("#newest")

    def turn(self, act):
        before = self.page.locator("#log").get_attribute("data-sequence")
        act()
        expect(self.page.locator("#log")).not_to_have_attribute("data-sequence", before)
        return self.reply.inner_text()

    def say(self, text):
        self.box.fill(text)
        return self.turn(lambda: self.box.press("Enter"))

    def press(self, name):
        return self.turn(self.button(name).click)

    def choose(self, option):
        return self.turn(self.page.locator(".options button", has_text=option).click)

    def finish(self):
        self.button("Finish").click()
        return self.press("Yes, finish")
