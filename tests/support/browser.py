"""Debian's Chromium at the table's page, driven by Playwright."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.processes import need

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESKTOP = {"width": 360, "height": 680}, {"width": 1280, "height": 800}

#: Names are shortened on purpose.
_CUT_OFF = """[...document.querySelectorAll(
    'main, .button, .tick, .game, h1, h2, .heading p, .status bdi, .best, .state, .stack, .sheet-body, label'
)].filter(e => e.scrollWidth > e.clientWidth + 1 && e.checkVisibility()
    || e.matches('.status bdi') && e.scrollHeight > e.clientHeight + 3).map(e => e.textContent)"""
_WORDS = """[...document.querySelectorAll('body *:not(code, .name, .who, .face, .card *, option[lang])')]
    .flatMap(e => [e.ariaLabel, e.placeholder, ...[...e.childNodes].map(node => node.nodeValue)]).join(' ')"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    need(shutil.which("chromium"), "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        yield browser
        browser.close()


class Visitor:
    """One person's browser. `faults` holds its scripts' errors, and what its security policy blocked."""

    def __init__(self, browser, url, cookie="", **context):
        self.context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce"} | context)
        if cookie:
            name, _, value = cookie.partition("=")
            self.context.add_cookies([{"name": name, "value": value, "url": url.partition("#")[0]}])
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.faults.append(said.text)
        )
        self.page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def from_menu(self, name):
        self.press("Menu")
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def give_name(self, name):
        self.page.get_by_role("textbox", name="Your name").fill(name)

    def sees(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def cut_off(self):
        """The text of whatever does not fit its box."""
        return self.page.evaluate(_CUT_OFF)

    def latin_words(self):
        """Those that are shown or spoken, other than in commands, players' names and languages' names."""
        return set(re.findall(r"[A-Za-z]{3,}", self.page.evaluate(_WORDS)))

    def violations(self):
        """What axe finds wrong with the page as it stands."""
        need(AXE.exists(), "the client's tools, with `npm ci`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        return [
            f"{each['id']}: {node['html'][:150]} {node['failureSummary']}"
            for each in found
            for node in each["nodes"]
        ]
