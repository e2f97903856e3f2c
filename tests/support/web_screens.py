"""Takes a picture of every screen of the page, on a phone and a desktop, light and dark.

.venv/bin/python -m tests.support.web_screens FOLDER [--language CODE…] [--scene NAME…]

It prints any text that is cut off, and on a page in another script any words in Latin letters.
"""

import argparse
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from cardtable_adapters.web.wording import page_words
from tests.support.browser import DESKTOP, PHONE, Visitor, chromium
from tests.support.stack import Stack
from tests.support.web import Site, in_step

NAMES = ["Ann", "Bartholomew Featherstonehaugh III", "Chloé", "Дмитрий", "Eve", "فاطمه", "Gus", "Hana", "Ivo"]


README_SCREENS = ("turn-phone-light", "showdown-phone-dark", "choosing-phone-light")


class Camera:
    def __init__(self, site, browser, folder, language):
        self.site, self.browser, self.folder, self.language = site, browser, folder, language

    def table(self, game, *names, start=True):
        return self.site.guests_table(game, *names, start=start, language=self.language)

    def press(self, visitor, key):
        visitor.press(page_words(self.language)[key]["other"])

    def visitor(self, socket=None, address=None):
        address = address or (socket and socket.address)
        url = f"{self.site.url}/#table={address}" if address else self.site.url
        visitor = Visitor(
            self.browser, url, socket.cookie if socket else "", device_scale_factor=2, locale=self.language
        )
        visitor.sees(".page[data-status], .front")
        # Its timers stand still, so that the end of a hand stays for the picture.
        visitor.page.evaluate(
            "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms < 1000 ? ms : 6e5); 0"
        )
        return visitor

    def shoot(self, visitor, name):
        visitor.page.wait_for_timeout(150)
        for size, viewport in (("desktop", DESKTOP), ("phone", PHONE)):
            visitor.page.set_viewport_size(viewport)
            for scheme in ("light", "dark"):
                visitor.page.emulate_media(color_scheme=scheme)
                scale = "css" if size == "desktop" else "device"
                visitor.page.screenshot(
                    path=self.folder / f"{name}-{size}-{scheme}.png", scale=scale, animations="disabled"
                )
            if cut_off := visitor.cut_off():
                print(f"{self.language} {name} {size}: cut off: {cut_off}")
        if self.language in ("fa", "ru") and (latin := visitor.latin_words()):
            print(f"{self.language} {name}: {' '.join(sorted(latin))}")
        assert not visitor.faults, visitor.faults


def play_until(sockets, done, prefer=("check", "call", "stand", "pass", "auto")):
    while not done():
        mover = in_step(sockets)[0]
        commands = [offer["command"] for offer in mover.you["offers"]]
        mover.move(next((each for each in prefer if each in commands), commands[0]))
        in_step(sockets)


def front(camera):
    camera.shoot(camera.visitor(), "front")
    sockets = camera.table("holdem", *NAMES[:3], start=False)
    camera.shoot(camera.visitor(address=sockets[0].address), "invited")
    host = camera.visitor(sockets[0])
    camera.shoot(host, "lobby")
    camera.press(host, "options.title")
    camera.shoot(host, "options")


def nine(camera):
    sockets = camera.table("holdem", *NAMES)
    for command in ("call", "raise 150", "fold", "call", "call", "fold"):
        in_step(sockets)[0].move(command)
    play_until(sockets, lambda: sockets[0].table["scene"]["cards"])
    for command in ("bet 400", "call", "raise 1200", "call"):
        in_step(sockets)[0].move(command)
    mover = in_step(sockets)[0]
    visitor = camera.visitor(mover)
    sockets[1].command("Nice flop, but not for me", kind="talk")
    visitor.sees(".bubble")
    camera.shoot(visitor, "nine-turn")
    waiting = next(each for each in sockets if each.you.get("advance"))
    camera.shoot(camera.visitor(waiting), "nine-waiting")
    camera.press(visitor, "account.title")
    camera.shoot(visitor, "talk")
    visitor.page.keyboard.press("Escape")
    play_until(sockets, lambda: sockets[0].table["hand"])
    camera.shoot(visitor, "nine-showdown")


def two(camera):
    sockets = camera.table("omaha cash", *NAMES[:2])
    play_until(sockets, lambda: len(sockets[0].table["scene"]["cards"]) == 4 and sockets[0].you.get("offers"))
    visitor = camera.visitor(sockets[0])
    camera.shoot(visitor, "two-turn")
    camera.press(visitor, "menu.title")
    camera.shoot(visitor, "menu")
    camera.press(visitor, "command.rules_hands")
    visitor.sees("dialog .line, .chart-row")
    camera.shoot(visitor, "chart")


def blackjack(camera):
    sockets = camera.table("blackjack quick", *NAMES[:6])
    play_until(sockets, lambda: any(o["command"] == "hit" for o in in_step(sockets)[0].you["offers"]))
    for command in ("hit", "stand", "hit", "hit", "stand", "hit"):
        in_step(sockets)[0].move(command)
    visitor = camera.visitor(in_step(sockets)[0])
    camera.shoot(visitor, "blackjack")
    play_until(sockets, lambda: in_step(sockets)[0].you.get("banter"))
    camera.shoot(visitor, "blackjack-showdown")
    camera.shoot(host := camera.visitor(sockets[0]), "banter")
    sockets[0].command("end")
    host.page.locator(".felt").click()
    host.sees(".ranking")
    camera.shoot(host, "over")


def open_picker(camera, sockets):
    challenger = in_step(sockets)[0]
    challenger.move(f"challenge {(challenger.you['seat'] + 1) % len(sockets) + 1}")
    play_until(sockets, lambda: challenger.you.get("picker"), prefer=("accept",))
    visitor = camera.visitor(challenger)
    camera.press(visitor, "picker.open")
    visitor.page.locator(".pick").first.click()
    return visitor


def pokermon(camera):
    sockets = camera.table("pokermon quick seats=9", *NAMES, start=False)
    sockets[0].until(lambda: sockets[0].table["status"] == "playing")
    camera.shoot(camera.visitor(in_step(sockets)[0]), "pokermon")
    visitor = open_picker(camera, sockets)
    camera.press(visitor, "picker.add_rule")
    camera.shoot(visitor, "picker")
    for _ in range(2):
        in_step(sockets)[0].move("auto")
    visitor.sees(".beat")
    camera.shoot(visitor, "battle")


def readme(camera):
    """Three phones side by side, as `page.png`."""
    sockets = camera.table("holdem", "Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
    for command in ("raise 150", "call", "fold", "call", "fold", "call", "check", "bet 300", "raise 800"):
        in_step(sockets)[0].move(command)
    visitor = camera.visitor(in_step(sockets)[0])
    camera.shoot(visitor, "turn")
    play_until(sockets, lambda: sockets[0].table["hand"])
    camera.shoot(visitor, "showdown")
    sockets = camera.table("pokermon quick", "Ann", "Bob", start=False)
    for socket, command in zip(
        (*sockets, sockets[0]), ("join Charizard", "join Venusaur", "start"), strict=True
    ):
        socket.command(command)
    camera.shoot(open_picker(camera, sockets), "choosing")
    phones = [Image.open(camera.folder / f"{name}.png") for name in README_SCREENS]
    (width, height), gap = phones[0].size, 40
    picture = Image.new("RGBA", (len(phones) * (width + gap) - gap, height))
    for place, phone in enumerate(phones):
        outline = Image.new("L", phone.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, width - 1, height - 1), 36, fill=255)
        ImageDraw.Draw(phone).rounded_rectangle((0, 0, width - 1, height - 1), 36, outline="#8a929b", width=3)
        picture.paste(phone, (place * (width + gap), 0), outline)
    picture = picture.resize((picture.width * 2 // 3, height * 2 // 3), Image.LANCZOS)
    # A palette makes the file a quarter of the size. Its last colour is for the gaps.
    opaque = picture.convert("RGB")
    small = opaque.quantize(palette=opaque.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3))
    small.paste(255, mask=picture.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    small.putpalette([*small.getpalette()[: 3 * 255], 0, 0, 0])
    small.save(camera.folder / "page.png", optimize=True, transparency=255)


def notice(camera):
    camera.shoot(camera.visitor(address="w0"), "notice")


SCENES = {scene.__name__: scene for scene in (front, nine, two, blackjack, pokermon, notice, readme)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", nargs="+", default=["en"])
    parser.add_argument("--scene", nargs="+", choices=SCENES, default=list(SCENES))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, chromium() as browser:
        site = Site(stack, web_proxies=1)
        for language in given.language:
            (given.folder / language).mkdir(parents=True, exist_ok=True)
            for name in given.scene:
                SCENES[name](Camera(site, browser, given.folder / language, language))
                for context in browser.contexts:
                    context.close()
